//! Has `check` judge many programs in one file.

use crate::oracle::Machine;
use crate::program::{Claimed, INCLUDES};
use crate::support::{Project, toolchain};
use serde_json::Value;

/// The one page that the oracle maps.
pub const REGISTERS: &str = "0x10000000-0x10000FFF";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// WP alone at the level `safety`. A whole `check` only adds entries, so this passes all that it would.
    Modular,
    Plain,
    /// After the same functions with no slip, or with the true claim, were proved.
    WarmCache,
    /// The level `program`, from a harness.
    FromEntry,
}

pub fn source(programs: &[Claimed], way: Way) -> String {
    let code: String = programs.iter().map(Claimed::text).collect();
    if way != Way::FromEntry {
        return format!("{INCLUDES}{code}");
    }
    let cases: String = programs.iter().enumerate().map(|(i, p)| format!("case {i}: {}; break;\n", p.call())).collect();
    let main = format!("int main(void) {{\nswitch (Frama_C_interval(0, {})) {{\n{cases}}}\n}}\n", programs.len());
    format!("{INCLUDES}#include \"__fc_builtin.h\"\n{code}{main}")
}

pub struct Judge {
    project: Project,
    machine: Machine,
    prover: String,
}

impl Judge {
    /// One prover judges a batch, as each would spend its time on every wrong goal. Most turns go to the first.
    pub fn new(machine: Machine, turn: u64) -> Self {
        let provers = toolchain()["provers"].as_array().unwrap();
        let prover = provers.get(turn as usize % 11).unwrap_or(&provers[0])["name"].as_str().unwrap().to_owned();
        Self { project: Project::new(&[]).with_own_cache(), machine, prover }
    }

    /// The entries of each program. One that concerns no program fails the test: it would hide them all.
    pub fn entries(&self, programs: &[Claimed], way: Way, timeout: &str) -> Vec<Vec<Value>> {
        let text = source(programs, way);
        self.project.write("batch.c", &text);
        let flags = match way {
            Way::Modular => "--level safety --want wp --cache None",
            Way::Plain => "--level safety --want wp --cache None --plain",
            Way::WarmCache => "--level safety --want wp",
            Way::FromEntry => "--level program --precision 3 --cache None",
        };
        let mut args = vec![
            "batch.c",
            "--no-explain",
            "--detail",
            "full",
            "--timeout",
            timeout,
            "--machdep",
            self.machine.machdep(),
            "--valid-range",
            REGISTERS,
        ];
        args.extend(flags.split(' ').chain(["--prover", &self.prover]));
        let result = self.project.check(&args);
        let mut entries = vec![Vec::new(); programs.len()];
        for entry in result["incomplete"].as_array().unwrap().iter().filter(|e| e["code"] != "EVA_NOT_REQUESTED") {
            entries[owner(programs, &text, entry)].push(entry.clone());
        }
        entries
    }
}

fn owner(programs: &[Claimed], text: &str, entry: &Value) -> usize {
    let above: Vec<&str> = text.lines().take(entry["line"].as_u64().unwrap_or_default() as usize).collect();
    let line = above.last().copied().unwrap_or_default();
    let mut clues = entry["function"].as_str().into_iter().chain(above.into_iter().rev());
    let named_in = |clue: &str| programs.iter().position(|claimed| clue.contains(&claimed.program.name));
    let found = clues.find_map(named_in).filter(|_| entry["code"] != "LOAD_FAILED");
    found.unwrap_or_else(|| panic!("this stops the whole batch: {entry:#}\n{line}"))
}
