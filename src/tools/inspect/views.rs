//! What the plug-in reads from the program, in the form in which callers see it.

use crate::facts::{self, Place};
use crate::step::to_json;
use crate::tools::list;
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// The name that a unit variant has in JSON.
pub fn word(variant: &impl Serialize) -> String {
    to_json(variant).get().trim_matches('"').to_owned()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Source,
    Injected,
}

/// A clause, or an obligation that an analysis generates.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Clause {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marker: Option<String>,
    pub kind: String,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    #[serde(flatten)]
    pub place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stmt_id: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub behavior: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub callee: Option<String>,
    #[serde(alias = "alarm", skip_serializing_if = "Option::is_none")]
    pub alarm_kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    /// The worst of its goals in WP's last run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<facts::GoalStatus>,
}

impl From<&facts::Clause> for Clause {
    fn from(clause: &facts::Clause) -> Self {
        let facts::Clause { marker, kind, text, label, place, stmt_id, behavior, callee, alarm, .. } = clause.clone();
        let (marker, kind) = (Some(marker), word(&kind));
        Self {
            marker,
            kind,
            text,
            label,
            place,
            stmt_id,
            behavior,
            callee,
            alarm_kind: alarm.map(String::from),
            ..Self::default()
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub r#type: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub ghost: bool,
    /// Frama-C introduced it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub temporary: bool,
}

/// A statement on its own.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Located {
    pub stmt_id: Option<u32>,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub text: String,
    pub marker: String,
}

/// A statement in its function's list.
#[derive(Debug, Serialize, Deserialize)]
pub struct Statement {
    pub stmt_id: Option<u32>,
    pub line: Option<u32>,
    pub kind: String,
    pub text: String,
    pub marker: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub ghost: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub annotations: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Head {
    pub function: String,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub signature: String,
    pub has_body: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Body {
    pub formals: Vec<Variable>,
    pub locals: Vec<Variable>,
    pub statements: Vec<Statement>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FunctionAst {
    #[serde(flatten)]
    pub head: Head,
    pub contract: Vec<Clause>,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Loop {
    pub r#loop: u32,
    pub stmt_id: Option<u32>,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub condition: Option<String>,
    pub annotations: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct CilContext {
    #[serde(flatten)]
    pub head: Head,
    pub loops: Vec<Loop>,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Neighbour {
    #[serde(flatten)]
    pub head: Head,
    pub has_assigns: bool,
    pub contract: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ContractContext {
    #[serde(flatten)]
    pub head: Head,
    pub contract: Vec<Clause>,
    pub callees: Vec<Neighbour>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub libc_callees: Vec<String>,
    pub callers: Vec<Neighbour>,
}

/// A predicate, logic function, logic type, lemma or axiom.
#[derive(Debug, Serialize, Deserialize)]
pub struct Logic {
    pub name: String,
    pub kind: String,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub text: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct LogicDeps {
    pub function: String,
    pub definitions: Vec<Logic>,
    pub lemmas: Vec<Logic>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PropertyContext {
    #[serde(alias = "clause")]
    pub property: Clause,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub statement: Option<Located>,
    pub variables: Vec<Variable>,
    /// The preconditions, and the invariants and assertions before it.
    pub premises: Vec<String>,
    pub definitions: Vec<Logic>,
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub goals: Vec<crate::report::goal::Goal>,
}

#[derive(Debug, Deserialize)]
pub struct Annotations {
    pub clauses: Vec<Clause>,
    pub logic: Vec<Logic>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Write {
    pub target: String,
    pub storage: String,
    pub line: Option<u32>,
    pub stmt_id: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Call {
    /// Null for a call through a pointer with no `calls` annotation.
    pub callee: Option<String>,
    pub text: String,
    /// In the callee's own terms; null when it declares none.
    pub assigns: Option<String>,
    pub line: Option<u32>,
    pub stmt_id: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct WriteEffects {
    pub function: String,
    pub assigns: Option<String>,
    pub writes: Vec<Write>,
    pub locals_written: Vec<String>,
    pub calls: Vec<Call>,
    pub globals_written_by_callees: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct LoopEffects {
    #[serde(flatten)]
    pub r#loop: Loop,
    pub modified: Vec<String>,
    pub writes: Vec<Write>,
    pub calls: Vec<Call>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Symbol {
    #[serde(flatten)]
    pub listed: list::Symbol,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marker: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub has_body: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definition: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub initializer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub callees: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub callers: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub used_by: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written_by: Option<Vec<String>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct MarkerAt {
    pub marker: String,
    pub marker_kind: String,
    pub function: Option<String>,
    pub stmt_id: Option<u32>,
    pub text: String,
    /// The other things on the line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<MarkerAt>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallSite {
    pub function: String,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub stmt_id: Option<u32>,
    #[serde(skip_serializing_if = "Not::not")]
    pub indirect: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Edge {
    pub caller: String,
    pub callee: String,
    /// Of the first such call.
    #[serde(flatten)]
    pub place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Node {
    pub name: String,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub has_body: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Callgraph {
    pub functions: Vec<Node>,
    pub edges: Vec<Edge>,
    pub callees_first: Vec<String>,
    pub recursive_groups: Vec<Vec<String>>,
    pub unresolved_calls: Vec<CallSite>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct CallChain {
    pub function: String,
    pub direction: String,
    pub chain: Vec<Edge>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cut_at_max_depth: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unresolved_calls: Vec<CallSite>,
}
