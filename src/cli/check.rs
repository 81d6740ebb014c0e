//! The command `check`: the same steps as the tool, with other ways in and out.

use super::delivery::{Delivery, has_gate};
use super::parse::{Arguments, choose};
use super::{progress, shards};
use crate::failure::{Failure, Kind, Result};
use crate::paths;
use crate::plan::{CacheMode, Gating, Level};
use crate::report::check::Detail;
use crate::session::Runtime;
use crate::session::options::LoadOptions;
use crate::tools::check::{self, Analysis, Args, Want};
use crate::tools::project_file;

pub fn detail(arguments: &Arguments) -> Result<Option<Detail>> {
    arguments.choice("detail", &[("summary", Detail::Summary), ("full", Detail::Full)])
}

fn tool_arguments(arguments: &Arguments) -> Result<Args> {
    let analysis =
        |word: &str| choose("want", word, &[("eva", Analysis::Eva), ("wp", Analysis::Wp), ("runs", Analysis::Runs)]);
    let want = arguments
        .all("want")
        .map(|lists| lists.iter().flat_map(|list| list.split(',')).map(analysis).collect::<Result<_>>());
    let cache = arguments.one("cache")?.map(CacheMode::try_from).transpose().map_err(Failure::argument)?;
    if arguments.operands.is_empty()
        && !arguments.has("compilation-database")
        && (arguments.has("no-project-file") || !paths::absolute(project_file::NAME).exists())
    {
        return Err(Failure::argument("check needs a file, or --compilation-database, or a frama-c-mcp.json")
            .hint("See frama-c-mcp check --help."));
    }
    let (function, functions) = match arguments.all("function") {
        Some(mut names) if names.len() == 1 => (names.pop(), None),
        names => (None, names),
    };
    let shard = arguments.one("shard")?.map(shards::parse).transpose()?;
    let gating = match has_gate(arguments) {
        true => Gating::On,
        false if shard.is_some() => Gating::ForMerge,
        false => Gating::Off,
    };
    // Whoever can write to the cache can make it say anything.
    let decides_status = arguments.has("require-complete") || !gating.is_off();
    Ok(Args {
        gating,
        files: Some(arguments.operands.clone()).filter(|files| !files.is_empty()),
        source: None,
        level: arguments
            .choice("level", &[Level::Program, Level::Safety, Level::Full].map(|level| (level.word(), level)))?,
        function,
        functions,
        entry: arguments.one("entry")?,
        want: want.transpose()?.map(Want::Many),
        detail: detail(arguments)?,
        load: LoadOptions {
            include_paths: arguments.all("include"),
            defines: arguments.all("define"),
            force_includes: arguments.all("force-include"),
            machdep: arguments.one("machdep")?,
            compilation_database: arguments.one("compilation-database")?,
            valid_ranges: arguments.all("valid-range"),
            exclude: arguments.all("exclude"),
            rte: None,
        },
        no_project_file: None,
        timeout: arguments.number("timeout", 0.001..=86_400.0)?,
        deadline: arguments.number("deadline", 0.001..=86_400.0)?,
        shard,
        provers: arguments.all("prover"),
        cache: cache.or(decides_status.then_some(CacheMode::None)),
        no_cross_check: arguments.has("no-cross-check"),
        strict_leaks: arguments.has("strict-leaks"),
        plain: arguments.has("plain"),
        precision: arguments.number("precision", -1..=11)?,
        slevel: arguments.number("slevel", 0..=1_000_000)?,
        explain: arguments.has("no-explain").then_some(false),
        lib_entry: arguments.has("lib-entry").then_some(true),
        strict_unsigned: arguments.has("strict-unsigned").then_some(true),
        automaton: arguments.one("automaton")?,
        infer: arguments.has("infer").then_some(true),
    })
}

pub fn run(arguments: &Arguments, runtime: &mut Runtime) -> Result<u8> {
    let (delivery, args) = (Delivery::of(arguments)?, tool_arguments(arguments)?);
    let checked = check::run(args)?.map(|session, result| Ok((result, session.host.toolchain.clone())));
    let ((result, toolchain), was_signalled) = progress::follow(runtime, checked)?;
    let status = delivery.deliver(result, toolchain.as_ref().map(|toolchain| toolchain.frama_c.version.as_str()));
    if was_signalled { Err(Failure::new(Kind::Cancelled, "stopped by a signal")) } else { status }
}
