//! What `infer_contracts` answers, and what it changes.

use crate::support::{Client, Project, assert_proved, codes};
use serde_json::{Value, json};

fn loaded(source: &str) -> (Project, Client) {
    let project = Project::new(&[("a.c", source)]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    (project, client)
}

fn reason_for<'a>(result: &'a Value, function: &str) -> &'a str {
    let gap = result["not_inferred"].as_array().unwrap().iter().find(|gap| gap["function"] == function);
    gap.unwrap_or_else(|| panic!("nothing on {function}: {result}"))["reason"].as_str().unwrap()
}

#[test]
fn contracts_are_readable_and_join_the_journal_only_with_apply() {
    let source = include_str!("programs/global-counter.c").replace("void tick", "static void tick");
    let (project, mut client) = loaded(&source);
    let result = client.call("infer_contracts", json!({"function": "entry"}));
    assert_proved(&result);
    let expected = json!({
        "proved": true, "requires": ["count <= 2147483646"], "assigns": "count", "ensures": ["count == \\old(count) + 1"]
    });
    assert_eq!(result["contracts"]["tick"], expected);
    assert_eq!(client.call("check", json!({}))["verdict"], "incomplete");

    let applied = client.call("infer_contracts", json!({"function": "entry", "apply": true}));
    assert_eq!(applied["applied"].as_array().unwrap().len(), 6);
    assert_proved(&client.call("check", json!({})));
    assert_eq!(project.read("a.c"), source);

    let again = client.call("infer_contracts", json!({"function": "entry", "apply": true}));
    assert_proved(&again);
    assert_eq!(again["applied"], json!([]));
}

#[test]
fn written_contracts_are_kept_and_bodiless_ones_stay_assumptions() {
    let (_project, mut client) = loaded(
        "/*@ assigns \\nothing; ensures 0 <= \\result <= 1023; */ int sample(void);
         /*@ requires x >= 0; assigns \\nothing; ensures \\result == x / 4; */ int quarter(int x) { return x / 4; }
         int level(void) { return quarter(sample()); }
         /*@ ensures 0 <= \\result <= 255; */ int entry(void) { return level(); }",
    );
    let result = client.call("infer_contracts", json!({"function": "entry"}));
    assert_eq!(codes(&result), ["ASSUMED_CALLEE_CONTRACT"]);
    assert_eq!(result["contracts"].as_object().unwrap().keys().collect::<Vec<_>>(), ["level"]);
}

#[test]
fn lib_entry_decides_whether_globals_start_known() {
    let helper = "int base = 3; int get(void) { return base; }";
    let (project, mut client) =
        loaded(&format!("{helper} /*@ ensures \\result == 3; */ int entry(void) {{ return get(); }}"));
    assert_eq!(client.call("infer_contracts", json!({"function": "entry"}))["verdict"], "incomplete");
    assert_proved(&client.call("infer_contracts", json!({"function": "entry", "lib_entry": false})));

    project.replace("a.c", "entry", "main");
    client.call("reload_project", json!({}));
    assert_proved(&client.call("infer_contracts", json!({"function": "main"})));
    assert_eq!(client.call("infer_contracts", json!({"function": "main", "lib_entry": true}))["verdict"], "incomplete");
}

#[test]
fn unsupported_code_is_named() {
    let (_project, mut client) = loaded(
        "int scale(int x) { double half = 0.5; return 9 / x; }
         int ticket(void) { static int last; return last = 1; }
         int same(int x) { return x; }
         /*@ ensures \\result == x; */ int entry(int x) { scale(x); ticket(); return same(x); }",
    );
    let result = client.call("infer_contracts", json!({"function": "entry"}));
    assert_eq!(result["verdict"], "incomplete");
    assert!(reason_for(&result, "scale").contains("floating point"));
    assert!(reason_for(&result, "ticket").contains("static local last"));
    assert_eq!(result["contracts"]["same"]["proved"], true);
}

#[test]
fn a_contract_that_is_not_proved_is_not_applied() {
    let (_project, mut client) = loaded(
        "unsigned wait(unsigned x) { while (x != 1) x = x * x; return x; }
         /*@ ensures \\result == 1; */ unsigned entry(unsigned x) { return wait(x); }",
    );
    let result = client.call("infer_contracts", json!({"function": "entry", "apply": true}));
    assert!(codes(&result).contains(&"TERMINATION_NOT_PROVED"), "{result}");
    assert_eq!(result["contracts"]["wait"]["proved"], false);
    assert_eq!(result["applied"], json!([]));
}

#[test]
fn an_entry_point_gets_no_precondition() {
    let project = Project::new(&[("a.c", "int ratio(int a, int b) { return a / b; }")]);
    let result = project.check(&["a.c", "--infer", "--timeout", "1"]);
    assert_eq!(result["verdict"], "incomplete");
    assert_eq!(result["inferred"]["contracts"], json!({}));
}

#[test]
fn bad_arguments_are_refused() {
    let (_project, mut client) = loaded(include_str!("programs/scalar-increment.c"));
    client.refused("infer_contracts", json!({}), "function");
    client.refused("infer_contracts", json!({"function": "entri"}), "entri");
    client.refused("infer_contracts", json!({"function": "box:entry"}), "sandbox");
    client.refused("infer_contracts", json!({"function": "next", "lib_entry": false}), "is also called");
    client.refused("propose_annotations", json!({"function": "absent"}), "absent");
}
