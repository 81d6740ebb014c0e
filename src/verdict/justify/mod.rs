//! Reviewed reasons to accept what cannot be proved. They come from a start-up flag, so no tool call can add one.
//! This folder is trusted only when one is given: otherwise its ids and groups are only shown.

pub(super) mod identity;
pub(super) mod links;

use super::{Code, Item, Standing};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Justification {
    pub id: String,
    pub reason: String,
    /// From a receipt of these very sources: the item that it lifted, to which another release gives another id.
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

    /// Each justification lifts at most one item. Gives the ids that lifted none.
    pub(super) fn apply(&self, items: &mut [Item]) -> Vec<String> {
        let mut unused = Vec::new();
        let names = |known: &Justification, item: &Item| item.id.as_ref() == Some(&known.id);
        let (current, others): (Vec<_>, Vec<_>) =
            self.0.iter().partition(|known| items.iter().any(|item| names(known, item)));
        for known in current.into_iter().chain(others) {
            let was_lifted = |item: &Item| {
                let here = Lifted { code: item.code, function: item.function.clone(), clause: item.short_clause() };
                item.id.is_some() && item.blocks() && known.lifted == Some(here)
            };
            let by_id = items.iter().position(|item| names(known, item));
            match by_id.or_else(|| items.iter().position(was_lifted)).map(|index| &mut items[index]) {
                Some(item) => item.standing = Standing::Justified(known.reason.clone()),
                None => unused.push(known),
            }
        }
        for item in items.iter_mut().filter(|item| item.id.is_some() && item.blocks()) {
            let has_its_code = |known: &&&Justification| known.id.split(':').next() == Some(item.code.name());
            item.unmatched_justifications = unused.iter().filter(has_its_code).map(|known| (*known).clone()).collect();
        }
        unused.into_iter().map(|known| known.id.clone()).collect()
    }
}
