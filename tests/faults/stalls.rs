//! Slow work does not hold up the loop. These tests assert order; `ci/bench.py stalls` has the milliseconds.

use crate::support::{Client, PATIENCE, Project, assert_proved, entry, eventually};
use crate::{RIGHT, SOON, processes};
use serde_json::json;
use std::fs::File;
use std::time::SystemTime;

fn ping(client: &mut Client) {
    assert_eq!(client.request("ping", json!({}))["result"], json!({}));
}

/// The call's job, once it waits for the lock.
fn begin_locked_out(client: &mut Client, notes: &str) -> serde_json::Value {
    let tool = "store_function_conclusion";
    let mut so_far = client.call_once(tool, json!({"function": "max", "notes": notes, "wait_seconds": 0})).unwrap();
    eventually("the call waits for the lock", PATIENCE, || {
        so_far = client.call_once(tool, json!({"job": so_far["job"], "wait_seconds": 0})).unwrap();
        so_far["progress"]["message"].as_str().is_some_and(|message| message.contains("lock"))
    });
    so_far["job"].take()
}

#[test]
fn a_ping_is_answered_while_another_process_holds_the_state_directory() {
    let project = Project::new(&[("a.c", RIGHT), (".frama-c-mcp/format", "1\n")]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    let held = File::open(project.path(".frama-c-mcp")).unwrap();
    held.lock().unwrap();
    let job = begin_locked_out(&mut client, "Waited.");
    ping(&mut client);
    assert!(!project.path(".frama-c-mcp/conclusions").exists());
    held.unlock().unwrap();
    assert_eq!(client.call("store_function_conclusion", json!({"job": job}))["conclusion"]["notes"], "Waited.");

    held.lock().unwrap();
    begin_locked_out(&mut client, "Never stored.");
    client.child.kill().unwrap();
    eventually("nothing waits on", SOON, || processes::working_in(&project.path("")).is_empty());
}

#[test]
fn the_loop_never_reads_a_large_header_to_load_patch_or_judge_it() {
    let header = format!("{}int one(void);\n", format!("/* {} */\n", "register ".repeat(100)).repeat(4000));
    let project = Project::new(&[("big.h", &header), ("a.c", "#include \"big.h\"\nint one(void) { return 1; }\n")]);
    let mut client = project.serve(&[]);
    client.call("check", json!({"source": RIGHT}));
    let before = processes::bytes_read(client.child.id());
    let mut call = |tool: &str, arguments| {
        let id = client.begin_call(tool, arguments);
        ping(&mut client);
        client.outcome(id).unwrap()
    };
    call("reload_project", json!({"files": ["a.c"], "wait_seconds": 600}));
    let clause = json!({"kind": "assigns", "acsl": "\\nothing"});
    let injected = call("inject_all_annotations", json!({"function": "one", "annotations": [clause]}));
    assert_eq!(injected["status"], "success", "{injected}");
    assert_eq!(call("patch_source", json!({"write": true, "wait_seconds": 600}))["files"], json!(["big.h"]));
    let patched = project.read("big.h");
    assert!(patched.len() > header.len() && patched.contains("assigns \\nothing"));

    project.write("big.h", &patched);
    assert!(call("list", json!({"kind": "functions"}))["stale_sources"].is_null());
    project.write("big.h", patched.replacen("register", "Register", 1));
    assert_eq!(call("list", json!({"kind": "functions"}))["stale_sources"], json!(["big.h"]));
    project.write("big.h", &patched);
    assert_proved(&call("check", json!({"wait_seconds": 600})));
    assert!(processes::bytes_read(client.child.id()) - before < header.len() as u64);
}

#[test]
fn a_ping_is_answered_before_a_sweep_of_the_cache_ends() {
    let project = Project::new(&[("a.c", RIGHT)]).with_own_cache();
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    let shard = project.cache().join("proofs/old");
    let is_swept = || std::fs::read_dir(&shard).unwrap().next().is_none();
    // On a busy machine the sweep may end before this test looks; a sweep on the loop always does.
    let is_answered_meanwhile = |_| {
        std::fs::create_dir_all(&shard).unwrap();
        let old = |name: u32| File::create(shard.join(name.to_string()))?.set_modified(SystemTime::UNIX_EPOCH);
        (0..5000).try_for_each(old).unwrap();
        let id = client.begin_call("check", json!({"cache": "Cleanup", "wait_seconds": 600}));
        ping(&mut client);
        let was_sweeping = !is_swept();
        assert_proved(&client.outcome(id).unwrap());
        assert!(is_swept());
        was_sweeping
    };
    assert!((0..10).any(is_answered_meanwhile));
}

#[test]
fn a_source_over_the_limit_is_refused_before_frama_c_starts() {
    let project = Project::new(&[("huge.c", RIGHT), ("a.c", RIGHT)]);
    File::options().write(true).open(project.path("huge.c")).unwrap().set_len((128 << 20) + 1).unwrap();
    let mut client = project.serve(&[]);
    for arguments in [json!({"files": ["huge.c"]}), json!({"files": ["a.c"], "force_includes": ["huge.c"]})] {
        let result = client.call("check", arguments);
        let reason = &entry(&result, "LOAD_FAILED")["reason"];
        assert_eq!(reason, "cannot read huge.c: it has 129 MiB, and a source may have 128 MiB");
        assert!(processes::frama_cs(client.child.id()).is_empty());
    }
}
