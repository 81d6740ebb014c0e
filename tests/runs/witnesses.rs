//! `wrong` comes with a run that really fails.

use crate::support::{Project, fixture};
use crate::{PROGRAM, SAFETY, check};
use serde_json::{Value, json};
use std::process::Command;

fn causes(result: &Value) -> Vec<&str> {
    result["incomplete"].as_array().unwrap().iter().map(|entry| entry["cause"].as_str().unwrap()).collect()
}

#[test]
fn a_witness_has_the_inputs_in_order_and_the_calls_that_lead_to_the_fault() {
    let source = "int nondet_int(void);
        static int share(int total, int parts) { return total / parts; }
        int main(void) {
          int a = nondet_int();
          if (a != 4242) return 0;
          return share(a, nondet_int() != 17);
        }";
    let witness = &check(source, PROGRAM)["incomplete"][0]["witness"];
    let inputs =
        json!([{"name": "nondet_int at line 4", "value": "4242"}, {"name": "nondet_int at line 6", "value": "17"}]);
    assert_eq!(witness["inputs"], inputs);
    let steps: Vec<_> =
        witness["trace"].as_array().unwrap().iter().map(|it| json!([it["function"], it["line"]])).collect();
    assert_eq!(steps, [json!(["main", 6]), json!(["share", 2])]);
    assert!(witness["values"].as_array().unwrap().contains(&json!({"name": "parts", "value": "0"})));
}

#[test]
fn a_missing_precondition_is_one_entry_and_hides_no_bug() {
    let source = "struct fixed { int mant, unit; };
        int convert(const struct fixed *x, int unit) {
          if (x->unit <= 0 || unit < 0) return 0;
          if (x->unit <= unit) return x->mant;
          return x->mant / (x->unit / unit);
        }";
    let result = check(source, SAFETY);
    assert_eq!(causes(&result), ["wrong", "missing_annotation"], "{result:#}");
    assert_eq!(result["incomplete"][0]["alarm_kind"], "division_by_zero");
    assert!(result["incomplete"][1]["hint"].as_str().unwrap().contains("convert has no precondition"));
}

#[test]
fn a_helper_is_wrong_only_on_a_run_from_a_function_that_other_files_can_call() {
    let source = "static int share(int parts) { return 100 / parts; }
        int api(int parts) { return parts > 0 ? share(parts) : 0; }";
    assert!(!causes(&check(source, SAFETY)).contains(&"wrong"));
    let result = check(&source.replace("parts > 0", "parts >= 0"), SAFETY);
    assert_eq!(causes(&result), ["wrong"]);
    assert!(result["incomplete"][0]["hint"].as_str().unwrap().contains("when api is called"), "{result:#}");
}

#[test]
fn each_replay_fails_under_the_sanitizers() {
    let at_program = [
        "block-overrun",
        "c-assert-wording",
        "failed-allocation",
        "magic-value",
        "null-to-libc",
        "program-no-witness",
        "reach-error",
    ];
    let cases = at_program
        .map(|name| (name, "--level program"))
        .into_iter()
        .chain([("infer-hides-bug-line", "--level safety")]);
    for (name, flags) in cases {
        let source = std::fs::read_to_string(fixture(&format!("verdict/kinds/runs/{name}.c"))).unwrap();
        let project = Project::new(&[("a.c", &source), ("shim/__fc_builtin.h", "int Frama_C_interval(int, int);\n")]);
        let arguments = format!("a.c --timeout 0.1 --write-replay replays {flags}");
        project.check(&arguments.split(' ').collect::<Vec<_>>());
        for replay in std::fs::read_dir(project.path("replays")).unwrap_or_else(|_| panic!("{name} has no replay")) {
            let sanitized =
                ["-w", "-I.", "-Ishim", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-oreplay"];
            let built =
                Command::new("gcc").current_dir(project.path("")).args(sanitized).arg(replay.unwrap().path()).output();
            assert!(built.as_ref().unwrap().status.success(), "{name}: {built:?}");
            let ran = Command::new(project.path("replay")).env("ASAN_OPTIONS", "detect_leaks=0").output().unwrap();
            assert!(!ran.status.success(), "{name}: {ran:?}");
        }
    }
}

#[test]
fn a_replay_replaces_only_a_replay() {
    let project = Project::new(&[("a.c", "int share(int parts) { return 100 / parts; }\n")]);
    let arguments = ["check", "a.c", "--timeout", "0.1", "--write-replay", "replays"];
    assert!(project.run(&arguments).status.success() && project.run(&arguments).status.success());
    let file = std::fs::read_dir(project.path("replays")).unwrap().next().unwrap().unwrap().path();
    std::fs::write(&file, "int mine;\n").unwrap();
    assert!(!project.run(&arguments).status.success());
    assert_eq!(std::fs::read_to_string(file).unwrap(), "int mine;\n");
}
