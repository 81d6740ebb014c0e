//! Proof by exhaustion: at the level `program`, a run of every execution discharges the claims that runs check.

use super::{Case, Code, Entry, program};
use crate::facts::{Clause, ClauseKind, Facts, Goal, GoalStatus};

pub const PROVER: &str = "Exhaustive";

const CHECKED_ALARMS: &[&str] = &[
    "bool_value",
    "const_write",
    "dangling_pointer",
    "differing_blocks",
    "division_by_zero",
    "float_to_int",
    "function_pointer",
    "index_bound",
    "initialization",
    "is_nan_or_infinite",
    "mem_access",
    "member_bound",
    "ptr_comparison",
    "shift",
    "signed_overflow",
    "unsigned_overflow",
];

fn is_checked(clause: &Clause) -> bool {
    use ClauseKind::*;
    match clause.kind {
        Guard => clause.alarm.as_deref().is_some_and(|alarm| CHECKED_ALARMS.contains(&alarm)),
        kind => matches!(kind, Assert | Check | Ensures | Assigns | CallRequires | LoopInvariant | LoopAssigns),
    }
}

/// It is all or nothing: a proof of any other claim could rest on goals that no run checks.
pub(super) fn holds(facts: &Facts) -> bool {
    use ClauseKind::*;
    let (Some(runs), Some(program), Some(scope)) = (&facts.runs, &facts.program, &facts.scope) else { return false };
    let is_only_noted = |clause: &Clause| matches!(clause.kind, Terminates | Decreases | LoopVariant | NoExit);
    let mut claims =
        program.unsettled.iter().chain(facts.eva.iter().flat_map(|run| run.alarms.iter().chain(&run.invalid)));
    runs.exhausted
        && scope.properties.is_empty()
        && scope.functions.iter().all(|function| !function.must_return)
        && claims.all(|claim| is_checked(&claim.clause) || is_only_noted(&claim.clause))
}

/// Names the executor as the prover of the claims that WP left open.
pub fn credit(facts: &mut Facts) {
    let Some(program) = facts.program.clone().filter(|_| holds(facts)) else { return };
    let is_owed = |goal: &Goal| !goal.is_valid() && is_checked(&goal.clause) && !program::is_step(&program, goal);
    let proofs = facts.proofs.iter_mut().chain(&mut facts.twins).filter(|proof| proof.function.is_some());
    for goal in proofs.flat_map(|proof| &mut proof.goals).filter(|goal| is_owed(goal)) {
        goal.status = GoalStatus::Valid;
        goal.provers = [(PROVER.to_owned(), "valid".to_owned())].into();
    }
}

/// Of the entries of the analyses, those stay that are about termination, `exit` or a lemma.
pub(super) fn without_discharged(case: &Case, mut entries: Vec<Entry>) -> Vec<Entry> {
    if case.is_exhausted {
        entries.retain(|entry| {
            entry.function.is_none() && entry.code != Code::EvaNotRun
                || matches!(entry.code, Code::TerminationNotProved | Code::MayExit)
        });
    }
    entries
}
