//! The limits of what a pass promises: what it assumes, and what it does not check.

use crate::facts::{ClauseKind, Ending, FindingKind, Use};
use crate::plan::Level;
use crate::verdict::Case;
use crate::words;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;

/// Something that the proofs rest on, and that does not block.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Assumption {
    pub kind: AssumptionKind,
    pub name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AssumptionKind {
    InputFunction,
    LibcContract,
    LibcAxioms,
    Locale,
    ValidRange,
}

impl fmt::Display for Assumption {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            AssumptionKind::LibcContract => write!(out, "libc's contract of {}", self.name),
            AssumptionKind::InputFunction => write!(out, "the usual meaning of {}", self.name),
            AssumptionKind::ValidRange => write!(out, "the validity of the addresses {}", self.name),
            AssumptionKind::Locale => write!(out, "the locale \"{}\"", self.name),
            AssumptionKind::LibcAxioms => write!(out, "libc's axiomatic {}", self.name),
        }
    }
}

pub(crate) fn assumptions(case: &Case) -> Vec<Assumption> {
    let range = |name: &String| Assumption { kind: AssumptionKind::ValidRange, name: name.clone() };
    let mut found: Vec<_> = case.question.valid_ranges.iter().map(range).collect();
    for finding in &case.scope.findings {
        let kind = match finding.kind {
            FindingKind::InputFunction => AssumptionKind::InputFunction,
            FindingKind::LibcContract => AssumptionKind::LibcContract,
            FindingKind::Locale => AssumptionKind::Locale,
            FindingKind::LibcAxioms => AssumptionKind::LibcAxioms,
            _ => continue,
        };
        let assumption = Assumption { kind, name: finding.detail.clone().unwrap_or_default() };
        if !found.contains(&assumption) {
            found.push(assumption);
        }
    }
    found
}

const PRECONDITION: &str = "that the precondition of ";

/// Whether this line of `not_checked` may differ between two runs, as a prover may or may not find a model.
pub fn depends_on_provers(line: &str) -> bool {
    line.starts_with(PRECONDITION)
}

/// A precondition can hold if a prover gave a model of it, or the input of a run met it. Failing to prove it false
/// shows nothing. One that is proved false is an item.
fn doubtful_preconditions(case: &Case) -> Vec<String> {
    let mut is_decided = BTreeMap::<(&String, Option<&String>), bool>::new();
    for proof in &case.facts.proofs {
        let probes = proof.probes.iter().filter(|probe| probe.clause.kind == ClauseKind::SmokePrecondition);
        for (probe, function) in probes.filter_map(|probe| Some((probe, proof.function.as_ref()?))) {
            *is_decided.entry((function, probe.clause.behavior.as_ref())).or_insert(true) &=
                probe.is_valid() || probe.modelled_by().next().is_some();
        }
    }
    let is_program = case.question.plan.level == Level::Program;
    for run in case.facts.runs.iter().flat_map(|runs| &runs.preconditions) {
        // The executor does not read what was inferred.
        *is_decided.entry((&run.function, run.behavior.as_ref())).or_default() |=
            run.is_met && !case.question.plan.has_inferred_precondition(&run.function);
    }
    // From an entry point, every other precondition is proved at each call.
    let is_assumed = |name: &String, behavior: Option<&String>| match is_program {
        true => behavior.is_none() && case.facts.eva.iter().any(|run| run.entry == *name),
        false => case.scope.function(name).is_some_and(|function| !function.generated) && case.facts.is_own(name),
    };
    let mut doubtful = BTreeMap::<&String, Vec<Option<&String>>>::new();
    for ((name, behavior), _) in is_decided.into_iter().filter(|((name, case), it)| !it && is_assumed(name, *case)) {
        doubtful.entry(name).or_default().push(behavior);
    }
    let line = |(name, behaviors): (&String, Vec<Option<&String>>)| match Option::<Vec<_>>::from_iter(behaviors) {
        Some(named) => format!("{PRECONDITION}{name} can hold in behavior {}", words::some_of(&named, 8)),
        None => format!("{PRECONDITION}{name} can hold"),
    };
    doubtful.into_iter().map(line).collect()
}

pub(crate) fn not_checked(case: &Case) -> Vec<String> {
    let Case { question, facts, scope, .. } = case;
    let uses = |feature| scope.uses.as_ref().is_none_or(|used| used.contains(&feature));
    let outside = uses(Use::OutsidePointers);
    let fixed = [
        (outside, "initialisation of the caller's memory"),
        (uses(Use::UnsignedArithmetic) && !question.plan.strict_unsigned, "unsigned wrap-around (see strict_unsigned)"),
        (uses(Use::Narrowing), "narrowing conversions"),
        (uses(Use::PointerArithmetic), "pointer arithmetic with no access"),
        (true, "stack depth and concurrency"),
        (outside, "where pointers from outside the sources came from"),
        (outside, "alignment and aliasing of pointers from outside"),
        (uses(Use::Libc), "misuse of libc that its contracts do not state"),
        (true, "faults of translation and linking"),
        (!question.plan.level.is_full(), "termination, and leaving through exit"),
        (question.plan.lib_entry.is_some_and(|unknown| !unknown), "calls after the globals have changed"),
        (scope.findings.iter().any(|it| it.kind == FindingKind::UncheckedDependencies), "\\from clauses"),
    ];
    let mut lines: Vec<String> = fixed.into_iter().filter(|(applies, _)| *applies).map(|(_, it)| it.into()).collect();
    let some = |has: &dyn Fn(&String) -> bool| {
        let names: Vec<_> = scope.functions.iter().filter(|f| !f.generated && has(&f.name)).map(|f| &f.name).collect();
        (!names.is_empty()).then(|| words::some_of(&names, 20))
    };
    if question.plan.eva.is_some() && facts.ending == Ending::Finished {
        let skipped = some(&|name| !facts.eva.iter().any(|run| run.reached.contains(name)));
        lines.extend(skipped.map(|names| format!("by Eva, the body of {names}: it never entered")));
    }
    lines.extend(
        some(&|name| case.question.plan.has_inferred_precondition(name))
            .map(|names| format!("other calls of {names}: a helper is proved only under its inferred precondition")),
    );
    let error = facts.runs.as_ref().and_then(|runs| runs.error.as_deref());
    let skipped = error.or(question.plan.no_cross_check.then_some("it was turned off"));
    lines.extend(skipped.map(|why| format!("the cross-check by runs: {why}")));
    lines.extend(doubtful_preconditions(case));
    lines
}
