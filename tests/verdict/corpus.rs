//! `tests/corpus`, with its model-labelled manifest, through both ways in.

use crate::support::{Project, fixture};
use crate::{misjudged, timeout_for};
use serde_json::{Value, json};

pub fn manifest() -> Vec<Value> {
    serde_json::from_slice(&std::fs::read(fixture("corpus/manifest.json")).unwrap()).unwrap()
}

#[test]
fn the_command_line_and_mcp_give_each_program_its_verdict() {
    let (project, mut faults) = (Project::new(&[]), Vec::new());
    let mut client = project.serve(&[]);
    for case in manifest() {
        let file = case["file"].as_str().unwrap();
        project.write(file, std::fs::read(fixture(&format!("corpus/{file}"))).unwrap());
        let expected: Vec<&str> = case["codes"].as_array().unwrap().iter().map(|code| code.as_str().unwrap()).collect();
        assert_eq!(expected.is_empty(), case["expect"] == "proved");
        let mut args = vec![file, "--timeout", timeout_for(&expected)];
        args.extend(case["function"].as_str().into_iter().flat_map(|function| ["--function", function]));
        let by_command = project.check(&args);
        let by_tool = client
            .call("check", json!({"files": [file], "function": case["function"], "timeout": timeout_for(&expected)}));
        faults.extend([&by_command, &by_tool].map(|result| misjudged(file, result, &expected)).into_iter().flatten());
        assert_eq!(by_command["proof_receipt"]["result_sha256"], by_tool["proof_receipt"]["result_sha256"], "{file}");
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
