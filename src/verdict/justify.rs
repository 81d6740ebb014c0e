//! Reviewed reasons to accept what cannot be proved. They come from a start-up flag, so no tool call can add one.

use super::{Code, Entry};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Justification {
    pub id: String,
    pub reason: String,
    /// From a receipt of these very sources: the entry that it lifted, to which another release gives another id.
    #[serde(skip)]
    pub lifted: Option<Lifted>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lifted {
    pub code: Code,
    pub function: Option<String>,
    pub clause: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Justifications(pub Vec<Justification>);

impl Justifications {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let list: Vec<Justification> =
            crate::json::parse(bytes).map_err(|error| format!("it is not a JSON list of {{id, reason}}: {error}"))?;
        match list.iter().find(|justification| justification.reason.trim().is_empty()) {
            Some(empty) => Err(format!("{} has an empty reason", empty.id)),
            None => Ok(Self(list)),
        }
    }

    /// The entries that stay, those that are justified, and the ids that lifted nothing.
    pub(super) fn apply(&self, mut entries: Vec<Entry>) -> (Vec<Entry>, Vec<Entry>, Vec<String>) {
        let mut unused = Vec::new();
        let names = |known: &Justification, entry: &Entry| entry.id.as_ref() == Some(&known.id);
        let (current, others): (Vec<_>, Vec<_>) =
            self.0.iter().partition(|known| entries.iter().any(|entry| names(known, entry)));
        for known in current.into_iter().chain(others) {
            let was_lifted = |entry: &Entry| {
                let here = Lifted { code: entry.code, function: entry.function.clone(), clause: entry.clause.clone() };
                entry.id.is_some() && entry.justification.is_none() && known.lifted == Some(here)
            };
            let by_id = entries.iter().position(|entry| names(known, entry));
            match by_id.or_else(|| entries.iter().position(was_lifted)).map(|index| &mut entries[index]) {
                Some(entry) => (entry.justification, entry.hint) = (Some(known.reason.clone()), None),
                None => unused.push(known),
            }
        }
        let (justified, mut open): (Vec<Entry>, Vec<Entry>) =
            entries.into_iter().partition(|entry| entry.justification.is_some());
        for entry in open.iter_mut().filter(|entry| entry.id.is_some()) {
            let has_its_code = |known: &&&Justification| known.id.split(':').next() == Some(entry.code.name());
            entry.unmatched_justifications = unused.iter().filter(has_its_code).map(|known| (*known).clone()).collect();
        }
        (open, justified, unused.into_iter().map(|known| known.id.clone()).collect())
    }
}
