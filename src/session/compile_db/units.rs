//! Gives each source file the build that the compilation database has for it.

use super::{Database, Entry, identity, read, unusable};
use crate::paths;
use crate::session::arguments::RENAMING;
use crate::session::options::{Unit, Units};
use crate::session::project::LoadFailure;
use crate::session::target::Doubt;
use std::collections::{BTreeMap, BTreeSet};

/// The flag that makes `__FILE__` give `name` in the source `file`, if they differ and are safe on a command line.
pub fn renaming(file: &str, name: &str) -> Option<String> {
    let is_safe = |path: &str| path.chars().all(|c| c.is_ascii_alphanumeric() || "-_+./".contains(c));
    (file != name && is_safe(file) && is_safe(name)).then(|| format!("{RENAMING}{file}={name}"))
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

/// Each of its C files, once.
fn all_files(database: &Database) -> Vec<String> {
    let (mut seen, broken) = (BTreeSet::new(), database.broken.iter().filter_map(|broken| broken.file.as_ref()));
    let all = database.entries.iter().map(|entry| &entry.file).filter(|file| file.ends_with(".c")).chain(broken);
    all.filter(|file| seen.insert(identity(file))).cloned().collect()
}

/// `named` holds absolute paths. If it is empty, all the database's files are taken.
pub fn units(path: &str, named: Vec<String>) -> Result<Units, LoadFailure> {
    let (database, takes_all) = (read(path)?, named.is_empty());
    let mut by_file: BTreeMap<_, Vec<&Entry>> = BTreeMap::new();
    for entry in &database.entries {
        by_file.entry(identity(&entry.file)).or_default().push(entry);
    }
    let mut result = Units::default();
    for file in if takes_all { all_files(&database) } else { named } {
        let own = identity(&file);
        let is_its = |file: Option<&str>| file.map_or(takes_all, |file| identity(file) == own);
        if let Some(broken) = database.broken.iter().find(|broken| is_its(broken.file.as_deref())) {
            return Err(unusable(path, broken.line, &broken.why));
        }
        let Some((first, others)) = by_file.get(&own).and_then(|entries| entries.split_first()) else {
            let name = paths::shown(&file);
            let why = format!("{name} is not in the compilation database, and gets none of its flags");
            result.doubts.push(Doubt::new(&name, why, "Write the database again, or justify this id."));
            result.units.push(Unit { file, ..Unit::default() });
            continue;
        };
        result.doubts.extend(others.iter().filter_map(|other| second_build(first, other)));
        let name = first.name.clone().filter(|name| {
            let is_shared = others.iter().all(|entry| entry.name.as_ref() == Some(name));
            is_shared && (*name == file || renaming(&file, name).is_some())
        });
        result.units.push(Unit { file, flags: first.flags.clone(), build: first.build.clone(), name });
    }
    Ok(result)
}
