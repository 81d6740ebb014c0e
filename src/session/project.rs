//! The sources as Frama-C read them.

pub use super::load_failure::LoadFailure;
use super::options::LoadSpec;
use super::source::{self, Source};
use super::target::Target;
use crate::facts::{Defined, Finding, Message, Place};
use std::collections::BTreeMap;

#[derive(Debug)]
pub struct Project {
    /// The same for the same sources and options.
    pub handle: String,
    pub spec: LoadSpec,
    pub target: Target,
    /// The files given to the preprocessor.
    pub files: Vec<String>,
    /// Those, the user's headers, and the files that give the options.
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
    /// The digest that `source::surroundings` gave.
    pub surroundings: String,
    /// `other_targets` chose the target, or judged what no compiler confirmed.
    pub uses_other_targets: bool,
}

impl Project {
    /// The files whose text has changed, and whether anything else has that a load depends on. It reads them all.
    pub fn changes(&self) -> (Vec<String>, bool) {
        let changed = self.sources.iter().filter(|source| source.text().is_none()).map(|source| source.file.clone());
        let now =
            self.spec.units().map(|units| source::surroundings(&self.spec, &units, &self.sources, &self.libc_headers));
        (changed.collect(), !now.is_ok_and(|now| now == self.surroundings))
    }

    pub fn function(&self, name: &str) -> Option<&Defined> {
        self.functions.iter().find(|function| function.name == name)
    }

    pub fn function_at(&self, place: &Place) -> Option<&Defined> {
        function_at(&self.functions, &place.file, place.line)
    }
}

pub(super) fn function_at<'a>(functions: &'a [Defined], file: &str, line: u32) -> Option<&'a Defined> {
    functions.iter().find(|f| f.place.file == file && (f.place.line..=f.last_line).contains(&line))
}
