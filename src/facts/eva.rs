//! What the plug-in reports of Eva's runs.

use super::{Clause, Message, Place};
use crate::plan::Tuning;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EvaStatus {
    Valid,
    Invalid,
    Inconsistent,
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct EvaProperty {
    pub function: String,
    #[serde(flatten)]
    pub clause: Clause,
    pub status: EvaStatus,
}

/// Eva from one entry point.
#[derive(Debug, Clone, Deserialize)]
pub struct EvaRun {
    pub entry: String,
    /// The context is synthetic: unknown globals, and buffers of two cells.
    pub library: bool,
    pub error: Option<String>,
    pub reached: Vec<String>,
    pub alarms: Vec<EvaProperty>,
    /// The user's properties that Eva refutes.
    pub invalid: Vec<EvaProperty>,
    /// Markers of the user's properties that hold from a real entry point.
    pub valid: Vec<String>,
    pub messages: Vec<Message>,
}

/// Something that Eva could not follow.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Gap {
    pub function: String,
    pub place: Option<Place>,
    pub why: String,
    pub instead: String,
}

/// An obligation that holds on every execution from the entry point.
#[derive(Debug, Clone, Deserialize)]
pub struct Discharged {
    pub function: String,
    #[serde(flatten)]
    pub clause: Clause,
    /// `Eva`, or the name of a rule.
    pub by: String,
}

/// What the level `program` needs beside Eva's run.
#[derive(Debug, Clone, Deserialize)]
pub struct ProgramRun {
    /// The settings that won.
    pub tuning: Tuning,
    #[serde(default)]
    pub discharged: Vec<Discharged>,
    /// Every other obligation that some execution may reach: guards, and the user's claims.
    pub unsettled: Vec<EvaProperty>,
    pub gaps: Vec<Gap>,
    /// The statements that no execution reaches, in the functions that some enters.
    #[serde(default)]
    pub unreached: Vec<(String, u32)>,
}
