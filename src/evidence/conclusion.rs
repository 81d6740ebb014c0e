//! What was concluded of one function, and what that rests on. Its layout is a stored format.

use super::store::{self, StateDir, Stored};
use crate::digest::{sha256_of_json, sha256_of_parts};
use crate::facts::Defined;
use crate::failure::Result;
use crate::plan::Level;
use crate::plan::annotation::Entry;
use crate::session::Session;
use crate::session::project::Project;
use crate::session::receipt::{Environment, Reservation};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Verified,
    Failed,
    Unsound,
    BlockedOnCallee,
    #[default]
    InProgress,
    Safe,
}

impl Status {
    pub const WORDS: [&str; 6] = ["verified", "failed", "unsound", "blocked_on_callee", "in_progress", "safe"];

    /// The level whose verdict it claims, if it is a claim.
    pub fn level(self) -> Option<Level> {
        match self {
            Self::Verified => Some(Level::Full),
            Self::Safe => Some(Level::Safety),
            Self::Failed | Self::Unsound | Self::BlockedOnCallee | Self::InProgress => None,
        }
    }

    pub fn claiming(level: Level) -> Self {
        if level.is_full() { Self::Verified } else { Self::Safe }
    }

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WpSummary {
    pub total: Option<usize>,
    pub valid: Option<usize>,
    pub unknown: Option<usize>,
    pub timeout: Option<usize>,
    pub failed: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct VerifiedWith {
    pub model: String,
    pub provers: Vec<String>,
    pub timeout: f64,
    pub assumed_callee_contracts: Vec<String>,
    pub justified: Vec<Reservation>,
    /// The receipt that the caller gave.
    pub receipt_sha256: String,
    /// That of the full verdict, drawn when the conclusion was stored.
    pub verdict_receipt_sha256: String,
}

/// A function that the concluded one calls, at any depth, as it was then.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dependency {
    pub contract: String,
    pub own: String,
    pub surroundings: String,
    pub status: Option<Status>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    /// Digests of the function with its annotations, of its contract alone, and of the lemmas and axioms.
    pub own: String,
    pub contract: String,
    pub theory: String,
    /// The digest of what bears on the verdict and is not in the AST: the target machine, and findings in the text.
    pub surroundings: String,
    pub dependencies: BTreeMap<String, Dependency>,
    pub environment: Environment,
    /// Those that were not in the source.
    pub annotations: Vec<Entry>,
}

/// A function across loads: two static functions of one name lie in different files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub file: String,
    pub name: String,
    /// A header's static function has one copy for each file that includes it.
    pub copy: usize,
}

impl Identity {
    pub fn of(project: &Project, function: &Defined) -> Self {
        let earlier = project.functions.iter().take_while(|other| other.name != function.name);
        let copy = earlier
            .filter(|other| other.source_name == function.source_name && other.place.file == function.place.file)
            .count();
        Self { file: function.place.file.clone(), name: function.source_name.clone(), copy }
    }

    /// The function's name in this load, if it is still defined.
    pub fn name_in(&self, project: &Project) -> Option<String> {
        let same = project
            .functions
            .iter()
            .filter(|function| function.source_name == self.name && function.place.file == self.file);
        same.map(|function| function.name.clone()).nth(self.copy)
    }

    fn file_name(&self) -> String {
        let digest = sha256_of_parts([self.file.as_str(), &self.name, &self.copy.to_string()]);
        let readable: String = self.name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').take(64).collect();
        format!("conclusions/{readable}-{}.json", &digest[..16])
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conclusion {
    pub function: Identity,
    pub status: Status,
    pub notes: Option<String>,
    /// The caller's own record, as JSON text.
    pub specs: Option<String>,
    pub callees: Vec<String>,
    pub wp_summary: Option<WpSummary>,
    pub proof_receipt: Option<String>,
    pub verified_with: Option<VerifiedWith>,
    pub basis: Basis,
    pub sha256: String,
}

impl Conclusion {
    pub fn new(function: Identity, basis: Basis) -> Self {
        let (status, callees, sha256) = Default::default();
        Self {
            function,
            status,
            notes: None,
            specs: None,
            callees,
            wp_summary: None,
            proof_receipt: None,
            verified_with: None,
            basis,
            sha256,
        }
    }

    fn digest(&self) -> String {
        sha256_of_json(&Self { sha256: String::new(), ..self.clone() })
    }

    /// Names the claim apart from the notes on it, which anyone may change.
    fn claim(&self) -> String {
        sha256_of_json(&(&self.function, self.status, &self.verified_with, &self.basis))
    }

    pub fn mark_as_ours(&self, session: &Session) -> Result<()> {
        store::mark_as_ours(session, &self.claim())
    }

    /// False for one that another user or machine stored, or that was written by hand.
    pub fn is_ours(&self, session: &Session) -> bool {
        store::is_ours(session, &self.claim())
    }

    pub fn read(state: &StateDir, function: &Identity) -> Result<Stored<Self>> {
        state.read(&function.file_name(), |found: &Self| found.sha256 == found.digest() && found.function == *function)
    }

    /// The caller holds the directory's lock.
    pub fn write(mut self, state: &StateDir) -> Result<Self> {
        self.sha256 = self.digest();
        state.write(&self.function.file_name(), &self).map(|_| self)
    }

    /// Every stored conclusion, and a report on each corrupt file, set aside now or earlier.
    pub fn all(state: &StateDir) -> Result<(Vec<Self>, Vec<String>)> {
        let entries = std::fs::read_dir(state.path("conclusions")).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.map(|entry| format!("conclusions/{}", entry.file_name().to_string_lossy())).collect();
        names.sort();
        let (mut whole, mut corrupt) = (Vec::new(), Vec::new());
        for name in names {
            if name.contains(".json.corrupt-") {
                corrupt
                    .push(format!("{} is a corrupt file that was set aside", crate::paths::shown(state.path(&name))));
            } else if name.ends_with(".json") {
                match state
                    .read(&name, |found: &Self| found.sha256 == found.digest() && found.function.file_name() == name)?
                {
                    Stored::Whole(conclusion) => whole.push(conclusion),
                    Stored::SetAside(report) => corrupt.push(report),
                    Stored::Absent => {}
                }
            }
        }
        Ok((whole, corrupt))
    }
}
