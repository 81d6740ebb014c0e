//! What to load, and with which flags.

use super::other_targets::flags::Build;
use super::project::LoadFailure;
use super::target::Doubt;
use super::{arguments, compile_db, option_errors};
use crate::failure::Result;
use crate::{glob, paths};
use serde::{Deserialize, Serialize};

/// GCC's dialect on x86-64: real code uses its extensions.
pub const DEFAULT_MACHDEP: &str = "gcc_x86_64";

/// The load options, as a caller gives them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoadOptions {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include_paths: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defines: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub force_includes: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machdep: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compilation_database: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid_ranges: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exclude: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rte: Option<bool>,
}

/// A name that starts with a dash stays recognisable as a path.
fn as_operand(path: impl AsRef<std::path::Path>) -> String {
    let name = paths::shown(path);
    if name.trim_start().starts_with('-') { format!("./{name}") } else { name }
}

fn full(path: &String) -> String {
    paths::absolute(path).to_string_lossy().into_owned()
}

impl LoadOptions {
    /// These options, and the earlier ones where these are silent.
    pub fn over(self, earlier: &Self) -> Self {
        let earlier = earlier.clone();
        Self {
            include_paths: self.include_paths.or(earlier.include_paths),
            defines: self.defines.or(earlier.defines),
            force_includes: self.force_includes.or(earlier.force_includes),
            machdep: self.machdep.or(earlier.machdep),
            compilation_database: self.compilation_database.or(earlier.compilation_database),
            valid_ranges: self.valid_ranges.or(earlier.valid_ranges),
            exclude: self.exclude.or(earlier.exclude),
            rte: self.rte.or(earlier.rte),
        }
    }

    pub fn valid_ranges(&self) -> &[String] {
        self.valid_ranges.as_deref().unwrap_or_default()
    }

    /// Each pattern of `exclude`, with the files that it names. A directory stands for all below it.
    pub fn excluded_files(&self) -> Vec<(&String, Vec<String>)> {
        let files = |pattern: &String| [glob::expand(pattern), glob::expand(&format!("{pattern}/**"))].concat();
        self.exclude.iter().flatten().map(|pattern| (pattern, files(pattern))).collect()
    }

    pub fn machdep(&self) -> &str {
        self.machdep.as_deref().unwrap_or(DEFAULT_MACHDEP)
    }
}

/// One source file with the preprocessor's flags for it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Unit {
    pub file: String,
    pub flags: Vec<String>,
    #[serde(skip)]
    pub build: Build,
    /// What `__FILE__` gives in the file itself under that build, if that is certain.
    #[serde(skip)]
    pub name: Option<String>,
}

#[derive(Debug, Default)]
pub struct Units {
    pub units: Vec<Unit>,
    /// Where the compilation database is not followed.
    pub doubts: Vec<Doubt>,
}

/// What the caller asked for beside the project file, so that a later call can apply the file as it is then.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overrides {
    /// It named the files, or a database.
    pub sources: bool,
    pub no_project_file: bool,
    pub options: LoadOptions,
}

/// Files and options, with paths as results show them. No files means all those of the compilation database.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoadSpec {
    pub files: Vec<String>,
    /// The one that applied.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub project_file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overrides: Option<Overrides>,
    #[serde(flatten)]
    pub options: LoadOptions,
}

impl LoadSpec {
    pub fn new(files: Option<Vec<String>>, mut options: LoadOptions) -> Result<Self> {
        option_errors::check(files.as_deref(), &options)?;
        let mut shown = Vec::new();
        for file in files.iter().flatten() {
            let file = as_operand(file);
            if !shown.contains(&file) {
                shown.push(file);
            }
        }
        options.include_paths.iter_mut().flatten().for_each(|path| *path = as_operand(&path));
        options
            .force_includes
            .iter_mut()
            .flatten()
            .filter(|path| paths::absolute(path).exists())
            .for_each(|path| *path = as_operand(&path));
        options.compilation_database = options.compilation_database.map(|path| as_operand(compile_db::file_at(&path)));
        Ok(Self { files: shown, project_file: None, overrides: None, options })
    }

    /// Every flag and source that a compiler gets from the user comes from here.
    pub fn units(&self) -> std::result::Result<Units, LoadFailure> {
        let (options, files) = (&self.options, self.files.iter().map(full));
        let mut result = match &options.compilation_database {
            Some(path) => compile_db::units(path, files.collect())?,
            None => Units { units: files.map(|file| Unit { file, ..Unit::default() }).collect(), doubts: Vec::new() },
        };
        for Unit { file, flags, .. } in &mut result.units {
            flags.splice(..0, options.include_paths.iter().flatten().map(|path| format!("-I{}", full(path))));
            flags.extend(options.defines.iter().flatten().map(|define| format!("-D{define}")));
            for header in options.force_includes.iter().flatten() {
                // A header that is not here may be on the include path.
                let header = if paths::absolute(header).exists() { full(header) } else { header.clone() };
                flags.push(format!("-include{header}"));
            }
            let checked = flags.iter().try_for_each(|flag| arguments::check_flag(flag));
            checked.and_then(|()| arguments::check_source(file)).map_err(|why| LoadFailure::new(why, None))?;
        }
        Ok(result)
    }
}
