//! Translates the ACSL of libc's descriptions into C over the definitions of `harness.c`.

/// A word, an operator, or what stands in brackets.
#[derive(Clone)]
pub enum Token {
    Word(String),
    Group(char, Vec<Token>),
}

use Token::{Group, Word};

pub fn tokens(text: &str) -> Vec<Token> {
    let class = |c: char| match c {
        _ if c.is_alphanumeric() || "_\\'.".contains(c) => Some("word"),
        _ => "<>=!&|".contains(c).then_some("operator"),
    };
    let (mut open, mut characters) = (vec![Vec::new()], text.chars().peekable());
    while let Some(first) = characters.next() {
        let token = match first {
            ' ' => continue,
            '(' | '[' => {
                open.push(Vec::new());
                continue;
            }
            ')' | ']' => Group(first, open.pop().unwrap()),
            _ => {
                let mut word = String::from(first);
                while let Some(next) = characters.next_if(|&c| class(c).is_some() && class(c) == class(first)) {
                    word.push(next);
                }
                Word(word)
            }
        };
        open.last_mut().unwrap().push(token);
    }
    open.pop().unwrap()
}

fn is(token: &Token, words: &[&str]) -> bool {
    matches!(token, Word(word) if words.contains(&word.as_str()))
}

/// Cuts at the first of the operators. A quantifier reaches as far right as it can.
fn cut<'a>(tokens: &'a [Token], operators: &[&str]) -> Option<(&'a [Token], &'a Token, &'a [Token])> {
    let at = tokens.iter().take_while(|token| !is(token, &["\\forall"])).position(|token| is(token, operators))?;
    Some((&tokens[..at], &tokens[at], &tokens[at + 1..]))
}

pub fn list(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(|token| is(token, &[","]))
}

/// The bytes of `p + (a .. b)`, `p[a .. b]` or one cell, whose address `address` gives.
pub fn span(tokens: &[Token], address: &str) -> String {
    if let [start @ .., Group(bracket, inside)] = tokens
        && let Some((first, _, last)) = cut(inside, &[".."])
    {
        let pointer = if *bracket == ')' { &start[..start.len() - 1] } else { start };
        let last = if last.is_empty() { "SLOT".into() } else { value(last) };
        return format!("SPAN({}, {}, {last})", value(pointer), value(first));
    }
    format!("SPAN({address}({}), 0, 0)", value(tokens))
}

pub fn value(tokens: &[Token]) -> String {
    const RELATIONS: &[&str] = &["<", "<=", "==", "!=", ">=", ">"];
    if let [first, _integer, Word(name), _semicolon, body @ ..] = tokens
        && is(first, &["\\forall"])
    {
        return format!("FORALL({name}, {})", value(body));
    }
    let forms = [
        (",", "A, B"),
        ("?", "A ? B"),
        (":", "A : B"),
        ("<==>", "(!(A) == !(B))"),
        ("==>", "(!(A) || B)"),
        ("||", "(A || B)"),
        ("&&", "(A && B)"),
    ];
    for (operator, form) in forms {
        if let Some((left, _, right)) = cut(tokens, &[operator]) {
            let fill = |c| match c {
                'A' => value(left),
                'B' => value(right),
                _ => c.to_string(),
            };
            return form.chars().map(fill).collect();
        }
    }
    if let Some((left, Word(relation), right)) = cut(tokens, RELATIONS) {
        return match cut(right, RELATIONS) {
            Some((middle, ..)) => format!("({} {relation} {} && {})", value(left), value(middle), value(right)),
            None => format!("({} {relation} {})", value(left), value(right)),
        };
    }
    let of_sets = ["\\valid", "\\valid_read", "\\initialized", "\\separated", "\\subset"];
    match tokens {
        [] => String::new(),
        [name, Group(_, sets)] if is(name, &of_sets) => {
            format!("{}({})", value(&tokens[..1]), list(sets).map(|set| span(set, "")).collect::<Vec<_>>().join(", "))
        }
        [name, Group(_, inside), rest @ ..] if is(name, &["sizeof"]) && inside.len() == 1 => {
            format!("sizeof(given_{}) {}", value(inside), value(rest))
        }
        [Word(word), rest @ ..] => {
            let prefix = if word.starts_with("str") && matches!(rest, [Group(..), ..]) { "acsl_" } else { "" };
            format!("{prefix}{} {}", word.replace('\\', "acsl_"), value(rest)).trim_end().into()
        }
        [Group(')', inside), rest @ ..] => format!("({}) {}", value(inside), value(rest)),
        [Group(_, inside), rest @ ..] => format!("[{}] {}", value(inside), value(rest)),
    }
}
