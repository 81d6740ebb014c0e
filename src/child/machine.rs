use super::Fault;
use super::frame::{self, Decoder, Reply, ReplyKind};
use serde_json::value::RawValue;
use std::collections::VecDeque;
use std::time::Duration;

/// Names a request. It is answered exactly once, unless it is cancelled.
pub type Ticket = u64;

/// Time since any fixed moment.
type Time = Duration;

const LOG_TAIL: usize = 1500;
/// A silent process that is working gets this many times the usual patience, as the machine may be overloaded.
const PATIENCE_WHILE_WORKING: u32 = 4;
const MAX_CRASHES: u32 = 5;
const CRASHES_FORGOTTEN_AFTER: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// How long a process that owes a reply may send nothing.
    pub silence: Duration,
    /// How long parsing may take; the process cannot answer `POLL` meanwhile.
    pub load: Duration,
    pub poll: Duration,
}

#[derive(Debug, Clone)]
pub struct Request {
    pub ticket: Ticket,
    pub name: &'static str,
    pub data: Box<RawValue>,
    pub long: bool,
}

#[derive(Debug)]
pub enum Event {
    /// `revive` is a respawn that the user did not ask for; those are bounded.
    Load {
        request: Request,
        flags: String,
        revive: bool,
    },
    Request(Request),
    Cancel(Ticket),
    Received(Vec<u8>),
    Logged(Vec<u8>),
    /// The process exited or its socket broke.
    Lost(String),
    /// The process is computing, or waiting for a processor.
    Working,
    Tick,
    Stop,
}

#[derive(Debug)]
pub enum Action {
    Spawn,
    Send(Vec<u8>),
    Kill,
    Part(Ticket, Box<RawValue>),
    Answer(Ticket, Result<Box<RawValue>, Fault>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum State {
    /// Started, and parsing for the first time.
    Spawning {
        load: Ticket,
        accepted: bool,
    },
    Loaded,
    /// A request is on the wire.
    Running {
        ticket: Ticket,
        kind: Pending,
    },
    /// A long job runs, and perhaps one short request beside it.
    Polling {
        job: Ticket,
        killed: bool,
        beside: Option<Ticket>,
    },
    Dead {
        cause: String,
        log_tail: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pending {
    Short,
    Long { killed: bool },
    Reload { accepted: bool },
}

#[derive(Debug)]
pub struct Machine {
    state: State,
    limits: Limits,
    flags: String,
    queue: VecDeque<Request>,
    /// On the wire, and no longer wanted.
    cancelled: Vec<Ticket>,
    decoder: Decoder,
    log: VecDeque<u8>,
    last_heard: Time,
    last_working: Time,
    last_polled: Time,
    crashes: u32,
    last_crash: Time,
    actions: Vec<Action>,
}

impl Machine {
    pub fn new(limits: Limits) -> Self {
        Self {
            state: State::Dead { cause: "has not been started".into(), log_tail: String::new() },
            limits,
            flags: String::new(),
            queue: VecDeque::new(),
            cancelled: Vec::new(),
            decoder: Decoder::default(),
            log: VecDeque::new(),
            last_heard: Time::ZERO,
            last_working: Time::ZERO,
            last_polled: Time::ZERO,
            crashes: 0,
            last_crash: Time::ZERO,
            actions: Vec::new(),
        }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn is_alive(&self) -> bool {
        !matches!(self.state, State::Dead { .. })
    }

    /// When the next `Tick` is due. An idle process has no timer.
    pub fn next_tick(&self) -> Option<Time> {
        let deadline = self.deadline()?;
        Some(if self.load_in_flight().is_some() { deadline } else { deadline.min(self.last_polled + self.limits.poll) })
    }

    pub fn handle(&mut self, event: Event, now: Time) -> Vec<Action> {
        match event {
            Event::Load { request, flags, revive } => self.load(request, flags, revive, now),
            Event::Request(request) => match self.fault() {
                Some(fault) => self.actions.push(Action::Answer(request.ticket, Err(fault))),
                None => self.queue.push_back(request),
            },
            Event::Cancel(ticket) => self.cancel(ticket),
            Event::Received(bytes) => self.receive(&bytes, now),
            Event::Logged(bytes) => {
                self.log.extend(bytes);
                self.log.drain(..self.log.len().saturating_sub(LOG_TAIL));
            }
            Event::Lost(cause) => self.crash(cause, now),
            Event::Working => self.last_working = now,
            Event::Tick => self.tick(now),
            Event::Stop => self.die("was stopped".into()),
        }
        self.send_next(now);
        std::mem::take(&mut self.actions)
    }

    fn fault(&self) -> Option<Fault> {
        let State::Dead { cause, log_tail } = &self.state else { return None };
        Some(Fault::Died { cause: cause.clone(), log_tail: log_tail.clone() })
    }

    fn load_in_flight(&self) -> Option<(Ticket, bool)> {
        match self.state {
            State::Spawning { load: ticket, accepted }
            | State::Running { ticket, kind: Pending::Reload { accepted } } => Some((ticket, accepted)),
            _ => None,
        }
    }

    fn deadline(&self) -> Option<Time> {
        let Limits { silence, load, .. } = self.limits;
        match (&self.state, self.load_in_flight()) {
            (State::Loaded | State::Dead { .. }, _) => None,
            (_, Some((_, true))) => Some(self.last_heard + load),
            _ => {
                let latest = self.last_heard + PATIENCE_WHILE_WORKING * silence;
                Some(latest.min(self.last_heard.max(self.last_working) + silence))
            }
        }
    }

    /// Only an idle process with the same flags reloads in place. One that saw a failed load is already dead.
    fn load(&mut self, request: Request, flags: String, revive: bool, now: Time) {
        if !revive || now >= self.last_crash + CRASHES_FORGOTTEN_AFTER {
            self.crashes = 0;
        }
        if let State::Dead { cause, log_tail } = &self.state
            && self.crashes >= MAX_CRASHES
        {
            let fault = Fault::CrashLoop { cause: cause.clone(), log_tail: log_tail.clone() };
            return self.actions.push(Action::Answer(request.ticket, Err(fault)));
        }
        if self.state == State::Loaded && flags == self.flags {
            self.state = State::Running { ticket: request.ticket, kind: Pending::Reload { accepted: false } };
        } else {
            self.die("was replaced by a reload".into());
            (self.flags, self.decoder) = (flags, Decoder::default());
            self.log.clear();
            self.actions.push(Action::Spawn);
            self.state = State::Spawning { load: request.ticket, accepted: false };
        }
        self.last_heard = now;
        self.send_request(&Request { long: true, ..request });
    }

    fn send(&mut self, body: &str) {
        self.actions.push(Action::Send(frame::encode(body)));
    }

    fn send_request(&mut self, request: &Request) {
        let (command, Request { ticket, name, data, .. }) = (if request.long { "EXEC" } else { "GET" }, request);
        self.send(&format!(r#"{{"cmd":"{command}","id":"{ticket}","request":"{name}","data":{data}}}"#));
    }

    fn send_next(&mut self, now: Time) {
        let position = match self.state {
            State::Loaded => Some(0),
            State::Polling { beside: None, .. } => self.queue.iter().position(|request| !request.long),
            _ => None,
        };
        let Some(request) = position.and_then(|position| self.queue.remove(position)) else { return };
        if let State::Polling { beside, .. } = &mut self.state {
            *beside = Some(request.ticket);
        } else {
            let kind = if request.long { Pending::Long { killed: false } } else { Pending::Short };
            self.state = State::Running { ticket: request.ticket, kind };
            (self.last_heard, self.last_polled) = (now, now);
        }
        self.send_request(&request);
    }

    fn on_the_wire(&self) -> Vec<Ticket> {
        match self.state {
            State::Spawning { load: ticket, .. } | State::Running { ticket, .. } => vec![ticket],
            State::Polling { job, beside, .. } => [job].into_iter().chain(beside).collect(),
            State::Loaded | State::Dead { .. } => Vec::new(),
        }
    }

    fn cancel(&mut self, ticket: Ticket) {
        self.queue.retain(|request| request.ticket != ticket);
        if !self.on_the_wire().contains(&ticket) || self.cancelled.contains(&ticket) {
            return;
        }
        self.cancelled.push(ticket);
        // Nobody would record what a cancelled load read.
        if self.load_in_flight().is_some() {
            return self.die("was stopped, as its load was cancelled".into());
        }
        match &mut self.state {
            State::Running { kind: Pending::Long { killed }, .. } => *killed = true,
            State::Polling { job, killed, .. } if *job == ticket => *killed = true,
            _ => {}
        }
        self.send(&format!(r#"{{"cmd":"KILL","id":"{ticket}"}}"#));
    }

    fn answer(&mut self, ticket: Ticket, result: Result<Box<RawValue>, Fault>) {
        match self.cancelled.iter().position(|&cancelled| cancelled == ticket) {
            Some(position) => drop(self.cancelled.swap_remove(position)),
            None => self.actions.push(Action::Answer(ticket, result)),
        }
    }

    fn receive(&mut self, bytes: &[u8], now: Time) {
        if !self.is_alive() {
            return;
        }
        let parse = |body: &String| serde_json::from_str::<Reply>(body).map_err(|error| error.to_string());
        match self.decoder.feed(bytes).and_then(|bodies| bodies.iter().map(parse).collect::<Result<Vec<_>, _>>()) {
            Err(why) => self.crash(format!("sent garbage ({why})"), now),
            Ok(replies) => {
                for reply in replies {
                    self.last_heard = now;
                    self.on_reply(reply);
                }
            }
        }
    }

    fn on_reply(&mut self, reply: Reply) {
        // Anything else answers a `POLL`, or a `KILL` that came too late.
        let Some(ticket) = reply.id.parse().ok().filter(|ticket| self.on_the_wire().contains(ticket)) else { return };
        let result = match reply.res {
            ReplyKind::Signal => return self.on_signal(ticket, reply.data),
            ReplyKind::Data => Ok(reply.data.unwrap_or_else(|| RawValue::NULL.to_owned())),
            ReplyKind::Error => Err(Fault::Refused(reply.msg.unwrap_or_default())),
            ReplyKind::Killed => Err(Fault::Refused("the request was killed".into())),
            ReplyKind::Rejected => Err(Fault::Refused("the plug-in does not know this request; rebuild it".into())),
        };
        let (was_load, failed) = (self.load_in_flight().is_some(), result.is_err());
        self.state = match self.state {
            State::Polling { job, killed, .. } if job != ticket => State::Polling { job, killed, beside: None },
            State::Polling { beside: Some(ticket), .. } => State::Running { ticket, kind: Pending::Short },
            _ => State::Loaded,
        };
        self.answer(ticket, result);
        if !was_load {
            self.crashes = 0;
        } else if failed {
            // After one failed parse, every later one in that process fails.
            self.die("could not load the sources".into());
        }
    }

    fn on_signal(&mut self, ticket: Ticket, part: Option<Box<RawValue>>) {
        match &mut self.state {
            State::Spawning { accepted, .. } | State::Running { kind: Pending::Reload { accepted }, .. } => {
                *accepted = true
            }
            State::Running { kind: Pending::Long { killed }, .. } => {
                self.state = State::Polling { job: ticket, killed: *killed, beside: None };
            }
            _ => {}
        }
        if let Some(part) = part.filter(|_| !self.cancelled.contains(&ticket)) {
            self.actions.push(Action::Part(ticket, part));
        }
    }

    fn tick(&mut self, now: Time) {
        let Some(deadline) = self.deadline() else { return };
        if now >= deadline {
            self.crash(format!("did not answer for {} s", (deadline - self.last_heard).as_secs()), now);
        } else if self.load_in_flight().is_none() && now >= self.last_polled + self.limits.poll {
            self.last_polled = now;
            self.send(r#""POLL""#);
        }
    }

    fn crash(&mut self, cause: String, now: Time) {
        if self.is_alive() {
            // A death that no request was waiting on is no sign of a loop.
            self.crashes += u32::from(self.state != State::Loaded);
            self.last_crash = now;
            self.die(cause);
        }
    }

    fn die(&mut self, cause: String) {
        if !self.is_alive() {
            return;
        }
        let waiting: Vec<Ticket> =
            self.on_the_wire().into_iter().chain(self.queue.drain(..).map(|r| r.ticket)).collect();
        let log_tail = String::from_utf8_lossy(self.log.make_contiguous()).into_owned();
        let fault = Fault::Died { cause: cause.clone(), log_tail: log_tail.clone() };
        self.state = State::Dead { cause, log_tail };
        self.actions.push(Action::Kill);
        for ticket in waiting {
            self.answer(ticket, Err(fault.clone()));
        }
    }
}
