//! What Eva sees: values, callers, alarms and investigations.

use super::*;

fn at(line: u32, expr: &str) -> Value {
    json!({"file": "program.c", "line": line, "expr": expr})
}

#[test]
fn any_expression_has_values_in_each_call_stack_without_a_check() {
    let (_project, mut client) = loaded("program.c");
    let found = context(&mut client, "eva_value", at(38, "tab[j]"));
    assert_eq!((&found["entry"], &found["library"]), (&json!("main"), &json!(false)));
    assert_eq!(found["values"], json!({"tab[j]": "{0}", "j": "{2; 5; 8}"}));
    assert_eq!(found["alarms"], json!(["index_bound: j < 8"]));
    assert_eq!(each(&found["callstacks"], "calls"), json!([["main:51", "get"], ["main:53", "get"]]));
    assert_eq!(each(&each(&found["callstacks"], "values"), "j"), json!(["{2}", "{5; 8}"]));

    let cases = [
        (38, "j+SIZE", "{10; 13; 16}"),
        (38, "j >= 2 && j < 9", "{1}"),
        (38, "-(char)origin.y * BUSY", "{-8}"),
        (38, "&tab[1]", "{{ &tab[1] }}"),
        (31, "i", "[0..8]"),
        (33, "a[i]", "{0}"),
        (52, "j", "{5; 8}"),
    ];
    for (line, expr, value) in cases {
        assert_eq!(context(&mut client, "eva_value", at(line, expr))["values"][expr], value, "{expr}");
    }
    assert_eq!(
        context(&mut client, "eva_value", at(38, "origin"))["values"],
        json!({"origin.x": "{1}", "origin.y": "{2}"})
    );

    let marker = context(&mut client, "marker_at", json!({"file": "program.c", "line": 38}))["marker"].take();
    let second = context(&mut client, "eva_value", json!({"marker": marker, "callstack": 1}));
    assert_eq!((&second["values"]["j"], each(&second["callstacks"], "index")), (&json!("{5; 8}"), json!([1])));
    client.refused("context", json!({"want": ["eva_value"], "marker": marker, "callstack": 2}), "no call stack 2");
    for (line, expr, why) in [(38, "absent", "absent"), (38, "j +", "syntax"), (8, "j", "no function")] {
        client.refused("context", json!({"want": ["eva_value"], "file": "program.c", "line": line, "expr": expr}), why);
    }

    let dead =
        context(&mut client, "marker_at", json!({"file": "program.c", "line": 54, "column": 26}))["marker"].take();
    let dead = context(&mut client, "eva_value", json!({"marker": dead}));
    assert_eq!((&dead["reachable"], &dead["values"]), (&json!(false), &json!({})));
    let alone = context(&mut client, "eva_value", at(44, "100 / d"));
    assert_eq!((&alone["entry"], &alone["library"]), (&json!("never_called"), &json!(true)));
    assert_eq!(
        (&alone["values"]["100 / d"], &alone["alarms"]),
        (&json!("[-100..100]"), &json!(["division_by_zero: d != 0"]))
    );
}

#[test]
fn values_follow_a_sandbox_and_an_edit() {
    let (project, mut client) = loaded("program.c");
    let marker = context(&mut client, "marker_at", json!({"file": "program.c", "line": 38}))["marker"].take();
    client.call("create_sandbox", json!({"function": "get", "experiment_id": "s"}));
    client.call(
        "inject_all_annotations",
        json!({"function": "s:get", "annotations": [{"kind": "requires", "acsl": "1 <= j <= 3"}]}),
    );
    assert_eq!(
        context(&mut client, "eva_value", json!({"function": "s:get", "marker": marker}))["values"]["j"],
        "{1; 2; 3}"
    );
    assert_eq!(context(&mut client, "eva_value", json!({"marker": marker}))["values"]["j"], "{2; 5; 8}");
    project.replace("program.c", "get(2)", "get(3)");
    project.replace("program.c", "int get(int j) {", "int get(int j) {\n  calls = 2;");
    client.call("reload_project", json!({}));
    let moved = context(&mut client, "eva_value", json!({"marker": marker}));
    assert_eq!((&moved["values"]["j"], &moved["statement"]["line"]), (&json!("{3; 5; 8}"), &json!(39)));
}

#[test]
fn callers_are_the_calls_that_eva_makes() {
    let (_project, mut client) = loaded("program.c");
    let twice = context(&mut client, "callers", json!({"function": "twice"}));
    let call = &twice["callers"][0];
    assert_eq!(
        (&call["function"], &call["file"], &call["indirect"]),
        (&json!("main"), &json!("program.c"), &json!(true))
    );
    assert_eq!((each(&twice["callers"], "line"), each(&twice["not_reached"], "line")), (json!([55]), json!([54])));
    let get = context(&mut client, "callers", json!({"function": "get"}));
    assert_eq!(
        (each(&get["callers"], "line"), each(&get["not_reached"], "function")),
        (json!([51, 53]), json!(["never_called"]))
    );
    let unreached = context(&mut client, "callers", json!({"function": "never_called"}));
    assert_eq!((&unreached["entry"], &unreached["callers"]), (&Value::Null, &json!([])));
}

#[test]
fn an_alarm_is_listed_filtered_and_investigated() {
    let (_project, mut client) = loaded("program.c");
    assert_eq!(client.refused("get_wp_goals", json!({"want": ["alarms"]}), "not run")["kind"], "not_run");
    client.call("check", json!({"want": ["eva"]}));
    let mut alarms = |arguments| ask(&mut client, "get_wp_goals", "alarms", arguments);
    let bound = alarms(json!({"function": "get"}));
    assert_eq!((each(&bound, "predicate"), each(&bound, "line")), (json!(["j < 8"]), json!([38])));
    assert_eq!(
        each(&alarms(json!({"alarm_kind": "division_by_zero", "status": "unproved"})), "function"),
        json!(["never_called"])
    );
    assert_eq!(alarms(json!({"status": "valid"})), json!([]));
    client.refused("get_wp_goals", json!({"want": ["alarms"], "alarm_kind": "overflw"}), "signed_overflow");
    client.refused("get_wp_goals", json!({"want": ["alarms"], "status": "timeout"}), "`status` of alarms");
    let counts = ask(&mut client, "get_wp_goals", "counts", json!({"function": "get"}));
    assert_eq!(
        counts["alarms"],
        json!({"total": 1, "valid": 0, "unknown": 1, "invalid": 0, "by_kind": {"index_bound": 1}})
    );
    assert_mentions(&counts["goals"], &["not run"]);

    let mut investigate = |arguments| ask(&mut client, "get_wp_goals", "investigation", arguments);
    let marker = &bound[0]["marker"];
    let found = investigate(json!({"marker": marker}));
    assert_eq!((&found["property"]["text"], &found["alarm"]["status"]), (&json!("j < 8"), &json!("unknown")));
    assert_eq!(found["values"], json!({"j": "{2; 5; 8}"}));
    assert_eq!(found["callstacks"][1], json!({"index": 1, "calls": ["main:53", "get"], "values": {"j": "{5; 8}"}}));
    assert_eq!(each(&found["callers"], "line"), json!([51, 53]));
    let quick = investigate(json!({"marker": marker, "depth": "quick"}));
    assert_eq!(
        (&quick["values"], &quick["callstacks"], &quick["callers"]),
        (&found["values"], &Value::Null, &Value::Null)
    );
    assert_eq!(investigate(json!({"marker": marker, "callstack": 0}))["values"], json!({"j": "{2}"}));
    client.refused("get_wp_goals", json!({"want": ["investigation"], "marker": "#p12"}), "not a marker");
}
