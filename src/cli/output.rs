//! The files that the command line writes. Each may replace only a file of its own kind: in `--receipt *.c` the shell
//! makes a source the output.

use crate::evidence::baseline;
use crate::failure::{Failure, Kind, Result};
use crate::session::receipt;
use crate::{json, paths, writes};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::fs;
use std::path::PathBuf;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Receipt,
    /// A merge must not replace a shard's receipt, which may be its input.
    MergedReceipt,
    Baseline,
    Plugin,
    Replay,
}

#[derive(Deserialize)]
struct Head {
    schema: String,
    shard: Option<IgnoredAny>,
}

impl Content {
    fn noun(self) -> &'static str {
        match self {
            Self::Receipt => "a receipt",
            Self::MergedReceipt => "the receipt of a whole run",
            Self::Baseline => "a baseline",
            Self::Plugin => "a compiled plug-in",
            Self::Replay => "a replay",
        }
    }

    fn is_in(self, name: &str, bytes: &[u8]) -> bool {
        let head = || json::parse::<Head>(bytes);
        match self {
            Self::Receipt => head().is_ok_and(|head| head.schema.starts_with(receipt::KIND)),
            Self::MergedReceipt => head().is_ok_and(|it| it.schema.starts_with(receipt::KIND) && it.shard.is_none()),
            Self::Baseline => head().is_ok_and(|head| head.schema.starts_with(baseline::KIND)),
            Self::Plugin => name.ends_with(".cmxs"),
            Self::Replay => bytes.starts_with(super::replay::MARK.as_bytes()),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Output(pub PathBuf);

impl Output {
    /// `flag` names it in a refusal. An empty file, as `mktemp` makes, may be replaced too.
    pub fn new(flag: &str, name: &str, content: Content) -> Result<Self> {
        let path = paths::absolute(name);
        let is_replaceable = |bytes: Vec<u8>| bytes.is_empty() || content.is_in(name, &bytes);
        let why = if content != Content::Replay && (name.ends_with(".c") || name.ends_with(".h")) {
            "is named like a C file".to_owned()
        } else if path.exists() && !(path.is_file() && fs::read(&path).is_ok_and(is_replaceable)) {
            format!("exists and is not {}", content.noun())
        } else {
            return Ok(Self(path));
        };
        Err(Failure::new(Kind::Refused, format!("{flag}: {name} {why}, so nothing was written"))
            .hint(format!("The word after {flag} is the file to write: give it a name of its own.")))
    }

    /// So that a run that fails leaves no earlier result behind, for a later step to take for its own.
    pub fn remove(&self) -> Result<()> {
        match fs::remove_file(&self.0) {
            Err(error) if self.0.exists() => Err(Failure::io(format!("remove {}", paths::shown(&self.0)), error)),
            _ => Ok(()),
        }
    }

    pub fn write(&self, text: &str) -> Result<()> {
        writes::write_atomically(&self.0, text.as_bytes())
    }
}
