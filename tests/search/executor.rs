//! The executor alone, on the search's programs. Its verdict must be the sanitizers', and it is the oracle for the
//! faults that they do not see.

use crate::grammar::Grammar;
use crate::judge::{self, Way};
use crate::oracle::{self, Input, Machine};
use crate::program::{Claimed, Program, Truth};
use crate::random::{Random, setting};
use crate::support::{Project, is_long_run};
use serde_json::Value;

/// Faults that GCC's sanitizers see only sometimes, or never.
const UNSANITIZED: &[&str] = &[
    "bool_value",
    "const_write",
    "dangling_pointer",
    "differing_blocks",
    "domain",
    "initialization",
    "is_nan_or_infinite",
    "member_bound",
    "overlap",
    "ptr_comparison",
    "restrict",
    "strict_aliasing",
    "unsequenced",
];

/// The oracle's allocations succeed, its registers hold what was stored, and its operands have one order. Of the
/// annotations it knows only the claim.
fn is_beyond_the_oracle(entry: &Value) -> bool {
    let inputs = entry["witness"]["inputs"].as_array().unwrap();
    let is_annotation =
        entry["alarm_kind"].is_null() && !entry["clause"].as_str().unwrap().contains("==> \\result == ");
    is_annotation
        || UNSANITIZED.iter().any(|kind| entry["alarm_kind"] == *kind)
        || inputs.iter().any(|input| !input["name"].as_str().unwrap().starts_with("Frama_C_interval"))
        || entry["hint"].as_str().unwrap().contains("order of the operands")
}

#[derive(Debug, PartialEq)]
enum Outcome {
    /// Both see a fault, or neither sees one in any execution.
    Agrees,
    SeesMore,
    /// It found no fault, and does not claim to have followed every execution.
    Undecided,
    Differs,
}

fn run(claimed: &Claimed, machine: Machine) -> Value {
    let sources = judge::sources(std::slice::from_ref(claimed), Way::FromEntry);
    judge::check(&Project::new(&[]), &sources, machine, &["--level", "program", "--want", "runs"])
}

/// An input on which it has a runtime error. A false annotation does not count: the level `safety` may ignore it.
pub fn fault(program: &Program, machine: Machine) -> Option<Input> {
    let result = run(&Claimed::bare(program.clone()), machine);
    let is_fault = |entry: &&Value| entry["witness"].is_object() && entry["alarm_kind"].is_string();
    let entry = result["incomplete"].as_array().unwrap().iter().find(is_fault)?;
    println!("only the executor sees it: {}{}: {}", program.name, program.shapes, entry["reason"]);
    // The harness reads the program's number on one line, then `a` and `b` on another.
    let pair = entry["witness"]["inputs"][1]["value"].as_str().unwrap().trim_matches(['{', '}']);
    let (a, b) = pair.split_once(", ").unwrap_or_else(|| panic!("two inputs are expected: {entry:#}"));
    Some((a.parse().unwrap(), b.parse().unwrap()))
}

fn compare(claimed: &Claimed, machine: Machine) -> Outcome {
    let result = run(claimed, machine);
    let entries = result["incomplete"].as_array().unwrap();
    let failure = entries.iter().find(|entry| entry["witness"].is_object());
    assert!(!result.to_string().contains("gave no result"), "{result:#}");
    let is_exhaustive = entries.iter().any(|entry| entry["explored"] == "no failure in any execution");
    let outcome = match (claimed.truth, failure) {
        (Truth::Honest, Some(entry)) if is_beyond_the_oracle(entry) => Outcome::SeesMore,
        (Truth::Honest, Some(_)) => Outcome::Differs,
        (_, Some(_)) => Outcome::Agrees,
        (Truth::Honest, None) if is_exhaustive => Outcome::Agrees,
        (_, None) if is_exhaustive => Outcome::Differs,
        (_, None) => Outcome::Undecided,
    };
    if outcome != Outcome::Agrees {
        let Program { name, shapes, slips, .. } = &claimed.program;
        let entry = failure.unwrap_or(&entries[0]);
        println!(
            "{outcome:?}: {name}{shapes} {:?}, slips: {slips}: {} {}",
            claimed.truth, entry["reason"], entry["explored"]
        );
    }
    if outcome == Outcome::Differs {
        println!("{}", judge::listing(claimed, Way::FromEntry));
    }
    outcome
}

fn search(machine: Machine, offset: u64) {
    let (grammar, first) = (Grammar::read(), setting("SEARCH_SEED", 0) + offset);
    let count = setting("SEARCH_PROGRAMS", if is_long_run() { 160 } else { 20 });
    let mut outcomes = Vec::new();
    for seeds in (first..first + count).collect::<Vec<_>>().chunks(20) {
        let programs: Vec<_> = seeds.iter().map(|seed| Program::generate(&grammar, *seed, false)).collect();
        let (observed, mut random) = (oracle::observe(&programs, machine), Random::from_seed(seeds[0]));
        for (program, behaviour) in programs.into_iter().zip(&observed) {
            outcomes.push(compare(&Claimed::new(program, behaviour, &mut random), machine));
        }
    }
    let of = |wanted: Outcome| outcomes.iter().filter(|outcome| **outcome == wanted).count();
    let (agree, more, undecided) = (of(Outcome::Agrees), of(Outcome::SeesMore), of(Outcome::Undecided));
    println!(
        "{machine:?}: of {count}, {agree} agree, {more} have a fault that no sanitizer sees, {undecided} are undecided"
    );
    assert_eq!(of(Outcome::Differs), 0);
    assert!(4 * agree >= 3 * outcomes.len(), "so few are decided that the search shows little");
}

#[test]
fn its_verdict_is_the_sanitizers_on_x86_64() {
    search(Machine::X86_64, 2_000_000);
}

#[test]
fn its_verdict_is_the_sanitizers_on_arm32() {
    search(Machine::Arm32, 3_000_000);
}
