//! A goal, as every tool shows it.

use crate::facts::{self, ClauseKind, Counterexample, Facts, GoalStatus, Phase, Place};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Debug, Clone, Serialize)]
pub struct Goal {
    pub id: String,
    pub function: Option<String>,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub kind: ClauseKind,
    pub clause: String,
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<Phase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub behavior: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub callee: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alarm_kind: Option<String>,
    pub status: GoalStatus,
    pub provers: BTreeMap<String, String>,
    pub from_cache: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strategy: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
}

impl Goal {
    pub fn all(facts: &Facts) -> Vec<Self> {
        let view = |(function, goal): (Option<&str>, &facts::Goal)| {
            let facts::Goal { id, clause, phase, status, provers, from_cache, strategy, .. } = goal.clone();
            Self {
                counterexample: facts.counterexamples.get(&id).cloned(),
                id,
                function: function.map(str::to_owned),
                place: clause.place,
                kind: clause.kind,
                clause: clause.text,
                label: clause.label,
                phase,
                behavior: clause.behavior,
                callee: clause.callee,
                alarm_kind: clause.alarm.map(String::from),
                status,
                provers,
                from_cache,
                strategy,
            }
        };
        facts.goals().map(view).collect()
    }

    pub fn is_open(&self) -> bool {
        self.status != GoalStatus::Valid
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub total: usize,
    pub valid: usize,
    pub unknown: usize,
    pub timeout: usize,
    pub failed: usize,
}

impl Counts {
    pub fn of(statuses: impl IntoIterator<Item = GoalStatus>) -> Self {
        let mut counts = Self::default();
        for status in statuses {
            counts.total += 1;
            *match status {
                GoalStatus::Valid => &mut counts.valid,
                GoalStatus::Unknown => &mut counts.unknown,
                GoalStatus::Timeout => &mut counts.timeout,
                GoalStatus::Failed => &mut counts.failed,
            } += 1;
        }
        counts
    }
}
