//! The one table of commands and flags. The parser, `--help` and the man page all read it.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Serve,
    Check,
    Merge,
    Audit,
    SelfCheck,
    BuildPlugin,
    Man,
}

pub struct CommandSpec {
    pub command: Command,
    pub name: &'static str,
    pub operands: &'static str,
    pub help: &'static str,
}

use Command::*;

#[rustfmt::skip]
pub const COMMANDS: [CommandSpec; 7] = [
    CommandSpec { command: Serve, name: "", operands: "", help: "Serve MCP on standard input and output." },
    CommandSpec { command: Check, name: "check", operands: "FILE...", help: "Run Eva and WP on C files, or on those of frama-c-mcp.json, and print the verdict." },
    CommandSpec { command: Merge, name: "merge", operands: "RECEIPT...", help: "Give one result and receipt from those of all the shards." },
    CommandSpec { command: Audit, name: "audit", operands: "RECEIPT", help: "From the project's root: check a receipt's digests, and prove it again with no cache." },
    CommandSpec { command: SelfCheck, name: "self-check", operands: "", help: "Report Frama-C, the provers and the plug-in." },
    CommandSpec { command: BuildPlugin, name: "build-plugin", operands: "OUT.cmxs", help: "Compile the plug-in, for use with --plugin where no compiler is allowed." },
    CommandSpec { command: Man, name: "man", operands: "", help: "Print the man page." },
];

pub struct Flag {
    pub long: &'static str,
    pub short: Option<char>,
    pub alias: Option<&'static str>,
    /// The name of its value; empty for a switch.
    pub value: &'static str,
    pub commands: &'static [Command],
    pub help: &'static str,
}

const fn flag(long: &'static str, value: &'static str, commands: &'static [Command], help: &'static str) -> Flag {
    Flag { long, short: None, alias: None, value, commands, help }
}

const ALL: &[Command] = &[Serve, Check, Merge, Audit, SelfCheck, BuildPlugin, Man];
const ANALYSING: &[Command] = &[Serve, Check, Audit, SelfCheck];

#[rustfmt::skip]
pub const FLAGS: &[Flag] = &[
    flag("root", "DIR", &[Serve, Check, Merge, Audit, SelfCheck], "The project's root, for relative paths, the state directory and writes; by default the working directory."),
    flag("frama-c", "PATH", &[Serve, Check, Audit, SelfCheck, BuildPlugin], "The Frama-C to run; by default the one on PATH."),
    flag("plugin", "PATH", ANALYSING, "Load a plug-in made by build-plugin, and compile nothing."),
    flag("cc", "PROGRAM", &[Serve, Check, Audit], "The project's real C compiler, which gives the target and confirms what the analysis assumes of it."),
    flag("justify", "FILE", &[Serve, Check, Audit], "A reviewed JSON list of {id, reason}, which lifts those entries."),
    flag("memory-limit", "MB", ANALYSING, "The most that one worker or prover may use; default 4096."),
    flag("silence-limit", "S", ANALYSING, "Replace a busy Frama-C that sends nothing for this long; default 15. Parsing gets 20 times as long."),
    flag("max-sandboxes", "N", &[Serve], "How many sandboxes may exist at once; default 32."),
    flag("tools", "full|classic", &[Serve, SelfCheck], "The tool set; classic is the fifteen-tool interface."),
    flag("no-exec", "", &[Serve, SelfCheck], "Remove run_e_acsl, the one tool that runs the user's code."),
    flag("allow-read", "PATH", &[Serve, Check, Audit], "Files of any kind under PATH may be read, although it is outside the root; repeatable."),
    flag("allow-unconfined", "", ANALYSING, "Offer run_e_acsl on a system that cannot confine it."),
    flag("no-project-file", "", &[Serve, Check], "Do not apply frama-c-mcp.json."),
    flag("socket", "PATH", ANALYSING, "Accepted and ignored."),
    flag("level", "program|safety|full", &[Check], "What to show: no runtime error from the entry point; none for any allowed input; or, by default, termination and contracts too."),
    flag("function", "F", &[Check], "Check only F, with its callees; repeatable."),
    flag("exclude", "GLOB", &[Check], "Do not analyse the bodies in these files; repeatable."),
    flag("entry", "F", &[Check], "Eva's entry point; default main."),
    Flag { short: Some('I'), alias: Some("include-path"), ..flag("include", "DIR", &[Check], "Search DIR for headers.") },
    Flag { short: Some('D'), ..flag("define", "DEF", &[Check], "Define a macro, as NAME or NAME=VALUE.") },
    flag("force-include", "H", &[Check], "Include H before each file."),
    flag("machdep", "M", &[Check], "The target machine, such as arm32; by default the database's or that of --cc, else gcc_x86_64."),
    flag("compilation-database", "FILE", &[Check], "Take flags from compile_commands.json, and the files too if none is named."),
    flag("valid-range", "LO-HI", &[Check], "These absolute addresses may be accessed, as registers are; repeatable."),
    flag("want", "eva|wp|runs", &[Check], "Run one analysis only, or only look for failing runs; the verdict is then incomplete."),
    flag("timeout", "S", &[Check], "Seconds for each goal and prover; default 5."),
    flag("deadline", "S", &[Check], "Stop after this long, and report what is known."),
    flag("shard", "I/N", &[Check], "Do only this part of the work, for merge."),
    Flag { alias: Some("provers"), ..flag("prover", "NAME", &[Check], "Use this prover; by default all that are found.") },
    flag("plain", "", &[Check, Audit], "Give the provers each goal as WP would, with none of our pruning or encodings."),
    flag("precision", "N", &[Check], "Eva's precision, from -1 to 11."),
    flag("slevel", "N", &[Check], "How many states Eva keeps apart."),
    flag("no-explain", "", &[Check], "Seek no witness or fix, and list every entry on its own."),
    flag("no-cross-check", "", &[Check], "Do not run the functions that pass; the receipt says so."),
    flag("strict-leaks", "", &[Check], "At level program, block unless every run frees what it can no longer reach."),
    flag("write-replay", "DIR", &[Check], "Write each witness there, as a C file that repeats its run."),
    flag("lib-entry", "", &[Check], "Let the globals start unknown in main too."),
    flag("strict-unsigned", "", &[Check], "Also check unsigned wrap-around."),
    flag("automaton", "FILE.ya", &[Check], "Also prove that the program follows this Aorai automaton."),
    flag("infer", "", &[Check], "Infer the contracts and invariants below the entry point; the files stay as they are."),
    flag("cache", "MODE", &[Check], "None, Update (the default), Replay, Rebuild, Offline or Cleanup."),
    flag("detail", "summary|full", &[Check, Merge], "With full, JSON holds every goal and alarm and the whole receipt."),
    flag("format", "json|text|sarif|html", &[Check, Merge, Audit], "The output's form; default json. An audit has json and text."),
    flag("json", "", &[Check, Merge, Audit, SelfCheck], "The same as --format json."),
    flag("baseline", "FILE", &[Check, Merge], "Exit with 1 only for entries that FILE does not excuse, and use no cache unless --cache asks."),
    flag("write-baseline", "FILE", &[Check, Merge], "Record the entries in FILE."),
    flag("receipt", "OUT", &[Check, Merge], "Also write the whole receipt to OUT."),
    flag("require-complete", "", &[Check, Merge], "Exit with 1 unless the level is met, and use no cache unless --cache asks."),
    flag("canary", "", &[SelfCheck], "Also check a known overflow and its fix, and try false goals on each prover."),
    flag("deny-warnings", "", &[BuildPlugin], "Fail on any compiler warning."),
    Flag { short: Some('h'), ..flag("help", "", ALL, "Print this help.") },
    Flag { short: Some('V'), ..flag("version", "", ALL, "Print the version.") },
];

impl Flag {
    pub fn synopsis(&self) -> String {
        let short = self.short.map(|letter| format!("-{letter}, ")).unwrap_or_default();
        format!("{short}--{} {}", self.long, self.value).trim_end().to_owned()
    }
}

impl CommandSpec {
    pub fn synopsis(&self) -> String {
        crate::words::one_line(&format!("frama-c-mcp {} [OPTION]... {}", self.name, self.operands))
    }

    pub fn title(&self) -> &'static str {
        if self.name.is_empty() { "the server" } else { self.name }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_flags_share_a_spelling_and_each_has_a_sentence() {
        let mut spellings: Vec<String> = FLAGS
            .iter()
            .flat_map(|flag| [Some(flag.long.into()), flag.alias.map(String::from), flag.short.map(String::from)])
            .flatten()
            .collect();
        let count = spellings.len();
        spellings.sort();
        spellings.dedup();
        assert_eq!(spellings.len(), count);
        assert!(FLAGS.iter().all(|flag| flag.help.ends_with('.') && !flag.commands.is_empty()));
    }
}
