//! What one run of a preprocessor did, read from its output under `-dD`.

use super::outline::{Outline, identifiers};
use crate::c_text::{Kind, tokens, unescape_name};
use crate::paths;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// Predefined, or on the command line.
    Given,
    User,
    Library,
}

#[derive(Debug)]
pub struct Definition {
    pub source: Source,
    /// With its parameters, if it has any.
    pub text: String,
}

#[derive(Debug, Default)]
pub struct Trace {
    /// For each of the user's files that was entered, and each of its groups: in how many readings it gave output.
    pub taken: BTreeMap<String, Vec<u32>>,
    /// The other files that were entered, except system headers.
    pub strangers: BTreeSet<String>,
    /// The last definition of each.
    pub macros: BTreeMap<String, Definition>,
}

/// The line, the file and the flags of `# 12 "file" 1`.
fn marker(text: &str) -> Option<(u32, String, &str)> {
    let (line, rest) = text.strip_prefix("# ")?.split_once(" \"")?;
    let (quoted, flags) = rest.rsplit_once('"')?;
    Some((line.parse().ok()?, String::from_utf8_lossy(&unescape_name(quoted.as_bytes())).into_owned(), flags))
}

impl Trace {
    /// `outlines` has the user's files, by the names that results show.
    pub fn new(output: &[u8], outlines: &BTreeMap<&str, Outline>) -> Self {
        let mut trace = Self::default();
        let (mut file, mut line, mut source) = (String::new(), 0u32, Source::Given);
        // The groups seen in each reading that is under way.
        let mut readings = vec![BTreeSet::new()];
        for text in String::from_utf8_lossy(output).lines() {
            if let Some((number, name, flags)) = marker(text) {
                (file, line) = (paths::shown(&name), number);
                source = match outlines.get(file.as_str()) {
                    Some(outline) => {
                        trace.taken.entry(file.clone()).or_insert_with(|| vec![0; outline.groups.len()]);
                        Source::User
                    }
                    None if name.starts_with('<') => Source::Given,
                    None => Source::Library,
                };
                if flags.starts_with(" 1") {
                    readings.push(BTreeSet::new());
                    trace.strangers.extend((source == Source::Library && !flags.contains('3')).then(|| file.clone()));
                } else if flags.starts_with(" 2") && readings.len() > 1 {
                    readings.pop();
                }
                continue;
            }
            if let Some(rest) = text.strip_prefix("#define ") {
                let (name, text) = rest.split_at(rest.find([' ', '(']).unwrap_or(rest.len()));
                trace.macros.insert(name.to_owned(), Definition { source, text: text.to_owned() });
            }
            if source == Source::User && !text.trim().is_empty() {
                let group = outlines[file.as_str()].lines.get(&line).copied();
                let is_new = |group: &usize| readings.last_mut().is_some_and(|seen| seen.insert(*group));
                if let (Some(group), Some(counts)) = (group.filter(is_new), trace.taken.get_mut(&file)) {
                    counts[group] += 1;
                }
            }
            line = line.saturating_add(1);
        }
        trace
    }

    /// Whether the group, or one around it, was surely skipped.
    pub fn skipped(&self, file: &str, outline: &Outline, group: usize) -> bool {
        let is_skipped = |group: usize| group > 0 && outline.groups[group].leaves_trace && self.taken[file][group] == 0;
        !outline.is_renumbered && outline.enclosing(group).any(is_skipped)
    }

    /// The word, and all that the user's macros may turn it into.
    pub fn reach<'a>(&'a self, word: &'a str) -> BTreeSet<&'a str> {
        let (mut found, mut waiting) = (BTreeSet::new(), vec![word]);
        while let Some(word) = waiting.pop() {
            let definition = self.macros.get(word).filter(|definition| definition.source != Source::Library);
            if found.insert(word) {
                waiting.extend(definition.into_iter().flat_map(|definition| identifiers(&definition.text)));
            }
        }
        found
    }

    /// A macro's whole expansion, if that is an arithmetic constant.
    pub fn constant(&self, name: &str) -> Option<String> {
        self.arithmetic(name, 12).filter(|text| text.contains(|c: char| c.is_ascii_digit()))
    }

    fn arithmetic(&self, name: &str, depth: u32) -> Option<String> {
        const TYPE_WORDS: [&str; 9] =
            ["char", "short", "int", "long", "signed", "unsigned", "float", "double", "sizeof"];
        let text = self.macros.get(name)?.text.strip_prefix(' ').filter(|_| depth > 0)?;
        let (mut expansion, mut copied) = (String::new(), 0);
        for token in tokens(text.as_bytes()) {
            let word = token.text();
            let is_number = word.starts_with(|c: char| c.is_ascii_digit()) || text[..token.span.start].ends_with('.');
            match token.kind {
                Kind::Word if is_number || TYPE_WORDS.contains(&&*word) || word.ends_with("_t") => {}
                Kind::Word => {
                    expansion += &text[copied..token.span.start];
                    expansion += &self.arithmetic(&word, depth - 1)?;
                    copied = token.span.end;
                }
                Kind::Punctuation if !matches!(&*word, "{" | ";" | "#") => {}
                Kind::Punctuation | Kind::Literal | Kind::Comment => return None,
            }
        }
        Some(expansion + &text[copied..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_shows_groups_and_macros() {
        let outlines =
            BTreeMap::from([("é.c", Outline::new(b"#if A\nint a;\n#else\n#define B (LIMIT + 1)\n#endif\n"))]);
        let output = "# 1 \"/lib.h\" 1\n#define TOP 0x7fL\n#define LIMIT (-TOP)\n#define NULL ((void *)0)\n\
            # 4 \"\\303\\251.c\" 2\n#define B (LIMIT + 1)\n";
        let trace = Trace::new(output.as_bytes(), &outlines);
        assert_eq!(trace.taken["é.c"], [0, 0, 1]);
        assert_eq!(trace.reach("B"), BTreeSet::from(["B", "LIMIT"]));
        assert_eq!((trace.constant("LIMIT"), trace.constant("NULL")), (Some("(-0x7fL)".into()), None));
    }
}
