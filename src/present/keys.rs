//! The name of an entry in a baseline. It holds no place, and nothing of the code around the entry.

use super::Entry;
use crate::digest::sha256_of_parts;
use crate::verdict::Code;
use std::collections::HashMap;

/// Which of these an open goal gets depends on time, on Eva's reach, and on whether the function has callers.
pub(crate) fn family(code: Code) -> Code {
    use Code::*;
    match code {
        ProverTimeout | AlarmNotValid | PropertyDisproved | CalleeNotProved | UnprovedAssumption => GoalNotValid,
        other => other,
    }
}

/// Frama-C numbers its temporaries, and locals of one name, through the function.
fn without_numbering(clause: &str) -> String {
    let words = clause.split_inclusive(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let bare = |word: &str| {
        let (name, rest) = word.split_at(word.trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && c != '_').len());
        match name.rsplit_once('_') {
            Some((stem, number))
                if !stem.is_empty() && number.parse::<u32>().is_ok() && stem == stem.to_lowercase() =>
            {
                format!("{stem}{rest}")
            }
            _ => word.to_owned(),
        }
    };
    words.map(bare).collect()
}

pub(crate) fn subject(entry: &Entry) -> String {
    match entry.whole_clause.as_ref().or(entry.clause.as_ref()) {
        Some(clause) => without_numbering(clause),
        None if entry.function.is_some() && matches!(entry.code, Code::WpNotRun | Code::EvaNotRun) => String::new(),
        None => entry.reason.replace(|c: char| c.is_ascii_digit(), ""),
    }
}

const DIGITS: usize = 12;

fn stem(entry: &Entry) -> String {
    let owner = entry.function.as_deref().or(entry.place.as_ref().map(|place| place.file.as_str()));
    let digest = sha256_of_parts([family(entry.code).name(), owner.unwrap_or_default(), &subject(entry)]);
    format!("{}{}", entry.function.as_ref().map_or(String::new(), |name| format!("{name}:")), &digest[..DIGITS])
}

/// What the keys of entries that are alike have in common.
pub fn without_rank(key: &str) -> &str {
    key.rsplit_once(':').filter(|(_, last)| last.len() < DIGITS).map_or(key, |(stem, _)| stem)
}

pub fn function(key: &str) -> Option<&str> {
    without_rank(key).split_once(':').map(|(name, _)| name)
}

/// Counts the entries that are alike, so one more of them is one new key.
#[derive(Default)]
pub(crate) struct Keys(HashMap<String, usize>);

impl Keys {
    pub fn assign(&mut self, entries: &mut [Entry]) {
        for entry in entries {
            let stem = stem(entry);
            entry.key = match *self.0.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => stem,
                rank => format!("{stem}:{rank}"),
            };
        }
    }
}
