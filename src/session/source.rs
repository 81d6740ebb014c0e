//! A file as it was loaded, and whether it still is so. Hashing much is kept off the event loop.

use super::Step;
use super::project::Project;
use crate::digest::sha256;
use crate::paths;
use crate::step::done;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

/// The largest amalgamations and register headers are under a fifth of this.
pub const MAX_MEBIBYTES: u64 = 128;
/// Hashing this much takes a few milliseconds.
const HASHED_ON_THE_LOOP: u64 = 1 << 20;
/// A write within the same tick of the file system's clock would leave a stamp as it is.
const TICK: Duration = Duration::from_millis(20);

/// Tells an untouched file without reading it. The change time cannot be set back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Stamp {
    inode: u64,
    size: u64,
    changed: SystemTime,
}

impl Stamp {
    fn of(file: &str) -> Option<Self> {
        let metadata = paths::absolute(file).metadata().ok()?;
        let changed = SystemTime::UNIX_EPOCH
            + Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
        Some(Self { inode: metadata.ino(), size: metadata.size(), changed })
    }

    fn is_settled(&self) -> bool {
        self.changed.elapsed().is_ok_and(|age| age > TICK)
    }
}

/// What was found when the file last had this stamp.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Sighting {
    stamp: Stamp,
    is_stale: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Source {
    pub file: String,
    pub sha256: String,
    size: u64,
    last_seen: Cell<Option<Sighting>>,
}

/// Why the file is too large to be a source, if it is.
pub fn excess(file: &str) -> Option<String> {
    let size = Stamp::of(file)?.size;
    (size > MAX_MEBIBYTES << 20)
        .then(|| format!("it has {} MiB, and a source may have {MAX_MEBIBYTES} MiB", size.div_ceil(1 << 20)))
}

impl Source {
    pub fn read(file: String) -> io::Result<(Self, Vec<u8>)> {
        let settled = Stamp::of(&file).filter(Stamp::is_settled);
        let bytes = paths::read_regular(&file)?;
        let last_seen = Cell::new(settled.map(|stamp| Sighting { stamp, is_stale: false }));
        Ok((Self { sha256: sha256(&bytes), size: bytes.len() as u64, last_seen, file }, bytes))
    }

    pub fn changed_since(&self, moment: SystemTime) -> bool {
        Stamp::of(&self.file).is_none_or(|stamp| stamp.changed > moment && stamp.changed <= SystemTime::now())
    }

    /// The text that was loaded, if the file still holds it.
    pub fn text(&self) -> Option<Vec<u8>> {
        Stamp::of(&self.file).filter(|stamp| stamp.size == self.size)?;
        paths::read_regular(&self.file).ok().filter(|bytes| sha256(bytes) == self.sha256)
    }

    /// Whether it is stale, if that shows without reading it.
    fn at_a_glance(&self) -> Option<bool> {
        match Stamp::of(&self.file).filter(|stamp| stamp.size == self.size) {
            Some(stamp) => self.last_seen.get().filter(|seen| seen.stamp == stamp).map(|seen| seen.is_stale),
            None => Some(true),
        }
    }

    pub fn is_stale(&self) -> bool {
        self.at_a_glance().unwrap_or_else(|| {
            let (settled, is_stale) = (Stamp::of(&self.file).filter(Stamp::is_settled), self.text().is_none());
            self.last_seen.set(settled.map(|stamp| Sighting { stamp, is_stale }));
            is_stale
        })
    }
}

/// The positions of the sources that must be read to be judged, when together they are too much for the loop.
fn heavy_doubts(sources: &[Source]) -> Vec<usize> {
    let doubts: Vec<usize> = (0..sources.len()).filter(|&at| sources[at].at_a_glance().is_none()).collect();
    if doubts.iter().map(|&at| sources[at].size).sum::<u64>() > HASHED_ON_THE_LOOP { doubts } else { Vec::new() }
}

/// Large files that were touched since the last `examine` count as stale.
pub fn stale(sources: &[Source]) -> Vec<String> {
    let unread = heavy_doubts(sources);
    let is_stale = |(at, source): &(usize, &Source)| unread.binary_search(at).is_ok() || source.is_stale();
    sources.iter().enumerate().filter(is_stale).map(|(_, source)| source.file.clone()).collect()
}

/// Hashes the large files that were touched, so that `stale` knows of them.
pub fn examine(project: Rc<Project>) -> Step<()> {
    let (doubts, examined) = (heavy_doubts(&project.sources), Rc::clone(&project));
    if doubts.is_empty() {
        return done(());
    }
    let sightings = Step::aside(move || {
        let stamp = |at: usize| Some((at, Stamp::of(&examined.sources[at].file)?));
        let stamps: Vec<_> = doubts.into_iter().filter_map(stamp).collect();
        std::thread::sleep(TICK);
        let sight = |(at, stamp): (usize, _)| (at, Sighting { stamp, is_stale: examined.sources[at].text().is_none() });
        Ok(stamps.into_iter().map(sight).collect::<Vec<_>>())
    });
    // Should the fork fail, the files go on counting as stale.
    sightings.finally(move |_, sightings| {
        sightings.into_iter().flatten().for_each(|(at, seen)| project.sources[at].last_seen.set(Some(seen)));
        Ok(done(()))
    })
}
