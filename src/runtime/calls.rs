//! Runs each call's steps, and carries out what they wait for.

use super::Runtime;
use super::aside::Aside;
use super::frama_c::FramaC;
use super::process::Exits;
use super::program::Running;
use crate::child::{Action, Event, Fault, Request, Ticket};
use crate::failure::{Failure, Kind, Result};
use crate::step::{Continuation, Effect, Interim, Json, Lane, Outcome, Program, Progress, Step, Watcher, to_json};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

pub type CallId = u64;

pub enum Notice {
    Progress(CallId, Progress),
    Finished(CallId, Result<Json>),
    /// SIGTERM, SIGINT or SIGHUP, by number.
    Terminated(i32),
}

pub(super) struct Call<S> {
    resume: Option<Continuation<S, Outcome, Json>>,
    asked: Option<(Lane, Ticket)>,
    watcher: Option<Watcher>,
    interim: Option<Interim>,
    /// Nobody waits for its result at present.
    detached: bool,
    /// The lane that it has loaded in its present turn.
    loaded: Option<Lane>,
    pub(super) deadline: Option<Duration>,
    /// Why it waits for no more analyses.
    interruption: Option<String>,
}

impl<S> Default for Call<S> {
    fn default() -> Self {
        Self {
            resume: None,
            asked: None,
            watcher: None,
            interim: None,
            detached: false,
            loaded: None,
            deadline: None,
            interruption: None,
        }
    }
}

fn bug() -> Failure {
    Failure::new(Kind::Internal, "the tool failed on a bug; standard error has the details")
}

impl<S: 'static> Runtime<S> {
    fn fresh_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    /// Its notices come from the following turns.
    pub fn start(&mut self, step: Step<S, Json>) -> CallId {
        let id = self.fresh_id();
        self.calls.insert(id, Call { resume: Some(Box::new(move |_, _| step)), ..Call::default() });
        self.ready.push_back((id, Outcome::Proceed));
        self.run_ready();
        id
    }

    /// Runs one step to its end, for the command line. A signal interrupts it, and a second one ends it.
    /// Also gives whether one came.
    pub fn complete<T: 'static>(
        &mut self,
        step: Step<S, T>,
        mut on_progress: impl FnMut(&Progress),
    ) -> Result<(T, bool)> {
        let (slot, mut signalled) = (Rc::new(RefCell::new(None)), false);
        let filled = Rc::clone(&slot);
        let call = self.start(step.map(move |_, value| Ok(to_json(&filled.replace(Some(value)).is_none()))));
        let mut latest = None;
        loop {
            // The caller may have passed over the latest progress, and a long attempt brings no other.
            let notices = self.turn(latest.is_some().then(|| self.now() + Duration::from_secs(1)));
            latest.iter().filter(|_| notices.is_empty()).for_each(&mut on_progress);
            for notice in notices {
                match notice {
                    Notice::Progress(_, progress) => {
                        on_progress(&progress);
                        latest = Some(Progress { findings: Vec::new(), ..progress });
                    }
                    Notice::Finished(_, result) => {
                        return result.map(|_| (slot.take().expect("the last step stored it"), signalled));
                    }
                    Notice::Terminated(signal) => {
                        let why = format!("stopped by signal {signal}");
                        if std::mem::replace(&mut signalled, true) {
                            return Err(Failure::new(Kind::Cancelled, why));
                        }
                        self.interrupt(call, why);
                        self.run_ready();
                    }
                }
            }
        }
    }

    /// Ends what the call waits for, and lets its steps go on.
    fn interrupt(&mut self, id: CallId, why: String) {
        let Some(call) = self.calls.get_mut(&id) else { return };
        (call.deadline, call.interruption, call.watcher) = (None, Some(why.clone()), None);
        let asked = call.asked.take();
        if self.ready.iter().any(|(ready, _)| *ready == id) {
            return;
        }
        if self.programs.remove(&id).is_none() && self.asides.remove(&id).is_none() && asked.is_none() {
            self.turns.leave(id);
        }
        if let Some((lane, ticket)) = asked {
            self.tell_child(&lane, Event::Cancel(ticket));
        }
        self.abandon_load(id);
        self.ready.push_back((id, Outcome::Interrupted(why)));
    }

    pub(super) fn interrupt_overdue(&mut self) {
        let now = self.now();
        let overdue = self.calls.iter().filter(|(_, call)| call.deadline.is_some_and(|deadline| now >= deadline));
        for id in overdue.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.interrupt(id, "the deadline was reached".into());
        }
    }

    /// Stops the call's work. It gives no further notice.
    pub fn cancel(&mut self, id: CallId) {
        self.notices.retain(|notice| !matches!(notice, Notice::Progress(of, _) | Notice::Finished(of, _) if *of == id));
        self.abandon_load(id);
        self.forget(id);
        self.run_ready();
    }

    /// The annotations may not have been fitted to the new sources yet. A restart does that.
    fn abandon_load(&mut self, id: CallId) {
        if let Some(lane) = self.calls.get_mut(&id).and_then(|call| call.loaded.take()) {
            self.tell_child(&lane, Event::Stop);
        }
    }

    pub fn set_detached(&mut self, id: CallId, detached: bool) {
        if let Some(call) = self.calls.get_mut(&id) {
            call.detached = detached;
            self.run_ready();
        }
    }

    /// What the call has so far, if it can say.
    pub fn interim(&self, id: CallId, job: &str) -> Option<Json> {
        let interim = self.calls.get(&id)?.interim.as_ref()?;
        catch_unwind(AssertUnwindSafe(|| interim(job))).ok()
    }

    fn forget(&mut self, id: CallId) {
        self.turns.leave(id);
        self.programs.remove(&id);
        self.asides.remove(&id);
        if let Some((lane, ticket)) = self.calls.remove(&id).and_then(|call| call.asked) {
            self.tell_child(&lane, Event::Cancel(ticket));
        }
    }

    fn finish(&mut self, id: CallId, result: Result<Json>) {
        self.forget(id);
        self.notices.push(Notice::Finished(id, result));
    }

    pub(super) fn run_ready(&mut self) {
        loop {
            while let Some((id, outcome)) = self.ready.pop_front() {
                self.resume(id, outcome);
            }
            for id in self.turns.blocking_a_reload() {
                if self.calls.get(&id).is_some_and(|call| call.detached) {
                    self.abandon_load(id);
                    self.finish(
                        id,
                        Err(Failure::new(Kind::Cancelled, "a reload cancelled this job, as nobody waited on it")),
                    );
                }
            }
            self.ready.extend(self.turns.grant().into_iter().map(|id| (id, Outcome::Proceed)));
            if self.ready.is_empty() {
                return;
            }
        }
    }

    fn resume(&mut self, id: CallId, outcome: Outcome) {
        let Some(resume) = self.calls.get_mut(&id).and_then(|call| call.resume.take()) else { return };
        let state = &mut self.state;
        // A fault in one tool must not cost the user the annotations of the whole session.
        let step = catch_unwind(AssertUnwindSafe(|| {
            let mut step = resume(state, outcome);
            while let Step::Next(next) = step {
                step = next(state, ());
            }
            step
        }));
        match step {
            Ok(Step::Done(result)) => self.finish(id, result),
            Ok(Step::Wait(effect, resume)) => {
                self.calls.entry(id).or_default().resume = Some(resume);
                if let Some(outcome) = self.perform(id, effect) {
                    self.ready.push_front((id, outcome));
                }
            }
            Ok(Step::Next(_)) | Err(_) => self.finish(id, Err(bug())),
        }
    }

    /// The outcome, if it is known at once.
    fn perform(&mut self, id: CallId, effect: Effect) -> Option<Outcome> {
        let may_be_long =
            matches!(effect, Effect::Enter(..) | Effect::Load { .. } | Effect::Ask { .. } | Effect::Run(..));
        if let Some(why) = self.calls.get(&id).and_then(|call| call.interruption.clone()).filter(|_| may_be_long) {
            return Some(Outcome::Interrupted(why));
        }
        match effect {
            Effect::SetDeadline(after) => {
                self.calls.entry(id).or_default().deadline = Some(self.now() + after);
                return Some(Outcome::Proceed);
            }
            Effect::Enter(lane, access) => {
                self.calls.entry(id).or_default().loaded = None;
                self.turns.ask(id, lane, access);
            }
            Effect::Load { lane, program, flags, request, revive } => {
                let limits = self.limits;
                self.notice_loss(&lane);
                self.calls.entry(id).or_default().loaded = Some(lane.clone());
                self.children.entry(lane.clone()).or_insert_with(|| FramaC::new(limits)).program = program;
                let request = self.expect_reply(id, &lane, "load", request, None);
                self.tell_child(&lane, Event::Load { request, flags, revive });
            }
            Effect::Ask { lane, .. } if !self.children.contains_key(&lane) => {
                return Some(Outcome::Reply(Err(Fault::Died { cause: "was stopped".into(), log_tail: String::new() })));
            }
            Effect::Ask { lane, name, request, watcher } => {
                let request = self.expect_reply(id, &lane, name, request, watcher);
                self.tell_child(&lane, Event::Request(request));
            }
            Effect::IsAlive(lane) => {
                self.notice_loss(&lane);
                return Some(Outcome::Alive(self.children.get(&lane).is_some_and(|child| child.machine.is_alive())));
            }
            Effect::Stop(lane) => {
                self.tell_child(&lane, Event::Stop);
                self.children.remove(&lane);
                self.scratch.remove_lane(&lane);
                return Some(Outcome::Proceed);
            }
            Effect::Run(program, limit) => match self.launch(&program, limit) {
                Ok(running) => drop(self.programs.insert(id, running)),
                Err(failure) => return Some(Outcome::Ran(Err(failure))),
            },
            Effect::Aside(work) => match Aside::start(work, self.poll.registry()) {
                Ok(aside) => drop(self.asides.insert(id, aside)),
                Err(error) => return Some(Outcome::Computed(Err(Failure::io("fork the server", error)))),
            },
            Effect::SetInterim(interim) => {
                self.calls.entry(id).or_default().interim = Some(interim);
                return Some(Outcome::Proceed);
            }
            Effect::Report(progress) => {
                self.notices.push(Notice::Progress(id, progress));
                return Some(Outcome::Proceed);
            }
        }
        None
    }

    fn launch(&self, program: &Program, limit: Duration) -> Result<Running> {
        Running::start(program, self.scratch.fresh_dir("program")?, self.now() + limit, self.poll.registry())
            .map_err(|error| Failure::io(format!("run {}", program.path.display()), error))
    }

    /// An idle process that was just killed or stopped is replaced before a call can fail on it.
    fn notice_loss(&mut self, lane: &Lane) {
        if self.children.get(lane).is_some_and(FramaC::is_idle_and_lost) {
            self.tell_child(lane, Event::Lost("was killed or stopped".into()));
        }
    }

    fn expect_reply(
        &mut self,
        id: CallId,
        lane: &Lane,
        name: &'static str,
        data: Json,
        watcher: Option<Watcher>,
    ) -> Request {
        let request = Request { ticket: self.fresh_id(), name, data, long: watcher.is_some() };
        let call = self.calls.entry(id).or_default();
        (call.asked, call.watcher) = (Some((lane.clone(), request.ticket)), watcher);
        request
    }

    fn asker(&mut self, ticket: Ticket) -> Option<(CallId, &mut Call<S>)> {
        let mut calls = self.calls.iter_mut().map(|(&id, call)| (id, call));
        calls.find(|(_, call)| call.asked.as_ref().is_some_and(|(_, asked)| *asked == ticket))
    }

    pub(super) fn tell_child(&mut self, lane: &Lane, event: Event) {
        let now = self.now();
        let Some(child) = self.children.get_mut(lane) else { return };
        for action in child.handle(event, now, self.poll.registry()) {
            match action {
                Action::Part(ticket, part) => {
                    let Some((id, call)) = self.asker(ticket) else { continue };
                    match catch_unwind(AssertUnwindSafe(|| call.watcher.as_mut()?(&part))) {
                        Ok(progress) => self.notices.extend(progress.map(|progress| Notice::Progress(id, progress))),
                        Err(_) => self.finish(id, Err(bug())),
                    }
                }
                Action::Answer(ticket, reply) => {
                    if let Some((id, call)) = self.asker(ticket) {
                        (call.asked, call.watcher) = (None, None);
                        self.ready.push_back((id, Outcome::Reply(reply)));
                    }
                }
                Action::Spawn | Action::Send(_) | Action::Kill => {}
            }
        }
    }

    pub(super) fn attend_asides(&mut self) {
        let ready = &mut self.ready;
        self.asides.retain(|&id, aside| {
            aside.attend().map(|answer| ready.push_back((id, Outcome::Computed(Ok(answer))))).is_none()
        });
    }

    pub(super) fn attend_programs(&mut self, exits: &Exits) {
        let (now, ready) = (self.now(), &mut self.ready);
        self.programs.retain(|&id, running| match running.attend(exits, now) {
            Some(output) => {
                ready.push_back((id, Outcome::Ran(Ok(output))));
                false
            }
            None => true,
        });
    }
}
