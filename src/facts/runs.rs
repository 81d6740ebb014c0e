//! What the executor showed by running the program.

use super::explanation::Witness;
use super::{AlarmKind, ClauseKind, Place};
use serde::Deserialize;
use std::collections::BTreeMap;

/// A run that was replayed, and failed.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct FailingRun {
    /// The function from which it starts.
    pub entry: String,
    pub function: String,
    pub place: Option<Place>,
    pub stmt_id: Option<u32>,
    /// The kind of runtime error, or else that of the clause which is false.
    pub alarm: Option<AlarmKind>,
    pub kind: Option<ClauseKind>,
    /// The statement, or the clause.
    pub text: String,
    pub message: String,
    pub witness: Witness,
    /// Other files may give its inputs, so it shows a bug. Any other run can only contradict a pass.
    #[serde(default)]
    pub is_allowed: bool,
    /// `entry` and `function` name a relation, and no function.
    #[serde(default)]
    pub is_relation: bool,
}

impl FailingRun {
    pub fn is_leak(&self) -> bool {
        self.alarm == Some(AlarmKind::Leak)
    }

    /// The run made a pointer to no object, and never accessed it. That is only noted.
    pub fn is_stray(&self) -> bool {
        self.alarm == Some(AlarmKind::StrayPointer)
    }
}

/// A function's precondition, or that and the `assumes` of one of its behaviors.
#[derive(Debug, Clone, Deserialize)]
pub struct Precondition {
    pub function: String,
    pub behavior: Option<String>,
    /// The input of some run met it.
    pub is_met: bool,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Runs {
    /// Why a search gave no result. Another may have given one.
    pub error: Option<String>,
    pub failures: Vec<FailingRun>,
    /// How many runs met the precondition of each function.
    pub runs: BTreeMap<String, usize>,
    pub preconditions: Vec<Precondition>,
    /// Every execution from the entry point was followed to its end, and none fails.
    pub exhausted: bool,
    /// The program names a function with no body that may allocate.
    pub may_allocate: Option<bool>,
    /// How far a search that was cut went.
    pub explored: Option<String>,
}
