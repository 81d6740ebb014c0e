//! Eva's alarms and refutations, weighed against WP's proofs.

use super::gate::Feed;
use super::{Case, Code, Entry};
use crate::facts::{Clause, ClauseKind, EvaProperty, EvaRun, EvaStatus, FindingKind, Goal, Place};
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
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
    pub kind: String,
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
}

fn twins<'a>(case: &'a Case, marker: &'a str) -> impl Iterator<Item = &'a Goal> {
    let function = marker.split(':').next();
    let proofs =
        case.facts.proofs.iter().chain(&case.facts.twins).filter(move |proof| proof.function.as_deref() == function);
    proofs.flat_map(|proof| &proof.goals).filter(move |goal| goal.clause.marker == marker)
}

fn is_proved(case: &Case, marker: &str) -> bool {
    twins(case, marker).next().is_some() && twins(case, marker).all(Goal::is_valid)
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
/// scope answer for it, when Eva started there.
fn is_initialised_by_callers(case: &Case, run: &EvaRun, property: &EvaProperty) -> bool {
    let is_about_it = |clause: &Clause| clause.alarm.as_deref() == Some("initialization");
    let holds = |function: &str| {
        let is_sound = |goal: &Goal| goal.is_valid() || !is_about_it(&goal.clause);
        let mut proofs = case.facts.proofs.iter().filter(|proof| proof.function.as_deref() == Some(function));
        proofs.any(|proof| proof.error.is_none() && proof.goals.iter().all(is_sound))
    };
    let is_modelled = |name: &str| case.scope.function(name).is_some_and(|function| !function.reinterprets_memory);
    is_about_it(&property.clause)
        && case.question.rte
        && !case.question.filtered
        && is_modelled(&run.entry)
        && is_modelled(&property.function)
        && case.scope.functions.iter().all(|function| holds(&function.name))
}

/// Each alarm once, with its worst status over the runs.
pub(super) fn merge(case: &Case) -> Vec<Alarm> {
    let mut alarms: Vec<Alarm> = Vec::new();
    for (run, property) in in_scope(case, |run| &run.alarms) {
        let Clause { marker, text, place, stmt_id, alarm, .. } = property.clause.clone();
        // A guard that is proved only because the open one beside it is assumed discharges nothing.
        let is_alike = |goal: &Goal| goal.clause.alarm == alarm || alarm.as_deref() == Some("dangling_pointer");
        let is_beside = |goal: &Goal| goal.clause.stmt_id == stmt_id && is_alike(goal) && !goal.is_valid();
        let proofs = case.facts.proofs.iter().filter(|proof| proof.function.as_ref() == Some(&property.function));
        let is_discharged = is_proved(case, &marker) && !proofs.flat_map(|proof| &proof.goals).any(is_beside);
        let is_discharged = is_discharged || is_initialised_by_callers(case, run, property);
        let status = match (refutes(case, run, property), is_discharged) {
            _ if case.is_exhausted => AlarmStatus::Valid,
            (true, _) => AlarmStatus::Invalid,
            (false, true) => AlarmStatus::Valid,
            (false, false) => AlarmStatus::Unknown,
        };
        let (kind, function, entry) = (alarm.unwrap_or_default(), property.function.clone(), run.entry.clone());
        let alarm =
            Alarm { marker, kind, function, place, stmt_id, predicate: text, status, entry, library: run.library };
        match alarms.iter_mut().find(|known| known.marker == alarm.marker) {
            Some(known) if status == AlarmStatus::Invalid => *known = alarm,
            Some(_) => {}
            None => alarms.push(alarm),
        }
    }
    alarms
}

/// What to do about a runtime error of this kind.
pub(super) fn advice(kind: &str) -> &'static str {
    match kind {
        "signed_overflow" | "unsigned_overflow" => {
            "What is known here does not keep the result in range: bound the operands, or compute in a wider type."
        }
        "mem_access" => "Compare this address with what is known to be \\valid here, and with the index's bounds.",
        "index_bound" => "What is known of the index here does not keep it inside the array.",
        "division_by_zero" => "What is known of the divisor here does not exclude zero.",
        "initialization" => {
            "Write it on every path first, or give it an initialiser such as `= {0}`. If it is written, say when: \
             `loop invariant \\initialized(a + (0 .. i - 1));` or `ensures \\result == 0 ==> \\initialized(p);`. If \
             a callee reads less, give it `requires \\initialized(p + (0 .. n - 1));`."
        }
        "shift" => "Bound the shift count, and shift only non-negative or unsigned values.",
        "dangling_pointer" => "The object's life has ended here: do not keep its address.",
        "ptr_comparison" | "differing_blocks" => {
            "State that both pointers have the same \\base_addr, and keep each inside the object or just past it."
        }
        "member_bound" => "Bound the index or the length by the size of this member or row, not of the whole object.",
        "const_write" => "The object is defined const: write to a copy, or drop the qualifier from its definition.",
        _ => "Rule it out with a `requires` or a test in the code.",
    }
}

fn alarm_entry(case: &Case, group: &[&Alarm]) -> Entry {
    let first = group.iter().find(|alarm| alarm.status == AlarmStatus::Invalid).unwrap_or(&group[0]);
    let open_twins = group.iter().flat_map(|alarm| twins(case, &alarm.marker)).filter(|goal| !goal.is_valid());
    let goals: Vec<String> = open_twins.map(|goal| goal.id.clone()).collect();
    let (kind, entry) = (&first.kind, &first.entry);
    let reason = match (first.status, first.library, case.question.wants_wp) {
        (AlarmStatus::Invalid, false, _) => {
            format!("{kind}: Eva finds that this fails when it is reached from {entry}; code past it was not reached")
        }
        (AlarmStatus::Invalid, true, _) => {
            format!("{kind}: Eva finds that this fails, near a union or cast that WP may misread")
        }
        (_, _, true) => format!("{kind}: Eva sees a possible runtime error, and WP did not rule it out"),
        (_, _, false) => format!("{kind}: Eva sees a possible runtime error from {entry}"),
    };
    let predicates: Vec<&str> = group.iter().map(|alarm| alarm.predicate.as_str()).collect();
    let hint = super::goals::obstacle(case, &first.function, first.stmt_id).unwrap_or_else(|| advice(kind).to_owned());
    let entry = Entry::new(Code::AlarmNotValid, reason)
        .at(Some(&first.function), first.place.as_ref())
        .about(&predicates.join(" && "))
        .hint(hint);
    Entry {
        feed: Feed::of(ClauseKind::Guard, Some(kind), first.stmt_id),
        alarm_kind: Some(kind.clone()),
        goal: goals.first().cloned(),
        goals,
        counterexample: group.iter().find_map(|alarm| case.facts.counterexamples.get(&alarm.marker)).cloned(),
        ..entry
    }
}

/// The user's properties that Eva refutes, with the run that did.
pub(super) fn refuted<'a>(case: &'a Case) -> impl Iterator<Item = (&'a EvaRun, &'a EvaProperty)> {
    in_scope(case, |run| &run.invalid)
        .filter(|(run, property)| property.clause.kind != ClauseKind::Property && refutes(case, run, property))
}

fn refutation(case: &Case, run: &EvaRun, property: &EvaProperty) -> Entry {
    let clause = &property.clause;
    let what = clause.callee.as_ref().map_or("this".to_owned(), |callee| format!("this precondition of {callee}"));
    let entry = match (property.status, is_proved(case, &clause.marker) && !run.library) {
        (EvaStatus::Inconsistent, _) => Entry::new(Code::PropertyInconsistent, "Eva finds this both true and false")
            .hint("An assumption before it is false."),
        (_, true) => Entry::new(
            Code::PropertyDisproved,
            format!("Eva finds {what} false from {}, and code past it was not reached; WP proved it", run.entry),
        )
        .hint(
            "Mend the open goals that its proof rests on. With none, Eva took an impossible path: raise `precision`.",
        ),
        (_, false) => Entry::new(
            Code::PropertyDisproved,
            format!("Eva finds {what} false from {}; code past it was not reached", run.entry),
        )
        .hint("The code or the clause is wrong: mend one of them."),
    };
    let goals: Vec<String> =
        twins(case, &clause.marker).filter(|goal| !goal.is_valid()).map(|goal| goal.id.clone()).collect();
    Entry { goal: goals.first().cloned(), goals, ..entry.on(Some(&property.function), clause) }
}

/// WP has not reported on the function, and another entry says so.
fn awaits_wp(case: &Case, function: &str) -> bool {
    case.question.wants_wp
        && case.question.level != crate::plan::Level::Program
        && !case.facts.proofs.iter().any(|proof| proof.function.as_deref() == Some(function) && proof.error.is_none())
}

pub(super) fn entries(case: &Case, alarms: &[Alarm]) -> Vec<Entry> {
    let is_unknown_call = |alarm: &Alarm| {
        let at_call =
            |finding: &crate::facts::Finding| finding.kind == FindingKind::IndirectCall && finding.place == alarm.place;
        alarm.kind == "function_pointer" && alarm.library && case.scope.findings.iter().any(at_call)
    };
    let blocks = |alarm: &&Alarm| match alarm.status {
        AlarmStatus::Valid => false,
        AlarmStatus::Unknown => !awaits_wp(case, &alarm.function) && !is_unknown_call(alarm),
        AlarmStatus::Invalid => !is_unknown_call(alarm),
    };
    let mut open: Vec<&Alarm> = alarms.iter().filter(blocks).collect();
    let cause = |alarm: &Alarm| (alarm.function.clone(), alarm.stmt_id, alarm.kind.clone());
    open.sort_by_cached_key(|alarm| cause(alarm));
    let raised = open.chunk_by(|a, b| cause(a) == cause(b)).map(|group| alarm_entry(case, group));
    raised.chain(refuted(case).map(|(run, property)| refutation(case, run, property))).collect()
}
