//! Arguments, calls that overlap, jobs, cursors and handles.

use crate::support::{Project, assert_proved, entry};
use crate::{RIGHT, WRONG, children, names};
use serde_json::json;

#[test]
fn arguments_are_decoded_or_refused_by_name() {
    let project = Project::new(&[("a.c", RIGHT)]);
    let mut client = project.serve(&[]);
    let refusals = [
        (json!({"files": ["a.c"], "define": ["X"]}), "unknown argument `define`; the nearest is `defines`"),
        (json!({"files": ["a.c"], "defines": ["-DX"]}), "`defines`"),
        (json!({"files": ["a.c"], "defines": ["X Y"]}), "`defines`"),
        (json!({"files": ["a.c"], "defines": ["X=1\n#include <x>"]}), "line break"),
        (json!({"files": ["a.c"], "include_paths": ["-Iinc"]}), "`include_paths`"),
        (json!({"files": ["-o"]}), "`files`"),
        (json!({"files": []}), "`files`"),
        (json!({"files": [3]}), "`files[0]`"),
        (json!({"files": "x".repeat(5000)}), "is not of type \"array\""),
        (json!({"files": ["a.c"], "source": ""}), "not both"),
        (json!({"files": ["a.c"], "timeout": 0}), "`timeout`"),
        (json!({"files": ["a.c"], "want": ["evaa"]}), "`want[0]`"),
        (json!({"files": ["a.c"], "want": "wp", "slevel": 3}), "`slevel`"),
        (json!({"job": "j", "cursor": "c"}), "not both"),
        (json!({}), "no project"),
    ];
    for (arguments, part) in refusals {
        client.refused("check", arguments, part);
    }
    let loaded = client
        .call("reload_project", json!({"files": "[\"a.c\"]", "defines": null, "wait_seconds": "50", "rte": "true"}));
    assert_eq!(names(&loaded["functions"]), ["max"]);
    client.refused("reload_project", json!({"machdep": "vax"}), "x86_32");
    assert_eq!(names(&client.call("list", json!({"kind": "functions"}))["functions"]), ["max"]);
}

#[test]
fn checks_sent_at_once_each_get_their_own_verdict() {
    let project = Project::new(&[("right.c", RIGHT), ("wrong.c", WRONG)]);
    let mut client = project.serve(&[]);
    let asked = [
        json!({"files": ["wrong.c"]}),
        json!({"files": ["right.c"]}),
        json!({"source": WRONG}),
        json!({"source": RIGHT}),
    ];
    let ids = asked.map(|mut arguments| {
        (arguments["wait_seconds"], arguments["timeout"]) = (json!(600), json!(1));
        client.begin_call("check", arguments)
    });
    for pair in ids.chunks(2) {
        assert_eq!(entry(&client.outcome(pair[0]).unwrap(), "ALARM_NOT_VALID")["function"], "twice");
        let proved = client.outcome(pair[1]).unwrap();
        assert_proved(&proved);
        assert!(proved.to_string().len() <= 2500, "{proved}");
    }
}

#[test]
fn a_job_is_waited_on_with_rising_progress() {
    let project = Project::new(&[("a.c", RIGHT)]);
    let mut client = project.serve(&[]);
    let first = client.call_once("check", json!({"files": ["a.c"], "cache": "none", "wait_seconds": 0})).unwrap();
    assert_eq!(first["verdict"], "incomplete");
    let job = &first["job"];
    assert_eq!(&first["recommended_next_call"]["args"]["job"], job);
    assert!(client.backlog.is_empty(), "progress came without a token");
    client.refused("reload_project", json!({"job": job}), "belongs to check");
    client.refused("check", json!({"job": job, "files": ["b.c"]}), "`files`");
    client.refused("check", json!({"job": "job-0"}), "unknown");
    let arguments = json!({"job": job, "files": ["a.c"], "wait_seconds": 600});
    let id =
        client.begin("tools/call", json!({"name": "check", "arguments": arguments, "_meta": {"progressToken": "t"}}));
    let result = client.outcome(id).unwrap();
    assert_proved(&result);
    assert!(client.backlog.iter().all(|note| note["params"]["progressToken"] == "t"));
    let counts: Vec<f64> = client.backlog.iter().map(|note| note["params"]["progress"].as_f64().unwrap()).collect();
    assert!(!counts.is_empty() && counts.is_sorted_by(|a, b| a < b), "{counts:?}");
    assert_eq!(client.call_once("check", json!({"job": job})).unwrap(), result);
}

#[test]
fn a_reload_cancels_a_job_that_nobody_waits_on_and_a_cancelled_call_is_never_answered() {
    let project = Project::new(&[("a.c", RIGHT), ("b.c", WRONG)]);
    let mut client = project.serve(&[]);
    let left = client.call_once("check", json!({"files": ["a.c"], "cache": "none", "wait_seconds": 0})).unwrap();
    let cancelled = client.begin_call("check", json!({"files": ["a.c"], "cache": "none"}));
    client.send(&json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": cancelled}}));
    assert_eq!(names(&client.call("reload_project", json!({"files": ["b.c"]}))["functions"]), ["twice"]);
    assert_eq!(client.try_call("check", json!({"job": left["job"]})).unwrap_err()["kind"], "cancelled");
    client.stdin = None;
    assert_eq!((client.receive(), client.backlog.len()), (None, 0));
}

#[test]
fn a_long_list_is_paged_and_each_item_comes_once() {
    let source: String = (0..600).map(|n| format!("int a_global_variable_{n};\n")).collect();
    let project = Project::new(&[("a.c", &source)]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    let mut page = client.call("list", json!({"kind": "globals"}));
    client.refused("list", json!({"kind": "files", "cursor": page["cursor"]}), "`kind`");
    client.refused("check", json!({"cursor": page["cursor"]}), "belongs to list");
    client.refused("list", json!({"cursor": "c0"}), "unknown");
    let mut seen: Vec<String> = Vec::new();
    loop {
        assert!(page.to_string().len() <= 16_000);
        seen.extend(names(&page["globals"]).into_iter().map(str::to_owned));
        assert_eq!(page["globals_omitted"].as_u64().unwrap_or(0) as usize, 600 - seen.len());
        let Some(cursor) = page.get("cursor").cloned() else { break };
        page = client.call("list", json!({"kind": "globals", "cursor": cursor}));
    }
    assert_eq!(seen, (0..600).map(|n| format!("a_global_variable_{n}")).collect::<Vec<_>>());
}

#[test]
fn handles_and_stale_sources_follow_the_files() {
    let project = Project::new(&[("a.c", "#include \"a.h\"\nint f(void) { return N; }\n"), ("a.h", "#define N 1\n")]);
    let mut client = project.serve(&[]);
    let first = client.call("reload_project", json!({"files": ["a.c"]}))["project"].clone();
    let files = json!({"kind": "files", "project": first});
    assert_eq!(client.call("list", files.clone()), json!({"files": ["a.c", "a.h"]}));
    project.write("a.h", "#define N 1\n");
    assert!(client.call("list", files.clone()).get("stale_sources").is_none());
    project.write("a.h", "#define N 2\n");
    assert_eq!(client.call("list", files.clone())["stale_sources"], json!(["a.h"]));
    let second = client.call("reload_project", json!({"project": first}));
    assert!(second["project"] != first && second.get("stale_sources").is_none());
    assert_eq!(client.try_call("list", files).unwrap_err()["kind"], "stale_project");
    std::fs::remove_file(project.path("a.c")).unwrap();
    assert_eq!(client.call("list", json!({"kind": "functions"}))["stale_sources"], json!(["a.c"]));
}

#[test]
fn the_canary_leaves_the_loaded_project_alone() {
    let project = Project::new(&[("a.c", RIGHT)]);
    let mut client = project.serve(&[]);
    let handle = client.call("reload_project", json!({"files": ["a.c"]}))["project"].clone();
    let before = children(&client);
    let report = client.call("self_check", json!({"canary": true}));
    assert_eq!((&report["ok"], &report["canary"]["passed"]), (&json!(true), &json!(true)), "{report}");
    assert!(names(&report["canary"]["buggy"]["alarm_kinds"]).contains(&"signed_overflow"));
    assert_eq!(report["tool_surface"]["heaviest"].as_array().unwrap().len(), 3);
    assert_eq!(names(&client.call("list", json!({"kind": "functions", "project": handle}))["functions"]), ["max"]);
    assert!(children(&client).contains(&before[0]));
    assert!(!project.path(".frama-c-mcp").exists());
}
