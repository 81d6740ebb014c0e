//! What a proof of WP's assumes. A property is not proved while one of these is open.

use crate::facts::{ClauseKind, Goal, Proof};
use crate::verdict::Case;
use crate::words;

pub(super) fn proof_of<'a>(case: &'a Case, function: &str) -> Option<&'a Proof> {
    case.facts.proofs.iter().find(|proof| proof.function.as_deref() == Some(function))
}

/// Later goals of the same function assume it. A precondition of libc's is left out: WP's typed memory cannot prove
/// most of those on bytes, and pervasive properties bound such accesses themselves.
fn serves_body(case: &Case, function: &str, goal: &Goal) -> bool {
    use ClauseKind::*;
    let is_libc = |callee: &String| case.scope.function(function).is_some_and(|f| f.libc_callees.contains(callee));
    match goal.clause.kind {
        Assert | LoopInvariant | LoopAssigns | Guard | Calls => true,
        CallRequires => !goal.clause.callee.as_ref().is_some_and(is_libc),
        _ => false,
    }
}

fn describe(owner: &str, goal: &Goal) -> String {
    let place = goal.clause.place.as_ref().map_or(String::new(), |place| format!(" at {place}"));
    format!("its proof assumes `{}` of {owner}{place}, which is not proved", words::clip(&goal.clause.text, 120))
}

fn open_goal(case: &Case, function: &str, matters: impl Fn(&Goal) -> bool) -> Option<String> {
    case.scope.function(function)?;
    let Some(proof) = proof_of(case, function).filter(|proof| proof.error.is_none()) else {
        return Some(format!("its proof rests on {function}, on which WP did not finish"));
    };
    let is_contradiction = |probe: &Goal| {
        probe.clause.kind == ClauseKind::SmokePrecondition && probe.clause.behavior.is_none() && probe.is_valid()
    };
    if proof.probes.iter().any(is_contradiction) {
        return Some(format!("its proof rests on the precondition of {function}, which no input meets"));
    }
    proof.goals.iter().find(|goal| !goal.is_valid() && matters(goal)).map(|goal| describe(function, goal))
}

/// The functions and all in scope that they call.
pub(super) fn with_callees<'a>(case: &'a Case, roots: impl IntoIterator<Item = &'a String>) -> Vec<&'a String> {
    let (mut found, mut waiting): (Vec<&String>, Vec<&String>) = (Vec::new(), roots.into_iter().collect());
    while let Some(name) = waiting.pop() {
        if !found.contains(&name) {
            found.push(name);
            waiting.extend(case.scope.function(name).into_iter().flat_map(|function| &function.callees));
        }
    }
    found
}

fn in_contracts<'a>(case: &'a Case, functions: impl IntoIterator<Item = &'a String>) -> Option<String> {
    let serves_callers = |goal: &Goal| matches!(goal.clause.kind, ClauseKind::Ensures | ClauseKind::Assigns);
    with_callees(case, functions)
        .into_iter()
        .find_map(|name| open_goal(case, name, |goal| serves_callers(goal) || serves_body(case, name, goal)))
}

fn in_lemmas(case: &Case) -> Option<String> {
    let is_open = |name: &&String| {
        let proof = case.facts.proofs.iter().find(|proof| proof.lemma.as_ref() == Some(name));
        let holds = |goal: &Goal| goal.is_valid() || goal.clause.kind == ClauseKind::CheckLemma;
        !proof.is_some_and(|proof| proof.error.is_none() && proof.goals.iter().all(holds))
    };
    case.scope
        .lemmas
        .iter()
        .find(is_open)
        .map(|name| format!("its proof may use the lemma {name}, which is not proved"))
}

/// Why a goal of the function may be false although WP proved it.
pub(super) fn behind_goal(case: &Case, function: &str, goal: &Goal) -> Option<String> {
    let scoped = case.scope.function(function)?;
    let may_precede = |other: &Goal| match (other.clause.stmt_id, goal.clause.stmt_id) {
        (Some(other), Some(own)) => other <= own || !scoped.loops.is_empty(),
        _ => true,
    };
    open_goal(case, function, |other| serves_body(case, function, other) && may_precede(other))
        .or_else(|| in_contracts(case, &scoped.callees))
        .or_else(|| in_lemmas(case))
}

/// The same for a proof that copies some bodies and uses some contracts.
pub(super) fn behind_composition(case: &Case, bodies: &[String], contracts: &[String]) -> Option<String> {
    let in_body = |name: &String| {
        open_goal(case, name, |goal| goal.clause.kind == ClauseKind::Assigns || serves_body(case, name, goal))
    };
    // A loop invariant or an assertion may itself follow from a callee's contract.
    let has_claims = |name: &&String| {
        let is_claim = |goal: &Goal| serves_body(case, name, goal) || goal.clause.kind == ClauseKind::Assigns;
        proof_of(case, name).is_some_and(|proof| proof.goals.iter().any(is_claim))
    };
    let helpers = bodies.iter().filter(has_claims).filter_map(|name| case.scope.function(name));
    bodies
        .iter()
        .find_map(in_body)
        .or_else(|| in_contracts(case, contracts.iter().chain(helpers.flat_map(|function| &function.callees))))
        .or_else(|| in_lemmas(case))
}
