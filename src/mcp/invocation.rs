//! The arguments that all tools share, and the last touches to their results.

use crate::failure::{Failure, Kind, Result};
use crate::report::budget::DEFAULT_BYTES;
use crate::session::Session;
use crate::step::{self, Access, Json, Lane, Step, done, to_json, with_session};
use crate::tools::{Tool, split_function};
use serde_json::{Map, Value};
use std::time::Duration;

/// Clients give up after 60 s.
const DEFAULT_WAIT: Duration = Duration::from_secs(50);
const LONGEST_WAIT_SECONDS: f64 = 1e7;

pub enum Work {
    Start(Step<Json>),
    /// Wait on this job.
    Resume(String),
}

pub struct Invocation {
    pub work: Work,
    /// When the caller wants an answer, ready or not.
    pub wait: Option<Duration>,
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

fn require_current(handle: String) -> Step<()> {
    step::enter(&Lane::Main, Access::Read).map(move |session, ()| {
        let current = session.project(&Lane::Main).map(|project| project.handle.clone());
        if current.as_ref() == Ok(&handle) {
            return Ok(());
        }
        let now = current.map_or("none is loaded".to_owned(), |current| format!("it is now {current}"));
        Err(Failure::new(
            Kind::StaleProject,
            format!("`project`: {} is not the current project; {now}", crate::words::clip(&handle, 80)),
        )
        .hint("Call check or reload_project with your files, and use the handle that it returns."))
    })
}

/// Adds `stale_sources`, and cuts the result down to the budget.
pub fn finish(session: &mut Session, result: Json, lane: &Lane, budget: usize) -> Json {
    let stale = session.project(lane).map(|project| project.stale_sources()).unwrap_or_default();
    if stale.is_empty() && result.get().len() <= budget {
        return result;
    }
    let Ok(mut members) = serde_json::from_str::<Map<String, Value>>(result.get()) else { return result };
    if !stale.is_empty() {
        members.insert("stale_sources".into(), stale.into());
    }
    to_json(&session.pages.fit(members, budget))
}

/// `arguments` have passed the tool's schema.
pub fn prepare(tool: &Tool, arguments: Value) -> Result<Invocation> {
    let Value::Object(mut arguments) = arguments else {
        return Err(Failure::argument("the arguments must be an object"));
    };
    let waits: Vec<f64> = ["wait_seconds", "drain_timeout_seconds"]
        .iter()
        .filter_map(|key| arguments.shift_remove(*key)?.as_f64())
        .collect();
    if waits.len() > 1 {
        return Err(Failure::argument("`drain_timeout_seconds` is another name for `wait_seconds`; give one of them"));
    }
    let asked = waits.first().map(|seconds| Duration::from_secs_f64(seconds.min(LONGEST_WAIT_SECONDS)));
    let wait = tool.long.then(|| asked.unwrap_or(DEFAULT_WAIT));
    let (handle, job, cursor) = (
        take_string(&mut arguments, "project"),
        take_string(&mut arguments, "job"),
        take_string(&mut arguments, "cursor"),
    );
    let alone = |name: &str, other: Option<&str>| match other {
        Some(other) => {
            Err(Failure::argument(format!("`{other}` does not apply with `{name}`, which continues an earlier call")))
        }
        None => Ok(()),
    };
    let (lane, is_full) = (lane_of(&arguments), arguments.get("detail").is_some_and(|detail| detail == "full"));
    let step = match (job, cursor) {
        (Some(job), cursor) => {
            alone("job", cursor.map(|_| "cursor").or(arguments.keys().next().map(String::as_str)))?;
            return Ok(Invocation { work: Work::Resume(job), wait });
        }
        // Callers often repeat the first call's arguments beside its cursor, which is for that same call.
        (None, Some(cursor)) => with_session(move |session| Ok(done(to_json(&session.pages.rest(&cursor)?)))),
        (None, None) => (tool.start)(arguments.into()),
    };
    let step = handle.map_or(done(()), require_current).and(step);
    let budget = if is_full { usize::MAX } else { DEFAULT_BYTES };
    Ok(Invocation {
        work: Work::Start(step.map(move |session, result| Ok(finish(session, result, &lane, budget)))),
        wait,
    })
}
