//! The files that the preprocessor read, and those that it did not find.

use crate::facts::Place;
use crate::paths;
use crate::session::compiler_guard::{Refusal, Result, reads};
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

/// Builds name it for a header that they do not want.
pub fn is_null(file: &Path) -> bool {
    file == Path::new("/dev/null")
}

/// The prerequisites of the make rule that `-MD` writes.
pub fn listed(rule: &[u8]) -> Vec<PathBuf> {
    let (mut names, mut rest) = (vec![Vec::new()], rule);
    while !rest.is_empty() {
        let backslashes = rest.iter().take_while(|&&byte| byte == b'\\').count();
        let (kept, length): (Vec<u8>, _) = match (backslashes, &rest[backslashes..]) {
            (0, [b' ' | b'\n', ..]) => (Vec::new(), 1),
            (1, [b'\n', ..]) => (Vec::new(), 2),
            (0, [b'$', b'$', ..]) => (vec![b'$'], 2),
            (0, _) => (vec![rest[0]], 1),
            // Before a blank, each backslash of the name is doubled.
            (_, [blank @ (b' ' | b'\t'), ..]) => ([&rest[..backslashes / 2], &[*blank]].concat(), backslashes + 1),
            (_, [sign @ (b'#' | b':'), ..]) => ([&rest[..backslashes - 1], &[*sign]].concat(), backslashes + 1),
            _ => (rest[..backslashes].to_vec(), backslashes),
        };
        match names.last_mut().filter(|_| !kept.is_empty()) {
            Some(name) => name.extend(kept),
            None => names.push(Vec::new()),
        }
        rest = &rest[length..];
    }
    names.into_iter().filter(|name| !name.is_empty()).skip(1).map(|name| OsString::from_vec(name).into()).collect()
}

/// The preprocessor drops NUL bytes, which leaves of UTF-16 a text with a blank between all its letters.
fn is_wide(text: &[u8]) -> bool {
    let has_wide_letters = || text.windows(5).any(|run| matches!(run, [1..=255, 0, 1..=255, 0, 1..=255]));
    matches!(text, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
        || (text.contains(&0) && (text[..text.len().min(4)].contains(&0) || has_wide_letters()))
}

/// A source or a header of the user's.
pub fn read(file: &Path) -> Result<Vec<u8>> {
    let name = paths::shown(file);
    let refuse = |why: String| Refusal::unreadable(file, why).at(Some(Place { file: name.clone(), line: 1 }));
    if is_null(file) {
        return Ok(Vec::new());
    }
    reads::excess(&name).map_or(Ok(()), |why| Err(refuse(why)))?;
    match paths::read_regular(file).map_err(|error| refuse(error.to_string()))? {
        text if is_wide(&text) => Err(refuse("it is binary, or in UTF-16; save it as UTF-8".into())),
        text => Ok(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_gives_its_files_back() {
        let found = listed(b"unit: c\\ \\#$$:\\\\\\ c\\d.c \\\n s.txt\n");
        assert_eq!(found, ["c #$:\\ c\\d.c", "s.txt"].map(PathBuf::from));
    }
}
