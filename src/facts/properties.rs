//! What the plug-in reports of pervasive, relational, typestate and temporal properties.

use super::Place;
use serde::Deserialize;

/// A place where a property must hold.
#[derive(Debug, Clone, Deserialize)]
pub struct Site {
    pub function: String,
    pub place: Option<Place>,
    /// What happens there, as in "writes key[i]".
    pub what: String,
}

/// An instance that is a goal of WP's in the user's function.
#[derive(Debug, Clone, Deserialize)]
pub struct Obligation {
    #[serde(flatten)]
    pub site: Site,
    pub marker: String,
    /// The first and the last of some statements that no run passes before it.
    pub unused: Option<(u32, u32)>,
    /// Those that a run may have called before it.
    pub callees: Vec<String>,
    /// A step of the proof, which other goals assume.
    pub auxiliary: bool,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Fault {
    #[serde(flatten)]
    pub site: Site,
    pub reason: String,
}

#[derive(Debug, Clone, Default, Deserialize)]
pub struct Declared {
    pub name: String,
    pub kind: String,
    pub place: Option<Place>,
    /// Why it could not be expanded.
    pub error: Option<String>,
    /// The goals, the faults, and those that the text alone decides.
    pub instances: usize,
    pub goals: Vec<Obligation>,
    /// Instances that cannot be shown to hold.
    pub faults: Vec<Fault>,
    /// The functions whose contracts it joins.
    pub assumed_in: Vec<String>,
    /// An `Outcome` will come.
    pub has_analysis: bool,
    /// That analysis is Eva's, from this function.
    pub entry: Option<String>,
    /// Its text, if it is taken on trust.
    pub axiom: Option<String>,
    /// Why the request leaves its analysis out.
    pub skipped: Option<String>,
}

/// A `property` part of the `verify` request's result: a property's own analysis.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Outcome {
    pub name: String,
    pub error: Option<String>,
    pub instances: usize,
    pub failures: Vec<Fault>,
    /// Why it says nothing.
    pub vacuous: Option<String>,
    /// What of it this check leaves out.
    pub unchecked: Option<String>,
    pub note: Option<String>,
    /// Functions whose assertions, invariants and guards it assumes.
    pub bodies: Vec<String>,
    /// Functions whose contracts it assumes.
    pub contracts: Vec<String>,
}
