//! Where files may be written, and how a reader never sees half of one.

use crate::failure::{Failure, Kind, Result};
use crate::paths::{absolute, root, shown};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub fn root_allows_no_write() -> Failure {
    Failure::new(Kind::Refused, "the project's root is /, which allows no write").hint("Start with --root DIR.")
}

/// Where a write to `path` would land, links followed; refused outside the working directory.
pub fn writable(path: impl AsRef<Path>) -> Result<PathBuf> {
    if root() == Path::new("/") {
        return Err(root_allows_no_write());
    }
    let asked = absolute(&path);
    let outside = || {
        let message = format!("{} is outside the working directory {}", path.as_ref().display(), root().display());
        Failure::new(Kind::Refused, message)
    };
    let existing = asked.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok()).ok_or_else(outside)?;
    let mut real = existing.canonicalize().map_err(|_| outside())?;
    real.extend(asked.strip_prefix(existing).map_err(|_| outside())?);
    if real.starts_with(root()) { Ok(real) } else { Err(outside()) }
}

/// An empty file beside `path`, with its permissions, to be filled and then take its place.
pub fn draft(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let directory = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(directory)?;
    let file = tempfile::Builder::new()
        .prefix(".draft-")
        .permissions(fs::Permissions::from_mode(0o666))
        .tempfile_in(directory)?;
    if let Ok(existing) = fs::metadata(path) {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok(file)
}

pub fn fill(mut draft: &fs::File, content: &[u8]) -> io::Result<()> {
    draft.write_all(content).and_then(|()| draft.sync_data())
}

/// Readers see the old content or the new, never a part.
pub fn write_atomically(path: &Path, content: &[u8]) -> Result<()> {
    draft(path)
        .and_then(|file| fill(file.as_file(), content).map(|()| file))
        .and_then(|file| file.persist(path).map(drop).map_err(|failure| failure.error))
        .map_err(|error| Failure::io(format!("write {}", shown(path)), error))
}
