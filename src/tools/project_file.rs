//! `frama-c-mcp.json`: the arguments that a project's checks share. It can justify nothing, and holds no baseline.

use crate::failure::{Failure, Result};
use crate::plan::Level;
use crate::session::Session;
use crate::session::options::{LoadOptions, LoadSpec, Overrides};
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

/// What a call asks to load. Where it names no sources, it amends the current project.
pub struct Request {
    pub files: Option<Vec<String>>,
    pub options: LoadOptions,
    pub no_project_file: Option<bool>,
}

impl Request {
    fn names_sources(&self) -> bool {
        self.files.is_some() || self.options.compilation_database.is_some()
    }
}

/// What the callers have asked for so far, this one included.
fn overrides(request: &Request, current: Option<&LoadSpec>) -> Overrides {
    let earlier = match current.filter(|_| !request.names_sources()) {
        Some(LoadSpec { overrides: Some(overrides), .. }) => overrides.clone(),
        Some(LoadSpec { project_file: None, options, .. }) => {
            Overrides { sources: true, no_project_file: false, options: options.clone() }
        }
        _ => Overrides { sources: request.names_sources(), ..Overrides::default() },
    };
    Overrides {
        sources: earlier.sources,
        no_project_file: request.no_project_file.unwrap_or(earlier.no_project_file),
        options: request.options.clone().over(&earlier.options),
    }
}

/// The project file, unless there is none or the caller declines it.
pub fn in_force(session: &Session, request: &Request, current: Option<&LoadSpec>) -> Result<Option<ProjectFile>> {
    if overrides(request, current).no_project_file || session.settings.no_project_file {
        return Ok(None);
    }
    match paths::read_regular(NAME) {
        Ok(bytes) => parse(&bytes).map(Some),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(refuse(error)),
    }
}

/// What to load. Each option that a caller has given overrides the file's.
pub fn resolve(session: &Session, request: Request, current: Option<&LoadSpec>) -> Result<LoadSpec> {
    let (overrides, file) = (overrides(&request, current), in_force(session, &request, current)?);
    let files = match &file {
        _ if request.names_sources() => request.files,
        Some(file) if !overrides.sources => file.sources()?,
        _ => current.map(|current| current.files.clone()),
    };
    let options = overrides.options.clone().over(&file.as_ref().map(|file| file.load.clone()).unwrap_or_default());
    Ok(LoadSpec {
        project_file: file.as_ref().map(|_| NAME.into()),
        overrides: Some(overrides).filter(|it| it.no_project_file || (file.is_some() && *it != Overrides::default())),
        ..LoadSpec::new(files, options, None)?
    })
}

impl ProjectFile {
    fn sources(&self) -> Result<Option<Vec<String>>> {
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
