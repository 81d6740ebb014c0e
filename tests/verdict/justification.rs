//! `--justify`.

use crate::support::{Project, assert_proved, codes, entry};
use serde_json::json;

const DRIVER: &str = "/*@ assigns \\nothing; ensures 0 <= \\result < 1024; */\nint adc_read(void);\n\
    /*@ assigns \\nothing; ensures 0 <= \\result < 5120; */\nint millivolts(void) { return 5 * adc_read(); }\n";

#[test]
fn a_justification_lifts_one_contract_wherever_it_moves_and_lapses_when_it_changes() {
    let project = Project::new(&[("driver.c", DRIVER)]);
    let bare = project.check(&["driver.c"]);
    assert_eq!(codes(&bare), ["ASSUMED_CALLEE_CONTRACT"]);
    let id = &entry(&bare, "ASSUMED_CALLEE_CONTRACT")["id"];
    project.write(
        "ok.json",
        json!([{"id": id, "reason": "Data sheet, 4.2"}, {"id": "ADMITTED:0", "reason": "old"}]).to_string(),
    );
    project.replace("driver.c", "/*@", "// Moved.\n\n/*@");
    let justified = project.check(&["driver.c", "--justify", "ok.json", "--detail", "full"]);
    assert_proved(&justified);
    assert_eq!(justified["justified"][0]["justification"], "Data sheet, 4.2");
    assert_eq!(justified["proof_receipt"]["justified"][0]["id"], *id);
    assert_eq!(justified["unused_justifications"], json!(["ADMITTED:0"]));
    let mut client = project.serve(&["--justify", "ok.json"]);
    assert_proved(&client.call("check", json!({"files": ["driver.c"]})));
    client.refused("check", json!({"justify": "ok.json"}), "unknown argument");
    project.replace("driver.c", "< 1024", "< 512");
    let edited = client.call("check", json!({}));
    assert_ne!(entry(&edited, "ASSUMED_CALLEE_CONTRACT")["id"], *id);
    assert_eq!(edited["unused_justifications"].as_array().unwrap().len(), 2);
}

#[test]
fn each_justifiable_fault_can_be_lifted_and_a_failed_goal_cannot() {
    let files = [
        "admit.c",
        "dead-code.c",
        "result-range.c",
        "unconstrained-assigns.c",
        "aliasing.c",
        "preprocessor.c",
        "unchecked-annotation.c",
    ];
    let paths = files.map(|file| format!("corpus/{file}")).into_iter().chain(
        ["exit-one-path.c", "indirect-in-struct.c", "termination-macro-loop.c"]
            .map(|file| format!("verdict/kinds/{file}")),
    );
    for path in paths {
        let (project, file) = (Project::of_fixtures(&[&path]), path.rsplit('/').next().unwrap());
        let bare = project.check(&[file, "--timeout", "0.5", "--no-explain"]);
        let list: Vec<_> = bare["incomplete"]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| json!({"id": entry["id"], "reason": "reviewed"}))
            .collect();
        assert_eq!(list.len(), 1, "one cause gives one entry: {bare}");
        project.write("ok.json", json!(list).to_string());
        assert_proved(&project.check(&[file, "--timeout", "0.5", "--no-explain", "--justify", "ok.json"]));
    }
    let wrong = Project::of_fixtures(&["corpus/wrong-post.c"]).check(&["wrong-post.c", "--timeout", "0.5"]);
    assert!(entry(&wrong, "GOAL_NOT_VALID")["id"].is_null());
}

#[test]
fn a_bad_justification_file_stops_the_start() {
    let project =
        Project::new(&[("driver.c", DRIVER), ("empty.json", r#"[{"id": "X", "reason": " "}]"#), ("map.json", "{}")]);
    for (file, part) in
        [("empty.json", "empty reason"), ("map.json", "not a JSON list"), ("absent.json", "absent.json")]
    {
        let output = project.run(&["check", "driver.c", "--justify", file]);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(part));
    }
}
