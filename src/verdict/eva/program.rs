//! The level `program`: each obligation that Eva and the rules leave unsettled needs a goal of WP's.

use super::{alarms, coverage};
use crate::facts::{ClauseKind, Ending, EvaProperty, Facts, Goal, Message};
use crate::plan::Level;
use crate::verdict::coverage::Missing;
use crate::verdict::{Case, Code, Item, Subject};

/// A specialised libc call has WP's goals under other markers.
pub fn answers(goal: &Goal, claim: &EvaProperty) -> bool {
    let (asked, given) = (&claim.clause, &goal.clause);
    asked.marker == given.marker
        || (asked.kind == ClauseKind::CallRequires
            && (asked.kind, asked.stmt_id, &asked.callee) == (given.kind, given.stmt_id, &given.callee))
}

/// Whether a goal of a function answers no unsettled obligation and no alarm. It was generated for the proofs of
/// others, which may assume it.
pub fn is_step(facts: &Facts, goal: &Goal) -> bool {
    let Some(program) = &facts.program else { return false };
    let alarms = facts.eva.iter().flat_map(|run| &run.alarms);
    !program.unsettled.iter().chain(alarms).any(|claim| answers(goal, claim))
}

/// A goal that answers it is valid, or has an item. So is a guard, which `alarms` weighs as one of Eva's.
fn unanswered(case: &Case, claim: &EvaProperty) -> Option<Item> {
    use ClauseKind::*;
    let clause = &claim.clause;
    let is_answered = case.facts.goals().any(|(owner, goal)| owner == Some(&claim.function) && answers(goal, claim))
        || alarms::refuted(case).any(|(_, refuted)| refuted.clause.marker == clause.marker);
    let code = match clause.kind {
        _ if is_answered => return None,
        Guard => return None,
        Terminates | Decreases | LoopVariant | NoExit => Code::TerminationNotProved,
        _ => Code::GoalNotValid,
    };
    Some(Item::of(code, Subject::Unanswered(clause.clone())).on(Some(&claim.function), clause))
}

pub fn items(case: &Case) -> Vec<Item> {
    if case.facts.ending != Ending::Finished || case.question.plan.runs.is_some() {
        return Vec::new();
    }
    let Some(program) = case.facts.program.as_ref().filter(|_| !case.facts.eva.is_empty()) else {
        return vec![Missing::EvaResult.item(Code::EvaNotRun)];
    };
    let gaps = program
        .gaps
        .iter()
        .map(|gap| Missing::Executions(gap.clone()).item(Code::EvaNotRun).at(Some(&gap.function), gap.place.as_ref()));
    let messages = case.facts.eva.iter().flat_map(|run| &run.messages);
    let is_new = |message: &&Message| program.gaps.iter().all(|gap| gap.place != message.place);
    let lost = messages.filter(|message| coverage::lost_track(message)).filter(is_new).map(|message| {
        Missing::EvaLostTrack(message.text.clone()).item(Code::EvaNotRun).at(None, message.place.as_ref())
    });
    gaps.chain(lost).chain(program.unsettled.iter().filter_map(|claim| unanswered(case, claim))).collect()
}

/// Whether it only puts WP's proofs in doubt: it is a limit of WP's model, or an open step.
pub fn only_doubts_wp(case: &Case, item: &Item) -> bool {
    let is_of_steps = matches!(item.subject, Subject::Goals | Subject::Separation)
        && item.function.is_some()
        && item.goals.iter().all(|goal| is_step(case.facts, goal));
    case.question.plan.level == Level::Program
        && case.facts.program.is_some()
        && (item.code == Code::TypePunning || is_of_steps)
}

/// Only WP proves these.
pub fn has_relations(case: &Case) -> bool {
    case.scope.properties.iter().any(|found| found.kind == "relational")
}

/// Eva and the executor follow bytes. If WP had no goal, or every execution was run, nothing rests on WP.
pub fn without_unused_proofs(case: &Case, mut items: Vec<Item>) -> Vec<Item> {
    if case.is_exhausted || (case.facts.goals().next().is_none() && !has_relations(case)) {
        items.retain(|item| !only_doubts_wp(case, item));
    }
    items
}
