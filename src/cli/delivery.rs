//! What becomes of a result: its output, its receipt, the baseline and the exit status.

use super::parse::Arguments;
use super::{FAILED, Format, SUCCESS, print};
use crate::evidence::baseline::Baseline;
use crate::facts::Place;
use crate::failure::{Failure, Result};
use crate::paths;
use crate::report::check::CheckResult;
use crate::report::{html, sarif, text};
use crate::session::analysis::Run;
use crate::step::to_json;

fn read_source(file: &str) -> Option<String> {
    let bytes = std::fs::read(paths::absolute(file)).ok()?;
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

/// Read before the analyses, so that a mistake in it wastes none.
pub struct Delivery {
    format: Format,
    receipt_file: Option<String>,
    baseline: Option<Baseline>,
    new_baseline_file: Option<String>,
    require_complete: bool,
}

impl Delivery {
    pub fn of(arguments: &Arguments) -> Result<Self> {
        if arguments.has("baseline") && arguments.has("write-baseline") {
            return Err(Failure::argument("give --baseline or --write-baseline, not both"));
        }
        Ok(Self {
            format: Format::of(arguments)?,
            receipt_file: arguments.one("receipt")?,
            baseline: arguments.one("baseline")?.as_deref().map(Baseline::read).transpose()?,
            new_baseline_file: arguments.one("write-baseline")?,
            require_complete: arguments.has("require-complete"),
        })
    }

    /// Gives the exit status.
    pub fn deliver(self, mut result: CheckResult, frama_c: Option<&str>) -> Result<u8> {
        // One by one, so that a new fault cannot hide behind a known one.
        let entries = crate::verdict::folding::unfold(&result.incomplete);
        let compared = self.baseline.map(|baseline| baseline.compare(result.level, &entries));
        (result.new, result.baseline) = compared.transpose()?.unzip();
        print(&match self.format {
            Format::Json => format!("{}\n", to_json(&result)),
            Format::Text => text::render(&result, source_line),
            Format::Sarif => sarif::render(&result, frama_c),
            Format::Html => html::render(&result, frama_c, |file| checked_source(&result, file)),
        })?;
        match (self.receipt_file, &result.run) {
            (Some(file), Some(run)) => {
                paths::write_atomically(&paths::absolute(file), format!("{}\n", to_json(&run.receipt)).as_bytes())?
            }
            (Some(file), None) => super::warn(format!("nothing was analysed, so {file} is not written")),
            (None, _) => {}
        }
        if let Some(file) = self.new_baseline_file {
            Baseline::of(result.level, &entries)?.write(&file)?;
        }
        let fails = result.new.map_or(self.require_complete && !result.verdict.passes(), |new| !new.is_empty());
        Ok(if fails { FAILED } else { SUCCESS })
    }
}
