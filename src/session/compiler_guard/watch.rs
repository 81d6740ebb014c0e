//! The limits that the compiler runs under, and the end of one that waits on a pipe or reads a device.

use super::{Refusal, Result};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

/// The largest amalgamations take the preprocessor under a second, and under a tenth of the memory and the output.
const PROCESSOR_SECONDS: u64 = 10;
const MEMORY_MEBIBYTES: u64 = 2048;
const OUTPUT_MEBIBYTES: u64 = 256;
/// For a wait whose cause `/proc` does not show. It is below the server's own limit for a compiler.
const PATIENCE: Duration = Duration::from_secs(50);
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// How gcc and clang say that they met a limit.
const STOPPED: [&str; 4] = ["signal terminated", "due to signal", "out of memory", "memory exhausted"];
/// Compilers open these themselves.
const HARMLESS_DEVICES: [&str; 2] = ["/dev/null", "/dev/urandom"];

/// The process and its descendants, as far as Linux shows them.
fn family(pid: u32) -> Vec<u32> {
    let children = fs::read_to_string(format!("/proc/{pid}/task/{pid}/children")).unwrap_or_default();
    children.split_whitespace().filter_map(|child| child.parse().ok()).flat_map(family).chain([pid]).collect()
}

fn open_files(pid: u32) -> Vec<PathBuf> {
    let descriptors = fs::read_dir(format!("/proc/{pid}/fd")).into_iter().flatten().flatten();
    descriptors.filter_map(|entry| fs::read_link(entry.path()).ok()).filter(|path| path.is_absolute()).collect()
}

/// The texts that the first arguments of a blocked system call point to. `open` and `openat` have their path there.
fn paths_of_blocked_call(pid: u32) -> Vec<PathBuf> {
    let call = fs::read_to_string(format!("/proc/{pid}/syscall")).unwrap_or_default();
    let text_at = |argument: &str| {
        let (address, mut bytes) = (u64::from_str_radix(argument.strip_prefix("0x")?, 16).ok()?, [0; 4096]);
        File::open(format!("/proc/{pid}/mem")).ok()?.read_at(&mut bytes, address).ok()?;
        Some(PathBuf::from(OsStr::from_bytes(bytes.split(|&byte| byte == 0).next()?)))
    };
    call.split_whitespace().skip(1).take(2).filter_map(text_at).collect()
}

/// A pipe or a device that the compiler is opening or reading.
fn special_file(compiler: u32) -> Option<PathBuf> {
    let inherited = open_files(std::process::id());
    let is_special = |path: &PathBuf| {
        path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
            && !HARMLESS_DEVICES.iter().any(|device| path == Path::new(device))
            && !inherited.contains(path)
    };
    family(compiler).into_iter().flat_map(|pid| [open_files(pid), paths_of_blocked_call(pid)].concat()).find(is_special)
}

/// The shell's commands that set the limits. One that is lower already, or that the system lacks, stays as it is.
pub fn limits() -> String {
    let (kibibytes, blocks) = (MEMORY_MEBIBYTES << 10, OUTPUT_MEBIBYTES << 11);
    format!("{{ ulimit -c 0; ulimit -t {PROCESSOR_SECONDS}; ulimit -v {kibibytes}; ulimit -f {blocks}; }} 2>/dev/null")
}

/// Returns when the compiler has ended, by itself or by force.
pub fn supervise(child: &mut Child) -> Result<()> {
    let (started, mut looked) = (Instant::now(), Instant::now());
    while child.try_wait()?.is_none() {
        std::thread::sleep((started.elapsed() / 32).clamp(Duration::from_millis(1), BETWEEN_LOOKS));
        if looked.elapsed() < BETWEEN_LOOKS {
            continue;
        }
        looked = Instant::now();
        let refusal = match special_file(child.id()) {
            Some(file) => Refusal::unreadable(&file, "it is not a regular file"),
            None if started.elapsed() > PATIENCE => Refusal::new(format!(
                "the preprocessor did not end within {} s; the sources may name a pipe or a device",
                PATIENCE.as_secs()
            )),
            None => continue,
        };
        for pid in family(child.id()) {
            kill(Pid::from_raw(pid.cast_signed()), Signal::SIGKILL).ok();
        }
        return child.wait().map_err(Refusal::from).and(Err(refusal));
    }
    Ok(())
}

/// Refuses a run that ended at a limit, and removes its output.
pub fn check_ending(status: ExitStatus, messages: &str, output: &Path) -> Result<()> {
    // An indented line quotes the source, and so does an ordinary error.
    let mut own_lines = messages.lines().filter(|line| !line.starts_with(' ') && !line.contains(": error: #"));
    if status.code().is_none() || (!status.success() && own_lines.any(|line| STOPPED.iter().any(|s| line.contains(s))))
    {
        fs::remove_file(output)?;
        return Err(Refusal::new(format!(
            "the preprocessor was stopped at one of its limits: {PROCESSOR_SECONDS} s of processor time, \
             {MEMORY_MEBIBYTES} MiB of memory and {OUTPUT_MEBIBYTES} MiB of output; look for macros or headers that \
             multiply each other"
        )));
    }
    Ok(())
}
