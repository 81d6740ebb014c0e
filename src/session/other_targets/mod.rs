//! Targets that the host's compiler does not describe alone. This runs only if the caller names a `machdep`, a
//! compilation database or `--cc`, or if that compiler is unusual or cannot confirm a file.

mod choice;
pub mod flags;
mod known_macros;
mod libraries;
pub mod platform;
pub mod predefined;
mod traits;
pub(super) mod unconfirmed;

pub(super) use choice::choose;

use super::target::Doubt;
use super::target::machine::Arch;
use crate::failure::{Failure, Result};
use crate::paths;
use crate::toolchain::search;
use std::path::PathBuf;

/// The program that `--cc` names: a path, or a name on `PATH`.
pub(crate) fn find_compiler(name: &str) -> Result<PathBuf> {
    let found = match name.contains('/') {
        true => Some(paths::absolute(name)).filter(|path| search::is_executable(path)),
        false => search::find_in(&search::path_directories(), name),
    };
    found.ok_or_else(|| Failure::argument(format!("--cc: there is no program {name:?}; name it without flags")))
}

impl Arch {
    fn is_x86(self) -> bool {
        matches!(self, Self::X86_32 | Self::X86_64)
    }
}

impl Doubt {
    /// `words` has spaces between them, and may be empty.
    pub fn only_with(self, words: &str) -> Self {
        Self { only_with: words.split_whitespace().map(String::from).collect(), ..self }
    }

    pub fn stands(&self, texts: &[(&str, &[u8])]) -> bool {
        let holds = |word: &String| texts.iter().any(|(_, text)| String::from_utf8_lossy(text).contains(word.as_str()));
        self.only_with.is_empty() || self.only_with.iter().any(holds)
    }
}
