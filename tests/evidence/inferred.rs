//! A proof under inferred preconditions says so.

use crate::audit::audit;
use crate::support::{Project, assert_proved};
use serde_json::Value;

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
    assert_proved(&result);
    let listed = result["inferred_preconditions"].as_array().unwrap();
    assert_eq!(listed.iter().map(|it| &it["function"]).collect::<Vec<_>>(), ["handed_out", "public"]);
    assert_eq!(listed[1]["requires"], result["inferred"]["contracts"]["public"]["requires"]);
    let receipt: Value = serde_json::from_str(&project.read("receipt.json")).unwrap();
    assert_eq!(receipt["inferred_preconditions"], result["inferred_preconditions"]);
    for caveats in [&result["not_checked"], &receipt["not_checked"]].map(Value::to_string) {
        assert!(caveats.contains("private") && caveats.contains("only under its inferred precondition"), "{caveats}");
    }
    assert_eq!(audit(&project, &["receipt.json"]).0, Some(0));
    let text = project.run(&["check", "a.c", "--function", "entry", "--infer", "--format", "text"]).stdout;
    let text = String::from_utf8(text).unwrap();
    assert!(text.contains("other files can call public, which is proved only under its inferred"), "{text}");
}
