//! The level `program`: each claim that an execution may reach needs Eva's word or WP's.

use super::{Case, Code, Entry, alarms, warnings};
use crate::facts::{ClauseKind, Ending, EvaProperty, Goal, Message, ProgramRun};
use crate::plan::Level;
use crate::words;

/// A specialised libc call has WP's goals under other markers.
fn answers(goal: &Goal, claim: &EvaProperty) -> bool {
    let (asked, given) = (&claim.clause, &goal.clause);
    asked.marker == given.marker
        || (asked.kind == ClauseKind::CallRequires
            && (asked.kind, asked.stmt_id, &asked.callee) == (given.kind, given.stmt_id, &given.callee))
}

/// A goal of a function that was generated for the proofs of others.
pub(super) fn is_step(program: &ProgramRun, goal: &Goal) -> bool {
    let is_alarm = goal.clause.kind == ClauseKind::Guard && goal.clause.alarm.as_deref() != Some("member_bound");
    !is_alarm && !program.unsettled.iter().any(|claim| answers(goal, claim))
}

fn unanswered(case: &Case, claim: &EvaProperty) -> Option<Entry> {
    use ClauseKind::*;
    let clause = &claim.clause;
    let is_answered = case.facts.goals().any(|(owner, goal)| owner == Some(&claim.function) && answers(goal, claim))
        || alarms::refuted(case).any(|(_, refuted)| refuted.clause.marker == clause.marker);
    let entry = match clause.kind {
        _ if is_answered => return None,
        Terminates | Decreases | LoopVariant | NoExit => {
            Entry::new(Code::TerminationNotProved, "termination is not checked at this level").hint("Use level `full`.")
        }
        _ => Entry::new(Code::GoalNotValid, "Eva does not show this for every execution, and WP has no goal for it")
            .hint("Check the arguments of the call, or make it a direct one."),
    };
    Some(entry.on(Some(&claim.function), clause))
}

pub(super) fn entries(case: &Case) -> Vec<Entry> {
    if case.question.level != Level::Program || case.facts.ending != Ending::Finished || case.question.only_runs {
        return Vec::new();
    }
    let Some(program) = &case.facts.program else {
        let has_failed = case.facts.eva.iter().any(|run| run.error.is_some());
        return Vec::from_iter(
            (!has_failed).then(|| Entry::new(Code::EvaNotRun, "Eva gave no result").hint("Call again.")),
        );
    };
    let gaps = program.gaps.iter().map(|gap| {
        Entry::new(Code::EvaNotRun, &gap.why).at(Some(&gap.function), gap.place.as_ref()).hint(&gap.instead)
    });
    let messages = case.facts.eva.iter().flat_map(|run| &run.messages);
    let is_new = |message: &&Message| program.gaps.iter().all(|gap| gap.place != message.place);
    let lost = messages.filter(|message| warnings::eva_lost_track(message)).filter(is_new).map(|message| {
        let reason = format!("Eva may have missed executions: {}", words::clip(&words::one_line(&message.text), 300));
        Entry::new(Code::EvaNotRun, reason)
            .at(None, message.place.as_ref())
            .hint("Avoid what it names, or use level `safety`.")
    });
    gaps.chain(lost).chain(program.unsettled.iter().filter_map(|claim| unanswered(case, claim))).collect()
}

/// Eva follows bytes, so the limits of WP's model, and the steps generated for its proofs, matter only where a claim
/// passes on one of those proofs. An open entry elsewhere does not hide them: a baseline may accept it.
pub(super) fn without_idle_doubts(case: &Case, mut entries: Vec<Entry>) -> Vec<Entry> {
    let Some(program) = case.facts.program.as_ref().filter(|_| case.question.level == Level::Program) else {
        return entries;
    };
    let is_generated_step = |(owner, goal): &(Option<&str>, &Goal)| owner.is_some() && is_step(program, goal);
    let (steps, claims): (Vec<_>, Vec<_>) = case.facts.goals().partition(is_generated_step);
    let doubts_wp = |entry: &Entry| {
        entry.code == Code::TypePunning || steps.iter().any(|(_, step)| entry.goal.as_ref() == Some(&step.id))
    };
    let fails_anyway = entries.iter().any(|entry| !entry.code.is_justifiable() && !doubts_wp(entry));
    let rests_on_wp = claims.iter().any(|(_, goal)| goal.is_valid())
        || case.scope.properties.iter().any(|found| found.kind == "relational")
        || (case.facts.goals().next().is_some() && !fails_anyway);
    if !rests_on_wp || case.is_exhausted {
        entries.retain(|entry| !doubts_wp(entry));
    }
    entries
}
