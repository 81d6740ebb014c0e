//! A fixture program, and the `// key: value` lines that open it.

use crate::support::{fixture, generation};
use std::path::{Path, PathBuf};

pub struct Program {
    /// Below `tests/`.
    pub folder: String,
    pub file: String,
    pub text: Vec<u8>,
    headers: Vec<(String, String)>,
}

/// Every file in the directory and below it, in order.
pub fn files_below(directory: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = std::fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort_by_key(|path| (path.is_dir(), path.clone()));
    paths.into_iter().flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

/// A key is one word in lower case, with a generation or not. Other comments are prose.
fn headers(text: &str) -> Vec<(String, String)> {
    let is_key = |key: &str| {
        let word = key.strip_suffix(" 25").or(key.strip_suffix(" 33")).unwrap_or(key);
        word == "Flags" || word.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    let comments = text.trim_start_matches('\u{FEFF}').lines().map_while(|line| line.strip_prefix("//"));
    let pairs = comments.filter_map(|comment| comment.trim_start().split_once(": ")).filter(|(key, _)| is_key(key));
    pairs.map(|(key, value)| (key.to_lowercase(), value.trim().to_owned())).collect()
}

impl Program {
    pub fn all_below(folder: &str) -> Vec<Self> {
        let read = |path: PathBuf| {
            let (text, relative) = (std::fs::read(&path).unwrap(), path.strip_prefix(fixture("")).unwrap());
            Self {
                folder: relative.parent().unwrap().to_str().unwrap().into(),
                file: relative.file_name().unwrap().to_str().unwrap().into(),
                headers: headers(&String::from_utf8_lossy(&text)),
                text,
            }
        };
        let is_c = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "c");
        files_below(&fixture(folder)).into_iter().filter(is_c).map(read).collect()
    }

    pub fn path(&self) -> String {
        format!("{}/{}", self.folder, self.file)
    }

    /// The name `NAME.ROLE.c`, of a file that may lie beside it.
    pub fn companion(&self, role: &str) -> String {
        format!("{}.{role}.c", self.file.strip_suffix(".c").unwrap())
    }

    fn values(&self, key: &str) -> Vec<&str> {
        self.headers.iter().filter(|(known, _)| known == key).map(|(_, value)| value.as_str()).collect()
    }

    /// `key 25` and `key 33` take the place of `key` on that generation of Frama-C.
    pub fn headers(&self, key: &str) -> Vec<&str> {
        let own = self.values(&format!("{key} {}", generation()));
        if own.is_empty() { self.values(key) } else { own }
    }

    pub fn header(&self, key: &str) -> Option<&str> {
        let values = self.headers(key);
        assert!(values.len() < 2, "`{key}` is given twice");
        values.first().copied()
    }

    /// Of a header that is the same on each generation.
    pub fn words(&self, key: &str) -> Vec<&str> {
        self.values(key).into_iter().flat_map(str::split_whitespace).collect()
    }

    /// A misspelt key would otherwise assert nothing.
    pub fn assert_keys_among(&self, known: &[&str]) {
        for (key, _) in &self.headers {
            assert!(known.contains(&key.as_str()), "`{key}` is no header; the headers are {known:?}");
        }
    }
}
