//! Prints a result in the format that was asked for. The exit status does not depend on it.

use super::{Format, print};
use crate::facts::Place;
use crate::failure::Result;
use crate::report::check::CheckResult;
use crate::report::{html, sarif, text};
use crate::session::analysis::Run;
use crate::step::to_json;
use crate::{log_commands, paths};

fn read_source(file: &str) -> Option<String> {
    let bytes = paths::read_regular(file).ok()?;
    let latin1 = |error: std::string::FromUtf8Error| error.as_bytes().iter().map(|&byte| char::from(byte)).collect();
    let text: String = String::from_utf8(bytes).unwrap_or_else(latin1);
    Some(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn source_line(place: &Place) -> Option<String> {
    read_source(&place.file)?.lines().nth(place.line.checked_sub(1)? as usize).map(str::to_owned)
}

/// A file that changed after it was read would show statuses beside code that was never checked.
fn checked_source(result: &CheckResult, file: &str) -> Option<String> {
    let text = read_source(file)?;
    let is_as_checked = |run: &Run| run.project.sources.iter().any(|source| source.file == file && !source.is_stale());
    result.run.as_deref().is_none_or(is_as_checked).then_some(text)
}

pub fn show(format: Format, result: &CheckResult, frama_c: Option<&str>) -> Result<()> {
    print(&match format {
        Format::Json => log_commands::in_json(&format!("{}\n", to_json(result))),
        Format::Text => text::render(result, source_line),
        Format::Sarif => log_commands::in_json(&sarif::render(result, frama_c)),
        Format::Html => log_commands::in_html(&html::render(result, frama_c, |file| checked_source(result, file))),
    })
}
