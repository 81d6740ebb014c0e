//! The one event loop: it runs the steps of every call, and multiplexes the processes they wait for.

mod aside;
mod calls;
pub mod confinement;
mod frama_c;
mod process;
mod program;
mod signals;
pub mod stdio;
pub mod turns;

pub use calls::{CallId, Notice};

use crate::child::Limits;
use crate::failure::{Failure, Result};
use crate::scratch::Scratch;
use crate::step::Lane;
use aside::Aside;
use calls::Call;
use frama_c::FramaC;
use mio::unix::SourceFd;
use mio::{Events, Interest, Poll, Token};
use program::Running;
use signals::Signals;
use std::collections::{BTreeMap, VecDeque};
use std::os::fd::RawFd;
use std::rc::Rc;
use std::time::{Duration, Instant};
use turns::Turns;

/// Every descriptor shares one token: there are few, and each is drained after any event.
const ANY: Token = Token(0);

const OVERSLEEP: Duration = Duration::from_millis(500);

/// `S` is what the steps work on; the loop only hands it to them.
pub struct Runtime<S> {
    pub state: S,
    scratch: Rc<Scratch>,
    poll: Poll,
    events: Events,
    signals: Signals,
    started: Instant,
    limits: Limits,
    children: BTreeMap<Lane, FramaC>,
    programs: BTreeMap<CallId, Running>,
    asides: BTreeMap<CallId, Aside>,
    calls: BTreeMap<CallId, Call<S>>,
    turns: Turns,
    ready: VecDeque<(CallId, crate::step::Outcome)>,
    notices: Vec<Notice>,
    last_id: u64,
}

impl<S: 'static> Runtime<S> {
    /// `silence` is how long a busy Frama-C may send nothing.
    pub fn new(state: S, scratch: Rc<Scratch>, silence: Duration) -> Result<Self> {
        let setup = |error| Failure::io("set up the event loop", error);
        let poll = Poll::new().map_err(setup)?;
        let signals = Signals::install(poll.registry()).map_err(setup)?;
        process::adopt_orphans();
        Ok(Self {
            state,
            scratch,
            poll,
            events: Events::with_capacity(64),
            signals,
            started: Instant::now(),
            limits: Limits { silence, load: 20 * silence, poll: Duration::from_secs(1) },
            children: BTreeMap::new(),
            programs: BTreeMap::new(),
            asides: BTreeMap::new(),
            calls: BTreeMap::new(),
            turns: Turns::default(),
            ready: VecDeque::new(),
            notices: Vec::new(),
            last_id: 0,
        })
    }

    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// Ends a `turn` when the descriptor becomes ready. False for one that is always ready, such as a file.
    pub fn wake_on(&self, descriptor: RawFd, interest: Interest) -> bool {
        self.poll.registry().register(&mut SourceFd(&descriptor), ANY, interest).is_ok()
    }

    /// Waits for something to happen, until `deadline` at the latest, and handles it.
    pub fn turn(&mut self, deadline: Option<Duration>) -> Vec<Notice> {
        let timers = self.children.values().filter_map(|child| child.machine.next_tick());
        let timers = timers.chain(self.calls.values().filter_map(|call| call.deadline));
        let next = timers.chain(self.programs.values().map(Running::deadline)).chain(deadline).min();
        let backlog = self.children.values().any(FramaC::has_backlog)
            || self.programs.values().any(Running::has_backlog)
            || self.asides.values().any(Aside::has_backlog);
        let timeout = match backlog || !self.notices.is_empty() {
            true => Some(Duration::ZERO),
            false => next.map(|time| time.saturating_sub(self.now())),
        };
        // An interrupted wait is one more turn.
        let before = Instant::now();
        let _ = self.poll.poll(&mut self.events, timeout);
        // While the server itself was suspended it asked nothing, so that time is no child's silence.
        self.started += timeout.map_or(Duration::ZERO, |timeout| before.elapsed().saturating_sub(timeout + OVERSLEEP));
        if let Some(signal) = self.signals.termination() {
            self.notices.push(Notice::Terminated(signal));
        }
        let exits = process::reap();
        for lane in self.children.keys().cloned().collect::<Vec<_>>() {
            let now = self.now();
            let events = self.children.get_mut(&lane).map(|child| child.gather(&exits, now)).unwrap_or_default();
            events.into_iter().for_each(|event| self.tell_child(&lane, event));
        }
        self.attend_programs(&exits);
        self.attend_asides();
        if !exits.is_empty() {
            let groups = self.children.values().filter_map(FramaC::group).chain(self.asides.values().map(Aside::group));
            process::kill_adopted(&groups.chain(self.programs.values().map(Running::group)).collect::<Vec<_>>());
        }
        self.run_ready();
        self.interrupt_overdue();
        self.run_ready();
        std::mem::take(&mut self.notices)
    }
}

impl<S> Drop for Runtime<S> {
    /// The session's temporary files go after this, when nothing writes them any more.
    fn drop(&mut self) {
        self.children.clear();
        self.programs.clear();
        self.asides.clear();
        process::wait_for_descendants(Duration::from_secs(1));
    }
}
