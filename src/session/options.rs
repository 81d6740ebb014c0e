//! What to load, and with which flags.

use super::compile_db;
use super::project::LoadFailure;
use crate::failure::{Failure, Result};
use crate::paths;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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
    pub rte: Option<bool>,
}

fn check_value(argument: &str, value: &str) -> Result<()> {
    let fault = if value.is_empty() {
        "is empty"
    } else if value.trim_start().starts_with('-') {
        "starts with a dash; give the value without a compiler flag"
    } else if value.contains(['\0', '\n', '\r']) {
        "holds a line break or a NUL"
    } else {
        return Ok(());
    };
    Err(Failure::argument(format!("`{argument}`: {value:?} {fault}")))
}

fn check_define(define: &str) -> Result<()> {
    let name = define.split(['=', '(']).next().unwrap_or_default();
    let is_name = !name.is_empty() && !name.starts_with(|c: char| c.is_ascii_digit());
    match is_name && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        true => Ok(()),
        false => Err(Failure::argument(format!("`defines`: {define:?} is not NAME or NAME=VALUE"))),
    }
}

/// A name that starts with a dash stays recognisable as a path.
fn as_operand(path: impl AsRef<std::path::Path>) -> String {
    let name = paths::shown(path);
    if name.trim_start().starts_with('-') { format!("./{name}") } else { name }
}

impl LoadOptions {
    fn validate(&self) -> Result<()> {
        let lists = [
            ("include_paths", &self.include_paths),
            ("defines", &self.defines),
            ("force_includes", &self.force_includes),
        ];
        for (argument, values) in lists {
            values.iter().flatten().try_for_each(|value| check_value(argument, value))?;
        }
        self.machdep.iter().try_for_each(|value| check_value("machdep", value))?;
        self.compilation_database.iter().try_for_each(|value| check_value("compilation_database", value))?;
        self.defines.iter().flatten().try_for_each(|define| check_define(define))
    }

    /// These options, and the earlier ones where these are silent.
    fn over(self, earlier: &Self) -> Self {
        let earlier = earlier.clone();
        Self {
            include_paths: self.include_paths.or(earlier.include_paths),
            defines: self.defines.or(earlier.defines),
            force_includes: self.force_includes.or(earlier.force_includes),
            machdep: self.machdep.or(earlier.machdep),
            compilation_database: self.compilation_database.or(earlier.compilation_database),
            rte: self.rte.or(earlier.rte),
        }
    }

    pub fn machdep(&self) -> &str {
        self.machdep.as_deref().unwrap_or(DEFAULT_MACHDEP)
    }
}

/// One source file with the preprocessor's flags for it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Unit {
    pub file: String,
    pub flags: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Units {
    pub units: Vec<Unit>,
    /// Where the compilation database is not followed.
    pub warnings: Vec<String>,
}

/// Files and options, with paths as results show them. No files means all those of the compilation database.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoadSpec {
    pub files: Vec<String>,
    #[serde(flatten)]
    pub options: LoadOptions,
}

impl LoadSpec {
    /// Naming files, or a database, starts a new project; otherwise the options amend the current one.
    pub fn new(files: Option<Vec<String>>, options: LoadOptions, current: Option<&LoadSpec>) -> Result<Self> {
        options.validate()?;
        let (files, mut options) = match (files, current) {
            (Some(files), _) if !files.is_empty() => (files, options),
            (_, _) if options.compilation_database.is_some() => (Vec::new(), options),
            (None, Some(current)) => (current.files.clone(), options.over(&current.options)),
            (Some(_), _) => return Err(Failure::argument("`files` is empty")),
            (None, None) => {
                return Err(Failure::new(
                    crate::failure::Kind::NoProject,
                    "no project is loaded, and no file is named",
                )
                .hint("Give `files`, or a `compilation_database`."));
            }
        };
        let mut shown = Vec::new();
        for file in &files {
            check_value("files", file)?;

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
        Ok(Self { files: shown, options })
    }

    pub fn units(&self) -> std::result::Result<Units, LoadFailure> {
        let options = &self.options;
        let database = options.compilation_database.as_deref().map(compile_db::read).transpose()?.unwrap_or_default();
        let full = |path: &String| paths::absolute(path).to_string_lossy().into_owned();
        let files: Vec<String> = match self.files.is_empty() {
            true => database.iter().map(|entry| entry.file.clone()).collect(),
            false => self.files.iter().map(full).collect(),
        };
        let mut result = Units::default();
        let by_name: BTreeMap<&str, _> = database.iter().map(|entry| (entry.file.as_str(), entry)).collect();
        for file in files {
            let entry = by_name.get(file.as_str()).copied().or_else(|| compile_db::through_links(&database, &file));
            if entry.is_none() && !database.is_empty() {
                let name = paths::shown(&file);
                result.warnings.push(format!("{name} is not in the compilation database, and gets none of its flags"));
            }
            let mut flags: Vec<String> =
                options.include_paths.iter().flatten().map(|path| format!("-I{}", full(path))).collect();
            flags.extend(entry.into_iter().flat_map(|entry| entry.flags.clone()));
            flags.extend(options.defines.iter().flatten().map(|define| format!("-D{define}")));
            for header in options.force_includes.iter().flatten() {
                // A header that is not here may be on the include path.
                flags.push(format!(
                    "-include{}",
                    if paths::absolute(header).exists() { full(header) } else { header.clone() }
                ));
            }
            let is_followed = |flag: &&String| flag.starts_with("-m") && options.machdep.is_some();
            for flag in entry.iter().flat_map(|entry| &entry.unfollowed).filter(|flag| !is_followed(flag)) {
                let warning = format!(
                    "the compiler flag {flag} is ignored, and changes what the code means; choose a `machdep` that matches"
                );
                if !result.warnings.contains(&warning) {
                    result.warnings.push(warning);
                }
            }
            result.units.push(Unit { file, flags });
        }
        Ok(result)
    }
}
