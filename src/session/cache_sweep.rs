//! Removes old entries of the proof cache. A goal without an entry is proved again.

use super::Step;
use crate::plan::CacheMode;
use crate::step;
use std::time::Duration;

const CLEANUP_AGE: Duration = Duration::from_secs(30 * 24 * 3600);

fn remove_old_entries(directory: &std::path::Path) {
    let list = |path: &std::path::Path| std::fs::read_dir(path).into_iter().flatten().flatten();
    for entry in list(directory).flat_map(|shard| list(&shard.path())) {
        if entry
            .metadata()
            .and_then(|metadata| metadata.modified())
            .is_ok_and(|time| time.elapsed().is_ok_and(|age| age > CLEANUP_AGE))
        {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

pub fn sweep_if_asked(mode: CacheMode) -> Step<()> {
    if mode != CacheMode::Cleanup {
        return step::done(());
    }
    Step::report("removing old cache entries").then(|session, ()| {
        let dir = session.scratch.proof_cache_dir()?;
        Ok(Step::aside(move || {
            remove_old_entries(&dir);
            Ok(())
        }))
    })
}
