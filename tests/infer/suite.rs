//! Programs with one contract, on the entry point. Those in `programs` meet it; those in `false` do not.

use crate::support::{Project, assert_proved, fixture};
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

fn programs(directory: &str) -> Vec<String> {
    let entries = std::fs::read_dir(fixture(&format!("infer/{directory}"))).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// What is wrong with the result for this program.
fn fault_in(name: &str) -> Option<String> {
    let project = Project::of_fixtures(&[&format!("infer/programs/{name}")]);
    let function = if project.read(name).contains(" main(") { "main" } else { "entry" };
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": [name]}));
    let result = client.call("infer_contracts", json!({"function": function, "apply": true}));
    if result["verdict"] != "proved" {
        return Some(format!("{name}: {result}"));
    }
    if WRITTEN_BACK.contains(&name) {
        client.call("patch_source", json!({"write": true}));
        project.assert_plain_wp_proves(&[name]);
    }
    None
}

fn all_are_proved(kinds: &[&str]) {
    let names = programs("programs");
    let is_chosen =
        |name: &&String| kinds.iter().any(|kind| name.starts_with(kind)) && !OUT_OF_REACH.contains(&name.as_str());
    let chosen: Vec<&String> = names.iter().filter(is_chosen).collect();
    assert!(!chosen.is_empty());
    let faults: Vec<String> = chosen.into_iter().filter_map(|name| fault_in(name)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

const KINDS: [&[&str]; 5] =
    [&["scalar", "global", "calls"], &["pointer", "struct"], &["loop"], &["array"], &["recursion"]];

#[test]
fn every_program_is_of_a_tested_kind() {
    let names = programs("programs");
    assert!(names.len() >= 40);
    assert!(names.iter().all(|name| KINDS.concat().iter().any(|kind| name.starts_with(kind))));
    assert!(WRITTEN_BACK.iter().chain(OUT_OF_REACH).all(|name| names.iter().any(|known| known == name)));
}

#[test]
fn scalars_globals_and_call_chains() {
    all_are_proved(KINDS[0]);
}

#[test]
fn pointers_and_structures() {
    all_are_proved(KINDS[1]);
}

#[test]
fn loops() {
    all_are_proved(KINDS[2]);
}

#[test]
fn arrays() {
    all_are_proved(KINDS[3]);
}

#[test]
fn recursion() {
    all_are_proved(KINDS[4]);
}

fn check(directory: &str, name: &str) -> Value {
    Project::of_fixtures(&[&format!("infer/{directory}/{name}")]).check(&[name, "--infer", "--timeout", "1"])
}

#[test]
fn a_false_contract_stays_incomplete_and_its_clause_is_named() {
    let names = programs("false");
    assert!(names.len() >= 10);
    for name in names {
        let result = check("false", &name);
        assert_eq!(result["verdict"], "incomplete", "{name}");
        let is_entry_clause = |entry: &Value| entry["function"] == "entry" && entry["clause"].is_string();
        assert!(result["incomplete"].as_array().unwrap().iter().any(is_entry_clause), "{name}: {result}");
    }
}

#[test]
fn the_command_line_infers_and_leaves_the_file_alone() {
    let name = "scalar-increment.c";
    let project = Project::of_fixtures(&[&format!("infer/programs/{name}")]);
    let before = project.read(name);
    let result = project.check(&[name, "--infer"]);
    assert_proved(&result);
    assert_eq!(result["inferred"]["contracts"]["next"]["ensures"], json!(["\\result == x + 1"]));
    assert_eq!(project.read(name), before);
    assert_eq!(project.check(&[name])["verdict"], "incomplete");
}
