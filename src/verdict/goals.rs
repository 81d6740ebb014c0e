//! WP's goals. Each open one is in an item, or is covered by another item as `is_covered` says.

use super::{Alarm, Case, Code, Item, Subject, eva, levels, properties};
use crate::facts::{AlarmKind, ClauseKind, FindingKind, Form, Goal, GoalStatus, Proof};

/// Whether the item blocks, and is an alarm of the guard's kind at the guard's statement.
fn is_its_alarm(case: &Case, item: &Item, function: &str, guard: &Goal) -> bool {
    matches!(&item.subject, Subject::Alarms(alarms) if alarms[0].stmt_id == guard.clause.stmt_id)
        && (item.function.as_deref(), &item.alarm_kind) == (Some(function), &guard.clause.alarm)
        && item.blocks()
        && !levels::is_note(case, item)
}

/// Whether another item stands for this goal, so that a justification of that item lifts the goal too.
fn is_covered(case: &Case, alarms: &[Alarm], raised: &[Item], proof: &Proof, goal: &Goal) -> bool {
    use ClauseKind::*;
    use FindingKind::*;
    let function = proof.function.as_deref().unwrap_or_default();
    let is_open = |kind| proof.goals.iter().any(|other| other.clause.kind == kind && !other.is_valid());
    match (goal.clause.kind, goal.clause.form) {
        (Guard, _) => {
            raised.iter().any(|item| is_its_alarm(case, item, function, goal))
                || (goal.clause.alarm == Some(AlarmKind::FunctionPointer)
                    && case.has_finding(function, &[IndirectCall])
                    && eva::alarms::guards_unknown_call(case, alarms, function, goal))
        }
        // A function ends if its loops, its recursion and its calls do.
        (Terminates, _) => {
            case.has_finding(function, &[LoopWithoutVariant, GotoCycle, RecursionWithoutDecreases, IndirectCall])
                || is_open(ExitCall)
                || is_open(TerminatesWaiver)
        }
        (NoExit, _) | (_, Some(Form::NeverExits)) => case.has_finding(function, &[IndirectCall]) || is_open(ExitCall),
        (Property, _) => case.has_properties() && properties::answers_for(case, goal),
        _ => false,
    }
}

fn has_callers(case: &Case, function: &str) -> bool {
    case.scope
        .functions
        .iter()
        .any(|caller| caller.name != function && caller.callees.iter().any(|callee| callee == function))
}

fn code(case: &Case, function: &str, group: &[&Goal]) -> Code {
    use ClauseKind::*;
    let is_recursive = case.scope.function(function).is_some_and(|found| !found.recursive_group.is_empty());
    let timed_out = group.iter().all(|goal| goal.status == GoalStatus::Timeout && goal.model_limit.is_none());
    match group[0].clause.kind {
        Ensures | Assigns if has_callers(case, function) => Code::CalleeNotProved,
        Ensures | Assigns if is_recursive => Code::UnprovedAssumption,
        LoopVariant | Decreases | Terminates | TerminatesWaiver => Code::TerminationNotProved,
        ExitCall | NoExit => Code::MayExit,
        Exits if group[0].clause.form == Some(Form::NeverExits) => Code::MayExit,
        Assert => Code::UnprovedAssumption,
        Lemma => Code::LemmaNotProved,
        Calls => Code::IndirectCall,
        _ if timed_out => Code::ProverTimeout,
        _ => Code::GoalNotValid,
    }
}

fn separation(function: &str, goals: &[&Goal]) -> Option<Item> {
    let (first, globals) = (goals.first()?, goals.first()?.needs_separation_of.join(", "));
    let texts: Vec<&str> =
        [function, &globals].into_iter().chain(goals.iter().map(|goal| goal.clause.text.as_str())).collect();
    let item = Item::of(Code::MemoryModelHypothesis, Subject::Separation).on(Some(function), &first.clause);
    Some(item.identified_by(&texts).behind(goals.iter().copied()))
}

pub fn is_beyond_model(goal: &Goal) -> bool {
    use ClauseKind::*;
    let is_claim =
        matches!(goal.clause.kind, Guard | Ensures | Assigns | CallRequires | LoopInvariant | LoopAssigns | Assert);
    is_claim && !goal.goalless && goal.model_limit.is_some()
}

/// The goals of one group are one item: the parts and phases of one clause, a statement's guards of one kind, or the
/// claims that lie beyond WP's model.
fn group(goal: &Goal) -> (Option<u32>, &str) {
    match &goal.clause.alarm {
        _ if goal.goalless => (None, ""),
        _ if is_beyond_model(goal) => (None, "beyond the model"),
        Some(kind) => (goal.clause.stmt_id, kind.name()),
        None => (goal.clause.stmt_id, &goal.clause.marker),
    }
}

/// A group takes the code of its first goal. If that can be justified or noted, no goal of another code may join it.
pub fn grouped(case: &Case, owner: Option<&str>, mut open: Vec<&Goal>) -> Vec<Item> {
    let code = |goals: &[&Goal]| code(case, owner.unwrap_or_default(), goals);
    let key = |goal| (group(goal), Some(code(&[goal])).filter(|code| code.is_justifiable()));
    let item = |goals: &[&Goal]| {
        let mut texts: Vec<&str> = goals.iter().map(|goal| goal.clause.text.as_str()).collect();
        texts.dedup();
        let item = Item::of(code(goals), Subject::Goals).on(owner, &goals[0].clause).about(&texts.join(" && "));
        Item { alarm_kind: goals[0].clause.alarm.clone(), ..item.behind(goals.iter().copied()) }
    };
    open.sort_by_cached_key(|goal| key(goal));
    open.chunk_by(|a, b| key(a) == key(b)).map(item).collect()
}

/// `raised` are the items of the `alarms`.
pub(super) fn items(case: &Case, alarms: &[Alarm], raised: &[Item]) -> Vec<Item> {
    let mut items = Vec::new();
    for proof in &case.facts.proofs {
        let open = proof.goals.iter().filter(|goal| !goal.is_valid() && !is_covered(case, alarms, raised, proof, goal));
        let (plain, aliased): (Vec<&Goal>, Vec<&Goal>) = open.partition(|goal| goal.needs_separation_of.is_empty());
        let owner = proof.function.as_deref();
        items.extend(separation(owner.unwrap_or_default(), &aliased));
        items.extend(grouped(case, owner, plain));
    }
    items
}

/// Goals on which the provers contradict each other. One of them is unsound, so nothing that it proved counts.
pub(super) fn disputes(case: &Case) -> Vec<Item> {
    let of_proof = |proof: &Proof| -> Vec<Item> {
        let item = |goal: &Goal| {
            Item::of(Code::PropertyInconsistent, Subject::Dispute(Box::new(goal.clone())))
                .on(proof.function.as_deref(), &goal.clause)
        };
        proof.goals.iter().chain(&proof.probes).filter(|goal| goal.disputed).map(item).collect()
    };
    case.facts.proofs.iter().chain(&case.facts.twins).flat_map(of_proof).collect()
}
