//! `tests/corpus`, with its model-labelled manifest, through both ways in.

use crate::bench::with_bench;
use crate::expectation::Expectation;
use crate::program::Program;
use crate::support::corpus_manifest;
use crate::trial;
use libtest_mimic::Trial;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn judge(case: &Value) {
    let file = case["file"].as_str().unwrap();
    let codes: Vec<&str> = case["codes"].as_array().unwrap().iter().map(|code| code.as_str().unwrap()).collect();
    assert_eq!(codes.is_empty(), case["expect"] == "proved");
    let expected = if codes.is_empty() { Expectation::Passes("proved") } else { Expectation::DoesNotPass(codes) };
    let mut args = vec![file, "--timeout", expected.timeout(), "--no-explain"];
    args.extend(case["function"].as_str().into_iter().flat_map(|function| ["--function", function]));
    with_bench("corpus", |bench| {
        let by_command = bench.project.check(&args);
        let arguments = json!({"files": [file], "function": case["function"], "timeout": expected.timeout()});
        let by_tool = bench.client().call("check", arguments);
        expected.assert_met(&by_command);
        expected.assert_met(&by_tool);
        assert_eq!(by_command["proof_receipt"]["result_sha256"], by_tool["proof_receipt"]["result_sha256"]);
    });
}

fn every_program_is_labelled() {
    let labelled: BTreeSet<_> =
        corpus_manifest().iter().map(|case| case["file"].as_str().unwrap().to_owned()).collect();
    assert_eq!(labelled, Program::all_below("corpus").into_iter().map(|program| program.file).collect());
}

pub fn trials() -> Vec<Trial> {
    let of_case = |case: Value| {
        let function = case["function"].as_str().map(|function| format!(":{function}")).unwrap_or_default();
        trial(format!("corpus/{}{function}", case["file"].as_str().unwrap()), move || judge(&case))
    };
    let whole = trial("corpus/every_program_is_labelled".into(), every_program_is_labelled);
    corpus_manifest().into_iter().map(of_case).chain([whole]).collect()
}
