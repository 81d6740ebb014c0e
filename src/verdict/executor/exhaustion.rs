//! Proof by exhaustion: at the level `program`, a run of every execution discharges the claims that runs check.

use crate::facts::{AlarmKind, Clause, ClauseKind, Facts, Goal, GoalStatus};
use crate::verdict::eva::program;
use crate::verdict::{Code, Discharge, Item};
use std::collections::BTreeSet;

/// Whether the executor sees every fault of this kind, on symbolic values too.
fn is_seen_in_full(kind: &AlarmKind) -> bool {
    use AlarmKind::*;
    match kind {
        BoolValue | DanglingPointer | DifferingBlocks | DivisionByZero | FloatToInt | FunctionPointer | IndexBound
        | Initialization | IsNanOrInfinite | MemAccess | MemberBound | PtrComparison | Shift | SignedOverflow
        | UnsignedOverflow => true,
        // It sees only some of these: docs/runs.md says which.
        Attribute | ConstWrite | PointerAlignment | Restrict | StaticBound | StrayPointer | StrictAliasing
        | Unsequenced | VolatileAccess => false,
        Leak | Other(_) => false,
    }
}

pub fn is_checked(clause: &Clause) -> bool {
    use ClauseKind::*;
    match clause.kind {
        Guard => clause.alarm.as_ref().is_some_and(is_seen_in_full),
        kind => matches!(kind, Assert | Check | Ensures | Assigns | CallRequires | LoopInvariant | LoopAssigns),
    }
}

/// Whether a run of every execution settles all that is left. It is all or nothing:
/// a proof of any other claim could rest on goals that no run checks.
pub fn holds(facts: &Facts) -> bool {
    use ClauseKind::*;
    let (Some(program), Some(scope)) = (&facts.program, &facts.scope) else { return false };
    let is_only_noted = |clause: &Clause| matches!(clause.kind, Terminates | Decreases | LoopVariant | NoExit);
    let mut claims =
        program.unsettled.iter().chain(facts.eva.iter().flat_map(|run| run.alarms.iter().chain(&run.invalid)));
    scope.properties.is_empty()
        && scope.functions.iter().all(|function| !function.must_return)
        && claims.all(|claim| is_checked(&claim.clause) || is_only_noted(&claim.clause))
}

/// Names the executor as the prover of the claims that WP left open.
pub fn credit(facts: &mut Facts) {
    let is_owed = |goal: &&Goal| !goal.is_valid() && is_checked(&goal.clause) && !program::is_step(facts, goal);
    let goals = facts.proofs.iter().chain(&facts.twins).flat_map(|proof| &proof.goals);
    let owed: BTreeSet<String> = goals.filter(is_owed).map(|goal| goal.id.clone()).collect();
    let proofs = facts.proofs.iter_mut().chain(&mut facts.twins).filter(|proof| proof.function.is_some());
    for goal in proofs.flat_map(|proof| &mut proof.goals).filter(|goal| owed.contains(&goal.id)) {
        goal.status = GoalStatus::Valid;
        goal.provers = [(Discharge::Exhaustive.into(), "valid".to_owned())].into();
    }
}

/// Of the items of the analyses, those stay that are about termination, `exit` or a lemma.
pub fn leaves_open(item: &Item) -> bool {
    item.function.is_none() && item.code != Code::EvaNotRun
        || matches!(item.code, Code::TerminationNotProved | Code::MayExit)
}
