//! What the user's program and its compiler may read. Their output goes back to the caller, so it is little.

use crate::paths;
use crate::toolchain::{Toolchain, search};
use std::path::{Path, PathBuf};

const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];

/// A prefix may be a home directory, so only these parts of it are opened, and those named after the target.
const PARTS_OF_A_PREFIX: [&str; 6] = ["bin", "sbin", "lib", "lib64", "libexec", "include"];
const TARGET_PART: &str = "x86_64-";

const SYSTEM_DATA: [&str; 10] = [
    "/usr/share",
    "/nix/store",
    "/gnu/store",
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/etc/localtime",
    "/etc/ocamlfind.conf",
    "/etc/ocamlfind.conf.d",
    "/sys/devices/system/cpu",
];

fn parts(prefix: &Path) -> Vec<PathBuf> {
    let is_part = |name: &str| PARTS_OF_A_PREFIX.contains(&name) || name.starts_with(TARGET_PART);
    let entries = std::fs::read_dir(prefix).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_name().to_str().is_some_and(is_part)).map(|entry| entry.path()).collect()
}

/// The system's programs and libraries, the C compiler's and Frama-C's.
pub fn software(Toolchain { frama_c, c_compiler, .. }: &Toolchain) -> Vec<PathBuf> {
    let with_target = |program: &PathBuf| [program.canonicalize().unwrap_or_else(|_| program.clone()), program.clone()];
    let programs: Vec<PathBuf> = [c_compiler, &frama_c.path].into_iter().flat_map(with_target).collect();
    let own_prefixes = programs.iter().filter_map(|program| program.parent()?.parent());
    let prefixes: std::collections::BTreeSet<&Path> = own_prefixes.chain(SYSTEM_PREFIXES.map(Path::new)).collect();
    let mut paths: Vec<PathBuf> = prefixes.into_iter().flat_map(parts).collect();
    paths.extend(SYSTEM_DATA.map(PathBuf::from));
    paths.extend(["LD_LIBRARY_PATH", "LIBRARY_PATH"].into_iter().flat_map(search::directories_in));
    paths.extend([frama_c.lib_dir.clone(), frama_c.share_dir.clone()]);
    [paths, programs].concat()
}

/// The root, unless the server was started in `/`, and what the user allowed. The server also lets itself read its
/// temporary directory, which holds other calls' files.
pub fn of_the_user(servers_temporary: &Path) -> Vec<PathBuf> {
    let root = Some(paths::root().to_owned()).filter(|root| paths::is_inside_root(root));
    let temporary = servers_temporary.canonicalize().unwrap_or_else(|_| servers_temporary.to_owned());
    paths::allowed_outside().into_iter().filter(|path| *path != temporary).chain(root).collect()
}
