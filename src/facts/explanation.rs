//! Why proofs failed. No verdict and no receipt depends on it.

use super::Place;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use std::collections::BTreeMap;
use std::fmt;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Binding {
    pub name: String,
    pub value: String,
}

/// A call on the way to a fault, or the fault.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TraceStep {
    pub function: String,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Binding>,
}

/// C that repeats a run. The sources go between the two parts.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Replay {
    pub before: String,
    pub after: String,
}

/// Inputs that meet the precondition, on which an interpreted run broke a clause.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Witness {
    /// C assignments, in order.
    pub inputs: Vec<Binding>,
    /// Of the clause's terms, where it fails.
    pub values: Vec<Binding>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trace: Vec<TraceStep>,
    #[serde(skip_serializing)]
    pub replay: Option<Replay>,
    #[serde(skip_serializing)]
    pub remark: Option<String>,
    /// The other open goals that the same run breaks.
    #[serde(skip_serializing)]
    pub also_breaks: Vec<String>,
}

fn listed(bindings: &[Binding]) -> String {
    bindings.iter().map(|Binding { name, value }| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}

impl Witness {
    /// The calls that lead to the fault, if it lies below the first function.
    pub fn calls(&self) -> Option<String> {
        let call = |step: &TraceStep| {
            let line = step.place.as_ref().map_or(0, |place| place.line);
            let values = if step.values.is_empty() { String::new() } else { format!(" with {}", listed(&step.values)) };
            format!("{} at line {line}{values}", step.function)
        };
        let (_, callers) = self.trace.split_last().filter(|(_, callers)| !callers.is_empty())?;
        Some(callers.iter().map(call).collect::<Vec<_>>().join(", then "))
    }
}

impl fmt::Display for Witness {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&if self.inputs.is_empty() { "any input".to_owned() } else { listed(&self.inputs) })?;
        if self.values.is_empty() { Ok(()) } else { write!(out, " gives {}", listed(&self.values)) }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Addition {
    pub function: String,
    pub kind: String,
    pub acsl: String,
    #[serde(rename = "loop")]
    pub position: Option<u32>,
}

/// As `inject_all_annotations` takes it.
impl Serialize for Addition {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut members = out.serialize_map(None)?;
        members.serialize_entry("kind", if self.position.is_some() { "loop" } else { &self.kind })?;
        self.position.iter().try_for_each(|position| members.serialize_entry("loop", position))?;
        match self.kind.as_str() {
            "loop_invariant" => members.serialize_entry("invariants", &[&self.acsl]),
            "loop_assigns" => members.serialize_entry("assigns", &self.acsl),
            "loop_variant" => members.serialize_entry("variant", &self.acsl),
            _ => members.serialize_entry("acsl", &self.acsl),
        }?;
        members.end()
    }
}

/// Changes that were tried for a function, and the goals of it that they close.
#[derive(Debug, Clone, Deserialize)]
pub struct Repair {
    pub function: String,
    pub annotations: Vec<Addition>,
    /// Globals to declare `const`.
    pub constants: Vec<String>,
    pub closes: Vec<String>,
}

/// The user's words for each variable that Frama-C added to a function, or renamed.
pub type Names = BTreeMap<String, String>;

#[derive(Debug, Clone, Default)]
pub struct Explanations {
    /// By goal.
    pub witnesses: BTreeMap<String, Witness>,
    pub repairs: Vec<Repair>,
    /// The functions that take pointers, and say nothing of them.
    pub without_precondition: Vec<String>,
    /// For some of those, a precondition that their runs suggest.
    pub sketches: BTreeMap<String, String>,
    /// By function.
    pub names: BTreeMap<String, Names>,
}
