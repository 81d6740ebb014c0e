//! The line markers in the preprocessor's output. They tell Frama-C where code lies, and so whether it is checked, and
//! which file to quote in a message. A source can write them too, with `#line` or as `# 1 "file"`.

use crate::c_text::{self, Kind};
use crate::facts::Place;
use crate::paths;
use crate::session::compiler_guard::{Refusal, Result, reads::place_at};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

/// Frama-C gives these to the preprocessor around each annotation, and for a byte that is not ASCII.
const ANNOTATION_START: &str = "//__ANNOT_BEG__";
const RESERVED: [&str; 2] = ["__ANNOT_", "__FC_UTF8_"];

/// No search from one `#` goes further, so a text that is full of them costs no more than its length.
const LOOKAHEAD: usize = 16 << 10;

/// Text that Frama-C could take for a marker. Its lexer accepts one anywhere in a line, and reads ghost code in
/// comments, so no context is ruled out.
#[derive(Debug)]
pub struct Marker<'a> {
    pub offset: usize,
    /// The preprocessor writes its own there.
    pub starts_line: bool,
    pub number: u32,
    /// Between the quotes, with its escapes.
    pub name: Option<&'a [u8]>,
    /// The rest of the line: ` 1` on entering a file, and ` 2` on returning to it.
    flags: &'a [u8],
}

fn without_blanks(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| b" \t\r\x0B\x0C\0".contains(byte)).count()..]
}

fn after_hash(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'#', rest @ ..] | [b'%', b':', rest @ ..] => Some(rest),
        _ => None,
    }
}

fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_$".contains(byte)).count())
}

/// After an opening quote: the text up to the closing one, and what follows that.
fn split_quoted(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut at = 0;
    loop {
        match text.get(at)? {
            b'"' => return Some((&text[..at], &text[at + 1..])),
            b'\n' => return None,
            byte => at += 1 + usize::from(*byte == b'\\'),
        }
    }
}

pub fn markers(output: &[u8]) -> Vec<Marker<'_>> {
    let mut found = Vec::new();
    for offset in 0..output.len() {
        let Some(rest) = after_hash(&output[offset..]).map(without_blanks) else { continue };
        let (digits, rest) = split_word(rest.strip_prefix(b"line").map_or(rest, without_blanks));
        if !digits.first().is_some_and(u8::is_ascii_digit) {
            continue;
        }
        let quoted = without_blanks(rest).strip_prefix(b"\"").and_then(split_quoted);
        let (name, flags) = quoted.map_or((None, rest), |(name, flags)| (Some(name), flags));
        let number = String::from_utf8_lossy(digits).parse().unwrap_or(0);
        let starts_line = offset == 0 || output[offset - 1] == b'\n';
        found.push(Marker { offset, starts_line, number, name, flags });
    }
    found
}

pub fn file_of(name: &[u8]) -> PathBuf {
    OsStr::from_bytes(&c_text::unescape_name(name)).into()
}

/// Frama-C removes `..` without regard to links.
fn lexical(file: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in paths::root().join(file).components() {
        match component {
            Component::ParentDir => drop(result.pop()),
            other => result.push(other),
        }
    }
    result
}

/// Each file that the name may stand for. Frama-C undoes fewer escapes than the preprocessor writes.
pub fn meanings(name: &[u8]) -> BTreeSet<PathBuf> {
    let short = name.split(|&byte| byte == b'"').next().unwrap_or_default();
    let quotes_undone: Vec<u8> =
        (0..name.len()).filter(|&at| !name[at..].starts_with(b"\\\"")).map(|at| name[at]).collect();
    let spellings = [file_of(name), OsStr::from_bytes(short).into(), OsStr::from_bytes(&quotes_undone).into()];
    spellings.iter().flat_map(|file| [paths::absolute(file), lexical(file)]).collect()
}

impl Marker<'_> {
    pub fn enters(&self) -> bool {
        self.starts_line && self.flags.starts_with(b" 1")
    }

    /// The next line is numbered 0, and holds code.
    fn gives_line_zero(&self) -> bool {
        let next_line = || {
            let end = self.flags.iter().take(LOOKAHEAD).position(|&byte| byte == b'\n')?;
            without_blanks(&self.flags[end + 1..]).first()
        };
        self.number == 0 && !self.flags.trim_ascii_start().is_empty() && !matches!(next_line(), Some(b'\n' | b'#'))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Region {
    Libc,
    Excluded,
}

/// Where code is not checked.
pub struct Unchecked {
    /// Each as it is named, and with its links resolved.
    libc: Vec<PathBuf>,
    excluded: BTreeSet<PathBuf>,
}

impl Unchecked {
    pub fn new(libc: &[String], excluded: &[String]) -> Self {
        let both = |name: &String| [Some(PathBuf::from(name)), Path::new(name).canonicalize().ok()];
        Self {
            libc: libc.iter().flat_map(both).flatten().collect(),
            excluded: excluded.iter().flat_map(both).flatten().collect(),
        }
    }

    fn region(&self, file: &Path) -> Option<Region> {
        match self.libc.iter().any(|directory| file.starts_with(directory)) {
            true => Some(Region::Libc),
            false => self.excluded.contains(file).then_some(Region::Excluded),
        }
    }

    /// Where the file really lies.
    fn true_region(&self, file: &Path) -> Option<Region> {
        self.region(&file.canonicalize().ok()?)
    }

    pub fn is_libc(&self, file: &Path) -> bool {
        self.true_region(file) == Some(Region::Libc)
    }

    /// Where Frama-C may take code under this name to lie.
    fn claimed_region(&self, name: &[u8]) -> Option<Region> {
        meanings(name).iter().find_map(|file| self.region(file))
    }
}

fn moved(name: &[u8], region: Region) -> Refusal {
    let file = paths::shown(lexical(&file_of(name)));
    let what = if region == Region::Libc { "is in Frama-C's libc" } else { "is excluded" };
    Refusal::new(format!(
        "a line directive would put other code into {file}, which {what}, so that code would go unchecked; remove the \
         directive"
    ))
}

/// Frama-C takes a declaration with no line for its own, and resolves later names from a directory that ends in `//`.
fn check_form(output: &[u8], all: &[Marker]) -> Result<()> {
    let text =
        || c_text::tokens(output).into_iter().filter(|token| matches!(token.kind, Kind::Comment | Kind::Literal));
    let mut passive = None;
    for marker in all {
        if marker.name.is_some_and(|name| name.ends_with(b"//") && file_of(name) != paths::root()) {
            let why = "a line marker names a working directory, which would change the names of files; remove it";
            return Err(Refusal::new(why).at(place_at(output, marker.offset)));
        }
        if marker.gives_line_zero() {
            let spans: &Vec<_> = passive.get_or_insert_with(|| text().map(|token| token.span).collect());
            let before = spans.partition_point(|span| span.start <= marker.offset);
            if !spans[..before].last().is_some_and(|span| span.contains(&marker.offset)) {
                let why = "a line directive gives code the line 0, which C does not allow; number lines from 1";
                return Err(Refusal::new(why).at(place_at(output, marker.offset)));
            }
        }
    }
    Ok(())
}

/// `forger` is a place where a source pretends to enter or leave a file, after which no marker can be believed.
pub fn check_unit(output: &[u8], unchecked: &Unchecked, forger: Option<Place>) -> Result<()> {
    let text = String::from_utf8_lossy(output);
    if let Some(word) = RESERVED.iter().find(|word| text.contains(*word)) {
        return Err(Refusal::new(format!("a name in the sources holds {word}, which Frama-C reserves; rename it")));
    }
    let (all, mut claims, mut open) = (markers(output), BTreeMap::new(), Vec::new());
    for marker in &all {
        let Some(name) = marker.name else { continue };
        if marker.enters() || open.is_empty() {
            open.push(unchecked.true_region(&file_of(name)));
        } else if marker.starts_line && marker.flags.starts_with(b" 2") && open.len() > 1 {
            open.pop();
        }
        // The unit's own name comes back after each forced header.
        let is_unit = all[0].name == Some(name);
        match *claims.entry(name).or_insert_with(|| unchecked.claimed_region(name)) {
            Some(region) if forger.as_ref().is_some_and(|at| !is_unit || at.file != paths::shown(file_of(name))) => {
                return Err(moved(name, region).at(forger));
            }
            Some(region) if open.last() != Some(&Some(region)) => {
                return Err(moved(name, region).at(place_at(output, marker.offset)));
            }
            _ => {}
        }
    }
    check_form(output, &all)
}

/// Frama-C pastes each preprocessed annotation back between `/*@` and `*/`. The first marker of each is its own place.
pub fn check_annotations(output: &[u8], unchecked: &Unchecked) -> Result<()> {
    let (text, mut claims) = (String::from_utf8_lossy(output), BTreeMap::new());
    for annotation in text.split(ANNOTATION_START).skip(1) {
        let (bytes, all) = (annotation.as_bytes(), markers(annotation.as_bytes()));
        let home = all.first().and_then(|marker| marker.name);
        let place = || home.map(|name| Place { file: paths::shown(file_of(name)), line: all[0].number });
        // Frama-C turns these back into bytes, and writes them only for bytes above 127.
        let is_ascii = |code: &str| {
            let digits = code.bytes().take_while(u8::is_ascii_digit).count();
            !code[..digits].parse::<u8>().is_ok_and(|byte| byte > 127)
        };
        if annotation.contains("*/") || annotation.split(RESERVED[1]).skip(1).any(is_ascii) {
            let why = "this annotation, with its macros expanded, holds `*/` or a name that Frama-C reserves";
            return Err(Refusal::new(format!("{why}, so its rest could be read as C")).at(place()));
        }
        for name in all.iter().filter_map(|marker| marker.name).filter(|name| Some(*name) != home) {
            if let Some(region) = *claims.entry(name).or_insert_with(|| unchecked.claimed_region(name)) {
                return Err(moved(name, region).at(place()));
            }
        }
        check_form(bytes, &all)?;
    }
    Ok(())
}

/// Skips blanks and comments; `None` if they go on for too long.
fn next_token(text: &[u8]) -> Option<&[u8]> {
    let mut rest = without_blanks(text);
    while let Some(inner) = rest.strip_prefix(b"/*") {
        let room = LOOKAHEAD.checked_sub(text.len() - rest.len())?;
        rest = without_blanks(&inner[inner.windows(2).take(room).position(|pair| pair == b"*/")? + 2..]);
    }
    Some(rest)
}

/// The place of a `# 1 "file" 1` or `2` in the source, which the output does not tell from a real inclusion.
/// Comments and literals are searched too, as only the preprocessor knows where they end.
pub fn forged_inclusion(file: &Path, source: &[u8], output: &[u8]) -> Option<Place> {
    let mut macros = None;
    let mut is_macro = |word: &[u8]| {
        let defined = || output.split(|&byte| byte == b'\n').filter_map(|line| line.strip_prefix(b"#define "));
        let macros = macros.get_or_insert_with(|| defined().map(|rest| split_word(rest).0).collect::<BTreeSet<_>>());
        word.starts_with(b"_") || macros.contains(word)
    };
    let mut is_forged = |rest: &[u8]| {
        let Some(rest) = after_hash(rest).or(rest.strip_prefix(b"??=")) else { return Some(false) };
        let rest = next_token(rest)?;
        if !rest.first().is_some_and(u8::is_ascii_digit) {
            return Some(false);
        }
        // C23 lets an apostrophe stand among the digits.
        let rest =
            next_token(&rest[rest.iter().take_while(|byte| byte.is_ascii_digit() || **byte == b'\'').count()..])?;
        Some(match (rest, split_word(rest)) {
            ([b'"', quoted @ ..], _) => match split_quoted(quoted) {
                Some((name, flags)) => name.contains(&b'?') || matches!(next_token(flags)?, [b'1' | b'2', ..]),
                None => false,
            },
            // A raw string.
            (_, ([.., b'R'], [b'"', ..])) => true,
            // Names are compared up to their first letter outside ASCII.
            (_, (word, [b'\\' | 0x80..=0xFF, ..])) => is_macro(word),
            (_, (word, _)) => !word.is_empty() && is_macro(word),
        })
    };
    for trigraphs in [false, true] {
        let text = c_text::spliced(source, trigraphs);
        let may_start_line = |at: usize| {
            let blanks = text[..at].iter().rev().take_while(|byte| b" \t\x0B\x0C\0".contains(byte)).count();
            matches!(text[..at - blanks], [] | [.., b'\n' | b'\r'] | [.., b'*', b'/'] | [0xEF, 0xBB, 0xBF])
        };
        let mut signs = (0..text.len()).filter(|&at| matches!(text[at], b'#' | b'%' | b'?'));
        if let Some(at) = signs.find(|&at| may_start_line(at) && is_forged(&text[at..]).unwrap_or(true)) {
            let line = 1 + text[..at].iter().filter(|&&byte| byte == b'\n').count() as u32;
            return Some(Place { file: paths::shown(file), line });
        }
        if !source.contains(&b'?') {
            break;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forged_inclusion_is_found_however_it_is_spelt() {
        let is_forged = |text: &str| forged_inclusion(Path::new("a.c"), text.as_bytes(), b"#define F(x) x\n").is_some();
        let forged = [
            "# 1 \"a\" 1",
            "x\r%: 7 \"\" 2",
            "/* c\n */ ??= /* \n */ 1 F(\"a\") 1",
            "#\\ \n 1 \"a\\\"\" ??/\n1",
            "# 1 __FILE__ 1",
            "# 1 R\"(a)\" 1",
        ];
        let honest =
            ["# 1 \"a\"", "#line 1 \"a\"", "/*\n#1 main (a.c) 2\n*/", "// see #1 \"a\" 2", "# 1 \"a\" 3", "#1 été"];
        forged.iter().for_each(|text| assert!(is_forged(text), "{text}"));
        honest.iter().for_each(|text| assert!(!is_forged(text), "{text}"));
    }
}
