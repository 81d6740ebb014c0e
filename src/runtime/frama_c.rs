//! Connects one child's state machine to a real Frama-C process.

use super::process::{self, Exits, Flow, Group};
use crate::child::{Action, Event, Limits, Machine, State};
use crate::step::{Exit, Program};
use mio::Registry;
use std::io::{self, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

struct Process {
    group: Group,
    /// The child's standard input. No socket has a name, so none is left behind or reachable by others.
    socket: UnixStream,
    log: UnixStream,
    outbox: Vec<u8>,
    backlog: bool,
    /// Its processor time when we last looked.
    used: u64,
}

impl Process {
    fn spawn(program: &Program, registry: &Registry) -> io::Result<Self> {
        let (socket, stdin) = process::channel(registry)?;
        let (log, output) = process::channel(registry)?;
        let group = Group::spawn(program, stdin, output.try_clone()?, output)?;
        Ok(Self { group, socket, log, outbox: Vec::new(), backlog: false, used: 0 })
    }

    fn is_working(&mut self) -> bool {
        let (is_runnable, used) = self.group.activity().unwrap_or_default();
        used >= std::mem::replace(&mut self.used, used) + 10 || is_runnable
    }

    /// A broken socket shows when it is next read.
    fn flush(&mut self) {
        while !self.outbox.is_empty() {
            match self.socket.write(&self.outbox) {
                Ok(count) => drop(self.outbox.drain(..count)),
                Err(_) => return,
            }
        }
    }
}

pub struct FramaC {
    pub machine: Machine,
    /// What the next spawn runs.
    pub program: Program,
    process: Option<Process>,
}

impl FramaC {
    pub fn new(limits: Limits) -> Self {
        Self { machine: Machine::new(limits), program: Program::default(), process: None }
    }

    pub fn has_backlog(&self) -> bool {
        self.process.as_ref().is_some_and(|process| process.backlog)
    }

    pub fn group(&self) -> Option<&Group> {
        self.process.as_ref().map(|process| &process.group)
    }

    pub fn is_idle_and_lost(&self) -> bool {
        *self.machine.state() == State::Loaded && self.group().is_some_and(Group::is_dying_or_stopped)
    }

    /// What the process did since the last turn.
    pub fn gather(&mut self, exits: &Exits, now: Duration) -> Vec<Event> {
        let Some(process) = &mut self.process else { return Vec::new() };
        let mut events = Vec::new();
        process.flush();
        let log = process::drain(&process.log, |bytes| events.push(Event::Logged(bytes.to_vec())));
        let socket = process::drain(&process.socket, |bytes| events.push(Event::Received(bytes.to_vec())));
        process.backlog = log == Flow::Backlog || socket == Flow::Backlog;
        match process.group.exit(exits) {
            Some(Exit::Status(status)) => events.push(Event::Lost(format!("exited with status {status}"))),
            Some(Exit::Signal(signal)) => events.push(Event::Lost(format!("was killed by signal {signal}"))),
            _ if socket == Flow::Closed => events.push(Event::Lost("exited or was killed".into())),
            _ if self.machine.next_tick().is_some_and(|due| now >= due) => {
                events.extend(process.is_working().then_some(Event::Working));
                events.push(Event::Tick);
            }
            _ => {}
        }
        events
    }

    /// Carries out what concerns the process, and returns the actions that concern calls.
    pub fn handle(&mut self, event: Event, now: Duration, registry: &Registry) -> Vec<Action> {
        let (mut for_calls, mut not_started) = (Vec::new(), None);
        for action in self.machine.handle(event, now) {
            match action {
                Action::Spawn => match Process::spawn(&self.program, registry) {
                    Ok(process) => self.process = Some(process),
                    Err(error) => not_started = Some(format!("could not be started ({error})")),
                },
                Action::Send(bytes) => {
                    if let Some(process) = &mut self.process {
                        process.outbox.extend(bytes);
                        process.flush();
                    }
                }
                Action::Kill => self.process = None,
                other => for_calls.push(other),
            }
        }
        if let Some(cause) = not_started {
            for_calls.extend(self.handle(Event::Lost(cause), now, registry));
        }
        for_calls
    }
}
