//! Annotations are comments, so the preprocessor must keep comments. It then takes each for a token, where a compiler
//! takes it for a space (C17 5.1.1.2): one can be a macro's argument, or stand between a macro and its parenthesis.

use crate::c_text::{Kind, Token, tokens};
use crate::session::compiler_guard::{Refusal, Result, reads};

/// Without line markers, which differ as comments take up lines.
fn code(output: &[u8]) -> impl Iterator<Item = Token<'_>> {
    let is_marker = |start: usize| matches!(output[start..], [b'#', b' ', b'0'..=b'9', ..]);
    tokens(output)
        .into_iter()
        .filter(move |token| token.kind != Kind::Comment && !token.directive.is_some_and(is_marker))
}

/// `#` puts a comment into its string, and `__TIME__` may differ between the two runs.
fn are_alike(kept: &Token, plain: &Token) -> bool {
    let is_excused = || kept.bytes.len() == plain.bytes.len() || kept.text().contains("/*");
    kept.bytes == plain.bytes || (kept.kind == Kind::Literal && plain.kind == Kind::Literal && is_excused())
}

/// `kept` is the output with comments, and `plain` that without.
pub fn check(kept: &[u8], plain: &[u8]) -> Result<()> {
    let mut expected = code(plain);
    let first = code(kept).find(|token| !expected.next().is_some_and(|plain| are_alike(token, &plain)));
    let Some(offset) = first.map(|token| token.span.start).or(expected.next().map(|_| kept.len())) else {
        return Ok(());
    };
    let why = "a comment changes how this is preprocessed, as comments are kept for their annotations; move it out of \
               the macro's arguments, or off the directive's line";
    Err(Refusal::new(why).at(reads::place_at(kept, offset)))
}
