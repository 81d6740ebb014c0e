//! Comments that were likely meant as annotations. They are none, so no claim of a verdict is about them.

use super::{is_opener, is_word_char};
use crate::c_text::Token;

/// Clauses behind a misplaced `@`, or with none. Prose and Doxygen's `@invariant` have no ACSL operator and `;`.
pub fn is_nearly_annotation(comment: &Token) -> bool {
    let body = comment.comment_body();
    let decorated = body.trim_start_matches(|c: char| c.is_whitespace() || "*/!".contains(c));
    let text = decorated.trim_start_matches(|c: char| c.is_whitespace() || c == '@');
    let (word, rest) = text.split_at(text.find(|c| !is_word_char(c)).unwrap_or(text.len()));
    let Some((clause, _)) = rest.split_once(';').filter(|_| is_opener(word)) else { return false };
    let has_builtin =
        ["\\result", "\\valid", "\\nothing", "\\forall", "\\exists", "\\old", "\\true", "\\false", "\\separated"]
            .iter()
            .any(|builtin| rest.contains(builtin));
    let clause_words: Vec<&str> = clause.split_whitespace().collect();
    let is_prose = clause_words.windows(3).any(|run| run.iter().all(|word| word.chars().all(char::is_alphabetic)));
    let is_loop_clause =
        word == "loop" && clause_words.first().is_some_and(|next| ["invariant", "variant", "assigns"].contains(next));
    match decorated.starts_with('@') {
        true => has_builtin || is_loop_clause || !is_prose,
        false => {
            !is_prose
                && (has_builtin || is_loop_clause)
                && text.trim_end_matches(|c: char| c.is_whitespace() || c == '*').ends_with(';')
        }
    }
}
