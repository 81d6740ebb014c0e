//! Stands between the C compiler and all who give it a repository's files: Frama-C, and the target's confirmation.
//! The server's own binary does this, in a process of its own. It runs the compiler under limits, and passes on its
//! output and its messages only when every file that it read, or that the output names, may be read.

mod comments;
pub(super) mod includes;
pub(super) mod markers;

use super::compiler_guard::{Refusal, Result, reads, watch};
use super::{arguments, load_failure};
use crate::paths;
use crate::step::Program;
use markers::Unchecked;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// The first argument of such a process. The next is the mode.
pub const FLAG: &str = "--run-compiler";
/// The plug-in's `Preprocessed` reads this one, and sets the next.
const SERVER: &str = "FRAMA_C_MCP_SERVER";
const LOAD_DIRECTORY: &str = "FRAMA_C_MCP_LOAD";
const COMPILER: &str = "FRAMA_C_MCP_CC";
const READABLE: &str = "FRAMA_C_MCP_READABLE";

/// Kept from the first use, as Linux gives another name once an upgrade has replaced the file.
static BINARY: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_exe().unwrap_or_else(|_| "frama-c-mcp".into()));

/// Lets Frama-C start such a process.
pub fn offer_to(program: Program) -> Program {
    let readable: Vec<_> = paths::allowed_outside().iter().map(|path| path.to_string_lossy().into_owned()).collect();
    program.env(SERVER, &*BINARY).env(READABLE, crate::step::to_json(&readable).get())
}

/// What to ask of the target's real compiler.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Preprocess,
    /// Only its messages are wanted.
    Compile,
}

fn in_mode(mode: &str, compiler: &Path) -> Program {
    offer_to(Program::new(&*BINARY).args([FLAG, mode])).env(COMPILER, compiler).directory(paths::root())
}

/// Either task writes `output`, and other files beside it.
pub fn program(compiler: &Path, task: Task, output: &Path, flags: &[String]) -> Program {
    let mode = if task == Task::Preprocess { "preprocess" } else { "compile" };
    in_mode(mode, compiler).args([output]).args(flags).writes(output.parent().unwrap_or(output))
}

/// Prints the compiler's predefined macros.
pub fn macros_program(compiler: &Path, flags: &[String]) -> Program {
    in_mode("macros", compiler).args(flags)
}

struct Run {
    succeeded: bool,
    messages: String,
}

/// Its standard output goes to `output`.
fn run_compiler(compiler: &Path, flags: &[String], output: &Path) -> Result<Run> {
    let (mut command, log) = (Command::new("/bin/sh"), output.with_extension("messages"));
    command
        .args(["-c", &format!("{}; exec \"$@\"", watch::limits()), "sh"])
        .arg(compiler)
        .args(flags)
        .env("LC_ALL", "C");
    let mut child = command.stdin(Stdio::null()).stdout(File::create(output)?).stderr(File::create(&log)?).spawn()?;
    watch::supervise(&mut child)?;
    let (status, messages) = (child.wait()?, String::from_utf8_lossy(&fs::read(log)?).into_owned());
    watch::check_ending(status, &messages, output)?;
    Ok(Run { succeeded: status.success(), messages })
}

/// The output of a run that read nothing forbidden, and the files that it read.
struct Preprocessed {
    text: Vec<u8>,
    files: Vec<PathBuf>,
    run: Run,
}

fn preprocess(compiler: &Path, flags: &[String], output: &Path) -> Result<Preprocessed> {
    let list = output.with_extension("files");
    // Headers that include each other would otherwise go on past the first error, exponentially.
    let own = ["-E", "-Wfatal-errors", "-MD", "-MT", "unit", "-MF", &list.to_string_lossy()].map(String::from);
    let run = run_compiler(compiler, &[flags, &own].concat(), output)?;
    let text = fs::read(output)?;
    // A failed run leaves no list. Only the list has the files of `#embed`.
    let listed = if run.succeeded { Some(includes::listed(&fs::read(&list)?)) } else { None };
    let entered = reads::check_output(&text, listed.as_deref())?;
    let files = listed.unwrap_or(entered);
    Ok(Preprocessed { text, files, run })
}

fn compile(compiler: &Path, flags: &[String], output: &Path) -> Result<Run> {
    // A precompiled header is an image of the compiler's memory. None is looked for after a first header.
    let own = ["-fsyntax-only", "-imacros", "/dev/null", "-include", "/dev/null"].map(String::from);
    let run = run_compiler(compiler, &[&own, flags].concat(), output)?;
    if !run.messages.is_empty() {
        preprocess(compiler, flags, output)?;
    }
    Ok(run)
}

fn print_macros(compiler: &Path, flags: &[String]) -> Result<Run> {
    let with = |more: &[&str]| flags.iter().cloned().chain(more.iter().map(|word| (*word).to_owned())).collect();
    let (flags, listing): (Vec<_>, Vec<_>) =
        (with(&["-x", "c", "/dev/null"]), with(&["-dM", "-E", "-x", "c", "/dev/null"]));
    let output = std::env::temp_dir().join("macros.i");
    // gcc reads a header before any source, and the repository may supply it.
    if flags.iter().any(|flag| flag.starts_with("--sysroot")) {
        preprocess(compiler, &flags, &output)?;
    }
    let run = run_compiler(compiler, &listing, &output)?;
    print!("{}", String::from_utf8_lossy(&fs::read(output)?));
    Ok(run)
}

fn variable(name: &str) -> Result<PathBuf> {
    std::env::var_os(name).map(PathBuf::from).ok_or_else(|| Refusal::new(format!("{name} is not set")))
}

/// A file of the plug-in's, in which a NUL ends each item.
fn list_in(file: impl AsRef<Path>) -> Result<Vec<String>> {
    Ok(fs::read_to_string(file)?.split_terminator('\0').map(String::from).collect())
}

/// Frama-C preprocesses a unit, and then its annotations. Only the first run has a file of flags, named behind `@`;
/// the second gets its macros from the first.
fn for_frama_c(compiler: &Path, words: &[String]) -> Result<Run> {
    let [given @ .., source, _, output] = words else { return Err(Refusal::new("Frama-C names no source")) };
    let (directory, output) = (variable(LOAD_DIRECTORY)?, Path::new(output));
    let unit = given.iter().find_map(|word| word.strip_prefix('@'));
    arguments::check_source(source).map_err(Refusal::new)?;
    // The user's flags come first, so that their headers hide libc's as they would for their compiler.
    // Without `-nostdinc`, gcc would give the annotations alone the macros of a `stdc-predef.h` in the root.
    let mut flags = unit.map_or(Ok(["-undef", "-nostdinc"].map(String::from).to_vec()), list_in)?;
    // These include the real compiler's macros.
    let mut defines = flags.iter().filter(|flag| flag.starts_with("-D"));
    defines.try_for_each(|flag| arguments::check_flag(flag)).map_err(Refusal::new)?;
    flags.extend(given.iter().filter(|word| !word.starts_with('@')).cloned());
    flags.extend(["-w", "-C", "-I.", "-x", "c", source].map(String::from));
    // libc's `assert` puts the file's name into fingerprints, so it is changed only if the user's code reads it.
    let renaming = flags.iter().position(|flag| flag.starts_with(arguments::RENAMING)).map(|at| flags.remove(at));
    let reads_name = |text: &str| arguments::FILE_MACROS.iter().any(|name| text.contains(name));
    let mut found = preprocess(compiler, &flags, output)?;
    let unchecked = Unchecked::new(&list_in(directory.join("libc"))?, &list_in(directory.join("excluded"))?);
    let (mut forger, mut is_name_read) = (None, flags.iter().any(|flag| reads_name(flag)));
    for file in found.files.iter().filter(|file| !file.starts_with(&directory) && !unchecked.is_libc(file)) {
        let source = includes::read(file)?;
        forger = forger.or_else(|| markers::forged_inclusion(file, &source, &found.text));
        is_name_read |= renaming.is_some() && reads_name(&String::from_utf8_lossy(&source));
    }
    if let Some(renaming) = renaming.filter(|_| is_name_read) {
        flags.insert(0, renaming);
        found = preprocess(compiler, &flags, output)?;
    }
    let Preprocessed { text, run, .. } = found;
    match unit {
        _ if !run.succeeded => {
            let misspelt = load_failure::misspelt(&run.messages, &flags);
            return misspelt.map_or(Ok(run), |failure| Err(Refusal::new(failure.reason).at(failure.place)));
        }
        Some(unit) => {
            markers::check_unit(&text, &unchecked, forger)?;
            flags.retain(|flag| flag != "-C");
            comments::check(&text, &preprocess(compiler, &flags, Path::new(&format!("{unit}.plain.i")))?.text)?;
            fs::write(format!("{unit}.i"), text)?;
        }
        None => markers::check_annotations(&text, &unchecked)?,
    }
    Ok(run)
}

fn dispatch(words: &[String]) -> Result<Run> {
    let readable: Vec<PathBuf> =
        serde_json::from_str(&variable(READABLE)?.to_string_lossy()).map_err(std::io::Error::from)?;
    readable.into_iter().for_each(paths::allow_reading);
    let compiler = variable(COMPILER)?;
    match words {
        [mode, rest @ ..] if mode == "frama-c" => for_frama_c(&compiler, rest),
        [mode, flags @ ..] if mode == "macros" => print_macros(&compiler, flags),
        [mode, output, flags @ ..] if mode == "compile" => compile(&compiler, flags, Path::new(output)),
        [mode, output, flags @ ..] if mode == "preprocess" => Ok(preprocess(&compiler, flags, Path::new(output))?.run),
        _ => Err(Refusal::new(format!("{FLAG} is for the server's own use"))),
    }
}

/// Such a process, given the arguments after `FLAG`. It reports and exits as a compiler does.
pub fn main(arguments: impl Iterator<Item = OsString>) -> u8 {
    let words: Vec<String> = arguments.map(|word| word.to_string_lossy().into_owned()).collect();
    match dispatch(&words) {
        Ok(run) => {
            eprint!("{}", run.messages);
            u8::from(!run.succeeded)
        }
        Err(refusal) => {
            eprintln!("{refusal}");
            1
        }
    }
}
