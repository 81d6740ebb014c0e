//! What becomes of a result: its output, its receipt, the baseline and the exit status.

use super::flags::Command;
use super::output::{Content, Output};
use super::parse::Arguments;
use super::{FAILED, Format, SUCCESS, print};
use crate::evidence::baseline::{Baseline, Checked};
use crate::facts::Place;
use crate::failure::{Failure, Result};
use crate::present::folding;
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

fn receipt_output(arguments: &Arguments) -> Result<Option<Output>> {
    let content = if arguments.command == Command::Merge { Content::MergedReceipt } else { Content::Receipt };
    arguments.one("receipt")?.map(|name| Output::new("--receipt", &name, content)).transpose()
}

/// Before anything else can fail: an earlier receipt must not pass for this run's.
pub fn withdraw_receipt(arguments: &Arguments) -> Result<()> {
    receipt_output(arguments)?.iter().try_for_each(Output::remove)
}

fn for_gate(result: &CheckResult) -> Result<Checked<'_>> {
    let mut checked = Checked { level: result.level, entries: folding::unfold(&result.incomplete), run: None };
    if let Some(run) = &result.run {
        let gate = run.judgement.gate.as_ref().ok_or_else(|| {
            Failure::argument("an earlier release made these shards, so they lack what a baseline needs")
                .hint("Run them again.")
        })?;
        let renamed = gate.reopened.iter().map(|entry| folding::renamed(entry.clone(), &run.facts.explanations));
        checked.entries.extend(renamed);
        checked.run = Some((run, gate));
    }
    Ok(checked)
}

/// Read before the analyses, so that a mistake in it wastes none.
pub struct Delivery {
    format: Format,
    receipt: Option<Output>,
    baseline: Option<Baseline>,
    new_baseline: Option<Output>,
    replays: Option<String>,
    require_complete: bool,
}

impl Delivery {
    pub fn of(arguments: &Arguments) -> Result<Self> {
        if arguments.has("baseline") && arguments.has("write-baseline") {
            return Err(Failure::argument("give --baseline or --write-baseline, not both"));
        }
        if arguments.has("shard") && arguments.has("write-baseline") {
            return Err(Failure::argument("--write-baseline does not apply to a shard").hint("Give it to merge."));
        }
        let new_baseline = arguments.one("write-baseline")?;
        let new_baseline =
            new_baseline.map(|it| Output::new("--write-baseline", &it, Content::Baseline)).transpose()?;
        let receipt = receipt_output(arguments)?;
        if receipt.is_some() && receipt == new_baseline {
            return Err(Failure::argument("--receipt and --write-baseline name the same file"));
        }
        let baseline = arguments.one("baseline")?.as_deref().map(Baseline::read).transpose()?;
        Ok(Self {
            format: Format::of(arguments)?,
            receipt,
            // Only the merge has a verdict to compare.
            baseline: baseline.filter(|_| !arguments.has("shard")),
            new_baseline,
            replays: arguments.one("write-replay")?,
            require_complete: arguments.has("require-complete"),
        })
    }

    /// Gives the exit status.
    pub fn deliver(self, mut result: CheckResult, frama_c: Option<&str>) -> Result<u8> {
        let compared = self.baseline.map(|baseline| baseline.compare(&for_gate(&result)?));
        (result.new, result.baseline) = compared.transpose()?.unzip();
        print(&match self.format {
            Format::Json => log_commands::in_json(&format!("{}\n", to_json(&result))),
            Format::Text => text::render(&result, source_line),
            Format::Sarif => log_commands::in_json(&sarif::render(&result, frama_c)),
            Format::Html => {
                log_commands::in_html(&html::render(&result, frama_c, |file| checked_source(&result, file)))
            }
        })?;
        match (self.receipt, &result.run) {
            (Some(output), Some(run)) => output.write(&format!("{}\n", to_json(&run.receipt)))?,
            (Some(output), None) => {
                super::warn(format!("nothing was analysed, so {} is not written", paths::shown(output.0)))
            }
            (None, _) => {}
        }
        if let Some((directory, run)) = self.replays.zip(result.run.as_ref()) {
            super::replay::write(&directory, run)?;
        }
        if let Some(output) = self.new_baseline {
            output.write(&Baseline::of(&for_gate(&result)?)?.text())?;
        }
        let passes = result.run.is_some_and(|run| run.judgement.verdict().passes());
        let fails = result.new.map_or(self.require_complete && !passes, |new| !new.is_empty());
        Ok(if fails { FAILED } else { SUCCESS })
    }
}
