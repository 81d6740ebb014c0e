//! Code that has no entry of its own, and whose faults a known entry could hide: a call that leads to one, a function
//! whose shard assumed one, and a statement that Eva never reaches because of one.

use super::slices;
use crate::digest::sha256_of_parts;
use crate::facts::gate::{Slices, StatementSlices};
use crate::facts::{AlarmKind, ClauseKind, EvaStatus};
use crate::plan::{Gating, Level};
use crate::present::{Cause, Entry};
use crate::verdict::{Case, Code};
use std::collections::{BTreeMap, BTreeSet};

/// A baseline records the digest. The doubt is a new entry only if the code is new or edited.
#[derive(Debug, Clone)]
pub struct Affected {
    pub function: String,
    pub digest: String,
    pub doubt: Option<Entry>,
}

impl Affected {
    fn new(slices: &Slices, why: &str, code: &str, doubt: Option<Entry>) -> Self {
        Self { function: slices.function.clone(), digest: sha256_of_parts([why, code])[..12].to_owned(), doubt }
    }
}

/// Who calls whom, through pointers too.
struct Callers<'a>(BTreeMap<&'a str, Vec<&'a str>>);

impl<'a> Callers<'a> {
    fn new(case: &'a Case) -> Self {
        let mut callers = BTreeMap::<_, Vec<_>>::new();
        for slices in &case.facts.gate.slices {
            for callee in slices.statements.iter().flat_map(|statement| &statement.callees) {
                callers.entry(callee.as_str()).or_default().push(slices.function.as_str());
            }
        }
        Self(callers)
    }

    /// These functions, and all that may lead to them.
    fn of(&self, functions: impl IntoIterator<Item = &'a str>) -> BTreeSet<&'a str> {
        let (mut reached, mut waiting) = (BTreeSet::new(), Vec::from_iter(functions));
        while let Some(name) = waiting.pop() {
            if reached.insert(name) {
                waiting.extend(self.0.get(name).into_iter().flatten());
            }
        }
        reached
    }
}

fn calls_one_of(statement: &StatementSlices, functions: &BTreeSet<&str>) -> bool {
    statement.callees.iter().any(|callee| functions.contains(callee.as_str()))
}

fn failing_call(case: &Case, callers: &Callers, all: &[&Entry], caller: &str, call: &StatementSlices) -> Option<Entry> {
    let blame = |fault: &Entry, how: &str| {
        let place = fault.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        let reason = format!("this call fails in {}{place}, {how}", fault.function.as_deref().unwrap_or_default());
        let entry = Entry::new(Code::GoalNotValid, reason).at(Some(caller), call.place.as_ref());
        let clause = Some(fault.clause.clone().unwrap_or_default());
        Entry { clause, ..entry.hint("Mend the call, or the function that fails.") }
    };
    let by_witness = || {
        let found = case.facts.gate.failing_calls.iter().find(|it| (&*it.caller, it.stmt_id) == (caller, call.id))?;
        let fault = all.iter().find(|entry| entry.goals.contains(&found.goal))?;
        Some(Entry { witness: Some(found.witness.clone()), cause: Cause::Wrong, ..blame(fault, "on the witness") })
    };
    let by_eva = || {
        let run = case.facts.eva.iter().find(|run| run.entry == caller)?;
        // A library's buffers are of Eva's making, so a failed access to one shows nothing.
        let failed = run.alarms.iter().filter(|alarm| {
            alarm.status == EvaStatus::Invalid
                && alarm.function != caller
                && !(run.library && alarm.clause.alarm == Some(AlarmKind::MemAccess))
                && calls_one_of(call, &callers.of([alarm.function.as_str()]))
        });
        let fault = failed.filter_map(|alarm| {
            let is_its = |entry: &&&Entry| entry.place == alarm.clause.place && entry.alarm_kind == alarm.clause.alarm;
            all.iter().find(is_its)
        });
        fault.map(|fault| blame(fault, "whenever Eva reaches that")).next()
    };
    by_witness().or_else(by_eva)
}

fn calls(case: &Case, callers: &Callers, all: &[&Entry]) -> Vec<Affected> {
    let faulty = callers.of(all.iter().filter(|it| !it.code.is_justifiable()).filter_map(|it| it.function.as_deref()));
    let of_function = |slices: &Slices| -> Vec<Affected> {
        let leading = slices.statements.iter().filter(|statement| calls_one_of(statement, &faulty));
        let doubt = |call| failing_call(case, callers, all, &slices.function, call);
        leading.map(|call| Affected::new(slices, "call", &call.values, doubt(call))).collect()
    };
    case.facts.gate.slices.iter().flat_map(of_function).collect()
}

/// A shard that did not know of the gate could not tell which lemmas and contracts are open in the others.
fn assumers(case: &Case, callers: &Callers, all: &[&Entry]) -> Vec<Affected> {
    let proofs = case.facts.proofs.iter().chain(&case.facts.gate.reopened);
    let is_promise = |kind| matches!(kind, ClauseKind::Ensures | ClauseKind::Assigns);
    let broken = proofs.filter(|proof| proof.goals.iter().any(|goal| is_promise(goal.clause.kind) && !goal.is_valid()));
    let unreliable = callers.of(broken.filter_map(|proof| proof.function.as_deref()));
    let has_open_lemma = all.iter().any(|entry| entry.code == Code::LemmaNotProved);
    let of_function = |slices: &Slices| {
        let doubt = (case.question.plan.gating == Gating::ForMerge).then(|| {
            let place = case.scope.function(&slices.function).and_then(|function| function.place.as_ref());
            Entry::new(Code::ValidUnderHyp, "its shard may have assumed a lemma or a contract that is open in another")
                .at(Some(&slices.function), place)
                .hint("Give --baseline to each shard too, so that it proves what it assumes.")
        });
        Affected::new(slices, "assumes", &slices.whole, doubt)
    };
    let assumes = |slices: &&Slices| has_open_lemma || slices.statements.iter().any(|it| calls_one_of(it, &unreliable));
    case.facts.gate.slices.iter().filter(assumes).map(of_function).collect()
}

/// Eva follows only the executions that pass each alarm, so a fault may leave it none for the code after it.
fn unreached(case: &Case, all: &[&Entry]) -> Vec<Affected> {
    let is_fault = |entry: &&Entry| !entry.code.is_justifiable();
    let program = case.facts.program.iter().filter(|_| all.iter().any(is_fault));
    let of_statement = |(function, id): &(String, u32)| {
        let slices = slices(case, Some(function))?;
        let statement = slices.statements.iter().find(|statement| statement.id == *id)?;
        let doubt = Entry::new(Code::ValidUnderHyp, "Eva never reaches this code, and a known fault may be why")
            .at(Some(function), statement.place.as_ref())
            .hint("Mend the known faults before it, or check this function at level `safety`.");
        Some(Affected::new(slices, "unreached", &statement.deep, Some(doubt)))
    };
    program.flat_map(|program| &program.unreached).filter_map(of_statement).collect()
}

pub(super) fn find(case: &Case, all: &[&Entry]) -> Vec<Affected> {
    // At that level the calls are part of each entry's fingerprint, and the first shard has all the work.
    if case.question.plan.level == Level::Program {
        return unreached(case, all);
    }
    let callers = Callers::new(case);
    [calls(case, &callers, all), assumers(case, &callers, all)].concat()
}
