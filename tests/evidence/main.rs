//! Conclusions, their staleness, the whole-program walk and the audit.

#[path = "../support/mod.rs"]
mod support;

mod audit;
mod conclusions;
mod inferred;
mod justifications;
mod levels;
mod obligations;
mod program;
mod provers;
mod release_1;
mod release_2;

use serde_json::{Value, json};
use support::{Client, Project};

pub const HEADER: &str = "#define LIMIT 100\n#define UNUSED 1\n\
    /*@ requires 0 <= x <= LIMIT; assigns \\nothing; ensures \\result == x + 1; */\nint next(int x);\n";

pub const SOURCE: &str = "#include \"lib.h\"\nint next(int x) { return x + 1; }\n\
    /*@ requires 0 <= x < 9; assigns \\nothing; ensures \\result == x + 2; */\nint skip(int x) { return next(next(x)); }\n\
    /*@ assigns \\nothing; ensures \\result == 0; */\nint zero(void) { return 0; }\n";

pub fn library() -> Project {
    Project::new(&[("lib.h", HEADER), ("lib.c", SOURCE)])
}

pub fn receipt(client: &mut Client, function: &str) -> Value {
    client.call("run_wp", json!({"functions": [function], "timeout": 0.5}))["proof_receipt"].clone()
}

pub fn verified(function: &str, receipt: &Value) -> Value {
    json!({"function": function, "status": "verified", "proof_receipt": receipt})
}

#[track_caller]
pub fn conclude(client: &mut Client, function: &str) -> Value {
    let receipt = receipt(client, function);
    client.call("store_function_conclusion", verified(function, &receipt))["conclusion"].clone()
}

/// Each conclusion as `name:status`, followed by its flags.
pub fn standings(client: &mut Client) -> Vec<String> {
    let describe = |found: &Value| {
        let flags = ["stale_source", "stale_dependencies", "stale_proof_environment"]
            .into_iter()
            .filter(|flag| found[*flag] == true);
        let words: Vec<&str> =
            [found["function"].as_str().unwrap(), found["status"].as_str().unwrap()].into_iter().chain(flags).collect();
        words.join(":")
    };
    client.call("list", json!({"kind": "conclusions"}))["conclusions"]
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect()
}
