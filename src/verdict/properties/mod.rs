//! Pervasive, relational, typestate and temporal properties.

mod hypotheses;

use super::{Case, Code, Entry};
use crate::facts::properties::{Declared, Fault, Obligation, Outcome, Site};
use crate::facts::{Ending, Goal, GoalStatus, Place};
use crate::words;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Proved,
    Unproved,
}

/// An instance that is not proved.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Failure {
    pub function: String,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Property {
    pub name: String,
    pub kind: String,
    pub status: Status,
    pub instances: usize,
    /// "WP", or "Eva from main".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved_by: Option<String>,
    pub failures: Vec<Failure>,
    /// Why it is unproved with no failure, or what its proof leaves out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Property {
    pub fn is_proved(&self) -> bool {
        self.status == Status::Proved
    }
}

/// What one way of proving a property came to.
enum Finding {
    Proved {
        by: String,
        note: Option<String>,
    },
    Failed(Vec<Failure>),
    /// It could not be tried, or its proof rests on something open.
    Blocked(String),
    Vacuous(String),
    /// This check does not cover all of it. Another entry says so, if that blocks.
    Unchecked(String),
}

fn failure(declared: &Declared, site: &Site, why: &str, goal: Option<&Goal>) -> Failure {
    let reason = match declared.kind.as_str() {
        "relational" => format!("{why}: {}", site.what),
        _ => format!("{} {}: {why}", site.function, site.what),
    };
    Failure { function: site.function.clone(), place: site.place.clone(), reason, goal: goal.map(|g| g.id.clone()) }
}

fn of_fault(declared: &Declared, fault: &Fault) -> Failure {
    failure(declared, &fault.site, &fault.reason, None)
}

fn goals_of<'a>(case: &'a Case, obligation: &Obligation) -> Vec<&'a Goal> {
    let goals = hypotheses::proof_of(case, &obligation.site.function).into_iter().flat_map(|proof| &proof.goals);
    goals.filter(|goal| goal.clause.marker == obligation.marker).collect()
}

fn open_instances(case: &Case, declared: &Declared) -> Vec<Failure> {
    let of_obligation = |obligation: &Obligation| {
        let goal = goals_of(case, obligation).into_iter().find(|goal| !goal.is_valid())?;
        let formula = goal.clause.text.split_once(&format!("{}: ", obligation.site.what)).map_or("", |parts| parts.1);
        let why = match (formula, goal.status) {
            ("\\false", _) => "the property forbids this".to_owned(),
            (_, GoalStatus::Timeout) => format!("the provers ran out of time on {}", words::clip(formula, 200)),
            _ => format!("WP did not prove {}", words::clip(formula, 200)),
        };
        Some(failure(declared, &obligation.site, &why, Some(goal)))
    };
    let faults = declared.faults.iter().filter(|fault| case.scope.function(&fault.site.function).is_some());
    faults.map(|fault| of_fault(declared, fault)).chain(declared.goals.iter().filter_map(of_obligation)).collect()
}

/// Another property that is open, and that these functions or their callees assume.
fn open_neighbour<'a>(case: &'a Case, own: &Declared, roots: impl IntoIterator<Item = &'a String>) -> Option<String> {
    let functions = hypotheses::with_callees(case, roots);
    let is_assumed =
        |other: &&Declared| other.name != own.name && other.assumed_in.iter().any(|f| functions.contains(&f));
    let is_open = |other: &&Declared| other.error.is_some() || !open_instances(case, other).is_empty();
    let other = case.scope.properties.iter().filter(is_assumed).find(is_open)?;
    Some(format!("its proof assumes the property {}, which is not proved", other.name))
}

fn by_goals(case: &Case, declared: &Declared) -> Finding {
    let failures = open_instances(case, declared);
    if !failures.is_empty() {
        return Finding::Failed(failures);
    }
    if declared.instances == 0 {
        return Finding::Vacuous("it has no instance".into());
    }
    let sites = declared.goals.iter().map(|goal| &goal.site).chain(declared.faults.iter().map(|fault| &fault.site));
    let mut outside: Vec<&String> =
        sites.map(|site| &site.function).filter(|f| case.scope.function(f).is_none()).collect();
    outside.sort();
    outside.dedup();
    if !outside.is_empty() {
        let functions = words::some_of(&outside, 5);
        return Finding::Unchecked(format!("it has instances outside the scope of this check, in {functions}"));
    }
    for obligation in &declared.goals {
        let (function, goals) = (&obligation.site.function, goals_of(case, obligation));
        let is_whole = case.question.wants_wp && !case.question.filtered && case.facts.ending == Ending::Finished;
        match goals.first() {
            None if is_whole => return Finding::Blocked(format!("WP gave no result on its instances in {function}")),
            None => return Finding::Unchecked(format!("WP has not tried its instances in {function}")),
            Some(goal) => {
                if let Some(doubt) = hypotheses::behind_goal(case, function, goal) {
                    return doubted(case, doubt);
                }
            }
        }
    }
    match open_neighbour(case, declared, declared.goals.iter().map(|goal| &goal.site.function)) {
        Some(doubt) => doubted(case, doubt),
        None if case.question.filtered && !declared.goals.is_empty() => partly_proved(),
        None => Finding::Proved { by: "WP".into(), note: None },
    }
}

fn partly_proved() -> Finding {
    Finding::Unchecked("WP was not asked to prove what it rests on".into())
}

fn doubted(case: &Case, doubt: String) -> Finding {
    if matches!(case.facts.ending, Ending::Running | Ending::Stopped(_)) || case.question.shard.is_some() {
        Finding::Unchecked(doubt)
    } else {
        Finding::Blocked(doubt)
    }
}

fn by_analysis(case: &Case, declared: &Declared, outcome: Option<&Outcome>) -> Finding {
    let Some(outcome) = outcome else { return doubted(case, "its analysis has not finished".into()) };
    if let Some(error) = &outcome.error {
        return Finding::Blocked(error.clone());
    }
    if !outcome.failures.is_empty() {
        return Finding::Failed(outcome.failures.iter().map(|fault| of_fault(declared, fault)).collect());
    }
    if let Some(why) = &outcome.unchecked {
        return Finding::Unchecked(why.clone());
    }
    if let Some(entry) = &declared.entry {
        let proved = || Finding::Proved { by: format!("Eva from {entry}"), note: outcome.note.clone() };
        return outcome.vacuous.clone().map_or_else(proved, Finding::Vacuous);
    }
    let doubt = hypotheses::behind_composition(case, &outcome.bodies, &outcome.contracts)
        .or_else(|| open_neighbour(case, declared, outcome.bodies.iter().chain(&outcome.contracts)));
    match (doubt, &outcome.vacuous) {
        (Some(doubt), _) => doubted(case, doubt),
        (None, Some(why)) => Finding::Vacuous(why.clone()),
        (None, None) if case.question.filtered => partly_proved(),
        (None, None) => Finding::Proved { by: "WP".into(), note: outcome.note.clone() },
    }
}

/// The finding and the number of instances. A typestate may have both goals and an analysis; either proves it.
fn decide(case: &Case, declared: &Declared) -> (Finding, usize) {
    if let Some(reason) = &declared.error {
        return (Finding::Blocked(reason.clone()), 0);
    }
    if let Some(reason) = &declared.skipped {
        return (Finding::Unchecked(reason.clone()), 0);
    }
    let of_goals = (by_goals(case, declared), declared.instances);
    if !declared.has_analysis || matches!(of_goals.0, Finding::Proved { .. }) {
        return of_goals;
    }
    let outcome = case.facts.properties.iter().find(|outcome| outcome.name == declared.name);
    let is_broken = |step: &Obligation| step.auxiliary && goals_of(case, step).iter().any(|goal| !goal.is_valid());
    match (by_analysis(case, declared, outcome), &of_goals.0) {
        // The user's own clauses may rest on the steps of WP's proof.
        (Finding::Proved { .. }, _) if declared.goals.iter().any(is_broken) => of_goals,
        (Finding::Vacuous(_), Finding::Failed(_)) => of_goals,
        (finding, _) => (finding, outcome.map_or(0, |outcome| outcome.instances)),
    }
}

fn advice(declared: &Declared, failure: &Failure) -> &'static str {
    match (declared.kind.as_str(), failure.goal.is_some()) {
        ("pervasive", _) => {
            "Mend the code, leave the function out of \\targets, or add the `requires` that rules this out."
        }
        ("relational", _) => "Check it against the code. A loop needs invariants that determine what it computes.",
        ("typestate", true) => {
            "Mend the order of the calls, or state \\in_state(p, \"State\") in a contract or an invariant."
        }
        _ => "Mend the order of the calls. If no run does this, raise `slevel`.",
    }
}

fn report(case: &Case, declared: &Declared) -> (Property, Vec<Entry>) {
    let (finding, instances) = decide(case, declared);
    let title = format!("the {} property {}", declared.kind, declared.name);
    let whole =
        |code, reason: String, hint| vec![Entry::new(code, reason).at(None, declared.place.as_ref()).hint(hint)];
    let of_failure = |failure: &Failure| {
        let hint = failure.goal.as_ref().and_then(|_| super::goals::obstacle(case, &failure.function, None));
        let entry = Entry::new(Code::PropertyNotProved, format!("{title} is not proved: {}", failure.reason))
            .at(Some(&failure.function), failure.place.as_ref())
            .hint(hint.unwrap_or_else(|| advice(declared, failure).to_owned()));
        let counterexample = failure.goal.as_ref().and_then(|id| case.facts.counterexamples.get(id)).cloned();
        Entry { goal: failure.goal.clone(), goals: failure.goal.iter().cloned().collect(), counterexample, ..entry }
    };
    let (name, kind) = (declared.name.clone(), declared.kind.clone());
    let unproved =
        Property { name, kind, status: Status::Unproved, instances, proved_by: None, failures: Vec::new(), note: None };
    match finding {
        Finding::Proved { by, note } => {
            (Property { status: Status::Proved, proved_by: Some(by), note, ..unproved }, Vec::new())
        }
        Finding::Failed(mut failures) => {
            failures.sort_by(|a, b| (&a.place, &a.reason).cmp(&(&b.place, &b.reason)));
            failures.dedup();
            let entries = failures.iter().map(of_failure).collect();
            (Property { failures, ..unproved }, entries)
        }
        Finding::Blocked(why) => {
            let entries =
                whole(Code::PropertyNotProved, format!("{title} is not proved: {why}"), "Mend what it names.");
            (Property { note: Some(why), ..unproved }, entries)
        }
        Finding::Vacuous(why) => {
            let hint = "Check its targets, guards and premises against the code, or remove it.";
            let entries = whole(Code::VacuousContract, format!("{title} says nothing: {why}"), hint);
            (Property { note: Some(why), ..unproved }, entries)
        }
        Finding::Unchecked(why) => (Property { note: Some(why), ..unproved }, Vec::new()),
    }
}

/// Whether the goal is an instance of a property that `judge` reports on. Any other falls to the last net.
pub(super) fn answers_for(case: &Case, goal: &Goal) -> bool {
    let owns = |declared: &Declared| declared.goals.iter().any(|obligation| obligation.marker == goal.clause.marker);
    let is_refused =
        |declared: &Declared| declared.error.is_some() && goal.clause.label.as_ref() == Some(&declared.name);
    case.scope.properties.iter().any(|declared| owns(declared) || is_refused(declared))
}

pub(super) fn judge(case: &Case) -> (Vec<Property>, Vec<Entry>) {
    let (properties, entries): (Vec<_>, Vec<_>) = case.scope.properties.iter().map(|found| report(case, found)).unzip();
    (properties, entries.into_iter().flatten().collect())
}
