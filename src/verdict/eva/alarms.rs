//! Eva's alarms and refutations, and the guards that it leaves unsettled, weighed against WP's proofs.

use crate::facts::{AlarmKind, Clause, ClauseKind, EvaProperty, EvaRun, EvaStatus, Finding, FindingKind, Goal, Place};
use crate::plan::Level;
use crate::verdict::{Case, Code, Discharge, Item, Subject};
use serde::Serialize;

/// From the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AlarmStatus {
    /// WP proved the same predicate at the same statement, or every execution was run.
    Valid,
    Unknown,
    Invalid,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Alarm {
    pub marker: String,
    pub kind: AlarmKind,
    pub function: String,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub stmt_id: Option<u32>,
    pub predicate: String,
    pub status: AlarmStatus,
    /// The entry point from which Eva raised it.
    pub entry: String,
    #[serde(skip)]
    pub library: bool,
    /// It is a guard of ours that Eva did not show to hold, and no alarm of Eva's own.
    #[serde(skip)]
    pub is_guard: bool,
    #[serde(skip)]
    pub discharge: Option<Discharge>,
}

fn twins<'a>(case: &'a Case, marker: &'a str) -> impl Iterator<Item = &'a Goal> {
    let function = marker.split(':').next();
    let proofs =
        case.facts.proofs.iter().chain(&case.facts.twins).filter(move |proof| proof.function.as_deref() == function);
    proofs.flat_map(|proof| &proof.goals).filter(move |goal| goal.clause.marker == marker)
}

fn proof_of(case: &Case, marker: &str) -> Option<Discharge> {
    twins(case, marker).next().filter(|_| twins(case, marker).all(Goal::is_valid)).and_then(Discharge::of)
}

/// A library's context is synthetic, so there a proof outweighs Eva, except where WP's model of memory is in doubt.
fn refutes(case: &Case, run: &EvaRun, property: &EvaProperty) -> bool {
    let doubts_wp = || case.scope.function(&property.function).is_some_and(|function| function.reinterprets_memory);
    matches!(property.status, EvaStatus::Invalid | EvaStatus::Inconsistent) && (!run.library || doubts_wp())
}

fn in_scope<'a>(
    case: &'a Case,
    pick: fn(&EvaRun) -> &[EvaProperty],
) -> impl Iterator<Item = (&'a EvaRun, &'a EvaProperty)> {
    let all = case.facts.eva.iter().flat_map(move |run| pick(run).iter().map(move |property| (run, property)));
    all.filter(|(_, property)| case.scope.function(&property.function).is_some_and(|function| !function.generated))
}

/// A read of a caller's object is guarded at the call, so an alarm at the read has no twin. The guards of the whole
/// scope answer for it, if the read is known to be one of their obligations.
fn is_initialised_by_callers(case: &Case, run: &EvaRun, read: &EvaProperty) -> bool {
    let is_about_it = |clause: &Clause| clause.alarm == Some(AlarmKind::Initialization);
    let has_obligation = case.proof(&read.function).is_some_and(|proof| {
        let goals = proof.goals.iter().map(|goal| &goal.clause);
        let mut all = goals.chain(proof.by_rule.iter().map(|ruled| &ruled.clause));
        all.any(|clause| is_about_it(clause) && clause.stmt_id.is_some() && clause.stmt_id == read.clause.stmt_id)
    });
    let is_discharged = |goal: &Goal| goal.is_valid() || !is_about_it(&goal.clause);
    let holds = |name: &str| case.proof(name).is_some_and(|proof| proof.goals.iter().all(is_discharged));
    let is_modelled = |name: &str| case.scope.function(name).is_some_and(|function| !function.reinterprets_memory);
    is_about_it(&read.clause)
        && case.question.plan.level != Level::Program
        && case.question.plan.wp.as_ref().is_none_or(|wp| wp.rte)
        && !case.question.plan.is_filtered()
        && has_obligation
        && is_modelled(&run.entry)
        && is_modelled(&read.function)
        && case.scope.functions.iter().all(|function| holds(&function.name))
}

fn weigh(case: &Case, run: &EvaRun, property: &EvaProperty, is_guard: bool) -> Alarm {
    let Clause { marker, text, place, stmt_id, alarm, .. } = property.clause.clone();
    // A guard that is proved only because the open one beside it is assumed discharges nothing.
    let is_alike = |goal: &Goal| goal.clause.alarm == alarm || alarm == Some(AlarmKind::DanglingPointer);
    let is_beside = |goal: &Goal| goal.clause.stmt_id == stmt_id && is_alike(goal) && !goal.is_valid();
    let proofs = case.facts.proofs.iter().filter(|proof| proof.function.as_ref() == Some(&property.function));
    let proved = proof_of(case, &marker).filter(|_| !proofs.flat_map(|proof| &proof.goals).any(is_beside));
    let by_callers = || is_initialised_by_callers(case, run, property).then_some(Discharge::InitialisedByCallers);
    let (status, discharge) = match proved.or_else(by_callers) {
        _ if case.is_exhausted => (AlarmStatus::Valid, Some(Discharge::Exhaustive)),
        _ if refutes(case, run, property) => (AlarmStatus::Invalid, None),
        None => (AlarmStatus::Unknown, None),
        discharge => (AlarmStatus::Valid, discharge),
    };
    let (kind, function, entry) = (alarm.unwrap_or_default(), property.function.clone(), run.entry.clone());
    let (predicate, library) = (text, run.library);
    Alarm { marker, kind, function, place, stmt_id, predicate, status, entry, library, is_guard, discharge }
}

/// Each alarm once, with its worst status over the runs.
pub fn merge(case: &Case) -> Vec<Alarm> {
    let raised = in_scope(case, |run| &run.alarms).map(|(run, alarm)| weigh(case, run, alarm, false));
    let unsettled = case.facts.program.iter().flat_map(|program| &program.unsettled);
    let guards = unsettled.filter(|claim| claim.clause.kind == ClauseKind::Guard);
    let guards = guards.filter_map(|guard| Some(weigh(case, case.facts.eva.first()?, guard, true)));
    let mut alarms: Vec<Alarm> = Vec::new();
    for alarm in raised.chain(guards) {
        match alarms.iter_mut().find(|known| known.marker == alarm.marker) {
            Some(known) if alarm.status == AlarmStatus::Invalid || alarm.status > known.status => *known = alarm,
            Some(_) => {}
            None => alarms.push(alarm),
        }
    }
    alarms
}

fn open_twins<'a>(case: &'a Case, marker: &'a str) -> impl Iterator<Item = &'a Goal> {
    twins(case, marker).filter(|goal| !goal.is_valid())
}

fn of_alarms(case: &Case, group: &[&Alarm]) -> Item {
    let mut worst_first: Vec<Alarm> = group.iter().copied().cloned().collect();
    worst_first.sort_by_key(|alarm| alarm.status != AlarmStatus::Invalid);
    // Eva's own alarms come first. A guard beside them says the same in other words.
    let named = group.iter().filter(|alarm| alarm.is_guard == group[0].is_guard);
    let predicates: Vec<&str> = named.map(|alarm| alarm.predicate.as_str()).collect();
    let Alarm { function, place, kind, .. } = worst_first[0].clone();
    let item = Item::of(Code::AlarmNotValid, Subject::Alarms(worst_first))
        .at(Some(&function), place.as_ref())
        .about(&predicates.join(" && "))
        .behind(group.iter().flat_map(|alarm| open_twins(case, &alarm.marker)));
    Item { alarm_kind: Some(kind), ..item }
}

/// The user's properties that Eva refutes, with the run that did.
pub fn refuted<'a>(case: &'a Case) -> impl Iterator<Item = (&'a EvaRun, &'a EvaProperty)> {
    in_scope(case, |run| &run.invalid)
        .filter(|(run, property)| property.clause.kind != ClauseKind::Property && refutes(case, run, property))
}

fn refutation(case: &Case, run: &EvaRun, claim: &EvaProperty) -> Item {
    let code =
        if claim.status == EvaStatus::Inconsistent { Code::PropertyInconsistent } else { Code::PropertyDisproved };
    let is_proved = proof_of(case, &claim.clause.marker).is_some() && !run.library;
    Item::of(code, Subject::Refuted { claim: claim.clone(), entry: run.entry.clone(), is_proved })
        .on(Some(&claim.function), &claim.clause)
        .behind(open_twins(case, &claim.clause.marker))
}

/// In a library's context Eva knows no target of such a call. The id of the call's finding covers that alarm.
fn is_unknown_call(case: &Case, alarm: &Alarm) -> bool {
    let is_there = |finding: &Finding| finding.kind == FindingKind::IndirectCall && finding.place == alarm.place;
    alarm.kind == AlarmKind::FunctionPointer && alarm.library && case.scope.findings.iter().any(is_there)
}

/// Whether the goal is the guard of such a call.
pub fn guards_unknown_call(case: &Case, alarms: &[Alarm], function: &str, goal: &Goal) -> bool {
    let is_there = |alarm: &&Alarm| (alarm.function.as_str(), alarm.stmt_id) == (function, goal.clause.stmt_id);
    alarms.iter().filter(is_there).any(|alarm| alarm.status != AlarmStatus::Valid && is_unknown_call(case, alarm))
}

pub fn items(case: &Case, alarms: &[Alarm]) -> Vec<Item> {
    let mut open: Vec<&Alarm> =
        alarms.iter().filter(|alarm| alarm.status != AlarmStatus::Valid && !is_unknown_call(case, alarm)).collect();
    let site = |alarm: &Alarm| (alarm.function.clone(), alarm.stmt_id, alarm.kind.to_string());
    open.sort_by_cached_key(|alarm| site(alarm));
    let raised = open.chunk_by(|a, b| site(a) == site(b)).map(|group| of_alarms(case, group));
    raised.chain(refuted(case).map(|(run, property)| refutation(case, run, property))).collect()
}
