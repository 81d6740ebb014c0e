//! Finds Frama-C, and asks for its version and directories. The plug-in is compiled against what is found, and OCaml
//! loads it into no other build, so a mistake here stops the start.

use super::advice::install_hint;
use crate::digest::sha256;
use crate::failure::{Failure, Kind, Result};
use crate::step::{self, Program, done, sequence};
use crate::toolchain::frama_c::Installation;
use crate::toolchain::{Step, search};
use crate::{paths, words, writes};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const MINIMUM_MAJOR: u32 = 25;
pub const SUPPORTED: &str =
    "Frama-C 25 and 33 are supported; 29 to 32 are not, and others from 25 on are tried with the nearer of the two";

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
                let _ = writes::write_atomically(&record, step::to_json(&found).get().as_bytes());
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
