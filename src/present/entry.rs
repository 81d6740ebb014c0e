//! An item of the judge's, in words.

use super::{Cause, Feed, Fix, folding};
use crate::facts::explanation::Witness;
use crate::facts::{AlarmKind, Counterexample, Place};
use crate::verdict::justify::Justification;
use crate::verdict::{Code, Item};
use serde::Serialize;

/// One cause of `incomplete`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Entry {
    pub code: Code,
    /// Unique in the result, and the same when lines move or other code changes.
    pub key: String,
    pub cause: Cause,
    pub reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    #[serde(flatten)]
    pub place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clause: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alarm_kind: Option<AlarmKind>,
    /// The open goal behind it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<Witness>,
    /// How far a search for one went.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explored: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// How many entries `also` holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explains: Option<usize>,
    /// The others with the same cause; only in a result, see `folding`.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "folding::briefly")]
    pub also: Vec<Entry>,
    /// Every open goal behind it.
    #[serde(skip)]
    pub goals: Vec<String>,
    #[serde(skip)]
    pub root: Option<folding::Root>,
    /// What a justification names; only for codes that can have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub justification: Option<String>,
    /// Justifications of this code that match no entry, and may have been written for this one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unmatched_justifications: Vec<Justification>,
    #[serde(skip)]
    pub feed: Feed,
    /// In a gate: the digest of the fault and of the code that feeds it.
    #[serde(skip)]
    pub fingerprint: String,
    /// The digest of what it is about, where that is not its function.
    #[serde(skip)]
    pub basis: Option<String>,
    /// All of `clause`, which may be cut.
    #[serde(skip)]
    pub whole_clause: Option<String>,
}

impl Entry {
    pub fn new(code: Code, reason: impl Into<String>) -> Self {
        Self {
            code,
            key: code.name().to_owned(),
            whole_clause: None,
            reason: reason.into(),
            function: None,
            place: None,
            clause: None,
            hint: None,
            alarm_kind: None,
            goal: None,
            counterexample: None,
            cause: Cause::of(code),
            witness: None,
            explored: None,
            fix: None,
            explains: None,
            also: Vec::new(),
            goals: Vec::new(),
            root: None,
            id: None,
            justification: None,
            unmatched_justifications: Vec::new(),
            feed: Feed::Line,
            fingerprint: String::new(),
            basis: None,
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn at(self, function: Option<&str>, place: Option<&Place>) -> Self {
        Self { function: function.map(str::to_owned), place: place.cloned(), ..self }
    }

    /// With all that the judge says of the item, and no words yet.
    pub(crate) fn of(item: &Item) -> Self {
        let goals: Vec<String> = item.goals.iter().map(|goal| goal.id.clone()).collect();
        Self {
            clause: item.short_clause(),
            whole_clause: item.clause.clone(),
            hint: item.hint.clone(),
            alarm_kind: item.alarm_kind.clone(),
            goal: goals.first().cloned(),
            goals,
            id: item.id.clone(),
            unmatched_justifications: item.unmatched_justifications.clone(),
            feed: Feed::of(item),
            basis: item.basis.clone(),
            ..Self::new(item.code, &item.reason).at(item.function.as_deref(), item.place.as_ref())
        }
    }

    pub(crate) fn because(self, reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), ..self }
    }
}
