//! A goal that is open after a short timeout shows little: a true one may be open too. So a rejection that rests on such
//! goals needs a control, which is a failing run or a corrected twin that passes in the same time.

use crate::bench::Bench;
use crate::kinds;
use crate::program::Program;
use crate::support::{Project, codes};
use serde_json::{Value, json};

/// The codes that a lack of time can give.
const OPEN: &[&str] = &[
    "ALARM_NOT_VALID",
    "CALLEE_NOT_PROVED",
    "GOAL_NOT_VALID",
    "LEMMA_NOT_PROVED",
    "MAY_EXIT",
    "PROPERTY_NOT_PROVED",
    "PROVER_TIMEOUT",
    "UNPROVED_ASSUMPTION",
];

fn entries(result: &Value) -> impl Iterator<Item = &Value> {
    result["incomplete"].as_array().unwrap().iter()
}

pub fn witnessed(result: &Value) -> impl Iterator<Item = &Value> {
    entries(result).filter(|entry| entry["witness"].is_object())
}

/// Its files, target and flags, without those that choose the analyses.
fn settings(program: &Program) -> Vec<&str> {
    let (mut args, mut flags) = (kinds::files(program), program.words("flags").into_iter());
    while let Some(flag) = flags.next() {
        match flag {
            "--want" | "--precision" | "--slevel" => drop(flags.next()),
            "--infer" | "--no-cross-check" => {}
            _ => args.push(flag),
        }
    }
    args.extend(program.header("function").into_iter().flat_map(|function| ["--function", function]));
    args
}

/// The executor alone.
pub fn runs(project: &Project, program: &Program) -> Value {
    project.check(&[&settings(program), ["--want", "runs", "--detail", "full"].as_slice()].concat())
}

/// A server that is running already saves the start of Frama-C.
fn runs_on(bench: &mut Bench, program: &Program) -> Value {
    if !program.words("flags").is_empty() {
        return runs(&bench.project, program);
    }
    let (files, function) = (kinds::files(program), program.header("function"));
    bench.client().call("check", json!({"files": files, "function": function, "want": ["runs"], "detail": "full"}))
}

/// With no function, the whole program.
fn concerns(entry: &Value, function: Option<&str>) -> bool {
    let mut calls = entry["witness"]["trace"].as_array().into_iter().flatten();
    function.is_none_or(|name| entry["function"] == name || calls.any(|call| call["function"] == name))
}

/// It takes the program's place. No proof is taken from the cache, where a longer timeout may have left it.
fn assert_twin_passes(project: &Project, program: &Program, twin: &[u8], timeout: &str) {
    project.write(&program.file, twin);
    let result = kinds::by_command(project, program, timeout, &["--cache", "None"]);
    project.write(&program.file, &program.text);
    let passes = codes(&result).iter().all(|code| *code == "EVA_NOT_REQUESTED");
    assert!(passes, "the twin does not pass under the same settings: {:#}", result["incomplete"]);
}

/// `result` has one of the `expected` codes.
pub fn assert_controlled(bench: &mut Bench, program: &Program, expected: &[&str], timeout: &str, result: &Value) {
    let is_firm = |entry: &Value| {
        let code = entry["code"].as_str().unwrap();
        let is_open = OPEN.contains(&code) || (code == "TERMINATION_NOT_PROVED" && entry["goal"].is_string());
        entry["witness"].is_object() || (expected.contains(&code) && !is_open)
    };
    let mut doubtful: Vec<Option<&str>> = program.words("fails").into_iter().map(Some).collect();
    if doubtful.is_empty() {
        doubtful.push(None);
    }
    doubtful.retain(|function| !entries(result).any(|entry| concerns(entry, *function) && is_firm(entry)));
    doubtful.extend(program.words("open").into_iter().map(Some));
    let twin = program.companion("twin");
    if let (false, Ok(text)) = (doubtful.is_empty(), std::fs::read(bench.project.path(&twin))) {
        assert_twin_passes(&bench.project, program, &text, timeout);
        let text = String::from_utf8_lossy(&text);
        let words: Vec<&str> = text.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
        doubtful.retain(|name| name.is_some_and(|name| !words.contains(&name)));
    }
    if !doubtful.is_empty() {
        let runs = runs_on(bench, program);
        doubtful.retain(|name| !witnessed(&runs).any(|entry| concerns(entry, *name)));
    }
    let names: Vec<&str> = doubtful.iter().map(|name| name.unwrap_or(&program.file)).collect();
    assert!(names.is_empty(), "only open goals reject {names:?}, and no run fails: correct them in {twin}");
}
