//! WP's goals, their changes and their sequents.

use super::*;

/// Few steps, so that a false goal is given up at once.
fn prove(client: &mut Client, functions: &[&str]) -> Value {
    client.call("run_wp", json!({"functions": functions, "steps": 20_000, "timeout": 0.3}))
}

fn goals(client: &mut Client, arguments: Value) -> Value {
    ask(client, "get_wp_goals", "goals", arguments)
}

#[test]
fn five_open_goals_have_readable_sequents_within_4_kb() {
    let (_project, mut client) = loaded("open.c");
    for arguments in [json!({}), json!({"want": ["vc"], "function": "fill"})] {
        assert_eq!(client.refused("get_wp_goals", arguments, "not run")["kind"], "not_run");
    }
    assert_mentions(&client.call("get_wp_goals", json!({"want": ["goals", "alarms"]}))["goals"], &["not run"]);
    let summary = prove(&mut client, &["fill"])["wp_summary"].take();
    client.refused("get_wp_goals", json!({"function": "push"}), "push was not in the scope");
    client.refused("get_wp_goals", json!({"function": "fil"}), "no function named 'fil'");
    client.refused("get_wp_goals", json!({"status": "proven"}), "unproved, valid");
    client.refused("get_wp_goals", json!({"want": ["counts"], "status": "valid"}), "`status` does not apply");
    assert_mentions(&client.call("get_wp_goals", json!({}))["notes"], &["not in the scope", "push"]);

    let open = goals(&mut client, json!({"function": "fill", "status": "unproved"}));
    assert_eq!(each(&open, "label"), json!(["first", "positive", "done", null, null]));
    assert_eq!(json!(goals(&mut client, json!({"status": "valid"})).as_array().unwrap().len()), summary["valid"]);
    let counts = ask(&mut client, "get_wp_goals", "counts", json!({}))["goals"].take();
    assert_eq!((&counts["total"], &counts["open_by_function"]), (&summary["total"], &json!({"fill": 5})));
    let clauses = context(&mut client, "current_annotations", json!({"function": "fill"}));
    assert_eq!(having(&clauses, "label", "bounds")["status"], "valid");
    assert_eq!(having(&clauses, "label", "done")["status"], open[2]["status"]);

    let reply = client.call("get_wp_goals", json!({"want": ["vc"], "function": "fill"}));
    assert!(reply.to_string().len() <= 4096, "{reply}");
    assert_eq!(each(&reply["vc"], "id"), each(&open, "id"));
    let kept = having(&reply["vc"], "label", "done");
    assert_eq!((&kept["file"], &kept["line"], &kept["phase"]), (&json!("open.c"), &json!(12), &json!("preserved")));
    assert_mentions(
        &kept["sequent"],
        &["\\valid(a + (0 .. n - 1))", "branch: i < n", "Prove a[k]@M1 == 1", "then a[i] = 2"],
    );
    assert_mentions(&having(&reply["vc"], "label", "positive")["sequent"], &["Prove 0 < \\result"]);
    assert_mentions(&having(&reply["vc"], "label", "first")["sequent"], &["a[0]@Pre"]);

    for goal in [&kept["id"], &json!("done")] {
        assert_eq!(ask(&mut client, "get_wp_goals", "vc", json!({"goal": goal}))[0]["id"], kept["id"]);
    }
    client.refused("get_wp_goals", json!({"want": ["vc"], "function": "fill", "goal": "nothing"}), "no goal");
    let deep = ask(&mut client, "get_wp_goals", "investigation", json!({"marker": open[3]["id"], "depth": "deep"}));
    assert_eq!((&deep["library"], &deep["vc"][0]["id"]), (&json!(true), &open[3]["id"]));
    having(&deep["assignments"], "text", "sum += a[i];");
    having(&deep["annotations"], "label", "bounds");
}

#[test]
fn a_sandbox_has_its_own_goals_and_since_shows_what_changed() {
    let (_project, mut client) = loaded("open.c");
    client.call("create_sandbox", json!({"function": "push", "experiment_id": "s"}));
    let inject = |client: &mut Client, annotation: Value, remove: Value| {
        let arguments = json!({"function": "s:push", "annotations": [annotation], "remove": remove});
        client.call("inject_all_annotations", arguments)["successful"][0]["label"].take()
    };
    let before = prove(&mut client, &["s:push"])["proof_receipt"]["sha256"].take();
    client.refused("get_wp_goals", json!({"function": "push"}), "not run");

    let bound = inject(&mut client, json!({"kind": "requires", "acsl": "r->head < 3"}), Value::Null);
    let claim = inject(&mut client, json!({"kind": "ensures", "acsl": "r->head > 0"}), Value::Null);
    let outdated = client.call("get_wp_goals", json!({"want": ["vc"], "function": "s:push"}));
    assert_mentions(&outdated["notes"], &["annotations have changed"]);
    let sequent = &having(&outdated["vc"], "clause", "ensures r->head < 4")["sequent"];
    assert_mentions(sequent, &["requires: \\valid(r)", "if total < v:", "Prove (uint32_t)(r->head + 1) <= 3"]);

    let after = prove(&mut client, &["s:push"])["proof_receipt"]["sha256"].take();
    let changes = goals(&mut client, json!({"function": "s:push", "since": before}));
    assert_eq!(each(&changes["newly_proved"], "clause"), json!(["ensures r->head < 4", "r->head < 4"]));
    assert_eq!((each(&changes["appeared"], "label"), &changes["newly_unproved"]), (json!([claim]), &json!([])));
    let proved = client.call("get_wp_goals", json!({"want": ["vc"], "function": "s:push"}));
    assert_eq!(proved["vc"], json!([]));
    assert_mentions(&proved["notes"], &["is open"]);

    inject(&mut client, json!({"kind": "requires", "acsl": "r->head < 4"}), json!([bound, claim]));
    prove(&mut client, &["s:push"]);
    let changes = goals(&mut client, json!({"function": "s:push", "since": after}));
    assert_eq!(each(&changes["newly_unproved"], "clause"), json!(["ensures r->head < 4"]));
    assert_eq!(each(&changes["disappeared"], "clause"), json!(["ensures r->head > 0"]));
    client.refused("get_wp_goals", json!({"function": "s:push", "since": "abc"}), "not a receipt");
}

#[test]
fn a_lemma_has_a_sequent_and_no_function() {
    let (_project, mut client) = loaded("lemma.c");
    prove(&mut client, &["one"]);
    let lemma = goals(&mut client, json!({"status": "unproved"}))[0].take();
    assert_eq!((&lemma["label"], &lemma["function"]), (&json!("wrong"), &Value::Null));
    let conditions = ask(&mut client, "get_wp_goals", "vc", json!({"goal": lemma["id"]}));
    assert_mentions(&conditions[0]["sequent"], &["a <= b", "a < b"]);
    assert_eq!(ask(&mut client, "get_wp_goals", "vc", json!({"function": "one"})), conditions);
    let found = ask(&mut client, "get_wp_goals", "investigation", json!({"marker": lemma["id"]}));
    assert_eq!((&found["property"]["line"], &found["goals"][0]), (&json!(1), &lemma));
}

#[test]
fn a_long_sequent_keeps_the_hypotheses_nearest_its_conclusion() {
    let names: Vec<String> = (0..150).map(|n| format!("far_away_value_{n}x")).collect();
    let clauses: String =
        names.iter().map(|name| format!("requires {name} * {name} < last + 1000 * {name};\n")).collect();
    let ensures: String = (1..=6).map(|n| format!("ensures near * near > {n}00;\n")).collect();
    let source = format!(
        "int near, last, {};\n/*@ requires 3 <= near <= last;\n{clauses}assigns \\nothing;\n{ensures} */\nvoid f(void) {{}}\n",
        names.join(", ")
    );
    let project = Project::new(&[("a.c", &source)]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    client.call("run_wp", json!({"cache": "Offline"}));
    let reply = client.call("get_wp_goals", json!({"want": ["vc"], "function": "f"}));
    assert!(reply.to_string().len() <= 4096, "{}", reply.to_string().len());
    assert_eq!(reply["vc"].as_array().unwrap().len(), 5);
    assert_mentions(&reply["notes"], &["f:ensures:"]);
    assert_mentions(&reply["vc"][0]["sequent"], &["3 <= near", "Prove 101 <= near * near"]);
    let alone = ask(&mut client, "get_wp_goals", "vc", json!({"goal": reply["vc"][0]["id"]}));
    assert!(alone[0]["hypotheses_omitted"].as_u64().unwrap() < reply["vc"][0]["hypotheses_omitted"].as_u64().unwrap());
}

#[test]
fn a_sequent_names_inputs_by_their_formals_and_a_frame_by_its_write() {
    let source = "int seen;
/*@ requires n > 0; assigns \\nothing; ensures low: \\result > n; */
int f(int n) {
  int hi = n;
  seen = 1;
  /*@ loop invariant hi <= n; loop assigns hi; loop variant hi; */
  while (hi > 3) hi--;
  return hi + 1;
}
";
    let project = Project::new(&[("a.c", source)]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    client.call("run_wp", json!({"cache": "Offline"}));
    let conditions = ask(&mut client, "get_wp_goals", "vc", json!({"function": "f"}));
    assert_mentions(&having(&conditions, "label", "low")["sequent"], &["requires: 0 < n", "Prove n < \\result"]);
    assert_mentions(&having(&conditions, "clause", "assigns \\nothing")["sequent"], &["for line 5: seen = 1;"]);
}
