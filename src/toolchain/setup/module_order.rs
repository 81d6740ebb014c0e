//! Guesses which modules of the plug-in a module uses, to order them. If one is missed, the plug-in does not compile.

use std::collections::BTreeSet;

/// The words that start a module path, outside comments and strings.
pub fn modules_named(text: &str) -> BTreeSet<&str> {
    let (bytes, mut found, mut at, mut depth) = (text.as_bytes(), BTreeSet::new(), 0, 0);
    let past = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |offset| from + offset + end.len());
    while at < bytes.len() {
        at = match &bytes[at..] {
            [b'(', b'*', ..] => (depth += 1, at + 2).1,
            [b'*', b')', ..] if depth > 0 => (depth -= 1, at + 2).1,
            _ if depth > 0 => at + 1,
            [b'\'', b'"', b'\'', ..] => at + 3,
            [b'{', b'|', ..] => past(at, "|}"),
            [b'"', ..] => {
                let mut end = at + 1;
                while end < bytes.len() && bytes[end] != b'"' {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                end + 1
            }
            [first, ..] if first.is_ascii_alphabetic() => {
                let end =
                    at + bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
                let follows_module = at >= 1 && bytes[at - 1] == b'.' && {
                    let before = text[..at - 1].rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
                    before.is_some_and(|word| word.starts_with(|c: char| c.is_ascii_uppercase()))
                };
                let is_opened = text[..at].ends_with("open ") || text[..at].ends_with("include ");
                let line = text[..at].rsplit('\n').next().unwrap_or_default().trim_start();
                let is_opened = is_opened || (line.starts_with("module ") && line.ends_with("= "));
                if first.is_ascii_uppercase() && !follows_module && (is_opened || bytes.get(end) == Some(&b'.')) {
                    found.insert(&text[at..end]);
                }
                end
            }
            _ => at + 1,
        };
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alias_names_its_module() {
        assert_eq!(modules_named("module Short = Long_name\nlet x = Some 1"), BTreeSet::from(["Long_name"]));
    }
}
