//! The command line keeps its flags, its exit statuses, its keys and its codes.

use crate::record::{Observations, command, project, serve};
use crate::support::Project;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};
use std::process::{Output, Stdio};

fn run(project: &Project, line: &str) -> Output {
    command(project, &line.split_whitespace().collect::<Vec<_>>()).stdin(Stdio::null()).output().unwrap()
}

/// Each spelling in the help, with a word for its value if it has one.
fn flags(help: &str) -> Vec<(String, String)> {
    let synopses = help.lines().filter_map(|line| line.strip_prefix("  ")?.split("  ").next());
    let spellings = |synopsis: &str| {
        let (names, value): (Vec<&str>, Vec<&str>) = synopsis.split(' ').partition(|word| word.starts_with('-'));
        let spell = |name: &&str| (name.trim_end_matches(',').to_owned(), value.concat());
        names.iter().map(spell).collect::<Vec<_>>()
    };
    synopses.filter(|synopsis| synopsis.starts_with('-')).flat_map(spellings).collect()
}

#[test]
fn each_command_takes_its_flags() {
    let (project, mut seen) = (project(), Observations::default());
    let all = flags(&String::from_utf8(run(&project, "--help").stdout).unwrap());
    for name in ["", "check", "audit", "self-check", "build-plugin", "man"] {
        for (flag, value) in &all {
            if run(&project, &format!("{name} {flag} {value} --help")).status.success() {
                let takes = if value.is_empty() { "" } else { "=VALUE" };
                seen.note(format!("frama-c-mcp {name}").trim_end(), format!("{flag}{takes}"));
            }
        }
    }
    seen.assert_nothing_is_lost("flags");
}

const LINES: &[&str] = &[
    "--version",
    "man",
    "nonsense",
    "check",
    "check right.c --nonsense",
    "check absent.c",
    "check absent.c --require-complete",
    "check right.c --require-complete --receipt right.json",
    "check right.c --detail full --cache Replay --strict-unsigned --precision 1 --slevel 2 --entry next",
    "check right.c --json --include-path . -DA=1 --machdep x86_32 --provers z3 --function next --want eva,wp",
    "check right.c --want eva --require-complete",
    "check right.c --format text --cache Offline",
    "check right.c --format html --cache Rebuild",
    "check right.c --justify absent.json",
    "check wrong.c --timeout 1 --format sarif",
    "check wrong.c --timeout 1 --require-complete --cache Update",
    "check driver.c --justify justifications.json --require-complete --receipt driver.json",
    "check guarded.c --timeout 1",
    "check bare.c --infer",
    "audit right.json",
    "audit driver.json --json",
    "audit right.json --format text",
    "audit right.c",
    "audit absent.json",
    "self-check",
    "self-check --frama-c ./absent",
];

#[test]
fn each_command_line_keeps_its_exit_status_and_its_keys() {
    let (project, mut seen) = (project(), Observations::default());
    let entries =
        serde_json::from_slice::<Value>(&run(&project, "check driver.c").stdout).unwrap()["incomplete"].take();
    let list = json!([{"id": entries[0]["id"], "reason": "The data sheet."}, {"id": "ADMITTED:0", "reason": "Old."}]);
    project.write("justifications.json", list.to_string());
    for line in LINES {
        let output = run(&project, line);
        seen.note(line, format!("exits with {}", output.status.code().unwrap()));
        let Ok(result) = serde_json::from_slice::<Value>(&output.stdout) else { continue };
        seen.note_keys(line, &result);
        result["verdict"].as_str().into_iter().for_each(|verdict| seen.note(line, format!("is {verdict}")));
        // SARIF lists every code as a rule.
        for rule in result["runs"][0]["tool"]["driver"]["rules"].as_array().into_iter().flatten() {
            seen.note("codes", rule["id"].as_str().unwrap().into());
        }
    }
    for signal in [Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP] {
        let mut client = serve(&project, &[]);
        let _open = client.stdin.take();
        kill(Pid::from_raw(client.child.id().cast_signed()), signal).unwrap();
        seen.note(signal.as_str(), format!("exits with {}", client.child.wait().unwrap().code().unwrap()));
    }
    seen.assert_nothing_is_lost("command lines");
}
