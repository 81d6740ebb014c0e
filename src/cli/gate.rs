//! `--baseline` and `--write-baseline`: compares a result with a baseline, or makes one of it.

use super::output::{Content, Output};
use super::parse::Arguments;
use super::receipt_file;
use crate::evidence::baseline::{Baseline, Checked};
use crate::failure::{Failure, Result};
use crate::present::folding;
use crate::report::check::CheckResult;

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

pub struct Gate {
    baseline: Option<Baseline>,
    new_baseline: Option<Output>,
}

impl Gate {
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
        if new_baseline.is_some() && new_baseline == receipt_file::named(arguments)? {
            return Err(Failure::argument("--receipt and --write-baseline name the same file"));
        }
        let baseline = arguments.one("baseline")?.as_deref().map(Baseline::read).transpose()?;
        // Only the merge has a verdict to compare.
        Ok(Self { baseline: baseline.filter(|_| !arguments.has("shard")), new_baseline })
    }

    /// Adds the comparison to the result, if there is one to make, and says whether any entry is new.
    pub fn compare(&mut self, result: &mut CheckResult) -> Result<Option<bool>> {
        let compared = self.baseline.take().map(|baseline| baseline.compare(&for_gate(result)?));
        (result.new, result.baseline) = compared.transpose()?.unzip();
        Ok(result.new.as_ref().map(|new| !new.is_empty()))
    }

    pub fn write(self, result: &CheckResult) -> Result<()> {
        self.new_baseline.map_or(Ok(()), |output| output.write(&Baseline::of(&for_gate(result)?)?.text()))
    }
}
