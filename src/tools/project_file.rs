//! `frama-c-mcp.json`: the arguments that a project's checks share. It can justify nothing, and holds no baseline.

use super::check::{Analysis, Args};
use crate::failure::{Failure, Result};
use crate::plan::Level;
use crate::session::options::LoadOptions;
use crate::{glob, json, paths, words};
use serde::Deserialize;
use serde_json::{Map, Value};

pub const NAME: &str = "frama-c-mcp.json";

const KEYS: [&str; 15] = [
    "files",
    "exclude",
    "level",
    "entry",
    "include_paths",
    "defines",
    "force_includes",
    "machdep",
    "compilation_database",
    "valid_ranges",
    "timeout",
    "provers",
    "precision",
    "slevel",
    "strict_unsigned",
];

#[derive(Debug, Default, Deserialize)]
pub struct ProjectFile {
    files: Option<Vec<String>>,
    #[serde(flatten)]
    pub load: LoadOptions,
    level: Option<Level>,
    entry: Option<String>,
    timeout: Option<f64>,
    provers: Option<Vec<String>>,
    precision: Option<i32>,
    slevel: Option<u32>,
    strict_unsigned: Option<bool>,
}

fn refuse(why: impl std::fmt::Display) -> Failure {
    Failure::argument(format!("{NAME}: {why}"))
}

fn parse(bytes: &[u8]) -> Result<ProjectFile> {
    let members: Map<String, Value> = json::parse(bytes).map_err(refuse)?;
    for (key, value) in &members {
        if !KEYS.contains(&key.as_str()) {
            let nearest = words::nearest(key, KEYS).unwrap_or_default();
            let failure = refuse(format!("unknown key `{}`; the nearest is `{nearest}`", words::clip(key, 80)));
            return Err(failure.hint(format!("It may hold: {}.", KEYS.join(", "))));
        }
        let alone = Value::from_iter([(key.clone(), value.clone())]);
        ProjectFile::deserialize(alone).map_err(|error| refuse(format!("`{key}`: {error}")))?;
    }
    let file = ProjectFile::deserialize(Value::from(members)).map_err(refuse)?;
    let faults = [
        (
            file.timeout.is_some_and(|seconds| seconds <= 0.0 || seconds > 86_400.0),
            "`timeout` is not between 0 and 86400",
        ),
        (file.precision.is_some_and(|n| !(-1..=11).contains(&n)), "`precision` is not from -1 to 11"),
        (file.slevel.is_some_and(|n| n > 1_000_000), "`slevel` is over 1000000"),
    ];
    faults.into_iter().find(|(is_so, _)| *is_so).map_or(Ok(file), |(_, fault)| Err(refuse(fault)))
}

pub fn read() -> Result<ProjectFile> {
    parse(&paths::read_regular(NAME).map_err(refuse)?)
}

impl ProjectFile {
    pub fn sources(&self) -> Result<Option<Vec<String>>> {
        if self.files.is_none() && self.load.compilation_database.is_none() {
            return Err(refuse("it needs `files` or a `compilation_database`, as the call names no source"));
        }
        let expand = |pattern: &String| match glob::expand(pattern) {
            found if found.is_empty() => Err(refuse(format!("`files`: {pattern:?} matches no file"))),
            found => Ok(found),
        };
        let lists = self.files.as_ref().map(|patterns| patterns.iter().map(expand).collect::<Result<Vec<_>>>());
        Ok(lists.transpose()?.map(|lists| lists.concat()))
    }
}

impl Args {
    /// The file's settings, where the arguments are silent and leave them a meaning.
    pub(super) fn with_defaults(self, file: &ProjectFile) -> Self {
        let (eva, wp) = (self.wants(Analysis::Eva), self.wants(Analysis::Wp));
        let starts_runs = self.wants_only_runs() && self.level.or(file.level) == Some(Level::Program);
        Self {
            level: self.level.or(file.level),
            entry: self.entry.or(file.entry.clone().filter(|_| eva || starts_runs)),
            precision: self.precision.or(file.precision.filter(|_| eva)),
            slevel: self.slevel.or(file.slevel.filter(|_| eva)),
            timeout: self.timeout.or(file.timeout),
            provers: self.provers.or(file.provers.clone().filter(|_| wp)),
            strict_unsigned: self.strict_unsigned.or(file.strict_unsigned),
            ..self
        }
    }
}
