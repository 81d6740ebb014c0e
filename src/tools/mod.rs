//! The tools: one file each, with its typed arguments, its steps and its typed result.

pub(crate) mod check;
pub(crate) mod classic;
mod conclude;
pub(crate) mod infer;
mod inject;
pub(crate) mod inspect;
pub(crate) mod list;
mod load_request;
mod next_call;
mod patch_source;
mod program_step;
pub(crate) mod project_file;
mod prover_canary;
mod published;
pub(crate) mod reload_project;
pub(crate) mod resume;
pub(crate) mod run_e_acsl;
pub(crate) mod run_wp;
pub(crate) mod sandbox;
pub(crate) mod schema;
pub(crate) mod self_check;
#[cfg(test)]
mod tests;

pub use published::Published;

use crate::failure::{Failure, Result};
use crate::session::{Settings, Step};
use crate::step::{Json, Lane, to_json};
use schema::Schema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// What a client should know before it lets a model call the tool.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Impact {
    ReadOnly,
    /// Changes the server's state, or adds to its state directory.
    Session,
    /// May overwrite or discard something of the user's.
    Destructive,
    /// Runs the user's code.
    Executes,
}

#[derive(Clone, Copy)]
pub struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    /// Its own arguments; `project`, `cursor`, `wait_seconds` and `job` are added.
    pub(crate) schema: fn() -> Schema,
    pub impact: Impact,
    /// May outlast a client's patience, and then gives a `job`.
    pub long: bool,
    pub(crate) start: Start,
}

/// Reads the arguments into the tool's own type, and gives its first step.
type Start = fn(Value) -> serde_json::Result<Step<Json>>;

impl Tool {
    /// Takes arguments that fit the schema.
    pub fn call(&self, arguments: Value) -> Step<Json> {
        let unreadable = |error: serde_json::Error| error.to_string().replace("missing field", "missing argument");
        (self.start)(arguments).unwrap_or_else(|error| Failure::argument(unreadable(error)).into())
    }
}

pub fn all(settings: &Settings) -> Vec<Tool> {
    if settings.classic_tools {
        return classic::TOOLS.to_vec();
    }
    let groups = [
        &[check::TOOL, reload_project::TOOL, list::TOOL],
        inspect::TOOLS,
        &[sandbox::CREATE, sandbox::DELETE, inject::TOOL, run_wp::TOOL, patch_source::TOOL],
        infer::TOOLS,
        &[conclude::TOOL, program_step::TOOL],
        run_e_acsl::TOOLS,
        &[self_check::TOOL],
    ];
    let may_execute = run_e_acsl::prohibition(settings).is_none();
    groups.concat().into_iter().filter(|tool| may_execute || tool.impact != Impact::Executes).collect()
}

/// Why a tool that exists is missing from `all`.
pub fn why_withheld(name: &str, settings: &Settings) -> Option<String> {
    let executes = !settings.classic_tools && run_e_acsl::TOOLS.iter().any(|tool| tool.name == name);
    run_e_acsl::prohibition(settings).filter(|_| executes).map(|why| format!("{name} is not offered: {why}"))
}

/// Joins a typed tool to the JSON at its two ends.
pub(crate) fn typed<A: DeserializeOwned, R: Serialize + 'static>(
    arguments: Value,
    run: fn(A) -> Result<Step<R>>,
) -> serde_json::Result<Step<Json>> {
    let step = run(serde_json::from_value(arguments)?).unwrap_or_else(Step::from);
    Ok(step.map(|_, result| Ok(to_json(&result))))
}

/// A name that becomes a directory.
pub(crate) fn check_identifier(argument: &str, name: &str) -> Result<()> {
    match (1..=64).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    {
        true => Ok(()),
        false => Err(Failure::argument(format!("`{argument}`: {name:?} must be 1 to 64 of A-Z, a-z, 0-9, _ and -"))),
    }
}

/// `name`, or `experiment_id:name` in a sandbox.
pub(crate) fn split_function(function: &str) -> (Lane, String) {
    match function.split_once(':') {
        Some((sandbox, name)) => (Lane::Sandbox(sandbox.into()), name.into()),
        None => (Lane::Main, function.into()),
    }
}

/// The name by which a caller reaches the function on that lane.
pub(crate) fn qualified(lane: &Lane, function: &str) -> String {
    match lane {
        Lane::Sandbox(id) => format!("{id}:{function}"),
        _ => function.to_owned(),
    }
}

/// Refuses the arguments that were given and do not apply to `choice`.
pub(crate) fn refuse_given(given: &[(&str, bool)], choice: &str) -> Result<()> {
    match given.iter().find(|(_, is_given)| *is_given) {
        Some((name, _)) => Err(Failure::argument(format!("`{name}` does not apply to {choice}"))),
        None => Ok(()),
    }
}
