//! Many overlapping calls, while processes are killed and calls are cancelled.

use crate::processes::{self, signal, status};
use crate::random::{Random, setting};
use crate::support::{Client, assert_proved, eventually};
use crate::{SOON, Site};
use nix::sys::signal::Signal::SIGKILL;
use serde_json::{Value, json};
use std::time::Duration;

fn some_call(random: &mut Random) -> (&'static str, Value) {
    let inject = |dry_run: bool| {
        let annotations = [json!({"kind": "assert", "acsl": "a == a", "line": 3})];
        ("inject_all_annotations", json!({"function": "max", "annotations": annotations, "dry_run": dry_run}))
    };
    let promise = json!({"kind": "ensures", "acsl": "\\result == x + x"});
    match random.below(200) {
        0..4 => ("check", json!({"files": ["right.c"], "timeout": 0.2})),
        4..10 => ("check", json!({"files": ["wrong.c"], "timeout": 0.2})),
        10..12 => ("reload_project", json!({"files": [random.pick(&["right.c", "wrong.c", "wrong.c"])]})),
        12 => ("create_sandbox", json!({"function": "twice", "experiment_id": "s"})),
        13 => ("delete_sandbox", json!({"sandbox_name": "s"})),
        14..20 => ("check", json!({"function": random.pick(&["twice", "s:twice"]), "timeout": 0.2})),
        20..28 => ("run_wp", json!({"functions": [random.pick(&["twice", "s:twice"])], "timeout": 0.2})),
        28..32 => inject(false),
        32..36 => ("inject_all_annotations", json!({"sandbox_name": "s", "annotations": [promise]})),
        36..60 => inject(true),
        60..110 => (
            "context",
            json!({"function": "max", "want": [random.pick(&["function_ast", "current_annotations", "symbol"])]}),
        ),
        110..120 => ("list", json!({"knid": "files"})),
        _ => ("list", json!({"kind": random.pick(&["files", "functions", "globals", "sandboxes"])})),
    }
}

/// Gives whether the reply judged the wrong program.
fn judge(tool: &str, arguments: &Value, outcome: &Result<Value, Value>) -> bool {
    let is_wrong = ["wrong.c", "twice"].iter().any(|name| arguments.to_string().contains(name));
    match (tool, outcome) {
        (_, Err(error)) => assert_ne!(error["kind"], "internal", "{tool} {arguments}: {error}"),
        ("check", Ok(result)) if is_wrong => assert_eq!(result["verdict"], "incomplete", "{arguments}: {result}"),
        ("run_wp", Ok(result)) => {
            let is_open = result["wp_summary"]["valid"] != result["wp_summary"]["total"];
            assert!(is_open || result["findings"] != json!([]) || result.get("job").is_some(), "{result}");
        }
        _ => {}
    }
    is_wrong && tool == "check" && outcome.is_ok()
}

/// The server's descriptors and kilobytes, and the number of its temporary files, in a standard state.
fn footprint(site: &Site, client: &mut Client) -> (usize, u64, usize) {
    fn count(path: &std::path::Path) -> usize {
        1 + std::fs::read_dir(path).into_iter().flatten().flatten().map(|entry| count(&entry.path())).sum::<usize>()
    }
    client.call("delete_sandbox", json!({"sandbox_name": "s"}));
    assert_proved(&client.call("check", json!({"files": ["right.c"]})));
    let server = client.child.id();
    eventually("no worker or zombie is left", SOON, || processes::descendants(server).len() == 1);
    (processes::descriptors(server), status(server, "VmRSS"), count(site.temporary.path()))
}

#[test]
fn many_calls_with_kills_are_each_answered_once_and_prove_nothing_wrong() {
    let (site, mut random, calls) =
        (Site::new(), Random::seeded(), setting("SOAK_CALLS", if crate::support::is_long_run() { 2000 } else { 300 }));
    let mut client = site.serve(&[]);
    client.call("reload_project", json!({"files": ["wrong.c"]}));
    let (mut sent, mut kills, mut judged, mut cancelled, mut early) = (0, 0, 0, Vec::new(), None);
    while sent < calls {
        let wave: Vec<_> = (0..=random.below(8)).map(|_| some_call(&mut random)).collect();
        let ids: Vec<u64> = wave.iter().map(|(tool, arguments)| client.begin_call(tool, arguments.clone())).collect();
        sent += ids.len() as u64;
        if random.one_in(12) {
            std::thread::sleep(Duration::from_millis(random.below(150) as u64));
            if let victims @ [_, ..] = &processes::descendants(client.child.id())[..] {
                signal(*random.pick(victims), SIGKILL);
                kills += 1;
            }
        }
        if random.one_in(10) {
            cancelled.push(*random.pick(&ids));
            client.send(&json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": cancelled.last()}}));
        }
        for (id, (tool, arguments)) in ids.into_iter().zip(&wave).filter(|(id, _)| !cancelled.contains(id)) {
            judged += usize::from(judge(tool, arguments, &client.outcome(id)));
        }
        if early.is_none() && sent > calls / 4 {
            early = Some(footprint(&site, &mut client));
        }
    }
    let (early, late) = (early.unwrap(), footprint(&site, &mut client));
    println!(
        "{sent} calls, {kills} kills, {} cancelled; descriptors, kB and files: {early:?}, then {late:?}",
        cancelled.len()
    );
    assert!(kills > calls / 200 && judged as u64 > calls / 100, "{kills} kills, {judged} verdicts");
    assert!(late.0 == early.0 && late.1 < early.1 + 4000 && late.2 < early.2 + 30);
    client.stdin = None;
    while let Some(message) = client.receive() {
        client.backlog.push(message);
    }
    // A reply may cross its cancellation. Any other would be a second one.
    for reply in &client.backlog {
        let position = cancelled.iter().position(|id| reply["id"] == *id);
        cancelled.swap_remove(position.unwrap_or_else(|| panic!("answered twice: {reply}")));
    }
    client.child.wait().unwrap();
    assert_eq!((site.survivors(), site.temporary_entries()), (vec![], vec![]));
}
