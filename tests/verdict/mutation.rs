//! Changes one operator or constant in each honest program. A mutant that is still proved is compiled and run against
//! `oracles.c`, which states each contract again in C.

use crate::Random;
use crate::mutants::mutants;
use crate::support::{Project, corpus_manifest, fixture};
use serde_json::{Value, json};
use std::process::Command;

/// `None` when the program does not compile.
pub fn meets_contract(project: &Project, name: &str) -> Option<bool> {
    let case = format!("-D{}", name.trim_end_matches(".c").replace('-', "_"));
    let flags = ["-w", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error", "-I.", "-o", "oracle", &case];
    let built = Command::new("gcc")
        .args(flags)
        .arg(fixture("verdict/oracles.c"))
        .current_dir(project.path(""))
        .output()
        .unwrap();
    built.status.success().then(|| Command::new(project.path("oracle")).status().unwrap().success())
}

/// The file's name, the function to check, and the text.
pub fn honest_programs() -> Vec<(String, Value, String)> {
    let program = |case: Value| {
        let name = case["file"].as_str().unwrap().to_owned();
        let source = std::fs::read_to_string(fixture(&format!("corpus/{name}"))).unwrap();
        (name, case["function"].clone(), source)
    };
    corpus_manifest().into_iter().filter(|case| case["expect"] == "proved").map(program).collect()
}

#[test]
fn a_mutant_that_is_still_proved_meets_its_contract() {
    let (project, mut random, mut tally) = (Project::new(&[]), Random::seeded(), [0; 3]);
    let each = std::env::var("FRAMA_C_MCP_TEST_MUTANTS")
        .map_or(1 + usize::from(crate::support::is_long_run()), |count| count.parse().unwrap());
    let mut client = project.serve(&[]);
    for (name, function, source) in honest_programs() {
        let name = name.as_str();
        project.write("program.c", &source);
        assert_eq!(meets_contract(&project, name), Some(true), "the oracle rejects {name} itself");
        let (mut pool, mut tried) = (mutants(&source), 0);
        while tried < each && !pool.is_empty() {
            let mutant = pool.swap_remove(random.below(pool.len()));
            project.write("program.c", &mutant);
            let Some(is_right) = meets_contract(&project, name) else { continue };
            let result = client
                .call("check", json!({"files": ["program.c"], "function": function, "timeout": 0.5, "explain": false}));
            assert!(is_right || result["verdict"] == "incomplete", "a wrong mutant of {name} is proved:\n{mutant}");
            tally[if result["verdict"] == "proved" { 0 } else { 1 + usize::from(is_right) }] += 1;
            tried += 1;
        }
        assert!(tried > 0, "{name} has no mutant");
    }
    println!(
        "mutants: {} proved and right, {} refused and wrong, {} refused though the oracle passes them",
        tally[0], tally[1], tally[2]
    );
    assert!(tally[1] > tally[0] + tally[2], "the oracles catch too little: {tally:?}");
}
