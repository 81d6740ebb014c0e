//! `--write-replay`: each witness as a C file that repeats its run.

use super::output::{Content, Output};
use crate::facts::explanation::Replay;
use crate::failure::{Failure, Result};
use crate::paths;
use crate::present::Entry;
use crate::session::analysis::Run;

/// The start of each file, by which a later run knows that it may replace it.
pub const MARK: &str = "/* A failing run, written by frama-c-mcp.";

fn text(entry: &Entry, replay: &Replay, sources: &[String]) -> String {
    let place = entry.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
    let fault = format!("{place}{}", entry.reason).replace("*/", "* /").replace("/*", "/ *");
    let includes: String = sources.iter().map(|file| format!("#include \"{file}\"\n")).collect();
    format!(
        "{MARK}\n   {fault}\n   Build it from the project's root, with the project's flags and \
         -I. -fsanitize=address,undefined. */\n{}\n{includes}{}\n",
        replay.before, replay.after
    )
}

pub fn write(directory: &str, run: &Run) -> Result<()> {
    let sources: Vec<String> = run.project.files.clone();
    for entry in &run.judgement.for_reader() {
        let Some(replay) = entry.witness.as_ref().and_then(|witness| witness.replay.as_ref()) else { continue };
        std::fs::create_dir_all(paths::absolute(directory))
            .map_err(|error| Failure::io(format!("create {directory}"), error))?;
        let name =
            format!("{directory}/{}.c", entry.key.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-"));
        Output::new("--write-replay", &name, Content::Replay)?.write(&text(entry, replay, &sources))?;
    }
    Ok(())
}
