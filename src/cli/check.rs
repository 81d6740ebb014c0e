//! The `check` command: the same steps as the tool, with other ways in and out.

use super::parse::{Arguments, choose};
use super::{FAILED, Format, SUCCESS, complete, print};
use crate::facts::Place;
use crate::failure::{Failure, Result};
use crate::paths;
use crate::report::check::{CheckResult, Detail};
use crate::report::{budget, text};
use crate::runtime::Runtime;
use crate::session::analysis::CacheMode;
use crate::session::options::LoadOptions;
use crate::step::to_json;
use crate::tools::check::{self, Analysis, Args, Want};
use crate::verdict::Verdict;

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
            rte: None,
        },
        timeout: arguments.number("timeout", 0.001..=86_400.0)?,
        provers: arguments.all("prover"),
        cache: cache.or(arguments.has("require-complete").then_some(CacheMode::None)),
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
    let result = complete(runtime, check::run(tool_arguments(arguments)?)?)?;
    print(&match format {
        Format::Json => json(&result),
        Format::Text => text::render(&result, source_line),
        Format::Sarif | Format::Html => return Err(Failure::argument("this format is not built")),
    })?;
    if let Some(file) = receipt_file {
        match &result.run {
            Some(run) => {
                paths::write_atomically(&paths::absolute(file), format!("{}\n", to_json(&run.receipt)).as_bytes())?
            }
            None => eprintln!("frama-c-mcp: nothing was analysed, so {file} is not written"),
        }
    }
    Ok(if arguments.has("require-complete") && result.verdict != Verdict::Proved { FAILED } else { SUCCESS })
}
