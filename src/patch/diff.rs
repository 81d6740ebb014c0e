//! Insertions into a file, applied or shown as a unified diff.

use serde::{Deserialize, Serialize};

const CONTEXT: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Insertion {
    pub offset: usize,
    pub text: String,
}

/// Insertions at one offset keep their order.
pub fn apply(text: &[u8], insertions: &[Insertion]) -> Vec<u8> {
    let mut sorted: Vec<&Insertion> = insertions.iter().collect();
    sorted.sort_by_key(|insertion| insertion.offset);
    let (mut result, mut copied) = (Vec::new(), 0);
    for insertion in sorted {
        result.extend_from_slice(&text[copied..insertion.offset]);
        result.extend_from_slice(insertion.text.as_bytes());
        copied = insertion.offset;
    }
    result.extend_from_slice(&text[copied..]);
    result
}

/// A line of the diff: its mark, and its text with its line end.
type Line = (char, Vec<u8>);

fn lines(text: &[u8], insertions: &[Insertion]) -> Vec<Line> {
    let (mut result, mut start) = (Vec::new(), 0);
    for old in text.split_inclusive(|&byte| byte == b'\n') {
        let end = start + old.len();
        let inside = insertions.iter().filter(|insertion| {
            (start..end).contains(&insertion.offset) || (insertion.offset, end) == (text.len(), text.len())
        });
        let new = apply(
            old,
            &inside
                .map(|insertion| Insertion { offset: insertion.offset - start, ..insertion.clone() })
                .collect::<Vec<_>>(),
        );
        let new: Vec<&[u8]> = new.split_inclusive(|&byte| byte == b'\n').collect();
        let kept = new.iter().rposition(|line| *line == old);
        result.extend(kept.is_none().then(|| ('-', old.to_vec())));
        result.extend(
            new.iter().enumerate().map(|(index, line)| (if Some(index) == kept { ' ' } else { '+' }, line.to_vec())),
        );
        start = end;
    }
    result
}

fn hunk(all: &[Line], first: usize, last: usize) -> String {
    // The diff travels as UTF-8, so its context stops short of a line in another encoding, on both sides alike.
    let is_readable = |context: &usize| {
        let around = all[first.saturating_sub(*context)..first].iter().chain(all[last + 1..].iter().take(*context));
        around.map(|(_, line)| line).all(|line| std::str::from_utf8(line).is_ok())
    };
    let context = (0..=CONTEXT).rfind(is_readable).unwrap_or(0);
    let (from, to) = (first.saturating_sub(context), (last + 1 + context).min(all.len()));
    let range = |absent: char| {
        let count = |lines: &[Line]| lines.iter().filter(|(mark, _)| *mark != absent).count();
        let length = count(&all[from..to]);
        format!("{},{length}", count(&all[..from]) + usize::from(length > 0))
    };
    let shown = |(mark, line): &Line| {
        format!(
            "{mark}{}{}",
            String::from_utf8_lossy(line),
            if line.ends_with(b"\n") { "" } else { "\n\\ No newline at end of file\n" }
        )
    };
    format!("@@ -{} +{} @@\n{}", range('+'), range('-'), all[from..to].iter().map(shown).collect::<String>())
}

/// For `patch -p1` or `git apply`.
pub fn unified(file: &str, text: &[u8], insertions: &[Insertion]) -> String {
    let all = lines(text, insertions);
    let changed: Vec<usize> = (0..all.len()).filter(|&index| all[index].0 != ' ').collect();
    let is_near = |a: &usize, b: &usize| b - a <= 2 * CONTEXT + 1;
    let hunks: String = changed.chunk_by(is_near).map(|group| hunk(&all, group[0], group[group.len() - 1])).collect();
    let name = format!("{}{}", file.trim_start_matches('/'), if file.contains(' ') { "\t" } else { "" });
    format!("--- a/{name}\n+++ b/{name}\n{hunks}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_lines_are_added_and_a_changed_last_line_keeps_its_missing_end() {
        let insertions = [Insertion { offset: 2, text: "new\n".into() }, Insertion { offset: 5, text: "!".into() }];
        let expected = "--- a/f.c\n+++ b/f.c\n@@ -1,3 +1,4 @@\n a\n+new\n b\n-c\n\\ No newline at end of file\n+c!\n\\ No newline at end of file\n";
        assert_eq!(unified("f.c", b"a\nb\nc", &insertions), expected);
    }
}
