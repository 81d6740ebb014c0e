use crate::support::{Project, assert_proved, codes};
use crate::{LIBRARY, SETTINGS, assert_refused, each, json_of};
use serde_json::json;

fn project(settings: &str) -> Project {
    Project::new(&[LIBRARY, &[("frama-c-mcp.json", settings)]].concat())
}

#[test]
fn it_gives_the_files_and_its_hash_is_in_the_receipt() {
    let project = project(&format!("\u{FEFF}{}\r\n", r#"{"files": ["src/**/*.c"], "level": "safety", "timeout": 1}"#));
    let result = project.check(&["--detail", "full"]);
    assert_eq!(result["level"], "safety");
    assert_eq!(each(&result["functions"], "name"), ["both", "next", "half"]);
    assert_eq!(each(&result["functions"], "status"), ["conditional", "incomplete", "safe"]);
    assert_eq!(result["functions"][1]["open"], 1);
    assert!(each(&result["proof_receipt"]["subject"]["sources"], "path").contains(&"frama-c-mcp.json"));
    assert_proved(&project.check(&["--level", "full", "--function", "half"]));
}

const BY_MACRO: &str = "/*@ assigns \\nothing; ensures \\result == 1; */\nint f(void) {\n#ifdef WRONG\n  return 2;\n#else\n  return 1;\n#endif\n}\n";

#[test]
fn it_applies_to_files_that_are_named_unless_it_is_declined() {
    let settings = r#"{"files": ["*.c"], "defines": ["WRONG"], "machdep": "x86_32", "entry": "main", "timeout": 0.3}"#;
    let project = Project::new(&[("a.c", BY_MACRO), ("main.c", "int main(void) {}\n"), ("frama-c-mcp.json", settings)]);
    let result = project.check(&["a.c"]);
    assert_eq!((&result["verdict"], &result["project_file"]), (&json!("incomplete"), &json!("frama-c-mcp.json")));
    assert_eq!((&result["reload"]["files"], &result["target"]["machine"]), (&json!(["a.c"]), &json!("x86_32")));
    let declined = project.check(&["a.c", "--no-project-file"]);
    assert_eq!((&declined["verdict"], declined.get("project_file")), (&json!("proved"), None));

    let mut client = project.serve(&[]);
    assert_eq!(client.call("check", json!({"source": BY_MACRO}))["verdict"], "incomplete");
    assert_proved(&client.call("check", json!({"files": ["a.c"], "no_project_file": true})));
    assert_proved(&client.call("check", json!({})));
    let reloaded = client.call("reload_project", json!({"files": ["a.c"], "machdep": "x86_64"}));
    assert_eq!(reloaded["project_file"], "frama-c-mcp.json");
    assert_eq!(client.call("check", json!({}))["verdict"], "incomplete");
    project.write("frama-c-mcp.json", r#"{"machdep": "x86_32"}"#);
    let edited = client.call("check", json!({}));
    assert_eq!((&edited["verdict"], &edited["target"]["machine"]), (&json!("proved"), &json!("x86_64")));
}

#[test]
fn a_server_follows_its_edits_and_new_files() {
    let project = project(r#"{"files": ["src/h*.c"]}"#);
    let mut client = project.serve(&[]);
    assert_proved(&client.call("check", json!({})));
    project.write("src/hole.c", "int hole(int *p) { return *p; }\n");
    assert_eq!(each(&client.call("check", json!({"timeout": 0.5}))["functions"], "name"), ["half", "hole"]);
    project.write("frama-c-mcp.json", r#"{"files": ["src/half.c"], "level": "safety"}"#);
    assert_eq!(client.call("check", json!({}))["verdict"], "safe");
    assert_eq!(client.call("reload_project", json!({}))["functions"], json!(["half"]));
}

#[test]
fn a_mistake_in_it_is_named_and_it_can_justify_nothing() {
    for (settings, said) in [
        (r#"{"files": ["src/*.c"], "justify": "all.json"}"#, "unknown key `justify`"),
        (r#"{"files": ["src/*.c"], "baseline": "all.json"}"#, "unknown key `baseline`"),
        (r#"{"file": ["src/*.c"]}"#, "the nearest is `files`"),
        (r#"{"files": "src/*.c"}"#, "`files`: invalid type"),
        (r#"{"files": ["lib/*.c"]}"#, "matches no file"),
        (r#"{"files": ["src/*.c"], "timeout": -1}"#, "`timeout`"),
        (r#"{"files": ["src/*.c"], "level": "full", "level": "safety"}"#, "the key \"level\" is given twice"),
        (r#"{"level": "full"}"#, "it needs `files`"),
        ("{\n\"files\": [],\n}", "line 3"),
    ] {
        assert_refused(&project(settings).run(&["check"]), said);
    }
}

#[test]
fn an_excluded_body_is_an_assumed_callee_and_is_listed() {
    let project = project(SETTINGS);
    let result = project.check(&["--exclude", "src/deep"]);
    assert_eq!((codes(&result), &result["excluded"]), (vec!["ASSUMED_CALLEE_CONTRACT"], &json!(["next"])));
    assert_eq!(each(&result["functions"], "name"), ["both", "half"]);
    let idle = project.check(&["--exclude", "vendor/*.c", "--function", "half", "--function", "next"]);
    assert_eq!(each(&idle["functions"], "name"), ["next", "half"]);
    assert!(each(&idle["messages"], "text").contains(&"vendor/*.c matches no file"));
}

#[test]
fn the_root_decides_paths_and_slash_allows_no_write() {
    let (project, elsewhere) = (project(SETTINGS), Project::new(&[]));
    let root = project.path("");
    let result = json_of(&elsewhere.run(&["check", "--root", root.to_str().unwrap()]), 0);
    assert_eq!(each(&result["incomplete"], "file"), ["src/deep/next.c"]);
    assert!(project.path(".frama-c-mcp/receipts").exists() && !elsewhere.path(".frama-c-mcp").exists());
    assert_refused(&elsewhere.run(&["check", "--root", "absent"]), "--root");

    let (mut client, before) = (elsewhere.serve(&["--root", "/"]), project.read("src/half.c"));
    let checked = client.call("check", json!({"files": [project.path("src/half.c")]}));
    assert!(checked["proof_receipt"]["not_stored"].as_str().unwrap().contains("allows no write"));
    let annotations = json!([{"kind": "global", "acsl": "predicate small(integer x) = x < 100;"}]);
    client.call("inject_all_annotations", json!({"function": "half", "annotations": annotations}));
    assert!(client.try_call("patch_source", json!({"write": true})).is_err());
    assert_eq!(project.read("src/half.c"), before);
}
