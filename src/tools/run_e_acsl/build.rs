//! From C sources to an instrumented executable.

use super::findings::Clause;
use super::{printed, readable};
use crate::digest::sha256_of_parts;
use crate::facts::{Defined, Message, Place};
use crate::failure::{Failure, Kind, Result};
use crate::plan::annotation::Entry;
use crate::scratch::Scratch;
use crate::session::options::Unit;
use crate::session::project::LoadFailure;
use crate::session::{Step, with_session};
use crate::step::{Exit, Lane, Output, Program, done};
use crate::toolchain::{Toolchain, search};
use crate::{paths, words, writes};
use serde::{Deserialize, Serialize};
use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;
use tempfile::TempDir;

const PRELUDE: &str = include_str!("prelude.h");
const RECORDER: &str = include_str!("recorder.c");
const LIMIT: Duration = Duration::from_secs(600);
const LOG_LENGTH: usize = 2000;
const SNAPSHOT_FILE: &str = "program.sav";

/// The monitor must see each call of libc, and each string at an address of its own.
const C_FLAGS: [&str; 4] = ["-w", "-g", "-fno-builtin", "-fno-merge-constants"];
const RUNTIME_FLAGS: [&str; 6] = [
    "-std=c99",
    "-O1",
    "-DE_ACSL_SEGMENT_MMODEL",
    "-DE_ACSL_STACK_SIZE=32",
    "-DE_ACSL_HEAP_SIZE=128",
    "-DE_ACSL_EXTERNAL_ASSERT",
];
const THREAD_FLAGS: [&str; 2] = ["-DE_ACSL_CONCURRENCY_PTHREAD", "-pthread"];

/// A function that is never called may name others that no file defines.
const DROP_UNUSED: [&str; 3] = ["-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"];

/// E-ACSL's part of an installation.
#[derive(Debug, Clone)]
pub struct Installed {
    pub toolchain: Rc<Toolchain>,
    sources: PathBuf,
    allocator: PathBuf,
    /// What the user's program may read, and the compiler that builds it.
    pub readable: Vec<PathBuf>,
}

impl Installed {
    pub fn find(toolchain: Rc<Toolchain>, scratch: &Scratch) -> Result<Self> {
        let frama_c = &toolchain.frama_c;
        let sources = frama_c.share_dir.join("e-acsl");
        let libraries = [frama_c.lib_dir.join("e-acsl"), paths::absolute(frama_c.lib_dir.join("../../frama-c-e-acsl"))];
        let allocator =
            libraries.iter().map(|directory| directory.join("libeacsl-dlmalloc.a")).find(|file| file.exists());
        let has_plugin = frama_c.has_plugin("e-acsl") || frama_c.has_plugin("e_acsl");
        match allocator {
            Some(allocator) if has_plugin && sources.join("e_acsl_rtl.c").exists() => {
                let of_the_user = readable::of_the_user(scratch.path()?);
                let readable = [readable::software(&toolchain), vec![allocator.clone()], of_the_user].concat();
                Ok(Self { toolchain, sources, allocator, readable })
            }
            _ => Err(Failure::new(Kind::Toolchain, format!("Frama-C {} is installed without E-ACSL", frama_c.version))
                .hint("On Linux, Debian's frama-c-base and opam's frama-c both have it.")),
        }
    }

    /// The assembler reads any file that the user's code names with `.incbin` or `.include`.
    fn compiler(&self, directory: &Path) -> Program {
        let program = self.toolchain.frama_c.tool(&self.toolchain.c_compiler).env("LC_ALL", "C");
        program.directory(directory).writes(directory).untrusted(self.readable.clone())
    }

    /// Changes with all that a build depends on, apart from the program.
    pub fn stamp(&self) -> String {
        let Toolchain { frama_c, plugin, c_compiler, .. } = &*self.toolchain;
        let tools = [frama_c.stamp(), search::stamp(c_compiler), search::stamp(&self.allocator), plugin.sha256.clone()];
        let parts = tools.iter().map(String::as_str).chain([PRELUDE, RECORDER]).chain(C_FLAGS).chain(RUNTIME_FLAGS);
        sha256_of_parts(parts)[..24].to_owned()
    }
}

#[derive(Debug)]
pub struct Order {
    /// The Frama-C that parses it, in a fork.
    pub lane: Lane,
    pub units: Vec<Unit>,
    pub machdep: String,
    pub injected: Vec<Entry>,
    pub guards: bool,
    /// Compiles and links in place of the C compiler.
    pub wrapper: Option<PathBuf>,
    pub directory: PathBuf,
}

#[derive(Debug)]
pub struct Built {
    pub executable: PathBuf,
    pub clauses: Vec<Clause>,
    pub instrumented_code: String,
    pub instrumentation_log: String,
}

#[derive(Debug, Serialize)]
pub struct BuildFailure {
    pub stage: &'static str,
    pub message: String,
    #[serde(flatten)]
    pub place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<&'static str>,
}

impl BuildFailure {
    fn parse(failure: LoadFailure) -> Self {
        Self { stage: "parse", message: failure.reason, place: failure.place, hint: None }
    }

    fn link(message: &str, hint: &'static str) -> Self {
        Self { stage: "link", message: message.into(), place: None, hint: Some(hint) }
    }

    fn of_program(stage: &'static str, output: &Output) -> Self {
        let log = format!("{}{}", output.stdout, output.stderr);
        // The linker's complaints do not say "error", and come before the compiler's line that does.
        let causes = ["rror", "Failure", "undefined reference", "multiple definition", ": cannot find "];
        let is_cause = |line: &&str| causes.iter().any(|word| line.contains(word));
        let from_cause: Vec<&str> = log.lines().skip_while(|line| !is_cause(line)).collect();
        let message = match output.exit {
            Exit::TimedOut => format!("it did not end within {} s", LIMIT.as_secs()),
            _ if from_cause.is_empty() => words::clip(log.trim(), LOG_LENGTH),
            _ => words::clip(&from_cause.join("\n"), LOG_LENGTH),
        };
        let hints = [
            ("undefined reference", "Load the file that defines it, or define it in the `driver`."),
            ("-lgmp", "E-ACSL's runtime needs GMP; on Debian: sudo apt-get install libgmp-dev"),
        ];
        let hint = hints.into_iter().find(|(cause, _)| message.contains(cause)).map(|(_, hint)| hint);
        Self { stage, message, place: None, hint }
    }
}

pub type Outcome<T> = std::result::Result<T, BuildFailure>;

/// Goes on only if this stage of the build succeeded.
fn after<T: 'static, U: 'static>(
    stage: Step<Outcome<T>>,
    next: impl FnOnce(T) -> Result<Step<Outcome<U>>> + 'static,
) -> Step<Outcome<U>> {
    stage.then(|_, outcome| outcome.map_or_else(|failure| Ok(done(Err(failure))), next))
}

fn run_stage(stage: &'static str, program: Program) -> Step<Outcome<Output>> {
    Step::report(format!("E-ACSL: {stage}")).and(Step::run(program, LIMIT)).map(move |_, output| {
        Ok(if output.succeeded() { Ok(output) } else { Err(BuildFailure::of_program(stage, &output)) })
    })
}

fn write(path: PathBuf, content: impl AsRef<[u8]>) -> Result<()> {
    std::fs::write(&path, content).map_err(|error| Failure::io(format!("write {}", path.display()), error))
}

fn read(path: PathBuf) -> Result<Vec<u8>> {
    std::fs::read(&path).map_err(|error| Failure::io(format!("read {}", path.display()), error))
}

#[derive(Serialize)]
struct SnapshotRequest<'a> {
    units: &'a [Unit],
    machdep: &'a str,
    /// The load empties it.
    dir: PathBuf,
    injected: &'a [Entry],
    output: PathBuf,
}

#[derive(Deserialize)]
struct Snapshot {
    functions: Vec<Defined>,
    messages: Vec<Message>,
    /// The functions whose annotations are to be checked.
    checked: Vec<String>,
    clauses: Vec<Clause>,
}

impl Snapshot {
    /// Frama-C keeps one of two definitions, where a linker would refuse both.
    fn linkable(self) -> Outcome<Self> {
        let is_clash =
            |message: &&Message| message.text.contains("def'n of func") && message.text.contains("conflicts");
        if let Some(clash) = self.messages.iter().find(is_clash) {
            let hint = "Only one file may define it. A project with its own main needs no `driver`.";
            return Err(BuildFailure::link(&words::one_line(&clash.text), hint));
        }
        match self.functions.iter().any(|function| function.name == "main") {
            true => Ok(self),
            false => Err(BuildFailure::link("no file defines main", "Give a `driver` whose main calls the code.")),
        }
    }
}

/// The lane's Frama-C writes the parsed program in `directory`.
fn snapshot(order: &Order, directory: &Path) -> Step<Outcome<Snapshot>> {
    let Order { lane, units, machdep, injected, .. } = order;
    let (dir, output) = (directory.join("parse"), directory.join(SNAPSHOT_FILE));
    if let Err(error) = std::fs::create_dir(&dir) {
        return Failure::io("make a temporary directory", error).into();
    }
    let request = SnapshotRequest { units, machdep, dir, injected, output };
    Step::<Snapshot>::ask_long(lane, "snapshot", &request, |_| None).finally(|_, reply| match reply {
        Ok(snapshot) => Ok(done(snapshot.linkable())),
        Err(failure) => {
            LoadFailure::from_plugin(&failure.message).map(|why| done(Err(BuildFailure::parse(why)))).ok_or(failure)
        }
    })
}

fn instrumenter(installed: &Installed, order: &Order, saved: &Path, checked: &[String]) -> Program {
    let frama_c = &installed.toolchain.frama_c;
    let plugins = match frama_c.has_findlib_packages() {
        true if frama_c.has_plugin("variadic") => ["-load-plugin", "e-acsl,variadic"],
        true => ["-load-plugin", "e-acsl"],
        false => ["-load-module", "frama-c-e_acsl,frama-c-variadic"],
    };
    let guards: &[&str] = match (order.guards, frama_c.generation()) {
        (false, _) => &[],
        // The bounds of a long, as real numbers, crash this E-ACSL.
        (true, 25) => &["-rte", "-rte-no-float-to-int", "-then", "-no-rte"],
        (true, _) => &["-rte", "-then", "-no-rte"],
    };
    frama_c
        .program()
        // `-permissive`: E-ACSL drops unused static functions, and would refuse their names.
        .args(["-no-autoload-plugins", "-permissive"])
        .args(plugins)
        .args(["-load".into(), saved.join(SNAPSHOT_FILE)])
        .args(guards)
        .args(["-no-unicode", "-e-acsl", "-e-acsl-functions", &checked.join(","), "-then-last", "-print"])
        .args(["-ocode".into(), order.directory.join("printed.c")])
        .writes(&order.directory)
        .directory(paths::root())
}

/// E-ACSL's runtime with the recorder, compiled once.
fn runtime(installed: Installed, directory: PathBuf, threads: bool) -> Step<Outcome<PathBuf>> {
    with_session(move |session| {
        let variant = if threads { "-threads" } else { "" };
        let cached = session.scratch.cache_dir()?.join(format!("e-acsl-{}{variant}.o", installed.stamp()));
        if cached.exists() {
            return Ok(done(Ok(cached)));
        }
        let program = installed
            .compiler(&directory)
            .args(C_FLAGS)
            .args(RUNTIME_FLAGS)
            .args(THREAD_FLAGS.into_iter().filter(|_| threads))
            .args(["-r", "-nostdlib", "-o", "runtime.o", "recorder.c", "-I"])
            .args([&installed.sources, &installed.sources.join("e_acsl_rtl.c")]);
        Ok(after(run_stage("compile the runtime", program), move |_| {
            writes::write_atomically(&cached, &read(directory.join("runtime.o"))?)?;
            Ok(done(Ok(cached)))
        }))
    })
}

fn compile(installed: Installed, order: &Order, threads: bool) -> Step<Outcome<Output>> {
    let directory = order.directory.clone();
    let Some(wrapper) = &order.wrapper else {
        return after(runtime(installed.clone(), directory.clone(), threads), move |runtime| {
            let program = installed
                .compiler(&directory)
                .args(C_FLAGS)
                .args(DROP_UNUSED)
                .args(["-std=gnu11", "-o", "program", "instrumented.c"])
                .args([&runtime, &installed.allocator])
                .args(["-lgmp", "-lm", "-ldl", "-pthread"])
                .untrusted([runtime]);
            Ok(run_stage("compile", program))
        });
    };
    // The script splits its arguments at spaces.
    let program = Program { path: wrapper.clone(), ..installed.compiler(&directory) }
        .args(["--compile-only", "--quiet", "--oexec-e-acsl", "program", "--external-assert", "recorder.c"])
        .args(DROP_UNUSED.into_iter().chain(["-w", "-std=gnu11"]).flat_map(|flag| ["--cpp-flags", flag]))
        .args(threads.then_some("--concurrency"))
        .args(["--ld-flags", "-ldl", "instrumented.c"])
        .untrusted([wrapper.clone()]);
    run_stage("compile", program)
}

/// The caller holds the order's lane.
pub fn build(installed: Installed, order: Order) -> Step<Outcome<Built>> {
    with_session(move |session| {
        let saved = TempDir::with_prefix_in("snapshot-", session.scratch.of_lane(&order.lane)?)
            .map_err(|error| Failure::io("make a temporary directory", error))?;
        Ok(build_through(saved, installed, order))
    })
}

/// A confined linker cannot set the mode of its output.
fn make_executable(file: &Path) -> Result<()> {
    std::fs::set_permissions(file, Permissions::from_mode(0o700))
        .map_err(|error| Failure::io("make the instrumented program executable", error))
}

fn build_through(saved: TempDir, installed: Installed, order: Order) -> Step<Outcome<Built>> {
    after(snapshot(&order, saved.path()), move |Snapshot { checked, clauses, .. }| {
        Ok(after(run_stage("instrument", instrumenter(&installed, &order, saved.path(), &checked)), move |log| {
            drop(saved);
            let printed = read(order.directory.join("printed.c"))?;
            let instrumented_code =
                PRELUDE.to_owned() + &printed::for_system_libc(&String::from_utf8_lossy(&printed), &checked);
            write(order.directory.join("instrumented.c"), &instrumented_code)?;
            write(order.directory.join("recorder.c"), RECORDER)?;
            let built = Built {
                executable: order.directory.join("program"),
                clauses,
                instrumented_code,
                instrumentation_log: log.stdout,
            };
            let threads = built.instrumentation_log.contains("e-acsl-concurrency");
            Ok(after(compile(installed, &order, threads), |_| {
                make_executable(&built.executable).map(|()| done(Ok(built)))
            }))
        }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_library_is_named_with_its_hint() {
        let cause = "/usr/bin/ld: cannot find -lgmp: No such file or directory";
        let stderr = format!("a.c:4: warning: unused\n{cause}\ncollect2: error: ld returned 1 exit status\n");
        let failure =
            BuildFailure::of_program("link", &Output { exit: Exit::Status(1), stdout: String::new(), stderr });
        assert!(failure.message.starts_with(cause), "{}", failure.message);
        assert!(failure.hint.unwrap().contains("libgmp-dev"));
    }
}
