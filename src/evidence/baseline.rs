//! The entries that a team has accepted for now. A baseline changes an exit status, and never a verdict.

use crate::failure::{Failure, Kind, Result};
use crate::gate::Gate;
use crate::plan::Level;
use crate::present::{Entry, keys};
use crate::session::analysis::Run;
use crate::verdict::Code;
use crate::{json, paths};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// What the name of its schema starts with, in every version.
pub const KIND: &str = "frama-c-mcp.baseline.";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Schema {
    /// It has keys and no fingerprints, so it cannot tell an edited fault from the one that it recorded.
    #[serde(rename = "frama-c-mcp.baseline.v1")]
    V1,
    #[serde(rename = "frama-c-mcp.baseline.v2")]
    V2,
}

/// It holds no line, which could move. The code and the clause are for the reviewer.
#[derive(Serialize, Deserialize)]
struct Known {
    key: String,
    #[serde(default)]
    fingerprint: String,
    #[serde(default)]
    code: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clause: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Baseline {
    schema: Schema,
    level: Level,
    #[serde(default)]
    frama_c: String,
    entries: Vec<Known>,
    /// By function, the digests of `gate::Affected`.
    #[serde(default)]
    affected: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Debug, Default, Serialize)]
pub struct Comparison {
    /// How many of the verdict's entries it excuses.
    pub known: usize,
    /// Its keys that are entries no more.
    pub fixed: Vec<String>,
    /// Its keys in code that this run left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_checked: Vec<String>,
    /// Why it should be written again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outdated: Option<String>,
}

/// A result as a gate sees it.
pub struct Checked<'a> {
    pub level: Level,
    /// One by one, with the reopened ones.
    pub entries: Vec<Entry>,
    pub run: Option<(&'a Run, &'a Gate)>,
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

impl Checked<'_> {
    fn frama_c(&self) -> &str {
        self.run.map_or("", |(run, _)| &run.receipt.environment.frama_c)
    }

    fn is_reopened(&self, entry: &Entry) -> bool {
        self.run.is_some_and(|(_, gate)| gate.reopened.iter().any(|other| other.key == entry.key))
    }

    fn affected(&self) -> impl Iterator<Item = &crate::gate::Affected> {
        self.run.iter().flat_map(|(_, gate)| &gate.affected)
    }

    /// Whether the entry would have been found, were it still there.
    fn covers(&self, known: &Known) -> bool {
        let Some((run, gate)) = self.run.filter(|_| !self.entries.iter().any(hides_everything)) else { return false };
        let is_loaded = |file: &String| run.project.sources.iter().any(|source| source.file == *file);
        let file_is_covered = || known.file.as_ref().is_none_or(|it| is_loaded(it) || !paths::absolute(it).exists());
        match keys::function(&known.key) {
            Some(name) if run.project.function(name).is_some() => gate.checked.contains(name),
            Some(name) => !run.project.excluded.iter().any(|excluded| excluded == name) && file_is_covered(),
            None => run.project.functions.iter().all(|it| gate.checked.contains(&it.name)) && file_is_covered(),
        }
    }
}

/// Takes out of `known` the one that each entry matches. Gives the entries that matched one, and the others.
fn pair<T: Ord>(
    known: &mut Vec<&Known>,
    entries: Vec<Entry>,
    of_known: impl Fn(&Known) -> T,
    of_entry: impl Fn(&Entry) -> T,
) -> (Vec<Entry>, Vec<Entry>) {
    let mut left = BTreeMap::<T, Vec<&Known>>::new();
    known.drain(..).rev().for_each(|one| left.entry(of_known(one)).or_default().push(one));
    let takes_one = |entry: &Entry| left.get_mut(&of_entry(entry)).and_then(Vec::pop).is_some();
    let (matched, others) = entries.into_iter().partition(takes_one);
    known.extend(left.into_values().flatten());
    (matched, others)
}

impl Baseline {
    pub fn of(checked: &Checked) -> Result<Self> {
        if let Some(entry) = checked.entries.iter().find(|entry| hides_everything(entry)) {
            let message = format!("no baseline is written from this run: {} [{}]", entry.reason, entry.code.name());
            return Err(Failure::new(Kind::Refused, message));
        }
        let known = |entry: &Entry| Known {
            key: entry.key.clone(),
            fingerprint: entry.fingerprint.clone(),
            code: entry.code.name().into(),
            file: entry.place.as_ref().map(|place| place.file.clone()),
            clause: entry.clause.clone(),
        };
        let mut entries: Vec<Known> = checked.entries.iter().map(known).collect();
        entries.sort_by(|a, b| a.key.cmp(&b.key));
        let mut affected = BTreeMap::<_, BTreeSet<_>>::new();
        for code in checked.affected() {
            affected.entry(code.function.clone()).or_default().insert(code.digest.clone());
        }
        Ok(Self { schema: Schema::V2, level: checked.level, frama_c: checked.frama_c().into(), entries, affected })
    }

    pub fn read(file: &str) -> Result<Self> {
        let bytes = paths::read_regular(file).map_err(|error| error.to_string());
        bytes.and_then(|bytes| json::parse(&bytes)).map_err(|why| {
            Failure::argument(format!("--baseline: cannot use {file}: {why}")).hint("--write-baseline writes one.")
        })
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("payload types have string keys") + "\n"
    }

    fn outdated(&self, checked: &Checked, has_new: bool) -> Option<String> {
        let why = match self.schema {
            Schema::V1 => "it has no fingerprints, so a known fault may grow worse, or hide a new one".to_owned(),
            Schema::V2 if has_new && checked.run.is_some() && self.frama_c != checked.frama_c() => {
                format!("Frama-C {} wrote it, and this one may see the same code otherwise", self.frama_c)
            }
            Schema::V2 => return None,
        };
        Some(format!("{why}; write it again from the code that it was written for"))
    }

    /// The doubts about code that it did not record. Of those that are alike in one function, the first is enough.
    fn doubts(&self, checked: &Checked) -> Vec<Entry> {
        let is_recorded = |function: &String, digest| self.affected.get(function).is_some_and(|it| it.contains(digest));
        let edited =
            checked.affected().filter(|it| self.schema == Schema::V2 && !is_recorded(&it.function, &it.digest));
        let mut doubts: Vec<Entry> = edited.filter_map(|code| code.doubt.clone()).collect();
        doubts.dedup_by(|a, b| a.code == Code::ValidUnderHyp && (a.code, &a.function) == (b.code, &b.function));
        doubts
    }

    /// The entries that it does not excuse.
    pub fn compare(&self, checked: &Checked) -> Result<(Vec<Entry>, Comparison)> {
        if checked.level != self.level {
            let (then, now) = (self.level.word(), checked.level.word());
            return Err(Failure::argument(format!("--baseline: it is of level {then}, and this run of {now}")));
        }
        let (gaps, entries): (Vec<Entry>, Vec<Entry>) = checked.entries.iter().cloned().partition(hides_everything);
        let mut left: Vec<&Known> = self.entries.iter().collect();
        let (known, others) = match self.schema {
            Schema::V1 => {
                // It holds no reopened goal, and unchanged code must pass, unless a known entry had hidden everything.
                let is_vacuous = |it: &Entry| checked.run.is_some_and(|(_, gate)| gate.vacuous.contains(&it.key));
                let entries = entries.into_iter().filter(|it| !checked.is_reopened(it) || is_vacuous(it)).collect();
                pair(&mut left, entries, |it| it.key.clone(), |it| it.key.clone())
            }
            Schema::V2 => pair(&mut left, entries, |it| it.fingerprint.clone(), |it| it.fingerprint.clone()),
        };
        let stem = |key: &str| keys::without_rank(key).to_owned();
        let (edited, others) = pair(&mut left, others, |it| stem(&it.key), |it| stem(&it.key));
        let edited = edited.into_iter().map(|entry| Entry {
            reason: format!("{}. The baseline has this entry, but the code that feeds it has changed", entry.reason),
            ..entry
        });
        let new: Vec<Entry> = gaps.into_iter().chain(others).chain(self.doubts(checked)).chain(edited).collect();
        left.sort_by_key(|known| &known.key);
        let (fixed, not_checked): (Vec<&Known>, _) = left.into_iter().partition(|known| checked.covers(known));
        let keys = |all: Vec<&Known>| all.into_iter().map(|known| known.key.clone()).collect();
        let outdated = self.outdated(checked, !new.is_empty());
        let known = known.iter().filter(|entry| !checked.is_reopened(entry)).count();
        Ok((new, Comparison { known, fixed: keys(fixed), not_checked: keys(not_checked), outdated }))
    }
}
