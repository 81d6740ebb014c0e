//! The machine and dialect that the sources are compiled for.

mod choice;
pub(crate) mod confirm;
pub mod flags;
mod known_macros;
mod libc;
pub mod machine;
mod outline;
pub mod platform;
pub mod predefined;
mod trace;
mod traits;

pub(crate) use choice::{Choice, choose};

use super::arguments;
use super::options::Unit;
use crate::facts::{Finding, FindingKind, Place};
use crate::failure::{Failure, Result};
use crate::paths;
use crate::toolchain::search;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// The program that `--cc` names: a path, or a name on `PATH`.
pub(crate) fn find_compiler(name: &str) -> Result<PathBuf> {
    let found = match name.contains('/') {
        true => Some(paths::absolute(name)).filter(|path| search::is_executable(path)),
        false => search::find_in(&search::path_directories(), name),
    };
    found.ok_or_else(|| Failure::argument(format!("--cc: there is no program {name:?}; name it without flags")))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Default,
    Machdep,
    CompilationDatabase,
    Cc,
}

/// As results and receipts name it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    /// A `machdep`, and where the build departs from it.
    pub machine: String,
    pub dialect: String,
    pub from: Origin,
    /// The real compiler that was at hand for every file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confirmed_by: Option<String>,
}

impl std::fmt::Display for Target {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let from = match self.from {
            Origin::Default => "the default",
            Origin::Machdep => "from machdep",
            Origin::CompilationDatabase => "from the compilation database",
            Origin::Cc => "from --cc",
        };
        let confirmed = self.confirmed_by.as_ref().map(|name| format!(", checked with {name}")).unwrap_or_default();
        write!(out, "{}; {} ({from}{confirmed})", self.machine, self.dialect)
    }
}

/// A reason to think that the program analysed is not the one compiled.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Doubt {
    pub about: String,
    pub why: String,
    pub instead: String,
    pub place: Option<Place>,
    pub function: Option<String>,
    /// If there are any, it stands only when the sources hold one of these words.
    pub only_with: Vec<String>,
    /// The text that a justification covers, where that is more than `about`.
    pub subject: Option<String>,
}

impl Doubt {
    pub fn new(about: &str, why: String, instead: &str) -> Self {
        let (about, instead) = (about.to_owned(), instead.to_owned());
        Self { about, why, instead, place: None, function: None, only_with: Vec::new(), subject: None }
    }

    /// `words` has spaces between them, and may be empty.
    pub fn only_with(self, words: &str) -> Self {
        Self { only_with: words.split_whitespace().map(String::from).collect(), ..self }
    }

    pub fn at(self, file: &str, line: u32) -> Self {
        Self { place: Some(Place { file: file.to_owned(), line }), ..self }
    }

    pub fn stands(&self, texts: &[(&str, &[u8])]) -> bool {
        let holds = |word: &String| texts.iter().any(|(_, text)| String::from_utf8_lossy(text).contains(word.as_str()));
        self.only_with.is_empty() || self.only_with.iter().any(holds)
    }

    pub fn finding(self) -> Finding {
        let Self { about, why, instead, place, function, subject, .. } = self;
        let (detail, instead) = (Some(why), Some(instead));
        Finding { kind: FindingKind::OtherProgram, function, place, text: about, detail, instead, subject, basis: None }
    }
}

/// The target, as the plug-in takes it.
#[derive(Debug, Clone, Serialize)]
pub struct MachineRequest {
    #[serde(flatten)]
    layout: machine::Layout,
    short_enums: bool,
    wraps: bool,
    strict_aliasing: bool,
    headers: Vec<Header>,
    wrapper: &'static str,
}

#[derive(Debug, Clone, Serialize)]
struct Header {
    name: String,
    text: String,
}

impl Choice {
    pub fn machine_request(&self) -> Option<MachineRequest> {
        self.machine.as_ref().map(|machine| MachineRequest {
            layout: machine.layout.clone(),
            short_enums: machine.short_enums,
            wraps: self.wraps,
            strict_aliasing: self
                .profiles
                .iter()
                .any(|profile| profile.build.switch("-fstrict-aliasing", "-fno-strict-aliasing") != Some(false)),
            headers: libc::headers(machine).into_iter().map(|(name, text)| Header { name, text }).collect(),
            wrapper: libc::WRAPPER,
        })
    }

    /// With the target's predefined macros in place of the preprocessor's own.
    pub fn prepared(&self, unit: &Unit) -> Unit {
        let profile = self.profile(&unit.build);
        let mut flags = vec!["-undef".to_owned()];
        if let Some(machine) = &self.machine {
            flags.push(if machine.layout.char_is_unsigned { "-funsigned-char" } else { "-fsigned-char" }.into());
            flags.extend(["-U__STDC_VERSION__", "-U__STDC_HOSTED__"].map(String::from));
            let macros = profile.macros.iter().filter(|(name, _)| *name != "__STDC__" && !name.starts_with("__has_"));
            flags.extend(macros.map(|(name, value)| format!("-D{name}={value}")));
        }
        flags.extend(profile.build.has_trigraphs().then(|| "-trigraphs".to_owned()));
        flags.extend(traits::flags(profile));
        let name = unit.name.as_ref().filter(|name| **name != unit.file);
        flags.extend(name.and_then(|name| arguments::renaming(&unit.file, name)));
        flags.extend(unit.flags.iter().cloned());
        Unit { flags, ..unit.clone() }
    }
}
