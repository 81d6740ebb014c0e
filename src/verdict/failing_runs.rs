//! Runs that fail. Each becomes the reason of the entry that is about it, or else an entry of its own.

use super::gate::Feed;
use super::{Case, Cause, Code, Concern, Entry};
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
    let is_allocator = |name: &String| matches!(name.as_str(), "malloc" | "calloc" | "realloc" | "strdup" | "strndup");
    let allocates = case.scope.functions.iter().flat_map(|function| &function.libc_callees).any(is_allocator);
    let is_ruled_out = !allocates || case.facts.runs.as_ref().is_some_and(|runs| runs.exhausted);
    if case.question.strict_leaks && entries.is_empty() && !is_ruled_out {
        let entry = Entry::new(Code::MemoryLeak, "not every execution could be run, so a leak is not ruled out");
        entries.push(entry.hint("Bound the inputs and the loops of the harness."));
    }
    entries
}

fn is_leak(failure: &FailingRun) -> bool {
    failure.alarm.as_deref() == Some("leak")
}

pub(super) fn confirm(case: &Case, entries: &mut Vec<Entry>) {
    if case.question.level != Level::Program {
        return show_what_guesses_hide(case, entries);
    }
    let would_pass = entries.iter().all(|entry| entry.code.is_justifiable());
    for failure in failures(case).filter(|failure| !is_leak(failure)) {
        // Eva says of an access that always fails that it found no valid target. No execution is missed.
        let is_its_echo =
            |entry: &Entry| entry.code == Code::EvaNotRun && entry.reason.contains("target addresses were invalid");
        entries.retain(|entry| !(is_its_echo(entry) && entry.place == failure.place));
        let alike = entries.iter_mut().filter_map(|entry| Some((likeness(entry, failure)?, entry)));
        match alike.max_by_key(|(likeness, _)| *likeness) {
            Some((_, entry)) => {
                entry.reason = failure.message.clone();
                entry.witness = Some(failure.witness.clone());
            }
            None if would_pass => entries.push(contradiction(failure)),
            None => {
                let code = if failure.alarm.is_some() { Code::AlarmNotValid } else { Code::PropertyDisproved };
                entries.push(entry_of(code, failure.message.clone(), failure));
            }
        }
    }
    let explored = case.facts.runs.as_ref().and_then(|runs| runs.explored.as_ref());
    let is_open =
        |entry: &&mut Entry| entry.witness.is_none() && (entry.code == Code::AlarmNotValid || entry.goal.is_some());
    entries.iter_mut().filter(is_open).for_each(|entry| entry.explored = explored.cloned());
    entries.extend(leaks(case));
}

fn contradiction(failure: &FailingRun) -> Entry {
    let reason = format!("{}; the analyses missed it, and a run from {} shows it", failure.message, failure.entry);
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

/// A function may assume the invariants of high-level properties, which runs know nothing of.
fn are_fair(case: &Case) -> bool {
    case.question.level == Level::Program || case.scope.properties.is_empty()
}

/// Below the level `program`: a failing run of a function in which, and below which, nothing is open or assumed.
pub(super) fn contradictions(case: &Case, entries: &[Entry]) -> Vec<Entry> {
    let claims_all = case.question.wants_wp && case.question.rte && !case.question.filtered;
    if case.question.level == Level::Program || !(claims_all && are_fair(case)) || case.facts.ending != Ending::Finished
    {
        return Vec::new();
    }
    let may_explain = |entry: &&Entry| match entry.concern {
        Concern::Safety => !matches!(entry.code, Code::AssumedCalleeContract | Code::EvaNotRequested),
        Concern::Ending => case.question.level.is_full() && entry.code == Code::TerminationNotProved,
        Concern::Strength => false,
    };
    let is_contradicted = |failure: &&FailingRun| {
        let below = closure(case, &failure.entry);
        let is_below = |entry: &Entry| entry.function.as_deref().is_none_or(|name| below.contains(name));
        case.scope.function(&failure.entry).is_some()
            && !case.has_inferred_precondition(&failure.entry)
            && !entries.iter().filter(may_explain).any(is_below)
    };
    let mut found: Vec<&FailingRun> = failures(case).filter(is_contradicted).collect();
    // Of the runs that fail at one place, the one from the nearest function.
    found.sort_by_key(|failure| (&failure.place, &failure.text, failure.witness.trace.len()));
    found.dedup_by_key(|failure| (&failure.place, &failure.text));
    found.into_iter().map(contradiction).collect()
}

pub(super) fn cross_check(case: &Case) -> Option<CrossCheck> {
    let runs = case.facts.runs.as_ref().filter(|runs| runs.error.is_none() && are_fair(case))?;
    let counts = || runs.runs.iter().filter(|(name, _)| case.scope.function(name).is_some()).map(|(_, count)| *count);
    Some(CrossCheck { functions: counts().filter(|count| *count > 0).count(), runs: counts().sum() })
}

pub(super) fn caveat(case: &Case) -> Option<String> {
    match case.facts.runs.as_ref().and_then(|runs| runs.error.as_ref()) {
        Some(error) => Some(format!("the cross-check by runs: {error}")),
        None => case.question.no_cross_check.then(|| "the cross-check by runs: it was turned off".into()),
    }
}
