//! What to load, and with which flags.

use super::arguments;
use super::compile_db::{self, Database, Entry};
use super::project::LoadFailure;
use super::target::Doubt;
use super::target::flags::Build;
use crate::failure::{Failure, Result};
use crate::{glob, paths};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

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

fn check_value(argument: &str, value: &str) -> Result<()> {
    // A path is made absolute, so it may start with `@`. `units` checks each flag as the compiler will get it.
    let fault = arguments::fault_of_value(&value.replace('@', "_"));
    fault.map_or(Ok(()), |fault| Err(Failure::argument(format!("`{argument}`: {value:?} {fault}"))))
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

fn full(path: &String) -> String {
    paths::absolute(path).to_string_lossy().into_owned()
}

impl LoadOptions {
    fn validate(&self) -> Result<()> {
        let lists = [
            ("include_paths", &self.include_paths),
            ("defines", &self.defines),
            ("force_includes", &self.force_includes),
            ("exclude", &self.exclude),
        ];
        for (argument, values) in lists {
            values.iter().flatten().try_for_each(|value| check_value(argument, value))?;
        }
        super::valid_range::parse(self.valid_ranges())?;
        self.machdep.iter().try_for_each(|value| check_value("machdep", value))?;
        self.compilation_database.iter().try_for_each(|value| check_value("compilation_database", value))?;
        self.defines.iter().flatten().try_for_each(|define| check_define(define))
    }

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

/// The macros that a flag sets, if it is one that tells a shared library's objects from a static one's.
fn linkage_macros(flag: &str) -> Option<Vec<String>> {
    match flag.strip_prefix("-D") {
        Some(name) => (name == "PIC" || name.ends_with("_EXPORTS")).then(|| vec![name.to_owned()]),
        None => ["-fpic", "-fpie"]
            .contains(&flag.to_lowercase().as_str())
            .then(|| ["__PIC__", "__pic__", "__PIE__", "__pie__"].map(String::from).to_vec()),
    }
}

/// A file that is built twice is checked as it is built first.
fn second_build(first: &Entry, second: &Entry) -> Option<Doubt> {
    let words = |entry: &Entry| -> Vec<String> { entry.build.words().into_iter().chain(entry.flags.clone()).collect() };
    let (first_words, second_words) = (words(first), words(second));
    let is_shared = |word: &&String| first_words.contains(word) && second_words.contains(word);
    let differing: Vec<&String> = first_words.iter().chain(&second_words).filter(|word| !is_shared(word)).collect();
    let (name, shown) = (paths::shown(&first.file), differing.iter().map(|word| word.as_str()).collect::<Vec<_>>());
    let shown = if shown.is_empty() { "the order of their flags".to_owned() } else { shown.join(" ") };
    let why =
        format!("{name} has two entries in the compilation database, which differ in {shown}; the first is analysed");
    let doubt = Doubt::new(&name, why, "Give a database with one build of the file, or justify this id.");
    let essential =
        |words: &[String]| words.iter().filter(|word| linkage_macros(word).is_none()).cloned().collect::<Vec<_>>();
    let only_with = match essential(&first_words) == essential(&second_words) {
        true => Some(differing.iter().filter_map(|word| linkage_macros(word)).flatten().collect())
            .filter(|_| !differing.is_empty())?,
        false => Vec::new(),
    };
    Some(Doubt { only_with, ..doubt })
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
    /// Naming files, or a database, starts a new project; otherwise the options amend the current one.
    pub fn new(files: Option<Vec<String>>, options: LoadOptions, current: Option<&LoadSpec>) -> Result<Self> {
        options.validate()?;
        let amended = current.filter(|_| files.is_none() && options.compilation_database.is_none());
        let project_file = amended.and_then(|current| current.project_file.clone());
        let overrides = amended.and_then(|current| current.overrides.clone());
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
                .hint("Give `files` or a `compilation_database`, or write frama-c-mcp.json."));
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
        Ok(Self { files: shown, project_file, overrides, options })
    }

    /// The named files, or else each of the database's once.
    fn absolute_files(&self, database: &Database) -> Vec<String> {
        if !self.files.is_empty() {
            return self.files.iter().map(full).collect();
        }
        let (mut seen, broken) = (BTreeSet::new(), database.broken.iter().filter_map(|broken| broken.file.as_ref()));
        let all = database.entries.iter().map(|entry| &entry.file).filter(|file| file.ends_with(".c")).chain(broken);
        all.filter(|file| seen.insert(compile_db::identity(file))).cloned().collect()
    }

    /// Every flag and source that a compiler gets from the user comes from here.
    pub fn units(&self) -> std::result::Result<Units, LoadFailure> {
        let options = &self.options;
        let path = options.compilation_database.as_deref();
        let database = path.map(compile_db::read).transpose()?.unwrap_or_default();
        let mut by_file: BTreeMap<_, Vec<&Entry>> = BTreeMap::new();
        for entry in &database.entries {
            by_file.entry(compile_db::identity(&entry.file)).or_default().push(entry);
        }
        let mut result = Units::default();
        for file in self.absolute_files(&database) {
            let identity = compile_db::identity(&file);
            let is_its =
                |file: Option<&str>| file.map_or(self.files.is_empty(), |file| compile_db::identity(file) == identity);
            if let Some(broken) = database.broken.iter().find(|broken| is_its(broken.file.as_deref())) {
                return Err(compile_db::unusable(path.unwrap_or_default(), broken.line, &broken.why));
            }
            let entries = by_file.get(&identity).map(Vec::as_slice).unwrap_or_default();
            let entry = entries.first().copied();
            if let Some((first, others)) = entries.split_first() {
                result.doubts.extend(others.iter().filter_map(|other| second_build(first, other)));
            } else if path.is_some() {
                let name = paths::shown(&file);
                let why = format!("{name} is not in the compilation database, and gets none of its flags");
                result.doubts.push(Doubt::new(&name, why, "Write the database again, or justify this id."));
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
            let checked = flags.iter().try_for_each(|flag| arguments::check_flag(flag));
            checked.and_then(|()| arguments::check_source(&file)).map_err(|why| LoadFailure::new(why, None))?;
            let build = entry.map(|entry| entry.build.clone()).unwrap_or_default();
            let name = entry.and_then(|entry| entry.name.clone()).filter(|name| {
                let is_shared = entries.iter().all(|entry| entry.name.as_ref() == Some(name));
                is_shared && (*name == file || arguments::renaming(&file, name).is_some())
            });
            result.units.push(Unit { file, flags, build, name });
        }
        Ok(result)
    }
}
