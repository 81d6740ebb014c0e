//! Reads a caller's names for provers. It can only choose among those that were found and not refused.

use crate::failure::{Failure, Result};
use crate::toolchain::provers::{Prover, Provers};

/// Where those asked for stand in `found`. A name may be in any case, and as `z3`, `Why3:Z3` or `Z3:4.8.12`.
pub fn positions(provers: &Provers, asked: &[String]) -> Result<Vec<usize>> {
    let all: Vec<String> = provers.found.iter().map(|prover| prover.name.clone()).collect();
    let mut selected = Vec::new();
    for spelling in asked.iter().flat_map(|names| names.split(',')) {
        let lower = spelling.trim().to_lowercase();
        let bare = lower.strip_prefix("why3:").unwrap_or(&lower);
        let (name, version) = bare.split_once(':').unwrap_or((bare, ""));
        let matches = |prover: &Prover| {
            prover.name.to_lowercase().replace('-', "") == name.replace('-', "") && prover.version.starts_with(version)
        };
        match provers.found.iter().position(matches) {
            Some(at) if !selected.contains(&at) => selected.push(at),
            Some(_) => {}
            // WP's simplifier always runs first.
            None if name == "qed" => {}
            None => {
                if let Some(refused) = provers.refused.iter().find(|refused| matches(&refused.prover)) {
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
