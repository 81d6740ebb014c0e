//! The arguments that all tools share, and the last touches to their results.

use crate::digest::sha256;
use crate::failure::{Failure, Kind, Result};
use crate::report::budget::{DEFAULT_BYTES, Origin, Pages};
use crate::session::{Session, Step, staleness, with_session};
use crate::step::{Access, Json, Lane, done, to_json};
use crate::tools::{Tool, resume, split_function};
use crate::words;
use serde_json::{Map, Value};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

/// Clients give up after 60 s.
const DEFAULT_WAIT: Duration = Duration::from_secs(50);
const LONGEST_WAIT_SECONDS: f64 = 1e7;

/// What the replies of all calls left out.
pub type SharedPages = Rc<RefCell<Pages>>;

pub enum Work {
    Start(Step<Json>),
    /// Wait on this job.
    Resume(String),
}

pub struct Invocation {
    pub work: Work,
    /// When the caller wants an answer, ready or not.
    pub wait: Option<Duration>,
    pub caller: Caller,
}

fn take_string(arguments: &mut Map<String, Value>, key: &str) -> Option<String> {
    arguments.shift_remove(key)?.as_str().map(str::to_owned)
}

/// The lane whose sources the result describes.
fn lane_of(arguments: &Map<String, Value>) -> Lane {
    let function = arguments.get("function").or_else(|| arguments.get("functions")?.get(0)).and_then(Value::as_str);
    match arguments.get("sandbox_name").and_then(Value::as_str) {
        Some(name) => Lane::Sandbox(name.split(':').next().unwrap_or(name).into()),
        None => function.map_or(Lane::Main, |function| split_function(function).0),
    }
}

fn require_current(session: &Session, handle: &str) -> Result<()> {
    let current = session.project(&Lane::Main).map(|project| project.handle.clone());
    if current.as_deref() == Ok(handle) {
        return Ok(());
    }
    let now = current.map_or("none is loaded".to_owned(), |current| format!("it is now {current}"));
    let message = format!("`project`: {} is not the current project; {now}", words::clip(handle, 80));
    Err(Failure::new(Kind::StaleProject, message)
        .hint("Call check or reload_project with your files, and use the handle that it returns."))
}

/// A call, as far as the shape of its replies depends on it.
#[derive(Debug, Clone)]
pub struct Caller {
    origin: Origin,
    handle: Option<String>,
    lane: Lane,
    budget: usize,
    pages: SharedPages,
}

impl Caller {
    fn new(tool: &Tool, arguments: &Map<String, Value>, handle: Option<String>, pages: SharedPages) -> Self {
        let digests = arguments.iter().map(|(key, value)| (key.clone(), sha256(value.to_string()))).collect();
        let is_full = arguments.get("detail").is_some_and(|detail| detail == "full");
        Self {
            origin: Origin { tool: tool.name, arguments: digests },
            handle,
            lane: lane_of(arguments),
            budget: if is_full { usize::MAX } else { DEFAULT_BYTES },
            pages,
        }
    }

    /// Callers often repeat the first call's arguments beside its `job` or `cursor`. Any other would be ignored.
    fn require_continues(&self, first: &Origin, by: &str) -> Result<()> {
        if first.tool != self.origin.tool {
            return Err(Failure::argument(format!("`{by}`: it belongs to {}; call that tool", first.tool)));
        }
        match self.origin.arguments.iter().find(|&(key, digest)| first.arguments.get(key) != Some(digest)) {
            Some((key, _)) => {
                Err(Failure::argument(format!("`{key}` does not apply with `{by}`, which continues an earlier call"))
                    .hint(format!("Send `{by}` alone.")))
            }
            None => Ok(()),
        }
    }

    /// A job may itself have replaced the project that its first call named.
    pub fn require_continues_job(&self, first: &Self, session: &Session) -> Result<()> {
        self.require_continues(&first.origin, "job")?;
        let other = self.handle.as_ref().filter(|_| self.handle != first.handle);
        other.map_or(Ok(()), |handle| require_current(session, handle))
    }

    pub fn tool(&self) -> &'static str {
        self.origin.tool
    }

    /// What the caller must hear of the session, whatever it asked.
    fn notices(&self, session: &Session) -> Map<String, Value> {
        let project = session.project(&self.lane).or_else(|_| session.project(&Lane::Main));
        let stale = project.map(|project| project.stale_sources()).ok().filter(|stale| !stale.is_empty());
        let is_a_start =
            ["check", "reload_project", "list"].contains(&self.origin.tool) && !session.settings.classic_tools;
        [
            ("stale_sources", stale.map(Value::from)),
            ("work_not_saved", resume::save(session).err().map(|failure| failure.message.into())),
            ("resumable", is_a_start.then(resume::offer).flatten().and_then(|offer| serde_json::to_value(offer).ok())),
        ]
        .into_iter()
        .filter_map(|(key, value)| Some((key.to_owned(), value?)))
        .collect()
    }

    /// Saves the session's work, adds the notices, and cuts the result down to the budget.
    pub fn finish(&self, session: &Session, result: Json) -> Json {
        let notices = self.notices(session);
        if notices.is_empty() && result.get().len() <= self.budget {
            return result;
        }
        let Ok(mut members) = serde_json::from_str::<Map<String, Value>>(result.get()) else { return result };
        members.extend(notices);
        to_json(&self.pages.borrow_mut().fit(members, self.budget, &self.origin))
    }
}

fn wait_of(tool: &Tool, arguments: &mut Map<String, Value>) -> Result<Option<Duration>> {
    let waits: Vec<f64> = ["wait_seconds", "drain_timeout_seconds"]
        .iter()
        .filter_map(|key| arguments.shift_remove(*key)?.as_f64())
        .collect();
    if waits.len() > 1 {
        return Err(Failure::argument("`drain_timeout_seconds` is another name for `wait_seconds`; give one of them"));
    }
    let asked = waits.first().map(|seconds| Duration::from_secs_f64(seconds.clamp(0.0, LONGEST_WAIT_SECONDS)));
    Ok(tool.long.then(|| asked.unwrap_or(DEFAULT_WAIT)))
}

/// `arguments` have passed the tool's schema.
pub fn prepare(tool: &Tool, arguments: Value, pages: &SharedPages) -> Result<Invocation> {
    let Value::Object(mut arguments) = arguments else {
        return Err(Failure::argument("the arguments must be an object"));
    };
    let wait = wait_of(tool, &mut arguments)?;
    let [handle, job, cursor] = ["project", "job", "cursor"].map(|key| take_string(&mut arguments, key));
    let mut caller = Caller::new(tool, &arguments, handle.clone(), Rc::clone(pages));
    let step = match (job, cursor) {
        (Some(_), Some(_)) => return Err(Failure::argument("give `job` or `cursor`, not both")),
        (Some(job), None) => return Ok(Invocation { work: Work::Resume(job), wait, caller }),
        (None, Some(cursor)) => {
            let (first, rest) = pages.borrow().rest(&cursor)?;
            caller.require_continues(&first, "cursor")?;
            caller.origin = first;
            done(to_json(&rest))
        }
        // Within a step, a tool's panic is caught.
        (None, None) => {
            let tool = *tool;
            with_session(move |_| Ok(tool.call(arguments.into())))
        }
    };
    let current = handle.map_or(done(()), |handle| {
        Step::enter(&Lane::Main, Access::Read).map(move |session, ()| require_current(session, &handle))
    });
    let finisher = caller.clone();
    let examined = staleness::examine(&caller.lane);
    let step = current.and(step).then(|_, result| Ok(examined.and(done(result))));
    let step = step.map(move |session, result| Ok(finisher.finish(session, result)));
    Ok(Invocation { work: Work::Start(step), wait, caller })
}
