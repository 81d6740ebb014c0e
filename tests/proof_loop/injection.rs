use crate::support::{Project, assert_proved, codes};
use crate::{COUNT, count_loop, goals, inject, load, sandbox};
use serde_json::{Value, json};

fn labels(result: &Value) -> Vec<&str> {
    result["successful"].as_array().unwrap().iter().map(|entry| entry["label"].as_str().unwrap()).collect()
}

#[test]
fn annotations_are_added_replaced_and_removed_and_goals_carry_their_labels() {
    let project = Project::new(&[("a.c", COUNT)]);
    let mut client = project.serve(&[]);
    load(&mut client, &["a.c"]);
    let added = inject(&mut client, "count", json!([count_loop()]));
    assert_eq!(
        labels(&added),
        ["count_loop_invariant_1", "count_loop_invariant_2", "count_loop_assigns_1", "count_loop_variant_1"]
    );
    let all = goals(&mut client, "count");
    assert!(
        labels(&added).iter().all(|label| all
            .iter()
            .any(|goal| goal["label"] == *label && goal["line"] == 6 && goal["status"] == "valid")),
        "{all:#?}"
    );
    let wrong = json!([{"kind": "loop", "variant": {"acsl": "loop variant i;", "user_label": "up"}}]);
    let clash = client.call("inject_all_annotations", json!({"function": "count", "annotations": wrong}));
    assert!(clash["failures"][0]["reason"].as_str().unwrap().contains("only one"), "{clash}");
    client.call(
        "inject_all_annotations",
        json!({"function": "count", "annotations": wrong, "remove": ["count_loop_variant_1"]}),
    );
    assert_eq!(codes(&client.call("check", json!({"timeout": 0.5}))), ["TERMINATION_NOT_PROVED"]);
    assert_eq!(client.call("inject_all_annotations", json!({"remove": ["up"]}))["removed"], json!(["up"]));
    inject(&mut client, "count", json!([{"kind": "loop", "variant": "n - i"}]));
    assert_proved(&client.call("check", json!({"files": ["a.c"]})));
    assert_eq!(project.read("a.c"), COUNT);
}

#[test]
fn a_failed_call_and_a_dry_run_leave_no_trace() {
    let project = Project::new(&[("a.c", COUNT)]);
    let mut client = project.serve(&[]);
    load(&mut client, &["a.c"]);
    let ghost = json!({"kind": "ghost_global", "name": "g"});
    let dry = client.call("inject_all_annotations", json!({"function": "count", "dry_run": true, "annotations": [{"kind": "assert", "line": 9, "acsl": "g == 0"}, ghost]}));
    assert_eq!((&dry["status"], &dry["applied"]), (&json!("success"), &json!(false)));
    let faults = [
        (json!({"kind": "loop", "invariants": ["i >= 0", "nope > 0"]}), "annotations[1].invariants[1]", "nope"),
        (json!({"kind": "assert", "line": 9, "acsl": "i >= 0"}), "annotations[1]", "i"),
        (json!({"kind": "assert", "line": 9, "acsl": "s >"}), "annotations[1]", "syntax error"),
        (json!({"kind": "assert", "line": 99, "acsl": "s > 0"}), "annotations[1]", "start at lines 5, 6"),
        (json!({"kind": "loop", "loop": 2, "variant": "n"}), "annotations[1].variant", "its loops are at lines 6"),
        (
            json!({"kind": "assert", "line": 9, "acsl": "s > 0", "variant": "n"}),
            "annotations[1].variant",
            "does not apply",
        ),
        (json!({"kind": "ensures", "acsl": "\\true"}), "annotations[1]", "sandbox"),
        (json!({"kind": "exits", "acsl": "\\false; ensures \\false"}), "annotations[1]", "one clause"),
        (json!({"kind": "terminates", "acsl": "s > 0"}), "annotations[1]", "s"),
        (json!({"kind": "assert", "line": 9, "acsl": "1 */ s = 0; /*@ assert 1"}), "annotations[1]", "comment mark"),
        (
            json!({"kind": "ghost_stmt", "line": 9, "op": "set", "name": "s", "expr": "0"}),
            "annotations[1]",
            "not a ghost variable",
        ),
    ];
    for (annotation, path, part) in faults {
        let result =
            client.call("inject_all_annotations", json!({"function": "count", "annotations": [ghost, annotation]}));
        assert_eq!((&result["status"], &result["failures"][0]["path"]), (&json!("failed"), &json!(path)), "{result}");
        assert!(result["failures"][0]["reason"].as_str().unwrap().contains(part), "{result}");
    }
    assert_eq!(client.call("patch_source", json!({}))["diff"], "");
    assert_eq!(client.call("list", json!({"kind": "globals"}))["globals"], json!([]));
}

#[test]
fn annotations_follow_an_edit_and_one_that_no_longer_fits_is_reported() {
    let project = Project::new(&[("a.c", COUNT), ("b.c", "int count(int n) { return n; }\n")]);
    let mut client = project.serve(&[]);
    load(&mut client, &["a.c"]);
    inject(
        &mut client,
        "count",
        json!([count_loop(), {"kind": "assert", "line": 7, "acsl": "s >= 0", "user_label": "positive"}]),
    );
    assert_eq!(load(&mut client, &["b.c"])["annotations"]["kept"], json!([]));
    project.replace("a.c", "  int s = 0;", "  // Moved.\n  int unused = 1;\n  int s = 0;");
    assert_eq!(load(&mut client, &["a.c"])["annotations"]["kept"].as_array().unwrap().len(), 5);
    assert!(goals(&mut client, "count").iter().any(|goal| goal["label"] == "positive" && goal["line"] == 9));
    project.replace("a.c", "s += 2;", "s = 2 * i + 2;");
    let result = client.call("check", json!({}));
    assert_proved(&result);
    let dropped = &result["reload"]["annotations"]["dropped"];
    assert_eq!(
        (&dropped[0]["label"], &dropped[0]["acsl"], &dropped[1]),
        (&json!("positive"), &json!("s >= 0"), &json!(null))
    );
}

#[test]
fn sifting_drops_a_candidate_that_leaned_on_a_false_one() {
    let project = Project::new(&[("a.c", COUNT)]);
    let mut client = project.serve(&[]);
    load(&mut client, &["a.c"]);
    let candidates = json!([
        {"kind": "loop", "invariants": ["i <= 1", "0 <= i <= n", "s == 2 * i", "s <= 2", "what > 0"], "assigns": "i, s", "variant": "i"},
        {"kind": "loop", "variant": "n - i"},
        {"kind": "global", "acsl": "lemma bad: \\forall integer x; x > 0"},
    ]);
    let result = client
        .call("inject_all_annotations", json!({"function": "count", "annotations": candidates, "keep": "provable"}));
    let kept: Vec<_> =
        result["successful"].as_array().unwrap().iter().map(|entry| entry["clause"].as_str().unwrap()).collect();
    assert_eq!(
        kept,
        ["loop invariant 0 <= i <= n;", "loop invariant s == 2 * i;", "loop assigns i, s;", "loop variant n - i;"],
        "{result:#}"
    );
    assert_eq!(result["failures"].as_array().unwrap().len(), 5);
    assert_proved(&client.call("check", json!({})));
}

const EVERY: &str = "int level;\nint tune(int n, int up) {\n  int old = level;\n  if (up) level = n;\n  if (n > 5) { old = 0; } else { old = 1; }\n  return old;\n}\n\
    int down(int n) {\n  return n <= 0 ? 0 : down(n - 1);\n}\n";

#[test]
fn every_kind_gives_its_goals_and_reads_the_same_from_the_patched_source() {
    let project = Project::new(&[("a.c", EVERY)]);
    let mut client = project.serve(&[]);
    load(&mut client, &["a.c"]);
    let (tune, down) = (sandbox(&mut client, "tune"), sandbox(&mut client, "down"));
    let result = inject(
        &mut client,
        &tune,
        json!([
            {"kind": "ensures", "acsl": "level == n", "behavior": "raise", "user_label": "raised"},
            {"kind": "behavior", "name": "raise", "assumes": ["up != 0"]},
            {"kind": "behavior", "name": "stay", "assumes": ["up == 0"]},
            {"kind": "assigns", "acsl": "calls", "behavior": "stay"},
            {"kind": "requires", "acsl": "requires in_range(n) && in_range(calls) && seed == 7;", "purpose": "bounds"},
            {"kind": "requires", "acsl": "n != 50", "behavior": "raise"},
            {"kind": "assigns", "acsl": "level, calls"},
            {"kind": "ensures", "acsl": "calls == \\old(calls) + 1 && \\result == (n > 5 ? 0 : 1)"},
            {"kind": "terminates", "acsl": "\\true"},
            {"kind": "exits", "acsl": "\\false"},
            {"kind": "complete_behaviors", "behaviors": ["raise", "stay"]},
            {"kind": "disjoint_behaviors", "behaviors": ["raise", "stay"]},
            {"kind": "global", "acsl": "predicate in_range(integer x) = 0 <= x < 100"},
            {"kind": "global", "acsl": "lemma widen: \\forall integer x; in_range(x) ==> x < 101;"},
            {"kind": "ghost_global", "name": "calls", "expr": "0"},
            {"kind": "ghost_formal", "name": "seed"},
            {"kind": "ghost_stmt", "line": 3, "op": "set", "name": "calls", "expr": "calls + 1"},
            {"kind": "ghost_stmt", "line": 4, "op": "decl", "name": "skipped", "type": "long", "expr": "seed - 7"},
            {"kind": "ghost_stmt", "line": 4, "op": "label", "name": "Before"},
            {"kind": "ghost_stmt", "line": 4, "op": "else_set", "name": "skipped", "expr": "1"},
            {"kind": "ghost_stmt", "line": 5, "op": "else_set", "name": "skipped", "expr": "skipped * 1"},
            {"kind": "ghost_loop", "line": 6, "name": "k", "stop": "n", "invariant": "0 <= k <= n", "assigns": "k", "variant": "n - k", "assert": "k < 100"},
            {"kind": "assert", "line": 6, "acsl": "skipped == (up ? 0 : 1) && (!up ==> level == \\at(level, Before))"},
        ]),
    );
    let ghosts = result["ghosts"].as_array().unwrap();
    assert!(
        ghosts[0]["vid"].is_u64() && ghosts[7]["sids"].as_array().unwrap().contains(&ghosts[7]["loop_sid"]),
        "{ghosts:?}"
    );
    inject(
        &mut client,
        &down,
        json!([{"kind": "decreases", "acsl": "n"}, {"kind": "assigns", "acsl": "\\nothing"}, {"kind": "ensures", "acsl": "\\result == 0"}]),
    );
    let clauses = |all: Vec<Value>| {
        assert!(all.iter().all(|goal| goal["status"] == "valid"), "{all:#?}");
        let mut texts: Vec<String> = all.iter().map(|goal| goal["clause"].as_str().unwrap().to_owned()).collect();
        texts.sort();
        texts.dedup();
        texts
    };
    let injected = [clauses(goals(&mut client, &tune)), clauses(goals(&mut client, &down))];
    let expected = [
        "ensures level == n",
        "assigns calls",
        "complete behaviors raise, stay",
        "disjoint behaviors raise, stay",
        "exits \\false",
        "terminates \\true",
        "loop invariant 0 <= k <= n",
        "assert k < 100",
        "calls + 1 <= 2147483647",
        "decreases n",
    ];
    assert!(expected.iter().all(|text| injected.concat().iter().any(|found| found == text)), "{injected:#?}");
    assert!(injected[0].iter().any(|text| text.starts_with("lemma widen")));
    let print = |client: &mut crate::support::Client, name: &str| {
        client.call("check", json!({"function": name, "detail": "full"}))["proof_receipt"]["subject"]["scope"]["functions"].clone()
    };
    let before = print(&mut client, &tune);
    for name in [&tune, &down] {
        client.call("patch_source", json!({"sandbox_name": name, "write": true}));
    }
    assert_eq!(clauses(goals(&mut client, "tune")), injected[0], "{}", project.read("a.c"));
    assert_eq!(print(&mut client, "tune"), before, "{}", project.read("a.c"));
    assert_proved(&client.call("check", json!({})));
}
