//! The processes below a server that a test started.

use nix::sys::signal::Signal;
use nix::unistd::Pid;
use std::fs;
use std::path::Path;

fn read(pid: u32, name: &str) -> String {
    fs::read_to_string(format!("/proc/{pid}/{name}")).unwrap_or_default()
}

pub fn children(pid: u32) -> Vec<u32> {
    read(pid, &format!("task/{pid}/children")).split_whitespace().map(|child| child.parse().unwrap()).collect()
}

pub fn descendants(pid: u32) -> Vec<u32> {
    children(pid).into_iter().flat_map(|child| [child].into_iter().chain(descendants(child))).collect()
}

pub fn is_running(pid: u32) -> bool {
    !read(pid, "cmdline").is_empty()
}

/// The Frama-C processes that the server itself started.
pub fn frama_cs(server: u32) -> Vec<u32> {
    children(server).into_iter().filter(|&pid| read(pid, "cmdline").contains("-load-module")).collect()
}

pub fn provers(server: u32) -> Vec<u32> {
    let is_prover = |pid: &u32| ["z3", "cvc4", "cvc5", "alt-ergo"].contains(&read(*pid, "comm").trim());
    descendants(server).into_iter().filter(|pid| is_prover(pid) && is_running(*pid)).collect()
}

pub fn working_in(directory: &Path) -> Vec<u32> {
    let directory = directory.canonicalize().unwrap();
    let all = fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    all.filter(|pid| fs::read_link(format!("/proc/{pid}/cwd")).is_ok_and(|cwd| cwd == directory)).collect()
}

/// The process may have ended already.
pub fn signal(pid: u32, signal: Signal) {
    let _ = nix::sys::signal::kill(Pid::from_raw(pid.cast_signed()), signal);
}

/// A number of `/proc/PID/status`; sizes are in kilobytes.
pub fn status(pid: u32, field: &str) -> u64 {
    let status = read(pid, "status");
    let line = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':')).unwrap();
    line.split_whitespace().next().unwrap().parse().unwrap()
}

pub fn descriptors(pid: u32) -> usize {
    fs::read_dir(format!("/proc/{pid}/fd")).unwrap().count()
}

/// From files, by the process itself and not by its children.
pub fn bytes_read(pid: u32) -> u64 {
    let io = read(pid, &format!("task/{pid}/io"));
    io.lines().find_map(|line| line.strip_prefix("rchar: ")).unwrap().parse().unwrap()
}
