use crate::each;
use crate::support::{Client, Project, assert_proved, codes, fixture, toolchain};
use serde_json::{Value, json};
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::time::{Duration, SystemTime};

const NEXT: &str = "/*@ assigns \\nothing; ensures \\result == x + 1; */\nint next(int x) { return x + 1; }\n";

fn inject(client: &mut Client, function: &str, kind: &str, acsl: &str) {
    let result = client
        .call("inject_all_annotations", json!({"function": function, "annotations": [{"kind": kind, "acsl": acsl}]}));
    assert_eq!(result["status"], "success", "{result}");
}

fn clauses(client: &mut Client, function: &str) -> String {
    client.call("context", json!({"function": function, "want": ["contract_context"]})).to_string()
}

#[test]
fn a_killed_servers_work_comes_back_and_a_live_ones_is_left_alone() {
    let project = Project::new(&[("a.c", NEXT)]);
    let mut first = project.serve(&[]);
    first.call("reload_project", json!({"files": ["a.c"]}));
    inject(&mut first, "next", "global", "predicate small(integer x) = x < 100;");
    first.call("create_sandbox", json!({"function": "next", "experiment_id": "try"}));
    inject(&mut first, "try:next", "requires", "small(x)");

    let mut second = project.serve(&[]);
    assert_eq!(second.call("reload_project", json!({"files": ["a.c"]}))["resumable"], Value::Null);
    second.refused("reload_project", json!({"resume": true}), "no server that has ended");
    inject(&mut second, "next", "global", "lemma never: 1 == 2;");
    first.child.kill().unwrap();
    drop(first);
    let by_command = project.check(&["a.c", "--timeout", "0.5", "--detail", "full"]);
    assert_eq!(by_command["proof_receipt"]["subject"]["annotations"], json!([]));

    let offer = &second.call("list", json!({"kind": "functions"}))["resumable"];
    assert_eq!((&offer["annotations"], &offer["sandboxes"]), (&json!(1), &json!(["try"])));
    let resumed = second.call("reload_project", json!({"resume": true}));
    assert_eq!((resumed["annotations"]["kept"].as_array().unwrap().len(), &resumed["resumable"]), (2, &Value::Null));
    assert_proved(&second.call("check", json!({"function": "try:next"})));
    assert!(!clauses(&mut second, "next").contains("small(x)"));
    drop(second);

    let mut third = project.serve(&[]);
    assert_eq!(
        each(&third.call("reload_project", json!({"resume": true}))["resumed"]["sandboxes"], "experiment_id"),
        ["try"]
    );
    assert!(codes(&third.call("check", json!({"timeout": 0.5}))).contains(&"LEMMA_NOT_PROVED"));
}

#[test]
fn inline_source_comes_back_with_its_annotations() {
    let project = Project::new(&[]);
    let mut first = project.serve(&[]);
    first.call("check", json!({"source": NEXT, "timeout": 0.5}));
    first.call("create_sandbox", json!({"function": "next"}));
    inject(&mut first, "s1:next", "requires", "x < 100");
    drop(first);
    let mut second = project.serve(&[]);
    second.call("reload_project", json!({"resume": true}));
    assert_proved(&second.call("check", json!({"function": "s1:next"})));
}

#[test]
fn a_truncated_driver_is_written_again() {
    let project = Project::of_fixtures(&["corpus/ok-fill.c"]).with_own_cache();
    assert_proved(&project.check(&["ok-fill.c"]));
    fs::write(project.cache().join("capture.drv"), "printer").unwrap();
    assert_proved(&project.check(&["ok-fill.c", "--cache", "None"]));
}

/// A compiler that hands over the plug-in that is built already spares the test a minute.
#[test]
fn a_truncated_plug_in_is_built_again() {
    let built = toolchain()["plugin"]["path"].as_str().unwrap();
    let project = Project::new(&[("bin/ocamlfind", &format!("#!/bin/sh\ncp '{built}' ast_utils.cmxs\n"))]);
    let real = std::path::Path::new(toolchain()["frama_c"]["path"].as_str().unwrap());
    project.write("bin/frama-c", format!("#!/bin/sh\nexec '{}' \"$@\"\n", real.display()));
    for script in ["bin/ocamlfind", "bin/frama-c"] {
        fs::set_permissions(project.path(script), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let plugin = || {
        let mut command = std::process::Command::new(crate::support::BINARY);
        let path = format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap());
        command.arg("self-check").env("PATH", path).env("FRAMA_C_MCP_CACHE_DIR", project.path("cache"));
        let report = crate::json_of(&command.output().unwrap(), 0);
        report["plugin"]["path"].as_str().unwrap().to_owned()
    };
    fs::File::options().write(true).open(plugin()).unwrap().set_len(100_000).unwrap();
    assert!(fs::read(plugin()).unwrap() == fs::read(built).unwrap());
}

#[test]
fn old_receipts_go_unless_something_names_them_or_release_1_wrote_them() {
    let project = Project::of_fixtures(&["corpus/ok-max.c"]).with_own_cache();
    let text = project.read(project.check(&["ok-max.c"])["proof_receipt"]["path"].as_str().unwrap());
    let name = |n: u64| format!(".frama-c-mcp/receipts/{n:064x}.json");
    let old = fs::read_dir(fixture("evidence/format-1/receipts"));
    let of_release_1 = fs::read_to_string(old.unwrap().next().unwrap().unwrap().path()).unwrap();
    for n in 0..410 {
        project.write(&name(n), if n == 0 { &of_release_1 } else { &text });
        fs::File::open(project.path(&name(n)))
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(n))
            .unwrap();
    }
    project.write(".frama-c-mcp/conclusions/x.json", format!(r#"{{"proof_receipt": "{:064x}"}}"#, 1));
    project.check(&["ok-max.c", "--timeout", "4"]);
    assert_eq!([0, 1, 2, 409].map(|n| project.path(&name(n)).exists()), [true, true, false, true]);
    assert_eq!(fs::read_dir(project.path(".frama-c-mcp/receipts")).unwrap().count(), 202);
}

#[test]
fn a_header_alone_is_patched_and_keeps_its_links_but_a_read_only_one_is_refused() {
    let project = Project::new(&[("a.h", "static inline int next(int x) { return x + 1; }\n")]);
    fs::hard_link(project.path("a.h"), project.path("link.h")).unwrap();
    let before = project.path("a.h").metadata().unwrap();
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.h"]}));
    inject(&mut client, "next", "assigns", "\\nothing");
    fs::set_permissions(project.path("a.h"), fs::Permissions::from_mode(0o444)).unwrap();
    client.refused("patch_source", json!({"write": true}), "a.h is read-only");
    fs::set_permissions(project.path("a.h"), before.permissions()).unwrap();
    assert_eq!(client.call("patch_source", json!({"write": true}))["written"], true);
    assert!(project.read("link.h").contains("assigns"));
    let after = project.path("a.h").metadata().unwrap();
    assert_eq!((after.ino(), after.uid(), after.mode()), (before.ino(), before.uid(), before.mode()));
}
