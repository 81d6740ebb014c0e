//! The machine and dialect that the sources are compiled for.

pub(crate) mod confirm;
pub(super) mod host;
pub(super) mod libc;
pub mod machine;
pub(super) mod outline;
pub(super) mod trace;

use super::compile_db;
use super::options::Unit;
use super::other_targets::{flags::Build, platform::Platform};
use crate::facts::{Finding, FindingKind, Place};
use machine::{Machine, Macros};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// `list` has spaces between its items, and a final `*` in one stands for any ending.
pub fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|item| item.strip_suffix('*').map_or(item == word, |start| word.starts_with(start)))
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

    pub fn at(self, file: &str, line: u32) -> Self {
        Self { place: Some(Place { file: file.to_owned(), line }), ..self }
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
    pub layout: machine::Layout,
    pub short_enums: bool,
    pub wraps: bool,
    pub strict_aliasing: bool,
    pub headers: Vec<libc::Header>,
    pub wrapper: &'static str,
}

impl MachineRequest {
    pub fn new(machine: &Machine, departures: &libc::Departures) -> Self {
        Self {
            layout: machine.layout.clone(),
            short_enums: machine.short_enums,
            wraps: false,
            strict_aliasing: true,
            headers: libc::headers(machine, departures),
            wrapper: libc::WRAPPER,
        }
    }
}

/// One way in which files are compiled.
#[derive(Debug, Clone, Default)]
pub struct Profile {
    pub build: Build,
    /// `None` for a target that is not built in.
    pub platform: Option<Platform>,
    /// The real compiler, and the flags that make it build this way.
    pub compiler: Option<(PathBuf, Vec<String>)>,
    pub macros: Macros,
    /// What our preprocessor needs beside the macros.
    pub flags: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Choice {
    pub target: Target,
    /// One of Frama-C's own.
    pub machdep: String,
    /// How the target differs from that; `None` when it is taken as it is.
    pub machine: Option<MachineRequest>,
    pub profiles: Vec<Profile>,
    /// The host's compiler alone described it.
    pub is_host: bool,
    /// The user named the compiler, so its failure to answer is reported.
    pub compiler_is_named: bool,
    pub doubts: Vec<Doubt>,
}

impl Choice {
    pub fn profile(&self, build: &Build) -> &Profile {
        self.profiles.iter().find(|profile| profile.build == *build).unwrap_or(&self.profiles[0])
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
        flags.extend(profile.flags.iter().cloned());
        flags.extend(unit.name.as_ref().and_then(|name| compile_db::renaming(&unit.file, name)));
        flags.extend(unit.flags.iter().cloned());
        Unit { flags, ..unit.clone() }
    }
}
