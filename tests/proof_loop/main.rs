//! From unannotated C to a proved source file, through MCP alone.

#[path = "../support/mod.rs"]
mod support;

mod end_to_end;
mod injection;
mod patching;
mod proving;

use serde_json::{Value, json};
use support::Client;

/// Injects into a function, and expects all of it to apply.
#[track_caller]
pub fn inject(client: &mut Client, function: &str, annotations: Value) -> Value {
    let result = client.call("inject_all_annotations", json!({"function": function, "annotations": annotations}));
    assert_eq!(result["status"], "success", "{result:#}");
    result
}

pub fn sandbox(client: &mut Client, function: &str) -> String {
    client.call("create_sandbox", json!({"function": function}))["sandbox_name"].as_str().unwrap().to_owned()
}

pub fn load(client: &mut Client, files: &[&str]) -> Value {
    client.call("reload_project", json!({"files": files}))
}

#[track_caller]
pub fn assert_all_valid(client: &mut Client, function: &str) {
    let result = client.call("run_wp", json!({"functions": [function]}));
    assert_eq!(result["wp_summary"]["valid"], result["wp_summary"]["total"], "{result:#}");
}

/// The label and text of each goal, from a full check of the function.
pub fn goals(client: &mut Client, function: &str) -> Vec<Value> {
    client.call("check", json!({"function": function, "detail": "full", "timeout": 0.5}))["wp_goals"]
        .as_array()
        .unwrap()
        .clone()
}

pub const COUNT: &str = "#include <limits.h>\n#define TWICE(x) (2 * (x))\n\
/*@ requires 0 <= n <= 100; assigns \\nothing; ensures \\result == 2 * n; */\n\
int count(int n) {\n  int s = 0;\n  for (int i = 0; i < n; i++) {\n    s += 2;\n  }\n  return s;\n}\n";

pub fn count_loop() -> Value {
    json!({"kind": "loop", "loop": 1, "invariants": ["0 <= i <= n", "s == TWICE(i) && s < INT_MAX"], "assigns": ["i, s"], "variant": "n - i"})
}
