//! What a gate compares with its baseline, beside the verdict's entries: the goals that open ones had helped to prove,
//! and the code around known faults in which an edit must be looked at.

mod affected;
mod fingerprint;

pub use affected::Affected;

use crate::facts::gate::Slices;
use crate::facts::{ClauseKind, Goal, Proof};
use crate::present::{self, Entry, keys};
use crate::verdict::{Case, Code, Item, goals, levels, vacuity};
use crate::words;
use std::collections::BTreeSet;

#[derive(Debug, Clone, Default)]
pub struct Gate {
    /// Entries that the verdict does not list, as it is incomplete anyway.
    pub reopened: Vec<Entry>,
    /// The keys of those behind an open lemma, or behind a goal that never holds. There, anything would have been proved.
    pub vacuous: BTreeSet<String>,
    pub affected: Vec<Affected>,
    /// The functions in which no entry can have been missed.
    pub checked: BTreeSet<String>,
}

fn slices<'a>(case: &'a Case, function: Option<&str>) -> Option<&'a Slices> {
    case.facts.gate.slices.iter().find(|slices| Some(slices.function.as_str()) == function)
}

fn of_proof(case: &Case, proof: &Proof) -> Vec<Entry> {
    let owner = proof.function.as_deref();
    let place = owner.and_then(|name| case.scope.function(name)?.place.as_ref());
    let failed = proof.error.as_ref().map(|why| {
        let name = owner.or(proof.lemma.as_deref()).unwrap_or_default();
        let reason = format!("WP did not finish on {name} without the open goals: {}", words::clip(why, 500));
        Entry::new(Code::WpNotRun, reason).at(owner, place)
    });
    let blocking = |item: Item| (!levels::is_note(case, &item)).then(|| present::entry(case, &item));
    let fallen = goals::grouped(case, owner, proof.goals.iter().collect()).into_iter().filter_map(blocking);
    let fallen = fallen.map(|entry| Entry {
        reason: format!("{}. Its proof had assumed an open goal, which a gate does not allow", entry.reason),
        ..entry
    });
    let is_contradiction = |probe: &&Goal| probe.clause.kind == ClauseKind::SmokePrecondition && probe.is_valid();
    let vacuous =
        proof.probes.iter().filter(is_contradiction).filter_map(|probe| blocking(vacuity::contradiction(proof, probe)));
    failed.into_iter().chain(fallen).chain(vacuous).map(|entry| Entry { id: None, ..entry }).collect()
}

/// The guards of one kind at one statement are one entry, whichever of them is open.
fn reopened(case: &Case, listed: &[Entry]) -> Vec<Entry> {
    let is_same = |a: &Entry, b: &Entry| {
        (&a.function, a.feed, &a.alarm_kind) == (&b.function, b.feed, &b.alarm_kind)
            && (a.alarm_kind.is_some() || (a.code, &a.whole_clause) == (b.code, &b.whole_clause))
    };
    let mut found: Vec<Entry> = Vec::new();
    for entry in case.facts.gate.reopened.iter().flat_map(|proof| of_proof(case, proof)) {
        if !listed.iter().chain(&found).any(|other| is_same(other, &entry)) {
            found.push(entry);
        }
    }
    found.sort_by(|a, b| (&a.place, &a.goal).cmp(&(&b.place, &b.goal)));
    found
}

fn was_vacuous(case: &Case, entry: &Entry) -> bool {
    use ClauseKind::{Returns, SmokeCall, SmokeCode};
    let is_dead_end = |probe: &Goal| matches!(probe.clause.kind, Returns | SmokeCall | SmokeCode) && probe.is_valid();
    case.facts.proofs.iter().any(|proof| match proof.lemma {
        Some(_) => proof.goals.iter().any(|goal| goal.clause.kind == ClauseKind::Lemma && !goal.is_valid()),
        None => proof.function == entry.function && proof.probes.iter().any(is_dead_end),
    })
}

/// Gives the verdict's entries their fingerprints.
pub(crate) fn judge(case: &Case, incomplete: &mut [Entry], keys: &mut keys::Keys) -> Gate {
    let mut reopened = if incomplete.is_empty() { Vec::new() } else { reopened(case, incomplete) };
    keys.assign(&mut reopened);
    for entry in incomplete.iter_mut().chain(&mut reopened) {
        entry.fingerprint = fingerprint::of(entry, slices(case, entry.function.as_deref()));
    }
    let all: Vec<&Entry> = incomplete.iter().chain(&reopened).collect();
    let mut affected = affected::find(case, &all);
    affected.iter_mut().flat_map(|it| &mut it.doubt).for_each(|entry| keys.assign(std::slice::from_mut(entry)));
    let doubts = affected.iter().flat_map(|it| &it.doubt);
    let is_gap = |entry: &&Entry| matches!(entry.code, Code::WpNotRun | Code::EvaNotRun | Code::ValidUnderHyp);
    let gaps: BTreeSet<_> = all.into_iter().chain(doubts).filter(is_gap).flat_map(|entry| &entry.function).collect();
    let checked = case.scope.functions.iter().map(|function| &function.name).filter(|name| !gaps.contains(name));
    let vacuous = reopened.iter().filter(|entry| was_vacuous(case, entry)).map(|entry| entry.key.clone()).collect();
    Gate { checked: checked.cloned().collect(), vacuous, reopened, affected }
}
