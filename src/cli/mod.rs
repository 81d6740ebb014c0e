//! The command line.

mod audit;
mod check;
mod delivery;
mod display;
pub(crate) mod flags;
mod gate;
pub mod help;
mod output;
mod parse;
mod progress;
mod receipt_file;
mod replay;
mod shards;

use crate::failure::{Failure, Kind, Result};
use crate::session::{Runtime, Session, Settings, Step, compile_db, on_host, preprocessor};
use crate::step::to_json;
use crate::toolchain::plugin;
use crate::toolchain::setup::probe::probe;
use crate::tools::self_check;
use crate::verdict::justify::Justifications;
use crate::{mcp, paths, scratch, words};
use flags::Command;
use output::{Content, Output};
use parse::Arguments;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

const SUCCESS: u8 = 0;
const FAILED: u8 = 1;
const BROKEN: u8 = 2;
const INTERRUPTED: u8 = 130;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Format {
    Json,
    Text,
    Sarif,
    Html,
}

impl Format {
    fn of(arguments: &Arguments) -> Result<Self> {
        let formats = [("json", Self::Json), ("text", Self::Text), ("sarif", Self::Sarif), ("html", Self::Html)];
        match arguments.choice("format", &formats)?.unwrap_or(Self::Json) {
            format if format != Self::Json && arguments.has("json") => {
                Err(Failure::argument("--json contradicts --format"))
            }
            format => Ok(format),
        }
    }
}

/// A reader that has seen enough, such as `head`, is no failure.
fn print(text: &str) -> Result<()> {
    let mut out = std::io::stdout();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(Failure::io("write the output", error)),
        _ => Ok(()),
    }
}

fn warn(text: impl ToString) {
    eprintln!("frama-c-mcp: {}", words::printable(&text.to_string()));
}

/// Runs the step to its end, which a signal makes a failure.
fn complete<T: 'static>(runtime: &mut Runtime, step: Step<T>) -> Result<T> {
    match progress::follow(runtime, step)? {
        (_, true) => Err(Failure::new(Kind::Cancelled, "stopped by a signal")),
        (value, false) => Ok(value),
    }
}

fn justifications(file: &str) -> Result<Justifications> {
    let bytes = paths::read_regular(file).map_err(|error| error.to_string());
    let parsed = bytes.and_then(|bytes| Justifications::parse(&bytes));
    parsed.map_err(|why| Failure::argument(format!("--justify: cannot use {file}: {why}")))
}

/// Lets the paths on the command line be read, wherever they are.
fn allow_named_paths(arguments: &Arguments) -> Result<()> {
    let values = |flags: &[&str]| flags.iter().filter_map(|flag| arguments.all(flag)).flatten().collect::<Vec<_>>();
    for path in values(&["allow-read"]) {
        match paths::absolute(&path).metadata() {
            Ok(_) if path.is_empty() => return Err(Failure::argument("--allow-read: the path is empty")),
            Ok(_) => paths::allow_reading(path),
            Err(error) => return Err(Failure::argument(format!("--allow-read: cannot use {path}: {error}"))),
        }
    }
    let files = values(&["justify", "baseline", "write-baseline", "receipt", "automaton"]).into_iter();
    let databases = values(&["compilation-database"]).into_iter().map(|path| compile_db::file_at(&path));
    let receipts = arguments.operands.iter().filter(|_| arguments.command != Command::Check).cloned();
    let files = files.chain(receipts).map(paths::absolute).chain(databases);
    files.filter(|file| !file.is_dir()).for_each(paths::allow_reading);
    // In the root, the repository chooses where these lead, and `*.c` names files that the user has never seen.
    let sources = values(&["include", "force-include", "compilation-database"]);
    let sources = sources.iter().chain(&arguments.operands).filter(|path| !path.is_empty());
    sources.filter(|path| !paths::is_inside_root(path)).for_each(paths::allow_reading);
    let state = std::env::var_os("FRAMA_C_MCP_STATE_DIR").filter(|path| !path.is_empty());
    state.into_iter().filter(|path| !paths::is_inside_root(path)).for_each(paths::allow_reading);
    Ok(())
}

fn settings(arguments: &Arguments) -> Result<Settings> {
    let default = Settings::default();
    if arguments.has("socket") {
        eprintln!("frama-c-mcp: --socket is ignored: each Frama-C gets a private, unnamed socket");
    }
    Ok(Settings {
        frama_c: arguments.one("frama-c")?.map(PathBuf::from),
        plugin: arguments.one("plugin")?.map(PathBuf::from),
        cc: arguments.one("cc")?.as_deref().map(crate::session::other_targets::find_compiler).transpose()?,
        justifications: arguments.one("justify")?.as_deref().map(justifications).transpose()?.unwrap_or_default(),
        max_sandboxes: arguments.number("max-sandboxes", 0..=1024)?.unwrap_or(default.max_sandboxes),
        classic_tools: arguments.choice("tools", &[("full", false), ("classic", true)])?.unwrap_or(false),
        no_exec: arguments.has("no-exec"),
        allow_unconfined: arguments.has("allow-unconfined"),
        no_project_file: arguments.has("no-project-file"),
        memory_megabytes: arguments.number("memory-limit", 1..=1 << 30)?.unwrap_or(default.memory_megabytes),
        silence: arguments.number("silence-limit", 2..=86_400)?.map_or(default.silence, Duration::from_secs),
    })
}

fn self_check(arguments: &Arguments, runtime: &mut Runtime) -> Result<u8> {
    let report = complete(runtime, self_check::run(self_check::Args { canary: Some(arguments.has("canary")) })?)?;
    print(&format!("{}\n", to_json(&report)))?;
    report.problems.iter().for_each(warn);
    Ok(if report.ok { SUCCESS } else { BROKEN })
}

fn build_plugin(arguments: &Arguments, runtime: &mut Runtime) -> Result<u8> {
    let Output(target) = Output::new("build-plugin", &arguments.operands[0], Content::Plugin)?;
    let strict = arguments.has("deny-warnings");
    let built = probe().then(move |_, found| found.require_supported().map(|()| plugin::build(found, target, strict)));
    complete(runtime, on_host(built)).map(|()| SUCCESS)
}

fn serve(mut runtime: Runtime) -> u8 {
    runtime.start(Step::aside(|| {
        scratch::sweep();
        Ok(to_json(&()))
    }));
    let signal = mcp::serve(runtime);
    // A short session cuts the first sweep short.
    scratch::sweep();
    signal.map_or(SUCCESS, |signal| 128 + signal as u8)
}

fn run() -> Result<u8> {
    let arguments = Arguments::parse(std::env::args_os().skip(1))?;
    if arguments.has("help") {
        return print(&help::help(arguments.command)).map(|()| SUCCESS);
    }
    if arguments.has("version") {
        return print(concat!("frama-c-mcp ", env!("CARGO_PKG_VERSION"), "\n")).map(|()| SUCCESS);
    }
    if let Some(root) = arguments.one("root")? {
        std::env::set_current_dir(&root)
            .map_err(|error| Failure::argument(format!("--root: cannot enter {root}: {error}")))?;
    }
    receipt_file::withdraw(&arguments)?;
    allow_named_paths(&arguments)?;
    let mut runtime = Session::new(settings(&arguments)?).into_runtime()?;
    if arguments.command != Command::Serve {
        scratch::sweep();
    }
    match arguments.command {
        Command::Serve => Ok(serve(runtime)),
        Command::Check => check::run(&arguments, &mut runtime),
        Command::Merge => shards::merge(&arguments),
        Command::Audit => audit::run(&arguments, &mut runtime),
        Command::SelfCheck => self_check(&arguments, &mut runtime),
        Command::BuildPlugin => build_plugin(&arguments, &mut runtime),
        Command::Man => print(&help::man_page()).map(|()| SUCCESS),
    }
}

pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == preprocessor::FLAG) {
        return ExitCode::from(preprocessor::main(std::env::args_os().skip(2)));
    }
    ExitCode::from(run().unwrap_or_else(|failure| {
        warn(&failure);
        if failure.kind == Kind::Cancelled { INTERRUPTED } else { BROKEN }
    }))
}
