//! Small helpers for the text of messages.

/// The candidate that is fewest edits from `word`.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    candidates.into_iter().min_by_key(|candidate| {
        let candidate = candidate.to_lowercase();
        let related = word.len() >= 3 && (candidate.contains(&word) || word.contains(&candidate));
        (!related, edit_distance(&clip(&word, 64), &candidate))
    })
}

fn edit_distance(a: &str, b: &str) -> usize {
    let mut row: Vec<usize> = (0..=b.chars().count()).collect();
    for (i, x) in a.chars().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, y) in b.chars().enumerate() {
            let best = (diagonal + usize::from(x != y)).min(row[j] + 1).min(row[j + 1] + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    row[row.len() - 1]
}

/// At most `limit` characters, with an ellipsis where the text was cut.
pub fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Text from a source must neither drive a terminal or a CI runner, nor reorder what is shown.
pub fn printable(text: &str) -> String {
    let is_bidirectional =
        |c| matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let is_hidden = |c: char| {
        (c.is_control() && c != '\t' && c != '\n') || is_bidirectional(c) || matches!(c, '\u{2028}' | '\u{2029}')
    };
    let escaped = |c: char| c.escape_unicode().to_string();
    let visible: String = text.chars().map(|c| if is_hidden(c) { escaped(c) } else { c.into() }).collect();
    crate::log_commands::escape(&visible, escaped)
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The first few names, and how many others there are.
pub fn some_of<T: AsRef<str>>(names: &[T], shown: usize) -> String {
    let listed = names.iter().take(shown).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    match names.len().saturating_sub(shown) {
        0 => listed,
        more => format!("{listed} and {more} more"),
    }
}

pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_name_is_a_typo_or_a_part_away() {
        let names = ["files", "defines", "detail", "include_paths", "function"];
        assert_eq!(nearest("define", names), Some("defines"));
        assert_eq!(nearest("include", names), Some("include_paths"));
        assert_eq!(nearest("fucntion", names), Some("function"));
    }

    #[test]
    fn clipping_respects_characters() {
        assert_eq!(clip("ééé", 2), "éé...");
        assert_eq!(clip("ééé", 3), "ééé");
    }
}
