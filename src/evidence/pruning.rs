//! Bounds what piles up: receipts that nothing names, their marks, and the proof cache.

use super::store::StateDir;
use crate::evidence::is_sha256;
use crate::session::receipt::Receipt;
use crate::session::{Step, with_session};
use crate::step::done;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const RECEIPTS_KEPT: usize = 200;
const PROOF_CACHE_BYTES: u64 = 1 << 30;
const DAY: Duration = Duration::from_secs(24 * 3600);
/// How long a mark outlives its receipt, whose project may only have moved.
const MARK_GRACE: Duration = Duration::from_secs(30 * 24 * 3600);

struct Found {
    path: PathBuf,
    written: SystemTime,
    bytes: u64,
}

/// The newest first.
fn files(directory: &Path) -> Vec<Found> {
    let mut all = Vec::new();
    for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
        match entry.metadata() {
            Ok(metadata) if metadata.is_dir() => all.extend(files(&entry.path())),
            Ok(metadata) if metadata.is_file() => all.extend(metadata.modified().map(|written| {
                // A small file still takes a block.
                Found { path: entry.path(), written, bytes: metadata.len().next_multiple_of(4096) }
            })),
            _ => {}
        }
    }
    all.sort_by_key(|found| std::cmp::Reverse(found.written));
    all
}

fn prune_receipts(state: &Path, marks: &Path) {
    // A conclusion that is being stored holds the lock, and may be about to name a receipt.
    let Some(_lock) = File::open(state).ok().filter(|directory| directory.try_lock().is_ok()) else { return };
    let (receipts, others): (Vec<Found>, Vec<Found>) =
        files(state).into_iter().partition(|found| found.path.starts_with(state.join("receipts")));
    let Ok(texts) = others.iter().map(|found| fs::read(&found.path)).collect::<Result<Vec<_>, _>>() else { return };
    let named: BTreeSet<&[u8]> = texts.iter().flat_map(|text| text.split(|byte| !byte.is_ascii_hexdigit())).collect();
    let digest = |found: &Found| Some(found.path.file_name()?.to_str()?.strip_suffix(".json")?.to_owned());
    let digests =
        receipts.iter().filter_map(|found| Some((digest(found).filter(|name| is_sha256(name))?, &found.path)));
    for (digest, path) in digests.filter(|(digest, _)| !named.contains(digest.as_bytes())).skip(RECEIPTS_KEPT) {
        let receipt = fs::read(path).ok().and_then(|bytes| serde_json::from_slice::<Receipt>(&bytes).ok());
        // Release 1 recorded no target, and promised to keep its receipts.
        if receipt.is_some_and(|receipt| receipt.subject.target.is_some()) {
            let _ = (fs::remove_file(path), fs::remove_file(marks.join(digest)));
        }
    }
}

fn prune_cache(cache: &Path) {
    let mut used = 0;
    for found in files(&cache.join("proofs")) {
        used += found.bytes;
        if used > PROOF_CACHE_BYTES {
            let _ = fs::remove_file(found.path);
        }
    }
    // A receipt's mark holds the receipt's path. Those of conclusions, and all of release 1, are empty.
    let is_old = |found: &Found| found.written.elapsed().is_ok_and(|age| age > MARK_GRACE);
    for mark in files(&cache.join("made")).into_iter().filter(is_old) {
        if fs::read_to_string(&mark.path).is_ok_and(|receipt| !receipt.is_empty() && !Path::new(&receipt).exists()) {
            let _ = fs::remove_file(mark.path);
        }
    }
}

/// The cache is due once a day, and receipts at each fiftieth past their bound. A failure costs only disk.
pub fn if_due() -> Step<()> {
    let pruned = with_session(|session| {
        let (state, cache) = (StateDir::open()?.path(""), session.scratch.cache_dir()?);
        let receipts = fs::read_dir(state.join("receipts")).map_or(0, Iterator::count);
        let receipts_are_due = receipts > RECEIPTS_KEPT && (receipts % 50 == 0 || receipts > 2 * RECEIPTS_KEPT);
        let stamp = cache.join("pruned");
        let age = fs::metadata(&stamp).and_then(|stamp| stamp.modified()).ok().and_then(|time| time.elapsed().ok());
        let cache_is_due = age.is_none_or(|age| age > DAY) && fs::write(&stamp, "").is_ok();
        if !receipts_are_due && !cache_is_due {
            return Ok(done(()));
        }
        Ok(Step::aside(move || {
            prune_receipts(&state, &cache.join("made"));
            if cache_is_due {
                prune_cache(&cache);
            }
            Ok(())
        }))
    });
    pruned.finally(|_, _| Ok(done(())))
}
