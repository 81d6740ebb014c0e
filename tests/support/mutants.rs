//! Programs that differ from one in a single operator or constant.

use frama_c_mcp::c_text::{Kind, tokens};

const SWAPS: [(&str, &str); 16] = [
    ("<=", "<"),
    (">=", ">"),
    ("==", "!="),
    ("++", "--"),
    ("->", "->"),
    ("<", "<="),
    ("<", ">"),
    (">", ">="),
    (">", "<"),
    ("+", "-"),
    ("-", "+"),
    ("/", "*"),
    ("/", "%"),
    ("%", "/"),
    ("=", "+="),
    ("!=", "=="),
];

/// Every one-token change inside a function's body.
pub fn mutants(source: &str) -> Vec<String> {
    let (all, mut found, mut depth, mut in_body, mut consumed) = (tokens(source.as_bytes()), Vec::new(), 0, false, 0);
    let code: Vec<_> = all.iter().filter(|token| token.is_code()).collect();
    for (index, token) in code.iter().enumerate() {
        in_body = if depth == 0 { token.is("{") && code[index - 1].is(")") } else { in_body };
        depth += i32::from(token.is("{")) - i32::from(token.is("}"));
        let (start, rest) = (token.span.start, &source[token.span.start..]);
        let mut change = |old: &str, new: &str| found.push(format!("{}{new}{}", &source[..start], &rest[old.len()..]));
        match (token.text().parse::<i64>(), SWAPS.iter().find(|(old, _)| rest.starts_with(old))) {
            _ if !in_body || start < consumed => {}
            (Ok(number), _) => change(&token.text(), &(number + 1).to_string()),
            (_, Some((longest, _))) if token.kind == Kind::Punctuation => {
                consumed = start + longest.len();
                SWAPS.iter().filter(|(old, new)| old == longest && old != new).for_each(|(old, new)| change(old, new));
            }
            _ => {}
        }
    }
    found
}
