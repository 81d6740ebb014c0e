//! `--help` and the man page.

use super::flags::{COMMANDS, Command, FLAGS, Flag};

const SUMMARY: &str = "verify C with Frama-C, for AI agents and CI pipelines";
const EXIT_STATUS: &str = "0 on success; 1 for incomplete under --require-complete, a new entry under --baseline, or a failed audit; 2 for bad usage or a broken toolchain; 130 after a signal.";

pub fn help(command: Command) -> String {
    let shown = COMMANDS.iter().filter(|spec| command == Command::Serve || spec.command == command);
    let usage: String = shown.map(|spec| format!("  {}\n      {}\n", spec.synopsis(), spec.help)).collect();
    let options = |keep: &dyn Fn(&Flag) -> bool| -> String {
        FLAGS
            .iter()
            .filter(|flag| keep(flag))
            .map(|flag| format!("  {:<31} {}\n", flag.synopsis(), flag.help))
            .collect()
    };
    let mut text = format!(
        "frama-c-mcp: {SUMMARY}\n\nUsage:\n{usage}\nOptions:\n{}",
        options(&|flag| flag.commands.contains(&command))
    );
    if command == Command::Serve {
        text += &format!("\nOptions of the other commands:\n{}", options(&|flag| !flag.commands.contains(&command)));
    }
    format!("{text}\nExit status: {EXIT_STATUS}\n")
}

fn roff(text: &str) -> String {
    text.replace('\\', "\\e").replace('-', "\\-")
}

const DESCRIPTION: &str = r".SH DESCRIPTION
.B frama\-c\-mcp
runs Frama\-C's Eva and WP on C with ACSL annotations, and gives one of two verdicts.
.B proved
means that every function in scope is free of runtime errors, terminates and meets its contract,
for every input that its precondition allows, and that all that this rests on is listed.
Anything else is
.BR incomplete ,
with a code, a place and a hint for each cause.
.PP
It needs Frama\-C 25 or later, Why3, one of Alt\-Ergo, Z3, CVC5 and CVC4, a C preprocessor,
and the OCaml compiler that built Frama\-C.
";

const ENVIRONMENT: &str = r".SH ENVIRONMENT
.TP
.B FRAMA_C_MCP_STATE_DIR
Where receipts and conclusions are kept; default
.IR .frama\-c\-mcp .
.TP
.B FRAMA_C_MCP_CACHE_DIR
Where the compiled plug\-in and the proof cache are kept; default
.I $XDG_CACHE_HOME/frama\-c\-mcp
or
.IR ~/.cache/frama\-c\-mcp .
.TP
.B TMPDIR
Holds one private directory, removed at exit.
.SH EXAMPLES
.nf
frama\-c\-mcp check ring.c \-I include \-\-format text
frama\-c\-mcp check ring.c \-\-require\-complete \-\-receipt ring.json
frama\-c\-mcp audit ring.json
.fi
.SH SEE ALSO
.BR frama\-c (1),
.BR why3 (1)
";

pub fn man_page() -> String {
    let mut page = format!(
        ".TH FRAMA\\-C\\-MCP 1 \"\" \"frama\\-c\\-mcp {}\"\n.SH NAME\nframa\\-c\\-mcp \\- {}\n.SH SYNOPSIS\n",
        env!("CARGO_PKG_VERSION"),
        roff(SUMMARY)
    );
    for spec in &COMMANDS {
        page += &format!(".TP\n.B {}\n{}\n", roff(&spec.synopsis()), roff(spec.help));
    }
    page += &format!("{DESCRIPTION}.SH OPTIONS\n");
    for flag in FLAGS {
        let users: Vec<_> =
            COMMANDS.iter().filter(|spec| flag.commands.contains(&spec.command)).map(|spec| spec.title()).collect();
        let scope = if users.len() == COMMANDS.len() { String::new() } else { format!("\nFor {}.", users.join(", ")) };
        page += &format!(".TP\n.B {}\n{}{}\n", roff(&flag.synopsis()), roff(flag.help), roff(&scope));
    }
    format!("{page}.SH EXIT STATUS\n{}\n{ENVIRONMENT}", roff(EXIT_STATUS))
}
