//! Detects the provers, in a Why3 configuration of our own: the user's is neither needed nor read.

pub use super::setup::advice::Refused;

use super::frama_c::Installation;
use super::setup::detection::{is_listed, overlooked_cvc5};
use super::setup::{advice, prover_names};
use super::{Step, search};
use crate::digest::sha256;
use crate::failure::{Failure, Kind, Result};
use crate::step::{done, sequence};
use crate::words;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Why3's name and the program's, in the order in which they are tried.
const KNOWN: [(&str, &str); 4] = [("Alt-Ergo", "alt-ergo"), ("Z3", "z3"), ("CVC5", "cvc5"), ("CVC4", "cvc4")];

/// The driver of a prover that never runs: the plug-in takes WP's tasks from its transformation.
const CAPTURE_DRIVER: &str = "printer \"why3\"\ntransformation \"ast_utils_capture\"\n";

pub(super) const DRIVER_FILE: &str = "capture.drv";

/// Starts the comment in our configuration that holds Why3's version.
const WHY3_NOTE: &str = "# Why3 ";

/// Starts a comment that names an installed prover of which Why3 makes no use.
const UNUSABLE_NOTE: &str = "# unusable ";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prover {
    pub name: String,
    pub version: String,
}

/// Why3's driver for it proves false goals on floats.
fn is_unsound(prover: &Prover, why3: &str) -> bool {
    let numbers = |version: &str| -> Vec<u32> {
        version.split(|c: char| !c.is_ascii_digit()).map_while(|number| number.parse().ok()).collect()
    };
    prover.name == "Alt-Ergo"
        && matches!((&numbers(why3)[..], &numbers(&prover.version)[..]), ([1, 8, 0 | 1, ..], [2, 6, ..]))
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
        let unusable: Vec<&str> = config.lines().filter_map(|line| line.strip_prefix(UNUSABLE_NOTE)).collect();
        let mut found = parse(config);
        let refused = advice::refused(&found, |prover| is_unsound(prover, why3), &unusable, why3);
        found.retain(|prover| !is_unsound(prover, why3) && !unusable.contains(&prover.name.as_str()));
        match found.is_empty() {
            true => Err(advice::no_prover(&refused)),
            false => Ok(Self { found, refused, why3_config, stamp }),
        }
    }

    /// Why3's names for those asked for; all when none is. A refused prover is never among them.
    pub fn select(&self, asked: Option<&[String]>) -> Result<Vec<String>> {
        let positions =
            asked.map_or(Ok((0..self.found.len()).collect()), |asked| prover_names::positions(self, asked))?;
        Ok(positions.into_iter().map(|at: usize| self.found[at].name.clone()).collect())
    }
}

pub(super) fn parse(config: &str) -> Vec<Prover> {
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

pub(super) fn quoted(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"")
}

fn with_capture(detected: &str, driver: &Path) -> String {
    let driver = quoted(driver);
    let prover = "[prover]\nname = \"ast-utils-capture\"\nversion = \"1\"\nshortcut = \"ast-utils-capture\"";
    format!("{detected}\n{prover}\ncommand = \"false\"\ndriver = \"{driver}\"\n")
}

pub fn detect(frama_c: Installation) -> Step<Provers> {
    Step::begin(move |host| {
        let programs: Vec<PathBuf> = KNOWN.iter().filter_map(|(_, program)| frama_c.find_program(program)).collect();
        if programs.is_empty() {
            return Err(advice::no_prover(&[]));
        }
        let why3 = frama_c.find_program("why3").ok_or_else(|| advice::missing("No why3", "why3", Some("why3")))?;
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
        let ask = |program: &Path, args: &[&str]| {
            let program = frama_c.tool(program).args(args).env("WHY3CONFIG", &detected).writes(draft.path());
            Step::run(program, Duration::from_secs(60))
        };
        let mut questions = vec![ask(&why3, &["--version"]), ask(&why3, &["config", "detect"])];
        let cvc5 = frama_c.find_program("cvc5");
        questions.extend(cvc5.iter().map(|cvc5| ask(cvc5, &["--version"])));
        let listing = ask(&why3, &["config", "list-provers"]);
        let installed = KNOWN.into_iter().filter(move |(_, program)| frama_c.find_program(program).is_some());
        let configured = sequence(questions).then(move |_, answers| {
            let mut config = std::fs::read_to_string(&detected).map_err(|_| {
                let said = words::clip(&words::one_line(&answers[1].stderr), 400);
                Failure::new(Kind::Toolchain, format!("`why3 config detect` failed: {said}"))
            })?;
            config.extend(
                cvc5.zip(answers.get(2)).and_then(|(path, banner)| overlooked_cvc5(&config, &path, &banner.stdout)),
            );
            std::fs::write(&detected, &config).map_err(|error| Failure::io("write Why3's configuration", error))?;
            let version = answers[0].stdout.split_whitespace().last().unwrap_or_default();
            let config = format!("{WHY3_NOTE}{version}\n{config}");
            Ok(listing.map(move |_, listed| Ok((config, listed))))
        });
        Ok(configured.map(move |host, (mut config, listed)| {
            drop(draft);
            for (name, _) in installed.filter(|(name, _)| listed.succeeded() && !is_listed(&listed.stdout, name)) {
                config += &format!("\n{UNUSABLE_NOTE}{name}\n");
            }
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
            |why3, version: &str| is_unsound(&Prover { name: "Alt-Ergo".into(), version: version.into() }, why3);
        assert!(is_refused("1.8.0", "2.6.0") && is_refused("1.8.1", "2.6.2") && is_refused("1.8.0+git", "2.6.1"));
        assert!(!is_refused("1.8.2", "2.6.2") && !is_refused("1.8.10", "2.6.0") && !is_refused("1.8.0", "2.5.4"));
    }

    #[test]
    fn a_newer_banner_of_cvc5_is_read() {
        let section =
            overlooked_cvc5("[main]\n", Path::new("/bin/cvc5"), "cvc5 1.3.4 [git f3b21c4]\ncompiled with GCC 13.3")
                .unwrap();
        assert_eq!(parse(&section), [Prover { name: "CVC5".into(), version: "1.3.4".into() }]);
        assert_eq!(overlooked_cvc5(&section, Path::new("/bin/cvc5"), "cvc5 1.3.4"), None);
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
