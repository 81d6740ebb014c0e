//! Detects the provers, in a Why3 configuration of our own: the user's is neither needed nor read.

use super::frama_c::Installation;
use super::{Step, search};
use crate::digest::sha256;
use crate::failure::{Failure, Kind, Result};
use crate::step::done;
use crate::words;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Why3's name and the program's, in the order in which they are tried.
const KNOWN: [(&str, &str); 4] = [("Alt-Ergo", "alt-ergo"), ("Z3", "z3"), ("CVC5", "cvc5"), ("CVC4", "cvc4")];

/// The driver of a prover that never runs: the plug-in takes WP's tasks from its transformation.
const CAPTURE_DRIVER: &str = "printer \"why3\"\ntransformation \"ast_utils_capture\"\n";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prover {
    pub name: String,
    pub version: String,
}

#[derive(Debug, Clone)]
pub struct Provers {
    pub found: Vec<Prover>,
    pub why3_config: PathBuf,
    /// Changes when Why3 or a prover is replaced.
    pub stamp: String,
}

impl Provers {
    /// Why3's names for those asked for, in any case and as `z3`, `Why3:Z3` or `Z3:4.8.12`; all when none is.
    pub fn select(&self, asked: Option<&[String]>) -> Result<Vec<String>> {
        let all: Vec<String> = self.found.iter().map(|prover| prover.name.clone()).collect();
        let Some(asked) = asked else { return Ok(all) };
        let mut selected = Vec::new();
        for spelling in asked.iter().flat_map(|names| names.split(',')) {
            let lower = spelling.trim().to_lowercase();
            let bare = lower.strip_prefix("why3:").unwrap_or(&lower);
            let (name, version) = bare.split_once(':').unwrap_or((bare, ""));
            let matches = |prover: &&Prover| {
                prover.name.to_lowercase().replace('-', "") == name.replace('-', "")
                    && prover.version.starts_with(version)
            };
            match self.found.iter().find(matches) {
                Some(prover) if !selected.contains(&prover.name) => selected.push(prover.name.clone()),
                Some(_) => {}
                // WP's simplifier always runs first.
                None if name == "qed" => {}
                None => {
                    let message = format!("the prover '{spelling}' is not installed; found: {}", all.join(", "));
                    return Err(Failure::argument(message));
                }
            }
        }
        match selected.is_empty() {
            true => Err(Failure::argument(format!("name at least one prover of: {}", all.join(", ")))),
            false => Ok(selected),
        }
    }
}

fn parse(config: &str) -> Vec<Prover> {
    let field = |section: &str, key: &str| {
        let value = section.lines().find_map(|line| line.strip_prefix(key)?.trim_start().strip_prefix('='))?;
        Some(value.trim().trim_matches('"').to_owned())
    };
    let sections: Vec<Prover> = config
        .split("\n[")
        .filter_map(|section| Some(Prover { name: field(section, "name")?, version: field(section, "version")? }))
        .collect();
    KNOWN.iter().filter_map(|(name, _)| sections.iter().find(|prover| prover.name == *name).cloned()).collect()
}

fn no_prover() -> Failure {
    search::missing("No prover that Why3 can drive (Alt-Ergo, Z3, CVC5 or CVC4)", "z3 cvc4", Some("alt-ergo"))
}

fn with_capture(detected: &str, driver: &Path) -> String {
    let driver = driver.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
    let prover = "[prover]\nname = \"ast-utils-capture\"\nversion = \"1\"\nshortcut = \"ast-utils-capture\"";
    format!("{detected}\n{prover}\ncommand = \"false\"\ndriver = \"{driver}\"\n")
}

pub fn detect(frama_c: Installation) -> Step<Provers> {
    Step::begin(move |host| {
        let programs: Vec<PathBuf> = KNOWN.iter().filter_map(|(_, program)| frama_c.find_program(program)).collect();
        if programs.is_empty() {
            return Err(no_prover());
        }
        let why3 = frama_c.find_program("why3").ok_or_else(|| search::missing("No why3", "why3", Some("why3")))?;
        let stamp = sha256(programs.iter().chain([&why3]).map(|path| search::stamp(path)).collect::<String>());
        let cache = host.scratch.cache_dir()?;
        let name = &sha256(format!("{stamp}{}", cache.display()))[..24];
        let (why3_config, driver) = (cache.join(format!("why3-{name}.conf")), cache.join("capture.drv"));
        let known = std::fs::read_to_string(&why3_config).map(|config| parse(&config)).unwrap_or_default();
        if !known.is_empty() && driver.exists() {
            return Ok(done(Provers { found: known, why3_config, stamp }));
        }
        let draft = host.scratch.fresh_dir("why3")?;
        let detected = draft.path().join("why3.conf");
        let program = frama_c.tool(why3).args(["config", "detect"]).env("WHY3CONFIG", &detected);
        Ok(Step::run(program, Duration::from_secs(60)).map(move |host, output| {
            let config = std::fs::read_to_string(draft.path().join("why3.conf")).map_err(|_| {
                let said = words::clip(&words::one_line(&output.stderr), 400);
                Failure::new(Kind::Toolchain, format!("`why3 config detect` failed: {said}"))
            })?;
            let found = parse(&config);
            if found.is_empty() {
                return Err(no_prover());
            }
            let driver = super::keep(host, driver, CAPTURE_DRIVER.as_bytes())?;
            // A configuration that names a temporary driver must not outlive it.
            let beside = driver.with_file_name(why3_config.file_name().unwrap_or_default());
            let why3_config = super::keep(host, beside, with_capture(&config, &driver).as_bytes())?;
            Ok(Provers { found, why3_config, stamp })
        }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn provers() -> Provers {
        let config = "[main]\nmagic = 14\n\n[partial_prover]\nname = \"CVC4\"\nversion = \"1.8\"\n\n\
                      [partial_prover]\nname = \"Coq\"\nversion = \"8\"\n\n[partial_prover]\nname = \"Z3\"\nversion = \"4.8.12\"\n";
        Provers { found: parse(config), why3_config: PathBuf::new(), stamp: String::new() }
    }

    #[test]
    fn automatic_provers_come_in_our_order() {
        assert_eq!(provers().select(None).unwrap(), ["Z3", "CVC4"]);
    }

    #[test]
    fn every_usual_spelling_names_a_prover() {
        for spelling in ["z3", "Z3", "Why3:Z3", "Z3:4.8.12", "qed,z3"] {
            assert_eq!(provers().select(Some(&[spelling.into()])).unwrap(), ["Z3"], "{spelling}");
        }
        assert!(provers().select(Some(&["alt-ergo".into()])).unwrap_err().message.contains("found: Z3, CVC4"));
        assert!(provers().select(Some(&[])).is_err());
    }
}
