//! Inferred clauses, by function.

use super::draft::{Draft, Gap, loop_of};
use crate::plan::annotation::{Annotation, Entry};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Debug, Default, Serialize)]
pub struct LoopClauses {
    pub r#loop: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub invariants: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assigns: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct Contract {
    /// Every goal of the function and of its callees is proved under these clauses. Absent where the verdict says it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decreases: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assigns: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ensures: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub loops: Vec<LoopClauses>,
}

impl Contract {
    fn loop_clauses(&mut self, entry: &Entry) -> &mut LoopClauses {
        let number = loop_of(entry).unwrap_or(1);
        let position = self.loops.iter().position(|known| known.r#loop == number).unwrap_or_else(|| {
            self.loops.push(LoopClauses { r#loop: number, ..LoopClauses::default() });
            self.loops.len() - 1
        });
        &mut self.loops[position]
    }

    pub fn add(&mut self, entry: &Entry) {
        match entry.annotation.clone() {
            Annotation::Requires { acsl, .. } => self.requires.push(acsl),
            Annotation::Ensures { acsl, .. } => self.ensures.push(acsl),
            Annotation::Assigns { acsl, .. } => self.assigns = Some(acsl),
            Annotation::Decreases { acsl } => self.decreases = Some(acsl),
            Annotation::LoopInvariant { acsl } => self.loop_clauses(entry).invariants.push(acsl),
            Annotation::LoopAssigns { acsl } => self.loop_clauses(entry).assigns.push(acsl),
            Annotation::LoopVariant { acsl } => self.loop_clauses(entry).variant = Some(acsl),
            _ => {}
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Report {
    pub contracts: BTreeMap<String, Contract>,
    pub not_inferred: Vec<Gap>,
}

impl Report {
    pub fn new(draft: &Draft) -> Self {
        let mut contracts = BTreeMap::<String, Contract>::new();
        for entry in &draft.kept {
            contracts.entry(entry.function.clone()).or_default().add(entry);
        }
        let unproved = draft.unproved.iter().map(|(entry, why)| draft.gap(entry, why.clone()));
        Self { contracts, not_inferred: draft.gaps.iter().cloned().chain(unproved).collect() }
    }
}
