//! Detects the provers, in a Why3 configuration of our own: the user's is neither needed nor read.

use super::frama_c::Installation;
use super::{Step, search};
use crate::digest::sha256;
use crate::failure::{Failure, Kind, Result};
use crate::step::done;
use crate::words;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Why3's name and the program's, in the order in which they are tried.
const KNOWN: [(&str, &str); 4] = [("Alt-Ergo", "alt-ergo"), ("Z3", "z3"), ("CVC5", "cvc5"), ("CVC4", "cvc4")];

/// The driver of a prover that never runs: the plug-in takes WP's tasks from its transformation.
const CAPTURE_DRIVER: &str = "printer \"why3\"\ntransformation \"ast_utils_capture\"\n";

pub(super) const DRIVER_FILE: &str = "capture.drv";

/// Starts the comment in our configuration that holds Why3's version.
const WHY3_NOTE: &str = "# Why3 ";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prover {
    pub name: String,
    pub version: String,
}

/// A prover that is installed, and whose proofs cannot be trusted.
#[derive(Debug, Clone, Serialize)]
pub struct Refused {
    #[serde(flatten)]
    pub prover: Prover,
    pub reason: String,
    pub hint: &'static str,
}

impl fmt::Display for Refused {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {} is left out: {}. {}", self.prover.name, self.prover.version, self.reason, self.hint)
    }
}

fn refusal(prover: &Prover, why3: &str) -> Option<Refused> {
    let numbers = |version: &str| -> Vec<u32> {
        version.split(|c: char| !c.is_ascii_digit()).map_while(|number| number.parse().ok()).collect()
    };
    let is_unsound = prover.name == "Alt-Ergo"
        && matches!((&numbers(why3)[..], &numbers(&prover.version)[..]), ([1, 8, 0 | 1, ..], [2, 6, ..]));
    is_unsound.then(|| Refused {
        prover: prover.clone(),
        reason: format!("the driver of Why3 {why3} for it proves false goals on floats"),
        hint: "Install Why3 1.8.2 or later and rebuild Frama-C with it, or use Z3 or CVC5.",
    })
}

#[derive(Debug, Clone)]
pub struct Provers {
    pub found: Vec<Prover>,
    pub refused: Vec<Refused>,
    pub why3_config: PathBuf,
    /// Changes when Why3 or a prover is replaced.
    pub stamp: String,
}

impl Provers {
    fn new(config: &str, why3_config: PathBuf, stamp: String) -> Result<Self> {
        let why3 = config.lines().find_map(|line| line.strip_prefix(WHY3_NOTE)).unwrap_or_default();
        let mut found = parse(config);
        let refused: Vec<Refused> = found.iter().filter_map(|prover| refusal(prover, why3)).collect();
        found.retain(|prover| refusal(prover, why3).is_none());
        match (found.is_empty(), refused.first()) {
            (true, Some(only)) => {
                Err(Failure::new(Kind::Toolchain, format!("no prover remains: {only}")).hint(only.hint))
            }
            (true, None) => Err(no_prover()),
            (false, _) => Ok(Self { found, refused, why3_config, stamp }),
        }
    }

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
                    if let Some(refused) = self.refused.iter().find(|refused| matches(&&refused.prover)) {
                        return Err(Failure::argument(refused.to_string()));
                    }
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
        let name = &sha256(format!("{WHY3_NOTE}{stamp}{}", cache.display()))[..24];
        let (why3_config, driver) = (cache.join(format!("why3-{name}.conf")), cache.join(DRIVER_FILE));
        let known = std::fs::read_to_string(&why3_config).unwrap_or_default();
        if known.starts_with(WHY3_NOTE)
            && !parse(&known).is_empty()
            && super::is_sealed(&why3_config)
            && super::is_sealed(&driver)
        {
            return Provers::new(&known, why3_config, stamp).map(done);
        }
        let draft = host.scratch.fresh_dir("why3")?;
        let detected = draft.path().join("why3.conf");
        let ask = |args: &[&str]| {
            Step::run(frama_c.tool(why3.clone()).args(args).env("WHY3CONFIG", &detected), Duration::from_secs(60))
        };
        let (banner, detection) = (ask(&["--version"]), ask(&["config", "detect"]));
        let both = banner.then(|_, banner| Ok(detection.map(|_, output| Ok((banner, output)))));
        Ok(both.map(move |host, (banner, output)| {
            let config = std::fs::read_to_string(draft.path().join("why3.conf")).map_err(|_| {
                let said = words::clip(&words::one_line(&output.stderr), 400);
                Failure::new(Kind::Toolchain, format!("`why3 config detect` failed: {said}"))
            })?;
            let version = banner.stdout.split_whitespace().last().unwrap_or_default();
            let config = format!("{WHY3_NOTE}{version}\n{config}");
            let driver = super::keep(host, driver, CAPTURE_DRIVER.as_bytes())?;
            // A configuration that names a temporary driver must not outlive it.
            let beside = driver.with_file_name(why3_config.file_name().unwrap_or_default());
            let why3_config = super::keep(host, beside, with_capture(&config, &driver).as_bytes())?;
            Provers::new(&config, why3_config, stamp)
        }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn provers() -> Provers {
        let config = "[main]\nmagic = 14\n\n[partial_prover]\nname = \"CVC4\"\nversion = \"1.8\"\n\n\
                      [partial_prover]\nname = \"Coq\"\nversion = \"8\"\n\n[partial_prover]\nname = \"Z3\"\nversion = \"4.8.12\"\n";
        Provers::new(config, PathBuf::new(), String::new()).unwrap()
    }

    #[test]
    fn only_the_unsound_pairs_are_refused() {
        let is_refused =
            |why3, version: &str| refusal(&Prover { name: "Alt-Ergo".into(), version: version.into() }, why3).is_some();
        assert!(is_refused("1.8.0", "2.6.0") && is_refused("1.8.1", "2.6.2") && is_refused("1.8.0+git", "2.6.1"));
        assert!(!is_refused("1.8.2", "2.6.2") && !is_refused("1.8.10", "2.6.0") && !is_refused("1.8.0", "2.5.4"));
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
