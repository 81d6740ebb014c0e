//! A result does not depend on the machine's load, and says so when a process hung or was killed.

#[path = "../support/mod.rs"]
mod support;

mod deaths;
mod run;
mod starvation;
