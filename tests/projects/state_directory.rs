//! A state directory may come with the repository, so nothing in it is taken on trust.

use crate::support::{Project, codes};
use crate::{assert_refused, each};
use serde_json::{Value, json};
use std::os::unix::fs::symlink;

const GET: &str = "int t[8];\n/*@ assigns \\nothing; */\nint get(int i) { return t[i]; }\n";

fn not_stored(project: &Project) -> String {
    project.check(&["a.c", "--timeout", "0.2"])["proof_receipt"]["not_stored"].as_str().unwrap().into()
}

#[test]
fn a_link_in_its_place_or_inside_it_is_refused() {
    let (project, elsewhere) = (Project::new(&[("a.c", GET)]), Project::new(&[]));
    symlink(elsewhere.path(""), project.path(".frama-c-mcp")).unwrap();
    assert!(not_stored(&project).contains("is a link out of the project's root"));
    std::fs::remove_file(project.path(".frama-c-mcp")).unwrap();
    project.write(".frama-c-mcp/format", "1\n");
    symlink(elsewhere.path(""), project.path(".frama-c-mcp/receipts")).unwrap();
    assert!(not_stored(&project).contains("holds a link, receipts"));
    assert_eq!(std::fs::read_dir(elsewhere.path("")).unwrap().count(), 0);
}

#[test]
fn a_pipe_is_refused_and_not_waited_for() {
    let project = Project::new(&[("a.c", GET), (".frama-c-mcp/work/w.json", "{}")]);
    let make = |name| nix::unistd::mkfifo(&project.path(name), nix::sys::stat::Mode::S_IRWXU).unwrap();
    ["pipe", ".frama-c-mcp/work/w.lock"].into_iter().for_each(make);
    for flag in ["--justify", "--baseline", "--automaton"] {
        assert_refused(&project.run(&["check", "a.c", flag, "pipe"]), "not a regular file");
    }
    for command in ["audit", "merge"] {
        assert_refused(&project.run(&[command, "pipe"]), "not a regular file");
    }
    project.serve(&[]).refused("reload_project", json!({"resume": true}), "no server that has ended");
    make(".frama-c-mcp/format");
    assert!(not_stored(&project).contains("corrupt `format` file"));
}

/// Leaves saved work with one assertion, which `edit` then changes.
fn with_saved_work(edit: impl FnOnce(&mut Value)) -> Project {
    let project = Project::new(&[("a.c", GET)]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    let annotations = json!([{"kind": "assert", "acsl": "i == i + 0", "line": 3}]);
    client.call("inject_all_annotations", json!({"function": "get", "annotations": annotations}));
    drop(client);
    let files = std::fs::read_dir(project.path(".frama-c-mcp/work")).unwrap().map(|entry| entry.unwrap().path());
    let file = files.into_iter().find(|file| file.extension().unwrap() == "json").unwrap();
    let mut work: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    edit(&mut work);
    std::fs::write(file, work.to_string()).unwrap();
    project
}

fn added(fields: Value) -> impl FnOnce(&mut Value) {
    move |work| {
        let mut entry = json!({"label": "planted", "function": "get", "file": "a.c"});
        entry.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        work["main"]["annotations"].as_array_mut().unwrap().push(entry);
    }
}

#[test]
fn saved_work_is_checked_as_an_injection_is() {
    for (fields, said) in [
        (json!({"kind": "requires", "acsl": "0 <= i < 8"}), "main refuses requires"),
        (json!({"kind": "assigns", "acsl": "\\nothing */ int x; /*"}), "comment mark"),
        (json!({"kind": "terminates", "acsl": "\\true", "user_label": "a: b"}), "not an identifier"),
    ] {
        let project = with_saved_work(added(fields));
        let mut client = project.serve(&[]);
        let annotations = &client.call("reload_project", json!({"resume": true}))["annotations"];
        assert!(each(&annotations["dropped"], "reason")[0].contains(said), "{annotations}");
        assert_eq!(annotations["kept"], json!(["get_assert_1"]));
        assert_eq!(client.call("check", json!({"level": "safety", "timeout": 0.2}))["verdict"], "incomplete");
    }
    let project = with_saved_work(|work| work["main"]["load"]["defines"] = json!(["-fplugin=x"]));
    project.serve(&[]).refused("reload_project", json!({"resume": true}), "`defines`");
}

#[test]
fn a_precondition_that_claims_to_be_inferred_blocks_as_one() {
    let project = with_saved_work(added(json!({"kind": "requires", "acsl": "0 <= i < 8", "inferred": true})));
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"resume": true}));
    assert_eq!(codes(&client.call("check", json!({"level": "safety"}))), ["ASSUMED_PRECONDITION"]);
}
