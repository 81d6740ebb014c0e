//! Says why a load failed, and where. Nothing here decides whether one did.

use super::arguments;
use crate::c_text::{self, Token};
use crate::facts::{Message, Place, Severity};
use crate::failure::{Failure, Kind};
use crate::{paths, words};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// Preprocessing, parsing or typing failed.
#[derive(Debug, Clone, Serialize)]
pub struct LoadFailure {
    pub reason: String,
    pub place: Option<Place>,
    pub messages: Vec<Message>,
}

#[derive(Deserialize)]
struct Details {
    failure: String,
    /// Where the parser stopped, after a syntax error.
    last_token: Option<Place>,
    preprocessor_errors: String,
    messages: Vec<Message>,
}

/// `file:line:column: fatal error: text`, as gcc and clang write it.
fn preprocessor_error(output: &str) -> Option<LoadFailure> {
    let (origin, text) =
        output.lines().find_map(|line| line.split_once(": fatal error: ").or_else(|| line.split_once(": error: ")))?;
    let without_number = |text: &'_ str| {
        text.rsplit_once(':').and_then(|(rest, number)| Some((rest.to_owned(), number.parse::<u32>().ok()?)))
    };
    let place = without_number(origin).map(|(rest, last)| without_number(&rest).unwrap_or((rest, last)));
    Some(LoadFailure::new(text, place.map(|(file, line)| Place { file: paths::shown(file), line })))
}

impl LoadFailure {
    pub fn new(reason: impl Into<String>, place: Option<Place>) -> Self {
        Self { reason: reason.into(), place, messages: Vec::new() }
    }

    /// `None` when the plug-in refused the request itself, rather than the sources.
    pub fn from_plugin(text: &str) -> Option<Self> {
        let Details { failure, last_token, preprocessor_errors, messages } = serde_json::from_str(text).ok()?;
        if let Some(failure) = preprocessor_error(&preprocessor_errors) {
            return Some(failure);
        }
        let is_cause = |message: &&Message| {
            message.severity == Severity::Error || message.category.as_deref() == Some("annot-error")
        };
        let placed = || messages.iter().filter(|message| message.place.is_some());
        let cause = placed().find(is_cause).or_else(|| messages.iter().find(is_cause));
        let place = cause.and_then(|cause| cause.place.clone()).or_else(|| placed().next_back()?.place.clone());
        let is_elsewhere = |token: &Place| match &place {
            Some(place) => {
                place.file != token.file && cause.is_some_and(|cause| cause.text.starts_with("syntax error"))
            }
            None => true,
        };
        let place = last_token.filter(is_elsewhere).or(place.clone());
        let reason = cause.map_or(failure, |cause| without_excerpt(&cause.text));
        let (reason, place) = match place.as_ref().and_then(odd_space) {
            Some((reason, place)) => (reason, Some(place)),
            None => (words::clip(&reason, 600), place),
        };
        Some(Self { reason, place, messages })
    }
}

/// The character at the start of the text, if it only looks like a space.
fn odd_space_at(text: &[u8], is_utf8: bool) -> Option<&'static str> {
    match text {
        [0xC2, 0xA0, ..] | [0xE2, 0x80, 0x87 | 0xAF, ..] => Some("a no-break space"),
        [0xA0, ..] if !is_utf8 => Some("a no-break space"),
        [0xE2, 0x80, 0x8B, ..] => Some("a zero-width space"),
        [0xE2, 0x80, 0x80..=0x8A, ..] | [0xE3, 0x80, 0x80, ..] => Some("a typographic space"),
        _ => None,
    }
}

/// Text from a web page or a PDF has such spaces. Frama-C blames a token near one, which may be on the next line.
fn odd_space(place: &Place) -> Option<(String, Place)> {
    let text = paths::read_regular(&place.file).ok().filter(|text| !text.is_ascii())?;
    let is_utf8 = std::str::from_utf8(&text).is_ok();
    // In code and in ACSL, each byte of such a character is a token.
    let is_odd = |token: &Token, offset: usize, first_line: u32| {
        let line = first_line + token.line - 1;
        let name = odd_space_at(&text[offset + token.span.start..], is_utf8)?;
        (line.abs_diff(place.line) <= 1).then_some((name, line))
    };
    let (name, line) = c_text::tokens(&text).iter().find_map(|token| match token.is_annotation() {
        true => {
            c_text::tokens(&token.bytes[3..]).iter().find_map(|inner| is_odd(inner, token.span.start + 3, token.line))
        }
        false => is_odd(token, 0, 1),
    })?;
    let reason = format!("this line holds {name}, which is no space in C or ACSL; replace it with an ordinary one");
    Some((reason, Place { line, ..place.clone() }))
}

/// Frama-C follows some messages with numbered lines of the source.
fn without_excerpt(text: &str) -> String {
    let is_excerpt = |line: &&str| {
        line.starts_with(|c: char| c.is_ascii_digit())
            && line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with("  ")
    };
    words::one_line(&text.lines().take_while(|line| !is_excerpt(line)).collect::<Vec<_>>().join(" "))
}

impl From<LoadFailure> for Failure {
    fn from(failure: LoadFailure) -> Self {
        let place = failure.place.map(|place| format!("{place}: ")).unwrap_or_default();
        Failure::new(Kind::LoadFailed, format!("LOAD_FAILED: {place}{}", failure.reason))
            .hint("Mend it, then call reload_project.")
    }
}

/// The name of the file that Windows would find below the directory.
fn spelling_on_disk(directory: &Path, name: &str) -> Option<String> {
    let (mut path, mut parts) = (directory.to_owned(), Vec::new());
    for wanted in name.split(['/', '\\']).filter(|part| !part.is_empty()) {
        let part = match path.join(wanted).exists() {
            true => wanted.to_owned(),
            false => {
                let names = path.read_dir().ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
                names.filter(|found| found.to_lowercase() == wanted.to_lowercase()).min()?
            }
        };
        path.push(&part);
        parts.push(part);
    }
    paths::check_readable(&path).is_ok().then(|| parts.join("/"))
}

/// Explains a header that is missing only because its name is written as for Windows.
pub(super) fn misspelt(messages: &str, flags: &[String]) -> Option<LoadFailure> {
    let LoadFailure { reason, place, .. } = preprocessor_error(messages)?;
    let of_clang = || reason.strip_prefix('\'')?.split_once("' file not found").map(|(name, _)| name);
    let name = reason.strip_suffix(": No such file or directory").or_else(of_clang)?;
    let beside = place.as_ref().and_then(|place| Some(paths::absolute(&place.file).parent()?.to_owned()));
    let searched = flags.iter().filter_map(|flag| arguments::DIRECTORY_FLAGS.iter().find_map(|f| flag.strip_prefix(f)));
    let mut directories = beside.into_iter().chain(searched.map(paths::absolute));
    let found = directories.find_map(|directory| spelling_on_disk(&directory, name)).filter(|found| found != name)?;
    let cause = match (name.contains('\\'), name.replace('\\', "/").replace("//", "/") == found) {
        (true, true) => "a backslash separates directories only on Windows",
        (true, false) => "a backslash separates directories only on Windows, and letter case matters here",
        (false, _) => "letter case matters in file names here",
    };
    Some(LoadFailure::new(format!("cannot find {name}: {cause}; write {found}"), place))
}
