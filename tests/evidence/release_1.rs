//! Release 1 wrote the receipts and the justification file in `release-1`, on Frama-C 25. They must serve for ever.

use crate::audit::{assert_fails, audit};
use crate::support::{Project, assert_proved, fixture};
use frama_c_mcp::facts::GoalStatus;
use frama_c_mcp::session::receipt::{Property, Receipt};
use frama_c_mcp::verdict::Verdict;
use serde_json::{Value, json};

fn project() -> Project {
    let project = Project::new(&[]);
    for entry in std::fs::read_dir(fixture("evidence/release-1")).unwrap().map(Result::unwrap) {
        project.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    project
}

/// Writes `edited.json`, with correct digests, as from a plug-in that is certainly not this one.
fn edit(project: &Project, file: &str, change: impl FnOnce(&mut Receipt)) {
    let mut receipt: Receipt = serde_json::from_str(&project.read(file)).unwrap();
    receipt.environment.plugin = "0".repeat(64);
    change(&mut receipt);
    receipt.result_sha256 = receipt.result_digest();
    receipt.sha256 = receipt.digest();
    project.write("edited.json", json!(receipt).to_string());
}

#[track_caller]
fn assert_passes(project: &Project, args: &[&str], verdict: &str) -> Value {
    let (status, report) = audit(project, args);
    assert_eq!((status, &report["replayed_verdict"]), (Some(0), &json!(verdict)), "{report:#}");
    report
}

#[test]
fn its_receipts_pass_the_audit() {
    let project = project();
    assert_passes(&project, &["ring.receipt.json"], "proved");
    assert_passes(&project, &["open.receipt.json"], "incomplete");
    let report = assert_passes(&project, &["driver.receipt.json"], "proved");
    assert_eq!(report["justified"].as_array().unwrap().len(), 5);
}

/// Its ids outlived changes to callees, so they lift nothing.
#[test]
fn its_justification_file_opens_and_each_reason_stands_beside_the_entries_that_it_may_have_meant() {
    let (project, flags) = (project(), ["driver.c", "--justify", "justifications.json"]);
    let (result, old) = (project.check(&flags), serde_json::from_str::<Vec<Value>>(&project.read(flags[2])).unwrap());
    assert_eq!((&result["justified"], result["unused_justifications"].as_array().unwrap().len()), (&json!([]), 5));
    let entries = result["incomplete"].as_array().unwrap();
    for format in ["text", "sarif", "html"] {
        let report = String::from_utf8(project.run(&[&["check", "--format", format], &flags[..]].concat()).stdout);
        assert!(report.unwrap().to_lowercase().matches("unmatched reason").count() >= 5, "{format}");
    }
    let beside = |entry: &Value| entry["unmatched_justifications"].as_array().unwrap().clone();
    assert!(old.iter().all(|reason| entries.iter().any(|entry| beside(entry).contains(reason))), "{result:#}");

    let renewed: Vec<_> = entries.iter().map(|it| json!({"id": it["id"], "reason": beside(it)[0]["reason"]})).collect();
    project.write("new.json", json!(renewed).to_string());
    assert_proved(&project.check(&["driver.c", "--justify", "new.json"]));
    assert_passes(&project, &["driver.receipt.json", "--justify", "new.json"], "proved");
}

#[test]
fn other_goals_and_fingerprints_are_reported_and_fail_nothing() {
    let project = project();
    edit(&project, "ring.receipt.json", |receipt| {
        receipt.goals[0].id = "clear:guard:gone".into();
        receipt.subject.scope.functions.insert("clear".into(), "0".repeat(64));
    });
    let differences = assert_passes(&project, &["edited.json"], "proved")["goal_differences"].to_string();
    assert!(differences.contains("only the receipt has the valid goal clear:guard:gone"), "{differences}");
    assert!(differences.contains("only the replay has the valid goal"), "{differences}");
    let text = String::from_utf8(project.run(&["audit", "edited.json", "--format", "text"]).stdout).unwrap();
    assert!(text.contains("note: only the receipt has the valid goal clear:guard:gone"), "{text}");
}

#[test]
fn a_claim_that_does_not_hold_fails_whatever_release_made_it() {
    let project = project();
    let fails = |change: fn(&mut Receipt), part| {
        edit(&project, "open.receipt.json", change);
        assert_fails(&project, "edited.json", part);
    };
    fails(|it| (it.verdict, it.incomplete, it.goals) = (Verdict::Proved, vec![], vec![]), "the verdict");
    fails(|it| it.incomplete[0].clause = Some("ensures \\true".into()), "does not list");
    fails(|it| it.goals.iter_mut().for_each(|goal| goal.status = GoalStatus::Valid), "does not prove the goal");
    fails(|it| drop(it.subject.scope.functions.insert("absent".into(), String::new())), "does not check absent");
    fails(|it| it.properties.push(Property { name: "p".into(), kind: "pervasive".into(), proved: true }), "property p");
    fails(|it| it.subject.sources.clear(), "only the replay has the source open.c");

    edit(&project, "driver.receipt.json", |it| drop(it.justified.pop()));
    assert_fails(&project, "edited.json", "the verdict");
    assert_eq!(audit(&project, &["edited.json", "--justify", "justifications.json"]).0, Some(1));
}
