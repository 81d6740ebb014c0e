//! Children try to reach files, sockets and variables that each test sets up outside them.
#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod outside;
mod tools;
mod unavailable;
mod user_program;

use std::path::PathBuf;
use std::process::Command;
use support::{Client, Project};

const RIGHT: &str = "/*@ requires 0 <= x < 99; assigns \\nothing; ensures \\result > x; */\n\
    int next(int x) { return x + x + 1; }\n";

/// Builds `NAME.c` of this folder in the project.
fn compiled(project: &Project, name: &str) -> PathBuf {
    let (source, program) = (support::fixture(&format!("confinement/{name}.c")), project.path(name));
    assert!(Command::new("gcc").args(["-w", "-o"]).args([&program, &source]).status().unwrap().success());
    program
}

fn serve(command: Command) -> Client {
    let mut client = Client::spawn(command);
    client.initialize("2025-11-25");
    client
}
