//! Finds declarations and statements in text that was not preprocessed.

use crate::c_text::{Kind, Token, tokens};
use std::ops::RangeInclusive;

const MAX_NESTING: usize = 256;
const TYPE_WORDS: [&str; 14] = [
    "void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool", "const", "volatile",
    "restrict", "register",
];

/// A function's prototype or definition. The indices count code tokens.
#[derive(Debug)]
pub struct Declaration {
    pub name: String,
    pub start: usize,
    /// The parenthesis that ends the parameters.
    pub close: usize,
    /// The opening brace.
    pub body: Option<usize>,
    pub lines: RangeInclusive<u32>,
    pub parameters: Vec<Option<String>>,
    pub is_static: bool,
}

#[derive(Debug)]
pub struct Statement {
    pub start: usize,
    /// Its last token; for a `do` loop, that of its body.
    pub end: usize,
    pub is_loop: bool,
    pub else_branch: Option<usize>,
}

pub struct Outline<'a> {
    all: Vec<Token<'a>>,
    /// The index in `all` of each code token.
    code: Vec<usize>,
    pub declarations: Vec<Declaration>,
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let all = tokens(text);
        let code = (0..all.len()).filter(|&index| all[index].is_code()).collect();
        let mut outline = Self { all, code, declarations: Vec::new() };
        outline.declarations = outline.find_declarations();
        outline
    }

    /// The last token stands for any beyond it.
    pub fn token(&self, index: usize) -> &Token<'a> {
        &self.all[self.code[index.min(self.code.len() - 1)]]
    }

    fn is(&self, index: usize, text: &str) -> bool {
        index < self.code.len() && self.token(index).is(text)
    }

    fn matching(&self, open: usize) -> usize {
        let mut depth = 0;
        let closes = |&index: &usize| {
            depth += match self.token(index).bytes {
                b"(" | b"[" | b"{" => 1,
                b")" | b"]" | b"}" => -1,
                _ => 0,
            };
            depth <= 0
        };
        (open..self.code.len()).find(closes).unwrap_or(self.code.len())
    }

    /// The first of these tokens outside brackets, from `index` on.
    fn next_of(&self, mut index: usize, stops: &[&str]) -> usize {
        while index < self.code.len() && !stops.iter().any(|stop| self.is(index, stop)) {
            index = if ["(", "[", "{"].iter().any(|open| self.is(index, open)) {
                self.matching(index) + 1
            } else {
                index + 1
            };
        }
        index
    }

    fn parameter_name(&self, start: usize, end: usize) -> Option<String> {
        let stop = (start..end).find(|&index| self.is(index, "[") || self.is(index, ")")).unwrap_or(end);
        let last = stop.checked_sub(1).filter(|&last| last > start && self.token(last).kind == Kind::Word)?;
        let is_type = TYPE_WORDS.iter().any(|word| self.is(last, word))
            || ["struct", "union", "enum"].iter().any(|word| self.is(last - 1, word));
        (!is_type).then(|| self.token(last).text().into_owned())
    }

    fn declaration(&self, start: usize, name: usize) -> Declaration {
        let (close, mut parameters, mut from) = (self.matching(name + 1), Vec::new(), name + 2);
        while from < close && !(self.is(from, "void") && from + 1 == close) && !self.is(from, ".") {
            let end = self.next_of(from, &[",", ")"]);
            parameters.push(self.parameter_name(from, end));
            from = end + 1;
        }
        let after = self.next_of(close + 1, &["{", ";", "}"]);
        let body = self.is(after, "{").then_some(after);
        Declaration {
            name: self.token(name).text().into_owned(),
            start,
            close,
            body,
            lines: self.token(start).line..=self.token(after).line,
            parameters,
            is_static: (start..name).any(|index| self.is(index, "static")),
        }
    }

    fn find_declarations(&self) -> Vec<Declaration> {
        let (mut found, mut start, mut index) = (Vec::<Declaration>::new(), 0, 0);
        while index < self.code.len() {
            let is_linkage = self.is(index, "{") && index > 0 && self.token(index - 1).kind == Kind::Literal;
            if self.is(index, ";") || self.is(index, "}") || is_linkage {
                start = index + 1;
            } else if self.is(index, "{") {
                let is_body = found.last().is_some_and(|last| last.body == Some(index));
                index = self.matching(index);
                start = if is_body { index + 1 } else { start };
            } else if self.token(index).kind == Kind::Word && self.is(index + 1, "(") {
                found.push(self.declaration(start, index));
                let is_bare_macro = index == start && !self.token(index).text().starts_with("__");
                index = self.matching(index + 1);
                // A macro call with no semicolon, on a line of its own, belongs to no declaration.
                if is_bare_macro && self.token(index + 1).line > self.token(index).line && !self.is(index + 1, "{") {
                    start = index + 1;
                }
            }
            index += 1;
        }
        found
    }

    /// Parses one statement; gives the index after it.
    fn statement(&self, start: usize, depth: usize, found: &mut Vec<Statement>) -> usize {
        if start >= self.code.len() || self.is(start, "}") {
            return start;
        }
        if depth > MAX_NESTING || self.is(start, ";") {
            return self.next_of(start, &[";"]) + 1;
        }
        if self.is(start, "{") {
            let (end, mut index) = (self.matching(start), start + 1);
            while index < end {
                index = self.statement(index, depth + 1, found).max(index + 1);
            }
            return end + 1;
        }
        if self.is(start, "case") || (self.token(start).kind == Kind::Word && self.is(start + 1, ":")) {
            return self.statement(self.next_of(start, &[":"]) + 1, depth + 1, found);
        }
        let (slot, keyword) = (found.len(), self.token(start).text());
        found.push(Statement {
            start,
            end: start,
            is_loop: matches!(&*keyword, "for" | "while" | "do"),
            else_branch: None,
        });
        let after_head = if self.is(start + 1, "(") { self.matching(start + 1) + 1 } else { start + 1 };
        let is_macro_head = keyword != "return" && self.is(after_head, "{");
        let mut next = match &*keyword {
            "do" => self.statement(start + 1, depth + 1, found),
            "if" | "for" | "while" | "switch" => self.statement(after_head, depth + 1, found),
            _ if is_macro_head => self.statement(after_head, depth + 1, found),
            _ => Some(self.next_of(start, &[";", "}"])).map_or(start, |end| end + usize::from(self.is(end, ";"))),
        };
        if keyword == "if" && self.is(next, "else") {
            found[slot].else_branch = Some(next + 1);
            next = self.statement(next + 1, depth + 1, found);
        }
        found[slot].end = next - 1;
        if keyword == "do" { self.next_of(next, &[";"]) + 1 } else { next }
    }

    /// The statements of a definition, without blocks, labels and empty ones; and its closing brace.
    pub fn statements(&self, definition: &Declaration) -> (Vec<Statement>, usize) {
        let mut found = Vec::new();
        let end = definition.body.map_or(definition.close, |open| self.statement(open, 0, &mut found) - 1);
        (found, end)
    }

    /// The comments directly before a code token, nearest first.
    fn comments_before(&self, index: usize) -> impl Iterator<Item = &Token<'a>> {
        self.all[..self.code[index]]
            .iter()
            .rev()
            .take_while(|token| token.kind == Kind::Comment && token.directive.is_none())
    }

    pub fn annotation_before(&self, index: usize, is_wanted: fn(&Token) -> bool) -> Option<&Token<'a>> {
        self.comments_before(index).find(|comment| comment.is_annotation()).filter(|comment| is_wanted(comment))
    }

    pub fn annotation_after(&self, index: usize) -> Option<&Token<'a>> {
        self.all.get(self.code.get(index)? + 1).filter(|token| token.is_annotation())
    }

    /// The first token of a declaration together with its contract and the comments that touch it.
    pub fn top_of(&self, index: usize) -> &Token<'a> {
        let contract = self.annotation_before(index, super::clauses::is_contract);
        let mut top = contract.unwrap_or(self.token(index));
        let previous_line = index.checked_sub(1).map(|previous| self.token(previous).line);
        for comment in self
            .comments_before(index)
            .filter(|comment| contract.is_none_or(|contract| comment.span.start < contract.span.start))
        {
            let last_line = comment.line + comment.bytes.iter().filter(|&&byte| byte == b'\n').count() as u32;
            if comment.is_annotation() || last_line + 1 < top.line || previous_line == Some(comment.line) {
                break;
            }
            top = comment;
        }
        top
    }
}
