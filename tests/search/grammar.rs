//! Reads `shapes/*.txt`, and writes pieces of C from them. `docs/testing.md` has the notation.

use crate::random::Random;
use crate::support::fixture;
use std::collections::HashMap;

pub struct Shape {
    pub name: String,
    text: String,
}

/// What a shape puts before the function, and inside it.
pub struct Piece {
    pub declarations: String,
    pub statements: String,
}

#[derive(Default)]
pub struct Grammar {
    rules: HashMap<String, Vec<String>>,
    pub shapes: Vec<Shape>,
}

/// Beyond this, a rule gives its first alternative, which must not lead back to it.
const DEPTH: usize = 4;

impl Grammar {
    pub fn read() -> Self {
        let mut paths: Vec<_> =
            std::fs::read_dir(fixture("search/shapes")).unwrap().map(|e| e.unwrap().path()).collect();
        paths.sort();
        let mut grammar = Self::default();
        for text in paths.iter().map(|path| std::fs::read_to_string(path).unwrap()) {
            for section in text.split("\n= ").skip(1) {
                let (title, body) = section.split_once('\n').unwrap();
                match title.split_once(' ').unwrap() {
                    ("shape", name) => grammar.shapes.push(Shape { name: name.into(), text: body.into() }),
                    ("rule", name) => {
                        let alternatives =
                            body.lines().flat_map(|line| line.split(" ‖ ")).filter(|text| !text.is_empty());
                        grammar.rules.insert(name.into(), alternatives.map(String::from).collect());
                    }
                    _ => panic!("{title:?} is no rule and no shape"),
                }
            }
        }
        grammar
    }

    /// With equal `choices`, two pieces differ only in their slips. With no `slips` there are none.
    pub fn write(&self, shape: &Shape, prefix: &str, choices: &mut Random, slips: Option<&mut Random>) -> Piece {
        let places = shape.text.matches('‹').count();
        let slip = slips.filter(|_| places > 0).map(|slips| (slips.below(places), slips.below(1 << 20)));
        let mut writer = Writer { grammar: self, choices, slip, places_seen: 0, bound: HashMap::new() };
        let text = writer.expand(&shape.text, 0).replace('$', prefix);
        let (declarations, statements) = text.split_once("--\n").unwrap_or(("", &text));
        Piece { declarations: declarations.into(), statements: statements.trim_end().into() }
    }
}

struct Writer<'a> {
    grammar: &'a Grammar,
    choices: &'a mut Random,
    /// Which place slips, and how.
    slip: Option<(usize, usize)>,
    places_seen: usize,
    bound: HashMap<String, String>,
}

/// The alternatives up to the bracket that closes them, and what follows it.
fn alternatives(text: &str) -> (Vec<&str>, &str) {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, character) in text.char_indices() {
        let after = at + character.len_utf8();
        match (character, depth) {
            ('«' | '‹', _) => depth += 1,
            ('¦' | '»' | '›', 0) => {
                found.push(text[start..at].trim_matches(' '));
                start = after;
                if character != '¦' {
                    return (found, &text[after..]);
                }
            }
            ('»' | '›', _) => depth -= 1,
            _ => {}
        }
    }
    panic!("a bracket is not closed in {text}")
}

impl Writer<'_> {
    fn expand(&mut self, mut text: &str, depth: usize) -> String {
        let mut written = String::new();
        while let Some((at, mark)) = text.char_indices().find(|(_, character)| "`«‹".contains(*character)) {
            written += &text[..at];
            let rest = &text[at + mark.len_utf8()..];
            if mark == '`' {
                let (name, after) = rest.split_once('`').unwrap();
                written += &self.named(name, depth);
                text = after;
            } else {
                let (options, after) = alternatives(rest);
                let rank = if mark == '«' { self.choices.below(options.len()) } else { self.next_slip(options.len()) };
                // All are expanded, so that a slip changes no later choice.
                let expanded: Vec<String> = options.iter().map(|option| self.expand(option, depth)).collect();
                written += &expanded[rank];
                text = after;
            }
        }
        written + text
    }

    fn next_slip(&mut self, options: usize) -> usize {
        self.places_seen += 1;
        self.slip.filter(|(place, _)| place + 1 == self.places_seen).map_or(0, |(_, how)| 1 + how % (options - 1))
    }

    fn named(&mut self, name: &str, depth: usize) -> String {
        if let Some((variable, rule)) = name.split_once(':') {
            let text = self.named(rule, depth);
            self.bound.insert(variable.into(), text.clone());
            return text;
        }
        if let Some(text) = self.bound.get(name) {
            return text.clone();
        }
        let options = self.grammar.rules.get(name).unwrap_or_else(|| panic!("`{name}` is not defined"));
        let option = if depth < DEPTH { self.choices.pick(options) } else { &options[0] };
        self.expand(option, depth + 1)
    }
}
