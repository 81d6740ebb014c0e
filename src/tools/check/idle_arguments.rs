//! Refuses arguments that would have no effect: empty lists, and the settings of an analysis that is not wanted. Without
//! this a check would still analyse all functions with all provers, or report the analyses that it lacks.

use super::{Analysis, Args};
use crate::failure::{Failure, Result};
use crate::plan::Level;
use crate::tools::refuse_given;

impl Args {
    pub(super) fn refuse_empty_lists(&self) -> Result<()> {
        if ![Analysis::Eva, Analysis::Wp, Analysis::Runs].into_iter().any(|analysis| self.wants(analysis)) {
            return Err(Failure::argument("`want` is empty"));
        }
        if self.provers.as_ref().is_some_and(Vec::is_empty) {
            return Err(Failure::argument("`provers` is empty"));
        }
        if self.functions.as_ref().is_some_and(Vec::is_empty) {
            return Err(Failure::argument("`functions` is empty"));
        }
        Ok(())
    }

    pub(super) fn refuse_unused_settings(&self) -> Result<()> {
        if !self.wants(Analysis::Eva) {
            let given = [
                ("entry", self.entry.is_some() && self.level != Some(Level::Program)),
                ("precision", self.precision.is_some()),
                ("slevel", self.slevel.is_some()),
            ];
            refuse_given(&given, "a check without Eva")?;
        }
        if !self.wants(Analysis::Wp) {
            refuse_given(
                &[
                    ("provers", self.provers.is_some() && !self.wants_only_runs()),
                    ("plain", self.plain),
                    ("infer", self.infer == Some(true)),
                ],
                "a check without WP",
            )?;
        }
        Ok(())
    }
}
