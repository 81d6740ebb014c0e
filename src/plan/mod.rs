//! What is asked of the analyses. Plain data, which travels to the plug-in and into receipts.

pub mod annotation;
mod automaton;
mod eva;

pub use automaton::Automaton;
pub use eva::{EvaSettings, Tuning};

use annotation::Entry;
use serde::{Deserialize, Serialize};

pub const DEFAULT_MODEL: &str = "Typed+nocast";
pub const DEFAULT_TIMEOUT_SECONDS: f64 = 5.0;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub enum CacheMode {
    None,
    #[default]
    Update,
    Replay,
    Rebuild,
    Offline,
    Cleanup,
}

impl TryFrom<String> for CacheMode {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let all = [Self::None, Self::Update, Self::Replay, Self::Rebuild, Self::Offline, Self::Cleanup];
        let named = all.into_iter().find(|mode| format!("{mode:?}").eq_ignore_ascii_case(&word));
        named.ok_or_else(|| format!("`cache` is one of {all:?}, not {word:?}"))
    }
}

/// How much a passing verdict promises.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// No execution from the entry point has a runtime error or breaks an annotation.
    Program,
    /// No function does, for any input that its precondition allows.
    Safety,
    /// That, with termination, and with contracts that say enough.
    #[default]
    Full,
}

impl Level {
    pub const WORDS: [&str; 3] = ["program", "safety", "full"];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }

    pub fn is_full(&self) -> bool {
        *self == Self::Full
    }
}

/// WP's effective configuration.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WpSettings {
    pub model: String,
    pub provers: Vec<String>,
    pub timeout_ms: u64,
    /// Replaces the step limit that the timeout implies.
    pub steps: Option<u64>,
    pub rte: bool,
    pub smoke: bool,
    /// A callee with no body and no `assigns` gets the frame that Frama-C invents, rather than none.
    pub trust_invented_frames: bool,
    /// Labels or kinds of the clauses to prove; all when empty.
    pub properties: Vec<String>,
    /// Steps alone limit the provers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub patient: bool,
    /// Goals go to the provers only as WP would send them, with none of our pruning or encodings.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub plain: bool,
}

impl WpSettings {
    /// What a verdict needs. An empty list of provers stands for all that are installed.
    pub fn for_verdict(timeout_seconds: Option<f64>, provers: Vec<String>) -> Self {
        Self {
            model: DEFAULT_MODEL.into(),
            provers,
            timeout_ms: (timeout_seconds.unwrap_or(DEFAULT_TIMEOUT_SECONDS) * 1000.0).ceil() as u64,
            steps: None,
            rte: true,
            smoke: true,
            trust_invented_frames: true,
            properties: Vec::new(),
            patient: false,
            plain: false,
        }
    }
}

/// For a check by the executor alone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct RunSettings {
    pub entry: Option<String>,
    pub provers: Vec<String>,
}

/// One part of the work, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl std::fmt::Display for Shard {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "shard {}/{}", self.index, self.count)
    }
}

/// Whether the entries will be compared with a baseline.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gating {
    #[default]
    Off,
    /// A shard that was not told so, and prepares for it as far as its own part allows.
    ForMerge,
    On,
}

impl Gating {
    pub fn is_off(&self) -> bool {
        *self == Self::Off
    }
}

/// The strategy that proved a goal before.
#[derive(Debug, Clone, Serialize)]
pub struct Strategy {
    pub goal: String,
    pub name: String,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Plan {
    pub shard: Option<Shard>,
    pub gating: Gating,
    pub strategies: Vec<Strategy>,
    pub level: Level,
    /// Every defined function when empty.
    pub functions: Vec<String>,
    pub with_callees: bool,
    pub wp: Option<WpSettings>,
    pub eva: Option<EvaSettings>,
    pub runs: Option<RunSettings>,
    pub strict_unsigned: bool,
    /// Open goals are explained: by a prover's model, a witness or a fix.
    pub counterexamples: bool,
    pub no_cross_check: bool,
    pub strict_leaks: bool,
    pub annotations: Vec<Entry>,
    pub automaton: Option<Automaton>,
    #[serde(skip)]
    pub cache: CacheMode,
    /// Workers at once; one for each processor by default.
    #[serde(skip)]
    pub workers: Option<usize>,
    /// Whether the globals are unknown when `functions[0]` starts; by default they are, except in `main`.
    pub lib_entry: Option<bool>,
}

impl Plan {
    /// Only some properties are given to WP.
    pub fn is_filtered(&self) -> bool {
        self.wp.as_ref().is_some_and(|wp| !wp.properties.is_empty())
    }
}
