//! Cancellation and the server's end leave no process and no file.

use crate::processes::{self, signal};
use crate::support::{assert_proved, eventually};
use crate::{SOON, Site, await_prover, begin_long_proof};
use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGKILL, SIGTERM};
use serde_json::json;
use std::process::{Child, Stdio};

fn assert_leaves_nothing(site: &Site, server: &mut Child) {
    eventually("the server has ended", SOON, || server.try_wait().unwrap().is_some());
    assert_eq!((site.survivors(), site.temporary_entries()), (vec![], vec![]));
}

#[test]
fn cancelling_ends_the_provers_and_keeps_frama_c() {
    let site = Site::new();
    let mut client = site.serve(&[]);
    let id = begin_long_proof(&mut client);
    let before = processes::frama_cs(client.child.id());
    assert_eq!(client.call("list", json!({"kind": "functions"}))["functions"][0]["name"], "max");
    client.send(&json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}}));
    // The server, Frama-C, and the fork that answered the query.
    eventually("the provers and workers are gone", SOON, || site.survivors().len() == 3);
    assert_proved(&client.call("check", json!({"files": ["right.c"]})));
    assert_eq!((processes::frama_cs(client.child.id()), client.backlog.len()), (before, 0));
}

#[test]
fn the_end_of_input_or_a_signal_in_mid_proof_leaves_nothing() {
    let site = Site::new();
    for ending in [None, Some(SIGTERM), Some(SIGINT), Some(SIGHUP)] {
        let mut client = site.serve(&[]);
        begin_long_proof(&mut client);
        match ending {
            Some(ending) => signal(client.child.id(), ending),
            None => client.stdin = None,
        }
        assert_leaves_nothing(&site, &mut client.child);
    }
}

#[test]
fn an_interrupted_command_leaves_nothing_and_says_what_is_unfinished() {
    let site = Site::new();
    let mut command = site.command(&["check", "hard.c", "--timeout", "30", "--cache", "none"]);
    let mut check = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    await_prover(check.id());
    signal(check.id(), SIGINT);
    assert_leaves_nothing(&site, &mut check);
    let output = check.wait_with_output().unwrap();
    let result = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), crate::support::codes(&result)[0]), (Some(130), "UNFINISHED"));
}

#[test]
fn after_sigkill_no_process_is_left_and_the_next_start_sweeps_only_its_files() {
    let site = Site::new();
    let mut living = site.serve(&[]);
    living.call("reload_project", json!({"files": ["right.c"]}));
    let (in_use, others) = (site.temporary_entries(), site.survivors());
    let its_frama_cs = processes::frama_cs(living.child.id());
    let mut killed = site.serve(&[]);
    begin_long_proof(&mut killed);
    signal(killed.child.id(), SIGKILL);
    eventually("its processes are gone", SOON, || site.survivors().iter().all(|pid| others.contains(pid)));
    assert!(!its_frama_cs.is_empty() && site.survivors().contains(&living.child.id()));
    assert_eq!(processes::frama_cs(living.child.id()), its_frama_cs);
    assert_eq!(site.temporary_entries().len(), 2);
    // It is not yet reaped, so its number is still taken.
    drop(site.serve(&[]));
    assert_eq!(site.temporary_entries(), in_use);
}

#[test]
fn sigkill_also_ends_a_preprocessor_and_a_compiler() {
    let site = Site::new();
    site.project.write("slow.c", "#include \"pipe.h\"\n");
    nix::unistd::mkfifo(&site.project.path("pipe.h"), nix::sys::stat::Mode::S_IRWXU).unwrap();
    site.project.write("slow", "#!/bin/sh\nsleep 600 | (sleep 600; true) | cat\n");
    std::fs::set_permissions(site.project.path("slow"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    for flags in [&[][..], &["--frama-c", "./slow"]] {
        let mut client = site.serve(flags);
        client.begin_call("reload_project", json!({"files": ["slow.c"]}));
        let is_stuck = |pid: &u32| {
            std::fs::read_to_string(format!("/proc/{pid}/comm"))
                .is_ok_and(|name| ["cc1", "clang", "sleep"].contains(&name.trim()))
        };
        eventually("it waits", crate::support::PATIENCE, || {
            processes::descendants(client.child.id()).iter().any(is_stuck)
        });
        signal(client.child.id(), SIGKILL);
        eventually("its processes are gone", SOON, || site.survivors().is_empty());
    }
}
