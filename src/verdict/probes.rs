//! Smoke tests and contract probes: goals whose proof shows that code is dead or a contract says too little.

use super::{Case, Code, Concern, Item, Subject};
use crate::facts::{ClauseKind, FindingKind, Goal, Proof};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Vacuity {
    Precondition,
    DeadCode,
    DeadAfterCall,
    NeverReturns,
    Premise,
    OpenResult,
}

fn item(proof: &Proof, probe: &Goal, vacuity: Vacuity) -> Item {
    let (code, concern) = match vacuity {
        Vacuity::Precondition | Vacuity::NeverReturns => (Code::VacuousContract, Concern::Safety),
        // A contract that is only assumed, and cannot hold, hides every fault after its call.
        Vacuity::DeadAfterCall if probe.clause.callee.is_some() => (Code::PropertyDead, Concern::Safety),
        Vacuity::DeadAfterCall | Vacuity::DeadCode => (Code::PropertyDead, Concern::Strength),
        Vacuity::Premise => (Code::VacuousContract, Concern::Strength),
        Vacuity::OpenResult => (Code::ResultUnconstrained, Concern::Strength),
    };
    let item = Item::of(code, Subject::Probe(vacuity, probe.clause.behavior.clone()));
    Item { concern, ..item.on(proof.function.as_deref(), &probe.clause) }
}

pub fn contradiction(proof: &Proof, probe: &Goal) -> Item {
    item(proof, probe, Vacuity::Precondition)
}

fn in_function(case: &Case, proof: &Proof, failures: &[Item]) -> Vec<Item> {
    let proved = |kind| proof.probes.iter().filter(move |probe| probe.clause.kind == kind && probe.is_valid());
    let contradiction = |probe| contradiction(proof, probe);
    // A false lemma proves every probe.
    if failures.iter().any(|failure| failure.code == Code::LemmaNotProved) {
        return Vec::new();
    }
    if let Some(probe) = proved(ClauseKind::SmokePrecondition).find(|probe| probe.clause.behavior.is_none()) {
        return vec![contradiction(probe)];
    }
    let mut items: Vec<Item> = proved(ClauseKind::SmokePrecondition).map(contradiction).collect();
    let impossible: Vec<_> = proved(ClauseKind::SmokePrecondition).map(|probe| &probe.clause.behavior).collect();
    // An open goal is assumed by those after it. If it is false, it alone makes the rest look dead.
    let function = proof.function.as_deref().unwrap_or_default();
    let callees = case.scope.function(function).map(|found| found.callees.as_slice()).unwrap_or_default();
    let may_mislead = |failure: &Item| {
        !failure.code.is_justifiable()
            && failure.function.as_ref().is_none_or(|name| name == function || callees.contains(name))
    };
    if failures.iter().any(may_mislead) {
        return items;
    }
    let mut dead: Vec<&Goal> = proved(ClauseKind::SmokeCall).chain(proved(ClauseKind::SmokeCode)).collect();
    dead.sort_by_key(|probe| (probe.clause.stmt_id, probe.clause.kind == ClauseKind::SmokeCall));
    let is_live = |id: u32| proof.probes.iter().any(|probe| probe.clause.stmt_id == Some(id) && !probe.is_valid());
    let mut previous: Option<u32> = None;
    for probe in &dead {
        let id = probe.clause.stmt_id.unwrap_or_default();
        // Dead statements with no live one between them are one region.
        if previous.is_none_or(|previous| (previous..id).skip(1).any(is_live)) {
            let is_call = probe.clause.kind == ClauseKind::SmokeCall;
            items.push(item(proof, probe, if is_call { Vacuity::DeadAfterCall } else { Vacuity::DeadCode }));
        }
        previous = Some(id);
    }
    // A function that cannot return makes every premise look impossible; that has its own item.
    let never_returns = proved(ClauseKind::Returns).next().is_some();
    if never_returns
        && dead.is_empty()
        && failures.iter().all(|failure| failure.function.as_deref() != Some(function))
        && !case.has_finding(function, &[FindingKind::LoopWithoutVariant, FindingKind::GotoCycle])
    {
        items.extend(proved(ClauseKind::Returns).map(|probe| item(proof, probe, Vacuity::NeverReturns)));
    }
    let hollow =
        proved(ClauseKind::Premise).filter(|probe| !never_returns && !impossible.contains(&&probe.clause.behavior));
    items.extend(hollow.map(|probe| item(proof, probe, Vacuity::Premise)));
    let has_choice = !never_returns
        && proved(ClauseKind::UniqueResult).next().is_none()
        && !items.iter().any(|item| item.code == Code::VacuousContract);
    let few = proved(ClauseKind::FewResults).filter(|_| has_choice);
    items.extend(few.map(|probe| item(proof, probe, Vacuity::OpenResult)));
    items
}

pub(super) fn items(case: &Case, failures: &[Item]) -> Vec<Item> {
    case.facts.proofs.iter().flat_map(|proof| in_function(case, proof, failures)).collect()
}
