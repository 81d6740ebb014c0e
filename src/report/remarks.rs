//! What the views in prose say beside the entries, so that none of them leaves out what another shows.

use super::check::CheckResult;
use crate::facts::explanation::Witness;
use crate::present::{Entry, folding};

/// The details of an entry, each with its title.
pub fn of_entry(entry: &Entry) -> Vec<(&'static str, String)> {
    let inputs = entry
        .counterexample
        .as_ref()
        .map(|inputs| inputs.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", "));
    let details = [
        ("Clause", entry.clause.clone()),
        ("Counterexample", inputs),
        ("Witness", entry.witness.as_ref().map(ToString::to_string)),
        ("Called from", entry.witness.as_ref().and_then(Witness::calls)),
        ("Explored", entry.explored.clone()),
        ("Hint", entry.hint.clone()),
        ("Fix", entry.fix.as_ref().map(ToString::to_string)),
        ("Explains", folding::others(entry)),
        ("Justified", entry.justification.clone()),
        ("Id", entry.id.clone()),
    ];
    let unmatched =
        entry.unmatched_justifications.iter().map(|it| ("Unmatched reason", format!("{} ({})", it.reason, it.id)));
    details.into_iter().filter_map(|(title, text)| Some((title, text?))).chain(unmatched).collect()
}

/// What the result takes on trust or leaves out, beyond its entries.
pub fn on_scope(result: &CheckResult) -> Vec<String> {
    let assumed: Vec<String> = result.assumptions.iter().map(ToString::to_string).collect();
    let lists = [
        ("project file", result.project_file.clone().unwrap_or_default()),
        ("exhaustive", if result.exhaustive { "every execution was run to its end".into() } else { String::new() }),
        ("assumed", assumed.join("; ")),
        ("never reached", result.unreached.clone().unwrap_or_default().join(", ")),
        ("excluded", result.excluded.join(", ")),
        ("unfinished", result.unfinished.join(", ")),
    ];
    lists.into_iter().filter(|(_, names)| !names.is_empty()).map(|(what, names)| format!("{what}: {names}")).collect()
}

pub fn inferred(result: &CheckResult) -> Vec<String> {
    let all = result.run.iter().flat_map(|run| &run.plan.annotations).filter(|entry| entry.notes.inferred);
    all.map(|it| format!("inferred for {}: {}", it.function, it.annotation.clause().unwrap_or_default())).collect()
}

pub fn warnings(result: &CheckResult) -> Vec<String> {
    let unused = result.unused_justifications.iter().map(|id| format!("the justification {id} matches nothing"));
    let outdated = result.baseline.iter().flat_map(|baseline| &baseline.outdated);
    let not_kept = result.run.iter().filter_map(|run| run.stored.as_ref().err());
    let crashed = result.cross_check.iter().flat_map(|tried| &tried.error);
    unused
        .chain(crashed.map(|why| format!("the cross-check by runs did not end: {why}")))
        .chain(outdated.map(|why| format!("the baseline is outdated: {why}")))
        .chain(result.refused_provers.iter().map(ToString::to_string))
        .chain(not_kept.map(|failure| format!("the receipt was not kept: {}", failure.message)))
        .collect()
}

pub fn on_baseline(result: &CheckResult) -> Option<String> {
    let (new, baseline) = result.new.as_ref().zip(result.baseline.as_ref())?;
    let left_out = match baseline.not_checked.len() {
        0 => String::new(),
        keys => format!(", {keys} not checked"),
    };
    Some(format!("baseline: {} new, {} known, {} fixed{left_out}", new.len(), baseline.known, baseline.fixed.len()))
}
