//! Reads `compile_commands.json`. Nothing in it is run: only the preprocessor's flags are taken.

use super::project::LoadFailure;
use crate::facts::Place;
use crate::paths;
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub file: String,
    pub flags: Vec<String>,
    pub unfollowed: Vec<String>,
}

#[derive(Deserialize)]
struct Command {
    directory: Option<String>,
    file: String,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

const PATH_FLAGS: [&str; 6] = ["-I", "-iquote", "-isystem", "-idirafter", "-include", "-imacros"];
const MEANING_FLAGS: [&str; 7] =
    ["-m32", "-m16", "-mx32", "-funsigned-char", "-fshort-enums", "-fshort-wchar", "-fpack-struct"];

const RESPONSE_FILE_DEPTH: u32 = 4;

/// The entry for a file that the database names by another path.
pub fn through_links<'a>(entries: &'a [Entry], file: &str) -> Option<&'a Entry> {
    let real = Path::new(file).canonicalize().ok()?;
    entries.iter().find(|entry| Path::new(&entry.file).canonicalize().is_ok_and(|other| other == real))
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

fn expand(words: Vec<String>, directory: &Path, depth: u32) -> Result<Vec<String>, String> {
    let mut expanded = Vec::new();
    for word in words {
        if let Some(file) = word.strip_prefix('@') {
            let bytes =
                paths::read_regular(directory.join(file)).map_err(|error| format!("cannot read {word}: {error}"))?;
            if depth == 0 {
                return Err(format!("response files nest too deep at {word}"));
            }
            expanded.extend(expand(split_words(&String::from_utf8_lossy(&bytes)), directory, depth - 1)?);
        } else if let Some(passed_on) = word.strip_prefix("-Wp,") {
            expanded.extend(passed_on.split(',').map(str::to_owned));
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
    let mut words = expand(words, &directory, RESPONSE_FILE_DEPTH)?.into_iter();
    while let Some(word) = words.next() {
        let Some(flag) =
            PATH_FLAGS.into_iter().chain(["-D", "-U"]).find(|flag| word.starts_with(flag) && word != "-include-pch")
        else {
            if MEANING_FLAGS.iter().any(|flag| word.starts_with(flag)) {
                result.unfollowed.push(word);
            }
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
        let is_searched = matches!(flag, "-include" | "-imacros") && !resolve(&value).exists();
        if !PATH_FLAGS.contains(&flag) || is_searched {
            result.flags.push(format!("{flag}{value}"));
        } else if !is_system_libc(&resolve(&value)) {
            result.flags.push(format!("{flag}{}", resolve(&value).display()));
        }
    }
    Ok(result)
}

pub fn parse(bytes: &[u8], base: &Path) -> Result<Vec<Entry>, (u32, String)> {
    if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
        return Err((1, "it is in UTF-16; save it as UTF-8".into()));
    }
    let commands: Vec<Command> = serde_json::from_slice(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes))
        .map_err(|error| (error.line() as u32, format!("it is not a list of compile commands: {error}")))?;
    let (mut entries, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
    for command in commands.into_iter().filter(|command| command.file.ends_with(".c")) {
        let entry = entry(command, base).map_err(|why| (1, why))?;
        // A file that is built twice is checked as it is built first.
        if seen.insert(entry.file.clone()) {
            entries.push(entry);
        }
    }
    if entries.is_empty() { Err((1, "it lists no C file".into())) } else { Ok(entries) }
}

pub fn read(path: &str) -> Result<Vec<Entry>, LoadFailure> {
    let file = paths::absolute(path);
    let parsed = paths::read_regular(&file)
        .map_err(|error| (1, error.to_string()))
        .and_then(|bytes| parse(&bytes, file.parent().unwrap_or(&file)));
    parsed.map_err(|(line, why)| {
        LoadFailure::new(
            format!("cannot use the compilation database {path}: {why}"),
            Some(Place { file: path.into(), line: line.max(1) }),
        )
    })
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
    fn only_preprocessor_flags_are_kept() {
        let json = br#"[{"directory":"build","file":"../a.c","command":"cc -O2 -I inc -I/usr/include -D '' -Wp,-DX=1 -U Y -fplugin=p -m32 -c ../a.c"},
                        {"directory":"/","file":"b.cpp","arguments":["c++"]}]"#;
        let flags = ["-I/p/build/inc", "-DX=1", "-UY"].map(String::from).to_vec();
        assert_eq!(
            parse(json, Path::new("/p")),
            Ok(vec![Entry { file: "/p/a.c".into(), flags, unfollowed: vec!["-m32".into()] }])
        );
    }
}
