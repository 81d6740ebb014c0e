//! Reviewed reasons to accept what cannot be proved. They come from a start-up flag, so no tool call can add one.

use super::Entry;
use serde::Deserialize;

#[derive(Debug, Clone, Deserialize)]
pub struct Justification {
    pub id: String,
    pub reason: String,
}

#[derive(Debug, Clone, Default)]
pub struct Justifications(pub Vec<Justification>);

impl Justifications {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let list: Vec<Justification> = serde_json::from_slice(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes))
            .map_err(|error| format!("it is not a JSON list of {{id, reason}}: {error}"))?;
        match list.iter().find(|justification| justification.reason.trim().is_empty()) {
            Some(empty) => Err(format!("{} has an empty reason", empty.id)),
            None => Ok(Self(list)),
        }
    }

    /// The entries that stay, those that are justified, and the ids that matched nothing.
    pub(super) fn apply(&self, entries: impl Iterator<Item = Entry>) -> (Vec<Entry>, Vec<Entry>, Vec<String>) {
        let (mut open, mut justified) = (Vec::new(), Vec::<Entry>::new());
        for entry in entries {
            match self.0.iter().find(|known| entry.code.is_justifiable() && Some(&known.id) == entry.id.as_ref()) {
                Some(known) => justified.push(Entry { justification: Some(known.reason.clone()), hint: None, ..entry }),
                None => open.push(entry),
            }
        }
        let is_used = |id: &&String| justified.iter().any(|entry| entry.id.as_ref() == Some(id));
        let unused = self.0.iter().map(|known| &known.id).filter(|id| !is_used(id)).cloned().collect();
        (open, justified, unused)
    }
}
