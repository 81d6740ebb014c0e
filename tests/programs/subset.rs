//! `tests/subset`: small functions that each claim a result. The compiler confirms it, it is proved, and its denial
//! is not. Also keeps the lists in `docs/subset.md` the same as the plug-in's.

use crate::program::Program;
use crate::support::{Project, fixture};
use crate::trial;
use libtest_mimic::Trial;
use serde_json::Value;
use std::collections::BTreeSet;
use std::process::Command;

const CLAIM: &str = "ensures \\result == ";

/// Each function's name, and the result that it claims.
fn claims(text: &str) -> Vec<(&str, &str)> {
    let parts = text.split(CLAIM).skip(1).map(|rest| rest.split_once("; */\nlong long ").unwrap());
    parts.map(|(result, rest)| (rest.split_once('(').unwrap().0, result)).collect()
}

fn compiler_agrees(text: &str) {
    let claims = claims(text);
    let prints: String = claims.iter().map(|(name, _)| format!("printf(\"{name} %lld\\n\", {name}());\n")).collect();
    let project = Project::new(&[("run.c", &format!("{text}#include <stdio.h>\nint main(void) {{\n{prints}}}\n"))]);
    let mut gcc = Command::new("gcc");
    assert!(gcc.args(["-w", "-o"]).arg(project.path("run")).arg(project.path("run.c")).status().unwrap().success());
    let printed = String::from_utf8(Command::new(project.path("run")).output().unwrap().stdout).unwrap();
    let claimed: Vec<_> = claims.iter().map(|(name, result)| format!("{name} {result}")).collect();
    assert_eq!(printed.lines().collect::<Vec<_>>(), claimed);
}

fn entries(text: &str, flags: &[&str]) -> Vec<Value> {
    let result =
        Project::new(&[("table.c", text)]).check(&[&["table.c", "--detail", "full", "--no-explain"], flags].concat());
    result["incomplete"].as_array().unwrap().clone()
}

/// A function with no input takes one way through each choice, so the other is dead.
fn is_proved(text: &str) {
    let open: Vec<_> = entries(text, &[]).into_iter().filter(|entry| entry["code"] != "PROPERTY_DEAD").collect();
    assert!(open.is_empty(), "{open:#?}");
}

fn denial_fails(text: &str) {
    let entries = entries(&text.replace(CLAIM, "ensures \\result != "), &["--want", "wp", "--timeout", "0.1"]);
    for (name, _) in claims(text) {
        let is_denial = |entry: &&Value| entry["clause"].as_str().is_some_and(|clause| clause.contains("\\result !="));
        assert!(entries.iter().filter(is_denial).any(|entry| entry["function"] == name), "{name} is denied with proof");
    }
}

fn manual_has_the_lists() {
    let read = |path: &str| std::fs::read_to_string(fixture(path)).unwrap();
    let (source, manual) = (read("../plugin/kernel/subset/c_lists.ml"), read("../docs/subset.md"));
    for (list, row) in [
        ("inert_attributes", "Attributes with no effect on results"),
        ("modelled_attributes", "Attributes that are modelled"),
        ("reported_attributes", "Attributes that are reported"),
        ("modelled_builtins", "Builtins that are modelled"),
        ("called_builtins", "Builtins that are calls"),
        ("pragmas", "Pragmas"),
        ("gcc_pragmas", "Pragmas after GCC"),
    ] {
        let quoted = source.split_once(&format!("let {list} =")).unwrap().1.split('"').nth(1).unwrap();
        let listed: BTreeSet<_> = quoted.split_whitespace().filter(|word| *word != "\\").collect();
        let cell = manual.split_once(&format!("| {row} |")).unwrap().1.split('|').next().unwrap();
        assert_eq!(cell.split('`').skip(1).step_by(2).collect::<BTreeSet<_>>(), listed, "{row}");
    }
}

pub fn trials() -> Vec<Trial> {
    let mut trials = vec![trial("subset/manual".into(), manual_has_the_lists)];
    for program in Program::all_below("subset") {
        let tests = [("compiled", compiler_agrees as fn(&str)), ("proved", is_proved), ("denied", denial_fails)];
        for (name, test) in tests {
            let text = String::from_utf8(program.text.clone()).unwrap();
            trials.push(trial(format!("{}/{name}", program.path()), move || test(&text)));
        }
    }
    trials
}
