//! Looks for programs.

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

/// The directories that a variable lists. A relative one would lie in the checked repository, and is left out.
pub fn directories_in(variable: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(variable).unwrap_or_default();
    std::env::split_paths(&list).filter(|directory| directory.is_absolute()).collect()
}

pub fn path_directories() -> Vec<PathBuf> {
    directories_in("PATH")
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

pub fn find_in(directories: &[PathBuf], name: &str) -> Option<PathBuf> {
    directories.iter().map(|directory| directory.join(name)).find(|path| is_executable(path))
}

/// Changes when the file is replaced.
pub fn stamp(path: &Path) -> String {
    let version =
        path.metadata().map(|metadata| (metadata.size(), metadata.mtime(), metadata.mtime_nsec(), metadata.ino()));
    format!("{} {:?}\n", path.display(), version.ok())
}
