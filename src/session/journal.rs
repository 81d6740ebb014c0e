//! Injected annotations. They live here, and go to the plug-in with each request, so a crash loses none.

use super::{Step, change, with_session};
use crate::facts::Place;
use crate::plan::annotation::{Anchor, Entry};
use crate::step::{Lane, done};
use serde::{Deserialize, Serialize};

/// What became of one entry when it was applied.
#[derive(Debug, Clone, Deserialize)]
pub struct Fit {
    pub error: Option<String>,
    /// The source already holds it.
    #[serde(default)]
    pub present: bool,
    pub anchor: Option<Anchor>,
    pub place: Option<Place>,
    pub function_place: Option<Place>,
    /// Only from `locate`, and only where the source has a place for it.
    pub position: Option<Position>,
    /// What a global annotation declares.
    #[serde(default)]
    pub names: Vec<String>,
    pub vid: Option<u64>,
    pub loop_sid: Option<u32>,
    #[serde(default)]
    pub sids: Vec<u32>,
}

impl Fit {
    /// The entry as the journal keeps it.
    pub fn resolve(&self, entry: Entry) -> Entry {
        let file = self.function_place.as_ref().map_or(entry.file, |place| place.file.clone());
        Entry { anchor: self.anchor.clone(), file, ..entry }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Before,
    /// Before a `for` loop, but after its initialisation: only loop clauses can stand there.
    BeforeLoop,
    /// At the end of a `for` loop's body.
    LoopEnd,
    FunctionEnd,
}

/// A statement of the source: the one of that `rank` among the `of` that start on the line.
#[derive(Debug, Clone, Deserialize)]
pub struct Position {
    pub side: Side,
    pub place: Option<Place>,
    pub rank: usize,
    pub of: usize,
}

fn apply(lane: &Lane, entries: &[Entry], positions: bool) -> Step<Vec<Fit>> {
    #[derive(Serialize)]
    struct Request<'a> {
        entries: &'a [Entry],
        positions: bool,
    }
    if entries.is_empty() { done(Vec::new()) } else { Step::ask(lane, "fit", &Request { entries, positions }) }
}

/// Applies the entries to a copy of the AST, which is then thrown away. One `Fit` for each, in order.
pub fn fit(lane: &Lane, entries: &[Entry]) -> Step<Vec<Fit>> {
    apply(lane, entries, false)
}

/// Like `fit`, with each statement's position in the source.
pub fn locate(lane: &Lane, entries: &[Entry]) -> Step<Vec<Fit>> {
    apply(lane, entries, true)
}

#[derive(Debug, Clone, Default)]
pub struct Journal {
    pub entries: Vec<Entry>,
    /// Those of files that are not loaded now. They return with their file.
    pub parked: Vec<Entry>,
}

impl Journal {
    /// `stem_1`, `stem_2` and so on: the first that neither the journal nor `pending` has.
    pub fn fresh_label(&self, stem: &str, pending: &[Entry]) -> String {
        let is_free =
            |label: &String| self.entries.iter().chain(&self.parked).chain(pending).all(|entry| entry.label != *label);
        (1..).map(|n| format!("{stem}_{n}")).find(is_free).unwrap_or_default()
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Dropped {
    #[serde(flatten)]
    pub entry: Entry,
    pub reason: String,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Refit {
    pub kept: Vec<String>,
    /// Whole, so that they can be mended and injected again.
    pub dropped: Vec<Dropped>,
    /// Labels of those that the source now holds itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub now_in_source: Vec<String>,
    /// Labels of those whose file is not loaded.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parked: Vec<String>,
}

impl Refit {
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty() && self.dropped.is_empty() && self.now_in_source.is_empty() && self.parked.is_empty()
    }
}

/// After a load: keeps the entries that still fit.
pub fn refit(lane: Lane) -> Step<Refit> {
    with_session(move |session| {
        let project = session.project(&lane)?;
        let journal = &session.workspace(&lane)?.journal;
        let is_loaded = |entry: &Entry| project.sources.iter().any(|source| source.file == entry.file);
        let (entries, parked): (Vec<_>, Vec<_>) =
            journal.parked.iter().chain(&journal.entries).cloned().partition(is_loaded);
        Ok(fit(&lane, &entries).then(move |_, fits| {
            let mut report =
                Refit { parked: parked.iter().map(|entry| entry.label.clone()).collect(), ..Refit::default() };
            let mut journal = Journal { entries: Vec::new(), parked };
            for (entry, fit) in entries.into_iter().zip(fits) {
                match fit.error {
                    Some(reason) => report.dropped.push(Dropped { entry, reason }),
                    None if fit.present => report.now_in_source.push(entry.label),
                    None => {
                        report.kept.push(entry.label.clone());
                        journal.entries.push(fit.resolve(entry));
                    }
                }
            }
            Ok(change::workspace(&lane, |workspace| workspace.journal = journal).and(done(report)))
        }))
    })
}
