use crate::support::{Project, codes, fixture};
use crate::{LIBRARY, SETTINGS, assert_refused, each, json_of};
use serde_json::{Value, json};
use std::process::Output;

const LEMMA: (&str, &str) = ("src/lemma.c", "//@ lemma square: \\forall integer x; x * x >= 0;\nint unused;\n");

fn checkout() -> Project {
    Project::new(&[LIBRARY, &[LEMMA, ("frama-c-mcp.json", SETTINGS)]].concat())
}

/// Proves one shard in its own directory, and hands only the receipt on.
fn shard(checkout: &Project, merger: &Project, part: &str, flags: &[&str]) -> Value {
    let result = checkout.check(&[&["--shard", part, "--receipt", "r.json"], flags].concat());
    merger.write(&part.replace('/', "-"), checkout.read("r.json"));
    result
}

fn merge(merger: &Project, arguments: &[&str]) -> Output {
    let mut command = std::process::Command::new(crate::support::BINARY);
    command.arg("merge").args(arguments).current_dir(merger.path("")).env_clear().output().unwrap()
}

#[track_caller]
fn assert_same(merged: &Value, whole: &Value) {
    for key in ["verdict", "incomplete", "functions", "assumptions", "not_checked", "properties", "notes"] {
        assert_eq!(merged[key], whole[key], "{key}");
    }
    assert_eq!(merged["proof_receipt"]["result_sha256"], whole["proof_receipt"]["result_sha256"]);
}

#[test]
fn a_merge_equals_the_whole_run_and_refuses_a_wrong_set() {
    let merger = Project::new(&[]);
    let parts = ["1/3", "2/3", "3/3"].map(|part| shard(&checkout(), &merger, part, &[]));
    assert!(parts.iter().all(|part| codes(part).contains(&"SHARD_ONLY") && each(&part["functions"], "name").len() < 3));
    let merged = json_of(&merge(&merger, &["3-3", "1-3", "2-3", "--require-complete", "--receipt", "all.json"]), 1);
    let whole = checkout();
    assert_same(&merged, &whole.check(&["--write-baseline", "known.json"]));
    merger.write("known.json", whole.read("known.json"));
    assert_eq!(json_of(&merge(&merger, &["1-3", "2-3", "3-3", "--baseline", "known.json"]), 0)["new"], json!([]));
    whole.write("all.json", merger.read("all.json"));
    assert_eq!(json_of(&whole.run(&["audit", "all.json"]), 0)["passed"], true);

    assert_refused(&merge(&merger, &["1-3", "3-3"]), "missing: 2/3");
    assert_refused(&merge(&merger, &["1-3", "2-3", "2-3", "3-3"]), "shard 2/3 is repeated");
    assert_refused(&merge(&merger, &["all.json"]), "not of a shard");
    merger.replace("3-3", "\"status\":\"valid\"", "\"status\":\"timeout\"");
    assert_refused(&merge(&merger, &["1-3", "2-3", "3-3"]), "edited");
    whole.replace("src/half.c", "x / 2; }", "x / 2 + 0; }");
    shard(&whole, &merger, "3/3", &[]);
    assert_refused(&merge(&merger, &["1-3", "2-3", "3-3"]), "foreign shard: it differs from 1-3 in its sources");
}

#[test]
fn a_callee_in_another_shard_is_no_assumption_after_the_merge() {
    let (project, merger) = (checkout(), Project::new(&[]));
    project.replace("src/deep/next.c", "assigns", "requires x < 2147483647; assigns");
    for part in ["1/2", "2/2"] {
        assert_eq!(codes(&shard(&project, &merger, part, &[])), ["SHARD_ONLY"]);
    }
    let merged = json_of(&merge(&merger, &["1-2", "2-2", "--require-complete"]), 0);
    assert_eq!((&merged["verdict"], &merged["assumptions"]), (&json!("proved"), &json!([])));
    assert_refused(&project.run(&["check", "--shard", "3/2"]), "--shard");
}

#[test]
fn an_entry_point_and_its_alarms_survive_the_division() {
    let source = std::fs::read_to_string(fixture("corpus/uninit-behind-main.c")).unwrap();
    for level in ["full", "program"] {
        let (project, merger) = (Project::new(&[("a.c", &source)]), Project::new(&[]));
        let flags = ["a.c", "--level", level, "--timeout", "0.5"];
        ["1/2", "2/2"].iter().for_each(|part| drop(shard(&project, &merger, part, &flags)));
        assert_same(&json_of(&merge(&merger, &["1-2", "2-2"]), 0), &project.check(&flags));
    }
}
