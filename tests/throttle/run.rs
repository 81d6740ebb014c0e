//! A `check` in progress, whose processes a test can find and signal. It relies on Linux's /proc.

use crate::support::{PATIENCE, Project};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// The depth below the server of a worker that runs Eva, proves a function or explains one. Above it are Frama-C, the
/// leader of the request's process group, and the fork that runs the passes.
pub const WORKER: usize = 4;

const GLANCE: Duration = Duration::from_millis(2);

#[derive(Debug, Clone, Copy)]
pub struct Process {
    pub id: u32,
    pub depth: usize,
    /// The process at the depth `WORKER` that it descends from, or itself if it is not below one.
    worker: u32,
}

fn read(id: u32, file: &str) -> String {
    std::fs::read_to_string(format!("/proc/{id}/{file}")).unwrap_or_default()
}

fn descendants(parent: Process) -> Vec<Process> {
    let children = read(parent.id, &format!("task/{}/children", parent.id));
    let with_its_own = |id| {
        let worker = if parent.depth < WORKER { id } else { parent.worker };
        let child = Process { id, depth: parent.depth + 1, worker };
        [child].into_iter().chain(descendants(child))
    };
    children.split_whitespace().flat_map(|id| with_its_own(id.parse().unwrap())).collect()
}

impl Process {
    /// A process that has ended has no command line.
    pub fn has_argument(&self, argument: &str) -> bool {
        read(self.id, "cmdline").split('\0').any(|word| word == argument)
    }

    /// A fork of Frama-C at this depth. A prover that is just being started is one too, for a moment.
    pub fn is_fork_at(&self, depth: usize) -> bool {
        self.depth == depth && read(self.id, "comm").contains("frama-c") && !self.has_argument("--run-compiler")
    }

    /// It has used a few ticks of processor time.
    pub fn has_worked(&self) -> bool {
        let ticks = read(self.id, "stat").split(' ').nth(13).and_then(|ticks| ticks.parse::<u64>().ok());
        ticks.is_some_and(|ticks| ticks >= 2)
    }

    pub fn worker(&self) -> Self {
        Self { id: self.worker, depth: WORKER, worker: self.worker }
    }

    pub fn signal(&self, signal: Signal) {
        let _ = kill(Pid::from_raw(self.id.cast_signed()), signal);
    }
}

pub struct Run {
    server: Child,
    output: tempfile::NamedTempFile,
}

impl Run {
    /// Nothing comes from the proof cache.
    pub fn check(project: &Project, args: &[&str]) -> Self {
        Self::start(project.command(&[&["check", "--cache", "None"], args].concat()))
    }

    pub fn start(mut command: Command) -> Self {
        let output = tempfile::NamedTempFile::new().unwrap();
        Self { server: command.stdin(Stdio::null()).stdout(output.reopen().unwrap()).spawn().unwrap(), output }
    }

    fn root(&self) -> Process {
        Process { id: self.server.id(), depth: 0, worker: self.server.id() }
    }

    fn processes(&self) -> Vec<Process> {
        descendants(self.root())
    }

    /// Waits for such a process to start.
    #[track_caller]
    pub fn find(&mut self, mut is_wanted: impl FnMut(&Process) -> bool) -> Process {
        let started = Instant::now();
        loop {
            if let Some(found) = self.processes().into_iter().find(&mut is_wanted) {
                return found;
            }
            let is_running = self.server.try_wait().unwrap().is_none();
            assert!(is_running && started.elapsed() < PATIENCE, "the run had no such process");
            std::thread::sleep(GLANCE);
        }
    }

    /// For this long, such processes run for only a moment in each second: the plug-in continues its stopped workers
    /// that often, and they are stopped again at once.
    pub fn starve(&mut self, time: Duration, is_starved: impl Fn(&Process) -> bool) {
        let signal_all = |signal| self.processes().iter().filter(|it| is_starved(it)).for_each(|it| it.signal(signal));
        let started = Instant::now();
        while started.elapsed() < time {
            signal_all(Signal::SIGSTOP);
            std::thread::sleep(GLANCE);
        }
        signal_all(Signal::SIGCONT);
    }

    /// Stops the server and all below it for this long, as when the machine is suspended.
    pub fn freeze(&mut self, time: Duration) {
        self.root().signal(Signal::SIGSTOP);
        self.starve(time, |_| true);
        self.root().signal(Signal::SIGCONT);
    }

    pub fn result(mut self) -> Value {
        self.server.wait().unwrap();
        serde_json::from_slice(&std::fs::read(self.output.path()).unwrap()).unwrap()
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let _ = (self.server.kill(), self.server.wait());
    }
}
