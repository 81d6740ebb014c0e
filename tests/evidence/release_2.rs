//! Release 2 wrote or read the files in `release-2`. They are never regenerated, and must go on serving unchanged code.
//!
//! The two generations of Frama-C normalise code differently, so each has its own ids, keys and justified receipt.

use crate::audit::audit;
use crate::support::{Project, assert_proved, fixture, generation};
use frama_c_mcp::session::receipt::Receipt;
use serde_json::{Value, json};
use std::process::Command;

fn copy_of(folder: &str) -> Project {
    let project = Project::new(&[]);
    let source = fixture(&format!("evidence/release-2/{folder}/."));
    assert!(Command::new("cp").arg("-R").arg(source).arg(project.path("")).status().unwrap().success());
    project
}

fn ring_with_its_state() -> Project {
    let project = copy_of("ring");
    std::fs::rename(project.path("state"), project.path(".frama-c-mcp")).unwrap();
    project
}

fn read_json(project: &Project, file: &str) -> Value {
    serde_json::from_str(&project.read(file)).unwrap()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("not a list: {list}"))
}

fn sorted(list: &Value, key: &str) -> Vec<String> {
    let mut texts: Vec<String> = items(list).iter().map(|item| item[key].as_str().unwrap().to_owned()).collect();
    texts.sort();
    texts
}

#[track_caller]
fn assert_passes_the_audit(project: &Project, receipt: &str) -> Value {
    assert!(serde_json::from_str::<Receipt>(&project.read(receipt)).unwrap().is_intact());
    let (status, report) = audit(project, &[receipt]);
    assert_eq!((status, &report["replayed_verdict"]), (Some(0), &json!("proved")), "{report:#}");
    report
}

#[test]
fn its_project_file_applies_and_its_receipt_passes_the_audit() {
    let project = copy_of("ring");
    assert_passes_the_audit(&project, "receipt.json");

    assert_proved(&project.check(&["--function", "skip", "--receipt", "again.json"]));
    let (then, now) = (read_json(&project, "receipt.json"), read_json(&project, "again.json"));
    let settings =
        "/subject/load /subject/strict_unsigned /wp/timeout_ms /wp/provers /eva/entry /eva/precision /eva/slevel";
    for setting in settings.split(' ') {
        assert_eq!(now.pointer(setting), Some(then.pointer(setting).expect(setting)), "{setting}");
    }
}

#[test]
fn its_conclusions_and_their_receipts_open_whole() {
    let project = ring_with_its_state();
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({}));
    let statuses = [("advance", "verified"), ("skip", "verified"), ("peek", "verified"), ("clear", "in_progress")];
    for (function, status) in statuses {
        let found = client.call("list", json!({"kind": "conclusions", "function": function}));
        let (conclusion, notes) = (&found["conclusion"], json!(format!("Kept from release 2: {function}.")));
        assert_eq!(
            (&found["corrupt"], &conclusion["status"], &conclusion["notes"]),
            (&Value::Null, &json!(status), &notes)
        );
        if status == "verified" {
            assert_eq!(conclusion["stale_proof_environment"], true, "another machine's claim must be proved again");
            let receipt = format!(".frama-c-mcp/receipts/{}.json", conclusion["proof_receipt"].as_str().unwrap());
            assert!(serde_json::from_str::<Receipt>(&project.read(&receipt)).unwrap().is_intact());
        }
    }
    client.call("create_sandbox", json!({"function": "peek", "experiment_id": "again", "restore": true}));
    let summary = client.call("run_wp", json!({"functions": ["again:peek"]}))["wp_summary"].take();
    assert_eq!(summary["valid"], summary["total"], "the stored precondition guards the index");
}

#[test]
fn its_saved_work_resumes_and_still_proves() {
    let project = ring_with_its_state();
    let mut client = project.serve(&[]);
    let offer = client.call("reload_project", json!({}))["resumable"].take();
    assert_eq!((&offer["annotations"], &offer["sandboxes"]), (&json!(8), &json!(["bounds"])));

    let resumed = client.call("reload_project", json!({"resume": true}));
    for (fit, count) in [(&resumed["annotations"], 8), (&resumed["resumed"]["sandboxes"][0]["annotations"], 11)] {
        assert_eq!((items(&fit["kept"]).len(), &fit["dropped"]), (count, &json!([])), "{resumed:#}");
    }
    assert_proved(&client.call("check", json!({"functions": ["clear", "skip"]})));
    let summary = client.call("run_wp", json!({"functions": ["bounds:peek"]}))["wp_summary"].take();
    assert_eq!(summary["valid"], summary["total"], "the sandbox's precondition guards the index");
}

/// Each reason in the file is the place of the entry that its id was copied from.
#[test]
fn each_of_its_justification_ids_lifts_its_entry() {
    let (project, file) = (copy_of("assumed"), format!("justifications-{}.json", generation()));
    let result = project.check(&["code.c", "contracts.c", "logic.c", "--timeout", "0.5", "--justify", &file]);
    let reviewed = read_json(&project, &file);
    assert_eq!(sorted(&result["justified"], "id"), sorted(&reviewed, "id"), "{:#}", result["incomplete"]);
    for entry in items(&result["justified"]) {
        let place = format!("{}:{}", entry["file"].as_str().unwrap(), entry["line"]);
        assert!(items(&reviewed).contains(&json!({"id": entry["id"], "reason": place})), "{entry:#}");
    }
    assert_proved(&result);
}

#[test]
fn its_receipt_with_justified_entries_passes_the_audit() {
    let (project, receipt) = (copy_of("assumed"), format!("receipt-{}.json", generation()));
    let report = assert_passes_the_audit(&project, &receipt);
    assert_eq!(sorted(&report["justified"], "id"), sorted(&read_json(&project, &receipt)["justified"], "id"));
}

/// No fault in these sources hides another. The false lemma would, so it has a baseline of its own.
#[test]
fn its_baselines_pass_the_gate_with_nothing_new_and_nothing_fixed() {
    let project = copy_of("faults");
    for (name, sources) in [("known", &["contracts.c", "findings.c", "guards.c"][..]), ("lemma", &["lemma.c"])] {
        let file = format!("{name}-{}.json", generation());
        let output =
            project.run(&[&["check", "--timeout", "0.5", "--no-explain", "--baseline", &file], sources].concat());
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            (output.status.code(), &result["new"], &result["baseline"]["fixed"]),
            (Some(0), &json!([]), &json!([])),
            "{file}"
        );
        assert_eq!(sorted(&result["incomplete"], "key"), sorted(&read_json(&project, &file)["entries"], "key"));
    }
}
