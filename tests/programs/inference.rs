//! `tests/infer`: programs with one contract, on the entry point. Those in `programs` meet it; those in `false` do not.

use crate::program::Program;
use crate::support::{Project, assert_proved, codes, is_long_run};
use crate::trial;
use libtest_mimic::Trial;
use serde_json::{Value, json};

/// They meet their contract, and need an invariant that inference has no guess for.
const OUT_OF_REACH: &[&str] = &["array-sort.c"];

/// One of each kind is also written back, and proved by Frama-C alone.
const WRITTEN_BACK: &[&str] = &[
    "array-fill.c",
    "array-find.c",
    "calls-three-levels.c",
    "global-controller.c",
    "loop-in-entry.c",
    "pointer-swap.c",
    "recursion-count.c",
    "struct-stack.c",
];

fn is_proved(program: &Program) {
    let (project, name) = (Project::of_fixtures(&[&program.path()]), program.file.as_str());
    let function = if project.read(name).contains(" main(") { "main" } else { "entry" };
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": [name]}));
    let result = client.call("infer_contracts", json!({"function": function, "apply": true}));
    // Other files could call the helpers, so their inferred preconditions await review.
    assert!(codes(&result).iter().all(|code| *code == "ASSUMED_PRECONDITION"), "{result}");
    assert!(result["contracts"].as_object().unwrap().values().all(|contract| contract["proved"] == true), "{result}");
    if WRITTEN_BACK.contains(&name) {
        client.call("patch_source", json!({"write": true}));
        assert_proved(&client.call("check", json!({"function": function})));
        project.assert_plain_wp_proves(&[name]);
    }
}

fn stays_incomplete_and_its_clause_is_named(program: &Program) {
    let result =
        Project::of_fixtures(&[&program.path()]).check(&[&program.file, "--infer", "--timeout", "1", "--no-explain"]);
    assert_eq!(result["verdict"], "incomplete");
    let is_entry_clause = |entry: &Value| entry["function"] == "entry" && entry["clause"].is_string();
    assert!(result["incomplete"].as_array().unwrap().iter().any(is_entry_clause), "{result}");
}

fn no_program_is_missing() {
    let programs = Program::all_below("infer/programs");
    assert!(programs.len() >= 40 && Program::all_below("infer/false").len() >= 10);
    assert!(WRITTEN_BACK.iter().chain(OUT_OF_REACH).all(|name| programs.iter().any(|known| known.file == *name)));
}

pub fn trials() -> Vec<Trial> {
    let each = |folder: &str, judge: fn(&Program)| {
        let in_reach = Program::all_below(folder).into_iter().filter(|one| !OUT_OF_REACH.contains(&one.file.as_str()));
        let is_sampled = |(rank, one): &(usize, Program)| {
            is_long_run() || rank % 3 == 0 || WRITTEN_BACK.contains(&one.file.as_str())
        };
        let sample = in_reach.enumerate().filter(is_sampled).map(|(_, one)| one);
        sample.map(move |program| trial(program.path(), move || judge(&program)))
    };
    each("infer/programs", is_proved)
        .chain(each("infer/false", stays_incomplete_and_its_clause_is_named))
        .chain([trial("infer/no_program_is_missing".into(), no_program_is_missing)])
        .collect()
}
