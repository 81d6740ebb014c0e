//! A property holds, holds if some goals do, fails, or is assumed: at each level, in each format, and in shards.

use crate::support::{Project, codes, entry};
use serde_json::{Value, json};

const GUARDED: &str = r"int key, log[4];
/*@ meta \prop, \name(integrity), \targets(\ALL), \context(\writing), \separated(\written, &key); */
/*@ requires \valid(out) && \separated(out, &key); */
int record(int *out, int a, int b) {
  int sum = a + b;
  *out = sum;
  return a * b;
}
";

fn text(project: &Project, args: &[&str]) -> String {
    String::from_utf8(project.run(&[&["check"], args].concat()).stdout).unwrap()
}

#[test]
fn a_property_rests_on_the_open_goals_before_its_instances() {
    let project = Project::new(&[("a.c", GUARDED)]);
    let args = ["a.c", "--timeout", "0.2", "--no-explain"];
    let result = project.check(&args);
    let property = &result["properties"][0];
    assert_eq!((&property["status"], &property["conditional"]), (&json!("unproved"), &json!(true)), "{property:#}");
    let lines: Vec<&Value> = property["rests_on"].as_array().unwrap().iter().map(|goal| &goal["line"]).collect();
    assert_eq!(lines, [5, 5]);
    assert_eq!(entry(&result, "PROPERTY_NOT_PROVED")["cause"], "assumption");
    for (format, words) in [("text", "it holds if these do"), ("html", "a + b"), ("sarif", "rests_on")] {
        assert!(text(&project, &[&args[..], &["--format", format]].concat()).contains(words), "{format}");
    }

    project.replace("a.c", "a + b", "a");
    assert_eq!(project.check(&args)["properties"][0]["status"], "proved", "the product comes after every instance");

    project.replace("a.c", " && \\separated(out, &key)", "");
    let failing = &project.check(&args)["properties"][0];
    assert_eq!((&failing["conditional"], &failing["failures"][0]["line"]), (&Value::Null, &json!(6)), "{failing:#}");
}

#[test]
fn a_later_goal_of_the_same_loop_counts() {
    let code =
        "  /*@ loop assigns a, *out; loop variant a; */\n  while (a > 0) {\n    *out = 1;\n    a = a / b - 1;\n  }\n";
    let source = GUARDED.replace("  int sum = a + b;\n  *out = sum;\n", code);
    let result = Project::new(&[("a.c", &source)]).check(&["a.c", "--timeout", "0.2", "--no-explain"]);
    assert_eq!(result["properties"][0]["conditional"], true, "{:#}", result["properties"]);
}

#[test]
fn a_property_rests_on_each_call_meeting_the_precondition() {
    let source = GUARDED.replace("a + b", "a").replace("a * b", "b") + "void misuse(void) { record(&key, 1, 2); }\n";
    let property =
        &Project::new(&[("a.c", &source)]).check(&["a.c", "--timeout", "0.2", "--no-explain"])["properties"][0];
    assert_eq!((&property["conditional"], &property["rests_on"][0]["function"]), (&json!(true), &json!("misuse")));
}

#[test]
fn an_axiom_is_assumed_and_blocks_until_it_is_justified() {
    let source = r"int divisor;
/*@ meta \prop, \name(set_up), \targets(share), \context(\precond), \flags(proof:axiom), divisor > 0; */
/*@ assigns \nothing; */
int share(int total) { return total / divisor; }
";
    let project = Project::new(&[("a.c", source)]);
    let result = project.check(&["a.c"]);
    assert_eq!((codes(&result), &result["properties"][0]["status"]), (vec!["ASSUMED_VALID"], &json!("unproved")));
    project
        .write("j.json", json!([{"id": entry(&result, "ASSUMED_VALID")["id"], "reason": "Set at boot."}]).to_string());
    assert_eq!(codes(&project.check(&["a.c", "--justify", "j.json"])), Vec::<&str>::new());
    project.replace("a.c", "divisor > 0", "divisor > 1");
    assert_eq!(codes(&project.check(&["a.c", "--justify", "j.json"])), ["ASSUMED_VALID"]);
}

const WHOLE: &str = r"int key, open;
/*@ meta \prop, \name(integrity), \targets(\ALL), \context(\writing), \separated(\written, &key); */
/*@ requires \valid(out) && \separated(out, &key); assigns *out; ensures *out == 1; */
void mark(int *out) { *out = 1; }
/*@ requires -9 < x < 9; assigns \nothing; */
int twice(int x) { return 2 * x; }
/*@ relational \forall int x, y; x < y ==> \callpure(twice, x) < \callpure(twice, y); */
int main(void) { mark(&open); return twice(2); }
";

fn statuses(result: &Value) -> Vec<&str> {
    result["properties"].as_array().unwrap().iter().map(|property| property["status"].as_str().unwrap()).collect()
}

fn broken() -> String {
    WHOLE
        .replace("{ *out = 1; }", "{ *out = 1; key = key; }")
        .replace("assigns *out;", "assigns *out, key;")
        .replace("2 * x", "x * x")
}

#[test]
fn properties_are_judged_at_every_level() {
    let project = Project::new(&[("holds.c", WHOLE), ("broken.c", &broken())]);
    for level in ["full", "safety", "program"] {
        let (holds, broken) = (
            project.check(&["holds.c", "--level", level]),
            project.check(&["broken.c", "--level", level, "--timeout", "0.2"]),
        );
        assert_eq!(
            (statuses(&holds), codes(&holds)),
            (vec!["proved"; 2], vec![]),
            "{level}: {:#}",
            holds["properties"]
        );
        assert_eq!(statuses(&broken), ["unproved"; 2], "{level}");
        assert_eq!(codes(&broken).iter().filter(|code| **code == "PROPERTY_NOT_PROVED").count(), 2, "{level}");
    }
}

#[test]
fn a_relation_does_not_rest_on_what_holds_only_from_main() {
    let source = r"int same(int x) {
  //@ assert x >= 0;
  return x < 0 ? -1 : x;
}
/*@ relational \forall int x, y; \callpure(same, x) == \callpure(same, y) ==> x == y; */
int main(void) { return same(2); }
";
    let result = Project::new(&[("a.c", source)]).check(&["a.c", "--level", "program", "--timeout", "0.2"]);
    assert_eq!((statuses(&result), codes(&result)), (vec!["unproved"], vec!["PROPERTY_NOT_PROVED"]));
}

#[test]
fn the_merge_of_shards_judges_them() {
    for (source, status) in [(WHOLE.to_owned(), "proved"), (broken(), "unproved")] {
        let project = Project::new(&[("a.c", &source)]);
        for part in ["1", "2"] {
            project.check(&[
                "a.c",
                "--timeout",
                "1",
                "--shard",
                &format!("{part}/2"),
                "--receipt",
                &format!("{part}.json"),
            ]);
        }
        let mut merge = std::process::Command::new(crate::support::BINARY);
        merge.args(["merge", "1.json", "2.json"]);
        let merged: Value =
            serde_json::from_slice(&merge.current_dir(project.path("")).output().unwrap().stdout).unwrap();
        assert_eq!((statuses(&merged), merged["verdict"] == "proved"), (vec![status; 2], status == "proved"));
    }
}
