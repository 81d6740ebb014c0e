//! A result as a compiler's diagnostics.

use super::check::{CheckResult, Detail};
use super::goal::Counts;
use crate::facts::Place;
use crate::verdict::{Entry, InferredPrecondition, Verdict};
use crate::words::{self, count};
use std::fmt::Write;

fn diagnostic(
    out: &mut String,
    level: &str,
    entry: &Entry,
    source_line: &impl Fn(&Place) -> Option<String>,
) -> std::fmt::Result {
    let place = entry.place.as_ref().map_or("frama-c-mcp".to_owned(), Place::to_string);
    let function = entry.function.as_ref().map(|name| format!("in {name}: ")).unwrap_or_default();
    writeln!(out, "{place}: {level}: {function}{} [{}]", entry.reason, entry.code.name())?;
    if let Some((place, line)) = entry.place.as_ref().and_then(|place| Some((place, source_line(place)?))) {
        writeln!(out, "{:>5} | {}", place.line, words::clip(line.trim_end(), 200))?;
    }
    let inputs = entry
        .counterexample
        .as_ref()
        .map(|inputs| inputs.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", "));
    let notes = [
        ("clause", &entry.clause),
        ("counterexample", &inputs),
        ("witness", &entry.witness.as_ref().map(ToString::to_string)),
        ("hint", &entry.hint),
        ("fix", &entry.fix.as_ref().map(ToString::to_string)),
        ("explains", &crate::verdict::folding::others(entry)),
        ("justified", &entry.justification),
        ("id", &entry.id),
    ];
    notes
        .iter()
        .filter_map(|(name, text)| Some((name, text.as_ref()?)))
        .try_for_each(|(name, text)| writeln!(out, "      = {name}: {text}"))
}

fn summary(result: &CheckResult) -> String {
    let mut parts = Vec::new();
    if let Some(run) = &result.run {
        parts.push(count(run.receipt.subject.scope.functions.len(), "function"));
        let goals = Counts::of(run.facts.goals().map(|(_, goal)| goal.status));
        parts.extend(result.wp.is_some().then(|| format!("{} of {} valid", goals.valid, count(goals.total, "goal"))));
    }
    parts.extend((!result.justified.is_empty()).then(|| format!("{} justified", result.justified.len())));
    parts.extend((!result.notes.is_empty()).then(|| count(result.notes.len(), "note")));
    parts.extend((!result.level.is_full()).then(|| format!("level {}", result.level.word())));
    match result.verdict {
        Verdict::Incomplete => {
            format!("incomplete: {}", [vec![count(result.incomplete.len(), "problem")], parts].concat().join(", "))
        }
        passing => format!("{}: {}", passing.word(), parts.join(", ")),
    }
}

fn write(out: &mut String, result: &CheckResult, source_line: &impl Fn(&Place) -> Option<String>) -> std::fmt::Result {
    result
        .new
        .as_ref()
        .unwrap_or(&result.incomplete)
        .iter()
        .try_for_each(|entry| diagnostic(out, "error", entry, source_line))?;
    result.justified.iter().try_for_each(|entry| diagnostic(out, "note", entry, source_line))?;
    let mut shown_notes = result.notes.iter().filter(|_| result.detail == Detail::Full);
    shown_notes.try_for_each(|entry| diagnostic(out, "note", entry, source_line))?;
    for id in &result.unused_justifications {
        writeln!(out, "frama-c-mcp: warning: the justification {id} matches nothing")?;
    }
    for (id, former) in result.justified.iter().filter_map(|entry| entry.id.as_ref().zip(entry.replaces.as_ref())) {
        writeln!(out, "frama-c-mcp: warning: {former} is an id of release 1: review it, and replace it by {id}")?;
    }
    for refused in &result.refused_provers {
        writeln!(out, "frama-c-mcp: warning: {refused}")?;
    }
    if let Some(run) = &result.run {
        for entry in run.plan.annotations.iter().filter(|entry| entry.notes.inferred) {
            writeln!(out, "inferred for {}: {}", entry.function, entry.annotation.clause().unwrap_or_default())?;
        }
        if let Err(failure) = &run.stored {
            writeln!(out, "frama-c-mcp: warning: the receipt was not kept: {}", failure.message)?;
        }
    }
    for InferredPrecondition { function, requires } in &result.inferred_preconditions {
        let clauses: String = requires.iter().map(|clause| format!(" requires {clause};")).collect();
        writeln!(
            out,
            "other files can call {function}, which is proved only under its inferred precondition:{clauses}"
        )?;
    }
    for property in &result.properties {
        writeln!(out, "{} property {}: {}", property.kind, property.name, property.standing())?;
    }
    if let Some(target) = &result.target {
        writeln!(out, "target: {target}")?;
    }
    if !result.assumptions.is_empty() {
        writeln!(
            out,
            "assumed: {}",
            result.assumptions.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
        )?;
    }
    if let Some(unreached) = result.unreached.as_ref().filter(|names| !names.is_empty()) {
        writeln!(out, "never reached: {}", unreached.join(", "))?;
    }
    for (what, names) in [("excluded", &result.excluded), ("unfinished", &result.unfinished)] {
        if !names.is_empty() {
            writeln!(out, "{what}: {}", names.join(", "))?;
        }
    }
    if let Some((new, baseline)) = result.new.as_ref().zip(result.baseline.as_ref()) {
        writeln!(out, "baseline: {} new, {} known, {} fixed", new.len(), baseline.known, baseline.fixed.len())?;
    }
    if result.verdict.passes() {
        writeln!(out, "not checked: {}", result.not_checked.join("; "))?;
    }
    writeln!(out, "{}", summary(result))
}

pub fn render(result: &CheckResult, source_line: impl Fn(&Place) -> Option<String>) -> String {
    let mut out = String::new();
    write(&mut out, result, &source_line).expect("a string takes any text");
    words::printable(&out)
}
