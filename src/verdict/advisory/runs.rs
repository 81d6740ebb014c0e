//! Runs of the executor that fail. They discharge nothing, and can only add items.

use crate::facts::Ending;
use crate::facts::runs::FailingRun;
use crate::plan::Level;
use crate::verdict::{Case, Code, Concern, Item};
use std::collections::BTreeSet;

pub fn failures<'a>(case: &'a Case) -> impl Iterator<Item = &'a FailingRun> {
    case.facts.runs.iter().flat_map(|runs| &runs.failures)
}

pub fn fault(failure: &FailingRun) -> Item {
    Item::of_run(if failure.alarm.is_some() { Code::AlarmNotValid } else { Code::PropertyDisproved }, failure)
}

/// Of the runs that fail at one place, the one from the nearest function.
pub fn nearest<'a>(failures: impl Iterator<Item = &'a FailingRun>) -> Vec<&'a FailingRun> {
    let mut found: Vec<&FailingRun> = failures.collect();
    found.sort_by_key(|failure| (&failure.place, &failure.text, failure.witness.trace.len()));
    found.dedup_by_key(|failure| (&failure.place, &failure.text));
    found
}

/// The function and all that it calls.
pub fn closure<'a>(case: &'a Case, function: &'a str) -> BTreeSet<&'a str> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![function]);
    while let Some(name) = waiting.pop() {
        if found.insert(name) {
            waiting.extend(case.scope.function(name).iter().flat_map(|it| &it.callees).map(String::as_str));
        }
    }
    found
}

/// Whether WP was asked for every obligation, and has ended.
pub fn claims_all(case: &Case) -> bool {
    case.question.plan.wp.is_some()
        && case.question.plan.wp.as_ref().is_none_or(|wp| wp.rte)
        && !case.question.plan.is_filtered()
        && case.facts.ending == Ending::Finished
}

/// Below the level `program`: a failing run of a function in which, and below which, nothing is open or assumed.
fn contradictions(case: &Case, items: &[&Item]) -> Vec<Item> {
    let may_explain = |item: &&Item| match item.concern {
        Concern::Safety => !matches!(item.code, Code::AssumedCalleeContract | Code::EvaNotRequested),
        Concern::Ending => case.question.plan.level.is_full() && item.code == Code::TerminationNotProved,
        Concern::Strength => false,
    };
    let is_contradicted = |failure: &&FailingRun| {
        let (mut doubts, below) = (items.iter().copied().filter(may_explain), closure(case, &failure.entry));
        if failure.is_relation {
            return doubts.next().is_none();
        }
        case.scope.function(&failure.entry).is_some()
            && !case.question.plan.has_inferred_precondition(&failure.entry)
            && !doubts.any(|item| item.function.as_deref().is_none_or(|name| below.contains(name)))
    };
    nearest(failures(case).filter(is_contradicted))
        .into_iter()
        .map(|it| Item::of_run(Code::PropertyInconsistent, it))
        .collect()
}

/// At the level `program` each failing run is one of the real program.
fn from_entry(case: &Case, found: &[Item]) -> Vec<Item> {
    let would_pass = case.question.plan.runs.is_none() && found.iter().all(|item| item.code.is_justifiable());
    let faults = failures(case).filter(|failure| !failure.is_leak() && !failure.is_stray());
    let mut items: Vec<Item> =
        faults.map(|it| if would_pass { Item::of_run(Code::PropertyInconsistent, it) } else { fault(it) }).collect();
    items.extend(failures(case).filter(|it| it.is_stray()).map(fault));
    items
}

pub fn items(case: &Case, missing: &[Item], found: &[Item]) -> Vec<Item> {
    match case.question.plan.level {
        Level::Program => from_entry(case, found),
        _ if case.question.plan.runs.is_some() => nearest(failures(case)).into_iter().map(fault).collect(),
        _ if claims_all(case) => contradictions(case, &missing.iter().chain(found).collect::<Vec<_>>()),
        _ => Vec::new(),
    }
}
