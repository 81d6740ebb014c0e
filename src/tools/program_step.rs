//! `verify_program_step`: the one next thing to do on the way to a wholly verified program. It is worked out from the
//! sources and the stored conclusions each time, so it resumes after a restart.

use super::next_call::{self, CallArgs};
use super::{Impact, Tool, qualified, schema, typed};
use crate::evidence::conclusion::Status;
use crate::evidence::standing::{self, Survey};
use crate::evidence::store::{StateDir, Stored};
use crate::failure::{Failure, Kind, Result};
use crate::plan::Level;
use crate::report::check::NextCall;
use crate::session::options::LoadSpec;
use crate::session::project::Project;
use crate::session::{Session, Step, change, load};
use crate::step::{Access, Lane, done, to_json};
use crate::verdict::Code;
use crate::words;
use serde::{Deserialize, Serialize};

pub const TOOL: Tool = Tool {
    name: "verify_program_step",
    description: "Gives the one `next_action` toward a wholly verified program, callees first; do it and call again until `done`. \
        Locks the project against reload_project and run_wp on main, unless `lock_project` is false.",
    schema: || {
        schema::object()
            .field("level", schema::one_of(&Level::WORDS))
            .field("lock_project", schema::boolean())
            .field("in_progress", schema::strings().about("Functions that others work on"))
    },
    impact: Impact::Session,
    long: true,
    start: |arguments| typed(arguments, run),
};

const MAX_BYTES: usize = 4096;
const PROGRAM_FILE: &str = "program.json";
/// Sandboxes named so are ours to delete when their work is in the source.
const SANDBOX_PREFIX: &str = "step-";

#[derive(Debug, Deserialize)]
struct Args {
    level: Option<Level>,
    lock_project: Option<bool>,
    #[serde(default)]
    in_progress: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Blocked {
    function: String,
    reason: String,
}

#[derive(Debug, Default, Serialize)]
struct Progress {
    total: usize,
    /// Verified, fresh and in the source.
    verified: usize,
    stale: usize,
    remaining: usize,
}

#[derive(Debug, Default, Serialize)]
struct Dropped {
    frontier: usize,
    blocked_functions: usize,
}

#[derive(Debug, Default, Serialize)]
struct Budget {
    max_bytes: usize,
    dropped: Dropped,
}

#[derive(Debug, Default, Serialize)]
struct Stepped {
    done: bool,
    level: Level,
    next_action: Option<NextCall>,
    /// Functions whose callees are all finished.
    frontier: Vec<String>,
    blocked_functions: Vec<Blocked>,
    progress: Progress,
    locked: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    corrupt: Vec<String>,
    payload_budget: Budget,
}

impl Stepped {
    fn within_budget(mut self) -> Self {
        self.payload_budget.max_bytes = MAX_BYTES;
        self.corrupt.truncate(2);
        while to_json(&self).get().len() > MAX_BYTES && self.frontier.len() + self.blocked_functions.len() > 0 {
            let dropped = &mut self.payload_budget.dropped;
            if self.frontier.len() > 3 * self.blocked_functions.len() {
                dropped.frontier += self.frontier.drain(self.frontier.len() * 9 / 10..).count();
            } else {
                dropped.blocked_functions +=
                    self.blocked_functions.drain(self.blocked_functions.len() * 9 / 10..).count();
            }
        }
        self
    }
}

fn is_finished(survey: &Survey, level: Level, function: &str) -> bool {
    survey.standing(function).is_some_and(|standing| standing.holds(level) && standing.in_source)
}

/// The verdict that the caller recorded, while the function and its callees are as they were.
fn given_up(survey: &Survey, function: &str) -> Option<Status> {
    let standing = survey
        .standing(function)
        .filter(|standing| standing.home.is_some() && standing.stale_dependencies.is_empty())?;
    Some(standing.conclusion.status).filter(|status| matches!(status, Status::Failed | Status::Unsound))
}

fn create_sandbox(session: &Session, survey: &Survey, function: &str, why: &str) -> NextCall {
    let stem: String = function.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').take(50).collect();
    let ids = session.sandbox_ids();
    let id = (1..)
        .map(|n| if n == 1 { format!("{SANDBOX_PREFIX}{stem}") } else { format!("{SANDBOX_PREFIX}{stem}-{n}") })
        .find(|id| !ids.contains(&id.as_str()));
    let restore = survey
        .standing(function)
        .is_some_and(|standing| !standing.in_source && !standing.conclusion.basis.annotations.is_empty());
    let args = CallArgs {
        function: Some(function),
        experiment_id: id.as_deref(),
        restore: restore.then_some(true),
        ..CallArgs::default()
    };
    NextCall::new("create_sandbox", &args, format!("{function} {why}; work on it in a sandbox."))
}

fn prove(session: &Session, survey: &Survey, level: Level, function: &str) -> NextCall {
    let in_sandbox = session.workspaces.iter().find(|(lane, workspace)| {
        workspace.focus.iter().any(|name| name == function) && survey.lanes.iter().any(|(known, _)| known == *lane)
    });
    let lane = in_sandbox.map_or(Lane::Main, |(lane, _)| lane.clone());
    let (prints, name) = (survey.prints(&lane), qualified(&lane, function));
    let (print, named) = (prints.functions.get(function), CallArgs { function: Some(&name), ..CallArgs::default() });
    let check =
        CallArgs { level: Some(level).filter(|level| !level.is_full()), function: Some(&name), ..CallArgs::default() };
    let is_current = |(name, then): (&String, &String)| prints.functions.get(name).is_none_or(|now| now.whole == *then);
    let covers = |run: &&std::rc::Rc<crate::session::analysis::Run>| {
        let scope = &run.receipt.subject.scope;
        run.plan.level == level
            && scope.targets.iter().any(|target| prints.group_of(function).contains(target))
            && scope.functions.contains_key(function)
            && scope.functions.iter().all(is_current)
    };
    let run = session.workspaces.get(&lane).and_then(|workspace| workspace.wp_run.as_ref()).filter(covers);
    let is_about_settings = |code: Code| {
        matches!(code, Code::EvaNotRequested | Code::WpNotRequested | Code::ValidUnderHyp | Code::RteDisabled)
    };
    let problem =
        run.and_then(|run| Some((run, run.judgement.incomplete.iter().find(|entry| !is_about_settings(entry.code))?)));
    match (run, problem, lane == Lane::Main) {
        (Some(run), None, _) => next_call::conclude(&name, run),
        (_, Some(_), true) => create_sandbox(session, survey, function, "is not proved as it stands"),
        (_, Some((run, entry)), false) => {
            let next = next_call::examine(&lane, run, entry).unwrap_or_else(|| NextCall::new("check", &check, ""));
            let advice =
                format!("{}: {}. {}", entry.code.name(), entry.reason, entry.hint.as_deref().unwrap_or_default());
            NextCall {
                reason: format!(
                    "{} Revise with inject_all_annotations, or store status `failed` to move on.",
                    words::clip(&advice, 600)
                ),
                ..next
            }
        }
        (None, None, _) if !level.is_full() || print.is_some_and(|print| print.has_contract) => {
            NextCall::new("check", &check, format!("Prove {function}."))
        }
        (None, None, true) => create_sandbox(session, survey, function, "has no contract"),
        (None, None, false) => {
            let reason =
                format!("Give {name} its contract and loop annotations with inject_all_annotations; this drafts them.");
            NextCall::new("propose_annotations", &named, reason)
        }
    }
}

fn advance(session: &Session, survey: &Survey, level: Level, group: &[String]) -> Option<NextCall> {
    if let Some(function) =
        group.iter().find(|function| !survey.standing(function).is_some_and(|standing| standing.holds(level)))
    {
        return Some(prove(session, survey, level, function));
    }
    let standing =
        group.iter().filter_map(|function| survey.standing(function)).find(|standing| !standing.in_source)?;
    let sandbox =
        standing.home.as_ref().filter(|lane| **lane != Lane::Main).map(|lane| qualified(lane, &standing.name));
    let args = CallArgs { sandbox_name: sandbox.as_deref(), write: Some(true), ..CallArgs::default() };
    Some(NextCall::new(
        "patch_source",
        &args,
        format!("{} is verified; write its annotations into the source.", standing.name),
    ))
}

fn tidy(session: &Session, survey: &Survey, level: Level) -> Option<NextCall> {
    let is_spent = |sandbox: &super::sandbox::Listed| {
        sandbox.experiment_id.starts_with(SANDBOX_PREFIX)
            && sandbox.annotations == 0
            && sandbox.functions.iter().all(|function| is_finished(survey, level, function))
    };
    let spent = super::sandbox::list(session).into_iter().find(is_spent)?;
    Some(NextCall::new(
        "delete_sandbox",
        &CallArgs { sandbox_name: Some(&spent.sandbox_name), ..CallArgs::default() },
        "Its work is in the source.",
    ))
}

fn decide(session: &Session, survey: &Survey, level: Level, busy: &[String]) -> Stepped {
    let (source, mut result, mut ready) = (&survey.source, Stepped::default(), Vec::new());
    // A ghost function is proved with the function that calls it.
    let is_called_ghost = |name: &String| {
        source.functions[name].is_ghost
            && source.functions.iter().any(|(caller, print)| caller != name && print.callees.contains(name))
    };
    let is_open =
        |name: &String| source.functions[name].has_body && !is_called_ghost(name) && !is_finished(survey, level, name);
    for group in source.groups.iter().filter(|group| !group.iter().all(is_called_ghost)) {
        result.progress.total += group.len();
        result.progress.stale +=
            group.iter().filter_map(|name| survey.standing(name)).filter(|standing| !standing.is_fresh()).count();
        let open: Vec<&String> = group.iter().filter(|name| is_open(name)).collect();
        result.progress.remaining += open.len();
        let awaited = group
            .iter()
            .flat_map(|name| &source.functions[name].callees)
            .find(|callee| !group.contains(callee) && is_open(callee));
        let failed = group.iter().find_map(|name| Some((name, given_up(survey, name)?)));
        let reason = match (failed, awaited) {
            (Some((name, status)), _) => Some(format!("{name} is concluded {}", status.word())),
            (None, callee) => callee.map(|callee| format!("waits for {callee}")),
        };
        match reason {
            _ if open.is_empty() => {}
            Some(reason) => result
                .blocked_functions
                .extend(open.iter().map(|name| Blocked { function: name.to_string(), reason: reason.clone() })),
            None => {
                result.frontier.extend(open.into_iter().cloned());
                ready.push(group);
            }
        }
    }
    result.progress.verified = result.progress.total - result.progress.remaining;
    let is_free = |group: &&&Vec<String>| !group.iter().any(|name| busy.contains(name));
    let work = || ready.iter().filter(is_free).find_map(|group| advance(session, survey, level, group));
    let stuck = || {
        NextCall::new(
            "list",
            &CallArgs { kind: Some("conclusions"), ..CallArgs::default() },
            "All that is left is in progress or blocked. Edit a blocked function, or store status `in_progress` for it.",
        )
    };
    result.done = result.progress.remaining == 0;
    result.next_action = (!result.done).then(|| tidy(session, survey, level).or_else(work).unwrap_or_else(stuck));
    Stepped { level, locked: session.locked, corrupt: survey.corrupt.clone(), ..result }.within_budget()
}

/// The level `program` is one check, and has no conclusions.
fn decide_from_entry(session: &Session, project: &Project) -> Stepped {
    let latest = session.workspaces.get(&Lane::Main).and_then(|workspace| workspace.eva_run.as_ref());
    let run = latest.filter(|run| run.plan.level == Level::Program && run.project.handle == project.handle);
    let done = run.is_some_and(|run| run.judgement.verdict().passes());
    let reason = match run.and_then(|run| run.judgement.incomplete.first()) {
        Some(entry) => {
            format!("{}: {}. Mend it, then check again.", entry.code.name(), words::clip(&entry.reason, 400))
        }
        None => "Check every execution from the entry point.".into(),
    };
    let entry = run.and_then(|run| run.plan.eva.as_ref()?.entry.as_deref());
    let check = CallArgs { level: Some(Level::Program), entry, ..CallArgs::default() };
    let next_action = (!done).then(|| NextCall::new("check", &check, reason));
    Stepped { done, level: Level::Program, next_action, locked: session.locked, ..Stepped::default() }.within_budget()
}

/// After a restart: the project that the last step worked on.
fn resume(session: &Session) -> Result<Stepped> {
    match StateDir::open()?.read::<LoadSpec>(PROGRAM_FILE, |_| true)? {
        Stored::Whole(spec) => Ok(Stepped {
            next_action: Some(NextCall::new("reload_project", &spec, "Load the project that was in progress.")),
            ..Stepped::default()
        }
        .within_budget()),
        Stored::SetAside(report) => {
            Err(Failure::new(Kind::NoProject, report).hint("Call reload_project with `files`."))
        }
        Stored::Absent => session.workspace(&Lane::Main).map(|_| Stepped::default()),
    }
}

fn run(args: Args) -> Result<Step<Stepped>> {
    let (lock, level) = (args.lock_project.unwrap_or(true), args.level.unwrap_or_default());
    // Lifting the lock must work whatever else fails.
    let lifted = if lock { done(()) } else { change::set_lock(false) };
    Ok(Step::enter(&Lane::Main, Access::Read).and(lifted).then(move |session, ()| {
        let Some(workspace) = session.workspaces.get(&Lane::Main) else { return resume(session).map(done) };
        let current = match &workspace.loaded {
            Ok(project) if project.stale_sources().is_empty() => load::ready(&Lane::Main, Access::Read),
            _ => Step::enter(&Lane::Main, Access::Reload)
                .and(load::load(&Lane::Main, workspace.spec.clone()))
                .map(|_, outcome| Ok(outcome?.project)),
        };
        Ok(current.then(move |session, project| {
            let busy: Vec<String> = args.in_progress.iter().map(|name| super::split_function(name).1).collect();
            busy.iter().try_for_each(|name| project.require_function(name).map(drop))?;
            if project.functions.is_empty() {
                return Err(Failure::new(
                    Kind::NotFound,
                    "the project defines no function, so there is nothing to verify",
                ));
            }
            let state = StateDir::open()?;
            if !matches!(state.read::<LoadSpec>(PROGRAM_FILE, |_| true)?, Stored::Whole(spec) if spec == project.spec) {
                state.write(PROGRAM_FILE, &project.spec)?;
            }
            if level == Level::Program {
                return Ok(change::set_lock(lock).map(move |session, ()| Ok(decide_from_entry(session, &project))));
            }
            Ok(standing::survey_on(session, &Lane::Main)?.then(move |_, survey| {
                if survey.source.groups.is_empty() {
                    return Err(Failure::new(Kind::NotRun, "the program cannot be prepared for analysis")
                        .hint("Call check, which says why."));
                }
                Ok(change::set_lock(lock).map(move |session, ()| Ok(decide(session, &survey, level, &busy))))
            }))
        }))
    }))
}
