//! Facts that are only shown, or that choose a hint. The judge reads none of them.

use super::{AlarmKind, Message, Place, Severity};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// Input names and their values.
pub type Counterexample = BTreeMap<String, String>;

/// How far the proof of one function or lemma has come.
#[derive(Debug, Clone, Deserialize)]
pub struct GoalProgress {
    pub name: String,
    pub proved: usize,
    pub total: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Entry,
    Preserved,
    Decreases,
    Nonnegative,
    OnExit,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Loop {
    pub place: Option<Place>,
    pub stmt_id: u32,
    pub has_assigns: bool,
    pub has_invariant: bool,
}

/// A feature of C to which some line of `not_checked` applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Use {
    PointerArithmetic,
    /// Pointers that come from outside the sources.
    OutsidePointers,
    Libc,
    UnsignedArithmetic,
    Narrowing,
}

/// A message as results show it.
#[derive(Serialize)]
pub struct ShownMessage {
    severity: Severity,
    plugin: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    category: Option<String>,
    text: String,
    #[serde(flatten)]
    place: Option<Place>,
}

impl From<Message> for ShownMessage {
    fn from(Message { severity, plugin, category, text, place, .. }: Message) -> Self {
        Self { severity, plugin, category, text, place }
    }
}

impl super::Goal {
    /// The provers whose last answer is a model of its negation.
    pub fn modelled_by(&self) -> impl Iterator<Item = &str> {
        self.answered("sat")
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

impl fmt::Display for AlarmKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}
