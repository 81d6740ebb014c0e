//! The words for WP's open goals.

use super::{Entry, alarms};
use crate::facts::{ClauseKind, Goal, GoalStatus, Phase};
use crate::verdict::{Case, Code};
use crate::words;

/// Something missing from the function that makes most of its goals fail, as a hint.
pub(super) fn obstacle(case: &Case, function: &str, stmt_id: Option<u32>) -> Option<String> {
    let function = case.scope.function(function).filter(|_| case.question.plan.wp.is_some())?;
    let precedes = |found: &&crate::facts::Loop| stmt_id.is_none_or(|id| found.stmt_id <= id);
    let line = |found: &crate::facts::Loop| found.place.as_ref().map_or(0, |place| place.line);
    if let Some(found) = function.loops.iter().filter(precedes).find(|found| !found.has_assigns) {
        return Some(format!(
            "The loop at line {} has no `loop assigns`, so WP forgets everything there; propose_annotations drafts one.",
            line(found)
        ));
    }
    if let Some(found) = function.loops.iter().filter(precedes).find(|found| !found.has_invariant) {
        return Some(format!(
            "The loop at line {} has no `loop invariant`, so nothing is known of what it assigns.",
            line(found)
        ));
    }
    let callees = words::some_of(&function.frameless_callees, 3);
    (!callees.is_empty())
        .then(|| format!("{callees} has no `assigns`, so WP forgets everything at its call; give it a contract."))
}

pub(super) fn is_inferred_precondition(case: &Case, goal: &Goal) -> bool {
    goal.clause.kind == ClauseKind::CallRequires
        && goal.clause.callee.as_deref().is_some_and(|callee| case.question.plan.has_inferred_precondition(callee))
}

/// What is not proved, and what to do about it.
fn describe(group: &[Goal]) -> (String, &'static str) {
    let clause = &group[0].clause;
    let in_phase = |phase| group.iter().any(|goal| goal.phase == Some(phase));
    let plain = |what: &str, hint| (what.to_owned(), hint);
    match clause.kind {
        ClauseKind::Guard => {
            let kind = clause.alarm.clone().unwrap_or_default();
            let named = if clause.alarm.is_none() { String::new() } else { format!("{kind}: ") };
            (format!("{named}the absence of this runtime error is not proved"), alarms::advice(&kind))
        }
        ClauseKind::Ensures => plain(
            "the postcondition is not proved",
            "Check it against the code; after a loop it must follow from the invariants.",
        ),
        ClauseKind::Assigns => {
            plain("the frame is not proved", "List every location that the function, its loops and its callees write.")
        }
        ClauseKind::Exits => plain("the `exits` clause is not proved", "A callee may exit: see its `exits` clause."),
        ClauseKind::CallRequires => {
            let callee = clause.callee.as_deref().unwrap_or_default();
            let hint = "Compare it with what is known at the call: this function's precondition, and the code before.";
            (format!("this precondition of {callee} is not proved at the call"), hint)
        }
        ClauseKind::LoopInvariant => match (in_phase(Phase::Entry), in_phase(Phase::Preserved)) {
            (true, false) => plain(
                "the invariant is not proved at loop entry",
                "It must hold before the first iteration, also when there is none.",
            ),
            (false, true) => plain(
                "the invariant's preservation by the loop body is not proved",
                "It must follow from the invariants and one iteration: mend it, or add the invariant that it needs.",
            ),
            _ => plain("the invariant is not proved, at loop entry or in preservation", "Check it against the code."),
        },
        ClauseKind::LoopAssigns => plain(
            "the loop's frame is not proved",
            "List all that the loop writes over all iterations, such as `i, a[0 .. n-1]`.",
        ),
        ClauseKind::LoopVariant if in_phase(Phase::Decreases) => {
            plain("the variant is not proved to decrease", "Give an integer that every iteration lowers.")
        }
        ClauseKind::LoopVariant => plain("the variant is not proved non-negative", "Add an invariant that bounds it."),
        ClauseKind::Decreases => plain(
            "the measure is not proved to decrease at a recursive call",
            "Give a non-negative integer that every recursive call lowers.",
        ),
        ClauseKind::Terminates => {
            plain("termination is not proved", "A callee may not return: see its `terminates` clause.")
        }
        ClauseKind::TerminatesWaiver => plain(
            "the contract waives termination for inputs that it allows",
            "Write `terminates \\true`, or require the condition.",
        ),
        ClauseKind::ExitCall => plain(
            "this call never returns, and it is not proved unreachable",
            "Exclude the path with a `requires`, or return an error.",
        ),
        ClauseKind::NoExit => plain(
            "a callee may exit, and the postcondition says nothing of that path",
            "Establish what the callee needs in order to return.",
        ),
        ClauseKind::Assert => plain("the assertion is not proved, and later goals assume it", "Mend or remove it."),
        ClauseKind::Lemma => plain(
            "the lemma is not proved, and every goal may assume it",
            "Mend or remove it. If it is true, state a step towards it as an earlier lemma, or use a ghost lemma function.",
        ),
        ClauseKind::Calls => {
            plain("the pointer is not proved to be one of these functions", "Require that it is one of them.")
        }
        ClauseKind::CompleteBehaviors => {
            plain("the behaviors are not proved to cover every input", "Add the missing case.")
        }
        ClauseKind::DisjointBehaviors => plain("the behaviors are not proved disjoint", "Narrow their `assumes`."),
        _ => plain("the property is not proved", "Check it against the code."),
    }
}

fn safe_from<'a>(case: &'a Case, function: &str, goal: &Goal) -> Option<&'a str> {
    let run = case.facts.eva.iter().find(|run| !run.library && run.reached.iter().any(|name| name == function))?;
    let is_alarmed =
        run.alarms.iter().any(|alarm| alarm.function == function && alarm.clause.stmt_id == goal.clause.stmt_id);
    let is_safe =
        if goal.clause.kind == ClauseKind::Guard { !is_alarmed } else { run.valid.contains(&goal.clause.marker) };
    (is_safe && run.entry != function).then_some(&run.entry)
}

pub(super) fn separation(shown: Entry, first: &Goal) -> Entry {
    let (globals, example) = (first.needs_separation_of.join(", "), &first.needs_separation_of[0]);
    shown.because(format!("this holds only if no pointer reaches {globals}, and the contract does not say so")).hint(
        format!("Add `requires \\separated(p, &{example});` for each pointer p that could, or make {example} static."),
    )
}

pub(super) fn dispute(case: &Case, shown: Entry, goal: &Goal) -> Entry {
    let (proved, modelled) = (Vec::from_iter(goal.proved_by()), Vec::from_iter(goal.modelled_by()));
    let (proved, modelled) = (proved.join(" and "), modelled.join(" and "));
    let shown = shown
        .because(format!("{proved} proved an input of which {modelled} gave a model: one is unsound"))
        .hint("`self_check` with `canary` tries each prover on false goals. Leave the faulty one out of `provers`.");
    let mut goals = case.facts.proofs.iter().chain(&case.facts.twins).flat_map(|proof| &proof.goals);
    Entry { goal: goals.any(|known| known.id == goal.id).then(|| goal.id.clone()), ..shown }
}

fn beyond_model(group: &[Goal]) -> String {
    let limit = words::clip(group[0].model_limit.as_deref().unwrap_or_default(), 120);
    let others = if group.len() > 1 { format!(" ({} goals in all)", group.len()) } else { String::new() };
    format!("{others}; WP's model lacks something here ({limit})")
}

pub(super) fn of_goals(case: &Case, shown: Entry, group: &[Goal]) -> Entry {
    let (first, function) = (&group[0], shown.function.as_deref().unwrap_or_default());
    let (mut reason, advice) = describe(group);
    if shown.code == Code::CalleeNotProved {
        reason += ", and callers assume it";
    }
    if let Some(behavior) = &first.clause.behavior {
        reason = format!("in behavior {behavior}, {reason}");
    }
    match first.status {
        _ if first.goalless => reason += "; WP made no goal for it",
        _ if first.model_limit.is_some() => reason += &beyond_model(group),
        GoalStatus::Timeout if !shown.code.is_justifiable() => reason += "; the provers ran out of time",
        GoalStatus::Failed => {
            reason += &format!("; the provers {}", first.provers.values().next().map_or("failed", String::as_str))
        }
        _ => {}
    }
    if let Some(entry) = safe_from(case, function, first) {
        reason += &format!(". Eva shows it safe from {entry}, but the contract allows other calls");
    }
    let is_local =
        matches!(first.clause.kind, ClauseKind::ExitCall | ClauseKind::NoExit | ClauseKind::TerminatesWaiver);
    let hint =
        obstacle(case, function, first.clause.stmt_id).filter(|_| !is_local).unwrap_or_else(|| advice.to_owned());
    let counterexample = group.iter().find_map(|goal| case.facts.counterexamples.get(&goal.id)).cloned();
    Entry { counterexample, ..shown.because(reason).hint(hint) }
}
