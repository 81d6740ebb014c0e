//! File names as users see them: relative to the working directory when they lie inside it.
//! Also what may be read outside it.

use std::io::Read;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Component, Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::{fs, io};

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_else(|_| "/".into()));

/// With their links resolved.
static ALLOWED_OUTSIDE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Sources, headers, the fragments that they include, and the grammars that `#line` names.
const C_ENDINGS: [&str; 8] = ["c", "h", "i", "inc", "inl", "def", "y", "l"];
const SYSTEM_HEADERS: [&str; 2] = ["/usr/include", "/usr/local/include"];
/// No input is read beyond this. A sparse file costs a repository nothing.
const LARGEST_MEBIBYTES: u64 = 1024;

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

/// The path with the links of its existing part resolved.
fn resolved(path: &Path) -> PathBuf {
    let real = |start: &Path| {
        let mut real = start.canonicalize().ok()?;
        real.extend(path.strip_prefix(start).ok()?);
        Some(real)
    };
    path.ancestors().find_map(real).unwrap_or_else(|| path.to_owned())
}

/// Lets files of any kind at or below the path be read. Only the user and the server itself may ask for this.
pub fn allow_reading(path: impl AsRef<Path>) {
    let (real, mut allowed) =
        (resolved(&absolute(path)), ALLOWED_OUTSIDE.lock().unwrap_or_else(PoisonError::into_inner));
    if !allowed.contains(&real) {
        allowed.push(real);
    }
}

pub fn allowed_outside() -> Vec<PathBuf> {
    ALLOWED_OUTSIDE.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// By its name alone. Nothing is inside `/`, where some clients start a server that is given no root.
pub fn is_inside_root(path: impl AsRef<Path>) -> bool {
    root() != Path::new("/") && absolute(path).starts_with(root())
}

/// Refuses a file that the repository has no business with, and a pipe or a device, whose reading might never end.
pub fn check_readable(path: impl AsRef<Path>) -> io::Result<fs::Metadata> {
    let asked = absolute(path);
    let metadata = asked.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let real = asked.canonicalize()?;
    let is_c = real.extension().is_some_and(|ending| C_ENDINGS.iter().any(|c| ending.eq_ignore_ascii_case(c)));
    if is_c
        || is_inside_root(&real)
        || SYSTEM_HEADERS.iter().any(|directory| real.starts_with(directory))
        || allowed_outside().iter().any(|allowed| real.starts_with(allowed))
    {
        return Ok(metadata);
    }
    let (name, real) = (shown(&asked), real.to_string_lossy());
    let subject = if name == real { name } else { format!("{name} is a link to {real}, which") };
    let why =
        format!("{subject} is outside the root and is no C source or header; to allow it, use --allow-read {real}");
    Err(io::Error::new(io::ErrorKind::PermissionDenied, why))
}

/// The one way to read a file that a repository or a tool call may have named.
pub fn read_regular(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let (size, mut bytes) = (check_readable(&path)?.len(), Vec::new());
    if size > LARGEST_MEBIBYTES << 20 {
        return Err(io::Error::other(format!("it has more than {LARGEST_MEBIBYTES} MiB")));
    }
    // Opening would wait for ever if a pipe had just taken the file's place.
    let mut file = fs::File::options().read(true).custom_flags(nix::libc::O_NONBLOCK).open(absolute(path))?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}
