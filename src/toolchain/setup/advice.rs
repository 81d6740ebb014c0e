//! Says why a tool cannot be used, and how to install one that can.

use super::probe::SUPPORTED;
use crate::failure::{Failure, Kind};
use crate::toolchain::provers::Prover;
use crate::words;
use serde::Serialize;
use std::path::Path;
use std::{fmt, io};

const DEBIAN_PACKAGES: &str =
    "frama-c-base why3 z3 cvc4 gcc ocaml-findlib libzarith-ocaml-dev libyojson-ocaml-dev libwhy3-ocaml-dev libgmp-dev";

const BUILD_PACKAGES: &str = "ocaml-findlib ocaml libzarith-ocaml-dev libyojson-ocaml-dev libwhy3-ocaml-dev libgmp-dev";

pub fn install_hint() -> String {
    format!("On Debian 12: sudo apt-get install {DEBIAN_PACKAGES}; with opam: opam install frama-c.33.0")
}

pub fn missing(what: &str, debian: &str, opam: Option<&str>) -> Failure {
    let with_opam = opam.map(|package| format!("; with opam: opam install {package}")).unwrap_or_default();
    Failure::new(Kind::Toolchain, format!("{what} was found on PATH"))
        .hint(format!("On Debian: sudo apt-get install {debian}{with_opam}"))
}

pub fn no_ocaml(program: &str) -> Failure {
    let mut failure = missing(&format!("No OCaml compiler ({program})"), BUILD_PACKAGES, Some("ocamlfind"));
    failure.hint = failure.hint.map(|hint| hint + ". Or pass a prebuilt plug-in with --plugin.");
    failure
}

pub fn failed_build(frama_c: &str, errors: &str) -> Failure {
    let said = words::clip(errors.trim(), 3000);
    let message = format!("the plug-in does not compile against Frama-C {frama_c}. {SUPPORTED}.\n{said}");
    Failure::new(Kind::Toolchain, message)
        .hint(format!("If a package is missing, on Debian: sudo apt-get install {BUILD_PACKAGES}"))
}

pub fn unreadable_plugin(path: &Path, error: &io::Error) -> Failure {
    Failure::new(Kind::Toolchain, format!("cannot read the plug-in {}: {error}", path.display()))
        .hint("Build one with `frama-c-mcp build-plugin ast_utils.cmxs`.")
}

pub fn no_prover(refused: &[Refused]) -> Failure {
    match refused.first() {
        Some(only) => Failure::new(Kind::Toolchain, format!("no prover remains: {only}")),
        None => missing("No prover that Why3 can drive (Alt-Ergo, Z3, CVC5 or CVC4)", "z3 cvc4", Some("alt-ergo")),
    }
}

/// A prover that is installed, and that Why3 cannot drive, or drives unsoundly.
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

fn unsound(prover: &Prover, why3: &str) -> Refused {
    Refused {
        prover: prover.clone(),
        reason: format!("the driver of Why3 {why3} for it proves false goals on floats"),
        hint: "Install Why3 1.8.2 or later and rebuild Frama-C with it, or use Z3 or CVC5.",
    }
}

/// `detected` is what Why3's configuration says of the prover.
fn unusable(name: &str, detected: Option<&Prover>, why3: &str) -> Refused {
    let version = detected.map(|prover| prover.version.clone()).filter(|version| !version.is_empty());
    let fault = if version.is_some() { "does not support this version" } else { "cannot identify it" };
    Refused {
        prover: Prover { name: name.into(), version: version.unwrap_or("(unknown version)".into()) },
        reason: format!("Why3 {why3} {fault}"),
        hint: "Install a version that this Why3 knows, or use another prover.",
    }
}

pub fn refused(
    detected: &[Prover],
    is_unsound: impl Fn(&Prover) -> bool,
    unlisted: &[&str],
    why3: &str,
) -> Vec<Refused> {
    let mut all: Vec<_> = detected.iter().filter(|prover| is_unsound(prover)).map(|it| unsound(it, why3)).collect();
    all.extend(unlisted.iter().map(|name| unusable(name, detected.iter().find(|prover| prover.name == *name), why3)));
    all.dedup_by(|a, b| a.prover == b.prover);
    all
}
