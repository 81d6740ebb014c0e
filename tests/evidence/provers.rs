//! Provers that lie, die or must not be used, played by scripts; and proofs with no lean form.

use crate::audit::audit;
use crate::support::{Project, assert_proved, codes, entry, toolchain};
use serde_json::{Value, json};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

const RIGHT: &str = "/*@ requires 0 <= x < 99; assigns \\nothing; ensures \\result > x; */\n\
    int next(int x) { return x + x + 1; }\n";
const WRONG: &str = "/*@ assigns \\nothing; ensures \\result > 0; */\nint same(int x) { return x; }\n";

fn project() -> Project {
    Project::new(&[("right.c", RIGHT), ("wrong.c", WRONG)]).with_own_cache()
}

fn path() -> impl Iterator<Item = PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH").unwrap()).collect::<Vec<_>>().into_iter()
}

/// Puts a script in the program's place. In `body`, `$real` is the program, if there is one.
fn wrap(project: &Project, program: &str, body: &str) {
    let real = path().map(|directory| directory.join(program)).find(|file| file.exists()).unwrap_or_default();
    let file = format!("bin/{program}");
    project
        .write(&file, format!("#!/bin/sh\nreal='{}'\nhere='{}'\n{body}\n", real.display(), project.path("").display()));
    std::fs::set_permissions(project.path(&file), std::fs::Permissions::from_mode(0o755)).unwrap();
}

fn on_goals(action: &str) -> String {
    format!("case \"$*\" in *goal-*) {action};; esac\nexec \"$real\" \"$@\"")
}

fn run(project: &Project, args: &[&str]) -> (Value, String) {
    let path = std::env::join_paths([project.path("bin")].into_iter().chain(path())).unwrap();
    let output = project.command(args).env("PATH", path).output().unwrap();
    let said = String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap();
    (serde_json::from_slice(&output.stdout).unwrap_or_default(), said)
}

#[test]
fn a_proof_beside_a_model_of_the_same_input_is_inconsistent() {
    for (liar, lie, file) in [("cvc4", "unsat", "wrong.c"), ("z3", "sat", "right.c")] {
        let project = project();
        wrap(&project, liar, &on_goals(&format!("echo {lie}; exit")));
        let (result, _) = run(&project, &["check", file, "--prover", "z3,cvc4"]);
        let reason = &entry(&result, "PROPERTY_INCONSISTENT")["reason"];
        assert!(reason.as_str().unwrap().contains("CVC4 proved an input of which Z3 gave a model"), "{reason}");
    }
}

#[test]
fn a_run_that_fails_blocks_a_false_proof_at_each_level() {
    let text = "unsigned nondet_unsigned(void);\nint main(void) { return 10 / (nondet_unsigned() % 2); }\n";
    for level in ["safety", "program"] {
        let project = project();
        project.write("odd.c", text);
        // It is honest about a probe, whose goal is `false`.
        let lie = "for file; do :; done; grep -q '(not false)\\|(assert true)' \"$file\" || { echo unsat; exit; }";
        wrap(&project, "z3", &on_goals(lie));
        let (result, _) = run(&project, &["check", "odd.c", "--prover", "z3", "--level", level]);
        assert_eq!(codes(&result), ["PROPERTY_INCONSISTENT"], "{result:#}");
        let found = entry(&result, "PROPERTY_INCONSISTENT");
        assert_eq!((&found["line"], &found["cause"]), (&2.into(), &"wrong".into()));
    }
}

#[test]
fn the_canary_names_a_prover_that_proves_false_goals() {
    let project = project();
    wrap(&project, "cvc4", &on_goals("echo unsat; exit"));
    let (report, said) = run(&project, &["self-check", "--canary", "--json"]);
    assert_eq!(report["ok"], false, "{said}");
    for trial in report["canary"]["provers"].as_array().unwrap() {
        let unsound = if trial["prover"] == "CVC4" { json!(["floats", "bits", "division"]) } else { json!([]) };
        assert_eq!((&trial["unsound_on"], &trial["failed_on"]), (&unsound, &json!([])), "{trial}");
    }
}

#[test]
fn a_killed_or_timed_out_prover_is_never_cached() {
    const VACUOUS: &str = "/*@ requires x > y && y > z && z > x; assigns \\nothing; */\n\
        int f(int x, int y, int z) { return 0; }\n";
    for ending in ["kill -KILL $$", "echo timeout; exit", "echo unknown; kill -TERM $$"] {
        let project = project();
        project.write("vacuous.c", VACUOUS);
        project.write("failing", "");
        wrap(&project, "z3", &on_goals(&format!("if [ -e \"$here/failing\" ]; then {ending}; fi")));
        let check = |file| run(&project, &["check", file, "--prover", "z3"]).0;
        assert_eq!(check("right.c")["verdict"], "incomplete");
        assert!(!codes(&check("vacuous.c")).contains(&"VACUOUS_CONTRACT"));
        std::fs::remove_file(project.path("failing")).unwrap();
        assert_proved(&check("right.c"));
        assert_eq!(codes(&check("vacuous.c")), ["VACUOUS_CONTRACT"], "{ending}");
    }
}

#[test]
fn the_unsound_driver_is_left_out_by_name() {
    let frama_c = Path::new(toolchain()["frama_c"]["path"].as_str().unwrap());
    if !frama_c.starts_with("/usr/bin") && frama_c.with_file_name("why3").exists() {
        return eprintln!("skipped: the why3 beside this Frama-C comes before any script");
    }
    let project = project();
    wrap(&project, "alt-ergo", "case \"$*\" in *goal-*) echo unsat;; *) echo 2.6.0;; esac");
    wrap(&project, "why3", "[ \"$1\" = --version ] && exec echo Why3 platform, version 1.8.1\nexec \"$real\" \"$@\"");
    let (result, _) = run(&project, &["check", "wrong.c"]);
    assert_eq!((codes(&result), &result["refused_provers"][0]["name"]), (vec!["GOAL_NOT_VALID"], &json!("Alt-Ergo")));
    let commands: [&[&str]; 3] =
        [&["check", "right.c", "--format", "text"], &["check", "right.c", "--prover", "alt-ergo"], &["self-check"]];
    for args in commands {
        let (_, said) = run(&project, args);
        assert!(said.contains("proves false goals on floats") && said.contains("Why3 1.8.2"), "{said}");
    }
}

#[test]
fn a_plain_replay_sends_no_lean_form() {
    let project = project();
    // The one lasting place that a prover may write.
    let inputs = project.cache().join("proofs/inputs");
    std::fs::create_dir_all(inputs.parent().unwrap()).unwrap();
    let keep = format!("for a; do case $a in *goal-*) cat \"$a\" >> '{}';; esac; done", inputs.display());
    wrap(&project, "z3", &on_goals(&keep));
    let has_lean_form = |args: &[&str]| {
        std::fs::write(&inputs, "").unwrap();
        let (result, said) = run(&project, args);
        assert!(result["verdict"] == "proved" && result["passed"] != false, "{said}");
        let sent = std::fs::read_to_string(&inputs).unwrap();
        assert!(sent.contains("(check-sat)"));
        sent.contains("(define-fun c.")
    };
    assert!(has_lean_form(&["check", "right.c", "--prover", "z3", "--receipt", "lean.json"]));
    assert!(has_lean_form(&["audit", "lean.json"]));
    assert!(!has_lean_form(&["audit", "lean.json", "--plain"]));
    assert!(!has_lean_form(&["check", "right.c", "--prover", "z3", "--plain", "--receipt", "plain.json"]));
    assert!(!project.read("lean.json").contains("plain"));
    assert_eq!(audit(&project, &["plain.json"]).0, Some(0));
}

#[test]
fn a_prover_that_why3_rejects_or_cannot_identify_is_left_out_and_named() {
    for (banner, reason) in [("1.30", "does not support this version"), ("a prover", "cannot identify it")] {
        let project = project();
        wrap(&project, "alt-ergo", &format!("echo '{banner}'"));
        let (result, said) = run(&project, &["check", "right.c"]);
        assert_eq!((&result["verdict"], &result["refused_provers"][0]["name"]), (&json!("proved"), &json!("Alt-Ergo")));
        assert!(said.contains(reason), "{said}");
    }
}
