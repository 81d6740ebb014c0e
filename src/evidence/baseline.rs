//! The entries that a team has accepted for now. A baseline changes an exit status, and never a verdict.

use crate::failure::{Failure, Kind, Result};
use crate::paths;
use crate::plan::Level;
use crate::verdict::{Code, Entry};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const SCHEMA: &str = "frama-c-mcp.baseline.v1";

/// Only the key is read; the rest is for the reviewer, and holds no line that could move.
#[derive(Serialize, Deserialize)]
struct Known {
    key: String,
    #[serde(default)]
    code: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clause: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Baseline {
    schema: String,
    level: Level,
    entries: Vec<Known>,
}

#[derive(Debug, Serialize)]
pub struct Comparison {
    /// How many of the entries it holds.
    pub known: usize,
    /// Its keys that are entries no more.
    pub fixed: Vec<String>,
}

/// Such an entry hides whatever the analyses would have found.
fn hides_everything(entry: &Entry) -> bool {
    use Code::*;
    match entry.code {
        LoadFailed | NothingToCheck | WpStillRunning | Unfinished | ShardOnly => true,
        RteDisabled | EvaNotRequested | WpNotRequested => true,
        WpNotRun | EvaNotRun => entry.function.is_none(),
        _ => false,
    }
}

impl Baseline {
    pub fn of(level: Level, entries: &[Entry]) -> Result<Self> {
        if let Some(entry) = entries.iter().find(|entry| hides_everything(entry)) {
            let message = format!("no baseline is written from this run: {} [{}]", entry.reason, entry.code.name());
            return Err(Failure::new(Kind::Refused, message));
        }
        let known = |entry: &Entry| Known {
            key: entry.key.clone(),
            code: entry.code.name().into(),
            file: entry.place.as_ref().map(|place| place.file.clone()),
            clause: entry.clause.clone(),
        };
        let mut entries: Vec<Known> = entries.iter().map(known).collect();
        entries.sort_by(|a, b| a.key.cmp(&b.key));
        Ok(Self { schema: SCHEMA.into(), level, entries })
    }

    pub fn read(file: &str) -> Result<Self> {
        let refuse = |why: String| {
            Failure::argument(format!("--baseline: cannot use {file}: {why}")).hint("--write-baseline writes one.")
        };
        let bytes = paths::read_regular(file).map_err(|error| refuse(error.to_string()))?;
        let baseline: Self = serde_json::from_slice(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes))
            .map_err(|error| refuse(error.to_string()))?;
        if baseline.schema == SCHEMA { Ok(baseline) } else { Err(refuse(format!("its schema is not {SCHEMA}"))) }
    }

    pub fn write(&self, file: &str) -> Result<()> {
        let text = serde_json::to_string_pretty(self).expect("payload types have string keys") + "\n";
        paths::write_atomically(&paths::absolute(file), text.as_bytes())
    }

    /// The entries that it does not hold.
    pub fn compare(&self, level: Level, entries: &[Entry]) -> Result<(Vec<Entry>, Comparison)> {
        if level != self.level {
            let message = format!("--baseline: it is of level {}, and this run of {}", self.level.word(), level.word());
            return Err(Failure::argument(message));
        }
        let known: BTreeSet<&String> = self.entries.iter().map(|known| &known.key).collect();
        let now: BTreeSet<&String> = entries.iter().map(|entry| &entry.key).collect();
        let is_new = |entry: &&Entry| hides_everything(entry) || !known.contains(&entry.key);
        let new: Vec<Entry> = entries.iter().filter(is_new).cloned().collect();
        let is_whole = !entries.iter().any(hides_everything);
        let fixed = known.difference(&now).filter(|_| is_whole).map(|key| key.to_string()).collect();
        let comparison = Comparison { known: entries.len() - new.len(), fixed };
        Ok((new, comparison))
    }
}
