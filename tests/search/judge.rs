//! Has `check` judge many programs at once.

use crate::oracle::Machine;
use crate::program::{Claimed, INCLUDES};
use crate::support::{Project, toolchain};
use serde_json::Value;

/// The one page that the oracle maps.
const REGISTERS: &str = "0x10000000-0x10000FFF";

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

pub struct Source {
    pub name: &'static str,
    pub text: String,
}

/// The second file is there only if some program has a part in it.
pub fn sources(programs: &[Claimed], way: Way) -> Vec<Source> {
    let (mut first, second): (String, String) =
        programs.iter().map(Claimed::code).map(|code| (code.first, code.second)).unzip();
    if way == Way::FromEntry {
        let cases: String =
            programs.iter().enumerate().map(|(i, p)| format!("case {i}: {} break;\n", p.call())).collect();
        let main = format!("int main(void) {{\nswitch (Frama_C_interval(0, {})) {{\n{cases}}}\n}}\n", programs.len());
        first = format!("#include \"__fc_builtin.h\"\n{first}{main}");
    }
    let files = [("batch.c", first), ("second.c", second)].into_iter().filter(|(_, code)| !code.is_empty());
    files.map(|(name, code)| Source { name, text: format!("{INCLUDES}{code}") }).collect()
}

/// To print.
pub fn listing(claimed: &Claimed, way: Way) -> String {
    let sources = sources(std::slice::from_ref(claimed), way);
    sources.iter().map(|Source { name, text }| format!("// {name}\n{text}")).collect()
}

/// `check`, for that machine.
pub fn check(project: &Project, sources: &[Source], machine: Machine, flags: &[&str]) -> Value {
    sources.iter().for_each(|source| project.write(source.name, &source.text));
    let mut args: Vec<&str> = sources.iter().map(|source| source.name).collect();
    args.extend(["--machdep", machine.machdep(), "--valid-range", REGISTERS]);
    project.check(&[&args, flags].concat())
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
        let sources = sources(programs, way);
        let flags = match way {
            Way::Modular => "--level safety --want wp --cache None",
            Way::Plain => "--level safety --want wp --cache None --plain",
            Way::WarmCache => "--level safety --want wp",
            Way::FromEntry => "--level program --precision 3 --cache None",
        };
        let mut args = vec!["--no-explain", "--no-cross-check", "--detail", "full", "--timeout", timeout];
        args.extend(flags.split(' ').chain(["--prover", &self.prover]));
        let result = check(&self.project, &sources, self.machine, &args);
        let mut entries = vec![Vec::new(); programs.len()];
        for entry in result["incomplete"].as_array().unwrap().iter().filter(|e| e["code"] != "EVA_NOT_REQUESTED") {
            entries[owner(programs, &sources, entry)].push(entry.clone());
        }
        entries
    }
}

fn owner(programs: &[Claimed], sources: &[Source], entry: &Value) -> usize {
    let text = &sources.iter().find(|source| entry["file"] == source.name).unwrap_or(&sources[0]).text;
    let above: Vec<&str> = text.lines().take(entry["line"].as_u64().unwrap_or_default() as usize).collect();
    let line = above.last().copied().unwrap_or_default();
    let mut clues = entry["function"].as_str().into_iter().chain(above.into_iter().rev());
    let named_in = |clue: &str| programs.iter().position(|claimed| clue.contains(&claimed.program.name));
    let found = clues.find_map(named_in).filter(|_| entry["code"] != "LOAD_FAILED");
    found.unwrap_or_else(|| panic!("this stops the whole batch: {entry:#}\n{line}"))
}
