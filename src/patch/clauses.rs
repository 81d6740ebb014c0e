//! Adds clauses to a contract or a loop annotation, in the order that ACSL's grammar demands.

use super::diff::Insertion;
use crate::c_text::Token;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clause {
    pub behavior: Option<String>,
    /// With its keyword and semicolon, or a behavior's `behavior name:`.
    pub text: String,
}

const SIMPLE: u8 = 5;
const COVERAGE: u8 = 9;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '\\').filter(|word| !word.is_empty())
}

/// A clause's place in its behavior or loop; `None` for text that starts no clause.
fn rank(text: &str) -> Option<u8> {
    let mut words = words(text).skip_while(|word| matches!(*word, "check" | "admit"));
    Some(match words.next()? {
        "behavior" => 0,
        "assumes" => 1,
        "requires" => 2,
        "terminates" => 3,
        "decreases" => 4,
        "assigns" | "ensures" | "exits" | "allocates" | "frees" => SIMPLE,
        // Clauses under `for behavior:` take in all that follow them.
        "for" => SIMPLE + 1,
        "loop" => SIMPLE + 2 * u8::from(words.next() == Some("variant")),
        "complete" | "disjoint" => COVERAGE,
        _ => return None,
    })
}

/// The comment's body, with its `//` comments and margin marks blanked, byte for byte.
fn blanked(comment: &Token) -> String {
    let end =
        comment.bytes.len() - if comment.bytes.ends_with(b"*/") && comment.bytes.starts_with(b"/*") { 2 } else { 0 };
    let mut in_comment = false;
    let blank = |at: usize| {
        let byte = comment.bytes[at];
        in_comment = byte != b'\n' && (in_comment || (at > 2 && comment.bytes[at..].starts_with(b"//")));
        if at < 3 || in_comment || byte == b'@' || !byte.is_ascii() { ' ' } else { char::from(byte) }
    };
    (0..end).map(blank).collect()
}

fn first_word(comment: &Token) -> String {
    words(&blanked(comment)).find(|word| !matches!(*word, "check" | "admit")).unwrap_or_default().to_owned()
}

pub fn is_loop_annotation(comment: &Token) -> bool {
    first_word(comment) == "loop"
        || (first_word(comment) == "for" && words(&blanked(comment)).any(|word| word == "loop"))
}

pub fn is_contract(comment: &Token) -> bool {
    rank(&first_word(comment)).is_some() && !matches!(first_word(comment).as_str(), "loop" | "for")
}

/// A clause that is written already; the offsets are within the comment.
struct Written {
    behavior: Option<String>,
    rank: u8,
    start: usize,
    end: usize,
}

fn written(body: &str) -> Vec<Written> {
    let (mut found, mut behavior, mut at) = (Vec::<Written>::new(), None, 0);
    while let Some(start) = body[at..].find(|c: char| !c.is_whitespace()).map(|skipped| at + skipped) {
        let rank = rank(&body[start..]);
        at =
            body[start..].find(if rank == Some(0) { ':' } else { ';' }).map_or(body.len(), |length| start + length + 1);
        match (rank, found.last_mut()) {
            (Some(rank), last) => {
                behavior = if rank == 0 { words(&body[start..]).nth(1).map(str::to_owned) } else { behavior };
                let under_for = last.is_some_and(|last| last.rank == SIMPLE + 1);
                found.push(Written {
                    behavior: behavior.clone(),
                    rank: if under_for { rank.max(SIMPLE + 1) } else { rank },
                    start,
                    end: at,
                });
            }
            // The rest of a clause, after a binder's semicolon.
            (None, Some(last)) => last.end = at,
            (None, None) => {}
        }
    }
    found
}

/// Default clauses, then each behavior in the order of `behaviors`, then `complete` and `disjoint`.
fn order(behaviors: &[Option<String>], behavior: &Option<String>, rank: u8) -> (usize, u8) {
    let section = behaviors.iter().position(|known| known == behavior).unwrap_or(0);
    (if rank == COVERAGE { usize::MAX } else { section }, rank)
}

fn sorted(mut added: Vec<Clause>, earlier: &[Written]) -> (Vec<Clause>, Vec<Option<String>>) {
    let mut behaviors = vec![None];
    for behavior in earlier.iter().map(|clause| &clause.behavior).chain(added.iter().map(|clause| &clause.behavior)) {
        if !behaviors.contains(behavior) {
            behaviors.push(behavior.clone());
        }
    }
    // By custom a contract's frame comes before its postconditions, and a loop's after its invariants.
    let custom = |clause: &Clause| {
        clause.text.starts_with("loop assigns")
            || !(clause.text.starts_with("assigns") || clause.text.starts_with("loop"))
    };
    added.sort_by_key(|clause| {
        (order(&behaviors, &clause.behavior, rank(&clause.text).unwrap_or(SIMPLE)), custom(clause))
    });
    (added, behaviors)
}

fn indented(clause: &Clause) -> String {
    format!("{}{}", if clause.behavior.is_some() && rank(&clause.text) != Some(0) { "  " } else { "" }, clause.text)
}

/// The lines of a new annotation.
pub fn lines(added: Vec<Clause>) -> Vec<String> {
    sorted(added, &[]).0.iter().map(indented).collect()
}

/// The margin of the comment's later lines, or what aligns with its first.
fn margin(comment: &Token, earlier: &[Written], indent: &str) -> String {
    let own_line = |clause: &Written| {
        let start = comment.bytes[..clause.start].iter().rposition(|&byte| byte == b'\n')? + 1;
        let margin = &comment.bytes[start..clause.start];
        margin.iter().all(|byte| b" \t@".contains(byte)).then(|| String::from_utf8_lossy(margin).into_owned())
    };
    earlier.iter().filter_map(own_line).min_by_key(String::len).unwrap_or_else(|| format!("{indent}    "))
}

pub fn merge(comment: &Token, indent: &str, newline: &str, added: Vec<Clause>) -> Vec<Insertion> {
    let body = blanked(comment);
    let earlier = written(&body);
    let (added, behaviors) = sorted(added, &earlier);
    let gap = if comment.bytes.starts_with(b"//") {
        " ".to_owned()
    } else {
        format!("{newline}{}", margin(comment, &earlier, indent))
    };
    let insertion = |clause: &Clause| {
        let wanted = order(&behaviors, &clause.behavior, rank(&clause.text).unwrap_or(SIMPLE));
        let (offset, text) =
            match earlier.iter().rfind(|other| order(&behaviors, &other.behavior, other.rank) <= wanted) {
                None => (earlier.first().map_or(body.len(), |first| first.start), format!("{}{gap}", clause.text)),
                // Past a remark on the same line, which belongs to the clause before it.
                Some(previous) => {
                    let rest = body[previous.end..]
                        .find('\n')
                        .filter(|&length| body[previous.end..][..length].trim().is_empty());
                    let line_end = rest.map(|length| {
                        previous.end + length - usize::from(comment.bytes[previous.end + length - 1] == b'\r')
                    });
                    (line_end.unwrap_or(previous.end), format!("{gap}{}", indented(clause)))
                }
            };
        Insertion { offset: comment.span.start + offset, text }
    };
    added.iter().map(insertion).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::c_text::tokens;

    fn merged(comment: &str, added: &[(Option<&str>, &str)]) -> String {
        let added = added
            .iter()
            .map(|(behavior, text)| Clause { behavior: behavior.map(String::from), text: text.to_string() })
            .collect();
        let insertions = merge(&tokens(comment.as_bytes())[0], "", "\n", added);
        String::from_utf8(super::super::diff::apply(comment.as_bytes(), &insertions)).unwrap()
    }

    #[test]
    fn each_clause_goes_where_the_grammar_allows_it() {
        let old = "/*@ ensures \\forall int i; i == i; // why\n  @ behavior a:\n  @   assumes x;\n  @ complete behaviors;\n  @*/";
        let new = [
            (Some("b"), "ensures q;"),
            (Some("b"), "behavior b:"),
            (None, "assigns y;"),
            (None, "requires x;"),
            (Some("a"), "ensures p;"),
        ];
        let expected = "/*@ requires x;\n  @ ensures \\forall int i; i == i; // why\n  @ assigns y;\n  @ behavior a:\n  @   assumes x;\n  @   ensures p;\n  \
                        @ behavior b:\n  @   ensures q;\n  @ complete behaviors;\n  @*/";
        assert_eq!(merged(old, &new), expected);
    }

    #[test]
    fn a_line_comment_stays_one_line_and_the_variant_stays_last() {
        assert_eq!(
            merged("//@ loop variant n;", &[(None, "loop invariant p;")]),
            "//@ loop invariant p; loop variant n;"
        );
    }
}
