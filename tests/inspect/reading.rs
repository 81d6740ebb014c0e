//! The wants of `context` that need no analysis.

use super::*;

fn of(function: &str) -> Value {
    json!({"function": function})
}

#[test]
fn a_function_shows_its_statements_loops_and_contracts() {
    let (_project, mut client) = loaded("program.c");
    let ast = context(&mut client, "function_ast", of("clear"));
    assert_eq!((&ast["signature"], &ast["line"]), (&json!("void clear(int *a, int n)"), &json!(26)));
    assert_eq!(each(&ast["contract"], "kind"), json!(["requires", "requires", "assigns", "ensures"]));
    let (store, looped) =
        (having(&ast["statements"], "text", "a[i] = zero;"), having(&ast["statements"], "kind", "loop"));
    assert_eq!((&store["line"], &store["parent"]), (&json!(33), &looped["stmt_id"]));

    let cil = context(&mut client, "cil_context", of("clear"));
    assert_eq!(
        (each(&cil["formals"], "name"), each(&cil["locals"], "name")),
        (json!(["a", "n"]), json!(["i", "zero"]))
    );
    let first = &cil["loops"][0];
    assert_eq!((&first["loop"], &first["line"], &first["stmt_id"]), (&json!(1), &json!(31), &looped["stmt_id"]));
    assert_eq!((&first["condition"], &first["annotations"][2]), (&json!("i < n"), &json!("loop variant n - i")));

    let contracts = context(&mut client, "contract_context", of("main"));
    assert_eq!(each(&contracts["callees"], "function"), json!(["clear", "get", "twice"]));
    assert_eq!(each(&contracts["callees"], "has_assigns"), json!([true, false, false]));
    assert_eq!(contracts["libc_callees"], json!(["memset"]));
    assert_mentions(&contracts["callees"][0]["contract"], &["ensures all_small(a, n)"]);
    assert_eq!(
        each(&context(&mut client, "contract_context", of("get"))["callers"], "function"),
        json!(["never_called", "main"])
    );
    let with_libc = context(&mut client, "contract_context", json!({"function": "main", "include_libc": true}));
    assert_mentions(&having(&with_libc["callees"], "function", "memset")["contract"], &["requires"]);

    let logic = context(&mut client, "logic_deps", of("clear"));
    assert_eq!(each(&logic["definitions"], "name"), json!(["small", "all_small"]));
    assert_eq!(each(&logic["lemmas"], "text"), json!(["lemma small_zero: small(0);"]));
    assert_eq!(context(&mut client, "logic_deps", of("get"))["definitions"], json!([]));
}

#[test]
fn effects_name_what_is_written() {
    let (_project, mut client) = loaded("program.c");
    let effects = context(&mut client, "write_effects", of("clear"));
    assert_eq!(effects["writes"], json!([{"target": "a[i]", "storage": "pointer", "line": 33, "stmt_id": 9}]));
    assert_mentions(&effects["assigns"], &["a[", "0 .. n - 1", "], calls"]);
    assert_eq!(effects["calls"][0]["assigns"], "calls");
    assert_eq!(effects["globals_written_by_callees"], json!(["calls"]));
    let calls = &context(&mut client, "write_effects", of("main"))["calls"];
    assert_eq!(having(calls, "callee", "get")["assigns"], Value::Null);
    assert_eq!(context(&mut client, "loop_effects", of("clear"))[0]["modified"], json!(["a[i]", "i"]));
    assert_eq!(context(&mut client, "loop_effects", of("get")), json!([]));
}

#[test]
fn obligations_and_clauses_have_markers_that_lead_to_their_context() {
    let (_project, mut client) = loaded("program.c");
    let guards = context(&mut client, "rte_obligations", of("get"));
    let bound = having(&guards, "text", "j < 8");
    assert_eq!((&bound["alarm_kind"], &bound["line"]), (&json!("index_bound"), &json!(38)));
    let guard = context(&mut client, "property_context", json!({"property_marker": bound["marker"]}));
    assert_eq!(
        (&guard["property"]["function"], &guard["variables"]),
        (&json!("get"), &json!([{"name": "j", "type": "int"}]))
    );
    assert_mentions(&guard["statement"]["text"], &["tab[j]"]);
    // Generating the guards leaves none behind.
    assert_eq!(context(&mut client, "current_annotations", of("get")), json!([]));

    let clauses = context(&mut client, "current_annotations", of("clear"));
    let ensures = context(
        &mut client,
        "property_context",
        json!({"property_marker": having(&clauses, "label", "cleared")["marker"]}),
    );
    assert_eq!(each(&ensures["definitions"], "name"), json!(["small", "all_small"]));
    assert_mentions(&ensures["premises"], &["requires 0 <= n <= 8", "loop invariant 0 <= i <= n"]);
    client.refused(
        "context",
        json!({"want": ["property_context"], "property_marker": "get:guard:0000000000"}),
        "names nothing",
    );
}

#[test]
fn symbols_and_places_are_found() {
    let (_project, mut client) = loaded("program.c");
    let get = context(&mut client, "symbol", of("get"));
    assert_eq!(
        (&get["kind"], &get["line"], &get["callers"]),
        (&json!("function"), &json!(37), &json!(["never_called", "main"]))
    );
    let calls = context(&mut client, "symbol", of("calls"));
    assert_eq!(
        (&calls["type"], &calls["initializer"], &calls["written_by"]),
        (&json!("int"), &json!("3"), &json!(["count"]))
    );
    for (name, kind) in [("point_t", "typedef"), ("point", "struct"), ("BUSY", "enum_constant"), ("small", "predicate")]
    {
        assert_eq!(context(&mut client, "symbol", of(name))["kind"], kind);
    }
    client.refused("context", json!({"want": ["symbol"], "function": "absent"}), "'absent'");

    let mut at = |line: u32, column: Option<u32>| {
        let found = context(&mut client, "marker_at", json!({"file": "program.c", "line": line, "column": column}));
        json!([found["marker_kind"], found["text"], found["stmt_id"]])
    };
    assert_eq!(at(33, None), json!(["statement", "a[i] = zero;", 9]));
    assert_eq!(at(33, Some(5)), json!(["expression", "a[i]", 9]));
    assert_eq!(at(33, Some(7)), json!(["expression", "i", 9]));
    assert_eq!(at(25, None), json!(["property", "ensures all_small(a, n)", null]));
    assert_eq!(at(37, None), json!(["function", "int get(int j)", null]));
    assert_eq!(at(9, None), json!(["variable", "calls", null]));
    assert_eq!(at(54, Some(26))[1], "first = twice(1);");
    client.refused("context", json!({"want": ["marker_at"], "file": "program.c", "line": 3}), "line 3");
    client.refused(
        "context",
        json!({"want": ["marker_at"], "file": "other.c", "line": 3}),
        "not one of the loaded files",
    );
}

#[test]
fn the_call_graph_is_whole_or_followed_from_one_function() {
    let (project, mut client) = loaded("program.c");
    let graph = context(&mut client, "callgraph", json!({}));
    assert_eq!(each(&graph["edges"], "callee"), json!(["count", "get", "clear", "get", "twice"]));
    assert_eq!(each(&graph["unresolved_calls"], "line"), json!([55]));
    having(&context(&mut client, "callgraph", json!({"include_libc": true}))["edges"], "callee", "memset");

    let mut chain = |arguments| context(&mut client, "call_chain", arguments);
    let up = chain(json!({"function": "count", "direction": "callers"}));
    assert_eq!((each(&up["chain"], "caller"), each(&up["chain"], "depth")), (json!(["clear", "main"]), json!([1, 2])));
    assert_eq!(each(&chain(of("main"))["chain"], "callee"), json!(["clear", "get", "twice", "count"]));
    assert_eq!(
        each(&chain(json!({"function": "main", "stop_at": ["clear"]}))["chain"], "callee"),
        json!(["clear", "get", "twice"])
    );
    assert_eq!(chain(json!({"function": "main", "max_depth": 1}))["cut_at_max_depth"], json!(["clear"]));

    project.write("cycle.c", "int odd(int n);\nint even(int n) { return n ? odd(n - 1) : 1; }\nint odd(int n) { return n ? even(n - 1) : 0; }\n");
    client.call("reload_project", json!({"files": ["cycle.c"]}));
    assert_eq!(context(&mut client, "callgraph", json!({}))["recursive_groups"], json!([["even", "odd"]]));
    assert_eq!(each(&context(&mut client, "call_chain", of("odd"))["chain"], "callee"), json!(["even", "odd"]));
}

#[test]
fn messages_are_those_of_the_load() {
    let project =
        Project::new(&[("a.c", "int quiet(void) { return 0; }\nint loud(void) {\n  return undeclared(1);\n}\n")]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    let messages = context(&mut client, "messages", of("loud"));
    assert_eq!((&messages[0]["file"], &messages[0]["line"]), (&json!("a.c"), &json!(3)));
    assert_mentions(&messages[0]["text"], &["undeclared"]);
    assert_eq!(context(&mut client, "messages", json!({})), messages);
    assert_eq!(context(&mut client, "messages", of("quiet")), json!([]));
}

#[test]
fn a_sandbox_shows_its_own_annotations_and_only_what_it_uses() {
    let (_project, mut client) = loaded("program.c");
    client.call("create_sandbox", json!({"function": "clear", "experiment_id": "s"}));
    let annotations = json!([
        {"kind": "global", "acsl": "predicate is_one(integer v) = v == 1;"},
        {"kind": "ghost_global", "name": "turns"},
        {"kind": "ensures", "acsl": "is_one(calls) || turns == 0"},
        {"kind": "behavior", "name": "empty", "assumes": ["n == 0"]},
    ]);
    let injected = client.call("inject_all_annotations", json!({"function": "s:clear", "annotations": annotations}));
    let all = context(&mut client, "current_annotations", of("s:clear"));
    assert_eq!(having(&all, "label", "cleared")["origin"], "source");
    assert_eq!(having(&all, "kind", "assumes")["origin"], "injected");
    for label in each(&injected["successful"], "label").as_array().unwrap() {
        assert_eq!(having(&all, "label", label.as_str().unwrap())["origin"], "injected");
    }
    assert!(!context(&mut client, "current_annotations", of("clear")).to_string().contains("injected"));
    assert_eq!(
        each(&context(&mut client, "logic_deps", of("s:clear"))["definitions"], "name").as_array().unwrap().len(),
        3
    );

    let source = context(&mut client, "source", of("s:clear"));
    assert_mentions(
        &source,
        &["predicate all_small", "predicate is_one", "assigns calls; */\nvoid count(void);", "int calls = 3;"],
    );
    for absent in ["unrelated", "predicate other", "main", "struct point", "calls = 1"] {
        assert!(!source.as_str().unwrap().contains(absent), "{absent} in {source}");
    }
    assert_eq!(
        context(&mut client, "source", json!({"function": "s:clear", "output": "out/clear.c"}))["output"],
        "out/clear.c"
    );
    assert_eq!(client.call("reload_project", json!({"files": ["out/clear.c"]}))["functions"], json!(["clear"]));
}

#[test]
fn global_annotations_are_listed_once_with_their_origin() {
    let (_project, mut client) = loaded("program.c");
    let annotations = json!([{"kind": "global", "acsl": "predicate tiny(integer v) = small(v) && v < 2;"}]);
    client.call("inject_all_annotations", json!({"function": "get", "annotations": annotations}));
    let all = context(&mut client, "current_annotations", json!({}));
    assert_eq!(having(&all, "label", "small")["origin"], "source");
    assert_eq!(having(&all, "label", "bounds")["function"], "clear");
    let tiny: Vec<&Value> =
        all.as_array().unwrap().iter().filter(|item| item["text"].as_str().unwrap().contains("tiny")).collect();
    assert_eq!(tiny.iter().map(|item| &item["origin"]).collect::<Vec<_>>(), ["injected"]);
}

#[test]
fn source_is_written_only_to_a_new_file_in_the_working_directory() {
    let (project, mut client) = loaded("program.c");
    let whole = context(&mut client, "source", json!({}));
    assert_mentions(&whole, &["#include \"string.h\"", "int unrelated;", "int main(void)"]);
    assert!(!whole.as_str().unwrap().contains("strlen"));
    assert!(!context(&mut client, "source", of("get")).as_str().unwrap().contains("main"));
    for _ in 0..2 {
        context(&mut client, "source", json!({"output": "all.c"}));
    }
    assert_eq!(project.read("all.c").trim(), whole.as_str().unwrap().trim());

    let (elsewhere, original) = (Project::new(&[]), project.read("program.c"));
    project.write("notes.txt", "mine");
    std::os::unix::fs::symlink(elsewhere.path(""), project.path("away")).unwrap();
    std::os::unix::fs::symlink("program.c", project.path("alias.c")).unwrap();
    let cases = [
        ("program.c", "loaded source"),
        ("alias.c", "loaded source"),
        ("notes.txt", "exists"),
        ("away/x.c", "outside"),
        (&elsewhere.path("x.c").display().to_string(), "outside"),
    ];
    for (output, why) in cases {
        client.refused("context", json!({"want": ["source"], "output": output}), why);
    }
    assert_eq!((project.read("program.c"), project.read("notes.txt")), (original, "mine".into()));
    assert!(!elsewhere.path("x.c").exists());
}

#[test]
fn arguments_are_used_or_refused() {
    let (_project, mut client) = loaded("program.c");
    let several = client.call("context", json!({"want": ["symbol", "loop_effects", "callgraph"], "function": "clear"}));
    assert_eq!(several.as_object().unwrap().len(), 3);
    let cases = [
        (json!({}), "`want` is required"),
        (json!({"want": ["cil_context"]}), "needs `function`"),
        (json!({"want": ["cil_context"], "function": "memset"}), "has no body"),
        (json!({"want": ["cil_context"], "function": "nobody"}), "'nobody'"),
        (json!({"want": ["cil_context"], "function": "s:get"}), "no sandbox"),
        (json!({"want": ["callgraph"], "function": "get"}), "`function` does not apply"),
        (json!({"want": ["symbol"], "function": "get", "output": "x.c"}), "`output` does not apply"),
        (json!({"want": ["call_chain"], "function": "get", "max_depth": 21}), "max_depth"),
        (json!({"want": ["call_chain"], "function": "get", "stop_at": ["nobody"]}), "'nobody'"),
        (json!({"want": ["eva_value"], "file": "program.c", "line": 38}), "`expr`"),
        (json!({"want": ["eva_value"], "marker": "get:stmt:0", "expr": "j"}), "`expr` does not apply"),
        (json!({"want": ["marker_at"], "function": "main", "file": "program.c", "line": 38}), "is in get"),
    ];
    for (arguments, why) in cases {
        client.refused("context", arguments, why);
    }
}
