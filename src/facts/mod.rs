//! What the plug-in reports. It states facts; `verdict` judges them.

mod alarm_kind;
mod eva;
pub mod explanation;
pub mod gate;
pub(crate) mod properties;
pub mod runs;
mod scope;
mod shown;

pub use alarm_kind::AlarmKind;
pub use eva::{Discharged, EvaProperty, EvaRun, EvaStatus, Gap, ProgramRun};
pub use scope::{Basis, Feature, Finding, FindingKind, Scope, ScopedFunction};
pub use shown::{Counterexample, GoalProgress, Loop, Phase, Use};

use crate::paths;
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::BTreeMap;

fn shown_path<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    String::deserialize(deserializer).map(paths::shown)
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    #[serde(deserialize_with = "shown_path")]
    pub file: String,
    pub line: u32,
}

/// A function with a body outside libc.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Defined {
    pub name: String,
    /// Differs from `name` for the second of two static functions of one name.
    pub source_name: String,
    pub place: Place,
    pub last_line: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
}

/// A warning or error of Frama-C's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "shown::ShownMessage")]
pub struct Message {
    pub severity: Severity,
    pub plugin: String,
    pub category: Option<String>,
    pub text: String,
    pub place: Option<Place>,
    pub libc: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClauseKind {
    Requires,
    Assumes,
    Ensures,
    Exits,
    Assigns,
    /// `allocates` or `frees`.
    Allocation,
    Terminates,
    Decreases,
    CompleteBehaviors,
    DisjointBehaviors,
    Assert,
    Check,
    Admit,
    LoopInvariant,
    LoopAssigns,
    LoopVariant,
    Lemma,
    CheckLemma,
    /// A callee's precondition, at a call.
    CallRequires,
    /// Rules out a runtime error.
    Guard,
    /// A called pointer is one of the listed functions.
    Calls,
    /// A call that never returns is unreachable.
    ExitCall,
    /// The function does not leave through `exit`.
    NoExit,
    /// The precondition implies the `terminates` clause.
    TerminatesWaiver,
    /// An instance of a pervasive, relational, typestate or temporal property; the label is its name.
    Property,
    // The probes: proving one shows a fault, except for `UniqueResult`.
    SmokePrecondition,
    SmokeCode,
    SmokeCall,
    /// The function never returns.
    Returns,
    Premise,
    FewResults,
    UniqueResult,
    /// Proving it shows that a call with unknown targets is never made.
    UnknownCall,
    #[serde(other)]
    Other,
}

/// A property, as both analyses name it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Clause {
    pub marker: String,
    pub kind: ClauseKind,
    pub text: String,
    pub label: Option<String>,
    pub place: Option<Place>,
    pub stmt_id: Option<u32>,
    pub behavior: Option<String>,
    pub callee: Option<String>,
    /// A guard's kind of runtime error.
    pub alarm: Option<AlarmKind>,
    pub form: Option<Form>,
}

/// The forms of a clause that its kind does not tell apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// `exits \false`.
    NeverExits,
    /// The postcondition that stands for a `frees` clause.
    Frees,
    /// It says that a block may be freed.
    Freeable,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoalStatus {
    Valid,
    Timeout,
    Failed,
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Goal {
    pub id: String,
    #[serde(flatten)]
    pub clause: Clause,
    pub phase: Option<Phase>,
    pub status: GoalStatus,
    /// Each prover's last answer.
    pub provers: BTreeMap<String, String>,
    pub from_cache: bool,
    /// WP made no goal; the status is the kernel's.
    pub goalless: bool,
    /// One prover proved an input of which another gave a model.
    pub disputed: bool,
    /// The one by which it was proved.
    pub strategy: Option<String>,
    /// What WP could not translate on the way to it.
    pub model_limit: Option<String>,
    /// The goal holds if no pointer reaches these globals.
    pub needs_separation_of: Vec<String>,
}

impl Goal {
    pub fn is_valid(&self) -> bool {
        self.status == GoalStatus::Valid
    }

    /// The provers whose last answer is that it holds.
    pub fn proved_by(&self) -> impl Iterator<Item = &str> {
        self.answered("valid")
    }

    fn answered(&self, word: &'static str) -> impl Iterator<Item = &str> {
        self.provers.iter().filter(move |(_, answer)| *answer == word).map(|(name, _)| name.as_str())
    }
}

/// An obligation that a named rule of the effects analysis discharged.
#[derive(Debug, Clone, Deserialize)]
pub struct ByRule {
    #[serde(flatten)]
    pub clause: Clause,
    pub rule: String,
}

/// WP on one function or lemma.
#[derive(Debug, Clone, Deserialize)]
pub struct Proof {
    pub function: Option<String>,
    pub lemma: Option<String>,
    pub error: Option<String>,
    /// Some goals have had only short attempts; another proof will replace this one.
    pub postponed: bool,
    pub goals: Vec<Goal>,
    pub probes: Vec<Goal>,
    /// The ids of the proved probes of those calls that may be reached, and whose assumed contract cannot hold.
    #[serde(default)]
    pub contradicted_calls: Vec<String>,
    #[serde(default)]
    pub by_rule: Vec<ByRule>,
    pub messages: Vec<Message>,
}

/// One piece of the `verify` request's result.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Scope(Scope),
    /// What this shard proves: functions by name, and lemmas as `lemma NAME`.
    Share(Vec<String>),
    Progress(GoalProgress),
    Proof(Proof),
    /// Guards added for Eva alarms that had none.
    Twins(Proof),
    Slices(Vec<gate::Slices>),
    Reopened(Proof),
    FailingCalls(Vec<gate::FailingCall>),
    Runs(runs::Runs),
    Eva(EvaRun),
    Program(ProgramRun),
    Property(properties::Outcome),
    Counterexamples(BTreeMap<String, Counterexample>),
    Witnesses(BTreeMap<String, explanation::Witness>),
    WithoutPrecondition(Vec<String>),
    PreconditionSketch(String, String),
    Repair(explanation::Repair),
    Names(BTreeMap<String, explanation::Names>),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Running,
    Finished,
    Failed(String),
    /// By a deadline or a signal.
    Stopped(String),
}

/// All that one `verify` request has reported so far.
#[derive(Debug, Clone, Default)]
pub struct Facts {
    pub scope: Option<Scope>,
    pub share: Option<Vec<String>>,
    pub proofs: Vec<Proof>,
    pub twins: Vec<Proof>,
    pub gate: gate::GateFacts,
    pub eva: Vec<EvaRun>,
    pub program: Option<ProgramRun>,
    pub runs: Option<runs::Runs>,
    pub counterexamples: BTreeMap<String, Counterexample>,
    pub explanations: explanation::Explanations,
    pub properties: Vec<properties::Outcome>,
    pub ending: Ending,
    /// In a shard: each part as it came, for the merge.
    pub parts: Vec<serde_json::Value>,
}

fn replace_postponed(proofs: &mut Vec<Proof>, proof: Proof) {
    proofs.retain(|earlier| {
        !(earlier.postponed && (&earlier.function, &earlier.lemma) == (&proof.function, &proof.lemma))
    });
    proofs.push(proof);
}

impl Facts {
    pub fn add(&mut self, part: Part) {
        match part {
            Part::Scope(scope) => self.scope = Some(scope),
            Part::Share(names) => self.share = Some(names),
            Part::Progress(_) => {}
            Part::Proof(proof) => replace_postponed(&mut self.proofs, proof),
            Part::Twins(proof) => self.twins.push(proof),
            Part::Slices(found) => self.gate.slices.extend(found),
            Part::Reopened(proof) => self.gate.reopened.push(proof),
            Part::FailingCalls(found) => self.gate.failing_calls.extend(found),
            Part::Runs(runs) => self.runs = Some(runs),
            Part::Eva(run) => self.eva.push(run),
            Part::Program(run) => self.program = Some(run),
            Part::Property(outcome) => self.properties.push(outcome),
            Part::Counterexamples(found) => self.counterexamples.extend(found),
            Part::Witnesses(found) => self.explanations.witnesses.extend(found),
            Part::PreconditionSketch(function, acsl) => drop(self.explanations.sketches.insert(function, acsl)),
            Part::WithoutPrecondition(names) => self.explanations.without_precondition.extend(names),
            Part::Repair(repair) => self.explanations.repairs.push(repair),
            Part::Names(names) => self.explanations.names.extend(names),
        }
    }

    /// Whether it is this run's to prove; see `Part::Share`.
    pub fn is_own(&self, name: &str) -> bool {
        self.share.as_ref().is_none_or(|names| names.iter().any(|own| own == name))
    }

    /// Puts results in source order, so that none depends on which worker ended first.
    pub fn sort(&mut self) {
        let Some(scope) = &self.scope else { return };
        let rank = |name: Option<&String>| scope.functions.iter().position(|function| Some(&function.name) == name);
        self.proofs.sort_by_cached_key(|proof| (rank(proof.function.as_ref()), proof.lemma.clone()));
        self.twins.sort_by_cached_key(|proof| rank(proof.function.as_ref()));
        self.gate.slices.sort_by_cached_key(|slices| rank(Some(&slices.function)));
        self.eva.sort_by_cached_key(|run| (run.library, rank(Some(&run.entry))));
    }

    /// Each goal with its function; a lemma has none. A twin counts once it has discharged its alarm.
    pub fn goals(&self) -> impl Iterator<Item = (Option<&str>, &Goal)> {
        fn of(proof: &Proof) -> impl Iterator<Item = (Option<&str>, &Goal)> {
            proof.goals.iter().map(|goal| (proof.function.as_deref(), goal))
        }
        self.proofs.iter().flat_map(of).chain(self.twins.iter().flat_map(of).filter(|(_, goal)| goal.is_valid()))
    }

    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        let of_scope = self.scope.iter().flat_map(|scope| &scope.messages);
        of_scope
            .chain(self.proofs.iter().flat_map(|proof| &proof.messages))
            .chain(self.eva.iter().flat_map(|run| &run.messages))
    }
}
