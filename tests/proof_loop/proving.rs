//! Sandboxes, and `run_wp`.

use crate::support::Project;
use crate::{COUNT, count_loop, goals, inject, load, sandbox};
use serde_json::{Value, json};

const CALLERS: &str = "typedef struct { int x; } point;\nint level, other;\nvoid notify(void);\nstatic void helper(void) { other = 1; }\n\
    /*@ predicate is_one(integer v) = v == 1; */\n/*@ ensures is_one(level); */\nvoid by_extern(point p) { level = 1; notify(); }\n\
    /*@ ensures level == 1; */\nvoid by_helper(void) { level = 1; helper(); }\n";

const HARD: &str = "/*@ requires a > 0 && b > 0 && c > 0; assigns \\nothing; ensures a * a * a + b * b * b != c * c * c; */\nvoid hard(long a, long b, long c) {}\n";

fn kinds(result: &Value) -> Vec<&str> {
    result["findings"].as_array().unwrap().iter().map(|finding| finding["kind"].as_str().unwrap()).collect()
}

#[test]
fn a_sandbox_has_mains_goals_and_leaves_main_alone() {
    let project = Project::new(&[("a.c", COUNT)]);
    let mut client = project.serve(&[]);
    load(&mut client, &["a.c"]);
    let name = sandbox(&mut client, "count");
    let bare = goals(&mut client, "count").len();
    inject(&mut client, &name, json!([count_loop(), {"kind": "assert", "line": 7, "acsl": "i < n"}]));
    assert_eq!(goals(&mut client, "count").len(), bare);
    inject(&mut client, "count", json!([count_loop(), {"kind": "assert", "line": 7, "acsl": "i < n"}]));
    let essence = |all: Vec<Value>| {
        all.iter().map(|goal| json!([goal["id"], goal["file"], goal["line"], goal["status"]])).collect::<Vec<_>>()
    };
    assert_eq!(essence(goals(&mut client, &name)), essence(goals(&mut client, "count")));
}

#[test]
fn a_callee_with_no_assigns_may_write_anywhere() {
    let project = Project::new(&[("a.c", CALLERS)]);
    let mut client = project.serve(&[]);
    load(&mut client, &["a.c"]);
    let created = client.call("create_sandbox", json!({"function": "by_extern", "experiment_id": "e"}));
    let notify = json!({"name": "notify", "has_contract": false, "has_assigns": false});
    assert_eq!(
        created["extracted"],
        json!({"functions": ["by_extern"], "callees": [notify], "globals": ["level"], "types": ["point", "struct __anonstruct_point_1"], "logic": ["is_one"]})
    );
    for name in ["e:by_extern".to_owned(), sandbox(&mut client, "by_helper")] {
        let result = client.call("run_wp", json!({"functions": [name], "timeout": 0.5}));
        assert_eq!(result["goals"][0]["kind"], "ensures", "{result}");
        assert!(
            kinds(&result).contains(&"assumed_callee_contract") && kinds(&result).contains(&"missing_callee_assigns"),
            "{result}"
        );
    }
    inject(&mut client, "e:notify", json!([{"kind": "assigns", "acsl": "other"}]));
    crate::assert_all_valid(&mut client, "e:by_extern");
}

#[test]
fn sandboxes_are_bounded_named_safely_and_do_not_wait_for_each_other() {
    let project = Project::new(&[("a.c", &format!("{COUNT}{HARD}"))]);
    let mut client = project.serve(&["--max-sandboxes", "2"]);
    load(&mut client, &["a.c"]);
    client.refused("create_sandbox", json!({"function": "count", "experiment_id": "../x"}), "experiment_id");
    client.refused("create_sandbox", json!({"function": "cuont"}), "no function named");
    let (slow, quick) = (sandbox(&mut client, "hard"), sandbox(&mut client, "count"));
    client.refused("create_sandbox", json!({"function": "count"}), "--max-sandboxes");
    let job =
        client.call_once("run_wp", json!({"functions": [slow], "timeout": 3000, "wait_seconds": 0.5})).unwrap()["job"]
            .clone();
    inject(&mut client, &quick, json!([count_loop()]));
    crate::assert_all_valid(&mut client, &quick);
    assert_eq!(client.call_once("run_wp", json!({"job": job, "wait_seconds": 0})).unwrap()["job"], job);
    assert_eq!(client.call("list", json!({"kind": "sandboxes"}))["sandboxes"][1]["annotations"], 4);
    assert_eq!(client.call("delete_sandbox", json!({"sandbox_name": slow}))["deleted"], true);
    assert_eq!(client.call("delete_sandbox", json!({"sandbox_name": slow}))["deleted"], false);
    client.refused("run_wp", json!({"functions": [slow]}), "no sandbox");
}

#[test]
fn provers_model_filter_and_smoke_change_with_no_reload() {
    let project = Project::of_fixtures(&["corpus/ok-fill.c", "corpus/dead-code.c"]);
    let mut client = project.serve(&[]);
    load(&mut client, &["ok-fill.c", "dead-code.c"]);
    let settings = [
        json!({"prover": "Why3:Z3"}),
        json!({"provers": ["cvc4", "z3"], "par": 1}),
        json!({"model": "Typed+ref"}),
        json!({"steps": 5_000_000, "cache": "none"}),
    ];
    let mut receipts = Vec::new();
    for mut arguments in settings {
        arguments["functions"] = json!(["fill"]);
        let result = client.call("run_wp", arguments.clone());
        assert_eq!(
            (&result["goals"], &result["proof_receipt"]["verdict"]),
            (&json!([]), &json!("incomplete")),
            "{arguments}: {result}"
        );
        assert!(
            result["wp_summary"]["valid"].as_u64().unwrap() > 9
                && !receipts.contains(&result["proof_receipt"]["sha256"])
        );
        receipts.push(result["proof_receipt"]["sha256"].clone());
    }
    assert_eq!(client.call("run_wp", json!({"functions": ["fill"], "prop": "@ensures"}))["wp_summary"]["total"], 1);
    assert_eq!(kinds(&client.call("run_wp", json!({"functions": ["absolute"], "smoke": false}))), [""; 0]);
    assert_eq!(kinds(&client.call("run_wp", json!({"functions": ["absolute"]}))), ["property_dead"]);
    client.refused("run_wp", json!({"prop": "nothing"}), "selects no goal");
    client.refused("run_wp", json!({"model": "Typo"}), "selector");
    client.refused("run_wp", json!({"prover": "coq"}), "not installed");
}

#[test]
fn a_retry_reports_the_goals_that_twice_the_steps_prove() {
    let project = Project::of_fixtures(&["corpus/ok-linear-search.c"]);
    let mut client = project.serve(&[]);
    load(&mut client, &["ok-linear-search.c"]);
    let mut run = |steps: u64, retry: bool| {
        client.call(
            "run_wp",
            json!({"prover": "z3", "steps": steps, "retry_unproved": retry, "smoke": false, "prop": "@ensures"}),
        )
    };
    let too_few = (4..24)
        .map(|power| 1 << power)
        .take_while(|&steps| run(steps, false)["goals"] != json!([]))
        .last()
        .expect("16 steps prove nothing");
    let retried = run(too_few, true);
    assert_eq!(retried["goals"], json!([]));
    assert!(retried["retry"]["flipped"][0].as_str().unwrap().starts_with("first_index:ensures"), "{retried}");
}
