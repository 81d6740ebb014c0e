//! The `check` command: the same steps as the tool, with other ways in and out.

use super::parse::{Arguments, choose};
use super::{FAILED, Format, SUCCESS, complete, print};
use crate::facts::Place;
use crate::failure::{Failure, Result};
use crate::paths;
use crate::plan::{CacheMode, Level};
use crate::report::check::{CheckResult, Detail};
use crate::report::{budget, html, sarif, text};
use crate::session::Runtime;
use crate::session::analysis::Run;
use crate::session::options::LoadOptions;
use crate::step::to_json;
use crate::tools::check::{self, Analysis, Args, Want};

fn tool_arguments(arguments: &Arguments) -> Result<Args> {
    let analysis = |word: &str| choose("want", word, &[("eva", Analysis::Eva), ("wp", Analysis::Wp)]);
    let want = arguments
        .all("want")
        .map(|lists| lists.iter().flat_map(|list| list.split(',')).map(analysis).collect::<Result<_>>());
    let cache = arguments.one("cache")?.map(CacheMode::try_from).transpose().map_err(Failure::argument)?;
    if arguments.operands.is_empty() && !arguments.has("compilation-database") {
        return Err(
            Failure::argument("check needs a file, or --compilation-database").hint("See frama-c-mcp check --help.")
        );
    }
    Ok(Args {
        files: Some(arguments.operands.clone()).filter(|files| !files.is_empty()),
        source: None,
        level: arguments
            .choice("level", &[Level::Program, Level::Safety, Level::Full].map(|level| (level.word(), level)))?,
        function: arguments.one("function")?,
        entry: arguments.one("entry")?,
        want: want.transpose()?.map(Want::Many),
        detail: arguments.choice("detail", &[("summary", Detail::Summary), ("full", Detail::Full)])?,
        load: LoadOptions {
            include_paths: arguments.all("include"),
            defines: arguments.all("define"),
            force_includes: arguments.all("force-include"),
            machdep: arguments.one("machdep")?,
            compilation_database: arguments.one("compilation-database")?,
            valid_ranges: arguments.all("valid-range"),
            rte: None,
        },
        timeout: arguments.number("timeout", 0.001..=86_400.0)?,
        provers: arguments.all("prover"),
        cache: cache.or(arguments.has("require-complete").then_some(CacheMode::None)),
        plain: arguments.has("plain"),
        precision: arguments.number("precision", -1..=11)?,
        slevel: arguments.number("slevel", 0..=1_000_000)?,
        strict_unsigned: arguments.has("strict-unsigned").then_some(true),
        automaton: arguments.one("automaton")?,
        infer: arguments.has("infer").then_some(true),
    })
}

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

/// A summary keeps to the budget of a reply; `--detail full` takes the place of a cursor.
fn json(result: &CheckResult) -> String {
    let whole = to_json(result);
    match serde_json::from_str(whole.get()) {
        Ok(mut members) if result.detail == Detail::Summary => {
            budget::shorten(&mut members, budget::DEFAULT_BYTES);
            format!("{}\n", to_json(&members))
        }
        _ => format!("{whole}\n"),
    }
}

pub fn run(arguments: &Arguments, runtime: &mut Runtime) -> Result<u8> {
    let (format, receipt_file) = (Format::of(arguments)?, arguments.one("receipt")?);
    let checked =
        check::run(tool_arguments(arguments)?)?.map(|session, result| Ok((result, session.host.toolchain.clone())));
    let (result, toolchain) = complete(runtime, checked)?;
    let frama_c = toolchain.as_ref().map(|toolchain| toolchain.frama_c.version.as_str());
    print(&match format {
        Format::Json => json(&result),
        Format::Text => text::render(&result, source_line),
        Format::Sarif => sarif::render(&result, frama_c),
        Format::Html => html::render(&result, frama_c, |file| checked_source(&result, file)),
    })?;
    if let Some(file) = receipt_file {
        match &result.run {
            Some(run) => {
                paths::write_atomically(&paths::absolute(file), format!("{}\n", to_json(&run.receipt)).as_bytes())?
            }
            None => eprintln!("frama-c-mcp: nothing was analysed, so {file} is not written"),
        }
    }
    Ok(if arguments.has("require-complete") && !result.verdict.passes() { FAILED } else { SUCCESS })
}
