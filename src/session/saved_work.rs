//! A server's annotations and sandboxes, in a file of its own that outlives it. Its layout is a stored format.

use super::Session;
use super::options::LoadSpec;
use crate::failure::{Failure, Result};
use crate::plan::annotation::Entry;
use crate::step::{Lane, to_json};
use crate::{json, paths, writes};
use nix::fcntl::OFlag;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

const SCHEMA: &str = "frama-c-mcp.work.v1";

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedLane {
    pub load: LoadSpec,
    pub annotations: Vec<Entry>,
    pub focus: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedWork {
    schema: String,
    pub main: SavedLane,
    pub sandboxes: BTreeMap<String, SavedLane>,
    /// Inline `source`, whose file goes with the server.
    pub source: Option<String>,
}

impl SavedWork {
    fn of(session: &Session) -> Option<Self> {
        let saved = |lane: Lane| {
            let workspace = session.workspaces.get(&lane)?;
            let annotations = workspace.journal.parked.iter().chain(&workspace.journal.entries).cloned().collect();
            Some(SavedLane { load: workspace.spec.clone(), annotations, focus: workspace.focus.clone() })
        };
        let sandbox = |id: &str| Some((id.to_owned(), saved(Lane::Sandbox(id.into()))?));
        let sandboxes: BTreeMap<_, _> = session.sandbox_ids().into_iter().filter_map(sandbox).collect();
        let main = saved(Lane::Main).filter(|main| !main.annotations.is_empty() || !sandboxes.is_empty())?;
        let is_inline = |file: &PathBuf| session.scratch.path().is_ok_and(|scratch| file.starts_with(scratch));
        let inline = main.load.files.first().map(paths::absolute).filter(is_inline);
        Some(Self {
            schema: SCHEMA.into(),
            main,
            sandboxes,
            source: inline.and_then(|file| fs::read_to_string(file).ok()),
        })
    }
}

/// A file of the state directory. A repository may have put a link or a pipe in its place.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    match path.symlink_metadata()?.is_file() {
        true => fs::read(path),
        false => Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file")),
    }
}

/// The file, and the lock beside it that shows its server to be alive.
#[derive(Debug)]
pub struct Claim {
    file: PathBuf,
    _lock: File,
}

impl Claim {
    fn take(file: PathBuf) -> std::io::Result<Self> {
        let no_link_or_wait = (OFlag::O_NOFOLLOW | OFlag::O_NONBLOCK).bits();
        let lock = File::options()
            .create(true)
            .append(true)
            .custom_flags(no_link_or_wait)
            .open(file.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { file, _lock: lock })
    }

    pub fn discard(self) {
        let _ = (fs::remove_file(&self.file), fs::remove_file(self.file.with_extension("lock")));
    }
}

/// This server's file, and the text that it holds.
#[derive(Debug, Default)]
pub struct Keeper(RefCell<Option<(Claim, String)>>);

/// Writes what has changed. `directory` is asked for only when there is something to keep.
pub fn save(session: &Session, directory: impl FnOnce() -> Result<PathBuf>) -> Result<()> {
    let mut kept = session.keeper.0.borrow_mut();
    let Some(text) = SavedWork::of(session).map(|work| format!("{}\n", to_json(&work))) else {
        kept.take().into_iter().for_each(|(claim, _)| claim.discard());
        return Ok(());
    };
    if kept.as_ref().is_none_or(|(claim, _)| !claim.file.with_extension("lock").exists()) {
        let directory = directory()?;
        let name = session.scratch.path()?.file_name().unwrap_or_default();
        let claim =
            fs::create_dir_all(&directory).and_then(|()| Claim::take(directory.join(name).with_extension("json")));
        *kept = Some((
            claim.map_err(|error| Failure::io(format!("write in {}", paths::shown(&directory)), error))?,
            String::new(),
        ));
    }
    if let Some((claim, written)) = kept.as_mut().filter(|(_, written)| *written != text) {
        writes::write_atomically(&claim.file, text.as_bytes())?;
        *written = text;
    }
    Ok(())
}

/// The files of the servers that have ended, the latest first. Each is claimed until it is dropped.
pub fn abandoned(directory: &Path) -> impl Iterator<Item = (Claim, Result<SavedWork>)> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> = entries.filter(|file| file.extension().is_some_and(|kind| kind == "json")).collect();
    files.sort_by_cached_key(|file| std::cmp::Reverse(file.metadata().and_then(|found| found.modified()).ok()));
    files.into_iter().filter_map(|file| Claim::take(file).ok()).map(|claim| {
        let unreadable = |why: String| Failure::io(format!("read {}", paths::shown(&claim.file)), why);
        let bytes = read_file(&claim.file).map_err(|error| error.to_string());
        let work = match bytes.and_then(|bytes| json::parse::<SavedWork>(&bytes)) {
            Ok(work) if work.schema != SCHEMA => Err(unreadable(format!("its schema is not {SCHEMA}"))),
            read => read.map_err(unreadable),
        };
        (claim, work)
    })
}
