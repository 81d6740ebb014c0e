//! A checked repository is untrusted input: it gives no program an option, reads only C outside the root, and cannot
//! stall a load or hide code from it.

#[path = "../support/mod.rs"]
mod support;

mod encodings;
mod limits;
mod line_directives;
mod options;
mod reads;

use serde_json::{Value, json};
use support::{Project, entry};

const RIGHT: &str = "/*@ assigns \\nothing; */\nint f(void) { return 0; }\n";

/// A database that builds `a.c` with these flags.
fn database(flags: &[&str]) -> String {
    json!([{"directory": ".", "file": "a.c", "arguments": ([&["cc"], flags, &["-c", "a.c"]].concat())}]).to_string()
}

/// The entry of a `check` whose load must fail, with a reason that holds `part`.
#[track_caller]
fn refused(project: &Project, args: &[&str], part: &str) -> Value {
    let found = entry(&project.check(args), "LOAD_FAILED").clone();
    assert!(found["reason"].as_str().unwrap().contains(part), "{args:?} should fail with {part:?}: {found}");
    found
}

fn place(entry: &Value) -> String {
    format!("{}:{}", entry["file"].as_str().unwrap_or_default(), entry["line"])
}

/// Everything that a command prints.
fn printed(project: &Project, args: &[&str]) -> String {
    let output = project.run(args);
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}
