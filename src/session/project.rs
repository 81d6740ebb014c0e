//! The sources as Frama-C read them.

pub use super::load_failure::LoadFailure;
use super::options::LoadSpec;
use super::source::{self, Source};
use super::target::Target;
use crate::facts::{Defined, Finding, Message, Place};
use crate::failure::{Failure, Kind};
use crate::words;
use std::collections::BTreeMap;

#[derive(Debug)]
pub struct Project {
    /// The same for the same sources and options.
    pub handle: String,
    pub spec: LoadSpec,
    pub target: Target,
    /// The files given to the preprocessor.
    pub files: Vec<String>,
    /// Those, the user's headers, and the compilation database.
    pub sources: Vec<Source>,
    /// Name and digest of each header of Frama-C's libc that was read.
    pub libc_headers: BTreeMap<String, String>,
    pub functions: Vec<Defined>,
    /// The functions whose bodies `exclude` left out.
    pub excluded: Vec<String>,
    pub messages: Vec<Message>,
    /// What the text shows and the preprocessor hides.
    pub findings: Vec<Finding>,
    pub why3_version: String,
}

impl Project {
    pub fn stale_sources(&self) -> Vec<String> {
        source::stale(&self.sources)
    }

    pub fn function(&self, name: &str) -> Option<&Defined> {
        self.functions.iter().find(|function| function.name == name)
    }

    pub fn require_function(&self, name: &str) -> crate::failure::Result<&Defined> {
        self.function(name).ok_or_else(|| {
            let failure = Failure::new(Kind::NotFound, format!("the project defines no function named '{name}'"));
            match words::nearest(name, self.functions.iter().map(|function| function.name.as_str())) {
                Some(nearest) => {
                    failure.hint(format!("The nearest is '{nearest}'; list {{kind: \"functions\"}} shows all."))
                }
                None => failure,
            }
        })
    }

    pub fn function_at(&self, place: &Place) -> Option<&Defined> {
        function_at(&self.functions, &place.file, place.line)
    }
}

pub(super) fn function_at<'a>(functions: &'a [Defined], file: &str, line: u32) -> Option<&'a Defined> {
    functions.iter().find(|f| f.place.file == file && (f.place.line..=f.last_line).contains(&line))
}
