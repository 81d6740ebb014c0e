//! A source file's conditional groups, and the words in each.

use crate::c_text::{Kind, Token, tokens};
use std::collections::BTreeMap;

/// The lines from one conditional directive to the next of its chain. The first group is the whole file.
#[derive(Debug, Default)]
pub struct Group {
    pub line: u32,
    pub parent: usize,
    /// The group before it in its chain.
    pub previous: Option<usize>,
    /// The directive's words, from its name on.
    pub test: Vec<String>,
    /// The text from the directive to the chain's `#endif`.
    pub governed: std::ops::Range<usize>,
    /// That text holds more than conditionals and `#error`.
    pub matters: bool,
    /// That text defines macros or includes files, so its effect is not confined to a function.
    pub spreads: bool,
    /// It has a line of its own that cannot vanish in preprocessing.
    pub leaves_trace: bool,
    /// The macros that it defines itself.
    pub defines: Vec<String>,
    pub is_guard: bool,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub groups: Vec<Group>,
    /// The innermost group of each line that holds code, or a directive that shows in the output.
    pub lines: BTreeMap<u32, usize>,
    /// The words of code and annotations, with their line and group.
    pub words: Vec<(String, u32, usize)>,
    /// It has a line directive, so the preprocessor's output does not show which groups were taken.
    pub is_renumbered: bool,
}

pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()))
}

fn is_guard_name(name: &str) -> bool {
    ["_H", "_INCLUDED"].iter().any(|end| name.trim_end_matches('_').ends_with(end))
}

impl Group {
    /// Whether the real compiler could decide it otherwise. Its own headers have guards too, with reserved names.
    pub fn may_differ(&self) -> bool {
        let is_users = |name: &str| is_guard_name(name) && !name.starts_with('_');
        self.matters && !(self.is_guard && self.absent_macro().is_some_and(is_users))
    }

    /// The macro of `#ifndef X` or `#if !defined(X)`.
    fn absent_macro(&self) -> Option<&str> {
        let words: Vec<&str> = self.test.iter().map(String::as_str).filter(|word| !["(", ")"].contains(word)).collect();
        match words[..] {
            ["ifndef", name] | ["if", "!", "defined", name] => Some(name),
            _ => None,
        }
    }
}

impl Outline {
    pub fn new(source: &[u8]) -> Self {
        let all = tokens(source);
        let mut outline = Self { groups: vec![Group::default()], ..Self::default() };
        let mut current = 0;
        for run in all.chunk_by(|a, b| a.directive.is_some() && a.directive == b.directive) {
            if run[0].directive.is_some() {
                current = outline.directive(run, current);
            } else {
                outline.code(&run[0], current);
            }
        }
        let mut code = all.iter().filter(|token| token.kind != Kind::Comment).map(|token| token.span.clone());
        let whole = code.next().map(|first| first.start..code.next_back().unwrap_or(first).end);
        for group in &mut outline.groups {
            group.is_guard = group.absent_macro().is_some_and(|name| {
                group.defines.first().is_some_and(|first| first == name)
                    && (is_guard_name(name) || whole.as_ref() == Some(&group.governed))
            });
        }
        outline
    }

    /// The group and those around it, up to the whole file.
    pub fn enclosing(&self, group: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(group), |&group| (group > 0).then(|| self.groups[group].parent))
    }

    /// The group and those before it in its chain.
    pub fn chain(&self, group: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(group), |&group| self.groups[group].previous)
    }

    fn mark(&mut self, mut group: usize, spreads: bool) {
        while group > 0 && !(self.groups[group].matters && self.groups[group].spreads >= spreads) {
            for member in self.chain(group).collect::<Vec<_>>() {
                self.groups[member].matters = true;
                self.groups[member].spreads |= spreads;
            }
            group = self.groups[group].parent;
        }
    }

    fn code(&mut self, token: &Token, group: usize) {
        if token.kind == Kind::Word || token.is_annotation() {
            self.words.extend(identifiers(&token.text()).map(|word| (word.to_owned(), token.line, group)));
        }
        if token.kind != Kind::Comment {
            self.lines.insert(token.line, group);
            self.groups[group].leaves_trace |= matches!(token.bytes, b";" | b"{");
            self.mark(group, false);
        }
    }

    /// Gives the group that follows the directive.
    fn directive(&mut self, run: &[Token], group: usize) -> usize {
        let code: Vec<&Token> = run.iter().filter(|token| token.kind != Kind::Comment).collect();
        let test: Vec<String> = code[1..].iter().map(|token| token.text().into_owned()).collect();
        let (line, span) = (run[0].line, run[0].span.start..code[code.len() - 1].span.end);
        let (parent, previous) = match test.first().map_or("", String::as_str) {
            "if" | "ifdef" | "ifndef" => (group, None),
            "else" | "elif" | "elifdef" | "elifndef" if group > 0 => (self.groups[group].parent, Some(group)),
            "endif" => {
                self.chain(group)
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|member| self.groups[member].governed.end = span.end);
                return self.groups[group].parent;
            }
            name => {
                self.is_renumbered |= name == "line" || name.starts_with(|c: char| c.is_ascii_digit());
                self.groups[group].leaves_trace |= matches!(name, "define" | "error");
                self.groups[group].defines.extend(test.get(1).filter(|_| name == "define").cloned());
                if matches!(name, "define" | "undef" | "pragma") {
                    self.lines.insert(line, group);
                }
                if !matches!(name, "" | "error" | "warning") {
                    self.mark(group, true);
                }
                return group;
            }
        };
        self.groups.push(Group { line, parent, previous, test, governed: span, ..Group::default() });
        self.groups.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_nest_and_a_guard_is_known() {
        let text = "/* c */\n#ifndef G\n#define G\n#if A\n#error no\n#elif B\nint b;\n#endif\n#ifndef X\n#define X 1\n#endif\n#endif\n";
        let outline = Outline::new(text.as_bytes());
        let seen = |group: &Group| (group.line, group.parent, group.is_guard, group.matters, group.spreads);
        assert_eq!(
            outline.groups[1..].iter().map(seen).collect::<Vec<_>>(),
            [
                (2, 0, true, true, true),
                (4, 1, false, true, false),
                (6, 1, false, true, false),
                (9, 1, false, true, true)
            ]
        );
        assert_eq!(outline.lines, BTreeMap::from([(3, 1), (7, 3), (10, 4)]));
    }
}
