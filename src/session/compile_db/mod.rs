//! Reads `compile_commands.json`. Nothing in it is run: only its flags are taken.

mod hidden_headers;
mod units;

pub(super) use hidden_headers::hidden_headers;
pub(super) use units::{renaming, units};

use super::arguments::{self, DIRECTORY_FLAGS, HEADER_FLAGS, MACRO_FLAGS};
use super::other_targets::flags::{self, Build};
use super::project::LoadFailure;
use super::target::is_listed;
use crate::facts::Place;
use crate::{json, paths};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::path::{Path, PathBuf};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub file: String,
    /// The preprocessor's.
    pub flags: Vec<String>,
    pub build: Build,
    /// What `__FILE__` gives in the file itself, if that is certain.
    pub name: Option<String>,
}

/// An entry that cannot be read. It matters only to its own file.
#[derive(Debug, PartialEq, Eq)]
pub struct Broken {
    pub file: Option<String>,
    pub line: u32,
    pub why: String,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Database {
    pub entries: Vec<Entry>,
    pub broken: Vec<Broken>,
}

#[derive(Deserialize)]
struct Command {
    directory: Option<String>,
    file: String,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

/// How many response files one command may read, and how large each may be. Builds use one to three, of some kilobytes.
const RESPONSE_FILES: u32 = 32;
const RESPONSE_FILE_MEBIBYTES: u64 = 1;

/// The same for all the paths of one file.
pub fn identity(file: &str) -> PathBuf {
    Path::new(file).canonicalize().unwrap_or_else(|_| file.into())
}

/// The system's own libc would hide Frama-C's, which has the contracts.
fn is_system_libc(directory: &Path) -> bool {
    let below = directory.strip_prefix("/usr/include").map(|rest| rest.to_string_lossy());
    below.is_ok_and(|rest| rest.is_empty() || (rest.contains("-linux-") && !rest.contains('/')))
}

/// The database itself, given it or its directory.
pub fn file_at(path: &str) -> PathBuf {
    let path = paths::absolute(path);
    if path.is_dir() { path.join("compile_commands.json") } else { path }
}

/// Splits as a POSIX shell does, and expands nothing.
pub fn split_words(command: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut chars = command.chars().peekable();
    while let Some(c) = chars.next() {
        let escapes = |next: Option<&char>| {
            quote.is_none() || (quote == Some('"') && matches!(next, Some('"' | '\\' | '$' | '`')))
        };
        match c {
            '\\' if escapes(chars.peek()) => word.get_or_insert_default().extend(chars.next()),
            _ if quote == Some(c) => quote = None,
            '"' | '\'' if quote.is_none() => (quote, _) = (Some(c), word.get_or_insert_default()),
            _ if c.is_whitespace() && quote.is_none() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.into_iter().chain(word).collect()
}

fn response_file(file: &Path) -> Result<Vec<String>, String> {
    if paths::check_readable(file).map_err(|error| error.to_string())?.len() > RESPONSE_FILE_MEBIBYTES << 20 {
        return Err(format!("it has more than {RESPONSE_FILE_MEBIBYTES} MiB"));
    }
    let bytes = paths::read_regular(file).map_err(|error| error.to_string())?;
    match json::text(&bytes)? {
        text if text.contains('\0') => Err("it is in UTF-16; save it as UTF-8".into()),
        text => Ok(split_words(text)),
    }
}

/// The words in the order in which the compiler proper gets them, each with whether the driver only passes it on.
/// Those of `-Wp,` and `-Xpreprocessor` come after all the driver's own, and those of `-Xclang` last.
fn expand(words: Vec<String>, directory: &Path) -> Result<Vec<(String, bool)>, String> {
    let (mut waiting, mut expanded, mut files) = (Vec::from_iter(words.into_iter().map(|w| (w, 0)).rev()), vec![], 0);
    while let Some((word, rank)) = waiting.pop() {
        if let Some(file) = word.strip_prefix('@') {
            files += 1;
            if files > RESPONSE_FILES {
                return Err(format!("a command reads more than {RESPONSE_FILES} response files, at {word}"));
            }
            let inner = response_file(&directory.join(file)).map_err(|why| format!("cannot read {word}: {why}"))?;
            waiting.extend(inner.into_iter().rev().map(|word| (word, rank)));
        } else if let Some(passed_on) = word.strip_prefix("-Wp,") {
            waiting.extend(passed_on.rsplit(',').map(|word| (word.to_owned(), 1)));
        } else if let ("-Xpreprocessor" | "-Xclang", Some((_, next))) = (word.as_str(), waiting.last_mut()) {
            *next = if word == "-Xclang" { 2 } else { 1 };
        } else {
            expanded.push((word, rank));
        }
    }
    expanded.sort_by_key(|(_, rank)| *rank);
    Ok(expanded.into_iter().map(|(word, rank)| (word, rank > 0)).collect())
}

/// The command's own spelling of the file, after its prefix map. Compilers differ on which of two maps applies, and on
/// which `=` splits one, and Clang drops `./` from a name when there is a map.
fn name_in(words: &[String], spelling: &str, is_clang: bool) -> Option<String> {
    let maps = words.iter().filter(|word| is_listed("-fmacro-prefix-map=* -ffile-prefix-map=*", word));
    let mut names = Vec::new();
    for map in maps.clone() {
        let [_, old, new] = map.split('=').collect::<Vec<_>>()[..] else { return None };
        names.extend(spelling.strip_prefix(old).map(|rest| format!("{new}{rest}")));
    }
    let name = names.first().map_or(spelling, String::as_str);
    let is_changed = is_clang && maps.count() > 0 && name.contains("./");
    (names.iter().all(|other| other == name) && !is_changed).then(|| name.to_owned())
}

fn entry(command: Command, base: &Path) -> Result<Entry, String> {
    let directory = base.join(command.directory.unwrap_or_default());
    let resolve = |path: &str| paths::absolute(directory.join(path));
    let words = command.arguments.or(command.command.map(|line| split_words(&line)));
    let words = words.ok_or_else(|| format!("the entry for {} has neither `arguments` nor `command`", command.file))?;
    let mut result = Entry { file: resolve(&command.file).to_string_lossy().into_owned(), ..Entry::default() };
    let (mut words, mut others) = (expand(words, &directory)?.into_iter(), Vec::new());
    while let Some((word, is_passed_on)) = words.next() {
        // CMake also names the header that it precompiled, and that is read in its place.
        let is_covered = word == "-include-pch" && words.as_slice().iter().any(|(later, _)| later == "-include");
        let mut next = || words.next().map(|(word, _)| word).unwrap_or_default();
        let mut known = DIRECTORY_FLAGS.into_iter().chain(HEADER_FLAGS).chain(MACRO_FLAGS);
        let Some(flag) = known.find(|flag| word.starts_with(flag) && !is_listed("-include-pch -I-", &word)) else {
            match word.strip_prefix("--sysroot=").map(str::to_owned).or_else(|| (word == "--sysroot").then(&mut next)) {
                _ if is_covered => {}
                // Its place among the driver's own flags is not known, so it is not followed.
                _ if is_passed_on && word.starts_with('-') && !flags::is_harmless(&word) => {
                    others.push(format!("-Xpreprocessor {word}"));
                }
                Some(path) => others.push(format!("--sysroot={}", resolve(&path).display())),
                None if is_listed(flags::WITH_VALUE, &word) => others.extend([word, next()]),
                None => others.push(word),
            }
            continue;
        };
        let value = if word == flag { next() } else { word[flag.len()..].to_owned() };
        // Passed on bare, the flag would take the next one for its value.
        if value.is_empty() {
            continue;
        }
        let is_searched = HEADER_FLAGS.contains(&flag) && !resolve(&value).exists();
        if MACRO_FLAGS.contains(&flag) || is_searched {
            result.flags.push(format!("{flag}{value}"));
        } else if !is_system_libc(&resolve(&value)) {
            result.flags.push(format!("{flag}{}", resolve(&value).display()));
        }
    }
    result.flags.iter().try_for_each(|flag| arguments::check_flag(flag))?;
    result.build = Build::new(others.clone());
    let spelling = others.iter().find(|word| !word.starts_with('-') && resolve(word) == Path::new(&result.file));
    result.name = spelling.and_then(|spelling| name_in(&others, spelling, result.build.compiler.contains("clang")));
    match result.build.compiler.is_empty() {
        true => Err(format!("the command for {} is empty", command.file)),
        false => Ok(result),
    }
}

/// The file of an entry that is wrong in some other way.
fn file_of(text: &RawValue, base: &Path) -> Option<String> {
    let entry: serde_json::Value = serde_json::from_str(text.get()).ok()?;
    let directory = base.join(entry["directory"].as_str().unwrap_or_default());
    Some(paths::absolute(directory.join(entry["file"].as_str()?)).to_string_lossy().into_owned())
}

pub fn parse(bytes: &[u8], base: &Path) -> Result<Database, (u32, String)> {
    if bytes.contains(&0) {
        return Err((1, "it is in UTF-16; save it as UTF-8".into()));
    }
    // A name in another encoding spoils only its own entry.
    let whole = String::from_utf8_lossy(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes));
    let texts: Vec<&RawValue> = json::require_unique_keys(&whole)
        .and_then(|()| serde_json::from_str(&whole))
        .map_err(|error| (error.line() as u32, format!("it is not a list of compile commands: {error}")))?;
    let (mut database, mut line, mut counted) = (Database::default(), 1, 0);
    for text in texts {
        let start = text.get().as_ptr().addr() - whole.as_ptr().addr();
        line += whole[counted..start].matches('\n').count() as u32;
        counted = start;
        let read = match serde_json::from_str::<Command>(text.get()) {
            Ok(command) if !command.file.ends_with(".c") && !command.file.ends_with(".h") => continue,
            Ok(command) if text.get().contains('\u{FFFD}') => {
                Err(format!("the entry for {} is not in UTF-8", command.file))
            }
            Ok(command) => entry(command, base),
            Err(error) => Err(format!("an entry is no compile command: {error}")),
        };
        match read.map_err(|why| Broken { file: file_of(text, base), line, why }) {
            Ok(entry) => database.entries.push(entry),
            Err(broken) if broken.file.as_ref().is_none_or(|file| file.ends_with(".c")) => database.broken.push(broken),
            Err(_) => {}
        }
    }
    match (database.entries.is_empty(), database.broken.first()) {
        (false, _) => Ok(database),
        (true, Some(broken)) => Err((broken.line, broken.why.clone())),
        (true, None) => Err((1, "it lists no C file".into())),
    }
}

pub fn unusable(path: &str, line: u32, why: &str) -> LoadFailure {
    let place = Place { file: path.into(), line: line.max(1) };
    LoadFailure::new(format!("cannot use the compilation database {path}: {why}"), Some(place))
}

pub fn read(path: &str) -> Result<Database, LoadFailure> {
    let file = paths::absolute(path);
    let parsed = paths::read_regular(&file)
        .map_err(|error| (1, error.to_string()))
        .and_then(|bytes| parse(&bytes, file.parent().unwrap_or(&file)));
    parsed.map_err(|(line, why)| unusable(path, line, &why))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_split_as_in_a_shell() {
        assert_eq!(
            split_words(r#"cc -DA=\"x\ y\" '-DB=$(z)' "-I a\b" ''"#),
            ["cc", "-DA=\"x y\"", "-DB=$(z)", "-I a\\b", ""]
        );
    }

    #[test]
    fn the_preprocessors_flags_are_set_apart() {
        let json = br#"[{"directory":"build","file":"../a.c","command":"cc -O2 -I inc -I/usr/include -D '' -Wp,-DX=1 -U Y -fplugin=p -m32 -c ../a.c"},
                        {"directory":"/","file":"b.cpp","arguments":["c++"]}]"#;
        let flags = ["-I/p/build/inc", "-UY", "-DX=1"].map(String::from).to_vec();
        let build = Build::new(["cc", "-O2", "-fplugin=p", "-m32"].map(String::from).to_vec());
        let entries = vec![Entry { file: "/p/a.c".into(), flags, build, name: Some("../a.c".into()) }];
        assert_eq!(parse(json, Path::new("/p")), Ok(Database { entries, broken: Vec::new() }));
    }

    fn entry_of(flags: &str) -> Entry {
        let json = format!(r#"[{{"file": "src/a.c", "command": "gcc {flags} -c src/a.c"}}]"#);
        parse(json.as_bytes(), Path::new("/p")).unwrap().entries.remove(0)
    }

    #[test]
    fn what_is_passed_on_comes_last_and_is_not_followed() {
        let entry = entry_of("-Xclang -DA -Xpreprocessor -U -Xpreprocessor B -Wp,-DC,-fwrapv -DD -Xassembler -DE");
        assert_eq!(entry.flags, ["-DD", "-UB", "-DC", "-DA"]);
        assert_eq!(entry.build.unknown, ["-Xpreprocessor -fwrapv"]);
        assert_eq!(entry_of("-include-pch p.pch").build.unknown, ["-include-pch"]);
    }

    #[test]
    fn one_prefix_map_gives_the_name() {
        assert_eq!(entry_of("-ffile-prefix-map=src=lib -fmacro-prefix-map=x=y").name.as_deref(), Some("lib/a.c"));
        assert_eq!(entry_of("-ffile-prefix-map=src=lib -fmacro-prefix-map=s=y").name, None);
    }

    #[test]
    fn a_broken_entry_keeps_its_file_and_line() {
        let json = br#"[{"file":"a.c","command":"cc a.c"},
                        {"file":"b.c","arguments":7}, null,
                        {"file":"c.c","command":"cc @absent"}, {"file":"d.cpp"}]"#;
        let broken = parse(json, Path::new("/p")).unwrap().broken;
        let found: Vec<_> = broken.iter().map(|entry| (entry.file.as_deref(), entry.line)).collect();
        assert_eq!(found, [(Some("/p/b.c"), 2), (None, 2), (Some("/p/c.c"), 3)]);
    }
}
