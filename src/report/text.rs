//! A result as a compiler's diagnostics.

use super::check::{CheckResult, Detail};
use super::goal::Counts;
use super::remarks;
use crate::facts::Place;
use crate::present::Entry;
use crate::verdict::Verdict;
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
    remarks::of_entry(entry)
        .iter()
        .try_for_each(|(title, text)| writeln!(out, "      = {}: {text}", title.to_lowercase()))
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
    remarks::warnings(result).iter().try_for_each(|warning| writeln!(out, "frama-c-mcp: warning: {warning}"))?;
    remarks::inferred(result).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    for property in &result.properties {
        writeln!(out, "{} property {}: {}", property.kind, property.name, property.standing())?;
    }
    if let Some(target) = &result.target {
        writeln!(out, "target: {target}")?;
    }
    remarks::on_scope(result)
        .iter()
        .chain(&remarks::on_baseline(result))
        .try_for_each(|line| writeln!(out, "{line}"))?;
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
