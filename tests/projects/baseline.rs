use crate::support::Project;
use crate::{LIBRARY, SETTINGS, assert_refused, each, json_of};
use serde_json::json;
use std::collections::BTreeSet;

const GATE: &[&str] = &["check", "--baseline", "known.json"];

fn adopted() -> Project {
    let project = Project::new(&[LIBRARY, &[("frama-c-mcp.json", SETTINGS)]].concat());
    json_of(&project.run(&["check", "--write-baseline", "known.json"]), 0);
    project
}

#[test]
fn known_entries_pass_when_lines_move_and_other_code_changes() {
    let project = adopted();
    project.replace("src/deep/next.c", "int next(int x) {\n", "\nint next(int x) {\n  int unused = 0;\n\n");
    project.write("known.json", format!("\u{FEFF}{}", project.read("known.json").replace('\n', "\r\n")));
    let result = json_of(&project.run(&[GATE, &["--require-complete"]].concat()), 0);
    assert_eq!((&result["verdict"], &result["new"]), (&json!("incomplete"), &json!([])));
    assert_eq!(result["baseline"], json!({"known": 1, "fixed": []}));
}

#[test]
fn a_second_fault_of_the_same_text_is_new() {
    let project = adopted();
    project.write("src/more.c", "void more(int *p, int c) { if (c) *p = 1; }\n");
    json_of(&project.run(&["check", "--write-baseline", "known.json"]), 0);
    project.replace("src/more.c", "*p = 1;", "*p = 1; else *p = 1;");
    let result = json_of(&project.run(GATE), 1);
    let keys = each(&result["incomplete"], "key");
    assert_eq!(keys.iter().collect::<BTreeSet<_>>().len(), keys.len());
    assert_eq!(each(&result["new"], "function"), ["more"], "{result:#}");
    assert_eq!(result["baseline"]["known"], 2);
}

#[test]
fn a_run_that_saw_nothing_neither_passes_nor_is_recorded() {
    let project = adopted();
    let known = project.read("known.json");
    assert_refused(&project.run(&[GATE, &["--level", "safety"]].concat()), "of level full");
    assert_refused(&project.run(&["check", "--baseline", "frama-c-mcp.json"]), "--baseline: cannot use");
    project.write("src/half.c", "int half( {\n");
    assert_eq!(each(&json_of(&project.run(GATE), 1)["new"], "code"), ["LOAD_FAILED"]);
    assert_refused(&project.run(&["check", "--write-baseline", "known.json"]), "no baseline is written");
    assert_eq!(project.read("known.json"), known);
    project.replace("known.json", "\"key\": \"", "\"key\": \"LOAD_FAILED\", \"was\": \"");
    json_of(&project.run(GATE), 1);
}

#[test]
fn the_command_line_lists_every_entry_and_escapes_what_it_shows() {
    let lines: String = (0..150).map(|n| format!("/* assert \\valid(\u{202E}\u{1b}[2J + {n}); */\n")).collect();
    let project = Project::new(&[("a.c", &format!("void f(void) {{\n{lines}}}\n"))]);
    assert!(project.check(&["a.c"])["incomplete"].as_array().unwrap().len() >= 150);
    let text = String::from_utf8(project.run(&["check", "a.c", "--format", "text"]).stdout).unwrap();
    assert!(text.contains("\\u{202e}\\u{1b}[2J") && !text.contains(['\u{202E}', '\u{1b}']));
    assert_refused(&project.run(&["check", "a.c", "--function", "\u{202E}"]), "\\u{202e}");
}
