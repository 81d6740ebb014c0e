//! A tool is a sequence of steps. Each gives its result, or something to wait for and the step that follows.
//! Steps do no waiting themselves, so calls overlap on one thread.

use crate::child::Fault;
use crate::failure::{Failure, Kind, Result};
use crate::session::Session;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// Serialised JSON: a tool's result on its way out, or the plug-in's on its way in.
pub type Json = Box<RawValue>;

pub fn to_json(value: &impl Serialize) -> Json {
    serde_json::value::to_raw_value(value).expect("payload types have string keys")
}

pub fn from_json<T: DeserializeOwned>(json: &RawValue) -> Result<T> {
    serde_json::from_str(json.get())
        .map_err(|error| Failure::new(Kind::Internal, format!("the plug-in's reply is not understood: {error}")))
}

/// One Frama-C process, and the queue of calls that use it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    Main,
    Sandbox(String),
    /// For the server's own checks, which leave the user's project alone.
    Canary,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Runs beside other reads and beside an analysis.
    Read,
    /// Runs after earlier analyses.
    Analyse,
    /// Runs alone.
    Change,
    /// Runs alone, and cancels jobs that nobody waits on.
    Reload,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Program {
    pub path: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(&'static str, OsString)>,
    pub directory: Option<PathBuf>,
}

impl Program {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.env.push((name, value.into()));
        self
    }

    pub fn directory(mut self, directory: impl Into<PathBuf>) -> Self {
        self.directory = Some(directory.into());
        self
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
    TimedOut,
}

/// Long output keeps its beginning and its end.
#[derive(Debug, Clone)]
pub struct Output {
    pub exit: Exit,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn succeeded(&self) -> bool {
        self.exit == Exit::Status(0)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
    pub message: String,
}

/// Takes each part of a long request's result as it arrives.
pub type Watcher = Box<dyn FnMut(&RawValue) -> Option<Progress>>;

/// What a call answers when its caller's time is up; the argument is the job's name.
pub type Interim = Box<dyn Fn(&Session, &str) -> Json>;

pub enum Effect {
    /// Takes a turn on a lane. A call holds one lane at a time.
    Enter(Lane, Access),
    /// Loads sources. `flags` is all that must be equal for a reload in place.
    Load {
        lane: Lane,
        program: Program,
        flags: String,
        request: Json,
        revive: bool,
    },
    IsAlive(Lane),
    Ask {
        lane: Lane,
        name: &'static str,
        request: Json,
        watcher: Option<Watcher>,
    },
    Stop(Lane),
    Run(Program, Duration),
    SetInterim(Interim),
    Report(Progress),
}

pub enum Outcome {
    Proceed,
    Alive(bool),
    Reply(std::result::Result<Json, Fault>),
    Ran(Result<Output>),
}

type Continuation<A, T> = Box<dyn FnOnce(&mut Session, A) -> Step<T>>;

#[must_use]
pub enum Step<T> {
    Done(Result<T>),
    Next(Continuation<(), T>),
    Wait(Effect, Continuation<Outcome, T>),
}

impl<T> From<Failure> for Step<T> {
    fn from(failure: Failure) -> Self {
        Step::Done(Err(failure))
    }
}

pub fn done<T>(value: T) -> Step<T> {
    Step::Done(Ok(value))
}

/// A step that starts from the session.
pub fn with_session<T: 'static>(next: impl FnOnce(&mut Session) -> Result<Step<T>> + 'static) -> Step<T> {
    Step::Next(Box::new(move |session, ()| next(session).unwrap_or_else(Step::from)))
}

impl<T: 'static> Step<T> {
    /// Goes on whether this step succeeded or failed.
    pub fn finally<U: 'static>(
        self,
        next: impl FnOnce(&mut Session, Result<T>) -> Result<Step<U>> + 'static,
    ) -> Step<U> {
        self.chain(Box::new(move |session, result| next(session, result).unwrap_or_else(Step::from)))
    }

    fn chain<U: 'static>(self, next: Continuation<Result<T>, U>) -> Step<U> {
        match self {
            Step::Done(result) => Step::Next(Box::new(move |session, ()| next(session, result))),
            Step::Next(first) => Step::Next(Box::new(move |session, ()| first(session, ()).chain(next))),
            Step::Wait(effect, first) => {
                Step::Wait(effect, Box::new(move |session, outcome| first(session, outcome).chain(next)))
            }
        }
    }

    pub fn then<U: 'static>(self, next: impl FnOnce(&mut Session, T) -> Result<Step<U>> + 'static) -> Step<U> {
        self.finally(move |session, result| next(session, result?))
    }

    /// A last computation, which waits for nothing.
    pub fn map<U: 'static>(self, last: impl FnOnce(&mut Session, T) -> Result<U> + 'static) -> Step<U> {
        self.then(move |session, value| last(session, value).map(done))
    }

    pub fn and<U: 'static>(self, next: Step<U>) -> Step<U> {
        self.then(move |_, _| Ok(next))
    }
}

/// Runs the steps in order, and stops at the first failure.
pub fn sequence<T: 'static>(steps: impl IntoIterator<Item = Step<T>>) -> Step<Vec<T>> {
    fn from<T: 'static>(mut steps: std::vec::IntoIter<Step<T>>, mut results: Vec<T>) -> Step<Vec<T>> {
        match steps.next() {
            None => done(results),
            Some(step) => step.then(move |_, result| {
                results.push(result);
                Ok(from(steps, results))
            }),
        }
    }
    from(steps.into_iter().collect::<Vec<_>>().into_iter(), Vec::new())
}

fn wait<T: 'static>(effect: Effect, pick: fn(Outcome) -> Option<Result<T>>) -> Step<T> {
    let mismatch = || Err(Failure::new(Kind::Internal, "a step was resumed with another step's outcome"));
    Step::Wait(effect, Box::new(move |_, outcome| Step::Done(pick(outcome).unwrap_or_else(mismatch))))
}

fn perform(effect: Effect) -> Step<()> {
    wait(effect, |outcome| matches!(outcome, Outcome::Proceed).then_some(Ok(())))
}

/// A request's reply, or what went wrong with it.
pub fn reply(effect: Effect) -> Step<std::result::Result<Json, Fault>> {
    wait(effect, |outcome| if let Outcome::Reply(reply) = outcome { Some(Ok(reply)) } else { None })
}

pub fn enter(lane: &Lane, access: Access) -> Step<()> {
    perform(Effect::Enter(lane.clone(), access))
}

pub fn stop(lane: &Lane) -> Step<()> {
    perform(Effect::Stop(lane.clone()))
}

pub fn set_interim(interim: impl Fn(&Session, &str) -> Json + 'static) -> Step<()> {
    perform(Effect::SetInterim(Box::new(interim)))
}

pub fn report(message: impl Into<String>) -> Step<()> {
    perform(Effect::Report(Progress { message: message.into(), ..Progress::default() }))
}

pub fn is_alive(lane: &Lane) -> Step<bool> {
    wait(
        Effect::IsAlive(lane.clone()),
        |outcome| if let Outcome::Alive(alive) = outcome { Some(Ok(alive)) } else { None },
    )
}

/// Runs a program in its own process group, which is gone when the step ends.
pub fn run(program: Program, limit: Duration) -> Step<Output> {
    wait(Effect::Run(program, limit), |outcome| if let Outcome::Ran(output) = outcome { Some(output) } else { None })
}

fn request<T: DeserializeOwned + 'static>(
    lane: &Lane,
    name: &'static str,
    request: Json,
    watcher: Option<Watcher>,
) -> Step<T> {
    reply(Effect::Ask { lane: lane.clone(), name, request, watcher }).map(|_, reply| from_json(&reply?))
}

/// A short request to the plug-in. It is served beside a running job.
pub fn ask<T: DeserializeOwned + 'static>(lane: &Lane, name: &'static str, data: &impl Serialize) -> Step<T> {
    request(lane, name, to_json(data), None)
}

/// A long request: it can be cancelled, and may send parts before its result.
pub fn ask_long<T: DeserializeOwned + 'static>(
    lane: &Lane,
    name: &'static str,
    data: &impl Serialize,
    watcher: impl FnMut(&RawValue) -> Option<Progress> + 'static,
) -> Step<T> {
    request(lane, name, to_json(data), Some(Box::new(watcher)))
}
