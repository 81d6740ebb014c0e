//! Frama-C is killed, stopped, deaf or garbling.

use crate::processes::{self, frama_cs, is_running, signal};
use crate::support::{Client, PATIENCE, assert_proved, eventually, toolchain};
use crate::{SOON, Site, begin_long_proof};
use nix::sys::signal::Signal::{SIGCONT, SIGKILL, SIGSTOP, SIGTERM};
use serde_json::{Value, json};
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

fn frama_c(client: &Client) -> u32 {
    frama_cs(client.child.id())[0]
}

fn goals(client: &mut Client, function: &str) -> u64 {
    client.call("run_wp", json!({"functions": [function]}))["wp_summary"]["total"].as_u64().unwrap()
}

#[track_caller]
fn assert_blames(result: &Value, words: &str) {
    assert_eq!(result["verdict"], "incomplete");
    assert!(result["incomplete"].to_string().contains(words), "{result}");
}

#[test]
fn killed_or_stopped_while_idle_the_next_call_works_with_the_annotations_back() {
    let site = Site::new();
    let mut client = site.serve(&[]);
    client.call("reload_project", json!({"files": ["right.c"]}));
    let bare = goals(&mut client, "max");
    let assertion = json!({"kind": "assert", "acsl": "a == a", "line": 3});
    client.call("inject_all_annotations", json!({"function": "max", "annotations": [assertion]}));
    client.call("create_sandbox", json!({"function": "max", "experiment_id": "s"}));
    let promise = json!({"kind": "ensures", "acsl": "\\result == a || \\result == b"});
    client.call("inject_all_annotations", json!({"sandbox_name": "s", "annotations": [promise]}));
    for fatal in [SIGKILL, SIGTERM, SIGSTOP] {
        let before = frama_cs(client.child.id());
        before.iter().for_each(|&pid| signal(pid, fatal));
        assert_eq!((goals(&mut client, "max"), goals(&mut client, "s:max")), (bare + 1, bare + 2), "{fatal}");
        eventually("the old ones are gone", SOON, || !before.iter().any(|&pid| is_running(pid)));
    }
}

#[test]
fn a_restart_that_finds_other_sources_says_so_once() {
    let site = Site::new();
    let mut client = site.serve(&[]);
    client.call("reload_project", json!({"files": ["right.c"]}));
    site.project.replace("right.c", "max", "larger");
    signal(frama_c(&client), SIGKILL);
    assert_eq!(
        client.refused("list", json!({"kind": "functions"}), "changed on disk: right.c")["kind"],
        "stale_project"
    );
    assert_eq!(client.call("list", json!({"kind": "functions"}))["functions"][0]["name"], "larger");
}

#[test]
fn killed_while_loading_the_call_says_so_with_the_log() {
    let site = Site::new();
    site.project.write("slow.c", "#include \"pipe.h\"\n");
    nix::unistd::mkfifo(&site.project.path("pipe.h"), nix::sys::stat::Mode::S_IRWXU).unwrap();
    let mut client = site.serve(&[]);
    client.call("reload_project", json!({"files": ["right.c"]}));
    let (id, victim) = (client.begin_call("reload_project", json!({"files": ["slow.c"]})), frama_c(&client));
    eventually("the preprocessor runs", PATIENCE, || processes::descendants(victim).len() >= 2);
    signal(victim, SIGKILL);
    let error = client.outcome(id).unwrap_err();
    assert!(error["kind"] == "child_died" && error["message"].as_str().unwrap().contains("Parsing slow.c"), "{error}");
    eventually("the preprocessor is gone", SOON, || site.survivors() == [client.child.id()]);
    assert_proved(&client.call("check", json!({})));
}

#[test]
fn killed_or_stopped_while_proving_the_call_says_so_and_its_provers_go() {
    let site = Site::new();
    let mut client = site.serve(&["--silence-limit", "3"]);
    for (fatal, words) in [(SIGKILL, "its log ends"), (SIGTERM, "its log ends"), (SIGSTOP, "did not answer")] {
        let id = begin_long_proof(&mut client);
        signal(frama_c(&client), fatal);
        assert_eq!(client.request("ping", json!({}))["result"], json!({}));
        assert_blames(&client.outcome(id).unwrap(), words);
        eventually("only the server is left", SOON, || site.survivors() == [client.child.id()]);
    }
    assert_proved(&client.call("check", json!({"files": ["right.c"]})));
}

#[test]
fn a_stopped_worker_is_continued_and_a_killed_one_costs_no_restart() {
    let site = Site::new();
    let mut client = site.serve(&[]);
    let id = begin_long_proof(&mut client);
    let parent = frama_c(&client);
    let leader = processes::children(parent).into_iter().find(|&pid| is_running(pid)).unwrap();
    let is_stopped = || std::fs::read_to_string(format!("/proc/{leader}/status")).unwrap().contains("(stopped)");
    eventually("it is stopped", SOON, || (signal(leader, SIGSTOP), is_stopped()).1);
    eventually("it is continued", SOON, || !is_stopped());
    signal(leader, SIGKILL);
    assert_blames(&client.outcome(id).unwrap(), "killed");
    eventually("its provers are gone", SOON, || site.survivors().len() == 2);
    assert_proved(&client.call("check", json!({"files": ["right.c"]})));
    assert_eq!(frama_c(&client), parent);
}

#[test]
fn a_suspended_server_does_not_blame_its_child() {
    let site = Site::new();
    let mut client = site.serve(&["--silence-limit", "2"]);
    begin_long_proof(&mut client);
    let before = frama_c(&client);
    signal(client.child.id(), SIGSTOP);
    std::thread::sleep(Duration::from_secs(3));
    signal(client.child.id(), SIGCONT);
    client.call("list", json!({"kind": "functions"}));
    assert_eq!((frama_c(&client), client.backlog.len()), (before, 0));
}

/// A server whose Frama-C runs the file `script` in its place, while that exists.
fn scripted(site: &Site) -> Client {
    let wrapper = "#!/bin/sh\ncase $* in *-load-module*) [ ! -f script ] || . ./script ;; esac\nexec frama-c \"$@\"\n";
    site.project.write("wrapper", wrapper);
    std::fs::set_permissions(site.project.path("wrapper"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let plugin = toolchain()["plugin"]["path"].as_str().unwrap();
    site.serve(&["--frama-c", "./wrapper", "--plugin", plugin, "--silence-limit", "2"])
}

#[test]
fn a_child_that_misbehaves_is_replaced_while_ping_is_answered() {
    let site = Site::new();
    let mut client = scripted(&site);
    let cases = [
        ("sleep 600", "did not answer"),
        ("kill -STOP $$", "did not answer"),
        ("printf 'S0ff{\"res\"' >&0; sleep 600", "did not answer"),
        ("echo hello >&0; sleep 600", "garbage"),
        ("printf 'S003abc' >&0; sleep 600", "garbage"),
        ("printf 'Wfffffffffffffff' >&0; sleep 600", "garbage"),
        ("exec 0<&-; sleep 600", "exited"),
        ("yes | head -c 2000000; sleep 600", "did not answer"),
    ];
    for (script, cause) in cases {
        // More than a socket holds, for the child that never reads.
        let defines = [format!("LONG={}", "1".repeat(if script == cases[0].0 { 400_000 } else { 1 }))];
        site.project.write("script", format!("echo last words; {script}"));
        let id = client.begin_call("reload_project", json!({"files": ["right.c"], "defines": defines}));
        assert_eq!(client.request("ping", json!({}))["result"], json!({}));
        let error = client.outcome(id).unwrap_err();
        let message = error["message"].as_str().unwrap();
        assert!(error["kind"] == "child_died" && message.contains(cause) && message.len() < 2000, "{script}: {error}");
        assert!(message.contains("last words") || script.starts_with("yes"), "{error}");
        eventually("it is gone", SOON, || site.survivors() == [client.child.id()]);
    }
    std::fs::remove_file(site.project.path("script")).unwrap();
    client.call("reload_project", json!({"files": ["right.c"]}));

    site.project.write("script", "echo broken for good; exit 1");
    signal(frama_c(&client), SIGKILL);
    let errors: Vec<Value> =
        (0..7).map(|_| client.try_call("list", json!({"kind": "functions"})).unwrap_err()).collect();
    assert!(
        !errors[0].to_string().contains("keeps failing") && errors[6].to_string().contains("keeps failing"),
        "{errors:?}"
    );
    std::fs::remove_file(site.project.path("script")).unwrap();
    assert_eq!(client.call("reload_project", json!({}))["functions"], json!(["max"]));
}
