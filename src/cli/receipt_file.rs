//! The file that `--receipt` names.

use super::flags::Command;
use super::output::{Content, Output};
use super::parse::Arguments;
use crate::failure::Result;
use crate::paths;
use crate::session::analysis::Run;
use crate::step::to_json;

pub fn named(arguments: &Arguments) -> Result<Option<Output>> {
    let content = if arguments.command == Command::Merge { Content::MergedReceipt } else { Content::Receipt };
    arguments.one("receipt")?.map(|name| Output::new("--receipt", &name, content)).transpose()
}

/// Before anything else can fail: an earlier receipt must not pass for this run's.
pub fn withdraw(arguments: &Arguments) -> Result<()> {
    named(arguments)?.iter().try_for_each(Output::remove)
}

pub fn write(output: Output, run: Option<&Run>) -> Result<()> {
    let Some(run) = run else {
        super::warn(format!("nothing was analysed, so {} is not written", paths::shown(output.0)));
        return Ok(());
    };
    output.write(&format!("{}\n", to_json(&run.receipt)))
}
