//! Items that would only repeat another one. They still block: the reader is just not shown them.

use crate::facts::{AlarmKind, ClauseKind, Form, Goal};
use crate::plan::Level;
use crate::verdict::coverage::Missing;
use crate::verdict::eva::program;
use crate::verdict::{Alarm, AlarmStatus, Case, Code, Item, Subject};

/// The item that says why WP has not reported on the function.
fn awaited_proof(case: &Case, items: &[Item], function: &str) -> Option<usize> {
    let is_awaited =
        case.question.plan.wp.is_some() && case.question.plan.level != Level::Program && case.proof(function).is_none();
    let says_so = |item: &Item| match &item.subject {
        Subject::Missing(Missing::Proof(name, _)) => name == function,
        Subject::Missing(missing) => {
            matches!(missing, Missing::StillRunning | Missing::Stopped(_) | Missing::Failed(_))
        }
        _ => false,
    };
    items.iter().position(says_so).filter(|_| is_awaited)
}

/// Eva's refutation of the goal, or the bad `free` for which a `frees` clause is open.
fn cause_of(items: &[Item], function: &Option<String>, goal: &Goal) -> Option<usize> {
    let is_bad_free = |it: &Goal| it.clause.kind == ClauseKind::CallRequires && it.clause.form == Some(Form::Freeable);
    items.iter().position(|other| match &other.subject {
        _ if goal.clause.form == Some(Form::Frees) => {
            other.function == *function && other.goals.iter().any(is_bad_free)
        }
        Subject::Refuted { claim, .. } => claim.clause.marker == goal.clause.marker,
        _ => false,
    })
}

/// At the level `program`, while no claim passes on a proof of WP's, a failure makes the doubts about WP idle. Once one
/// does, they are shown: a baseline may accept that failure.
fn failure_beside_idle_doubts(case: &Case, items: &[Item]) -> Option<usize> {
    let is_claim = |owner: Option<&str>, goal| owner.is_none() || !program::is_step(case.facts, goal);
    let rests_on_wp = || case.facts.goals().any(|(owner, goal)| goal.is_valid() && is_claim(owner, goal));
    if case.question.plan.level != Level::Program || program::has_relations(case) || rests_on_wp() {
        return None;
    }
    let is_found = |item: &Item| match &item.subject {
        Subject::Missing(missing) => matches!(missing, Missing::Executions(_) | Missing::EvaLostTrack(_)),
        subject => !matches!(subject, Subject::Run(_)),
    };
    items
        .iter()
        .position(|it| it.blocks() && is_found(it) && !it.code.is_justifiable() && !program::only_doubts_wp(case, it))
}

/// An access that may leave its object may also leave its member, be misaligned or meet another type. The entry for
/// the first says enough, unless a run shows one of the others or a baseline may accept it.
fn wider_fault(case: &Case, items: &[Item], item: &Item, alarm: &Alarm) -> Option<usize> {
    use AlarmKind::*;
    let is_here = |function: &str, stmt_id| function == alarm.function && stmt_id == alarm.stmt_id;
    let mut runs = case.facts.runs.iter().flat_map(|runs| &runs.failures);
    let is_shown = runs.any(|run| is_here(&run.function, run.stmt_id) && run.alarm == item.alarm_kind);
    let is_implied = alarm.is_guard && matches!(alarm.kind, MemberBound | PointerAlignment | StrictAliasing);
    if !is_implied || is_shown || !case.question.plan.gating.is_off() {
        return None;
    }
    let is_wider = |other: &Alarm| other.kind == MemAccess && is_here(&other.function, other.stmt_id);
    items.iter().position(|other| matches!(&other.subject, Subject::Alarms(alarms) if is_wider(&alarms[0])))
}

/// For each item, the index of the one that it repeats.
pub(super) fn find(case: &Case, items: &[Item]) -> Vec<Option<usize>> {
    let failure = failure_beside_idle_doubts(case, items);
    let behind = |item: &Item| {
        let function = item.function.as_deref();
        match &item.subject {
            _ if function.is_some_and(|name| !case.facts.is_own(name)) => {
                items.iter().position(|other| other.code == Code::ShardOnly)
            }
            _ if failure.is_some() && program::only_doubts_wp(case, item) => failure,
            Subject::Alarms(alarms) if alarms[0].status == AlarmStatus::Unknown => {
                awaited_proof(case, items, function?).or_else(|| wider_fault(case, items, item, &alarms[0]))
            }
            Subject::Links => awaited_proof(case, items, function?),
            Subject::Missing(Missing::EvaResult) if function.is_none() => {
                items.iter().position(|other| matches!(other.subject, Subject::Missing(Missing::EvaRun(_))))
            }
            Subject::Goals | Subject::Separation => {
                let causes = item.goals.iter().map(|goal| cause_of(items, &item.function, goal));
                Option::<Vec<usize>>::from_iter(causes)?.first().copied()
            }
            _ => None,
        }
    };
    items.iter().map(behind).collect()
}
