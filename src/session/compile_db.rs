//! Reads `compile_commands.json`. Nothing in it is run: only its flags are taken.

use super::arguments::{self, DIRECTORY_FLAGS, HEADER_FLAGS, MACRO_FLAGS};
use super::project::LoadFailure;
use super::target::flags::Build;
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

/// They only look like the preprocessor's.
const OTHER_FLAGS: [&str; 2] = ["-include-pch", "-I-"];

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

/// The words as the preprocessor would get them.
fn expand(words: Vec<String>, directory: &Path) -> Result<Vec<String>, String> {
    let (mut waiting, mut expanded, mut files) = (Vec::from_iter(words.into_iter().rev()), Vec::new(), 0);
    while let Some(word) = waiting.pop() {
        if let Some(file) = word.strip_prefix('@') {
            files += 1;
            if files > RESPONSE_FILES {
                return Err(format!("a command reads more than {RESPONSE_FILES} response files, at {word}"));
            }
            let inner = response_file(&directory.join(file)).map_err(|why| format!("cannot read {word}: {why}"))?;
            waiting.extend(inner.into_iter().rev());
        } else if let Some(passed_on) = word.strip_prefix("-Wp,") {
            waiting.extend(passed_on.rsplit(',').map(str::to_owned));
        } else if word != "-Xpreprocessor" && word != "-Xclang" {
            expanded.push(word);
        }
    }
    Ok(expanded)
}

fn entry(command: Command, base: &Path) -> Result<Entry, String> {
    let directory = base.join(command.directory.unwrap_or_default());
    let resolve = |path: &str| paths::absolute(directory.join(path));
    let words = command.arguments.or(command.command.map(|line| split_words(&line)));
    let words = words.ok_or_else(|| format!("the entry for {} has neither `arguments` nor `command`", command.file))?;
    let mut result = Entry { file: resolve(&command.file).to_string_lossy().into_owned(), ..Entry::default() };
    let (mut words, mut others) = (expand(words, &directory)?.into_iter(), Vec::new());
    while let Some(word) = words.next() {
        let mut known = DIRECTORY_FLAGS.into_iter().chain(HEADER_FLAGS).chain(MACRO_FLAGS);
        let Some(flag) = known.find(|flag| word.starts_with(flag) && !OTHER_FLAGS.contains(&&*word)) else {
            let word = if word == "--sysroot" { format!("{word}={}", words.next().unwrap_or_default()) } else { word };
            others.push(match word.strip_prefix("--sysroot=") {
                Some(path) => format!("--sysroot={}", resolve(path).display()),
                None => word,
            });
            continue;
        };
        let Some(value) =
            Some(word[flag.len()..].to_owned()).filter(|value| !value.is_empty()).or_else(|| words.next())
        else {
            break;
        };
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
    result.build = Build::new(others);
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
        let flags = ["-I/p/build/inc", "-DX=1", "-UY"].map(String::from).to_vec();
        let build = Build::new(["cc", "-O2", "-fplugin=p", "-m32"].map(String::from).to_vec());
        let entries = vec![Entry { file: "/p/a.c".into(), flags, build }];
        assert_eq!(parse(json, Path::new("/p")), Ok(Database { entries, broken: Vec::new() }));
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
