//! The parts of the trusted base on which only some results rest. docs/trusted-base.md lists the files of each.

use super::project::Project;
use crate::facts::Facts;
use crate::judgement::Judgement;
use crate::plan::{Gating, Plan};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TrustedPart {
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
        let parts = [
            (Self::LeanForm, has_proofs && plan.wp.as_ref().is_some_and(|wp| !wp.plain)),
            // Not every proof of a property or of a gate is reported as a goal.
            (Self::Strategies, is_gate || has_properties || proved().any(|goal| goal.strategy.is_some())),
            (
                Self::Eva,
                facts.program.is_some()
                    || has_properties
                    || proved().any(|goal| goal.proved_by().any(|it| it == "Eva")),
            ),
            // Only the executor rules out a leak.
            (Self::Executor, judgement.is_exhausted || plan.strict_leaks),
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
