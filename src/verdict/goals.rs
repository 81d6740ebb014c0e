//! WP's open goals. Every one ends in an entry here, unless another entry already names its cause.

use super::alarms::{self, Alarm, AlarmStatus};
use super::gate::Feed;
use super::{Case, Code, Entry};
use crate::facts::{ClauseKind, FindingKind, Goal, GoalStatus, Phase, Proof};
use crate::words;

/// Something missing from the function that makes most of its goals fail, as a hint.
pub(super) fn obstacle(case: &Case, function: &str, stmt_id: Option<u32>) -> Option<String> {
    let function = case.scope.function(function).filter(|_| case.question.wants_wp)?;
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

fn has_callers(case: &Case, function: &str) -> bool {
    case.scope
        .functions
        .iter()
        .any(|caller| caller.name != function && caller.callees.iter().any(|callee| callee == function))
}

fn is_bad_free(goal: &Goal) -> bool {
    goal.clause.kind == ClauseKind::CallRequires && goal.clause.text.contains("\\freeable") && !goal.is_valid()
}

fn is_explained(case: &Case, alarms: &[Alarm], proof: &Proof, goal: &Goal) -> bool {
    use FindingKind::*;
    let function = proof.function.as_deref().unwrap_or_default();
    let open =
        |kinds: &[ClauseKind]| proof.goals.iter().any(|other| kinds.contains(&other.clause.kind) && !other.is_valid());
    let same_cause = |alarm: &Alarm| {
        alarm.status != AlarmStatus::Valid
            && alarm.function == function
            && alarm.stmt_id == goal.clause.stmt_id
            && Some(&alarm.kind) == goal.clause.alarm.as_ref()
    };
    let is_refuted = || alarms::refuted(case).any(|(_, property)| property.clause.marker == goal.clause.marker);
    match goal.clause.kind {
        ClauseKind::Guard => alarms.iter().any(same_cause),
        ClauseKind::Terminates => {
            case.has_finding(function, &[LoopWithoutVariant, GotoCycle, RecursionWithoutDecreases, IndirectCall])
                || open(&[ClauseKind::ExitCall, ClauseKind::TerminatesWaiver])
        }
        ClauseKind::NoExit => case.has_finding(function, &[IndirectCall]) || open(&[ClauseKind::ExitCall]),
        ClauseKind::Exits if goal.clause.text == "exits \\false" => {
            case.has_finding(function, &[IndirectCall]) || open(&[ClauseKind::ExitCall])
        }
        ClauseKind::Ensures if goal.clause.text.starts_with("frees ") => proof.goals.iter().any(is_bad_free),
        ClauseKind::Property => super::properties::answers_for(case, goal),
        _ => is_refuted(),
    }
}

/// The code, what is not proved, and what to do about it.
fn describe(case: &Case, function: &str, group: &[&Goal]) -> (Option<Code>, String, &'static str) {
    let clause = &group[0].clause;
    let in_phase = |phase| group.iter().any(|goal| goal.phase == Some(phase));
    let is_recursive = case.scope.function(function).is_some_and(|found| !found.recursive_group.is_empty());
    let of_contract = match has_callers(case, function) {
        true => Some(Code::CalleeNotProved),
        false => is_recursive.then_some(Code::UnprovedAssumption),
    };
    let plain = |code, what: &str, hint| (code, what.to_owned(), hint);
    match clause.kind {
        ClauseKind::Guard => {
            let kind = clause.alarm.as_deref().unwrap_or_default();
            let named = if kind.is_empty() { String::new() } else { format!("{kind}: ") };
            (None, format!("{named}the absence of this runtime error is not proved"), alarms::advice(kind))
        }
        ClauseKind::Ensures => plain(
            of_contract,
            "the postcondition is not proved",
            "Check it against the code; after a loop it must follow from the invariants.",
        ),
        ClauseKind::Assigns => plain(
            of_contract,
            "the frame is not proved",
            "List every location that the function, its loops and its callees write.",
        ),
        ClauseKind::Exits => plain(
            Some(Code::MayExit).filter(|_| clause.text == "exits \\false"),
            "the `exits` clause is not proved",
            "A callee may exit: see its `exits` clause.",
        ),
        ClauseKind::CallRequires => {
            let callee = clause.callee.as_deref().unwrap_or_default();
            let hint = "Compare it with what is known at the call: this function's precondition, and the code before.";
            (None, format!("this precondition of {callee} is not proved at the call"), hint)
        }
        ClauseKind::LoopInvariant => match (in_phase(Phase::Entry), in_phase(Phase::Preserved)) {
            (true, false) => plain(
                None,
                "the invariant is not proved at loop entry",
                "It must hold before the first iteration, also when there is none.",
            ),
            (false, true) => plain(
                None,
                "the invariant's preservation by the loop body is not proved",
                "It must follow from the invariants and one iteration: mend it, or add the invariant that it needs.",
            ),
            _ => plain(
                None,
                "the invariant is not proved, at loop entry or in preservation",
                "Check it against the code.",
            ),
        },
        ClauseKind::LoopAssigns => plain(
            None,
            "the loop's frame is not proved",
            "List all that the loop writes over all iterations, such as `i, a[0 .. n-1]`.",
        ),
        ClauseKind::LoopVariant if in_phase(Phase::Decreases) => plain(
            Some(Code::TerminationNotProved),
            "the variant is not proved to decrease",
            "Give an integer that every iteration lowers.",
        ),
        ClauseKind::LoopVariant => plain(
            Some(Code::TerminationNotProved),
            "the variant is not proved non-negative",
            "Add an invariant that bounds it.",
        ),
        ClauseKind::Decreases => plain(
            Some(Code::TerminationNotProved),
            "the measure is not proved to decrease at a recursive call",
            "Give a non-negative integer that every recursive call lowers.",
        ),
        ClauseKind::Terminates => plain(
            Some(Code::TerminationNotProved),
            "termination is not proved",
            "A callee may not return: see its `terminates` clause.",
        ),
        ClauseKind::TerminatesWaiver => plain(
            Some(Code::TerminationNotProved),
            "the contract waives termination for inputs that it allows",
            "Write `terminates \\true`, or require the condition.",
        ),
        ClauseKind::ExitCall => plain(
            Some(Code::MayExit),
            "this call never returns, and it is not proved unreachable",
            "Exclude the path with a `requires`, or return an error.",
        ),
        ClauseKind::NoExit => plain(
            Some(Code::MayExit),
            "a callee may exit, and the postcondition says nothing of that path",
            "Establish what the callee needs in order to return.",
        ),
        ClauseKind::Assert => plain(
            Some(Code::UnprovedAssumption),
            "the assertion is not proved, and later goals assume it",
            "Mend or remove it.",
        ),
        ClauseKind::Lemma => plain(
            Some(Code::LemmaNotProved),
            "the lemma is not proved, and every goal may assume it",
            "Mend or remove it. If it is true, state a step towards it as an earlier lemma, or use a ghost lemma function.",
        ),
        ClauseKind::Calls => plain(
            Some(Code::IndirectCall),
            "the pointer is not proved to be one of these functions",
            "Require that it is one of them.",
        ),
        ClauseKind::CompleteBehaviors => {
            plain(None, "the behaviors are not proved to cover every input", "Add the missing case.")
        }
        ClauseKind::DisjointBehaviors => {
            plain(None, "the behaviors are not proved disjoint", "Narrow their `assumes`.")
        }
        _ => plain(None, "the property is not proved", "Check it against the code."),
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

fn separation_entry(function: &str, goals: &[&Goal]) -> Option<Entry> {
    let (first, globals) = (goals.first()?, goals.first()?.needs_separation_of.join(", "));
    let example = &first.needs_separation_of[0];
    let texts: Vec<&str> =
        [function, &globals].into_iter().chain(goals.iter().map(|goal| goal.clause.text.as_str())).collect();
    let entry = Entry::new(
        Code::MemoryModelHypothesis,
        format!("this holds only if no pointer reaches {globals}, and the contract does not say so"),
    )
    .on(Some(function), &first.clause)
    .identified_by(&texts)
    .hint(format!(
        "Add `requires \\separated(p, &{example});` for each pointer p that could, or make {example} static."
    ));
    Some(Entry { goal: Some(first.id.clone()), goals: goals.iter().map(|goal| goal.id.clone()).collect(), ..entry })
}

fn beyond_model(group: &[&Goal]) -> String {
    let limit = words::clip(group[0].model_limit.as_deref().unwrap_or_default(), 120);
    let others = if group.len() > 1 { format!(" ({} goals in all)", group.len()) } else { String::new() };
    format!("{others}; WP's model lacks something here ({limit})")
}

fn entry(case: &Case, owner: Option<&str>, group: &[&Goal]) -> Entry {
    let (first, function) = (group[0], owner.unwrap_or_default());
    let (code, mut reason, advice) = describe(case, function, group);
    let timed_out = group.iter().all(|goal| goal.status == GoalStatus::Timeout && goal.model_limit.is_none());
    if code == Some(Code::CalleeNotProved) {
        reason += ", and callers assume it";
    }
    if let Some(behavior) = &first.clause.behavior {
        reason = format!("in behavior {behavior}, {reason}");
    }
    match first.status {
        _ if first.goalless => reason += "; WP made no goal for it",
        _ if first.model_limit.is_some() => reason += &beyond_model(group),
        GoalStatus::Timeout if code.is_none_or(|code| !code.is_justifiable()) => {
            reason += "; the provers ran out of time"
        }
        GoalStatus::Failed => {
            reason += &format!("; the provers {}", first.provers.values().next().map_or("failed", String::as_str))
        }
        _ => {}
    }
    if let Some(entry) = safe_from(case, function, first) {
        reason += &format!(". Eva shows it safe from {entry}, but the contract allows other calls");
    }
    let code = code.unwrap_or(if timed_out { Code::ProverTimeout } else { Code::GoalNotValid });
    let mut texts: Vec<&str> = group.iter().map(|goal| goal.clause.text.as_str()).collect();
    texts.dedup();
    let is_local =
        matches!(first.clause.kind, ClauseKind::ExitCall | ClauseKind::NoExit | ClauseKind::TerminatesWaiver);
    let hint =
        obstacle(case, function, first.clause.stmt_id).filter(|_| !is_local).unwrap_or_else(|| advice.to_owned());
    let entry = Entry::new(code, reason).on(owner, &first.clause).about(&texts.join(" && ")).hint(hint);
    Entry {
        feed: if is_beyond_model(first) {
            Feed::Unmodelled
        } else if group.iter().all(|goal| goal.clause.stmt_id == first.clause.stmt_id) {
            entry.feed
        } else {
            Feed::Function
        },
        alarm_kind: first.clause.alarm.clone(),
        goal: Some(first.id.clone()),
        goals: group.iter().map(|goal| goal.id.clone()).collect(),
        counterexample: group.iter().find_map(|goal| case.facts.counterexamples.get(&goal.id)).cloned(),
        ..entry
    }
}

fn may_be_justified(goal: &Goal) -> bool {
    use ClauseKind::*;
    !matches!(goal.clause.kind, Guard | Ensures | Assigns | CallRequires | LoopInvariant | LoopAssigns | Assert)
}

fn is_beyond_model(goal: &Goal) -> bool {
    !goal.goalless && goal.model_limit.is_some() && !may_be_justified(goal)
}

/// The parts and phases of one clause are one cause, and so are a statement's guards of one kind, all that WP made no goal for,
/// and all that lies beyond its model. A goal that can be justified keeps an entry of its own.
fn cause(goal: &Goal) -> (Option<u32>, &str) {
    if goal.goalless {
        return (None, "");
    }
    if is_beyond_model(goal) {
        return (None, "beyond the model");
    }
    (goal.clause.stmt_id, goal.clause.alarm.as_deref().unwrap_or(&goal.clause.marker))
}

/// One entry for each cause among these open goals.
pub(super) fn grouped(case: &Case, owner: Option<&str>, mut open: Vec<&Goal>) -> Vec<Entry> {
    open.sort_by_key(|goal| cause(goal));
    open.chunk_by(|a, b| cause(a) == cause(b)).map(|group| entry(case, owner, group)).collect()
}

pub(super) fn entries(case: &Case, alarms: &[Alarm]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for proof in &case.facts.proofs {
        let open = proof.goals.iter().filter(|goal| !goal.is_valid() && !is_explained(case, alarms, proof, goal));
        let (plain, aliased): (Vec<&Goal>, Vec<&Goal>) = open.partition(|goal| goal.needs_separation_of.is_empty());
        let owner = proof.function.as_deref();
        entries.extend(separation_entry(owner.unwrap_or_default(), &aliased));
        entries.extend(grouped(case, owner, plain));
    }
    entries
}
