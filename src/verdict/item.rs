//! An item is one thing that is not discharged: an obligation, a finding, or work that is missing.

use super::coverage::Missing;
use super::justify::{Justification, identity};
use super::properties::Failure;
use super::vacuity::Vacuity;
use super::{Alarm, Code, Concern, InferredPrecondition};
use crate::facts::runs::FailingRun;
use crate::facts::{AlarmKind, Clause, EvaProperty, Finding, Goal, Message, Place};
use crate::words;

const CLAUSE_LENGTH: usize = 400;

/// The facts behind an item, from which the presenter words it.
#[derive(Debug, Clone, PartialEq)]
pub enum Subject {
    Missing(Missing),
    Finding(Finding),
    Warning(Message),
    /// The open alarms of one kind at one statement, the worst first.
    Alarms(Vec<Alarm>),
    /// A clause that Eva finds false from this entry point. WP may have proved it.
    Refuted {
        claim: EvaProperty,
        entry: String,
        is_proved: bool,
    },
    /// The item's `goals` are open.
    Goals,
    /// The item's `goals` hold only if no pointer reaches some globals.
    Separation,
    /// One prover proved what another gave a model of.
    Dispute(Box<Goal>),
    /// Neither Eva nor WP has a result for it.
    Unanswered(Clause),
    /// The accesses to the nodes of a linked structure.
    Links,
    /// A probe was proved, in this behavior.
    Probe(Vacuity, Option<String>),
    Inferred(InferredPrecondition),
    Run(Box<FailingRun>),
    /// An instance of a high-level property.
    Instance(Failure),
    /// A high-level property that is proved from open goals.
    Conditional,
    /// The item's `reason` says it all.
    Worded,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Standing {
    Blocks,
    /// The level does not promise it.
    Noted,
    Justified(String),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    pub code: Code,
    pub subject: Subject,
    pub standing: Standing,
    pub concern: Concern,
    pub function: Option<String>,
    pub place: Option<Place>,
    pub clause: Option<String>,
    pub alarm_kind: Option<AlarmKind>,
    /// The open goals behind it.
    pub goals: Vec<Goal>,
    /// What a justification names; only for codes that can have one.
    pub id: Option<String>,
    /// The digest of what it is about, where that is not its function.
    pub basis: Option<String>,
    /// Justifications of this code that match no item, and may have been written for this one.
    pub unmatched_justifications: Vec<Justification>,
    /// High-level properties word their own items. For the others it is empty.
    pub reason: String,
    pub hint: Option<String>,
}

impl Item {
    pub fn of(code: Code, subject: Subject) -> Self {
        Self {
            code,
            subject,
            standing: Standing::Blocks,
            concern: Concern::of(code),
            function: None,
            place: None,
            clause: None,
            alarm_kind: None,
            goals: Vec::new(),
            id: None,
            basis: None,
            unmatched_justifications: Vec::new(),
            reason: String::new(),
            hint: None,
        }
    }

    pub fn at(self, function: Option<&str>, place: Option<&Place>) -> Self {
        Self { function: function.map(str::to_owned), place: place.cloned(), ..self }
    }

    /// Sets the clause, and an id from it and the function.
    pub fn about(self, clause: &str) -> Self {
        let function = self.function.clone().unwrap_or_default();
        Self { clause: Some(clause.to_owned()), ..self }.identified_by(&[&function, clause])
    }

    /// Sets the place and the clause from one that an analysis reported.
    pub(super) fn on(self, function: Option<&str>, clause: &Clause) -> Self {
        self.at(function, clause.place.as_ref()).about(&clause.text)
    }

    pub(super) fn behind<'a>(self, goals: impl IntoIterator<Item = &'a Goal>) -> Self {
        Self { goals: goals.into_iter().cloned().collect(), ..self }
    }

    /// Begins the id; `identity::completed` adds the site and the basis.
    pub(super) fn identified_by(self, texts: &[&str]) -> Self {
        Self { id: identity::id(self.code, texts.iter().copied()), ..self }
    }

    pub fn blocks(&self) -> bool {
        self.standing == Standing::Blocks
    }

    /// As results and receipts hold it.
    pub fn short_clause(&self) -> Option<String> {
        self.clause.as_ref().map(|clause| words::clip(clause, CLAUSE_LENGTH))
    }
}
