//! File names as users see them: relative to the working directory when they lie inside it.

use crate::failure::{Failure, Kind, Result};
use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io};

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_else(|_| "/".into()));

/// The working directory, which the server never leaves once `--root` has been followed.
pub fn root() -> &'static Path {
    &ROOT
}

pub fn absolute(path: impl AsRef<Path>) -> PathBuf {
    let mut result = PathBuf::new();
    for component in root().join(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => {
                // The parent of a link is that of its target.
                if result.is_symlink() {
                    result = result.canonicalize().unwrap_or(result);
                }
                result.pop();
            }
            other => result.push(other),
        }
    }
    result
}

pub fn shown(path: impl AsRef<Path>) -> String {
    let path = absolute(path);
    match path.strip_prefix(root()) {
        Ok(inside) if inside.as_os_str().is_empty() => ".".to_owned(),
        Ok(inside) if root() != Path::new("/") => inside.to_string_lossy().into_owned(),
        _ => path.to_string_lossy().into_owned(),
    }
}

/// Refuses a pipe or a device, whose reading might never end.
pub fn read_regular(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let path = absolute(path);
    if path.metadata()?.is_file() { fs::read(path) } else { Err(io::Error::other("it is not a regular file")) }
}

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
    use std::os::unix::fs::PermissionsExt;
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
