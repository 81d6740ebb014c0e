//! Pervasive, relational, typestate and temporal properties.

mod hypotheses;

use super::{Case, Code, Item, Subject};
use crate::facts::explanation::Witness;
use crate::facts::properties::{Declared, Fault, Obligation, Outcome, Site};
use crate::facts::{Ending, Goal, GoalStatus, Place};
use crate::plan::Level;
use crate::words;
use hypotheses::Doubt;
pub use hypotheses::Premise;
use serde::Serialize;

impl Item {
    fn new(code: Code, reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), ..Self::of(code, Subject::Worded) }
    }

    fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<Witness>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Property {
    pub name: String,
    pub kind: String,
    pub status: Status,
    /// Every instance is proved, but from the open goals of `rests_on`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub conditional: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rests_on: Vec<Premise>,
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

    /// In prose: it holds, it holds if some goals do, or it is open.
    pub fn standing(&self) -> String {
        match (self.is_proved(), self.conditional) {
            (true, _) => "proved".into(),
            (_, true) => {
                let premises: Vec<String> = self.rests_on.iter().map(Premise::to_string).collect();
                format!("unproved; it holds if these do: {}", words::some_of(&premises, 3))
            }
            _ => "unproved".into(),
        }
    }
}

/// What one way of proving a property came to.
enum Finding {
    Proved {
        by: String,
        note: Option<String>,
    },
    Failed(Vec<Failure>),
    Conditional(Vec<Premise>),
    Assumed(String),
    /// It could not be tried, or its proof rests on something that is no goal.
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
    let goal = goal.map(|goal| goal.id.clone());
    Failure { function: site.function.clone(), place: site.place.clone(), reason, goal, witness: None }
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

/// What is open of the other properties that these functions or their callees assume.
fn in_neighbours<'a>(case: &'a Case, own: &Declared, roots: impl IntoIterator<Item = &'a String>) -> Vec<Doubt> {
    let functions = hypotheses::with_callees(case, roots);
    let is_assumed =
        |other: &&Declared| other.name != own.name && other.assumed_in.iter().any(|f| functions.contains(&f));
    let doubts = |other: &Declared| {
        let whole = || Doubt::Other(format!("its proof assumes the property {}, which is not proved", other.name));
        let of_failure = |Failure { function, place, goal, .. }| {
            let clause = format!("the property {}", other.name);
            goal.map_or_else(whole, |goal| Doubt::Open(Premise { function: Some(function), place, clause, goal }))
        };
        other
            .error
            .iter()
            .map(|_| whole())
            .chain(open_instances(case, other).into_iter().map(of_failure))
            .collect::<Vec<_>>()
    };
    case.scope.properties.iter().filter(is_assumed).flat_map(doubts).collect()
}

fn by_goals(case: &Case, declared: &Declared) -> Finding {
    let failures = open_instances(case, declared);
    if !failures.is_empty() {
        return Finding::Failed(failures);
    }
    if declared.instances == 0 {
        return Finding::Vacuous("it has no instance".into());
    }
    if case.question.plan.level == Level::Program {
        return from_entry(case, declared);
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
    if let Some(obligation) = declared.goals.iter().find(|obligation| goals_of(case, obligation).is_empty()) {
        let function = &obligation.site.function;
        return match case.question.plan.wp.is_some()
            && !case.question.plan.is_filtered()
            && case.facts.ending == Ending::Finished
        {
            true => Finding::Blocked(format!("WP gave no result on its instances in {function}")),
            false => Finding::Unchecked(format!("WP has not tried its instances in {function}")),
        };
    }
    let own = declared.goals.iter().flat_map(|obligation| hypotheses::behind_goal(case, obligation));
    let owners = declared.goals.iter().map(|goal| &goal.site.function);
    let others = [hypotheses::in_callers(case, owners.clone()), in_neighbours(case, declared, owners)];
    match of_doubts(case, own.chain(others.into_iter().flatten()).collect()) {
        Some(finding) => finding,
        None if case.question.plan.is_filtered() && !declared.goals.is_empty() => partly_proved(),
        None => Finding::Proved { by: "WP".into(), note: None },
    }
}

/// At the level `program` an instance needs a proof by Eva or by WP, and one that no execution reaches needs none.
fn from_entry(case: &Case, declared: &Declared) -> Finding {
    let program = case.facts.program.as_ref().filter(|_| case.facts.ending == Ending::Finished);
    let (Some(program), Some(run)) = (program.filter(|program| program.gaps.is_empty()), case.facts.eva.first()) else {
        return doubted(case, "Eva did not follow every execution".into());
    };
    let is_open = |obligation: &&Obligation| {
        goals_of(case, obligation).is_empty()
            && program.unsettled.iter().chain(&run.invalid).any(|claim| claim.clause.marker == obligation.marker)
    };
    if let Some(Obligation { site, .. }) = declared.goals.iter().find(is_open) {
        return Finding::Failed(vec![failure(declared, site, "Eva does not show it, and WP has no goal for it", None)]);
    }
    let proved = || Finding::Proved { by: format!("Eva from {}", run.entry), note: None };
    of_doubts(case, hypotheses::behind_program(case)).unwrap_or_else(proved)
}

fn of_doubts(case: &Case, doubts: Vec<Doubt>) -> Option<Finding> {
    let worst = doubts.iter().find(|doubt| matches!(doubt, Doubt::Other(_))).or(doubts.first())?;
    let finding = doubted(case, worst.to_string());
    if matches!(worst, Doubt::Other(_)) || matches!(finding, Finding::Unchecked(_)) {
        return Some(finding);
    }
    let mut seen = std::collections::BTreeSet::new();
    let premises =
        doubts.into_iter().filter_map(|doubt| if let Doubt::Open(premise) = doubt { Some(premise) } else { None });
    Some(Finding::Conditional(premises.filter(|premise| seen.insert(premise.goal.clone())).collect()))
}

fn partly_proved() -> Finding {
    Finding::Unchecked("WP was not asked to prove what it rests on".into())
}

fn doubted(case: &Case, doubt: String) -> Finding {
    if matches!(case.facts.ending, Ending::Running | Ending::Stopped(_)) || case.question.plan.shard.is_some() {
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
    let mut doubts = hypotheses::behind_composition(case, &outcome.bodies, &outcome.contracts);
    doubts.extend(in_neighbours(case, declared, outcome.bodies.iter().chain(&outcome.contracts)));
    match (of_doubts(case, doubts), &outcome.vacuous) {
        (Some(finding), _) => finding,
        (None, Some(why)) => Finding::Vacuous(why.clone()),
        (None, None) if case.question.plan.is_filtered() => partly_proved(),
        (None, None) => Finding::Proved { by: "WP".into(), note: outcome.note.clone() },
    }
}

/// The finding and the number of instances. A typestate may have both goals and an analysis; either proves it.
fn decide(case: &Case, declared: &Declared) -> (Finding, usize) {
    if let Some(reason) = &declared.error {
        return (Finding::Blocked(reason.clone()), 0);
    }
    if let Some(text) = &declared.axiom {
        return (Finding::Assumed(text.clone()), 0);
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

/// Each of them is an entry too.
const MOST_PREMISES: usize = 10;

fn witness_of(case: &Case, declared: &Declared, failure: &Failure) -> Option<Witness> {
    let by_place = failure.place.as_ref().map(|place| format!("{}@{}", declared.name, place.line));
    by_place.iter().chain(&failure.goal).find_map(|key| case.facts.explanations.witnesses.get(key)).cloned()
}

fn report(case: &Case, declared: &Declared) -> (Property, Vec<Item>) {
    let (finding, instances) = decide(case, declared);
    let title = format!("the {} property {}", declared.kind, declared.name);
    let whole = |code, reason: String, hint| vec![Item::new(code, reason).at(None, declared.place.as_ref()).hint(hint)];
    let of_failure = |failure: &Failure| {
        let item = Item::new(Code::PropertyNotProved, format!("{title} is not proved: {}", failure.reason))
            .at(Some(&failure.function), failure.place.as_ref())
            .hint(advice(declared, failure));
        Item { subject: Subject::Instance(failure.clone()), ..item }
    };
    let (name, kind) = (declared.name.clone(), declared.kind.clone());
    let unproved = Property {
        name,
        kind,
        status: Status::Unproved,
        conditional: false,
        rests_on: Vec::new(),
        instances,
        proved_by: None,
        failures: Vec::new(),
        note: None,
    };
    match finding {
        Finding::Proved { by, note } => {
            (Property { status: Status::Proved, proved_by: Some(by), note, ..unproved }, Vec::new())
        }
        Finding::Failed(mut failures) => {
            failures.sort_by(|a, b| (&a.place, &a.reason).cmp(&(&b.place, &b.reason)));
            failures.dedup();
            failures.iter_mut().for_each(|failure| failure.witness = witness_of(case, declared, failure));
            let items = failures.iter().map(of_failure).collect();
            (Property { failures, ..unproved }, items)
        }
        Finding::Conditional(mut rests_on) => {
            let note = Doubt::Open(rests_on[0].clone()).to_string();
            let others = if rests_on.len() > 1 { format!(", and {} more", rests_on.len() - 1) } else { String::new() };
            let reason = format!("{title} is not proved: {note}{others}");
            let mut items =
                whole(Code::PropertyNotProved, reason, "Each instance is proved: close the goals in `rests_on`.");
            items[0].subject = Subject::Conditional;
            rests_on.truncate(MOST_PREMISES);
            (Property { conditional: true, rests_on, note: Some(note), ..unproved }, items)
        }
        Finding::Assumed(text) => {
            let reason = format!("{title} is flagged proof:axiom, so it is taken on trust");
            let item = Item::new(Code::AssumedValid, reason).at(None, declared.place.as_ref()).about(&text);
            let note = Some("it is an axiom".to_owned());
            (Property { note, ..unproved }, vec![item.hint("Remove the flag to have it proved, or justify this id.")])
        }
        Finding::Blocked(why) => {
            let items = whole(Code::PropertyNotProved, format!("{title} is not proved: {why}"), "Mend what it names.");
            (Property { note: Some(why), ..unproved }, items)
        }
        Finding::Vacuous(why) => {
            let hint = "Check its targets, guards and premises against the code, or remove it.";
            let items = whole(Code::VacuousContract, format!("{title} says nothing: {why}"), hint);
            (Property { note: Some(why), ..unproved }, items)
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

pub(super) fn judge(case: &Case) -> (Vec<Property>, Vec<Item>) {
    let (properties, items): (Vec<_>, Vec<_>) = case.scope.properties.iter().map(|found| report(case, found)).unzip();
    (properties, items.into_iter().flatten().collect())
}
