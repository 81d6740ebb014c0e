//! The state directory, `.frama-c-mcp/`: receipts and conclusions, under a format version.

use crate::evidence::is_sha256;
use crate::failure::{Failure, Kind, Result};
use crate::session::receipt::Receipt;
use crate::session::saved_work::read_file;
use crate::session::{Session, Step};
use crate::step::{done, to_json};
use crate::{json, paths, writes};
use serde::de::DeserializeOwned;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub const FORMAT: u32 = 1;
const DEFAULT: &str = ".frama-c-mcp";

pub struct StateDir(PathBuf);

/// What reading a stored file gave.
pub enum Stored<T> {
    Absent,
    Whole(T),
    /// It was corrupt; the text says where it is now.
    SetAside(String),
}

/// Renames a corrupt file to a name that nothing else has.
fn set_aside(path: &Path, why: impl std::fmt::Display) -> String {
    let free = (1..).map(|n| PathBuf::from(format!("{}.corrupt-{n}", path.display()))).find(|name| !name.exists());
    let outcome = match free.map(|name| fs::rename(path, &name).map(|()| name)) {
        Some(Ok(name)) => format!("it is kept as {}", paths::shown(name)),
        _ => "it could not be moved aside".to_owned(),
    };
    format!("{} is corrupt ({why}); {outcome}", paths::shown(path))
}

impl StateDir {
    /// Creates nothing. A directory that a later release wrote is refused.
    pub fn open() -> Result<Self> {
        let asked = std::env::var_os("FRAMA_C_MCP_STATE_DIR").filter(|path| !path.is_empty());
        let state = Self(paths::absolute(asked.as_deref().unwrap_or(DEFAULT.as_ref())));
        let refuse = |why: String| {
            Failure::new(Kind::Refused, format!("{} {why}; nothing in it was touched", paths::shown(&state.0)))
        };
        if let Some(why) = state.stray_link().filter(|_| asked.is_none()) {
            return Err(refuse(why).hint("Remove the link, or set FRAMA_C_MCP_STATE_DIR to another directory."));
        }
        let text = match read_file(&state.path("format")) {
            Ok(text) => text,
            Err(error) if error.kind() == ErrorKind::InvalidInput => Vec::new(),
            Err(_) => return Ok(state),
        };
        match String::from_utf8_lossy(&text).trim().parse::<u32>() {
            Ok(format) if format <= FORMAT => Ok(state),
            Ok(format) => Err(refuse(format!("has the newer format {format}, and this release knows format {FORMAT}"))
                .hint("Upgrade frama-c-mcp, or set FRAMA_C_MCP_STATE_DIR to another directory.")),
            Err(_) => Err(refuse("has a corrupt `format` file".into())
                .hint(format!("If this release wrote the directory, put {FORMAT} in that file."))),
        }
    }

    /// The directory may come with a repository, whose links would lead reads and writes anywhere.
    fn stray_link(&self) -> Option<String> {
        if self.0.is_symlink() && !self.0.canonicalize().is_ok_and(|real| real.starts_with(paths::root())) {
            return Some("is a link out of the project's root".into());
        }
        let link = fs::read_dir(&self.0).ok()?.flatten().find(|entry| entry.path().is_symlink())?;
        Some(format!("holds a link, {}", link.file_name().to_string_lossy()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn create(&self) -> Result<()> {
        if self.0.parent() == Some(Path::new("/")) && self.0.ends_with(DEFAULT) {
            return Err(writes::root_allows_no_write());
        }
        let format = self.path("format");
        if format.exists() { Ok(()) } else { writes::write_atomically(&format, format!("{FORMAT}\n").as_bytes()) }
    }

    /// Keeps other servers from changing the directory until the file is dropped. The holder must wait for nothing.
    pub fn lock(self) -> Result<Step<(Self, File)>> {
        self.create()?;
        let path = self.0.clone();
        let failed = |path: &Path, error| Failure::io(format!("lock {}", paths::shown(path)), error);
        let directory = File::open(&path).map_err(|error| failed(&path, error))?;
        match directory.try_lock() {
            Ok(()) => Ok(done((self, directory))),
            Err(TryLockError::Error(error)) => Err(failed(&path, error)),
            Err(TryLockError::WouldBlock) => {
                let freed = Step::aside(move || File::open(&path).and_then(|d| d.lock()).map_err(|e| failed(&path, e)));
                Ok(Step::report("waiting for the state directory's lock").and(freed).then(|_, ()| self.lock()))
            }
        }
    }

    pub fn write(&self, name: &str, value: &impl serde::Serialize) -> Result<String> {
        self.create()?;
        writes::write_atomically(&self.path(name), format!("{}\n", to_json(value)).as_bytes())?;
        Ok(paths::shown(self.path(name)))
    }

    pub fn read<T: DeserializeOwned>(&self, name: &str, is_sound: impl FnOnce(&T) -> bool) -> Result<Stored<T>> {
        let path = self.path(name);
        match read_file(&path).map(|bytes| json::parse(&bytes)) {
            Ok(Ok(value)) => Ok(if is_sound(&value) {
                Stored::Whole(value)
            } else {
                Stored::SetAside(set_aside(&path, "it was edited"))
            }),
            Ok(Err(error)) => Ok(Stored::SetAside(set_aside(&path, error))),
            Err(error) if error.kind() == ErrorKind::InvalidInput => Ok(Stored::SetAside(set_aside(&path, error))),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Stored::Absent),
            Err(error) => Err(Failure::io(format!("read {}", paths::shown(&path)), error)),
        }
    }
}

fn receipt_name(sha256: &str) -> String {
    format!("receipts/{sha256}.json")
}

fn read_receipt(state: &StateDir, sha256: &str) -> Result<Stored<Receipt>> {
    state.read(&receipt_name(sha256), |receipt: &Receipt| receipt.sha256 == sha256 && receipt.is_intact())
}

/// Anyone can compute a digest. What this user's servers really made is marked in the cache, outside the project.
fn mark_path(session: &Session, digest: &str) -> Result<PathBuf> {
    Ok(session.scratch.cache_dir()?.join("made").join(digest))
}

pub fn mark_as_ours(session: &Session, digest: &str) -> Result<()> {
    write_mark(session, digest, Path::new(""))
}

fn write_mark(session: &Session, digest: &str, file: &Path) -> Result<()> {
    let path = mark_path(session, digest)?;
    let marked = path
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&path, file.as_os_str().as_encoded_bytes()));
    marked.map_err(|error| Failure::io(format!("write {}", path.display()), error))
}

pub fn is_ours(session: &Session, digest: &str) -> bool {
    session.receipts.iter().any(|receipt| receipt.sha256 == digest)
        || (is_sha256(digest) && mark_path(session, digest).is_ok_and(|path| path.exists()))
}

/// The receipt's file, or why it has none.
pub fn keep_receipt(session: &Session, receipt: &Receipt) -> Result<String> {
    let (state, name) = (StateDir::open()?, receipt_name(&receipt.sha256));
    // Without the mark, only a later session would refuse the receipt.
    let _ = write_mark(session, &receipt.sha256, &state.path(&name));
    match read_receipt(&state, &receipt.sha256)? {
        Stored::Whole(_) => Ok(paths::shown(state.path(&name))),
        Stored::Absent | Stored::SetAside(_) => state.write(&name, receipt),
    }
}

pub fn find_receipt(session: &Session, sha256: &str) -> Result<Rc<Receipt>> {
    if let Some(receipt) = session.receipts.iter().find(|receipt| receipt.sha256 == sha256) {
        return Ok(Rc::clone(receipt));
    }
    if !is_sha256(sha256) {
        return Err(Failure::argument(format!("{:?} is not a receipt's sha256", crate::words::clip(sha256, 80))));
    }
    match read_receipt(&StateDir::open()?, sha256)? {
        Stored::Whole(receipt) => Ok(Rc::new(receipt)),
        Stored::SetAside(report) => Err(Failure::new(Kind::Refused, report)),
        Stored::Absent => Err(Failure::new(Kind::NotFound, format!("no receipt has the sha256 {sha256}"))
            .hint("Use `proof_receipt.sha256` from check or run_wp.")),
    }
}
