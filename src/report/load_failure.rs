//! The entry for a program that did not load, with what Frama-C's message leaves unsaid.

use crate::facts::Place;
use crate::paths;
use crate::present::Entry;
use crate::session::project::LoadFailure;
use crate::verdict::Code;

/// How far below the line that it names Frama-C may have met the fault.
const REACH: usize = 6;

fn header_of(name: &str) -> Option<&'static str> {
    let is_sized = name.trim_start_matches('u').starts_with("int") && name.ends_with("_t");
    Some(match name {
        _ if is_sized => "stdint.h",
        "size_t" | "ptrdiff_t" | "wchar_t" => "stddef.h",
        "bool" => "stdbool.h",
        "FILE" => "stdio.h",
        "ssize_t" | "off_t" | "pid_t" | "mode_t" => "sys/types.h",
        "time_t" | "clock_t" => "time.h",
        "va_list" => "stdarg.h",
        _ => return None,
    })
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn word_after<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    words(text.split_once(mark)?.1).next()
}

/// The parser stops at the name that follows an unknown type, or takes the type for a variable.
fn unknown_type<'a>(reason: &'a str, lines: &[&'a str]) -> Option<(usize, &'a str)> {
    let is_type = |name: &&str| header_of(name).is_some() || name.ends_with("_t");
    if let Some(name) = word_after(reason, "Cannot resolve variable") {
        return Some(name).filter(is_type).map(|name| (0, name));
    }
    let token = reason.split_once("at token: ")?.1.split_whitespace().next()?;
    lines.iter().enumerate().find_map(|(below, line)| {
        let mut before = line.match_indices(token).map(|(at, _)| line[..at].trim_end_matches([' ', '\t', '*', ')']));
        before
            .find_map(|text| words(text).last().filter(|word| text.ends_with(word)).filter(is_type))
            .map(|name| (below, name))
    })
}

fn local_at_entry<'a>(reason: &'a str, lines: &[&str]) -> Option<&'a str> {
    let name = word_after(reason, "unbound logic variable")?;
    let is_at_entry = |(_, rest): (&str, &str)| {
        let until_label = rest.split_once("Pre").or(rest.split_once("Old")).map(|(inside, _)| inside);
        until_label.is_some_and(|inside| words(inside).any(|word| word == name))
    };
    lines.iter().any(|line| line.split_once("\\at(").is_some_and(is_at_entry)).then_some(name)
}

pub(super) fn entry(failure: &LoadFailure) -> Entry {
    let LoadFailure { reason, place, .. } = failure;
    let bytes = place.as_ref().and_then(|place| paths::read_regular(&place.file).ok()).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let first = place.as_ref().map_or(0, |place| place.line.saturating_sub(1) as usize);
    let lines: Vec<&str> = text.lines().skip(first).take(REACH).collect();
    if let Some((below, name)) = unknown_type(reason, &lines) {
        let place = place.clone().map(|place| Place { line: place.line + below as u32, ..place });
        let hint = header_of(name).map_or("Include the header that declares it.".into(), |h| format!("Include <{h}>."));
        return Entry::new(Code::LoadFailed, format!("`{name}` is an unknown type name"))
            .at(None, place.as_ref())
            .hint(hint);
    }
    let hint = match local_at_entry(reason, &lines) {
        Some(name) => {
            format!("The local `{name}` does not exist at Pre, the function's entry: use LoopEntry, or a label.")
        }
        None if reason.contains("No such file") && !reason.starts_with("cannot") => {
            "Name the header's directory in `include_paths` (-I).".into()
        }
        None if reason.starts_with("#include nested") => {
            "Headers include each other without end. Give each an include guard.".into()
        }
        None => "Mend it, and check again.".into(),
    };
    Entry::new(Code::LoadFailed, reason).at(None, place.as_ref()).hint(hint)
}
