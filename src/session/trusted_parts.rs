//! The parts of the trusted base on which only some results rest. docs/trusted-base.md lists the files of each.

use super::project::Project;
use crate::facts::{Facts, Feature, Proof};
use crate::judgement::Judgement;
use crate::plan::{CacheMode, Gating, Plan};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TrustedPart {
    Casts,
    Libc,
    Heap,
    Fingerprints,
    LeanForm,
    Strategies,
    Eva,
    Executor,
    Gate,
    Properties,
    Annotations,
    Justifications,
    OtherTargets,
    CompilationDatabase,
    ProjectFile,
}

impl TrustedPart {
    pub(super) fn used(project: &Project, plan: &Plan, facts: &Facts, judgement: &Judgement) -> Vec<Self> {
        let proved = || facts.goals().map(|(_, goal)| goal).filter(|goal| goal.is_valid());
        let (is_gate, has_properties) = (plan.gating == Gating::On, !judgement.properties.is_empty());
        let has_proofs = proved().next().is_some() || !facts.properties.is_empty();
        let spec = &project.spec;
        // Not every proof of a property or of a gate is reported as a goal.
        let has_strategies = is_gate || has_properties || proved().any(|goal| goal.strategy.is_some());
        let has_eva =
            facts.program.is_some() || has_properties || proved().any(|goal| goal.proved_by().any(|it| it == "Eva"));
        // Only the executor rules out a leak.
        let has_runs = judgement.is_exhausted || plan.strict_leaks;
        // These parts call the extensions and the cache for themselves.
        let uses_all = has_eva || has_runs || is_gate;
        let features = facts.scope.as_ref().and_then(|scope| scope.features.as_ref());
        let has = |feature| uses_all || features.is_none_or(|all| all.contains(&feature));
        let may_be_reused = |proof: &Proof| proof.goals.is_empty() || proof.goals.iter().any(|goal| goal.from_cache);
        let reuses = plan.cache != CacheMode::None && (uses_all || facts.proofs.iter().any(may_be_reused));
        let parts = [
            (Self::Casts, has(Feature::Casts)),
            (Self::Libc, has(Feature::Libc)),
            (Self::Heap, has(Feature::Heap)),
            (Self::Fingerprints, reuses || is_gate || !judgement.justified.is_empty()),
            (Self::LeanForm, has_strategies || has_proofs && plan.wp.as_ref().is_some_and(|wp| !wp.plain)),
            (Self::Strategies, has_strategies),
            (Self::Eva, has_eva),
            (Self::Executor, has_runs),
            (Self::Gate, is_gate),
            (Self::Properties, has_properties),
            (Self::Annotations, !plan.annotations.is_empty()),
            (Self::Justifications, !judgement.justified.is_empty()),
            (Self::OtherTargets, project.uses_other_targets),
            (Self::CompilationDatabase, spec.options.compilation_database.is_some()),
            (Self::ProjectFile, spec.project_file.is_some() || spec.options.exclude.is_some()),
        ];
        parts.into_iter().filter_map(|(part, is_used)| is_used.then_some(part)).collect()
    }
}
