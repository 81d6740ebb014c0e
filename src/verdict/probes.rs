//! Smoke tests and contract probes: goals whose proof shows that code is dead or a contract says too little.

use super::{Case, Code, Concern, Entry};
use crate::facts::{ClauseKind, FindingKind, Goal, Proof};

fn entry(proof: &Proof, probe: &Goal, code: Code, reason: &str, hint: &str) -> Entry {
    let reason =
        probe.clause.behavior.as_ref().map_or(reason.to_owned(), |name| format!("in behavior {name}, {reason}"));
    Entry::new(code, reason)
        .at(proof.function.as_deref(), probe.clause.place.as_ref())
        .about(&probe.clause.text)
        .hint(hint)
}

pub(super) fn contradiction(proof: &Proof, probe: &Goal) -> Entry {
    let reason = "no input meets this, so every claim under it holds vacuously";
    entry(proof, probe, Code::VacuousContract, reason, "Remove the contradiction, or the behavior.")
}

fn in_function(case: &Case, proof: &Proof, failures: &[Entry]) -> Vec<Entry> {
    let proved = |kind| proof.probes.iter().filter(move |probe| probe.clause.kind == kind && probe.is_valid());
    let contradiction = |probe| contradiction(proof, probe);
    // A false lemma proves every probe.
    if failures.iter().any(|failure| failure.code == Code::LemmaNotProved) {
        return Vec::new();
    }
    if let Some(probe) = proved(ClauseKind::SmokePrecondition).find(|probe| probe.clause.behavior.is_none()) {
        return vec![contradiction(probe)];
    }
    let mut entries: Vec<Entry> = proved(ClauseKind::SmokePrecondition).map(contradiction).collect();
    let impossible: Vec<_> = proved(ClauseKind::SmokePrecondition).map(|probe| &probe.clause.behavior).collect();
    // An open goal is assumed by those after it. If it is false, it alone makes the rest look dead.
    let function = proof.function.as_deref().unwrap_or_default();
    let callees = case.scope.function(function).map(|found| found.callees.as_slice()).unwrap_or_default();
    let may_mislead = |failure: &Entry| {
        !failure.code.is_justifiable()
            && failure.function.as_ref().is_none_or(|name| name == function || callees.contains(name))
    };
    if failures.iter().any(may_mislead) {
        return entries;
    }
    let mut dead: Vec<&Goal> = proved(ClauseKind::SmokeCall).chain(proved(ClauseKind::SmokeCode)).collect();
    dead.sort_by_key(|probe| (probe.clause.stmt_id, probe.clause.kind == ClauseKind::SmokeCall));
    let is_live = |id: u32| proof.probes.iter().any(|probe| probe.clause.stmt_id == Some(id) && !probe.is_valid());
    let mut previous: Option<u32> = None;
    for probe in &dead {
        let id = probe.clause.stmt_id.unwrap_or_default();
        // Dead statements with no live one between them are one region.
        if previous.is_none_or(|previous| (previous..id).skip(1).any(is_live)) {
            let (reason, hint) = match probe.clause.kind {
                ClauseKind::SmokeCall => (
                    "nothing after this call is reachable, so every later claim holds vacuously",
                    "The callee's postcondition cannot hold here: mend it.",
                ),
                _ => (
                    "this code is unreachable under the precondition, so nothing in it is checked",
                    "Remove it, widen the `requires`, or mark it with `//@ assert \\false;`.",
                ),
            };
            // A contract that is only assumed, and cannot hold, hides every fault after its call.
            let is_assumed = probe.clause.kind == ClauseKind::SmokeCall && probe.clause.callee.is_some();
            let concern = if is_assumed { Concern::Safety } else { Concern::Strength };
            entries.push(Entry { concern, ..entry(proof, probe, Code::PropertyDead, reason, hint) });
        }
        previous = Some(id);
    }
    // A function that cannot return makes every premise look impossible; that has its own entry.
    let never_returns = proved(ClauseKind::Returns).next().is_some();
    if never_returns
        && dead.is_empty()
        && failures.iter().all(|failure| failure.function.as_deref() != Some(function))
        && !case.has_finding(function, &[FindingKind::LoopWithoutVariant, FindingKind::GotoCycle])
    {
        let probes = proved(ClauseKind::Returns);
        entries.extend(probes.map(|probe| {
            entry(
                proof,
                probe,
                Code::VacuousContract,
                "the function never returns, so its postconditions hold vacuously",
                "An assumption on every path is false: mend it.",
            )
        }));
    }
    let hollow =
        proved(ClauseKind::Premise).filter(|probe| !never_returns && !impossible.contains(&&probe.clause.behavior));
    entries.extend(hollow.map(|probe| {
        let reason = "the premise of this postcondition never holds, so it says nothing";
        let hollow = entry(proof, probe, Code::VacuousContract, reason, "Mend the premise, or remove the clause.");
        Entry { concern: Concern::Strength, ..hollow }
    }));
    let has_choice = !never_returns
        && proved(ClauseKind::UniqueResult).next().is_none()
        && !entries.iter().any(|entry| entry.code == Code::VacuousContract);
    entries.extend(proved(ClauseKind::FewResults).filter(|_| has_choice).map(|probe| {
        let reason = "the contract holds \\result to a few values, and is not proved to say which one";
        entry(
            proof,
            probe,
            Code::ResultUnconstrained,
            reason,
            "Say when each value is returned: `ensures \\result == 1 <==> ...`.",
        )
    }));
    entries
}

pub(super) fn entries(case: &Case, failures: &[Entry]) -> Vec<Entry> {
    case.facts.proofs.iter().flat_map(|proof| in_function(case, proof, failures)).collect()
}
