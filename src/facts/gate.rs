//! What the plug-in adds when the entries will be compared with a baseline.

use super::explanation::Witness;
use super::{Place, Proof};
use serde::Deserialize;

/// Digests of the code that feeds a statement.
#[derive(Debug, Clone, Deserialize)]
pub struct StatementSlices {
    pub id: u32,
    pub place: Option<Place>,
    /// Of all that it computes.
    pub values: String,
    /// Of where its accesses lie, and not of what they hold.
    pub addresses: String,
    /// Of what its annotations speak of, and of a loop's exits.
    pub claims: String,
    /// At level `program`: `values`, and every statement of all that it may call.
    pub deep: String,
    /// Those with a body, through pointers too.
    pub callees: Vec<String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
pub struct Slices {
    pub function: String,
    pub statements: Vec<StatementSlices>,
    /// Of what the function returns and writes.
    pub result: String,
    /// Of all its statements and annotations.
    pub whole: String,
    /// At level `program`: of the calls that lead to it from the entry point.
    pub callers: String,
}

/// On the witness, this statement of the caller leads to a breach of an open goal of another function.
#[derive(Debug, Clone, Deserialize)]
pub struct FailingCall {
    pub caller: String,
    pub stmt_id: u32,
    pub goal: String,
    pub witness: Witness,
}

#[derive(Debug, Clone, Default)]
pub struct GateFacts {
    pub slices: Vec<Slices>,
    /// The goals that were proved only with the help of an open one.
    pub reopened: Vec<Proof>,
    pub failing_calls: Vec<FailingCall>,
}
