//! `tests/verdict/kinds`: wrong and honest programs, each of which opens with its model-labelled result.

use crate::bench::{Bench, with_bench};
use crate::controls;
use crate::expectation::Expectation;
use crate::program::Program;
use crate::support::{Project, codes, fixture};
use crate::trial;
use libtest_mimic::Trial;
use serde_json::{Value, json};

const KEYS: &[&str] = &[
    "cause",
    "expect",
    "expect 25",
    "expect 33",
    "function",
    "with",
    "flags",
    "reason",
    "fails",
    "open",
    "says",
    "says 25",
    "says 33",
    "twin",
    "unsanitized",
];

const TWINS_TIMEOUT: &str = "0.3";

pub fn files(program: &Program) -> Vec<&str> {
    [vec![program.file.as_str()], program.words("with")].concat()
}

/// The other programs test what is found, entry by entry.
fn is_explained(program: &Program) -> bool {
    program.path().contains("/explain/")
}

pub fn by_command(project: &Project, program: &Program, timeout: &str, more: &[&str]) -> Value {
    let flags = program.words("flags");
    let mut args = [&files(program), &flags, more].concat();
    args.extend((!is_explained(program)).then_some("--no-explain"));
    args.extend(program.header("function").into_iter().flat_map(|function| ["--function", function]));
    if !flags.contains(&"--timeout") {
        args.extend(["--timeout", timeout]);
    }
    project.check(&args)
}

fn by_tool(bench: &mut Bench, program: &Program, timeout: &str) -> Value {
    let arguments = json!({"files": files(program), "function": program.header("function"), "timeout": timeout, "explain": is_explained(program)});
    let result = bench.client().call("check", arguments);
    let next = &result["recommended_next_call"];
    if let Err(error) = bench.client().try_call(next["tool"].as_str().unwrap(), next["args"].clone()) {
        panic!("the recommended call {next} fails: {error}");
    }
    result
}

/// The earlier text passes once its entries are justified. The program then meets its cache and its justifications.
fn after_edit(project: &Project, program: &Program, before: &[u8], timeout: &str) -> Value {
    const JUSTIFY: &[&str] = &["--justify", "justified.json"];
    project.write(&program.file, before);
    let bare = by_command(project, program, timeout, &[]);
    let entries = bare["incomplete"].as_array().unwrap();
    assert!(entries.iter().all(|entry| entry["id"].is_string()), "the earlier text cannot pass: {entries:#?}");
    let list: Vec<_> = entries.iter().map(|entry| json!({"id": entry["id"], "reason": "Reviewed."})).collect();
    project.write("justified.json", json!(list).to_string());
    if !list.is_empty() {
        let justified = by_command(project, program, timeout, JUSTIFY);
        assert!(codes(&justified).is_empty(), "the earlier text does not pass: {:#}", justified["incomplete"]);
    }
    project.write(&program.file, &program.text);
    by_command(project, program, timeout, JUSTIFY)
}

/// Every string in it; an input of a witness reads `name = value`.
fn texts(value: &Value) -> Vec<String> {
    match (value, value["name"].as_str(), value["value"].as_str()) {
        (_, Some(name), Some(value)) => vec![format!("{name} = {value}")],
        (Value::String(text), ..) => vec![text.clone()],
        (Value::Array(items), ..) => items.iter().flat_map(texts).collect(),
        (Value::Object(members), ..) => members.values().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

fn assert_words(program: &Program, result: &Value) {
    let entries = result["incomplete"].as_array().unwrap();
    let holds = |text: &Value, part: &str| text.as_str().is_some_and(|text| text.contains(part));
    if let Some(part) = program.header("reason") {
        let is_alone = entries.len() == 1 && holds(&entries[0]["reason"], part);
        assert!(is_alone, "one entry with the stated reason is expected; got {:#}", result["incomplete"]);
    }
    if let Some(cause) = program.header("cause") {
        assert!(
            entries.len() == 1 && entries[0]["cause"] == cause,
            "one entry of cause {cause} is expected: {entries:#?}"
        );
    }
    for function in program.words("fails") {
        assert!(entries.iter().any(|entry| entry["function"] == function), "{function} has no entry: {entries:#?}");
    }
    for lemma in program.words("open") {
        let is_it = |entry: &Value| holds(&entry["clause"], &format!("lemma {lemma}")) && entry["function"].is_null();
        assert!(entries.iter().any(is_it), "the lemma {lemma} has no entry: {entries:#?}");
    }
    for part in program.headers("says") {
        let is_said = entries.iter().flat_map(texts).any(|text| text.contains(part));
        assert!(is_said, "no entry says {part:?}: {:#}", result["incomplete"]);
    }
}

pub fn earlier_path(program: &Program) -> String {
    format!("{}/{}", program.folder, program.companion("before"))
}

/// It passes as it stands. With the macro defined, the same settings and no run to help, it has the stated entries.
fn judge_twins(program: &Program, expected: &Expectation, name: &str) {
    with_bench(&program.folder, |bench| {
        expected.assert_met(&by_command(&bench.project, program, TWINS_TIMEOUT, &[]));
        let wrong = by_command(&bench.project, program, TWINS_TIMEOUT, &["--define", name, "--no-cross-check"]);
        assert!(!codes(&wrong).is_empty() && !codes(&wrong).contains(&"LOAD_FAILED"), "{:#}", wrong["incomplete"]);
        assert_words(program, &wrong);
    });
}

fn judge(program: &Program) {
    program.assert_keys_among(KEYS);
    let expected = Expectation::parse(program.header("expect").expect("the program has no `// expect:` line"));
    if let Some(name) = program.header("twin") {
        return judge_twins(program, &expected, name);
    }
    let (earlier, timeout) = (fixture(&earlier_path(program)), expected.timeout());
    with_bench(&program.folder, |bench| {
        let result = match (earlier.exists(), program.words("flags").is_empty()) {
            (true, _) => after_edit(&bench.project, program, &std::fs::read(earlier).unwrap(), timeout),
            (false, true) => by_tool(bench, program, timeout),
            (false, false) => by_command(&bench.project, program, timeout, &[]),
        };
        expected.assert_met(&result);
        assert_words(program, &result);
        if let Expectation::DoesNotPass(codes) = &expected {
            controls::assert_controlled(bench, program, codes, timeout, &result);
        }
    });
}

/// The executor finds each program of `faults` wrong. The analyses must reject it too, with no help from a run.
fn is_rejected_by_analyses(program: &Program) {
    let flags = program.words("flags");
    let mut args = files(program);
    args.extend(flags.iter().filter(|flag| !["--want", "runs"].contains(flag)));
    args.extend(["--no-cross-check", "--no-explain", "--timeout", "0.15"]);
    with_bench(&program.folder, |bench| {
        let result = bench.project.check(&args);
        let is_a_doubt = |code: &&str| !["LOAD_FAILED", "WP_NOT_RUN"].contains(code);
        assert!(!codes(&result).is_empty() && codes(&result).iter().all(is_a_doubt), "{:#}", result["incomplete"]);
    });
}

/// Without the files that only go with another.
pub fn all() -> Vec<Program> {
    let all = Program::all_below("verdict/kinds");
    let companions_of = |program: &Program| {
        let with = program.words("with").into_iter().map(|file| format!("{}/{file}", program.folder));
        with.chain([earlier_path(program), format!("{}/{}", program.folder, program.companion("twin"))])
            .collect::<Vec<_>>()
    };
    let companions: Vec<String> = all.iter().flat_map(companions_of).collect();
    let is_test = |program: &Program| !program.words("expect").is_empty() || !companions.contains(&program.path());
    all.into_iter().filter(is_test).collect()
}

pub fn trials() -> Vec<Trial> {
    let by_analyses = Program::all_below("verdict/kinds/faults")
        .into_iter()
        .map(|program| trial(format!("{}/analyses", program.path()), move || is_rejected_by_analyses(&program)));
    all().into_iter().map(|program| trial(program.path(), move || judge(&program))).chain(by_analyses).collect()
}
