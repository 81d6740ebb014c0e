//! A proof under inferred preconditions does not pass until somebody has reviewed them.

use crate::audit::audit;
use crate::support::{Project, assert_proved, codes};
use serde_json::{Value, json};

const PROGRAM: &str = "static int private(int x) { return x + 1; }\n\
    static int handed_out(int x) { return x + 2; }\n\
    int (*const hook)(int) = handed_out;\n\
    int public(int x) { return 100 / x; }\n\
    /*@ requires 1 <= x <= 9; assigns \\nothing; */\n\
    int entry(int x) { private(x); handed_out(x); return public(x); }\n";

#[test]
fn the_result_and_the_receipt_list_what_other_files_must_meet() {
    let project = Project::new(&[("a.c", PROGRAM)]);
    let result = project.check(&["a.c", "--function", "entry", "--infer", "--receipt", "receipt.json"]);
    assert_eq!(codes(&result), ["ASSUMED_PRECONDITION"; 2]);
    let listed = result["inferred_preconditions"].as_array().unwrap();
    assert_eq!(listed.iter().map(|it| &it["function"]).collect::<Vec<_>>(), ["handed_out", "public"]);
    assert_eq!(listed[1]["requires"], result["inferred"]["contracts"]["public"]["requires"]);
    let receipt: Value = serde_json::from_str(&project.read("receipt.json")).unwrap();
    assert_eq!(receipt["inferred_preconditions"], result["inferred_preconditions"]);
    for caveats in [&result["not_checked"], &receipt["not_checked"]].map(Value::to_string) {
        assert!(caveats.contains("private") && caveats.contains("only under its inferred precondition"), "{caveats}");
    }
    assert_eq!(audit(&project, &["receipt.json"]).0, Some(0));
    let reviewed = result["incomplete"].as_array().unwrap().iter().map(|it| json!({"id": it["id"], "reason": "read"}));
    project.write("reviewed.json", Value::from_iter(reviewed).to_string());
    assert_proved(&project.check(&["a.c", "--function", "entry", "--infer", "--justify", "reviewed.json"]));
}

#[test]
fn an_invented_precondition_blocks_until_the_recommended_call_has_written_it() {
    let source = "int table[8];\nint get(int i) { return table[i]; }\nstatic int unused(int i) { return table[i]; }\n";
    let project = Project::new(&[("a.c", source)]);
    let status = |flags: &[&str]| {
        project.run(&[&["check", "a.c", "--level", "safety", "--require-complete"], flags].concat()).status.code()
    };
    assert_eq!(status(&["--infer"]), Some(1));
    let mut client = project.serve(&[]);
    client.call("check", json!({"files": ["a.c"], "timeout": 0.2}));
    client.refused("patch_source", json!({"inferred": true}), "inferred nothing");
    let result = client.call("check", json!({"level": "safety", "infer": true}));
    assert_eq!(codes(&result), ["ASSUMED_PRECONDITION"; 2]);
    let (fix, next) = (&result["incomplete"][0]["fix"], &result["recommended_next_call"]);
    let patched = client.call(next["tool"].as_str().unwrap(), next["args"].clone());
    assert!(patched["diff"].as_str().unwrap().contains("requires"), "{patched}");
    assert!(project.read("a.c").contains(fix["annotations"][0]["acsl"].as_str().unwrap()));
    assert_eq!(status(&[]), Some(0));
}
