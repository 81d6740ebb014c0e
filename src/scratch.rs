//! The server's private temporary directory, which is made on first use and goes with the server, and the cache's.

use crate::failure::{Failure, Result};
use crate::step::Lane;
use nix::sys::signal::kill;
use nix::unistd::{AccessFlags, Pid, Uid, access};
use std::cell::OnceCell;
use std::fs::{self, File};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const PREFIX: &str = "frama-c-mcp-";

/// Frama-C puts its temporary paths on a shell's command line unquoted.
fn base() -> PathBuf {
    let is_plain = |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/._-+".contains(&byte));
    let asked = std::env::temp_dir();
    let is_writable = asked.is_dir() && access(&asked, AccessFlags::W_OK).is_ok();
    let usable =
        asked.is_absolute() && is_writable && asked.to_str().is_some_and(|text| is_plain(text) && text.len() < 3000);
    // Frama-C reports paths without `..` or links.
    if usable {
        asked.canonicalize().ok().filter(|real| real.to_str().is_some_and(is_plain)).unwrap_or(asked)
    } else {
        "/tmp".into()
    }
}

#[derive(Debug, Default)]
pub struct Scratch {
    /// The lock tells a sweep in another process namespace that the directory is in use.
    made: OnceCell<(TempDir, File)>,
}

impl Scratch {
    pub fn path(&self) -> Result<&Path> {
        if let Some((directory, _)) = self.made.get() {
            return Ok(directory.path());
        }
        let made = create().map_err(|error| Failure::io(format!("make a directory in {}", base().display()), error))?;
        Ok(self.made.get_or_init(|| made).0.path())
    }

    /// Lasts as long as the server.
    pub fn subdirectory(&self, name: &str) -> Result<PathBuf> {
        let path = self.path()?.join(name);
        let made = fs::DirBuilder::new().recursive(true).mode(0o700).create(&path);
        made.map_err(|error| Failure::io(format!("make {}", path.display()), error))?;
        Ok(path)
    }

    /// The temporary files of the lane's Frama-C. Each load empties it.
    pub fn of_lane(&self, lane: &Lane) -> Result<PathBuf> {
        self.subdirectory(&lane_name(lane))
    }

    pub fn remove_lane(&self, lane: &Lane) {
        if let Some((directory, _)) = self.made.get() {
            let _ = fs::remove_dir_all(directory.path().join(lane_name(lane)));
        }
    }

    /// Outside the project, where whoever edits the project cannot plant a result. With no usable home, it lasts
    /// as long as the server.
    pub fn cache_dir(&self) -> Result<PathBuf> {
        let absolute = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let base = absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")));
        let usable = |directory: &PathBuf| {
            fs::DirBuilder::new().recursive(true).mode(0o700).create(directory).is_ok()
                && access(directory, AccessFlags::W_OK).is_ok()
        };
        match absolute("FRAMA_C_MCP_CACHE_DIR").or(base.map(|base| base.join("frama-c-mcp"))).filter(usable) {
            Some(directory) => Ok(directory),
            None => self.subdirectory("cache"),
        }
    }

    /// The only part of the cache that a child may write.
    pub fn proof_cache_dir(&self) -> Result<PathBuf> {
        Ok(self.cache_dir()?.join("proofs"))
    }

    /// Goes when it is dropped.
    pub fn fresh_dir(&self, purpose: &str) -> Result<TempDir> {
        TempDir::with_prefix_in(format!("{purpose}-"), self.subdirectory("")?)
            .map_err(|error| Failure::io("make a temporary directory", error))
    }
}

fn lane_name(lane: &Lane) -> String {
    match lane {
        Lane::Sandbox(id) => format!("sandbox-{id}"),
        other => format!("{other:?}").to_lowercase(),
    }
}

fn create() -> std::io::Result<(TempDir, File)> {
    let prefix = format!("{PREFIX}{}-", std::process::id());
    let directory =
        tempfile::Builder::new().prefix(&prefix).permissions(fs::Permissions::from_mode(0o700)).tempdir_in(base())?;
    let lock = File::open(directory.path())?;
    // Some file systems have no locks; the process number then decides alone.
    let _ = lock.try_lock();
    Ok((directory, lock))
}

/// Removes the directories of this user's servers that were killed.
pub fn sweep() {
    for entry in fs::read_dir(base()).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let owner = name
            .to_str()
            .and_then(|name| name.strip_prefix(PREFIX)?.split_once('-'))
            .filter(|(_, tail)| tail.len() == 6);
        let Some(pid) = owner.and_then(|(pid, _)| pid.parse().ok()).filter(|&pid| pid > 0) else { continue };
        let is_ours =
            entry.metadata().is_ok_and(|metadata| metadata.is_dir() && metadata.uid() == Uid::effective().as_raw());
        if is_ours && is_abandoned(&entry.path(), Pid::from_raw(pid)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// The number of a dead server may live on, as a zombie or another process. Its lock does not, and it takes that
/// before it writes anything.
fn is_abandoned(directory: &Path, owner: Pid) -> bool {
    let is_gone = kill(owner, None) == Err(nix::Error::ESRCH);
    let was_used = fs::read_dir(directory).is_ok_and(|mut entries| entries.next().is_some());
    (is_gone || was_used)
        && File::open(directory).is_ok_and(|file| match file.try_lock() {
            Ok(()) => true,
            Err(fs::TryLockError::WouldBlock) => false,
            Err(fs::TryLockError::Error(_)) => is_gone,
        })
}
