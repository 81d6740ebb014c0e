//! Injected annotations. They live here, and go to the plug-in with each request, so a crash loses none.

use crate::facts::Place;
use crate::failure::Result;
use crate::step::{self, Lane, Step, done, with_session};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GhostOp {
    Decl,
    Set,
    Label,
    ElseSet,
    Call,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Annotation {
    Requires {
        acsl: String,
        behavior: Option<String>,
    },
    Ensures {
        acsl: String,
        behavior: Option<String>,
    },
    Assigns {
        acsl: String,
        behavior: Option<String>,
    },
    Terminates {
        acsl: String,
    },
    Exits {
        acsl: String,
    },
    Decreases {
        acsl: String,
    },
    Behavior {
        name: String,
        assumes: Vec<String>,
    },
    CompleteBehaviors {
        behaviors: Vec<String>,
    },
    DisjointBehaviors {
        behaviors: Vec<String>,
    },
    Global {
        acsl: String,
    },
    Assert {
        acsl: String,
    },
    LoopInvariant {
        acsl: String,
    },
    LoopAssigns {
        acsl: String,
    },
    LoopVariant {
        acsl: String,
    },
    GhostGlobal {
        name: String,
        r#type: String,
        expr: Option<String>,
    },
    GhostFormal {
        name: String,
        r#type: String,
        r#where: String,
    },
    GhostStmt {
        op: GhostOp,
        name: String,
        r#type: String,
        expr: Option<String>,
    },
    GhostLoop {
        name: String,
        r#type: String,
        init: String,
        stop: String,
        step: String,
        invariant: String,
        assigns: String,
        variant: String,
        assert: Option<String>,
    },
    GhostLemmaFunction {
        name: String,
        param: String,
        param_type: String,
        requires: String,
        decreases: String,
        assigns: String,
        ensures: String,
    },
}

impl Annotation {
    pub fn is_ghost(&self) -> bool {
        use Annotation::*;
        matches!(
            self,
            GhostGlobal { .. } | GhostFormal { .. } | GhostStmt { .. } | GhostLoop { .. } | GhostLemmaFunction { .. }
        )
    }

    /// The clause as ACSL, with its keyword; `None` for ghost code and behaviors.
    pub fn clause(&self) -> Option<String> {
        use Annotation::*;
        let (keyword, text) = match self {
            Requires { acsl, .. } => ("requires", acsl.clone()),
            Ensures { acsl, .. } => ("ensures", acsl.clone()),
            Assigns { acsl, .. } => ("assigns", acsl.clone()),
            Terminates { acsl } => ("terminates", acsl.clone()),
            Exits { acsl } => ("exits", acsl.clone()),
            Decreases { acsl } => ("decreases", acsl.clone()),
            CompleteBehaviors { behaviors } => ("complete behaviors", behaviors.join(", ")),
            DisjointBehaviors { behaviors } => ("disjoint behaviors", behaviors.join(", ")),
            Assert { acsl } => ("assert", acsl.clone()),
            LoopInvariant { acsl } => ("loop invariant", acsl.clone()),
            LoopAssigns { acsl } => ("loop assigns", acsl.clone()),
            LoopVariant { acsl } => ("loop variant", acsl.clone()),
            Global { acsl } => return Some(acsl.clone()),
            _ => return None,
        };
        Some(format!("{};", format!("{keyword} {text}").trim_end()))
    }

    /// Part of a function's contract.
    pub fn is_contract(&self) -> bool {
        use Annotation::*;
        !self.is_ghost()
            && !matches!(
                self,
                Global { .. } | Assert { .. } | LoopInvariant { .. } | LoopAssigns { .. } | LoopVariant { .. }
            )
    }
}

/// The statement that an annotation stands before. A caller names it by one of the first three fields; the
/// plug-in answers with the last three, which find it again after the file is edited.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stmt_id: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// 1 for the function's first loop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#loop: Option<u32>,
    /// How many loops the function had.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loops: Option<u32>,
    /// The statement's text, and its rank among equal ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    /// Also the clause's name in the source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user_label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub necessity: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inferred: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub label: String,
    /// A global annotation is written before this function.
    pub function: String,
    /// The file that defines the function.
    pub file: String,
    #[serde(flatten)]
    pub annotation: Annotation,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<Anchor>,
    #[serde(flatten)]
    pub notes: Notes,
}

impl Entry {
    /// Its function, and the ghost function that it defines.
    pub fn functions(&self) -> Vec<String> {
        let defined =
            if let Annotation::GhostLemmaFunction { name, .. } = &self.annotation { Some(name) } else { None };
        [&self.function].into_iter().chain(defined).cloned().collect()
    }
}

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
    if entries.is_empty() { done(Vec::new()) } else { step::ask(lane, "fit", &Request { entries, positions }) }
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
        Ok(fit(&lane, &entries).map(move |session, fits| -> Result<Refit> {
            let journal = &mut session.workspace_mut(&lane)?.journal;
            let mut report =
                Refit { parked: parked.iter().map(|entry| entry.label.clone()).collect(), ..Refit::default() };
            (journal.entries, journal.parked) = (Vec::new(), parked);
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
            Ok(report)
        }))
    })
}
