//! A compiler or another program, run to its end as a child of the loop.

use super::process::{self, Exits, Flow, Group};
use crate::step::{Exit, Output, Program};
use mio::Registry;
use std::collections::VecDeque;
use std::io;
use std::os::unix::net::UnixStream;
use std::time::Duration;
use tempfile::TempDir;

const KEPT_AT_EACH_END: usize = 32 << 10;

/// The shell leaves a reader on a socket that only the server holds open. Should the server be killed, the
/// reader ends the program's whole group.
const WATCHDOG: &str = r#"exec 3<&0 </dev/null; ( (read -r _ <&3; kill -9 0) >/dev/null 2>&1 & ); exec "$@" 3<&-"#;

struct Capture {
    stream: UnixStream,
    head: Vec<u8>,
    tail: VecDeque<u8>,
    dropped: usize,
    flow: Flow,
}

impl Capture {
    fn new(stream: UnixStream) -> Self {
        Self { stream, head: Vec::new(), tail: VecDeque::new(), dropped: 0, flow: Flow::Drained }
    }

    fn read(&mut self) {
        self.flow = process::drain(&self.stream, |bytes| {
            let (first, rest) = bytes.split_at(bytes.len().min(KEPT_AT_EACH_END - self.head.len()));
            self.head.extend(first);
            self.tail.extend(rest);
            self.dropped += self.tail.drain(..self.tail.len().saturating_sub(KEPT_AT_EACH_END)).len();
        });
    }

    fn text(&mut self) -> String {
        let gap = if self.dropped == 0 { String::new() } else { format!("\n[{} bytes left out]\n", self.dropped) };
        String::from_utf8_lossy(&[&self.head, gap.as_bytes(), self.tail.make_contiguous()].concat()).into_owned()
    }
}

pub struct Running {
    group: Group,
    _lifeline: UnixStream,
    stdout: Capture,
    stderr: Capture,
    deadline: Duration,
    /// Removed after the group is killed.
    _temporary: TempDir,
}

impl Running {
    pub fn start(program: &Program, temporary: TempDir, deadline: Duration, registry: &Registry) -> io::Result<Self> {
        let (lifeline, stdin) = UnixStream::pair()?;
        let (stdout, their_stdout) = process::channel(registry)?;
        let (stderr, their_stderr) = process::channel(registry)?;
        let watched = Program { path: "/bin/sh".into(), args: Vec::new(), ..program.clone() };
        let watched = watched.args(["-c", WATCHDOG, "sh"]).args([&program.path]).args(&program.args);
        let watched = watched.writes(temporary.path()).env("TMPDIR", temporary.path());
        let watched = if program.is_untrusted() { watched.env("HOME", temporary.path()) } else { watched };
        let group = Group::spawn(&watched, stdin.into(), their_stdout, their_stderr)?;
        let (stdout, stderr) = (Capture::new(stdout), Capture::new(stderr));
        Ok(Self { group, _lifeline: lifeline, stdout, stderr, deadline, _temporary: temporary })
    }

    pub fn group(&self) -> &Group {
        &self.group
    }

    pub fn deadline(&self) -> Duration {
        self.deadline
    }

    pub fn has_backlog(&self) -> bool {
        self.stdout.flow == Flow::Backlog || self.stderr.flow == Flow::Backlog
    }

    /// The output, once the program has ended or run out of time.
    pub fn attend(&mut self, exits: &Exits, now: Duration) -> Option<Output> {
        self.stdout.read();
        self.stderr.read();
        let exit = self.group.exit(exits).or((now >= self.deadline).then_some(Exit::TimedOut))?;
        Some(Output { exit, stdout: self.stdout.text(), stderr: self.stderr.text() })
    }
}
