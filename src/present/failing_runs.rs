//! Runs that fail. Each becomes the reason of the entry that is about it, or else is an entry of its own.

use super::{Cause, Entry, goals};
use crate::facts::explanation::Witness;
use crate::facts::runs::FailingRun;
use crate::plan::Level;
use crate::verdict::advisory::runs::{claims_all, closure, failures, fault, nearest};
use crate::verdict::{Case, Code, Item, Subject};
use serde::Serialize;

/// What was tried against a pass.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct CrossCheck {
    /// Those of which some run met the precondition.
    pub functions: usize,
    pub runs: usize,
    /// Why it did not end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

pub(super) fn of_run(shown: Entry, failure: &FailingRun) -> Entry {
    let shown =
        Entry { witness: Some(failure.witness.clone()), cause: Cause::Wrong, ..shown.because(&failure.message) };
    match shown.code {
        Code::MemoryLeak => shown.hint("Free it before its last pointer is lost."),
        Code::PropertyInconsistent => {
            let run = if failure.is_relation { "a run".into() } else { format!("a run from {}", failure.entry) };
            shown.because(format!("{}; the analyses missed it, and {run} shows it", failure.message))
        }
        _ => shown,
    }
}

/// An open entry on the same line is about the run if it has its kind; an open call is about any fault of libc's.
fn likeness(entry: &Entry, failure: &FailingRun) -> Option<u8> {
    use Code::*;
    let is_open_claim = matches!(
        entry.code,
        AlarmNotValid | GoalNotValid | ProverTimeout | PropertyDisproved | UnprovedAssumption | CalleeNotProved
    );
    let is_there = entry.function.as_ref() == Some(&failure.function) && entry.place == failure.place;
    let has_its_text = entry.whole_clause.as_ref().is_some_and(|clause| clause.contains(&failure.text));
    match (&entry.alarm_kind, &failure.alarm) {
        _ if !(is_open_claim && is_there) || entry.witness.is_some() => None,
        (Some(kind), Some(alarm)) => Some(if kind == alarm { 2 } else { 0 }),
        (None, Some(_)) => Some(1),
        (None, None) => has_its_text.then_some(2),
        (Some(_), None) => None,
    }
}

/// An inferred precondition may exclude just the inputs that reach a bug. Its entry then names that bug.
fn show_what_guesses_hide(case: &Case, entries: &mut [Entry]) {
    for failure in failures(case) {
        let first_call = failure.witness.trace.first().map(|step| &step.place);
        let is_guess =
            |id: &String| case.facts.goals().any(|(_, it)| it.id == *id && goals::is_inferred_precondition(case, it));
        let hides = |entry: &&mut Entry| {
            entry.function.as_ref() == Some(&failure.entry)
                && (entry.code == Code::AssumedPrecondition
                    || (Some(&entry.place) == first_call && entry.goals.iter().any(is_guess)))
        };
        if let Some(entry) = entries.iter_mut().find(hides) {
            let line = failure.place.as_ref().map_or(0, |place| place.line);
            entry.reason = format!("at line {line} of {}, {}; {}", failure.function, failure.message, entry.reason);
            entry.witness = Some(failure.witness.clone());
            entry.cause = Cause::Wrong;
        }
    }
}

fn most_alike<'a>(entries: impl Iterator<Item = (usize, &'a Entry)>, failure: &FailingRun) -> Option<usize> {
    let alike = entries.filter_map(|(index, entry)| Some((likeness(entry, failure)?, index)));
    alike.max().map(|(_, index)| index)
}

/// Below the level `program`, a goal gets its witness from its own search. A bug that no goal is about, as in a
/// function that WP was not given, would be left behind that limit. These entries are for the reader, beside those that
/// already block. No receipt or baseline has them, as those must not depend on the luck of a search.
pub(crate) fn behind_limits(case: &Case, entries: &mut [Entry], justified: &[Entry]) -> Vec<Entry> {
    let question = case.question;
    if question.plan.level == Level::Program
        || !(question.plan.counterexamples && question.plan.gating.is_off() && claims_all(case))
    {
        return Vec::new();
    }
    let is_shown = |failure: &FailingRun, entry: &Entry| {
        let has_witness = entry.goals.iter().any(|goal| case.facts.explanations.witnesses.contains_key(goal));
        let is_its_loop = entry.code == Code::TerminationNotProved && entry.place == failure.place;
        entry.function.as_ref() == Some(&failure.function) && (has_witness || entry.witness.is_some() || is_its_loop)
    };
    // A justification may assume what the run breaks.
    let is_fair = |failure: &&FailingRun| {
        let below = closure(case, &failure.entry);
        let is_below = |entry: &Entry| entry.function.as_deref().is_some_and(|name| below.contains(name));
        failure.is_allowed
            && !case.question.plan.has_inferred_precondition(&failure.entry)
            && entries.iter().any(is_below)
            && !justified.iter().any(is_below)
    };
    let hidden = nearest(failures(case).filter(is_fair).filter(|it| !entries.iter().any(|entry| is_shown(it, entry))));
    let unless_attached = |failure: &FailingRun| match most_alike(entries.iter().enumerate(), failure) {
        Some(index) => {
            entries[index].witness = Some(Witness {
                remark: Some(format!("On the witness, {}.", failure.message)),
                ..failure.witness.clone()
            });
            None
        }
        None => Some(super::entry(case, &fault(failure))),
    };
    hidden.into_iter().filter_map(unless_attached).collect()
}

/// At the level `program`, gives each failing run to the entry that is about it. `behind` is as in `repeats`.
pub(super) fn attach(case: &Case, items: &[Item], entries: &mut [Entry], behind: &mut [Option<usize>]) {
    if case.question.plan.level != Level::Program {
        return show_what_guesses_hide(case, entries);
    }
    for (own, item) in items.iter().enumerate() {
        let Subject::Run(failure) = &item.subject else { continue };
        if failure.is_leak() || failure.is_stray() {
            continue;
        }
        // Eva stops following an operation that always fails. Beside the failure, that is no news.
        let is_there = |it: &Item| it.code == Code::EvaNotRun && it.place.is_some() && it.place == failure.place;
        behind.iter_mut().zip(items).filter(|(_, it)| is_there(it)).for_each(|(slot, _)| *slot = Some(own));
        if let Some(index) = most_alike(entries.iter().enumerate().filter(|(at, _)| behind[*at].is_none()), failure) {
            entries[index].reason = failure.message.clone();
            entries[index].witness = Some(failure.witness.clone());
            behind[own] = Some(index);
        }
    }
    let explored = case.facts.runs.as_ref().and_then(|runs| runs.explored.as_ref());
    let is_open =
        |entry: &&mut Entry| entry.witness.is_none() && (entry.code == Code::AlarmNotValid || entry.goal.is_some());
    entries.iter_mut().filter(is_open).for_each(|entry| entry.explored = explored.cloned());
}

pub(crate) fn cross_check(case: &Case) -> Option<CrossCheck> {
    let runs = case.facts.runs.as_ref().filter(|runs| runs.error.is_some() || !runs.runs.is_empty())?;
    let counts = || {
        runs.runs
            .iter()
            .filter(|(name, _)| case.question.plan.runs.is_some() || case.scope.function(name).is_some())
            .map(|(_, count)| *count)
    };
    Some(CrossCheck {
        functions: counts().filter(|count| *count > 0).count(),
        runs: counts().sum(),
        error: runs.error.clone(),
    })
}

/// How far a check by runs alone went.
pub(super) fn explored(case: &Case) -> Option<String> {
    let runs = case.facts.runs.as_ref().filter(|runs| runs.failures.iter().all(|it| it.is_leak() || it.is_stray()))?;
    let counted = cross_check(case)
        .filter(|tried| tried.error.is_none())
        .map(|tried| format!("no failure in {} runs", tried.runs));
    runs.exhausted.then(|| "no failure in any execution".into()).or(runs.explored.clone()).or(counted)
}
