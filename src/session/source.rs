//! A file as it was loaded, and whether a new load would read the same.

use super::arguments::DIRECTORY_FLAGS;
use super::options::{LoadSpec, Units};
use super::staleness::Observation;
use crate::digest::sha256;
use crate::paths;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Source {
    pub file: String,
    pub sha256: String,
    pub(super) size: u64,
    pub(super) last_seen: Cell<Option<Observation>>,
}

/// Unlike the time of modification, it cannot be set back.
pub fn change_time(metadata: &fs::Metadata) -> Option<SystemTime> {
    let age = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    Some(SystemTime::UNIX_EPOCH + age)
}

impl Source {
    pub fn read(file: String) -> io::Result<(Self, Vec<u8>)> {
        let last_seen = Cell::new(Observation::fresh(&file));
        let bytes = paths::read_regular(&file)?;
        Ok((Self { sha256: sha256(&bytes), size: bytes.len() as u64, last_seen, file }, bytes))
    }

    pub fn changed_since(&self, moment: SystemTime) -> bool {
        let changed = fs::metadata(&self.file).ok().as_ref().and_then(change_time);
        changed.is_none_or(|changed| changed > moment && changed <= SystemTime::now())
    }

    /// The text that was loaded, if the file still holds it.
    pub fn text(&self) -> Option<Vec<u8>> {
        fs::metadata(&self.file).ok().filter(|metadata| metadata.size() == self.size)?;
        paths::read_regular(&self.file).ok().filter(|bytes| sha256(bytes) == self.sha256)
    }
}

/// A digest of what decides a load beside the text of its files: the flags, which a response file may hold; the
/// excluded files; and the headers and directories on the search path, where a new one may hide one that was read.
pub fn surroundings(spec: &LoadSpec, units: &Units, sources: &[Source], libc: &BTreeMap<String, String>) -> String {
    let flags = units.units.iter().flat_map(|unit| &unit.flags);
    let named = flags.filter_map(|flag| DIRECTORY_FLAGS.iter().find_map(|name| flag.strip_prefix(name)));
    let beside = sources.iter().filter_map(|source| Path::new(&source.file).parent());
    let searched: BTreeSet<PathBuf> = named.chain(["."]).map(Path::new).chain(beside).map(paths::absolute).collect();
    // `#include "sub/x.h"` is looked for in the `sub` of each.
    let spelled =
        searched.iter().flat_map(|below| searched.iter().filter_map(move |from| below.strip_prefix(from).ok()));
    let folders: BTreeSet<&Path> = spelled.chain(libc.keys().filter_map(|name| Path::new(name).parent())).collect();
    let listed = searched.iter().flat_map(|from| folders.iter().map(|folder| from.join(folder)));
    let entries = listed.flat_map(fs::read_dir).flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")).map(|it| it.path());
    let found: BTreeSet<_> = shown.filter(|path| path.extension() == Some("h".as_ref()) || path.is_dir()).collect();
    sha256(format!("{units:?} {:?} {found:?}", spec.options.excluded_files()))
}
