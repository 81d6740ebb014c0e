//! What a proof of WP's assumes. A property is not proved while one of these is open.

use crate::facts::properties::Obligation;
use crate::facts::{ClauseKind, Goal, Place, Proof};
use crate::verdict::eva::alarms;
use crate::verdict::{Alarm, AlarmStatus, Case};
use crate::words;
use serde::Serialize;
use std::collections::BTreeSet;
use std::fmt;

/// An open goal that a property's proof may have used.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Premise {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub clause: String,
    pub goal: String,
}

impl Premise {
    pub(super) fn of(function: Option<&str>, goal: &Goal) -> Self {
        let clause = words::clip(&goal.clause.text, 120);
        Self { function: function.map(str::to_owned), place: goal.clause.place.clone(), clause, goal: goal.id.clone() }
    }
}

impl fmt::Display for Premise {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "`{}`", self.clause)?;
        self.function.iter().try_for_each(|function| write!(out, " of {function}"))?;
        self.place.iter().try_for_each(|place| write!(out, " at {place}"))
    }
}

pub(super) enum Doubt {
    Open(Premise),
    /// No goal, once proved, would remove it.
    Other(String),
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Open(premise) => write!(out, "its proof assumes {premise}, which is not proved"),
            Self::Other(why) => out.write_str(why),
        }
    }
}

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

fn open_goals(case: &Case, function: &str, matters: impl Fn(&Goal) -> bool) -> Vec<Doubt> {
    if case.scope.function(function).is_none() {
        return Vec::new();
    }
    let Some(proof) = proof_of(case, function).filter(|proof| proof.error.is_none()) else {
        return vec![Doubt::Other(format!("its proof rests on {function}, on which WP did not finish"))];
    };
    let is_contradiction = |probe: &Goal| {
        probe.clause.kind == ClauseKind::SmokePrecondition && probe.clause.behavior.is_none() && probe.is_valid()
    };
    if proof.probes.iter().any(is_contradiction) {
        let why =
            format!("its proof rests on the precondition of {function}, which no input meets, or on a false axiom");
        return vec![Doubt::Other(why)];
    }
    let open = proof.goals.iter().filter(|goal| !goal.is_valid() && matters(goal));
    open.map(|goal| Doubt::Open(Premise::of(Some(function), goal))).collect()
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

fn in_contracts<'a>(case: &'a Case, functions: impl IntoIterator<Item = &'a String>) -> Vec<Doubt> {
    let serves_callers = |goal: &Goal| matches!(goal.clause.kind, ClauseKind::Ensures | ClauseKind::Assigns);
    with_callees(case, functions)
        .into_iter()
        .flat_map(|name| open_goals(case, name, |goal| serves_callers(goal) || serves_body(case, name, goal)))
        .collect()
}

fn in_lemmas(case: &Case) -> Vec<Doubt> {
    let of_lemma = |name: &String| {
        let proof = case.facts.proofs.iter().find(|proof| proof.lemma.as_ref() == Some(name) && proof.error.is_none());
        let Some(proof) = proof else {
            return vec![Doubt::Other(format!("its proof may use the lemma {name}, which is not proved"))];
        };
        let open = proof.goals.iter().filter(|goal| !goal.is_valid() && goal.clause.kind != ClauseKind::CheckLemma);
        open.map(|goal| Doubt::Open(Premise::of(None, goal))).collect()
    };
    case.scope.lemmas.iter().flat_map(of_lemma).collect()
}

/// Why an instance may be false although WP proved it.
pub(super) fn behind_goal(case: &Case, obligation: &Obligation) -> Vec<Doubt> {
    let function = &obligation.site.function;
    let is_unused = |other: &Goal| {
        other.clause.stmt_id.zip(obligation.unused).is_some_and(|(id, (first, last))| first <= id && id <= last)
    };
    let own = open_goals(case, function, |other| serves_body(case, function, other) && !is_unused(other));
    [own, in_contracts(case, &obligation.callees), in_lemmas(case)].into_iter().flatten().collect()
}

/// An instance is proved from its function's precondition, which each call in scope has to establish.
pub(super) fn in_callers<'a>(case: &'a Case, owners: impl IntoIterator<Item = &'a String>) -> Vec<Doubt> {
    let (mut waiting, mut seen, mut doubts) = (Vec::from_iter(owners), BTreeSet::new(), Vec::new());
    while let Some(callee) = waiting.pop() {
        if !seen.insert(callee) {
            continue;
        }
        let is_owed = |goal: &Goal| goal.clause.callee.as_ref() == Some(callee);
        for caller in case.scope.functions.iter().filter(|caller| caller.callees.contains(callee)) {
            if proof_of(case, &caller.name).is_none_or(|proof| proof.error.is_some() || proof.goals.iter().any(is_owed))
            {
                doubts.extend(open_goals(case, &caller.name, |goal| serves_body(case, &caller.name, goal)));
                doubts.extend(in_contracts(case, &caller.callees));
                waiting.push(&caller.name);
            }
        }
    }
    doubts
}

/// The same for a proof that copies some bodies and uses some contracts.
pub(super) fn behind_composition(case: &Case, bodies: &[String], contracts: &[String]) -> Vec<Doubt> {
    let is_claim = |name: &str, goal: &Goal| serves_body(case, name, goal) || goal.clause.kind == ClauseKind::Assigns;
    // A loop invariant or an assertion may itself follow from a callee's contract.
    let has_claims =
        |name: &&String| proof_of(case, name).is_some_and(|proof| proof.goals.iter().any(|goal| is_claim(name, goal)));
    let helpers = bodies.iter().filter(has_claims).filter_map(|name| case.scope.function(name));
    let in_bodies = bodies.iter().flat_map(|name| open_goals(case, name, |goal| is_claim(name, goal)));
    let used = contracts.iter().chain(helpers.flat_map(|function| &function.callees));
    in_bodies.chain(in_contracts(case, used)).chain(in_lemmas(case)).collect()
}

/// Eva goes on past an alarm as if it were false, and WP's proofs lean on one another.
pub(super) fn behind_program(case: &Case) -> Vec<Doubt> {
    let alarms = alarms::merge(case).into_iter().filter(|alarm| alarm.status != AlarmStatus::Valid);
    let of_alarm = |Alarm { function, place, predicate, marker, .. }| Premise {
        function: Some(function),
        place,
        clause: predicate,
        goal: marker,
    };
    let open = case.facts.goals().filter(|(_, goal)| !goal.is_valid() && goal.clause.kind != ClauseKind::Guard);
    alarms.map(of_alarm).chain(open.map(|(owner, goal)| Premise::of(owner, goal))).map(Doubt::Open).collect()
}
