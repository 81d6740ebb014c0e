//! Goals on which the provers contradict each other. One of them is unsound, so nothing that it proved counts.

use super::{Case, Code, Entry};
use crate::facts::{Goal, Proof};

fn entry(proof: &Proof, goal: &Goal) -> Entry {
    let those = |said: &str| {
        let names = goal.provers.iter().filter(|(_, answer)| *answer == said).map(|(name, _)| name.as_str());
        names.collect::<Vec<_>>().join(" and ")
    };
    let reason = format!("{} proved an input of which {} gave a model: one is unsound", those("valid"), those("sat"));
    let entry = Entry::new(Code::PropertyInconsistent, reason)
        .at(proof.function.as_deref(), goal.clause.place.as_ref())
        .about(&goal.clause.text)
        .hint("`self_check` with `canary` tries each prover on false goals. Leave the faulty one out of `provers`.");
    Entry { goal: proof.goals.iter().any(|known| known.id == goal.id).then(|| goal.id.clone()), ..entry }
}

pub(super) fn entries(case: &Case) -> Vec<Entry> {
    let of_proof = |proof: &Proof| -> Vec<Entry> {
        let disputed = proof.goals.iter().chain(&proof.probes).filter(|goal| goal.disputed);
        disputed.map(|goal| entry(proof, goal)).collect()
    };
    case.facts.proofs.iter().chain(&case.facts.twins).flat_map(of_proof).collect()
}
