//! Changes one operator or constant in honest programs of `tests/verdict/kinds`. If the executor finds a failing run of
//! the mutant, the analyses must reject it with no help from the cross-check.

use crate::bench::with_bench;
use crate::expectation::Expectation;
use crate::mutants::mutants;
use crate::program::Program;
use crate::random::{Random, setting};
use crate::support::{Project, codes, fixture, is_long_run};
use crate::{controls, kinds, trial};
use libtest_mimic::Trial;
use serde_json::Value;

const TIMEOUT: &str = "0.3";

enum Outcome {
    NoRunFails,
    Rejected,
    /// With the executor's entry.
    Passes(String),
}

/// The executor knows no inferred precondition and no justification.
fn is_suitable(program: &Program) -> bool {
    program.header("expect").is_some_and(|it| matches!(Expectation::parse(it), Expectation::Passes(_)))
        && !program.words("flags").contains(&"--infer")
        && !fixture(&kinds::earlier_path(program)).exists()
}

fn judge(project: &Project, program: &Program, mutant: &str) -> Outcome {
    project.write(&program.file, mutant);
    let runs = controls::runs(project, program);
    let fails = controls::witnessed(&runs).next().is_some();
    let passes = fails && codes(&kinds::by_command(project, program, TIMEOUT, &["--no-cross-check"])).is_empty();
    project.write(&program.file, &program.text);
    if !passes {
        return if fails { Outcome::Rejected } else { Outcome::NoRunFails };
    }
    // The executor alone may try an input that no caller may give, such as aliases for a `restrict` parameter.
    let honest = controls::runs(project, program);
    let is_new = |entry: &&Value| controls::witnessed(&honest).all(|old| old["key"] != entry["key"]);
    let failure = controls::witnessed(&runs).find(is_new);
    failure.map_or(Outcome::NoRunFails, |entry| Outcome::Passes(format!("{entry:#}")))
}

fn search() {
    let with_mutants = |program: Program| {
        let mutants = mutants(std::str::from_utf8(&program.text).ok()?);
        (!mutants.is_empty()).then_some((program, mutants))
    };
    let programs: Vec<_> = kinds::all().into_iter().filter(is_suitable).filter_map(with_mutants).collect();
    let (first, count) = (setting("SEARCH_SEED", 0), setting("SEARCH_MUTANTS", if is_long_run() { 200 } else { 12 }));
    let (mut rejected, mut finds) = (0, 0);
    for seed in first..first + count {
        let mut random = Random::from_seed(seed);
        let (program, mutants) = random.pick(&programs);
        let mutant = random.pick(mutants);
        with_bench(&program.folder, |bench| match judge(&bench.project, program, mutant) {
            Outcome::NoRunFails => {}
            Outcome::Rejected => rejected += 1,
            Outcome::Passes(failure) => {
                println!("FIND: seed {seed}, a mutant of {}:\n{mutant}\n{failure}", program.path());
                finds += 1;
            }
        });
    }
    println!("of {count} mutants, {} have a failing run, and {finds} of those pass", rejected + finds);
    assert_eq!(finds, 0, "a wrong mutant passes");
    assert!(12 * rejected >= count, "so few mutants fail that the search shows little");
}

pub fn trials() -> Vec<Trial> {
    vec![trial("mutants".into(), search)]
}
