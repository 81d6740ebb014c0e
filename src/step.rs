//! A tool is a sequence of steps. Each gives its result, or something to wait for and the step that follows.
//! Steps do no waiting themselves, so calls overlap on one thread. `S` is the state that a step may read;
//! nothing here knows what is in it. A change is a step of its own, and is handed only the part that it changes.

use crate::child::Fault;
use crate::failure::{Failure, Kind, Result};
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

/// A child process to start. It is confined: see `runtime::confinement`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Program {
    pub path: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(&'static str, OsString)>,
    pub directory: Option<PathBuf>,
    pub files: Box<Files>,
}

/// The files and directories that a program may use.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Files {
    /// `Step::run` adds a temporary directory of the program's own.
    pub writable: Vec<PathBuf>,
    /// For an untrusted program, all else that it may read. An installed tool may read anything.
    pub readable: Option<Vec<PathBuf>>,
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

    pub fn writes(mut self, path: impl Into<PathBuf>) -> Self {
        self.files.writable.push(path.into());
        self
    }

    /// For the user's code, and a compiler that obeys its assembly. It also cannot leave its process group.
    pub fn untrusted(mut self, readable: impl IntoIterator<Item = PathBuf>) -> Self {
        self.files.readable.get_or_insert_default().extend(readable);
        self
    }

    pub fn is_untrusted(&self) -> bool {
        self.files.readable.is_some()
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
    /// What has just been found open, a line each.
    #[serde(skip)]
    pub findings: Vec<String>,
}

/// Takes each part of a long request's result as it arrives.
pub type Watcher = Box<dyn FnMut(&RawValue) -> Option<Progress>>;

/// What a call answers when its caller's time is up; the argument is the job's name.
pub type Interim = Box<dyn Fn(&str) -> Json>;

/// A computation for a fork of the server.
pub type Work = Box<dyn FnOnce() -> Json>;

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
    Aside(Work),
    SetInterim(Interim),
    /// Interrupts the call after this long.
    SetDeadline(Duration),
    Report(Progress),
}

pub enum Outcome {
    Proceed,
    Alive(bool),
    Reply(std::result::Result<Json, Fault>),
    Ran(Result<Output>),
    Computed(Result<Vec<u8>>),
    /// The call is to wait no more, for this reason. Its steps go on, to say what they have.
    Interrupted(String),
}

pub type Continuation<S, A, T> = Box<dyn FnOnce(&mut S, A) -> Step<S, T>>;

#[must_use]
pub enum Step<S, T> {
    Done(Result<T>),
    Next(Continuation<S, (), T>),
    Wait(Effect, Continuation<S, Outcome, T>),
}

impl<S, T> From<Failure> for Step<S, T> {
    fn from(failure: Failure) -> Self {
        Step::Done(Err(failure))
    }
}

pub fn done<S, T>(value: T) -> Step<S, T> {
    Step::Done(Ok(value))
}

impl<S: 'static, T: 'static> Step<S, T> {
    /// A step that starts from the state.
    pub fn begin(next: impl FnOnce(&S) -> Result<Self> + 'static) -> Self {
        Step::Next(Box::new(move |state, ()| next(state).unwrap_or_else(Step::from)))
    }

    /// Changes one part of the state. No other call runs between this and the step before it.
    pub fn change<Part>(change: impl FnOnce(&mut Part) -> T + 'static) -> Self
    where
        S: AsMut<Part>,
    {
        Step::Next(Box::new(move |state, ()| done(change(state.as_mut()))))
    }

    /// Goes on whether this step succeeded or failed.
    pub fn finally<U: 'static>(self, next: impl FnOnce(&S, Result<T>) -> Result<Step<S, U>> + 'static) -> Step<S, U> {
        self.chain(Box::new(move |state, result| next(state, result).unwrap_or_else(Step::from)))
    }

    fn chain<U: 'static>(self, next: Continuation<S, Result<T>, U>) -> Step<S, U> {
        match self {
            Step::Done(result) => Step::Next(Box::new(move |state, ()| next(state, result))),
            Step::Next(first) => Step::Next(Box::new(move |state, ()| first(state, ()).chain(next))),
            Step::Wait(effect, first) => {
                Step::Wait(effect, Box::new(move |state, outcome| first(state, outcome).chain(next)))
            }
        }
    }

    pub fn then<U: 'static>(self, next: impl FnOnce(&S, T) -> Result<Step<S, U>> + 'static) -> Step<S, U> {
        self.finally(move |state, result| next(state, result?))
    }

    /// A last computation, which waits for nothing.
    pub fn map<U: 'static>(self, last: impl FnOnce(&S, T) -> Result<U> + 'static) -> Step<S, U> {
        self.then(move |state, value| last(state, value).map(done))
    }

    pub fn and<U: 'static>(self, next: Step<S, U>) -> Step<S, U> {
        self.then(move |_, _| Ok(next))
    }

    /// Runs this step where the state is larger. It still sees only its own part.
    pub fn within<Whole: AsMut<S> + 'static>(self) -> Step<Whole, T> {
        match self {
            Step::Done(result) => Step::Done(result),
            Step::Next(next) => Step::Next(Box::new(move |whole, ()| next(whole.as_mut(), ()).within())),
            Step::Wait(effect, next) => {
                Step::Wait(effect, Box::new(move |whole, outcome| next(whole.as_mut(), outcome).within()))
            }
        }
    }

    fn wait(effect: Effect, pick: fn(Outcome) -> Option<Result<T>>) -> Self {
        let mismatch = || Err(Failure::new(Kind::Internal, "a step was resumed with another step's outcome"));
        let read = move |outcome| match outcome {
            Outcome::Interrupted(why) => Err(Failure::new(Kind::Cancelled, why)),
            outcome => pick(outcome).unwrap_or_else(mismatch),
        };
        Step::Wait(effect, Box::new(move |_, outcome| Step::Done(read(outcome))))
    }
}

/// Runs the steps in order, and stops at the first failure.
pub fn sequence<S: 'static, T: 'static>(steps: impl IntoIterator<Item = Step<S, T>>) -> Step<S, Vec<T>> {
    fn from<S: 'static, T: 'static>(mut steps: std::vec::IntoIter<Step<S, T>>, mut results: Vec<T>) -> Step<S, Vec<T>> {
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

impl<S: 'static> Step<S, ()> {
    fn perform(effect: Effect) -> Self {
        Self::wait(effect, |outcome| matches!(outcome, Outcome::Proceed).then_some(Ok(())))
    }

    pub fn enter(lane: &Lane, access: Access) -> Self {
        Self::perform(Effect::Enter(lane.clone(), access))
    }

    pub fn stop(lane: &Lane) -> Self {
        Self::perform(Effect::Stop(lane.clone()))
    }

    pub fn set_interim(interim: impl Fn(&str) -> Json + 'static) -> Self {
        Self::perform(Effect::SetInterim(Box::new(interim)))
    }

    pub fn set_deadline(after: Duration) -> Self {
        Self::perform(Effect::SetDeadline(after))
    }

    pub fn report(message: impl Into<String>) -> Self {
        Self::perform(Effect::Report(Progress { message: message.into(), ..Progress::default() }))
    }
}

impl<S: 'static> Step<S, std::result::Result<Json, Fault>> {
    /// A request's reply, or what went wrong with it.
    pub fn reply(effect: Effect) -> Self {
        Self::wait(effect, |outcome| if let Outcome::Reply(reply) = outcome { Some(Ok(reply)) } else { None })
    }
}

impl<S: 'static> Step<S, bool> {
    pub fn is_alive(lane: &Lane) -> Self {
        let pick = |outcome| if let Outcome::Alive(alive) = outcome { Some(Ok(alive)) } else { None };
        Self::wait(Effect::IsAlive(lane.clone()), pick)
    }
}

impl<S: 'static> Step<S, Output> {
    /// Runs a program in its own process group, which is gone when the step ends.
    pub fn run(program: Program, limit: Duration) -> Self {
        let pick = |outcome| if let Outcome::Ran(output) = outcome { Some(output) } else { None };
        Self::wait(Effect::Run(program, limit), pick)
    }
}

impl<S: 'static, T: Serialize + DeserializeOwned + 'static> Step<S, T> {
    /// Does slow work in a fork, while the loop goes on. Only its result and what it does to files come back.
    /// Both processes drop what it captures, so it must not own a temporary file.
    pub fn aside(work: impl FnOnce() -> Result<T> + 'static) -> Self {
        let cut_short = |_| Failure::new(Kind::Internal, "a fork of the server was killed, or ran out of memory");
        let pick = |outcome| if let Outcome::Computed(answer) = outcome { Some(answer) } else { None };
        Step::wait(Effect::Aside(Box::new(move || to_json(&work()))), pick)
            .map(move |_, answer| serde_json::from_slice(&answer).map_err(cut_short)?)
    }
}

impl<S: 'static, T: DeserializeOwned + 'static> Step<S, T> {
    fn request(lane: &Lane, name: &'static str, request: Json, watcher: Option<Watcher>) -> Self {
        Step::reply(Effect::Ask { lane: lane.clone(), name, request, watcher }).map(|_, reply| from_json(&reply?))
    }

    /// A short request to the plug-in. It is served beside a running job.
    pub fn ask(lane: &Lane, name: &'static str, data: &impl Serialize) -> Self {
        Self::request(lane, name, to_json(data), None)
    }

    /// A long request: it can be cancelled, and may send parts before its result.
    pub fn ask_long(
        lane: &Lane,
        name: &'static str,
        data: &impl Serialize,
        watcher: impl FnMut(&RawValue) -> Option<Progress> + 'static,
    ) -> Self {
        Self::request(lane, name, to_json(data), Some(Box::new(watcher)))
    }
}
