//! Facts in, `incomplete[]` out. Pure. `proved` means that nothing here found anything to say, so whatever is
//! unknown, missing or unfinished must give an entry.

mod alarms;
mod cause;
mod code;
mod coverage;
mod disputes;
pub mod exhaustion;
mod explained;
mod failing_runs;
mod findings;
pub mod folding;
pub mod gate;
mod goals;
mod identity;
mod inferred;
pub(crate) mod justify;
pub(crate) mod keys;
mod known_warnings;
mod levels;
mod links;
mod probes;
mod program;
pub(crate) mod properties;
pub mod source_text;
#[cfg(test)]
mod tests;
mod warnings;

pub use alarms::{Alarm, AlarmStatus};
pub use cause::Cause;
pub use code::Code;
pub use coverage::stopped;
pub use explained::Fix;
pub use failing_runs::CrossCheck;
pub use inferred::InferredPrecondition;
pub use levels::{Concern, Verdict};
pub use warnings::{admission, is_noise};

use crate::facts::explanation::Witness;
use crate::facts::{
    Clause, ClauseKind, Counterexample, Defined, Facts, Finding, FindingKind, Goal, Message, Place, Proof, Scope,
};
use crate::plan::{Gating, Level, Shard};
use crate::words;
use justify::{Justification, Justifications};
use serde::Serialize;
use std::fmt;

const CLAUSE_LENGTH: usize = 400;

/// What was asked, and what the load showed.
#[derive(Debug, Clone, Copy)]
pub struct Question<'a> {
    pub level: Level,
    pub shard: Option<Shard>,
    pub gating: Gating,
    /// Each `requires` that inference added, with its function.
    pub inferred: &'a [(&'a str, &'a str)],
    pub valid_ranges: &'a [String],
    pub targets: &'a [String],
    pub wants_wp: bool,
    pub wants_eva: bool,
    pub only_runs: bool,
    pub explains: bool,
    pub rte: bool,
    pub smoke: bool,
    /// Only some properties were given to WP.
    pub filtered: bool,
    pub model: Option<&'a str>,
    pub strict_unsigned: bool,
    pub no_cross_check: bool,
    pub strict_leaks: bool,
    pub entry: Option<&'a str>,
    /// A function other than `main` starts from the initial values of the globals.
    pub initial_globals: bool,
    pub defined: &'a [Defined],
    pub load_messages: &'a [Message],
    pub text_findings: &'a [Finding],
}

/// One cause of `incomplete`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Entry {
    pub code: Code,
    /// Unique in the result, and the same when lines move or other code changes.
    pub key: String,
    pub cause: Cause,
    pub reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    #[serde(flatten)]
    pub place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clause: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alarm_kind: Option<String>,
    /// The open goal behind it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<Witness>,
    /// How far a search for one went.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explored: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// How many entries `also` holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explains: Option<usize>,
    /// The others with the same cause; only in a result, see `folding`.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "folding::briefly")]
    pub also: Vec<Entry>,
    /// Every open goal behind it.
    #[serde(skip)]
    pub goals: Vec<String>,
    #[serde(skip)]
    pub root: Option<folding::Root>,
    /// What a justification names; only for codes that can have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub justification: Option<String>,
    /// Justifications of this code that match no entry, and may have been written for this one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unmatched_justifications: Vec<Justification>,
    #[serde(skip)]
    pub feed: gate::Feed,
    /// In a gate: the digest of the fault and of the code that feeds it.
    #[serde(skip)]
    pub fingerprint: String,
    /// The digest of what it is about, where that is not its function.
    #[serde(skip)]
    pub basis: Option<String>,
    /// All of `clause`, which may be cut.
    #[serde(skip)]
    pub whole_clause: Option<String>,
    #[serde(skip)]
    pub concern: Concern,
}

impl Entry {
    pub fn new(code: Code, reason: impl Into<String>) -> Self {
        Self {
            code,
            key: code.name().to_owned(),
            whole_clause: None,
            reason: reason.into(),
            function: None,
            place: None,
            clause: None,
            hint: None,
            alarm_kind: None,
            goal: None,
            counterexample: None,
            cause: Cause::of(code),
            witness: None,
            explored: None,
            fix: None,
            explains: None,
            also: Vec::new(),
            goals: Vec::new(),
            root: None,
            id: None,
            justification: None,
            unmatched_justifications: Vec::new(),
            feed: gate::Feed::Line,
            fingerprint: String::new(),
            basis: None,
            concern: Concern::of(code),
        }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn at(self, function: Option<&str>, place: Option<&Place>) -> Self {
        Self { function: function.map(str::to_owned), place: place.cloned(), ..self }
    }

    /// Sets the clause, and an id from it and the function.
    pub fn about(self, clause: &str) -> Self {
        let function = self.function.clone().unwrap_or_default();
        let whole_clause = Some(clause.to_owned());
        Self { clause: Some(words::clip(clause, CLAUSE_LENGTH)), whole_clause, ..self }
            .identified_by(&[&function, clause])
    }

    /// Sets the place and the clause from one that an analysis reported.
    fn on(self, function: Option<&str>, clause: &Clause) -> Self {
        let feed = gate::Feed::of(clause.kind, clause.alarm.as_deref(), clause.stmt_id);
        Self { feed, ..self.at(function, clause.place.as_ref()) }.about(&clause.text)
    }

    /// Begins the id; `identity::complete` adds the site and the basis.
    pub fn identified_by(self, texts: &[&str]) -> Self {
        Self { id: identity::id(self.code, texts.iter().copied()), ..self }
    }
}

/// Something that the proofs rest on, and that does not block.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Assumption {
    pub kind: AssumptionKind,
    pub name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AssumptionKind {
    InputFunction,
    LibcContract,
    LibcAxioms,
    ValidRange,
}

impl fmt::Display for Assumption {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            AssumptionKind::LibcContract => write!(out, "libc's contract of {}", self.name),
            AssumptionKind::InputFunction => write!(out, "the usual meaning of {}", self.name),
            AssumptionKind::ValidRange => write!(out, "the validity of the addresses {}", self.name),
            AssumptionKind::LibcAxioms => write!(out, "libc's axiomatic {}", self.name),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Judgement {
    pub level: Level,
    pub incomplete: Vec<Entry>,
    /// Bugs that runs show in code that `incomplete` already blocks.
    pub behind_limits: Vec<Entry>,
    /// What would block at level `full` only.
    pub notes: Vec<Entry>,
    pub justified: Vec<Entry>,
    /// Ids of the justifications that matched nothing.
    pub unused_justifications: Vec<String>,
    pub assumptions: Vec<Assumption>,
    pub not_checked: Vec<String>,
    /// The functions and lemmas whose analyses had not ended.
    pub unfinished: Vec<String>,
    /// Of the helpers that other files can call.
    pub inferred_preconditions: Vec<InferredPrecondition>,
    pub alarms: Vec<Alarm>,
    pub properties: Vec<properties::Property>,
    pub gate: Option<gate::Gate>,
    pub cross_check: Option<CrossCheck>,
    /// A run of every execution discharged what the analyses left.
    pub is_exhausted: bool,
}

impl Judgement {
    pub fn for_reader(&self) -> Vec<Entry> {
        [self.behind_limits.as_slice(), &self.incomplete].concat()
    }

    pub fn verdict(&self) -> Verdict {
        if self.incomplete.is_empty() { Verdict::passing(self.level) } else { Verdict::Incomplete }
    }
}

/// What each rule reads.
struct Case<'a> {
    question: &'a Question<'a>,
    facts: &'a Facts,
    scope: &'a Scope,
    is_exhausted: bool,
}

impl Case<'_> {
    fn has_finding(&self, function: &str, kinds: &[FindingKind]) -> bool {
        let is_one = |finding: &Finding| kinds.contains(&finding.kind) && finding.function.as_deref() == Some(function);
        self.scope.findings.iter().any(|finding| is_one(finding) && !self.is_never_reached(finding))
    }

    /// A call with unknown targets, when WP shows that the function makes none of those.
    fn is_never_reached(&self, finding: &Finding) -> bool {
        let is_alike = |other: &&Finding| other.kind == FindingKind::IndirectCall && other.function == finding.function;
        let all_are_dead = |proof: &Proof| {
            let probes: Vec<_> =
                proof.probes.iter().filter(|probe| probe.clause.kind == ClauseKind::UnknownCall).collect();
            probes.iter().all(|probe| probe.is_valid())
                && probes.len() == self.scope.findings.iter().filter(is_alike).count()
        };
        is_alike(&finding)
            && self.facts.proofs.iter().any(|proof| proof.function == finding.function && all_are_dead(proof))
    }

    fn has_inferred_precondition(&self, function: &str) -> bool {
        self.question.inferred.iter().any(|(owner, _)| *owner == function)
    }

    fn is_inferred_precondition(&self, goal: &Goal) -> bool {
        goal.clause.kind == ClauseKind::CallRequires
            && goal.clause.callee.as_deref().is_some_and(|callee| self.has_inferred_precondition(callee))
    }

    /// The functions that the place lies in.
    fn holders(&self, place: Option<&Place>) -> impl Iterator<Item = &Defined> {
        self.question.defined.iter().filter(move |f| {
            place.is_some_and(|p| p.file == f.place.file && (f.place.line..=f.last_line).contains(&p.line))
        })
    }

    /// Whether the place may matter to the scope: it is not inside a function that is left out.
    fn concerns(&self, place: Option<&Place>) -> bool {
        let mut holders = self.holders(place).peekable();
        holders.peek().is_none() || holders.any(|function| self.scope.function(&function.name).is_some())
    }
}

pub fn judge(question: &Question, facts: &Facts, justifications: &Justifications) -> Judgement {
    let nothing = Scope::default();
    let is_exhausted = exhaustion::holds(facts);
    let case = Case { question, facts, scope: facts.scope.as_ref().unwrap_or(&nothing), is_exhausted };
    let alarms = alarms::merge(&case);
    let (properties, property_entries) = properties::judge(&case);
    let mut failures = alarms::entries(&case, &alarms);
    failures.extend(goals::entries(&case, &alarms));
    let failures = exhaustion::without_discharged(&case, failures);
    let mut found = findings::entries(&case, &failures);
    found.extend(probes::entries(&case, &failures));
    found.extend(failures.into_iter().chain(property_entries));
    found.extend(disputes::entries(&case));
    found.extend(exhaustion::without_discharged(&case, program::entries(&case)));
    let inferred_preconditions = inferred::unproved(&case);
    found.extend(inferred_preconditions.iter().map(|inferred| inferred.entry(&case)));
    found.extend(warnings::entries(&case, &found));
    let mut found = links::gather(&case, &alarms, program::without_idle_doubts(&case, found));
    let coverage = coverage::entries(&case);
    found.extend(failing_runs::contradictions(&case, &[coverage.as_slice(), &found].concat()));
    failing_runs::confirm(&case, &mut found);
    // What did not run comes first, as it explains the rest; then the order of the source.
    found.sort_by(|a, b| (a.place.is_none(), &a.place).cmp(&(b.place.is_none(), &b.place)));
    found.dedup();
    let mut entries = [coverage, found].concat();
    identity::complete(&case, &mut entries);
    let mut keys = keys::Keys::default();
    keys.assign(&mut entries);
    entries.retain(|entry| entry.function.as_ref().is_none_or(|name| facts.is_own(name)));
    let (incomplete, justified, mut unused_justifications) = justifications.apply(entries);
    if question.shard.is_some() {
        unused_justifications.clear();
    }
    let (notes, mut incomplete): (_, Vec<_>) = incomplete.into_iter().partition(|entry| levels::is_note(&case, entry));
    let mut behind_limits = failing_runs::behind_limits(&case, &mut incomplete, &justified);
    keys.assign(&mut behind_limits);
    incomplete.iter_mut().chain(&mut behind_limits).for_each(|entry| explained::complete(&case, entry));
    Judgement {
        level: question.level,
        gate: (!question.gating.is_off()).then(|| gate::judge(&case, &mut incomplete, &mut keys)),
        incomplete,
        behind_limits,
        notes,
        justified,
        unused_justifications,
        assumptions: findings::assumptions(&case),
        not_checked: coverage::not_checked(&case)
            .into_iter()
            .chain(inferred::caveat(&case))
            .chain(failing_runs::caveat(&case))
            .collect(),
        cross_check: failing_runs::cross_check(&case),
        is_exhausted,
        unfinished: coverage::unfinished(&case),
        inferred_preconditions,
        alarms,
        properties,
    }
}
