//! Every tool is listed, and takes all the arguments that it took.

use crate::record::{project, recorded, serve};
use serde_json::{Map, Value, json};

fn members(list: &Value) -> Vec<&Value> {
    list.as_array()
        .map_or_else(|| [list].into_iter().filter(|one| !one.is_null()).collect(), |all| all.iter().collect())
}

/// How `new` refuses something that `old` accepted.
fn narrowings(path: &str, old: &Value, new: &Value) -> Vec<String> {
    let mut found = Vec::new();
    let Some(keywords) = new.as_object() else { return vec![format!("{path} is gone")] };
    for (keyword, now) in keywords {
        let before = &old[keyword];
        let is_kept = |one: &&Value| members(now).contains(one) || (*one == "integer" && *now == "number");
        let is_as_wide = match keyword.as_str() {
            "type" | "enum" => !before.is_null() && members(before).iter().all(is_kept),
            "required" => members(now).iter().all(|name| members(before).contains(name)),
            "minimum" | "exclusiveMinimum" => before.as_f64().is_some_and(|bound| now.as_f64() <= Some(bound)),
            "maximum" => before.as_f64().is_some_and(|bound| now.as_f64() >= Some(bound)),
            "description" | "title" | "default" | "properties" => true,
            "items" => {
                found.extend(narrowings(&format!("{path}[]"), before, now));
                true
            }
            _ => before == now,
        };
        found.extend((!is_as_wide).then(|| format!("{path}: {keyword} was {before}, and is {now}")));
    }
    for (name, before) in old["properties"].as_object().into_iter().flatten() {
        found.extend(narrowings(&format!("{path}.{name}"), before, &new["properties"][name]));
    }
    found
}

fn assert_all_is_offered(set: &str) {
    let project = project();
    let listed = serve(&project, &["--tools", set]).request("tools/list", json!({}));
    let schema = |tool: &Value| (tool["name"].as_str().unwrap().to_owned(), tool["inputSchema"].clone());
    let new = Value::from(listed["result"]["tools"].as_array().unwrap().iter().map(schema).collect::<Map<_, _>>());
    let old = recorded(&format!("{set} tools"), |manual| {
        let mut shown = new.clone();
        shown.as_object_mut().unwrap().values_mut().for_each(|schema| manual.trim_schema(schema));
        shown
    });
    let lost: Vec<_> =
        old.as_object().unwrap().iter().flat_map(|(name, old)| narrowings(name, old, &new[name])).collect();
    assert!(lost.is_empty(), "{}", lost.join("\n"));
}

#[test]
fn the_tools_take_their_arguments() {
    assert_all_is_offered("full");
}

#[test]
fn the_classic_tools_take_their_arguments() {
    assert_all_is_offered("classic");
}

/// Some clients refuse a union of types, so a schema publishes only one of an argument's forms.
#[test]
fn the_forms_that_are_not_published_are_still_taken() {
    let project = project();
    let mut client = serve(&project, &[]);
    let inject = |annotation: Value| ("inject_all_annotations", json!({"function": "f", "annotations": [annotation]}));
    let store = |key: &str, value: Value| ("store_function_conclusion", json!({"function": "f", key: value}));
    let calls = [
        ("check", json!({"want": "wp"})),
        ("context", json!({"function": "f", "want": "function_ast"})),
        ("get_wp_goals", json!({"want": "goals"})),
        ("run_wp", json!({"prop": "name"})),
        inject(json!({"kind": "loop", "invariants": ["0 <= i"], "assigns": "i", "variant": "n - i"})),
        inject(json!({"kind": "loop", "assigns": ["i"]})),
        store("proof_receipt", json!("receipt.json")),
        store("specs", json!("requires 0 < n;")),
        store("specs", json!(["requires 0 < n;"])),
        store("specs", json!({"requires": "0 < n"})),
    ];
    for (tool, arguments) in calls {
        let refusal = client.try_call(tool, arguments.clone()).unwrap_err();
        assert_eq!(refusal["kind"], "no_project", "{tool} {arguments}: {refusal}");
    }
}

#[test]
fn each_way_to_narrow_a_schema_is_seen() {
    let of = |argument: Value| json!({"type": "object", "properties": {"a": argument}});
    let old = of(json!({"type": "array", "items": {"enum": ["x", "y"]}, "maximum": 9}));
    assert!(narrowings("tool", &old, &of(json!({"items": {"enum": ["x", "y", "z"]}, "maximum": 10}))).is_empty());
    let narrower = [
        Value::Null,
        json!({"type": "object"}),
        json!({"items": {"enum": ["x"]}}),
        json!({"maximum": 8}),
        json!({"minimum": 0}),
        json!({"required": ["b"]}),
        json!({"pattern": "^x"}),
    ];
    for argument in narrower {
        assert_eq!(narrowings("tool", &old, &of(argument.clone())).len(), 1, "{argument}");
    }
}
