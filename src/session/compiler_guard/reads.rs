//! Refuses files that may not be read, and inputs and outputs that are too large.

use super::{Refusal, Result};
use crate::facts::Place;
use crate::paths;
use crate::session::options::{LoadSpec, Units};
use crate::session::preprocessor::includes;
use crate::session::preprocessor::markers::{file_of, markers, meanings};
use crate::session::project::LoadFailure;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// The largest amalgamations and register headers are under a fifth of this.
const MAX_MEBIBYTES: u64 = 128;

/// Macros and repeated headers may multiply what was read by this, beyond a fixed allowance.
const GROWTH: u64 = 8;
const GROWTH_ALLOWANCE_MEBIBYTES: u64 = 4;

/// Why the file is too large to be a source, if it is.
pub fn excess(file: &str) -> Option<String> {
    let size = paths::absolute(file).metadata().ok()?.len();
    (size > MAX_MEBIBYTES << 20)
        .then(|| format!("it has {} MiB, and a source may have {MAX_MEBIBYTES} MiB", size.div_ceil(1 << 20)))
}

/// A file that is too large is refused before anything reads it whole.
pub fn check_inputs(spec: &LoadSpec, units: &Units) -> std::result::Result<(), LoadFailure> {
    let unreadable =
        |file: String, why| LoadFailure::new(format!("cannot read {file}: {why}"), Some(Place { file, line: 1 }));
    let files = || units.units.iter().map(|unit| paths::shown(&unit.file));
    for file in files() {
        paths::check_readable(&file).map_err(|error| unreadable(file, error.to_string()))?;
    }
    let mut all = files().chain(spec.options.force_includes.iter().flatten().cloned());
    all.try_for_each(|file| excess(&file).map_or(Ok(()), |why| Err(unreadable(file, why))))
}

/// Where a byte of the preprocessor's output stands in the sources, by the last marker that started a line.
pub fn place_at(output: &[u8], offset: usize) -> Option<Place> {
    let earlier = markers(&output[..offset]);
    let (last, name) = earlier.iter().rev().filter(|it| it.starts_line).find_map(|it| Some((it, it.name?)))?;
    let breaks = output[last.offset..offset].iter().filter(|&&byte| byte == b'\n').count() as u32;
    let line = last.number.saturating_add(breaks).saturating_sub(1).max(1);
    (!name.starts_with(b"<")).then(|| Place { file: paths::shown(file_of(name)), line })
}

/// Refuses an output that names a file which may not be read, and gives the files that it enters.
fn check_names(output: &[u8]) -> Result<Vec<PathBuf>> {
    let (mut seen, mut entered, mut has_begun) = (BTreeSet::new(), BTreeSet::new(), false);
    for marker in markers(output) {
        let Some(name) = marker.name else { continue };
        let files = if seen.insert(name) { meanings(name) } else { BTreeSet::new() };
        for file in files.iter().filter(|file| file.exists() && !file.is_dir() && !includes::is_null(file)) {
            paths::check_readable(file)
                .map_err(|error| Refusal::unreadable(file, error).at(place_at(output, marker.offset)))?;
        }
        entered.extend((marker.enters() || !has_begun).then(|| file_of(name)));
        has_begun |= marker.starts_line;
    }
    Ok(entered.into_iter().filter(|file| file.is_file()).collect())
}

/// `listed` has the files that a successful run read. Gives those that the output enters.
pub fn check_output(text: &[u8], listed: Option<&[PathBuf]>) -> Result<Vec<PathBuf>> {
    let entered = check_names(text)?;
    let mut read = 0;
    for file in listed.unwrap_or(&entered).iter().filter(|file| !includes::is_null(file)) {
        read += paths::check_readable(file).map_err(|error| Refusal::unreadable(file, error))?.len();
    }
    if listed.is_some() && text.len() as u64 > (GROWTH_ALLOWANCE_MEBIBYTES << 20) + GROWTH * read {
        return Err(Refusal::new(format!(
            "macros or repeated headers expand {} KiB of source to {} KiB; the limit is {GROWTH} times the source, \
             plus {GROWTH_ALLOWANCE_MEBIBYTES} MiB",
            read.div_ceil(1 << 10),
            text.len() >> 10
        )));
    }
    Ok(entered)
}
