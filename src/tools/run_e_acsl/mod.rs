//! `run_e_acsl`: builds the project with its annotations as checks, and executes it.

mod build;
mod findings;
mod printed;
mod probe;
mod readable;

pub use probe::{Availability, availability};

use super::{Impact, Tool, schema, typed};
use crate::failure::{Failure, Kind, Result};
use crate::paths;
use crate::runtime::confinement;
use crate::session::options::Unit;
use crate::session::project::Project;
use crate::session::{Session, Settings, Step, load, prepare_toolchain};
use crate::step::{Access, Exit, Lane, Output, Program, done};
use crate::toolchain::Toolchain;
use build::{BuildFailure, Built, Installed, Order};
use findings::{Finding, Record};
use nix::sys::signal::Signal;
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;
use tempfile::TempDir;

const WRAPPERS: [&str; 2] = ["e-acsl-gcc", "e-acsl-gcc.sh"];
const MACHDEPS: [&str; 2] = ["gcc_x86_64", "x86_64"];
const DEFAULT_SECONDS: f64 = 10.0;
const OUTPUT_AT_EACH_END: usize = 1000;
const RECORD_BYTES: u64 = 64 << 20;

pub const TOOLS: &[Tool] = &[Tool {
    name: "run_e_acsl",
    description: "EXECUTES the loaded code, with its annotations and runtime-error guards as checks. A \
        violation is a real run's, with values; `passed` proves nothing. It may write only in $TMPDIR, with no network.",
    schema: || {
        schema::object()
            .field("driver", schema::string().about("A C file with main, or its text"))
            .field("args", schema::strings())
            .field("timeout_seconds", schema::seconds().about("Default 10"))
            .field("use_current_ast", schema::boolean().about("Also check injected annotations"))
            .field("tool", schema::one_of(&WRAPPERS))
    },
    impact: Impact::Executes,
    long: true,
    start: |arguments| typed(arguments, run),
}];

#[derive(Debug, Deserialize)]
pub struct Args {
    pub driver: Option<String>,
    pub args: Option<Vec<String>>,
    pub timeout_seconds: Option<f64>,
    pub use_current_ast: Option<bool>,
    pub tool: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Passed,
    Violated,
    Timeout,
    #[default]
    BuildFailed,
}

#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build_error: Option<BuildFailure>,
    pub violations: Vec<Finding>,
    /// Absent when the program did not exit by itself.
    pub exit_code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    pub not_instrumented: Vec<Finding>,
    pub not_reached: Vec<Finding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

struct Execution {
    args: Vec<String>,
    limit: Duration,
    /// Holds the build, and goes with it.
    directory: TempDir,
}

/// Why the user's code may not be run, if it may not.
pub fn prohibition(settings: &Settings) -> Option<String> {
    if settings.no_exec {
        return Some("--no-exec forbids running a program".into());
    }
    let why = confinement::in_force().reason.filter(|_| !settings.allow_unconfined)?;
    Some(format!(
        "this system cannot confine the program, as {why}. To run it with all your rights, start the server with \
         --allow-unconfined"
    ))
}

/// The beginning and the end of a long output.
fn excerpt(output: &str) -> String {
    let head = output.char_indices().nth(OUTPUT_AT_EACH_END).map(|(index, _)| index);
    let tail = output.char_indices().nth_back(OUTPUT_AT_EACH_END).map(|(index, _)| index);
    match head.zip(tail) {
        Some((head, tail)) if head < tail => format!("{}\n[output left out]\n{}", &output[..head], &output[tail..]),
        _ => output.to_owned(),
    }
}

fn judge(built: &Built, output: &Output, log: &str) -> Report {
    let records = Record::all(log);
    let mut violations = findings::violations(&records, &built.clauses);
    if let Exit::Signal(number) = output.exit {
        let signal = Signal::try_from(number).map_or_else(|_| format!("signal {number}"), |signal| signal.to_string());
        violations.push(Finding {
            kind: "crash".into(),
            reason: Some(format!("killed by {signal}")),
            ..Finding::default()
        });
    }
    let coverage = findings::coverage(&built.clauses, &built.instrumented_code, &built.instrumentation_log, &records);
    let (status, note) = match (violations.is_empty(), output.exit) {
        (true, Exit::TimedOut) => (Status::Timeout, None),
        (false, Exit::TimedOut) => (Status::Violated, Some("The program then ran out of time.".to_owned())),
        (false, _) => (Status::Violated, None),
        (true, Exit::Status(code)) if code != 0 => {
            (Status::Passed, Some(format!("No check failed, but the program exited with status {code}.")))
        }
        (true, _) => (Status::Passed, records.is_empty().then(|| "This run evaluated no check.".to_owned())),
    };
    Report {
        status,
        build_error: None,
        violations,
        exit_code: if let Exit::Status(code) = output.exit { Some(code) } else { None },
        stdout: excerpt(&output.stdout),
        stderr: excerpt(&output.stderr),
        not_instrumented: coverage.not_instrumented,
        not_reached: coverage.not_reached,
        notes: note.into_iter().collect(),
    }
}

fn read_records(file: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    std::fs::File::open(file)
        .and_then(|file| file.take(RECORD_BYTES).read_to_end(&mut bytes))
        .map_err(|error| Failure::io("read what the program recorded", error))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn execute(installed: Installed, order: Order, execution: Execution) -> Step<Report> {
    let (lane, readable) = (order.lane.clone(), installed.readable.clone());
    build::build(installed, order).then(move |_, built| {
        let built = match built {
            Ok(built) => built,
            Err(failure) => return Ok(done(Report { build_error: Some(failure), ..Report::default() })),
        };
        let Execution { args, limit, directory } = execution;
        let records = directory.path().join("records");
        std::fs::write(&records, "").map_err(|error| Failure::io("make the file of records", error))?;
        // A crash is an expected outcome, and must leave no core file in the project.
        let program = Program::new("/bin/sh")
            .args(["-c", r#"ulimit -c 0; exec "$@""#, "sh"])
            .args([&built.executable])
            .args(args)
            .env("FRAMA_C_MCP_RECORDS", &records)
            .directory(paths::root())
            .writes(&records)
            .untrusted(readable.into_iter().chain([built.executable.clone()]));
        // Analyses need not wait for the user's program.
        let turn = if lane == Lane::Main { Step::enter(&lane, Access::Read) } else { done(()) };
        Ok(turn.and(Step::report("E-ACSL: run")).and(Step::run(program, limit)).map(move |_, output| {
            let log = read_records(&records);
            drop(directory);
            Ok(judge(&built, &output, &log?))
        }))
    })
}

fn driver_file(session: &Session, driver: &str) -> Result<PathBuf> {
    if !driver.contains(['{', '\n']) {
        let file = paths::absolute(driver);
        let unusable = |error| Failure::argument(format!("`driver`: {driver:?} is not a file to read: {error}"));
        return paths::read_regular(&file).map(|_| file).map_err(unusable);
    }
    // Named by its content, so that calls at once do not share a file.
    let name = format!("driver-{}.c", &crate::digest::sha256(driver)[..8]);
    let file = session.scratch.subdirectory("driver")?.join(name);
    std::fs::write(&file, driver).map_err(|error| Failure::io("write the driver", error))?;
    Ok(file)
}

fn wrapper(toolchain: &Toolchain, name: &str) -> Result<PathBuf> {
    toolchain.frama_c.find_program(name).ok_or_else(|| {
        Failure::new(Kind::Toolchain, format!("`tool`: {name} is not on PATH"))
            .hint("Leave `tool` out: no script is needed.")
    })
}

fn start(session: &Session, project: &Project, toolchain: Rc<Toolchain>, args: Args) -> Result<Step<Report>> {
    let machdep = project.target.machine.as_str();
    if !MACHDEPS.contains(&machdep) {
        let message = format!("the project is loaded for {machdep}, and E-ACSL runs it as x86-64");
        return Err(Failure::new(Kind::Refused, message).hint("Call reload_project with machdep \"gcc_x86_64\"."));
    }
    let (journal, with_journal) =
        (session.workspace(&Lane::Main)?.journal.entries.clone(), args.use_current_ast == Some(true));
    if let Some(changed) = project.stale_sources().first().filter(|_| with_journal) {
        let message = format!("`use_current_ast`: {changed} changed since it was loaded");
        return Err(Failure::new(Kind::Refused, message).hint("Call reload_project."));
    }
    let mut units = project.spec.units()?.units;
    if let Some(driver) = &args.driver {
        let file = driver_file(session, driver)?.to_string_lossy().into_owned();
        if units.iter().all(|unit| unit.file != file) {
            units.push(Unit { file, ..units.first().cloned().unwrap_or_default() });
        }
    }
    let note = (!with_journal && !journal.is_empty())
        .then(|| "The injected annotations were left out; `use_current_ast` checks them.".to_owned());
    let directory = session.scratch.fresh_dir("e-acsl")?;
    let order = Order {
        lane: Lane::Main,
        units,
        machdep: machdep.into(),
        injected: if with_journal { journal } else { Vec::new() },
        guards: project.spec.options.rte != Some(false),
        wrapper: args.tool.as_deref().map(|name| wrapper(&toolchain, name)).transpose()?,
        directory: directory.path().into(),
    };
    let limit = Duration::from_secs_f64(args.timeout_seconds.unwrap_or(DEFAULT_SECONDS));
    let execution = Execution { args: args.args.unwrap_or_default(), limit, directory };
    Ok(execute(Installed::find(toolchain, &session.scratch)?, order, execution).map(move |_, mut report| {
        report.notes.extend(note);
        Ok(report)
    }))
}

pub fn run(args: Args) -> Result<Step<Report>> {
    if args.args.iter().flatten().any(|argument| argument.contains('\0')) {
        return Err(Failure::argument("`args`: a program's argument cannot hold a NUL"));
    }
    Ok(load::ready(&Lane::Main, Access::Analyse).then(|_, project| {
        Ok(prepare_toolchain().then(move |session, toolchain| start(session, &project, toolchain, args)))
    }))
}
