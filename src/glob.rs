//! File patterns: `*` and `?` within a name, `**` for any directories.

use crate::paths;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

/// The most directory entries that one pattern may list. The Linux kernel's tree has a tenth of this.
const MOST_ENTRIES: usize = 1_000_000;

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

#[derive(Default)]
struct Walk {
    found: Vec<PathBuf>,
    /// Each directory with the number of parts that were left. Several `**` reach one in many ways.
    visited: BTreeSet<(PathBuf, usize)>,
    entries: usize,
}

impl Walk {
    /// As in a shell, a wildcard skips hidden names. It does not reveal files outside the root that may not be read.
    fn children(&mut self, directory: &Path) -> Vec<PathBuf> {
        let is_outside = !directory.canonicalize().is_ok_and(paths::is_inside_root);
        let entries = std::fs::read_dir(directory).into_iter().flatten().flatten().inspect(|_| self.entries += 1);
        let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let may_be_named = |path: &PathBuf| !is_outside || path.is_dir() || paths::check_readable(path).is_ok();
        shown.map(|entry| entry.path()).filter(may_be_named).collect()
    }

    fn walk(&mut self, path: PathBuf, parts: &[String]) {
        if self.entries > MOST_ENTRIES || (!parts.is_empty() && !self.visited.insert((path.clone(), parts.len()))) {
            return;
        }
        match parts {
            [] if path.is_file() => self.found.push(path),
            [] => {}
            [first, rest @ ..] if first == "**" => {
                for child in self.children(&path).into_iter().filter(|child| rest.is_empty() || !child.is_file()) {
                    // A link may lead back up.
                    let is_directory = child.is_dir() && !child.is_symlink();
                    self.walk(child, if is_directory { parts } else { rest });
                }
                self.walk(path, rest);
            }
            [first, rest @ ..] if first.contains(['*', '?']) && !path.join(first).exists() => {
                let pattern: Vec<char> = first.chars().collect();
                for child in self.children(&path) {
                    let name: Vec<char> = child.file_name().unwrap_or_default().to_string_lossy().chars().collect();
                    if matches(&pattern, &name) {
                        self.walk(child, rest);
                    }
                }
            }
            [first, rest @ ..] => self.walk(path.join(first), rest),
        }
    }
}

/// The files that the pattern names, from the root, in order. A pattern that lists too much names none.
pub fn expand(pattern: &str) -> Vec<String> {
    let name = |part: Component| part.as_os_str().to_string_lossy().into_owned();
    let (parts, mut walk): (Vec<String>, _) = (Path::new(pattern).components().map(name).collect(), Walk::default());
    // No path is this long, and the walk recurses for each part.
    if pattern.len() <= 4096 {
        walk.walk(paths::root().to_owned(), &parts);
    }
    let found = if walk.entries > MOST_ENTRIES { Vec::new() } else { walk.found };
    found.into_iter().map(paths::shown).collect::<BTreeSet<_>>().into_iter().collect()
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
