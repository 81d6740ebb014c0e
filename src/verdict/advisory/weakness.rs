//! Probes whose proof shows that code is dead, or that a contract says too little.

use crate::facts::{ClauseKind, Goal, Proof};
use crate::verdict::vacuity::{Vacuity, is_misled, item, proved};
use crate::verdict::{Case, Item};

/// Dead statements with no live one between them are one region, and one item.
fn dead_regions(proof: &Proof) -> Vec<Item> {
    let mut dead: Vec<&Goal> =
        proved(proof, ClauseKind::SmokeCall).chain(proved(proof, ClauseKind::SmokeCode)).collect();
    dead.sort_by_key(|probe| (probe.clause.stmt_id, probe.clause.kind == ClauseKind::SmokeCall));
    let is_live = |id: u32| proof.probes.iter().any(|probe| probe.clause.stmt_id == Some(id) && !probe.is_valid());
    let (mut items, mut previous) = (Vec::new(), None::<u32>);
    for probe in dead {
        let id = probe.clause.stmt_id.unwrap_or_default();
        let starts_region = previous.is_none_or(|previous| (previous..id).skip(1).any(is_live));
        // A contradicted call has the judge's own item.
        if starts_region && !proof.contradicted_calls.contains(&probe.id) {
            let is_call = probe.clause.kind == ClauseKind::SmokeCall;
            items.push(item(proof, probe, if is_call { Vacuity::DeadAfterCall } else { Vacuity::DeadCode }));
        }
        previous = Some(id);
    }
    items
}

fn in_contract(proof: &Proof) -> Vec<Item> {
    // A function that cannot return makes every premise look impossible; that has its own item.
    if proved(proof, ClauseKind::Returns).next().is_some() {
        return Vec::new();
    }
    let impossible: Vec<_> = proved(proof, ClauseKind::SmokePrecondition).map(|probe| &probe.clause.behavior).collect();
    let premises = proved(proof, ClauseKind::Premise).filter(|probe| !impossible.contains(&&probe.clause.behavior));
    let mut items: Vec<Item> = premises.map(|probe| item(proof, probe, Vacuity::Premise)).collect();
    if items.is_empty() && impossible.is_empty() && proved(proof, ClauseKind::UniqueResult).next().is_none() {
        items.extend(proved(proof, ClauseKind::FewResults).map(|probe| item(proof, probe, Vacuity::OpenResult)));
    }
    items
}

pub fn items(case: &Case, open: &[Item]) -> Vec<Item> {
    let proofs = case.facts.proofs.iter().filter(|proof| !is_misled(case, proof, open));
    proofs.flat_map(|proof| [dead_regions(proof), in_contract(proof)]).flatten().collect()
}
