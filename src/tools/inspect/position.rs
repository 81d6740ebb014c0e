//! A place that a caller names. Frama-C's columns are those of the preprocessed text, so a column becomes the word
//! that stands there.

use crate::facts::Place;
use crate::failure::{Failure, Kind, Result};
use crate::session::project::Project;
use crate::{paths, words};
use serde::Serialize;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Serialize)]
pub struct Position {
    pub file: PathBuf,
    pub line: u32,
    #[serde(flatten)]
    word: Option<Word>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
struct Word {
    word: String,
    /// How many times the same word comes earlier on the line.
    word_rank: usize,
    /// False when the column lies before the word.
    on_word: bool,
}

const KEYWORDS: [&str; 8] = ["if", "else", "while", "for", "do", "switch", "return", "int"];

/// The name at the column, which counts characters from 1, or the next one.
fn word_at(line: &str, column: usize) -> Option<Word> {
    let mut names: Vec<(usize, String)> = Vec::new();
    for (index, c) in line.chars().enumerate().filter(|(_, c)| c.is_ascii_alphanumeric() || *c == '_') {
        match names.last_mut() {
            Some((start, name)) if *start + name.len() == index + 1 => name.push(c),
            _ => names.push((index + 1, c.to_string())),
        }
    }
    names.retain(|(_, name)| !KEYWORDS.contains(&name.as_str()) && !name.starts_with(|c: char| c.is_ascii_digit()));
    let found = names.iter().position(|(start, name)| column < start + name.len())?;
    let (start, word) = names[found].clone();
    let word_rank = names[..found].iter().filter(|(_, name)| *name == word).count();
    Some(Word { word, word_rank, on_word: start <= column })
}

/// The loaded file that the caller means: by its path, or by an ending that only one has.
fn loaded_file(project: &Project, file: &str) -> Result<String> {
    let real = |file: &str| paths::absolute(file).canonicalize().unwrap_or_else(|_| paths::absolute(file));
    let (files, wanted) = (project.sources.iter().map(|source| source.file.as_str()), real(file));
    let by_ending: Vec<&str> = files.clone().filter(|known| Path::new(known).ends_with(file)).collect();
    match (files.clone().find(|known| real(known) == wanted), &by_ending[..]) {
        (Some(known), _) | (None, &[known]) => Ok(known.to_owned()),
        _ => {
            let loaded = words::some_of(&files.collect::<Vec<_>>(), 8);
            Err(Failure::new(Kind::NotFound, format!("`file`: {file} is not one of the loaded files: {loaded}")))
        }
    }
}

impl Position {
    pub fn new(project: &Project, file: &str, line: u32, column: Option<usize>) -> Result<Self> {
        let file = paths::absolute(loaded_file(project, file)?);
        let read = |column| -> Result<Option<Word>> {
            let bytes =
                paths::read_regular(&file).map_err(|error| Failure::io(format!("read {}", file.display()), error))?;
            let index = (line as usize).saturating_sub(1);
            Ok(String::from_utf8_lossy(&bytes).lines().nth(index).and_then(|text| word_at(text, column)))
        };
        Ok(Self { word: column.map(read).transpose()?.flatten(), file, line })
    }

    pub fn place(&self) -> Place {
        Place { file: paths::shown(&self.file), line: self.line }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_names_its_word_or_the_next() {
        let at = |column| word_at("  if (j) tab[j] = 1;", column).map(|w| (w.word, w.word_rank, w.on_word));
        assert_eq!(at(3), Some(("j".into(), 0, false)));
        assert_eq!(at(12), Some(("tab".into(), 0, true)));
        assert_eq!(at(14), Some(("j".into(), 1, true)));
        assert_eq!(at(19), None);
    }
}
