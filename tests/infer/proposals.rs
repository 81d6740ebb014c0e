//! `propose_annotations`.

use crate::support::{Project, assert_proved};
use serde_json::json;

#[test]
fn proposals_prove_a_counting_loop_as_they_stand() {
    let source = "/*@ requires n >= 0 && \\valid(a + (0 .. n - 1));
                      ensures \\forall integer k; 0 <= k < n ==> a[k] == 0; */
                  void clear(int *a, int n) { for (int i = 0; i < n; i++) a[i] = 0; }";
    let project = Project::new(&[("a.c", source)]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    let result = client.call("propose_annotations", json!({"function": "clear"}));
    let invariants = ["0 <= i <= n", "\\forall integer k; 0 <= k < i ==> a[k] == 0"];
    let expected = json!([
        {"kind": "assigns", "acsl": "a[0 .. n - 1]", "from": "proved"},
        {"kind": "loop", "loop": 1, "invariants": invariants, "assigns": ["a[0 .. n - 1], i"], "variant": "n - i", "from": "proved"},
    ]);
    assert_eq!(result["proposals"], expected);
    let injected = client.call("inject_all_annotations", json!({"function": "clear", "annotations": expected}));
    assert_eq!(injected["status"], "success");
    assert_proved(&client.call("check", json!({})));
    assert_eq!(client.call("propose_annotations", json!({"function": "clear"}))["proposals"], json!([]));
}

#[test]
fn only_a_sandbox_is_offered_a_contract() {
    let project = Project::new(&[("a.c", "void mark(int *a, int n) { for (int i = 0; i < n; i++) a[i] = i; }")]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    let on_main = client.call("propose_annotations", json!({"function": "mark"}));
    let kinds: Vec<_> = on_main["proposals"].as_array().unwrap().iter().map(|proposal| &proposal["kind"]).collect();
    assert_eq!(kinds, ["assigns", "loop"]);

    let sandbox = client.call("create_sandbox", json!({"function": "mark", "experiment_id": "box"}));
    let proposed = client.call("propose_annotations", json!({"function": "box:mark"}));
    client.call(
        "inject_all_annotations",
        json!({"sandbox_name": sandbox["sandbox_name"], "annotations": proposed["proposals"]}),
    );
    assert_proved(&client.call("check", json!({"function": "box:mark"})));
}

#[test]
fn what_cannot_be_derived_is_said() {
    let source = "void spin(unsigned x) {\n  while (x != 1) x = x * x;\n}";
    let project = Project::new(&[("a.c", source)]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    let result = client.call("propose_annotations", json!({"function": "spin"}));
    let gap = &result["not_proposed"][0];
    assert_eq!((&gap["what"], &gap["loop"], &gap["line"]), (&json!("loop_variant"), &json!(1), &json!(2)), "{result}");
    assert_eq!(result["proposals"][1]["assigns"], json!(["x"]));
}
