//! The variables that children inherit: those that locate installed software or choose a locale.
//!
//! The others may hold secrets. Some would also change what is analysed with no trace in a receipt or a cache key
//! (`CPATH`, `NIX_CFLAGS_COMPILE`, `FRAMAC_SHARE`, `WHY3DATA`), or make a compiler write files (`DEPENDENCIES_OUTPUT`).

use std::ffi::{OsStr, OsString};

/// Lists of directories. A relative or empty entry would name the checked repository, in which children run.
const SEARCH_PATHS: &[&str] = &[
    "PATH",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "DYLD_FALLBACK_LIBRARY_PATH",
    "NIX_LD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "COMPILER_PATH",
    "CCACHE_PATH",
    "OCAMLPATH",
    "CAML_LD_LIBRARY_PATH",
    "LOCPATH",
];

/// A final `*` stands for any ending.
const OTHERS: &[&str] = &[
    "HOME",
    "LANG",
    "LANGUAGE",
    "LC_ALL",
    "LC_COLLATE",
    "LC_CTYPE",
    "LC_MESSAGES",
    "LC_MONETARY",
    "LC_NUMERIC",
    "LC_TIME",
    "LOCALE_ARCHIVE*",
    "TZ",
    "TZDIR",
    "GCC_EXEC_PREFIX",
    "OCAMLLIB",
    "OCAMLFIND_CONF",
    "OPAMROOT",
    "OPAMSWITCH",
    "OPAM_SWITCH_PREFIX",
    "NIX_BINTOOLS*",
    "NIX_CC*",
    "NIX_LD",
    "NIX_LDFLAGS*",
    "NIX_STORE",
    "DEVELOPER_DIR",
    "MACOSX_DEPLOYMENT_TARGET",
    "SDKROOT",
];

fn passed_on(name: &str, value: &OsStr) -> Option<OsString> {
    if SEARCH_PATHS.contains(&name) {
        let absolute = std::env::split_paths(value).filter(|directory| directory.is_absolute());
        return std::env::join_paths(absolute).ok().filter(|list| !list.is_empty());
    }
    let matches = |pattern: &&str| pattern.strip_suffix('*').map_or(name == *pattern, |start| name.starts_with(start));
    OTHERS.iter().any(matches).then(|| value.to_owned())
}

/// The part of the server's environment that a child starts from.
pub fn inherited() -> impl Iterator<Item = (String, OsString)> {
    std::env::vars_os().filter_map(|(name, value)| {
        let name = name.into_string().ok()?;
        passed_on(&name, &value).map(|value| (name, value))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_listed_names_and_absolute_directories_pass() {
        let passed = |name, value: &str| super::passed_on(name, value.as_ref());
        assert_eq!(passed("PATH", ".:/usr/bin::tools:/bin"), Some("/usr/bin:/bin".into()));
        assert_eq!(passed("LD_LIBRARY_PATH", ":lib"), None);
        assert_eq!(passed("NIX_CC_WRAPPER_TARGET_HOST_x86_64_unknown_linux_gnu", "1"), Some("1".into()));
        for name in ["GITHUB_TOKEN", "HOMEBREW_GITHUB_API_TOKEN", "CPATH", "FRAMAC_SHARE", "LD_PRELOAD"] {
            assert_eq!(passed(name, "/x"), None);
        }
    }
}
