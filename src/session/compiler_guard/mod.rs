//! Keeps a repository from making the compiler hang, exhaust the machine or read what it may not. This can only refuse
//! a compiler's output, and says why.

pub mod reads;
pub mod watch;

use crate::facts::Place;
use crate::{paths, words};
use std::fmt;
use std::path::Path;

/// Why the compiler's output is not used.
#[derive(Debug, PartialEq, Eq)]
pub struct Refusal {
    place: Option<Place>,
    why: String,
}

impl Refusal {
    pub fn new(why: impl Into<String>) -> Self {
        Self { place: None, why: why.into() }
    }

    pub fn unreadable(file: &Path, why: impl fmt::Display) -> Self {
        Self::new(format!("cannot read {}: {why}", paths::shown(file)))
    }

    pub fn at(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }
}

impl From<std::io::Error> for Refusal {
    fn from(error: std::io::Error) -> Self {
        Self::new(format!("cannot run the preprocessor: {error}"))
    }
}

pub type Result<T> = std::result::Result<T, Refusal>;

/// As a compiler words a fatal error, on one line.
impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let origin = self.place.as_ref().map_or("frama-c-mcp".to_owned(), Place::to_string);
        out.write_str(&words::printable(&format!("{origin}: fatal error: {}", self.why)).replace('\n', "\\n"))
    }
}
