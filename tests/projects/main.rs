//! Whole code bases: the project file, deadlines, baselines, shards, and work that outlives a server.

#[path = "../support/mod.rs"]
mod support;

mod baseline;
mod deadline;
mod durability;
mod gate;
mod large;
mod outputs;
mod project_file;
mod shards;
mod state_directory;

use serde_json::Value;
use std::process::Output;

/// `half` is right, `next` may overflow, and `both` calls them.
pub const LIBRARY: &[(&str, &str)] = &[
    ("src/half.c", "/*@ assigns \\nothing; ensures \\result == x / 2; */\nint half(int x) { return x / 2; }\n"),
    (
        "src/deep/next.c",
        "/*@ assigns \\nothing; ensures \\result == x + 1; */\nint next(int x) {\n  return x + 1;\n}\n",
    ),
    (
        "src/both.c",
        "int half(int);\nint next(int);\n/*@ assigns \\nothing; ensures \\result == x / 2 + 1; */\nint both(int x) { return next(half(x)); }\n",
    ),
];

pub const SETTINGS: &str = r#"{"files": ["src/**/*.c"], "timeout": 1}"#;

#[track_caller]
pub fn json_of(output: &Output, status: i32) -> Value {
    assert_eq!(output.status.code(), Some(status), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
pub fn assert_refused(output: &Output, part: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && said.contains(part), "{:?}: {said}", output.status);
}

pub fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array()
        .unwrap_or_else(|| panic!("no list: {list}"))
        .iter()
        .map(|item| item[key].as_str().unwrap())
        .collect()
}
