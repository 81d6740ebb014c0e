//! What a caller is told while the analyses run.

use crate::facts::{Facts, GoalProgress, Part};
use crate::step::Progress;
use crate::words;

/// What one part adds.
#[derive(Default)]
pub struct News {
    inside: Option<GoalProgress>,
    findings: Vec<String>,
}

impl News {
    pub fn of(part: &Part) -> Self {
        match part {
            Part::Progress(inside) => Self { inside: Some(inside.clone()), ..Self::default() },
            Part::Proof(proof) if !proof.postponed => {
                let owner = proof.function.as_ref().or(proof.lemma.as_ref()).cloned().unwrap_or_default();
                let open = proof.goals.iter().filter(|goal| !goal.is_valid()).map(|goal| {
                    let place = goal.clause.place.as_ref().map_or(String::new(), |place| format!("{place}: "));
                    format!("{place}open in {owner}: {}", words::clip(&words::one_line(&goal.clause.text), 100))
                });
                let mut findings: Vec<String> = open.collect();
                findings.dedup();
                Self { findings, ..Self::default() }
            }
            _ => Self::default(),
        }
    }

    pub fn with(self, facts: &Facts, has_wp: bool) -> Option<Progress> {
        let scope = facts.scope.as_ref()?;
        let eva = format!("Eva: {} entry points", facts.eva.len());
        if !has_wp {
            return Some(Progress { done: facts.eva.len(), message: eva, ..Progress::default() });
        }
        let total = facts.share.as_ref().map_or(scope.functions.len() + scope.lemmas.len(), Vec::len);
        let done = facts.proofs.iter().filter(|proof| !proof.postponed).count();
        let mut parts = vec![format!("WP: {done} of {total} functions and lemmas")];
        parts.extend((done < facts.proofs.len()).then(|| format!("{} await long attempts", facts.proofs.len() - done)));
        parts.extend(self.inside.map(|at| format!("{}: {} of {} goals", at.name, at.proved, at.total)));
        parts.extend((!facts.eva.is_empty()).then_some(eva));
        let again = facts.gate.reopened.len();
        parts.extend((again > 0).then(|| format!("{} again without the open goals", words::count(again, "proof"))));
        parts.extend(self.findings.first().cloned());
        Some(Progress { done, total, message: parts.join("; "), findings: self.findings })
    }
}
