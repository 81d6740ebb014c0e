//! One installation of Frama-C.

use super::Step;
use super::search::{self, DEBIAN_PACKAGES};
use crate::digest::sha256;
use crate::failure::{Failure, Kind, Result};
use crate::step::{self, Program, done, sequence};
use crate::{paths, words};
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const MINIMUM_MAJOR: u32 = 25;
pub const SUPPORTED: &str =
    "Frama-C 25 and 33 are supported; 29 to 32 are not, and others from 25 on are tried with the nearer of the two";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Installation {
    pub path: PathBuf,
    pub version: String,
    pub major: u32,
    pub lib_dir: PathBuf,
    pub share_dir: PathBuf,
}

impl Installation {
    pub fn unsupported_reason(&self) -> Option<String> {
        match self.major {
            ..MINIMUM_MAJOR => Some(format!("Frama-C {} is too old. {SUPPORTED}", self.version)),
            29..=32 => Some(format!("the plug-in does not compile against Frama-C {}. {SUPPORTED}", self.version)),
            _ => None,
        }
    }

    pub fn require_supported(&self) -> Result<()> {
        self.unsupported_reason()
            .map_or(Ok(()), |reason| Err(Failure::new(Kind::Toolchain, reason).hint(install_hint())))
    }

    /// The release whose `compat` module is nearest.
    pub fn generation(&self) -> u32 {
        if self.major < 29 { 25 } else { 33 }
    }

    /// From 26 on, Frama-C and its plug-ins are findlib packages.
    pub fn has_findlib_packages(&self) -> bool {
        self.major >= 26
    }

    /// Clients pass on few variables, so opam's are gone. Its programs lie beside `frama-c`.
    fn directories(&self) -> Vec<PathBuf> {
        let on_path = search::path_directories();
        let prefix_bin = self.package_root().and_then(Path::parent).map(|prefix| prefix.join("bin"));
        let own = prefix_bin.into_iter().chain(self.path.parent().map(Path::to_owned));
        let is_system = |directory: &PathBuf| directory == Path::new("/usr/bin") || directory == Path::new("/bin");
        own.filter(|directory| !is_system(directory)).chain(on_path).collect()
    }

    fn package_root(&self) -> Option<&Path> {
        self.lib_dir.parent()?.parent().filter(|_| self.has_findlib_packages())
    }

    pub fn find_program(&self, name: &str) -> Option<PathBuf> {
        search::find_in(&self.directories(), name)
    }

    /// A program that finds this installation's tools and libraries.
    pub fn tool(&self, path: impl Into<PathBuf>) -> Program {
        let program = Program::new(path).env("PATH", std::env::join_paths(self.directories()).unwrap_or_default());
        match self.package_root() {
            Some(root) => {
                let roots = [root.to_owned()].into_iter().chain(search::directories_in("OCAMLPATH"));
                program.env("OCAMLPATH", std::env::join_paths(roots).unwrap_or_default())
            }
            None => program,
        }
    }

    pub fn program(&self) -> Program {
        self.tool(&self.path)
    }

    pub fn has_plugin(&self, name: &str) -> bool {
        match self.has_findlib_packages() {
            true => self.lib_dir.with_file_name("plugins").join(name).exists(),
            false => self.lib_dir.join(format!("plugins/META.frama-c-{name}")).exists(),
        }
    }

    /// Loads the installed ones of the plug-ins that ours uses.
    pub fn load_arguments(&self) -> [String; 2] {
        let optional = ["inout", "variadic", "aorai", "metacsl", "meta", "rpp"];
        let optional = optional.into_iter().filter(|name| self.has_plugin(name));
        let names = ["wp", "eva"].into_iter().chain(optional);
        match self.has_findlib_packages() {
            true => ["-load-plugin".into(), names.collect::<Vec<_>>().join(",")],
            false => ["-load-module".into(), names.map(|name| format!("frama-c-{name}")).collect::<Vec<_>>().join(",")],
        }
    }

    /// Changes when Frama-C is reinstalled, or gains a plug-in that ours uses.
    pub fn stamp(&self) -> String {
        let [_, plugins] = self.load_arguments();
        format!("{} {plugins}\n{}{}", self.version, search::stamp(&self.path), search::stamp(&self.lib_dir))
    }
}

fn install_hint() -> String {
    format!("On Debian 12: sudo apt-get install {DEBIAN_PACKAGES}; with opam: opam install frama-c.33.0")
}

fn locate(asked: Option<&Path>) -> Result<PathBuf> {
    let name = asked.unwrap_or(Path::new("frama-c"));
    let found = match name.components().count() {
        1 => search::find_in(&search::path_directories(), &name.to_string_lossy()),
        _ => Some(paths::absolute(name)).filter(|path| search::is_executable(path)),
    };
    found.ok_or_else(|| {
        let place = if name.components().count() == 1 { "is not on PATH" } else { "is not an executable file" };
        Failure::new(Kind::Toolchain, format!("Frama-C was not found: {} {place}", name.display()))
            .hint(format!("{}. Or give its path with --frama-c.", install_hint()))
    })
}

/// A script may run another Frama-C tomorrow, so what it says is not cached.
fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_err() || start == *b"#!"
}

fn print(path: &Path, option: &'static str) -> Step<String> {
    let name = path.display().to_string();
    Step::run(Program::new(path).args([option]), Duration::from_secs(30)).map(move |_, output| {
        match output.succeeded() {
            true => Ok(output.stdout.trim().to_owned()),
            false => {
                let said = words::clip(&words::one_line(&(output.stdout + &output.stderr)), 400);
                Err(Failure::new(Kind::Toolchain, format!("`{name} {option}` failed: {said}")).hint(install_hint()))
            }
        }
    })
}

fn major_of(version: &str) -> Option<u32> {
    // Releases before 18 were named by an element and a date.
    let is_named = version
        .split_once('-')
        .is_some_and(|(element, date)| element.chars().all(char::is_alphabetic) && date.starts_with("20"));
    if is_named { Some(0) } else { version.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok() }
}

pub fn probe() -> Step<Installation> {
    Step::begin(|host| {
        let path = locate(host.frama_c.as_deref())?;
        let record = host.scratch.cache_dir()?.join(format!("frama-c-{}.json", &sha256(search::stamp(&path))[..24]));
        if let Some(known) = std::fs::read(&record).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            return Ok(done(known));
        }
        let answers = sequence(["-version", "-print-libpath", "-print-share-path"].map(|option| print(&path, option)));
        Ok(answers.map(move |_, answers| {
            let version = answers[0].clone();
            let major = major_of(&version).ok_or_else(|| {
                let message =
                    format!("{} is not Frama-C: its version is {:?}", path.display(), words::clip(&version, 80));
                Failure::new(Kind::Toolchain, message).hint(install_hint())
            })?;
            let first_line = |text: &str| PathBuf::from(text.lines().next().unwrap_or_default());
            let found = Installation {
                path,
                version,
                major,
                lib_dir: first_line(&answers[1]),
                share_dir: first_line(&answers[2]),
            };
            if !is_script(&found.path) {
                // Without the record, the next start asks again.
                let _ = paths::write_atomically(&record, step::to_json(&found).get().as_bytes());
            }
            Ok(found)
        }))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn versions_of_every_era_have_a_major() {
        let cases =
            [("25.0-beta (Manganese)", Some(25)), ("34.0~~dev", Some(34)), ("Sulfur-20171101", Some(0)), ("hi", None)];
        for (version, major) in cases {
            assert_eq!(super::major_of(version), major);
        }
    }
}
