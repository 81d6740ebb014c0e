//! What a run showed: the checks that failed, and the annotations that were never checked.

use crate::facts::Place;
use crate::{paths, words};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const TEXT_LENGTH: usize = 400;
const TAG_PREFIX: &str = "__clause_";

/// One of the user's annotations.
#[derive(Debug, Clone, Deserialize)]
pub struct Clause {
    /// Its name in the instrumented program; absent for the kinds that E-ACSL never checks.
    tag: Option<String>,
    kind: String,
    function: Option<String>,
    place: Option<Place>,
    label: Option<String>,
    text: String,
}

/// An annotation or a guard, as a result shows it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    #[serde(flatten)]
    pub place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub predicate: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub values: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl From<&Clause> for Finding {
    fn from(clause: &Clause) -> Self {
        let Clause { kind, function, place, label, text, .. } = clause.clone();
        Self { kind, function, place, label, predicate: Some(words::clip(&text, TEXT_LENGTH)), ..Self::default() }
    }
}

fn tags(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices(TAG_PREFIX).filter_map(move |(start, _)| {
        let digits = text[start + TAG_PREFIX.len()..].find('_')?;
        text.get(start..=start + TAG_PREFIX.len() + digits)
    })
}

/// One outcome of one check, as `recorder.c` writes it.
pub struct Record<'a> {
    held: bool,
    tag: Option<&'a str>,
    finding: Finding,
}

impl<'a> Record<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let fields: Vec<&str> = text.split_terminator('\x1f').collect();
        let [outcome, file, line, function, kind, names, predicate, values @ ..] = fields.as_slice() else {
            return None;
        };
        let tag = tags(names).chain(tags(predicate)).next();
        let plain = |text: &str| {
            let untagged = tag.map_or_else(|| text.to_owned(), |tag| text.replace(&format!("{tag}: "), ""));
            let unnamed = untagged.strip_prefix("rte: ").and_then(|guard| guard.split_once(": "));
            words::clip(&words::one_line(unnamed.map_or(&untagged, |(_, term)| term)), TEXT_LENGTH)
        };
        // A guard is named "rte/signed_overflow"; one on an annotation's own terms has the kind RTE.
        let kind = match (*kind, names.strip_prefix("rte/")) {
            (_, Some(alarm)) => alarm.to_owned(),
            ("RTE", None) if !names.is_empty() => names.replace(' ', "_"),
            _ => kind.to_lowercase().replace(' ', "_"),
        };
        let finding = Finding {
            kind,
            function: Some(function.to_string()).filter(|name| !name.is_empty()),
            place: line.parse().ok().filter(|line| *line > 0).map(|line| Place { file: paths::shown(file), line }),
            predicate: Some(plain(predicate)),
            values: values.chunks_exact(2).map(|pair| (plain(pair[0]), plain(pair[1]))).collect(),
            ..Finding::default()
        };
        Some(Self { held: *outcome == "held", tag, finding })
    }

    pub fn all(log: &'a str) -> Vec<Self> {
        log.split_terminator('\x1e').filter_map(Self::parse).collect()
    }
}

pub fn violations(records: &[Record], clauses: &[Clause]) -> Vec<Finding> {
    let mut found: Vec<Finding> = Vec::new();
    for Record { tag, finding, .. } in records.iter().filter(|record| !record.held) {
        let violation = match clauses.iter().find(|clause| tag.is_some() && clause.tag.as_deref() == *tag) {
            Some(clause) => Finding { values: finding.values.clone(), ..clause.into() },
            None => finding.clone(),
        };
        if !found.contains(&violation) {
            found.push(violation);
        }
    }
    found
}

/// Why E-ACSL left something out, from a warning such as `[e-acsl] a.c:3: Warning: … Ignoring annotation.`
fn skips(log: &str) -> Vec<(Place, String)> {
    let skip = |message: &str| {
        let (origin, text) = message.strip_prefix("e-acsl")?.split_once("] ")?.1.split_once(": Warning:")?;
        let (file, line) = origin.rsplit_once(':')?;
        let reason = words::one_line(text).split_once(" Ignoring annotation")?.0.to_owned();
        Some((Place { file: paths::shown(file), line: line.parse().ok()? }, reason))
    };
    log.split("\n[").filter(|message| !message.contains("FRAMAC_SHARE")).filter_map(skip).collect()
}

pub struct Coverage {
    pub not_instrumented: Vec<Finding>,
    /// Instrumented, and never evaluated in this run.
    pub not_reached: Vec<Finding>,
}

/// A clause counts as instrumented only if the program holds a check with its tag: E-ACSL does not warn of all
/// that it leaves out.
pub fn coverage(clauses: &[Clause], code: &str, log: &str, records: &[Record]) -> Coverage {
    let describes_check = |line: &&str| line.contains(".name = \"") || line.contains(".pred_txt = \"");
    let instrumented: BTreeSet<&str> = code.lines().filter(describes_check).flat_map(tags).collect();
    let reached: BTreeSet<&str> = records.iter().filter_map(|record| record.tag).collect();
    let mut skips = skips(log);
    skips.retain(|(_, reason)| {
        !["assigns", "terminates", "decreases", "allocat", "abnormal"].iter().any(|kind| reason.contains(kind))
    });
    let (mut unsupported, mut never_checked, mut not_reached) = (Vec::new(), Vec::new(), Vec::new());
    for clause in clauses {
        match clause.tag.as_deref() {
            None => never_checked.push(clause.into()),
            Some(tag) if !instrumented.contains(tag) => {
                let warned = skips.iter().position(|(place, _)| Some(place) == clause.place.as_ref());
                let reason =
                    warned.map_or_else(|| "E-ACSL cannot evaluate it".to_owned(), |index| skips.remove(index).1);
                unsupported.push(Finding { reason: Some(reason), ..clause.into() });
            }
            Some(tag) if !reached.contains(tag) => not_reached.push(clause.into()),
            Some(_) => {}
        }
    }
    let other = |(place, reason)| Finding {
        kind: "annotation".into(),
        place: Some(place),
        reason: Some(reason),
        ..Finding::default()
    };
    unsupported.extend(skips.into_iter().map(other).chain(never_checked));
    Coverage { not_instrumented: unsupported, not_reached }
}
