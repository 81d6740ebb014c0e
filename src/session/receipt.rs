//! A receipt says what was checked, with what, and what came of it. Its layout is a stored format.

use super::options::LoadSpec;
use super::project::Project;
use super::shard_record::ShardRecord;
use super::target::Target;
use super::trusted_parts::TrustedPart;
use crate::digest::{sha256, sha256_of_json};
use crate::facts::{Facts, GoalStatus};
use crate::judgement::Judgement;
use crate::plan::annotation::Entry;
use crate::plan::{CacheMode, EvaSettings, Level, Plan, WpSettings};
use crate::toolchain::Toolchain;
use crate::toolchain::provers::Prover;
use crate::verdict::{Code, InferredPrecondition, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What the name of its schema starts with, in every version.
pub const KIND: &str = "frama-c-mcp.proof-receipt.";
pub const SCHEMA: &str = "frama-c-mcp.proof-receipt.v3";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FileDigest {
    pub path: String,
    pub sha256: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scope {
    /// The functions that the caller named; all when empty.
    pub targets: Vec<String>,
    pub with_callees: bool,
    /// Each function checked, with the digest of its text, its annotations and all that they refer to.
    pub functions: BTreeMap<String, String>,
    pub lemmas: Vec<String>,
    pub lib_entry: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subject {
    /// Every source and header read, outside Frama-C's libc.
    pub sources: Vec<FileDigest>,
    pub libc_headers: BTreeMap<String, String>,
    pub load: LoadSpec,
    /// Release 1 did not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    pub annotations: Vec<Entry>,
    pub automaton: Option<FileDigest>,
    pub strict_unsigned: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub strict_leaks: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_cross_check: bool,
    pub scope: Scope,
}

impl Subject {
    pub fn machine(&self) -> &str {
        self.target.as_ref().map_or(self.load.options.machdep(), |target| &target.machine)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Environment {
    pub frama_c_mcp: String,
    pub frama_c: String,
    pub plugin: String,
    pub why3: String,
    pub provers: Vec<Prover>,
}

impl Environment {
    pub fn new(toolchain: &Toolchain, project: &Project) -> Self {
        Self {
            frama_c_mcp: env!("CARGO_PKG_VERSION").into(),
            frama_c: toolchain.frama_c.version.clone(),
            plugin: toolchain.plugin.sha256.clone(),
            why3: project.why3_version.clone(),
            provers: toolchain.provers.found.clone(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub id: String,
    pub function: Option<String>,
    pub clause: String,
    pub status: GoalStatus,
    pub prover: Option<String>,
    pub from_cache: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strategy: Option<String>,
}

/// An entry of `incomplete` or `justified`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reservation {
    pub code: Code,
    pub function: Option<String>,
    pub clause: Option<String>,
    pub id: Option<String>,
    pub justification: Option<String>,
    /// Only release 2 wrote it, and its receipts' digests cover it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<String>,
}

impl From<&crate::present::Entry> for Reservation {
    fn from(entry: &crate::present::Entry) -> Self {
        let crate::present::Entry { code, function, clause, id, justification, .. } = entry.clone();
        Self { code, function, clause, id, justification, replaces: None }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Property {
    pub name: String,
    pub kind: String,
    pub proved: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Receipt {
    pub schema: String,
    pub subject: Subject,
    pub environment: Environment,
    pub wp: Option<WpSettings>,
    pub eva: Option<EvaSettings>,
    pub cache: CacheMode,
    pub goals: Vec<Goal>,
    #[serde(default, skip_serializing_if = "Level::is_full")]
    pub level: Level,
    pub verdict: Verdict,
    pub incomplete: Vec<Reservation>,
    pub justified: Vec<Reservation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Reservation>,
    pub assumptions: Vec<String>,
    pub not_checked: Vec<String>,
    /// Other files can call these helpers, which are proved only for the calls that meet them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inferred_preconditions: Vec<InferredPrecondition>,
    pub properties: Vec<Property>,
    /// Releases 1 and 2 did not record them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trusted_parts: Option<Vec<TrustedPart>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unfinished: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardRecord>,
    pub result_sha256: String,
    pub sha256: String,
}

impl Receipt {
    pub fn new(
        environment: Environment,
        project: &Project,
        plan: &Plan,
        facts: &Facts,
        judgement: &Judgement,
        shard: Option<ShardRecord>,
    ) -> Self {
        let scope = facts.scope.clone().unwrap_or_default();
        let subject = Subject {
            sources: project
                .sources
                .iter()
                .map(|source| FileDigest { path: source.file.clone(), sha256: source.sha256.clone() })
                .collect(),
            libc_headers: project.libc_headers.clone(),
            load: project.spec.clone(),
            target: Some(project.target.clone()),
            annotations: plan.annotations.clone(),
            automaton: plan
                .automaton
                .as_ref()
                .map(|automaton| FileDigest { path: automaton.file.clone(), sha256: sha256(&automaton.text) }),
            strict_unsigned: plan.strict_unsigned,
            strict_leaks: plan.strict_leaks,
            no_cross_check: plan.no_cross_check,
            scope: Scope {
                targets: plan.functions.clone(),
                with_callees: plan.with_callees,
                functions: scope.functions.into_iter().map(|function| (function.name, function.fingerprint)).collect(),
                lemmas: scope.lemmas,
                lib_entry: plan.lib_entry,
            },
        };
        let goals = facts.goals().map(|(function, goal)| Goal {
            id: goal.id.clone(),
            function: function.map(str::to_owned),
            clause: goal.clause.text.clone(),
            status: goal.status,
            prover: goal.provers.iter().find(|(_, answer)| *answer == "valid").map(|(prover, _)| prover.clone()),
            from_cache: goal.from_cache,
            strategy: goal.strategy.clone(),
        });
        let properties = judgement.properties.iter().map(|p| Property {
            name: p.name.clone(),
            kind: p.kind.clone(),
            proved: p.is_proved(),
        });
        let mut receipt = Self {
            schema: SCHEMA.into(),
            subject,
            environment,
            unfinished: judgement.unfinished.clone(),
            shard,
            wp: plan.wp.clone(),
            eva: plan.eva.clone(),
            cache: plan.cache,
            goals: goals.collect(),
            level: plan.level,
            verdict: judgement.verdict(),
            notes: judgement.notes.iter().map(Reservation::from).collect(),
            incomplete: judgement.incomplete.iter().map(Reservation::from).collect(),
            justified: judgement.justified.iter().map(Reservation::from).collect(),
            assumptions: judgement.assumptions.iter().map(ToString::to_string).collect(),
            not_checked: judgement.not_checked.clone(),
            inferred_preconditions: judgement.inferred_preconditions.clone(),
            properties: properties.collect(),
            trusted_parts: Some(TrustedPart::used(project, plan, facts, judgement)),
            result_sha256: String::new(),
            sha256: String::new(),
        };
        receipt.result_sha256 = receipt.result_digest();
        receipt.sha256 = receipt.digest();
        receipt
    }

    /// Over the canonical form without `sha256`.
    pub fn digest(&self) -> String {
        let mut tree = serde_json::to_value(self).expect("payload types have string keys");
        tree.as_object_mut().map(|members| members.remove("sha256"));
        sha256_of_json(&tree)
    }

    /// Why each open entry is open may depend on time and on which prover ran; that it is open does not.
    pub fn reservations(entries: &[Reservation]) -> Vec<Reservation> {
        let settle = |entry: &Reservation| match entry.code {
            Code::ProverTimeout => Reservation { code: Code::GoalNotValid, ..entry.clone() },
            _ => Reservation { replaces: None, ..entry.clone() },
        };
        let mut settled: Vec<_> = entries.iter().map(settle).collect();
        settled.sort();
        settled
    }

    /// Over what was asked and what came of it. Where the files lie, the machine, the cache and the winning
    /// prover are left out.
    pub fn result_digest(&self) -> String {
        let Subject { sources, load, annotations, automaton, strict_unsigned, scope, .. } = &self.subject;
        let database = load.options.compilation_database.as_ref();
        let contents: Vec<_> =
            sources.iter().filter(|source| Some(&source.path) != database).map(|source| &source.sha256).collect();
        let annotations: Vec<_> =
            annotations.iter().map(|entry| (&entry.function, &entry.annotation, &entry.anchor)).collect();
        let options = (
            &load.options.defines,
            self.subject.machine(),
            strict_unsigned,
            automaton.as_ref().map(|file| &file.sha256),
        );
        let wp = self.wp.as_ref().map(|wp| (&wp.model, wp.rte, wp.smoke, wp.trust_invented_frames, &wp.properties));
        let goals: BTreeMap<_, _> =
            self.goals.iter().map(|goal| (&goal.id, goal.status == GoalStatus::Valid)).collect();
        let outcome =
            (self.verdict, Self::reservations(&self.incomplete), Self::reservations(&self.justified), &self.properties);
        let whole = (contents, options, annotations, scope, wp, &self.eva, goals, outcome);
        // What release 1 did not have stays out of the digest until it is used.
        match ((self.level, load.options.valid_ranges()), &load.options.exclude) {
            ((Level::Full, []), None) => sha256_of_json(&whole),
            (later, None) => sha256_of_json(&(later, whole)),
            (later, Some(exclude)) => sha256_of_json(&(later, exclude, whole)),
        }
    }

    pub fn is_intact(&self) -> bool {
        self.schema == SCHEMA && self.sha256 == self.digest() && self.result_sha256 == self.result_digest()
    }
}
