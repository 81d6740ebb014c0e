//! Contradictions that a probe shows. Behind one, every obligation holds vacuously.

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

pub(super) fn item(proof: &Proof, probe: &Goal, vacuity: Vacuity) -> Item {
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

pub(super) fn proved(proof: &Proof, kind: ClauseKind) -> impl Iterator<Item = &Goal> {
    proof.probes.iter().filter(move |probe| probe.clause.kind == kind && probe.is_valid())
}

/// Whether another item explains any probe of the function's body that is proved. An open goal is assumed by those
/// after it: if it is false, it alone makes the rest look dead.
pub(super) fn is_misled(case: &Case, proof: &Proof, open: &[Item]) -> bool {
    let function = proof.function.as_deref().unwrap_or_default();
    let callees = case.scope.function(function).map(|found| found.callees.as_slice()).unwrap_or_default();
    let may_mislead = |item: &Item| {
        !item.code.is_justifiable()
            && item.function.as_ref().is_none_or(|name| name == function || callees.contains(name))
    };
    open.iter().any(may_mislead)
        || proved(proof, ClauseKind::SmokePrecondition).any(|probe| probe.clause.behavior.is_none())
}

fn in_precondition(proof: &Proof) -> Vec<Item> {
    let probes = || proved(proof, ClauseKind::SmokePrecondition);
    match probes().find(|probe| probe.clause.behavior.is_none()) {
        Some(whole) => vec![contradiction(proof, whole)],
        None => probes().map(|probe| contradiction(proof, probe)).collect(),
    }
}

fn in_body(case: &Case, proof: &Proof, open: &[Item]) -> Vec<Item> {
    let calls = proved(proof, ClauseKind::SmokeCall).filter(|probe| proof.contradicted_calls.contains(&probe.id));
    let function = proof.function.as_deref().unwrap_or_default();
    // Dead code, an open goal or an unbounded loop has its own item, and may be why the function never returns.
    let is_explained = proved(proof, ClauseKind::SmokeCall).chain(proved(proof, ClauseKind::SmokeCode)).count() > 0
        || open.iter().any(|item| item.function.as_deref() == Some(function))
        || case.has_finding(function, &[FindingKind::LoopWithoutVariant, FindingKind::GotoCycle]);
    let endless = proved(proof, ClauseKind::Returns).filter(|_| !is_explained);
    let calls = calls.map(|probe| item(proof, probe, Vacuity::DeadAfterCall));
    calls.chain(endless.map(|probe| item(proof, probe, Vacuity::NeverReturns))).collect()
}

pub(super) fn items(case: &Case, open: &[Item]) -> Vec<Item> {
    let mut items = Vec::new();
    // A false lemma proves every probe.
    for proof in case.facts.proofs.iter().filter(|_| open.iter().all(|item| item.code != Code::LemmaNotProved)) {
        items.extend(in_precondition(proof));
        if !is_misled(case, proof, open) {
            items.extend(in_body(case, proof, open));
        }
    }
    items
}
