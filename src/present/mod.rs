//! The presenter: reasons, hints, keys, witnesses and fixes for the judge's items, and the lists that a result shows
//! beside them. Pure, and not trusted: it reads the items after the verdict is drawn, and `judgement` decides which
//! entries a result has.

mod alarms;
mod cause;
mod coverage;
mod entry;
mod explained;
mod failing_runs;
mod feed;
mod findings;
pub mod folding;
mod goals;
pub mod keys;
pub mod obligations;
pub mod promise;
mod repeats;

pub use cause::Cause;
pub use coverage::stopped;
pub(crate) use coverage::unfinished;
pub use entry::Entry;
pub use explained::Fix;
pub(crate) use explained::complete;
pub use failing_runs::CrossCheck;
pub(crate) use failing_runs::{behind_limits, cross_check};
pub use feed::Feed;
pub use promise::Assumption;

use crate::facts::Message;
use crate::facts::explanation::Addition;
use crate::verdict::properties::Failure;
use crate::verdict::{Case, Code, InferredPrecondition, Item, Subject};
use crate::words;

fn of_inferred(case: &Case, shown: Entry, inferred: &InferredPrecondition) -> Entry {
    let name = &inferred.function;
    let scoped = case.scope.function(name);
    let (callers, hint) = match scoped.is_some_and(|function| function.is_exposed) {
        true => ("other files can call it", "If only this file calls it, make it static. "),
        false => ("no call in scope is shown to meet it", ""),
    };
    let addition = |acsl: &String| Addition {
        function: name.clone(),
        kind: "requires".into(),
        acsl: acsl.clone(),
        position: None,
    };
    let fix = Fix {
        function: Some(name.clone()),
        annotations: inferred.requires.iter().map(addition).collect(),
        edit: Some("Write it in the source; patch_source {inferred: true, write: true} does.".into()),
        changes_contract: true,
    };
    let shown = shown
        .because(format!("{name} is proved only under this inferred precondition, and {callers}"))
        .hint(format!("{hint}If a caller may break it, the code lacks a test; otherwise write it in the contract."));
    Entry { fix: Some(fix), ..shown }
}

fn of_instance(case: &Case, shown: Entry, failure: &Failure) -> Entry {
    let obstacle = failure.goal.as_ref().and_then(|_| goals::obstacle(case, &failure.function, None));
    Entry {
        cause: if failure.witness.is_some() { Cause::Wrong } else { shown.cause },
        hint: obstacle.or(shown.hint),
        witness: failure.witness.clone(),
        goal: failure.goal.clone(),
        goals: failure.goal.iter().cloned().collect(),
        counterexample: failure.goal.as_ref().and_then(|id| case.facts.counterexamples.get(id)).cloned(),
        ..shown
    }
}

pub(crate) fn entry(case: &Case, item: &Item) -> Entry {
    let shown = Entry::of(item);
    match &item.subject {
        Subject::Missing(missing) => coverage::of_missing(case, shown, missing),
        Subject::Finding(finding) => findings::of_finding(shown, finding),
        Subject::Warning(Message { plugin, text, .. }) => shown
            .because(format!("{plugin} warns: {}", words::clip(&words::one_line(text), 400)))
            .hint("Avoid the construct, or justify this id."),
        Subject::Probe(vacuity, behavior) => findings::of_probe(shown, *vacuity, behavior.as_deref()),
        Subject::Alarms(group) => alarms::of_alarms(case, shown, group),
        Subject::Refuted { claim, entry, is_proved } => alarms::refutation(shown, claim, entry, *is_proved),
        Subject::Goals => goals::of_goals(case, shown, &item.goals),
        Subject::Separation => goals::separation(shown, &item.goals[0]),
        Subject::Dispute(goal) => goals::dispute(case, shown, goal),
        Subject::Unanswered(_) if item.code == Code::TerminationNotProved => {
            shown.because("termination is not checked at this level").hint("Use level `full`.")
        }
        Subject::Unanswered(_) => shown
            .because("Eva does not show this for every execution, and WP has no goal for it")
            .hint("Check the arguments of the call, or make it a direct one."),
        Subject::Links => shown
            .because(
                "this follows the links of a structure whose shape no contract gives, so its accesses are not proved",
            )
            .hint(
                "Check it from a harness at level `program`, describe the nodes with a predicate, or justify this id.",
            ),
        Subject::Inferred(inferred) => of_inferred(case, shown, inferred),
        Subject::Run(failure) => failing_runs::of_run(shown, failure),
        Subject::Instance(failure) => of_instance(case, shown, failure),
        Subject::Conditional => Entry { cause: Cause::Assumption, ..shown },
        Subject::Worded => shown,
    }
}

/// `entries` are those of `items`. Gives, for each, the index of another that says it better.
pub(crate) fn relate(case: &Case, items: &[Item], entries: &mut [Entry]) -> Vec<Option<usize>> {
    let mut behind = repeats::find(case, items);
    failing_runs::attach(case, items, entries, &mut behind);
    behind
}
