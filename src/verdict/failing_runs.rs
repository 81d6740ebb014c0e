//! Runs that fail. Each becomes the reason of the entry that is about it, or else an entry of its own.

use super::gate::Feed;
use super::{Case, Cause, Code, Concern, Entry};
use crate::facts::explanation::Witness;
use crate::facts::runs::FailingRun;
use crate::facts::{ClauseKind, Ending};
use crate::plan::Level;
use serde::Serialize;
use std::collections::BTreeSet;

/// What was tried against a pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct CrossCheck {
    /// Those of which some run met the precondition.
    pub functions: usize,
    pub runs: usize,
}

fn failures<'a>(case: &'a Case) -> impl Iterator<Item = &'a FailingRun> {
    case.facts.runs.iter().flat_map(|runs| &runs.failures)
}

fn entry_of(code: Code, reason: String, failure: &FailingRun) -> Entry {
    let entry = Entry::new(code, reason).at(Some(&failure.function), failure.place.as_ref()).about(&failure.text);
    Entry {
        function: entry.function.clone().filter(|_| !failure.is_relation),
        feed: Feed::of(failure.kind.unwrap_or(ClauseKind::Guard), failure.alarm.as_deref(), failure.stmt_id),
        alarm_kind: failure.alarm.clone(),
        witness: Some(failure.witness.clone()),
        cause: Cause::Wrong,
        ..entry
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
            |id: &String| case.facts.goals().any(|(_, it)| it.id == *id && case.is_inferred_precondition(it));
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

fn leaks(case: &Case) -> Vec<Entry> {
    let hint = "Free it before its last pointer is lost.";
    let found = failures(case).filter(|failure| is_leak(failure));
    let mut entries: Vec<Entry> =
        found.map(|it| entry_of(Code::MemoryLeak, it.message.clone(), it).hint(hint)).collect();
    let is_ruled_out = case.facts.runs.as_ref().is_some_and(|runs| runs.exhausted || runs.may_allocate == Some(false));
    if case.question.strict_leaks && entries.is_empty() && !is_ruled_out {
        let entry = Entry::new(Code::MemoryLeak, "not every execution could be run, so a leak is not ruled out");
        entries.push(entry.hint("Bound the inputs and the loops of the harness."));
    }
    entries
}

fn is_leak(failure: &FailingRun) -> bool {
    failure.alarm.as_deref() == Some("leak")
}

/// A pointer to no object that is never accessed is outside the promise, so it is only a note.
pub(super) const STRAY_POINTER: &str = "stray_pointer";

fn is_stray(failure: &FailingRun) -> bool {
    failure.alarm.as_deref() == Some(STRAY_POINTER)
}

fn fault(failure: &FailingRun) -> Entry {
    let code = if failure.alarm.is_some() { Code::AlarmNotValid } else { Code::PropertyDisproved };
    entry_of(code, failure.message.clone(), failure)
}

fn most_alike<'a>(entries: &'a mut [Entry], failure: &FailingRun) -> Option<&'a mut Entry> {
    let alike = entries.iter_mut().filter_map(|entry| Some((likeness(entry, failure)?, entry)));
    alike.max_by_key(|(likeness, _)| *likeness).map(|(_, entry)| entry)
}

/// Of the runs that fail at one place, the one from the nearest function.
fn nearest<'a>(failures: impl Iterator<Item = &'a FailingRun>) -> Vec<&'a FailingRun> {
    let mut found: Vec<&FailingRun> = failures.collect();
    found.sort_by_key(|failure| (&failure.place, &failure.text, failure.witness.trace.len()));
    found.dedup_by_key(|failure| (&failure.place, &failure.text));
    found
}

/// Below the level `program`, a goal gets its witness from its own search. A bug that no goal is about, as in a
/// function that WP was not given, would be left behind that limit. These entries are for the reader, beside those that
/// already block. No receipt or baseline has them, as those must not depend on the luck of a search.
pub(super) fn behind_limits(case: &Case, entries: &mut [Entry], justified: &[Entry]) -> Vec<Entry> {
    let question = case.question;
    if question.level == Level::Program || !(question.explains && question.gating.is_off() && claims_all(case)) {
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
            && !case.has_inferred_precondition(&failure.entry)
            && entries.iter().any(is_below)
            && !justified.iter().any(is_below)
    };
    let hidden = nearest(failures(case).filter(is_fair).filter(|it| !entries.iter().any(|entry| is_shown(it, entry))));
    let unless_attached = |failure: &FailingRun| match most_alike(entries, failure) {
        Some(entry) => {
            entry.witness = Some(Witness {
                remark: Some(format!("On the witness, {}.", failure.message)),
                ..failure.witness.clone()
            });
            None
        }
        None => Some(fault(failure)),
    };
    hidden.into_iter().filter_map(unless_attached).collect()
}

pub(super) fn confirm(case: &Case, entries: &mut Vec<Entry>) {
    if case.question.level != Level::Program {
        if case.question.only_runs {
            entries.extend(nearest(failures(case)).into_iter().map(fault));
        }
        return show_what_guesses_hide(case, entries);
    }
    let would_pass = !case.question.only_runs && entries.iter().all(|entry| entry.code.is_justifiable());
    for failure in failures(case).filter(|failure| !is_leak(failure) && !is_stray(failure)) {
        // Eva stops following an operation that always fails. Beside the failure, that is no news.
        entries
            .retain(|entry| !(entry.code == Code::EvaNotRun && entry.place.is_some() && entry.place == failure.place));
        match most_alike(entries, failure) {
            Some(entry) => {
                entry.reason = failure.message.clone();
                entry.witness = Some(failure.witness.clone());
            }
            None => entries.push(if would_pass { contradiction(failure) } else { fault(failure) }),
        }
    }
    let explored = case.facts.runs.as_ref().and_then(|runs| runs.explored.as_ref());
    let is_open =
        |entry: &&mut Entry| entry.witness.is_none() && (entry.code == Code::AlarmNotValid || entry.goal.is_some());
    entries.iter_mut().filter(is_open).for_each(|entry| entry.explored = explored.cloned());
    entries.extend(leaks(case));
    entries.extend(failures(case).filter(|failure| is_stray(failure)).map(fault));
}

fn contradiction(failure: &FailingRun) -> Entry {
    let run = if failure.is_relation { "a run".into() } else { format!("a run from {}", failure.entry) };
    let reason = format!("{}; the analyses missed it, and {run} shows it", failure.message);
    entry_of(Code::PropertyInconsistent, reason, failure)
}

fn closure<'a>(case: &'a Case, function: &'a str) -> BTreeSet<&'a str> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![function]);
    while let Some(name) = waiting.pop() {
        if found.insert(name) {
            waiting.extend(case.scope.function(name).iter().flat_map(|it| &it.callees).map(String::as_str));
        }
    }
    found
}

fn claims_all(case: &Case) -> bool {
    case.question.wants_wp && case.question.rte && !case.question.filtered && case.facts.ending == Ending::Finished
}

/// Below the level `program`: a failing run of a function in which, and below which, nothing is open or assumed.
pub(super) fn contradictions(case: &Case, entries: &[Entry]) -> Vec<Entry> {
    if case.question.level == Level::Program || !claims_all(case) {
        return Vec::new();
    }
    let may_explain = |entry: &&Entry| match entry.concern {
        Concern::Safety => !matches!(entry.code, Code::AssumedCalleeContract | Code::EvaNotRequested),
        Concern::Ending => case.question.level.is_full() && entry.code == Code::TerminationNotProved,
        Concern::Strength => false,
    };
    let is_contradicted = |failure: &&FailingRun| {
        if failure.is_relation {
            return entries.iter().all(|entry| !may_explain(&entry));
        }
        let below = closure(case, &failure.entry);
        let is_below = |entry: &Entry| entry.function.as_deref().is_none_or(|name| below.contains(name));
        case.scope.function(&failure.entry).is_some()
            && !case.has_inferred_precondition(&failure.entry)
            && !entries.iter().filter(may_explain).any(is_below)
    };
    nearest(failures(case).filter(is_contradicted)).into_iter().map(contradiction).collect()
}

pub(super) fn cross_check(case: &Case) -> Option<CrossCheck> {
    let runs = case.facts.runs.as_ref().filter(|runs| runs.error.is_none() && !runs.runs.is_empty())?;
    let counts = || {
        runs.runs
            .iter()
            .filter(|(name, _)| case.question.only_runs || case.scope.function(name).is_some())
            .map(|(_, count)| *count)
    };
    Some(CrossCheck { functions: counts().filter(|count| *count > 0).count(), runs: counts().sum() })
}

/// How far a check by runs alone went.
pub(super) fn explored(case: &Case) -> Option<String> {
    let runs = case.facts.runs.as_ref().filter(|runs| runs.failures.iter().all(|it| is_leak(it) || is_stray(it)))?;
    let counted = cross_check(case).map(|tried| format!("no failure in {} runs", tried.runs));
    runs.exhausted.then(|| "no failure in any execution".into()).or(runs.explored.clone()).or(counted)
}

pub(super) fn caveat(case: &Case) -> Option<String> {
    match case.facts.runs.as_ref().and_then(|runs| runs.error.as_ref()) {
        Some(error) => Some(format!("the cross-check by runs: {error}")),
        None => case.question.no_cross_check.then(|| "the cross-check by runs: it was turned off".into()),
    }
}
