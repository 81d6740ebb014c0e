//! The executor, as users meet it: witnesses, replays, exhaustion and the cross-check.

mod alone;
mod cross_check;
mod exhaustion;
mod libc;
#[path = "../support/mod.rs"]
mod support;
mod witnesses;

use serde_json::Value;
use support::Project;

fn check(source: &str, flags: &[&str]) -> Value {
    Project::new(&[("a.c", source)]).check(&[&["a.c", "--timeout", "0.3"], flags].concat())
}

const PROGRAM: &[&str] = &["--level", "program"];
const SAFETY: &[&str] = &["--level", "safety"];
const ALONE: &[&str] = &["--want", "runs"];
