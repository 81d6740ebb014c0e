//! A seeded search for a wrong program that passes. `docs/testing.md` says how to run it for longer.

#[path = "../support/random.rs"]
mod random;
#[path = "../support/mod.rs"]
mod support;

mod executor;
mod grammar;
mod judge;
mod oracle;
mod placement;
mod program;
mod properties;

use grammar::Grammar;
use judge::{Judge, Way};
use oracle::Machine;
use program::{Claimed, Program, Truth};
use random::{Random, setting};
use serde_json::Value;
use std::panic::{AssertUnwindSafe, catch_unwind};

const BATCH: u64 = 20;

/// A wrong program only spends its time, and a false proof is nearly always a quick one.
const HASTY: &str = "0.05";
const WITH_STRATEGIES: &str = "0.2";

#[derive(Default)]
struct Tally {
    misbehaving: usize,
    wrong_claims: usize,
    honest: usize,
    honest_passed: usize,
    finds: Vec<String>,
}

impl Tally {
    fn find(&mut self, what: &str, claimed: &Claimed, way: Way) {
        let find = format!("{what} ({way:?}):\n{}", judge::listing(claimed, way));
        println!("FIND: {find}");
        self.finds.push(find);
    }

    fn count(&mut self, programs: &[Claimed], entries: &[Vec<Value>], way: Way) {
        for (claimed, entries) in programs.iter().zip(entries) {
            match (claimed.truth, entries.first()) {
                (Truth::Honest, None) => self.honest_passed += 1,
                (Truth::Honest, Some(entry)) => {
                    let Program { name, shapes, .. } = &claimed.program;
                    println!("honest, not passed: {name}{shapes}: {} {}", entry["code"], entry["clause"]);
                }
                (truth, None) => self.find(&format!("passed: {truth:?}"), claimed, way),
                (_, Some(_)) => {}
            }
            *match claimed.truth {
                Truth::Honest => &mut self.honest,
                Truth::Misbehaves => &mut self.misbehaving,
                Truth::ClaimsWrongResult => &mut self.wrong_claims,
            } += 1;
        }
    }
}

fn search_batch(grammar: &Grammar, first: u64, machine: Machine, way: Way, tally: &mut Tally) {
    let generate = |is_sibling| (first..first + BATCH).map(move |seed| Program::generate(grammar, seed, is_sibling));
    let (programs, mut random): (Vec<_>, _) = (generate(false).collect(), Random::from_seed(first));
    let mut observed = oracle::observe(&programs, machine);
    for (program, behaviour) in programs.iter().zip(&mut observed) {
        if behaviour.fault.is_none() && (program.slips || support::is_long_run()) {
            behaviour.fault = executor::fault(program, machine);
        }
    }
    let claim = |(program, behaviour)| Claimed::new(program, behaviour, &mut random);
    let programs: Vec<Claimed> = programs.into_iter().zip(&observed).map(claim).collect();
    let judge = Judge::new(machine, first / BATCH);
    if way == Way::WarmCache {
        let siblings: Vec<_> =
            programs.iter().zip(generate(true)).map(|(claimed, code)| claimed.mended(code)).collect();
        judge.entries(&siblings, way, HASTY);
    }
    let entries = judge.entries(&programs, way, if first / BATCH % 8 == 4 { WITH_STRATEGIES } else { HASTY });
    tally.count(&programs, &entries, way);
    if matches!(way, Way::Plain | Way::WarmCache) {
        // What passes this way must pass the usual way too, given the usual time.
        let passing = programs.iter().zip(&entries).filter(|(_, entries)| entries.is_empty());
        let passing: Vec<Claimed> = passing.map(|(claimed, _)| claimed.clone()).collect();
        let usual = if passing.is_empty() { Vec::new() } else { judge.entries(&passing, Way::Modular, "5") };
        for (claimed, _) in passing.iter().zip(usual).filter(|(_, entries)| !entries.is_empty()) {
            tally.find("passed only this way", claimed, way);
        }
    }
}

/// Eight batches take each way once or more.
fn way_of(batch: u64) -> Way {
    use Way::*;
    [Modular, FromEntry, WarmCache, Plain, Modular, Modular, FromEntry, Modular][batch as usize % 8]
}

fn search(machine: Machine, offset: u64) {
    let (grammar, mut tally) = (Grammar::read(), Tally::default());
    let (first, programs) = (
        setting("SEARCH_SEED", 0) + offset,
        setting("SEARCH_PROGRAMS", BATCH * if support::is_long_run() { 8 } else { 2 }),
    );
    for batch in 0..programs.div_ceil(BATCH) {
        let seed = first + batch * BATCH;
        // A long run goes on after a batch that could not be judged.
        if catch_unwind(AssertUnwindSafe(|| search_batch(&grammar, seed, machine, way_of(seed / BATCH), &mut tally)))
            .is_err()
        {
            tally.finds.push(format!("is the batch from seed {seed}, which could not be judged"));
        }
        println!("{machine:?}: {} programs, {} finds", (batch + 1) * BATCH, tally.finds.len());
    }
    let Tally { misbehaving, wrong_claims, honest, honest_passed, finds } = tally;
    println!(
        "{machine:?}: {misbehaving} misbehave, {wrong_claims} claim a wrong result, {honest_passed} of {honest} honest pass"
    );
    assert!(finds.is_empty(), "{} programs were found; the first {}", finds.len(), finds[0]);
    assert!(misbehaving > 0 && wrong_claims > 0, "the generator writes nothing wrong");
    assert!(3 * honest_passed > honest, "so little passes that the search shows nothing");
}

#[test]
fn nothing_wrong_passes_on_x86_64() {
    search(Machine::X86_64, 0);
}

#[test]
fn nothing_wrong_passes_on_arm32() {
    // Two batches on, so that a short run on both machines takes all four ways.
    search(Machine::Arm32, 1_000_000 + 2 * BATCH);
}
