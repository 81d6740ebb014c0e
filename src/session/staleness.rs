//! Tells quickly which loaded files have changed on disk, by their stamps. Hashing much is kept off the event loop.
//! A `check` does not rely on this: it hashes every file again.

use super::Step;
use super::project::Project;
use super::source::{Source, change_time};
use crate::paths;
use crate::step::{Lane, done};
use serde::{Deserialize, Serialize};
use std::os::unix::fs::MetadataExt;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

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
        Some(Self { inode: metadata.ino(), size: metadata.size(), changed: change_time(&metadata)? })
    }

    fn is_settled(&self) -> bool {
        self.changed.elapsed().is_ok_and(|age| age > TICK)
    }
}

/// What was found when the file last had this stamp.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Observation {
    stamp: Stamp,
    is_stale: bool,
}

impl Observation {
    /// For a file that is about to be read.
    pub fn fresh(file: &str) -> Option<Self> {
        Stamp::of(file).filter(Stamp::is_settled).map(|stamp| Self { stamp, is_stale: false })
    }
}

impl Source {
    /// Whether it is stale, if that shows without reading it.
    fn is_stale_by_stamp(&self) -> Option<bool> {
        match Stamp::of(&self.file).filter(|stamp| stamp.size == self.size) {
            Some(stamp) => self.last_seen.get().filter(|seen| seen.stamp == stamp).map(|seen| seen.is_stale),
            None => Some(true),
        }
    }

    pub fn is_stale(&self) -> bool {
        self.is_stale_by_stamp().unwrap_or_else(|| {
            let (settled, is_stale) = (Stamp::of(&self.file).filter(Stamp::is_settled), self.text().is_none());
            self.last_seen.set(settled.map(|stamp| Observation { stamp, is_stale }));
            is_stale
        })
    }
}

/// The positions of the sources that must be read to be judged, when together they are too much for the loop.
fn large_and_touched(sources: &[Source]) -> Vec<usize> {
    let touched: Vec<usize> = (0..sources.len()).filter(|&at| sources[at].is_stale_by_stamp().is_none()).collect();
    if touched.iter().map(|&at| sources[at].size).sum::<u64>() > HASHED_ON_THE_LOOP { touched } else { Vec::new() }
}

/// Large files that were touched since the last `examine` count as stale.
fn stale(sources: &[Source]) -> Vec<String> {
    let unread = large_and_touched(sources);
    let is_stale = |(at, source): &(usize, &Source)| unread.binary_search(at).is_ok() || source.is_stale();
    sources.iter().enumerate().filter(is_stale).map(|(_, source)| source.file.clone()).collect()
}

/// Hashes the large files that were touched, so that `stale` knows of them.
fn examine_project(project: Rc<Project>) -> Step<()> {
    let (touched, examined) = (large_and_touched(&project.sources), Rc::clone(&project));
    if touched.is_empty() {
        return done(());
    }
    let observations = Step::aside(move || {
        let stamp = |at: usize| Some((at, Stamp::of(&examined.sources[at].file)?));
        let stamps: Vec<_> = touched.into_iter().filter_map(stamp).collect();
        std::thread::sleep(TICK);
        let observe =
            |(at, stamp): (usize, _)| (at, Observation { stamp, is_stale: examined.sources[at].text().is_none() });
        Ok(stamps.into_iter().map(observe).collect::<Vec<_>>())
    });
    // Should the fork fail, the files go on counting as stale.
    observations.finally(move |_, observations| {
        observations.into_iter().flatten().for_each(|(at, seen)| project.sources[at].last_seen.set(Some(seen)));
        Ok(done(()))
    })
}

/// Finds out which of the lane's sources are stale, if it has any.
pub fn examine(lane: &Lane) -> Step<()> {
    let lane = lane.clone();
    super::with_session(move |session| Ok(session.project(&lane).map_or(done(()), examine_project)))
}

impl Project {
    pub fn stale_sources(&self) -> Vec<String> {
        stale(&self.sources)
    }
}
