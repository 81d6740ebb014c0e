//! `frama-c-mcp.json`: the arguments that a project's checks share. It can justify nothing, and holds no baseline.

use crate::failure::{Failure, Result};
use crate::plan::Level;
use crate::session::Session;
use crate::session::options::{LoadOptions, LoadSpec};
use crate::step::Lane;
use crate::{glob, paths, words};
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
    load: LoadOptions,
    pub level: Option<Level>,
    pub entry: Option<String>,
    pub timeout: Option<f64>,
    pub provers: Option<Vec<String>>,
    pub precision: Option<i32>,
    pub slevel: Option<u32>,
    pub strict_unsigned: Option<bool>,
}

fn refuse(why: impl std::fmt::Display) -> Failure {
    Failure::argument(format!("{NAME}: {why}"))
}

fn parse(bytes: &[u8]) -> Result<ProjectFile> {
    let members: Map<String, Value> =
        serde_json::from_slice(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)).map_err(refuse)?;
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
        (
            file.files.is_none() && file.load.compilation_database.is_none(),
            "it needs `files` or a `compilation_database`",
        ),
    ];
    faults.into_iter().find(|(is_so, _)| *is_so).map_or(Ok(file), |(_, fault)| Err(refuse(fault)))
}

impl ProjectFile {
    /// For a call that names no sources: the file, unless the loaded project came from elsewhere.
    pub fn in_force(session: &Session) -> Result<Option<Self>> {
        if session.workspaces.get(&Lane::Main).is_some_and(|main| main.spec.project_file.is_none()) {
            return Ok(None);
        }
        match paths::read_regular(NAME) {
            Ok(bytes) => parse(&bytes).map(Some),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(refuse(error)),
        }
    }

    /// What to load. The caller's options override the file's, and stay until the file is edited.
    pub fn spec(&self, session: &Session, given: LoadOptions) -> Result<LoadSpec> {
        let expand = |pattern: &String| match glob::expand(pattern) {
            found if found.is_empty() => Err(refuse(format!("`files`: {pattern:?} matches no file"))),
            found => Ok(found),
        };
        let files = self.files.as_ref().map(|patterns| patterns.iter().map(expand).collect::<Result<Vec<_>>>());
        let current =
            session.project(&Lane::Main).ok().filter(|main| !main.stale_sources().iter().any(|file| file == NAME));
        let earlier = current.as_ref().map_or(&self.load, |main| &main.spec.options);
        let spec = LoadSpec::new(files.transpose()?.map(|lists| lists.concat()), given.over(earlier), None)?;
        Ok(LoadSpec { project_file: Some(NAME.into()), ..spec })
    }
}
