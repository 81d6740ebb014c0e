use crate::library;
use crate::support::{Project, assert_proved};
use frama_c_mcp::session::receipt::Receipt;
use frama_c_mcp::verdict::Verdict;
use serde_json::{Value, json};

pub fn audit(project: &Project, args: &[&str]) -> (Option<i32>, Value) {
    let output = project.run(&[&["audit"], args].concat());
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap_or_default())
}

#[track_caller]
pub fn assert_fails(project: &Project, file: &str, part: &str) {
    let (status, report) = audit(project, &[file]);
    assert!(
        status == Some(1) && report["passed"] == false && report["differences"].to_string().contains(part),
        "{status:?} {report}"
    );
}

#[test]
fn a_copy_elsewhere_passes_until_one_character_changes() {
    let (original, copy) = (library(), library().with_own_cache());
    assert_proved(&original.check(&["lib.c", "-I", ".", "--receipt", "receipt.json"]));
    copy.write("receipt.json", original.read("receipt.json"));
    let (status, report) = audit(&copy, &["receipt.json"]);
    assert_eq!(
        (status, &report["replayed_verdict"], &report["differences"]),
        (Some(0), &json!("proved"), &json!([])),
        "{report}"
    );
    assert_eq!(report["result_sha256"], report["replayed_result_sha256"]);
    copy.write("edited.json", copy.read("receipt.json").replace("\"timeout_ms\":5000", "\"timeout_ms\":6000"));
    assert_fails(&copy, "edited.json", "digest");
    copy.replace("lib.h", "UNUSED 1", "UNUSED 2");
    assert_fails(&copy, "receipt.json", "lib.h has changed");
    assert_fails(&copy, "lib.c", "not a whole receipt");
    assert_eq!(audit(&copy, &["absent.json"]).0, Some(2));
}

#[test]
fn only_the_replay_exposes_a_forgery_with_correct_digests() {
    let project = Project::of_fixtures(&["corpus/wrong-post.c"]);
    project.check(&["wrong-post.c", "--receipt", "receipt.json"]);
    assert_eq!(audit(&project, &["receipt.json"]).1["replayed_verdict"], "incomplete");
    let mut forged: Receipt =
        serde_json::from_str(&project.read("receipt.json").replace("\"unknown\"", "\"valid\"")).unwrap();
    (forged.verdict, forged.incomplete) = (Verdict::Proved, Vec::new());
    forged.result_sha256 = forged.result_digest();
    forged.sha256 = forged.digest();
    project.write("forged.json", json!(forged).to_string());
    assert_fails(&project, "forged.json", "only the replay has the open goal smaller:ensures");
}

#[test]
fn injected_annotations_and_justifications_are_replayed_and_shown() {
    let source = "/*@ assigns \\nothing; */\nvoid tick(void);\nvoid wait(int n) { while (n > 0) { tick(); n--; } }\n";
    let project = Project::new(&[("a.c", source), ("none.json", "[]")]);
    let id = crate::support::entry(&project.check(&["a.c"]), "ASSUMED_CALLEE_CONTRACT")["id"].clone();
    project.write("ok.json", json!([{"id": id, "reason": "A timer."}]).to_string());
    let mut client = project.serve(&["--justify", "ok.json"]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    client.call(
        "inject_all_annotations",
        json!({"function": "wait", "annotations": [{"kind": "loop", "assigns": "n", "variant": "n"}]}),
    );
    let result = client.call("check", json!({}));
    assert_proved(&result);
    let digest = result["proof_receipt"]["sha256"].as_str().unwrap();
    let (status, report) = audit(&project, &[digest]);
    assert_eq!(
        (status, &report["injected_annotations"], &report["justified"][0]["justification"]),
        (Some(0), &json!(2), &json!("A timer."))
    );
    assert_eq!(audit(&project, &[digest, "--justify", "none.json"]).0, Some(1));
}
