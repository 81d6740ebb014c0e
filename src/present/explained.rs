//! Gives an entry its witness, its fix and its cause. It never adds or removes one.

use super::folding::Root;
use super::{Cause, Entry, goals};
use crate::facts::explanation::{Addition, Repair};
use crate::facts::{AlarmKind, ClauseKind, Goal};
use crate::verdict::{Case, Code};
use serde::Serialize;
use std::fmt;

/// What was tried in a fork, and closed the entry there.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Fix {
    /// Whose annotations these are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub annotations: Vec<Addition>,
    /// What one call of `inject_all_annotations` cannot do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edit: Option<String>,
    /// It asks more of the function's callers.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub changes_contract: bool,
}

fn clauses<'a>(additions: impl IntoIterator<Item = &'a Addition>) -> String {
    let clause = |addition: &Addition| {
        let place = addition.position.map(|position| format!(" on loop {position}")).unwrap_or_default();
        format!("`{} {};`{place}", addition.kind.replace('_', " "), addition.acsl)
    };
    additions.into_iter().map(clause).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Fix {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let added = self.function.as_ref().map(|name| format!("Add to {name}: {}.", clauses(&self.annotations)));
        let warning = self.changes_contract.then(|| "This changes the contract.".to_owned());
        out.write_str(&[added, self.edit.clone(), warning].into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

impl From<&Repair> for Fix {
    fn from(repair: &Repair) -> Self {
        let mut owners = repair.annotations.chunk_by(|a, b| a.function == b.function);
        let annotations = owners.next().unwrap_or_default().to_vec();
        let later = owners.map(|more| format!("Then add to {}: {}.", more[0].function, clauses(more)));
        let constants = repair.constants.iter().map(|name| {
            format!(
                "Declare `{name}` const, or require its contents: no code changes it, but a proof cannot count on that."
            )
        });
        Self {
            function: annotations.first().map(|addition| addition.function.clone()),
            annotations,
            edit: Some(later.chain(constants).collect::<Vec<_>>().join(" ")).filter(|edit| !edit.is_empty()),
            changes_contract: repair.annotations.iter().any(|a| a.kind == "requires" && a.function == repair.function),
        }
    }
}

fn closes(case: &Case, repair: &Repair, entry: &Entry) -> bool {
    let loops = case.scope.function(&repair.function).map(|function| function.loops.as_slice()).unwrap_or_default();
    let ends_its_loop = |addition: &Addition| {
        let found = addition.position.and_then(|position| loops.get(position as usize - 1));
        addition.kind == "loop_variant"
            && addition.function == repair.function
            && found.is_some_and(|found| found.place == entry.place)
    };
    match entry.goals.is_empty() {
        true => entry.code == Code::TerminationNotProved && repair.annotations.iter().any(ends_its_loop),
        false => entry.goals.iter().all(|goal| repair.closes.contains(goal)),
    }
}

/// A proof knows only the invariants from the first loop on.
fn rests_on_a_loop(case: &Case, function: &str, goal: &Goal) -> bool {
    let first = case.scope.function(function).and_then(|function| function.loops.first());
    let is_about_runs = !matches!(goal.clause.kind, ClauseKind::CompleteBehaviors | ClauseKind::DisjointBehaviors);
    is_about_runs && first.is_some_and(|first| goal.clause.stmt_id.is_none_or(|id| first.stmt_id <= id))
}

pub(crate) fn complete(case: &Case, entry: &mut Entry) {
    let Some(function) = entry.function.clone().filter(|_| entry.fix.is_none()) else { return };
    let found = &case.facts.explanations;
    let proofs = case.facts.proofs.iter().filter(|proof| proof.function.as_ref() == Some(&function));
    let goal = proofs.flat_map(|proof| &proof.goals).find(|goal| entry.goals.first() == Some(&goal.id));
    let repair = found.repairs.iter().find(|repair| repair.function == function && closes(case, repair, entry));
    let of_loop = entry.place.as_ref().filter(|_| entry.code == Code::TerminationNotProved);
    let of_loop = of_loop.map(|place| format!("{function}@{}", place.line));
    let is_guess = goal.is_some_and(|goal| goals::is_inferred_precondition(case, goal));
    let own = entry.goals.iter().chain(&of_loop).filter(|_| !is_guess).find_map(|key| found.witnesses.get(key));
    entry.witness = entry.witness.take().or_else(|| own.cloned());
    let alarm = entry.alarm_kind.as_ref().or(goal.and_then(|goal| goal.clause.alarm.as_ref()));
    let is_about_pointers = match alarm {
        Some(AlarmKind::MemAccess | AlarmKind::PtrComparison | AlarmKind::DifferingBlocks | AlarmKind::MemberBound) => {
            true
        }
        // A difference of pointers fits once they lie in one object.
        Some(AlarmKind::SignedOverflow) => {
            let is_difference =
                |it: &Goal| it.clause.alarm == Some(AlarmKind::DifferingBlocks) && it.clause.place == entry.place;
            case.facts.goals().any(|(_, it)| !it.is_valid() && is_difference(it))
        }
        _ => false,
    };
    let lacks_precondition = found.without_precondition.contains(&function) && is_about_pointers;
    entry.fix = repair.map(Fix::from);
    (entry.cause, entry.root) = match (&entry.witness, goal) {
        (Some(_), _) => {
            let is_mended = repair.is_some() && !found.without_precondition.contains(&function);
            (Cause::Wrong, Some(if is_mended { Root::Fix } else { Root::Run }))
        }
        _ if lacks_precondition => (Cause::MissingAnnotation, Some(Root::Precondition)),
        _ if repair.is_some() => (Cause::MissingAnnotation, Some(Root::Fix)),
        (_, Some(goal)) if goal.model_limit.is_some() => (Cause::ModelLimit, None),
        _ if matches!(entry.code, Code::PropertyNotProved | Code::PropertyDisproved | Code::MemoryModelHypothesis) => {
            (entry.cause, None)
        }
        (_, Some(goal)) if goals::obstacle(case, &function, goal.clause.stmt_id).is_some() => {
            (Cause::MissingAnnotation, Some(Root::Loop))
        }
        (_, Some(goal)) => {
            let cause = if entry.cause == Cause::MissingAnnotation { Cause::Unknown } else { entry.cause };
            (cause, rests_on_a_loop(case, &function, goal).then_some(Root::Loop))
        }
        _ => (entry.cause, None),
    };
    let added = entry.fix.iter().flat_map(|fix| &fix.annotations);
    let requires = clauses(added.filter(|addition| addition.kind == "requires"));
    entry.hint = match (&entry.witness, &entry.fix) {
        _ if entry.code == Code::PropertyNotProved => return,
        (Some(witness), _) if witness.remark.is_some() => witness.remark.clone(),
        (Some(_), Some(fix)) if fix.changes_contract => {
            Some(format!("Mend the code, or exclude the witness with {}.", crate::words::clip(&requires, 200)))
        }
        (Some(_), _) => {
            Some("It fails on the witness, so no annotation can prove it: mend the code or the contract.".into())
        }
        (None, fix) if lacks_precondition => Some(format!(
            "{function} has no precondition, so nothing says what its pointers point to. {}",
            match (fix, found.sketches.get(&function)) {
                (Some(_), _) => "The fix proposes one.".into(),
                (None, Some(acsl)) => format!("Its runs suggest `requires {};`.", crate::words::clip(acsl, 400)),
                (None, None) => "`check` with `infer` proposes one.".to_owned(),
            }
        )),
        (None, Some(_)) if !entry.goals.is_empty() => Some("Apply the fix: it was tried, and closes this.".into()),
        _ => return,
    };
}
