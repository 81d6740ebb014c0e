//! A baseline excuses only the very faults that it recorded.

use crate::support::{Project, fixture};
use crate::{each, json_of};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const SAFETY: &[&str] = &["--level", "safety", "--timeout", "0.3", "--no-explain"];

fn gate(project: &Project, arguments: &[&[&str]], status: i32) -> Value {
    json_of(&project.run(&[&["check", "--baseline", "known.json"], &arguments.concat()[..]].concat()), status)
}

fn adopt(project: &Project, arguments: &[&[&str]]) {
    json_of(&project.run(&[&["check", "--write-baseline", "known.json"], &arguments.concat()[..]].concat()), 0);
}

fn of_fixture(file: &str) -> Project {
    Project::of_fixtures(&["projects/gate/edits.h", &format!("projects/gate/{file}")])
}

#[track_caller]
fn assert_only_the_worse_are_new(source: &str, result: &Value) {
    let words = source.split(|c: char| !c.is_alphanumeric() && c != '_');
    let worse: BTreeSet<&str> = words.filter(|word| word.starts_with("worse_")).collect();
    assert_eq!(BTreeSet::from_iter(each(&result["new"], "function")), worse, "{:#}", result["new"]);
}

/// See `gate/edits.h`.
fn edited(file: &str) -> Value {
    let project = of_fixture(file);
    adopt(&project, &[&[file], SAFETY]);
    let result = gate(&project, &[&[file, "-D", "EDITED"], SAFETY], 1);
    assert_only_the_worse_are_new(&project.read(file), &result);
    result
}

#[test]
fn each_known_way_past_the_gate_is_closed() {
    let names = std::fs::read_dir(fixture("projects/gate")).unwrap().map(|entry| entry.unwrap().file_name());
    let names: Vec<_> = names.filter_map(|name| Some(name.to_str()?.strip_suffix(".before.c")?.to_owned())).collect();
    assert!(names.len() >= 6);
    for name in names {
        let text = |ending| std::fs::read_to_string(fixture(&format!("projects/gate/{name}{ending}"))).unwrap();
        let project = Project::new(&[("a.c", &text(".before.c"))]);
        adopt(&project, &[&["a.c"], SAFETY]);
        project.write("a.c", text(".c"));
        assert_ne!(gate(&project, &[&["a.c"], SAFETY], 1)["new"], json!([]), "{name}");
    }
}

#[test]
fn no_open_goal_proves_another() {
    edited("assumed.c");
}

#[test]
fn no_open_lemma_proves_a_goal_or_hides_a_contradiction() {
    assert!(each(&edited("lemma.c")["new"], "code").contains(&"VACUOUS_CONTRACT"));
}

#[test]
fn an_entry_stays_known_only_while_what_feeds_it_is_unchanged() {
    let result = edited("feeds.c");
    assert!(each(&result["new"], "reason").iter().any(|reason| reason.contains("the code that feeds it has changed")));
}

#[test]
fn a_caller_that_is_shown_to_fail_is_new() {
    let result = edited("callers.c");
    let found = result["new"].as_array().unwrap().iter().find(|it| it["function"] == "worse_for_one_input").unwrap();
    assert_eq!(found["witness"]["inputs"], json!([{"name": "x", "value": "12345"}]));
}

#[test]
fn from_an_entry_point_callers_feed_an_entry_and_unreached_code_is_not_passed() {
    let source = "int t[8], seen;\nvolatile int input;\nint get(int i) { return t[i]; }\n\
        int main(void) {\n  seen = get(input & 15);\n  seen = 1;\n  for (int i = 3; i >= 0; i--) t[i] = 9 / i;\n  seen = 2;\n  return 0;\n}\n";
    let (project, flags) = (Project::new(&[("a.c", source)]), ["a.c", "--level", "program", "--timeout", "0.3"]);
    adopt(&project, &[&flags]);
    for (old, new, status) in [("seen = 1", "seen = 7", 0), ("& 15", "& 255", 1), ("seen = 2", "seen = 2 / t[7]", 1)] {
        project.write("a.c", source.replace(old, new));
        gate(&project, &[&flags], status);
    }
}

#[test]
fn a_shard_does_not_pass_on_what_is_open_in_another() {
    let project = of_fixture("lemma.c");
    let merged = |flags: &[&str], status| {
        for (part, receipt) in [("1/2", "1.json"), ("2/2", "2.json")] {
            project.check(&[&["lemma.c", "--shard", part, "--receipt", receipt], SAFETY, flags].concat());
        }
        json_of(&project.run(&["merge", "1.json", "2.json", "--baseline", "known.json"]), status)
    };
    adopt(&project, &[&["lemma.c"], SAFETY]);
    assert_eq!(merged(&[], 0)["baseline"]["fixed"], json!([]));
    let doubted = merged(&["-D", "EDITED"], 1);
    assert!(each(&doubted["new"], "hint").iter().any(|hint| hint.contains("Give --baseline to each shard")));
    assert_only_the_worse_are_new(&project.read("lemma.c"), &merged(&["-D", "EDITED", "--baseline", "known.json"], 1));
}

#[test]
fn what_a_run_left_out_is_not_fixed() {
    let function = |name: &str| format!("int {name}(int x) {{ return 100 / x; }}\n");
    let project = Project::new(&[("a.c", &["f", "g", "gone"].map(function).concat()), ("b.c", &function("h"))]);
    adopt(&project, &[&["a.c", "b.c"], SAFETY]);
    project.write("a.c", function("f").replace("100 / x", "x") + &function("g"));
    let owners = |keys: &Value| -> Vec<String> {
        keys.as_array().unwrap().iter().map(|key| key.as_str().unwrap().split(':').next().unwrap().into()).collect()
    };
    for scope in [&["a.c"][..], &["a.c", "b.c", "--exclude", "b.c"]] {
        let baseline = &gate(&project, &[scope, &["--function", "f"], SAFETY], 0)["baseline"];
        assert_eq!(owners(&baseline["fixed"]), ["f", "gone"]);
        assert_eq!(owners(&baseline["not_checked"]), ["g", "h"]);
    }
}

#[test]
fn a_gate_uses_no_cache_unless_it_is_asked_to() {
    let project = Project::new(&[("a.c", "int half(int x) { return x / 2; }\n")]);
    adopt(&project, &[&["a.c"], SAFETY]);
    let cache =
        |flags| gate(&project, &[&["a.c", "--detail", "full"], SAFETY, flags], 0)["proof_receipt"]["cache"].clone();
    assert_eq!((cache(&[]), cache(&["--cache", "Update"])), (json!("None"), json!("Update")));
}

#[test]
fn a_baseline_of_keys_passes_unchanged_code_and_no_fault_behind_a_contradiction() {
    let twice = "int twice(int *p) { *p = 1; return *p; }\n";
    for name in ["false-lemma", "after-known-fault"] {
        let text = |ending| std::fs::read_to_string(fixture(&format!("projects/gate/{name}{ending}"))).unwrap();
        let project = Project::new(&[("a.c", &(text(".before.c") + if name == "false-lemma" { "" } else { twice }))]);
        let entries = &project.check(&[&["a.c"], SAFETY].concat())["incomplete"];
        let old = json!({"schema": "frama-c-mcp.baseline.v1", "level": "safety", "entries": entries});
        project.write("known.json", old.to_string());
        let outdated = &gate(&project, &[&["a.c"], SAFETY], 0)["baseline"]["outdated"];
        assert!(outdated.as_str().unwrap().contains("write it again"));
        project.write("a.c", text(".c"));
        gate(&project, &[&["a.c"], SAFETY], 1);
    }
}

#[test]
fn every_format_shows_a_new_entry_that_the_verdict_does_not_list() {
    let project = of_fixture("lemma.c");
    adopt(&project, &[&["lemma.c"], SAFETY]);
    let report = |format| {
        let flags = ["check", "lemma.c", "-D", "EDITED", "--baseline", "known.json", "--format", format];
        String::from_utf8(project.run(&[&flags, SAFETY].concat()).stdout).unwrap()
    };
    let sarif: Value = serde_json::from_str(&report("sarif")).unwrap();
    let first = &sarif["runs"][0]["results"][0];
    assert!(first["baselineState"] == "new" && first["message"]["text"].as_str().unwrap().contains("worse_index"));
    assert!(report("text").contains("error: in worse_index") && report("html").contains("New problems"));
}
