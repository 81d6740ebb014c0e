//! Where Why3's own detection of provers errs. A mistake here leaves a prover out, or names one that then fails.

use crate::toolchain::provers::{parse, quoted};
use std::path::Path;

/// From 1.3.4 on, its banner lacks the words that Why3 looks for.
pub fn overlooked_cvc5(config: &str, path: &Path, banner: &str) -> Option<String> {
    let is_version = |word: &&str| {
        word.starts_with(|c: char| c.is_ascii_digit()) && word.chars().all(|c| c.is_ascii_digit() || c == '.')
    };
    let version = banner.lines().next()?.split_whitespace().find(is_version)?;
    let section =
        format!("\n[partial_prover]\nname = \"CVC5\"\npath = \"{}\"\nversion = \"{version}\"\n", quoted(path));
    parse(config).iter().all(|prover| prover.name != "CVC5").then_some(section)
}

/// Whether the output of `why3 config list-provers` has the prover in its plain form.
pub fn is_listed(listing: &str, name: &str) -> bool {
    let mut lines = listing.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    lines.any(|words| matches!(words[..], [listed, version] if listed == name && !version.starts_with('(')))
}
