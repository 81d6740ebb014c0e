//! The calls that results recommend. Each can be sent as it stands.

use super::check::Args;
use super::qualified;
use crate::evidence::conclusion::Status;
use crate::facts::explanation::Addition;
use crate::plan::Level;
use crate::present::Entry;
use crate::report::check::NextCall;
use crate::session::Session;
use crate::session::analysis::Run;
use crate::session::options::LoadOptions;
use crate::step::Lane;
use crate::verdict::{AlarmStatus, Code};
use serde::Serialize;

macro_rules! call_args {
    ($($name:ident: $type:ty,)*) => {
        /// Arguments of any tool; those that are absent are left out.
        #[derive(Debug, Default, Serialize)]
        pub struct CallArgs<'a> {
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $name: Option<$type>,)*
        }
    };
}

call_args! {
    want: [&'a str; 1],
    kind: &'a str,
    level: Level,
    entry: &'a str,
    function: &'a str,
    goal: &'a str,
    marker: &'a str,
    status: &'a str,
    proof_receipt: &'a str,
    experiment_id: &'a str,
    restore: bool,
    sandbox_name: &'a str,
    inferred: bool,
    write: bool,
    job: &'a str,
    annotations: &'a [Addition],
}

pub fn wait(job: &str) -> NextCall {
    NextCall::new("check", &CallArgs { job: Some(job), ..CallArgs::default() }, "Wait for the analyses to end.")
}

/// The same check, without repeating inline source: that is the loaded project now.
pub fn again(args: &Args, reason: &str) -> NextCall {
    let mut tree = serde_json::to_value(Args { source: None, ..args.clone() }).expect("payload types have string keys");
    tree.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
    NextCall::new("check", &tree, reason)
}

pub fn conclude(function: &str, run: &Run) -> NextCall {
    let args = CallArgs {
        function: Some(function),
        status: Some(Status::claiming(run.plan.level).word()),
        proof_receipt: Some(&run.receipt.sha256),
        ..CallArgs::default()
    };
    NextCall::new("store_function_conclusion", &args, "Proved; this keeps the evidence.")
}

/// The call that shows more of one entry, if there is one.
pub fn examine(lane: &Lane, run: &Run, entry: &Entry) -> Option<NextCall> {
    let name = entry.function.as_ref()?;
    let (function, scoped) = (qualified(lane, name), run.facts.scope.as_ref()?.function(name)?);
    let named = CallArgs { function: Some(&function), ..CallArgs::default() };
    let lacks_variant = entry.code == Code::TerminationNotProved && entry.goal.is_none() && !scoped.loops.is_empty();
    let lacks_frame = entry.goal.is_some() && scoped.loops.iter().any(|found| !found.has_assigns);
    let is_its_alarm = |alarm: &&crate::verdict::Alarm| {
        alarm.status != AlarmStatus::Valid && alarm.function == *name && alarm.place == entry.place
    };
    let alarm = run
        .judgement
        .alarms
        .iter()
        .find(is_its_alarm)
        .filter(|_| entry.code == Code::AlarmNotValid && *lane == Lane::Main);
    let has_sequent = |id: &&String| run.facts.goals().any(|(_, goal)| goal.id == **id && !goal.goalless);
    Some(match (entry.goal.as_ref().filter(has_sequent), alarm) {
        _ if run.plan.level == Level::Program => return None,
        _ if lacks_variant || lacks_frame => {
            NextCall::new("propose_annotations", &named, "A loop lacks its annotations; this drafts them.")
        }
        (Some(goal), _) => NextCall::new(
            "get_wp_goals",
            &CallArgs { want: Some(["vc"]), goal: Some(goal), ..named },
            "See what the prover knew, and what it had to show.",
        ),
        (None, Some(alarm)) => {
            let args = CallArgs { want: Some(["investigation"]), marker: Some(&alarm.marker), ..CallArgs::default() };
            NextCall::new("get_wp_goals", &args, "See the values behind the first alarm.")
        }
        (None, None) => NextCall::new(
            "context",
            &CallArgs { want: Some(["contract_context"]), ..named },
            "Read the contract, then follow the hint.",
        ),
    })
}

fn apply_fix(lane: &Lane, entry: &Entry) -> Option<NextCall> {
    let fix = entry.fix.as_ref().filter(|fix| !fix.annotations.is_empty())?;
    let function = qualified(lane, fix.function.as_ref()?);
    let args = CallArgs { function: Some(&function), annotations: Some(&fix.annotations), ..CallArgs::default() };
    let reason = match fix.changes_contract {
        true => "This asks more of callers. If the witness is a legitimate input, mend the code instead.",
        false => "These annotations were tried, and close the first entry.",
    };
    Some(NextCall::new("inject_all_annotations", &args, reason))
}

fn when_proved(session: &Session, lane: &Lane, run: &Run) -> NextCall {
    let functions = &run.project.functions;
    let only = run
        .plan
        .functions
        .first()
        .or(functions.first().filter(|_| functions.len() == 1).map(|function| &function.name));
    let journal = session.workspace(lane).map(|workspace| workspace.journal.entries.len()).unwrap_or_default();
    if run.plan.annotations.len() > journal {
        let entry = run.plan.functions.first().or(run
            .plan
            .annotations
            .iter()
            .map(|entry| &entry.function)
            .find(|name| *name == "main"));
        if let Some(function) = entry {
            return NextCall::new(
                "infer_contracts",
                &CallArgs { function: Some(function), ..CallArgs::default() },
                "See the inferred contracts; `apply` keeps them.",
            );
        }
    } else if journal > 0 {
        let sandbox = only.filter(|_| *lane != Lane::Main).map(|function| qualified(lane, function));
        return NextCall::new(
            "patch_source",
            &CallArgs { sandbox_name: sandbox.as_deref(), ..CallArgs::default() },
            "Proved with injected annotations; review them as a diff.",
        );
    } else if let Some(function) = only
        .filter(|name| *lane == Lane::Main && run.plan.level != Level::Program && run.project.function(name).is_some())
    {
        return conclude(function, run);
    }
    NextCall::new(
        "list",
        &CallArgs { kind: Some("conclusions"), ..CallArgs::default() },
        "Proved; nothing more is needed.",
    )
}

pub fn after(session: &Session, lane: &Lane, run: &Run, args: &Args) -> NextCall {
    let entries = &run.entries();
    let is_choice =
        |entry: &&Entry| matches!(entry.code, Code::EvaNotRequested | Code::WpNotRequested | Code::RteDisabled);
    match entries.iter().find(|entry| !is_choice(entry)) {
        None if entries.is_empty() => when_proved(session, lane, run),
        None => {
            let whole = Args { want: None, load: LoadOptions { rte: None, ..args.load.clone() }, ..args.clone() };
            again(&whole, "A verdict needs both analyses, with guards.")
        }
        Some(entry) if entry.code == Code::NothingToCheck => NextCall::new(
            "list",
            &CallArgs { kind: Some("declarations"), ..CallArgs::default() },
            "See what the files hold.",
        ),
        Some(entry) if entry.code == Code::AssumedPrecondition && *lane == Lane::Main => NextCall::new(
            "patch_source",
            &CallArgs { inferred: Some(true), write: Some(true), ..CallArgs::default() },
            "This writes the inferred clauses for review. If a caller may break a precondition, mend the code instead.",
        ),
        Some(entry) => {
            let is_unfinished = matches!(entry.code, Code::WpNotRun | Code::EvaNotRun | Code::Unfinished);
            apply_fix(lane, entry)
                .or_else(|| examine(lane, run, entry))
                .filter(|_| !is_unfinished)
                .unwrap_or_else(|| again(args, "Follow the hints, then check again."))
        }
    }
}
