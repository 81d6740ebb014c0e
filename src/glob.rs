//! File patterns: `*` and `?` within a name, `**` for any directories.

use crate::paths;
use std::path::{Component, Path, PathBuf};

fn matches(pattern: &[char], name: &[char]) -> bool {
    // Which prefixes of the name the pattern so far can match.
    let mut reached: Vec<bool> = (0..=name.len()).map(|length| length == 0).collect();
    for &wanted in pattern {
        let before = reached.clone();
        for length in 0..=name.len() {
            reached[length] = match wanted {
                '*' => before[length] || (length > 0 && reached[length - 1]),
                _ => length > 0 && before[length - 1] && (wanted == '?' || wanted == name[length - 1]),
            };
        }
    }
    reached[name.len()]
}

/// As in a shell, a wildcard skips hidden names.
fn children(directory: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(directory).into_iter().flatten().flatten();
    entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")).map(|entry| entry.path()).collect()
}

fn walk(path: PathBuf, parts: &[String], found: &mut Vec<PathBuf>) {
    match parts {
        [] if path.is_file() => found.push(path),
        [] => {}
        [first, rest @ ..] if first == "**" => {
            for child in children(&path).into_iter().filter(|child| rest.is_empty() || !child.is_file()) {
                // A link may lead back up.
                let is_directory = child.is_dir() && !child.is_symlink();
                walk(child, if is_directory { parts } else { rest }, found);
            }
            walk(path, rest, found);
        }
        [first, rest @ ..] if first.contains(['*', '?']) && !path.join(first).exists() => {
            let pattern: Vec<char> = first.chars().collect();
            for child in children(&path) {
                let name: Vec<char> = child.file_name().unwrap_or_default().to_string_lossy().chars().collect();
                if matches(&pattern, &name) {
                    walk(child, rest, found);
                }
            }
        }
        [first, rest @ ..] => walk(path.join(first), rest, found),
    }
}

/// The files that the pattern names, from the root, in order.
pub fn expand(pattern: &str) -> Vec<String> {
    let name = |part: Component| part.as_os_str().to_string_lossy().into_owned();
    let (parts, mut found): (Vec<String>, _) = (Path::new(pattern).components().map(name).collect(), Vec::new());
    walk(paths::root().to_owned(), &parts, &mut found);
    let mut names: Vec<String> = found.into_iter().map(paths::shown).collect();
    names.sort();
    names.dedup();
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wildcards_match_within_a_name() {
        let fits = |pattern: &str, name: &str| matches(&Vec::from_iter(pattern.chars()), &Vec::from_iter(name.chars()));
        assert!(fits("*.c", "a.c") && fits("a*b*.c", "ab.c") && fits("é?.c", "éé.c") && fits("*", ""));
        assert!(!fits("*.c", "a.cc") && !fits("a?.c", "a.c") && !fits("*a*a*a*a*a*a*a*b", &"a".repeat(200)));
    }
}
