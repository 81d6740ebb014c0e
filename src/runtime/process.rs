//! Starting, killing and reaping processes, so that none outlives the server.
#![allow(unsafe_code)]

use super::ANY;
use super::confinement::{Restrictions, environment};
use crate::step::{Exit, Program};
use mio::unix::SourceFd;
use mio::{Interest, Registry};
use nix::sys::signal::{SigHandler, Signal, killpg, signal};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{ForkResult, Pid, fork, getpgid, setpgid};
use std::io::{self, Read};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub type Exits = Vec<(Pid, Exit)>;

/// A process group, killed when this is dropped.
#[derive(Debug)]
pub struct Group {
    id: Pid,
    /// A pipe that only the server holds open, so no child can disarm it. Should the server be killed, the end that
    /// closes first makes Linux signal the owner of the other, which is the group.
    _tripwire: [OwnedFd; 2],
}

fn tripwire() -> io::Result<[OwnedFd; 2]> {
    io::pipe().map(|(reader, writer)| [reader.into(), writer.into()])
}

/// Runs between fork and exec, so it makes system calls and nothing else.
#[cfg(target_os = "linux")]
fn die_with_the_server(tripwire: [RawFd; 2]) -> io::Result<()> {
    use nix::libc::{F_SETFL, F_SETOWN, O_ASYNC, SIGKILL, c_int, fcntl};
    const F_SETSIG: c_int = 10;
    for end in tripwire {
        for (command, value) in [(F_SETOWN, -Pid::this().as_raw()), (F_SETSIG, SIGKILL), (F_SETFL, O_ASYNC)] {
            // SAFETY: these commands take an integer, and the descriptor is open.
            unsafe { fcntl(end, command, value) };
        }
    }
    Ok(nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?)
}

#[cfg(not(target_os = "linux"))]
fn die_with_the_server(_: [RawFd; 2]) -> io::Result<()> {
    Ok(())
}

impl Group {
    /// Every program that the server runs starts here, and is confined.
    pub fn spawn(program: &Program, stdin: OwnedFd, stdout: OwnedFd, stderr: OwnedFd) -> io::Result<Self> {
        let mut command = Command::new(&program.path);
        command.args(&program.args).process_group(0);
        // A ccache in the compiler's place could not write its cache, and is to pass the call on.
        command.env_clear().envs(environment::inherited()).env("CCACHE_DISABLE", "1").envs(program.env.iter().cloned());
        command.stdin(Stdio::from(stdin)).stdout(Stdio::from(stdout)).stderr(Stdio::from(stderr));
        if let Some(directory) = &program.directory {
            command.current_dir(directory).env("PWD", directory);
        }
        let (tripwire, mut restrictions) = (tripwire()?, Restrictions::of(program)?);
        let ends = tripwire.each_ref().map(AsRawFd::as_raw_fd);
        // SAFETY: the closure makes only system calls, which is safe between fork and exec.
        unsafe { command.pre_exec(move || die_with_the_server(ends).and_then(|()| restrictions.impose())) };
        // `reap` waits for it.
        let id = command.spawn()?.id();
        Ok(Self { id: Pid::from_raw(id.cast_signed()), _tripwire: tripwire })
    }

    /// Runs `work` in a copy of the server, which then ends without dropping anything else.
    pub fn fork(work: impl FnOnce()) -> io::Result<Self> {
        let tripwire = tripwire()?;
        // SAFETY: the server has one thread, so the copy holds no lock that nobody will release.
        if let ForkResult::Parent { child } = unsafe { fork() }? {
            setpgid(child, child).ok();
            return Ok(Self { id: child, _tripwire: tripwire });
        }
        setpgid(Pid::this(), Pid::this()).ok();
        for ending in [Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP] {
            // SAFETY: the default action runs no code of ours. The server's handler would end the server.
            unsafe { signal(ending, SigHandler::SigDfl) }.ok();
        }
        die_with_the_server(tripwire.each_ref().map(AsRawFd::as_raw_fd)).ok();
        drop(tripwire);
        let status = i32::from(catch_unwind(AssertUnwindSafe(work)).is_err());
        // SAFETY: it ends the process at once.
        unsafe { nix::libc::_exit(status) }
    }

    /// A killed process takes a while to exit, but the signal shows at once.
    pub fn is_dying_or_stopped(&self) -> bool {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id)).unwrap_or_default();
        let field = |name| status.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default().trim();
        let pending = u64::from_str_radix(field("ShdPnd:"), 16).unwrap_or(0);
        let is_pending = |signal: Signal| pending >> (signal as u32 - 1) & 1 == 1;
        field("State:").starts_with(['Z', 'X', 'T'])
            || [Signal::SIGKILL, Signal::SIGTERM, Signal::SIGSTOP].into_iter().any(is_pending)
    }

    /// Whether the first process wants a processor now, and the hundredths of a second that it has had.
    pub fn activity(&self) -> Option<(bool, u64)> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.id)).ok()?;
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let used = fields.get(11..15)?.iter().filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
        Some((["R", "D"].contains(&fields[0]), used))
    }

    pub fn exit(&self, exits: &Exits) -> Option<Exit> {
        exits.iter().find(|(pid, _)| *pid == self.id).map(|&(_, exit)| exit)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = killpg(self.id, Signal::SIGKILL);
    }
}

/// Our end of a new socket pair, which never blocks and wakes the loop, and the child's end.
pub fn channel(registry: &Registry) -> io::Result<(UnixStream, OwnedFd)> {
    let (ours, theirs) = UnixStream::pair()?;
    ours.set_nonblocking(true)?;
    registry.register(&mut SourceFd(&ours.as_raw_fd()), ANY, Interest::READABLE | Interest::WRITABLE)?;
    Ok((ours, theirs.into()))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Drained,
    /// More is waiting. Reading stopped so that one talkative child cannot hold the loop.
    Backlog,
    Closed,
}

pub fn drain(mut stream: &UnixStream, mut take: impl FnMut(&[u8])) -> Flow {
    let mut chunk = [0; 16 << 10];
    for _ in 0..32 {
        match stream.read(&mut chunk) {
            Ok(0) => return Flow::Closed,
            Ok(count) => take(&chunk[..count]),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Flow::Drained,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(_) => return Flow::Closed,
        }
    }
    Flow::Backlog
}

/// Workers and provers whose parent was killed become our children, so that we can see them end.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
}

/// Collects the children that have ended; `None` when there is no child at all.
fn try_reap() -> Option<Exits> {
    let mut exits = Vec::new();
    loop {
        match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            Ok(WaitStatus::Exited(pid, status)) => exits.push((pid, Exit::Status(status))),
            Ok(WaitStatus::Signaled(pid, signal, _)) => exits.push((pid, Exit::Signal(signal as i32))),
            Err(_) if exits.is_empty() => return None,
            _ => return Some(exits),
        }
    }
}

pub fn reap() -> Exits {
    try_reap().unwrap_or_default()
}

/// Kills our children outside the groups that are in use: the workers of a dead Frama-C, or what a tested program
/// started. A child's number is not reused until we reap it.
pub fn kill_adopted(in_use: &[&Group]) {
    let id = std::process::id();
    let children = std::fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap_or_default();
    for pid in children.split_whitespace().filter_map(|pid| pid.parse().ok()).map(Pid::from_raw) {
        if !in_use.iter().any(|group| group.id == pid || getpgid(Some(pid)) == Ok(group.id)) {
            let _ = nix::sys::signal::kill(pid, Signal::SIGKILL);
        }
    }
}

pub fn wait_for_descendants(limit: Duration) {
    let deadline = Instant::now() + limit;
    while try_reap().is_some() && Instant::now() < deadline {
        kill_adopted(&[]);
        std::thread::sleep(Duration::from_millis(1));
    }
}
