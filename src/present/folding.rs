//! Entries as a result shows them: one for each cause, the most useful first, in the user's names. Receipts and
//! baselines hold them unfolded.

use super::{Cause, Entry};
use crate::facts::Facts;
use crate::facts::explanation::{Explanations, Names};
use crate::plan::Plan;
use crate::verdict::Code;
use serde::{Serialize, Serializer};

/// What entries of one function have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Root {
    /// One fix closes them.
    Fix,
    /// The function says nothing of the pointers that it takes.
    Precondition,
    /// Each has a witness; those that one run breaks are one.
    Run,
    /// A loop or a callee leaves too little known.
    Loop,
}

const MOST_LISTED: usize = 12;

fn has_same_cause(head: &Entry, other: &Entry) -> bool {
    let breaks = |a: &Entry, b: &Entry| {
        a.witness.as_ref().is_some_and(|witness| b.goals.iter().any(|goal| witness.also_breaks.contains(goal)))
    };
    head.function == other.function
        && other.unmatched_justifications.is_empty()
        && head.root == other.root
        && match head.root {
            Some(Root::Run) => head.code == other.code && head.code != Code::PropertyNotProved && breaks(head, other),
            root => root.is_some(),
        }
}

fn in_users_names(text: &str, names: &Names) -> String {
    let returned = text.strip_prefix("__retres = ").map(|value| format!("return {value}"));
    let text = returned.as_deref().unwrap_or(text);
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut is_member = false;
    let piece = |piece: &str| {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        let meant = names.get(word).filter(|_| !is_member).map_or(word, String::as_str);
        is_member = piece == ">" || piece.ends_with('.');
        format!("{meant}{}", &piece[word.len()..])
    };
    text.split_inclusive(|c| !is_in_word(c)).map(piece).collect()
}

pub fn renamed(mut entry: Entry, explanations: &Explanations) -> Entry {
    if let Some(names) = entry.function.as_ref().and_then(|function| explanations.names.get(function)) {
        let values = entry.witness.iter_mut().flat_map(|witness| &mut witness.values).map(|value| &mut value.name);
        entry.clause.iter_mut().chain(values).for_each(|text| *text = in_users_names(text, names));
    }
    entry
}

/// A run from the entry point that fails comes first; then what did not run, as it explains the rest.
fn rank(entry: &Entry) -> (bool, Cause, bool) {
    let did_not_run = matches!(entry.code, Code::EvaNotRun | Code::WpNotRun | Code::Unfinished | Code::WpStillRunning);
    let cause = if did_not_run { Cause::Input } else { entry.cause };
    let is_traced = entry.witness.as_ref().is_some_and(|witness| !witness.trace.is_empty());
    (!is_traced, cause, cause != Cause::Input && entry.fix.is_none())
}

pub fn shown(plan: &Plan, facts: &Facts, entries: &[Entry]) -> Vec<Entry> {
    if plan.counterexamples { fold(entries, &facts.explanations) } else { entries.to_vec() }
}

fn fold(entries: &[Entry], explanations: &Explanations) -> Vec<Entry> {
    let mut entries: Vec<Entry> = entries.iter().map(|entry| renamed(entry.clone(), explanations)).collect();
    entries.sort_by_key(rank);
    let mut heads: Vec<Entry> = Vec::new();
    for entry in entries {
        match heads.iter_mut().find(|head| has_same_cause(head, &entry)) {
            Some(head) => {
                head.also.push(entry);
                head.explains = Some(head.also.len());
            }
            None => heads.push(entry),
        }
    }
    heads
}

pub fn unfold(entries: &[Entry]) -> Vec<Entry> {
    let alone = |entry: &Entry| Entry { explains: None, also: Vec::new(), ..entry.clone() };
    entries.iter().flat_map(|head| std::iter::once(head).chain(&head.also).map(alone)).collect()
}

#[derive(Serialize)]
struct Brief<'a> {
    code: Code,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clause: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
}

/// The first few, and every one that can be justified.
pub(super) fn briefly<S: Serializer>(entries: &[Entry], out: S) -> Result<S::Ok, S::Error> {
    let listed = entries.iter().enumerate().filter(|(rank, entry)| *rank < MOST_LISTED || entry.id.is_some());
    out.collect_seq(listed.map(|(_, entry)| Brief {
        code: entry.code,
        line: entry.place.as_ref().map(|place| place.line),
        clause: entry.clause.as_ref().map(|clause| crate::words::clip(clause, 80)),
        id: entry.id.as_deref(),
    }))
}

/// For the views that are prose.
pub fn others(entry: &Entry) -> Option<String> {
    let mut lines: Vec<u32> = entry.also.iter().filter_map(|other| Some(other.place.as_ref()?.line)).collect();
    lines.sort_unstable();
    lines.dedup();
    let lines: Vec<String> = lines.iter().map(u32::to_string).collect();
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    Some(format!("{} more with the same cause, at {noun} {}", entry.explains?, lines.join(", ")))
}
