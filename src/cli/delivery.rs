//! What becomes of a result: where it goes, and the exit status.

use super::gate::Gate;
use super::output::Output;
use super::parse::Arguments;
use super::{FAILED, Format, SUCCESS, display, receipt_file, replay};
use crate::failure::Result;
use crate::report::check::CheckResult;

/// Read before the analyses, so that a mistake in it wastes none.
pub struct Delivery {
    gate: Option<Gate>,
    receipt: Option<Output>,
    format: Format,
    replays: Option<String>,
    require_complete: bool,
}

pub fn has_gate(arguments: &Arguments) -> bool {
    arguments.has("baseline") || arguments.has("write-baseline")
}

impl Delivery {
    pub fn of(arguments: &Arguments) -> Result<Self> {
        Ok(Self {
            gate: has_gate(arguments).then(|| Gate::of(arguments)).transpose()?,
            receipt: receipt_file::named(arguments)?,
            format: Format::of(arguments)?,
            replays: arguments.one("write-replay")?,
            require_complete: arguments.has("require-complete"),
        })
    }

    /// Gives the exit status.
    pub fn deliver(mut self, mut result: CheckResult, frama_c: Option<&str>) -> Result<u8> {
        let passes = result.run.as_ref().is_some_and(|run| run.judgement.verdict().passes());
        let has_new_entries = self.gate.as_mut().map_or(Ok(None), |gate| gate.compare(&mut result))?;
        display::show(self.format, &result, frama_c)?;
        self.receipt.map_or(Ok(()), |output| receipt_file::write(output, result.run.as_deref()))?;
        if let Some((directory, run)) = self.replays.zip(result.run.as_ref()) {
            replay::write(&directory, run)?;
        }
        self.gate.map_or(Ok(()), |gate| gate.write(&result))?;
        Ok(if has_new_entries.unwrap_or(self.require_complete && !passes) { FAILED } else { SUCCESS })
    }
}
