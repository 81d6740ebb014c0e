//! Memory, disks and descriptors.

use crate::processes::{self, status};
use crate::support::{assert_proved, eventually};
use crate::{SOON, Site};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

fn files_below(directory: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut entries: Vec<PathBuf> = std::fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    let content = |path: PathBuf| {
        if path.is_dir() { files_below(&path) } else { vec![(path.clone(), std::fs::read(path).unwrap())] }
    };
    entries.into_iter().flat_map(content).collect()
}

#[test]
fn a_worker_past_the_memory_limit_gives_an_incomplete_result() {
    let site = Site::new();
    let hungry = "int a[60000];\nint main(void) { for (int i = 0; i < 60000; i++) a[i] = i; return 0; }\n";
    site.project.write("hungry.c", hungry);
    let mut client = site.serve(&["--memory-limit", "120"]);
    let result =
        client.call("check", json!({"files": ["hungry.c"], "want": "eva", "slevel": 1_000_000, "cache": "none"}));
    assert!(result["incomplete"].to_string().contains("memory cap of 120 MB"), "{result}");
    assert_eq!(client.call("list", json!({"kind": "globals"}))["globals"][0]["name"], "a");
}

#[test]
fn a_full_disk_is_named_and_loses_nothing() {
    let site = Site::new();
    let mut client = site.serve(&[]);
    assert_proved(&client.call("check", json!({"files": ["right.c"]})));
    let assertion = json!({"kind": "assert", "acsl": "a == a", "line": 3});
    client.call("inject_all_annotations", json!({"function": "max", "annotations": [assertion]}));
    let (stored, server) = (files_below(&site.project.path("")), client.child.id().to_string());
    let limit = |bytes: &str| {
        assert!(
            Command::new("prlimit").args(["--pid", &server, &format!("--fsize={bytes}:")]).status().unwrap().success()
        );
    };
    limit("10");
    let result = client.call("check", json!({}));
    assert_proved(&result);
    assert!(result.to_string().contains("File too large"), "{result}");
    assert_eq!(client.refused("patch_source", json!({"write": true}), "File too large")["kind"], "io");
    assert_eq!(files_below(&site.project.path("")), stored);
    limit("unlimited");
    client.call("patch_source", json!({"write": true}));
    assert!(site.project.read("right.c").contains("a == a"));
}

#[test]
fn a_read_only_working_directory_and_home_still_give_a_verdict() {
    let site = Site::new();
    let plugin = crate::support::toolchain()["plugin"]["path"].as_str().unwrap();
    let mut command = site.command(&["check", "--plugin", plugin, "--format", "text", "--require-complete"]);
    // Not even root can write there.
    command.arg(site.project.path("right.c")).current_dir("/proc").env("HOME", "/proc");
    let output = command.env_remove("FRAMA_C_MCP_CACHE_DIR").env_remove("XDG_CACHE_HOME").output().unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains("the receipt was not kept"),
        "{output:?}"
    );
    assert!(site.temporary_entries().is_empty());
}

#[test]
fn temporary_files_are_private_and_an_idle_server_does_not_wake() {
    let site = Site::new();
    let mut client = site.serve(&[]);
    assert_proved(&client.call("check", json!({"source": crate::RIGHT, "cache": "none"})));
    let [directory] = &site.temporary_entries()[..] else { panic!("{:?}", site.temporary_entries()) };
    assert_eq!(directory.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    let server = client.child.id();
    eventually("the workers are reaped", SOON, || processes::descendants(server).len() == 1);
    assert!(!std::fs::read_to_string("/proc/net/unix").unwrap().contains(site.temporary.path().to_str().unwrap()));
    let wakings = || {
        [server, processes::frama_cs(server)[0]]
            .map(|pid| status(pid, "voluntary_ctxt_switches") + status(pid, "nonvoluntary_ctxt_switches"))
    };
    eventually("two seconds pass with no waking", SOON, || {
        let before = wakings();
        std::thread::sleep(Duration::from_secs(2));
        wakings() == before
    });
}

#[test]
fn a_client_that_stops_reading_is_held_back_and_loses_no_reply() {
    const REQUESTS: usize = 4000;
    let site = Site::new();
    let mut server = site.command(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output, sent) = (server.stdin.take().unwrap(), server.stdout.take().unwrap(), AtomicUsize::new(0));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            // The error repeats the version, so each reply is large.
            let meta = json!({"io.modelcontextprotocol/protocolVersion": "v".repeat(10_000)});
            for id in 0..REQUESTS {
                let request = json!({"jsonrpc": "2.0", "id": id, "method": "tools/list", "params": {"_meta": meta}});
                input.write_all(format!("{request}\n").as_bytes()).unwrap();
                sent.fetch_add(1, Ordering::Relaxed);
            }
        });
        eventually("the writer is held back", SOON, || {
            let before = sent.load(Ordering::Relaxed);
            std::thread::sleep(Duration::from_millis(500));
            before > 100 && sent.load(Ordering::Relaxed) == before
        });
        let (held_at, peak) = (sent.load(Ordering::Relaxed), status(server.id(), "VmHWM"));
        let replies = BufReader::new(output).lines().take(REQUESTS);
        let ids = replies.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap()["id"].as_u64().unwrap());
        assert!(ids.eq(0..REQUESTS as u64));
        assert!(held_at < 500 && peak < 30_000, "{held_at} requests, {peak} kB");
    });
    drop(input);
    assert!(server.wait().unwrap().success());
}

#[test]
fn a_client_that_leaves_without_reading_ends_the_server() {
    let site = Site::new();
    let mut server = site.command(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let opening = "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"initialize\"}\n";
    let requests = opening.to_owned() + &"{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}\n".repeat(1000);
    server.stdin.take().unwrap().write_all(requests.as_bytes()).unwrap();
    eventually("it has ended", SOON, || server.try_wait().unwrap().is_some());
    assert!(server.wait().unwrap().success());
}

#[test]
fn an_endless_line_takes_bounded_memory() {
    let mut client = Site::new().serve(&[]);
    (0..100).for_each(|_| client.send_bytes(&vec![b'x'; 1 << 20]));
    client.send_bytes(b"\n");
    assert_eq!(client.receive().unwrap()["error"]["code"], -32600);
    assert!(status(client.child.id(), "VmHWM") < 64_000);
}
