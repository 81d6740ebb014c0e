//! Reviewed reasons to accept what cannot be proved. They come from a start-up flag, so no tool call can add one.

use super::Entry;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Justification {
    pub id: String,
    pub reason: String,
    /// It comes from a receipt of these very sources, so no entry has been added since it was reviewed.
    #[serde(skip)]
    pub is_for_this_text: bool,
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

    fn named(&self, id: Option<&String>) -> Option<&Justification> {
        self.0.iter().find(|known| Some(&known.id) == id)
    }

    /// Release 1 gave one id to entries that are alike, so such an id lifts an entry only if no other has it.
    fn lift(&self, entry: &Entry, all: &[Entry]) -> Entry {
        let lifted = |known: &Justification, replaces| Entry {
            justification: Some(known.reason.clone()),
            replaces,
            hint: None,
            ..entry.clone()
        };
        let namesakes = || all.iter().filter(|other| other.former_id == entry.former_id).count();
        match (self.named(entry.id.as_ref()), self.named(entry.former_id.as_ref())) {
            _ if !entry.code.is_justifiable() => entry.clone(),
            (Some(known), _) => lifted(known, None),
            (None, Some(known)) if known.is_for_this_text || namesakes() == 1 => lifted(known, Some(known.id.clone())),
            (None, Some(known)) => {
                let hint =
                    format!("{} fits {} entries, so it lifts none: justify each by its id.", known.id, namesakes());
                entry.clone().hint(hint)
            }
            (None, None) => entry.clone(),
        }
    }

    /// The entries that stay, those that are justified, and the ids that lifted nothing.
    pub(super) fn apply(&self, entries: Vec<Entry>) -> (Vec<Entry>, Vec<Entry>, Vec<String>) {
        let (justified, open): (Vec<Entry>, Vec<Entry>) =
            entries.iter().map(|entry| self.lift(entry, &entries)).partition(|entry| entry.justification.is_some());
        let is_used =
            |id: &&String| justified.iter().any(|entry| entry.replaces.as_ref().or(entry.id.as_ref()) == Some(id));
        let unused = self.0.iter().map(|known| &known.id).filter(|id| !is_used(id)).cloned().collect();
        (open, justified, unused)
    }
}
