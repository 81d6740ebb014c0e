//! The levels below `full`, through the command line, receipts, reports and conclusions.

use crate::support::{Project, codes};
use serde_json::{Value, json};

const PAGE: &str = include_str!("../../docs/firmware.md");

fn blocks(language: &str) -> Vec<&'static str> {
    PAGE.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn the_manuals_firmware_passes_each_level_just_when_it_says() {
    let full = blocks("c")[0];
    let safe: String = full.lines().filter(|line| !line.ends_with("// full")).flat_map(|line| [line, "\n"]).collect();
    let bare: String = full.split("/*@").map(|part| part.split_once("*/").map_or(part, |(_, code)| code)).collect();
    let project = Project::new(&[]);
    let verdict = |step: usize, text: &str| {
        project.write("uart.c", text);
        project.check(&blocks("sh")[step].split_whitespace().skip(2).collect::<Vec<_>>())["verdict"].clone()
    };
    assert_eq!(verdict(0, &bare), "safe_from_entry");
    assert_eq!(verdict(0, &bare.replace(" % SIZE", "")), "incomplete");
    assert_eq!(verdict(1, &bare), "incomplete");
    assert_eq!(verdict(1, &safe), "safe");
    assert_eq!(verdict(2, &safe), "incomplete");
    assert_eq!(verdict(2, full), "proved");
}

const SPIN: &str = "volatile int ready;\nint unused(void) { return 0; }\n\
    /*@ assigns \\nothing; */\nvoid wait(void) { /*@ loop assigns \\nothing; */ while (!ready) {} }\n\
    int main(void) { wait(); return 0; }\n";

#[test]
fn each_level_has_its_exit_status_receipt_and_reports() {
    let project = Project::new(&[("spin.c", SPIN)]);
    assert_eq!(project.run(&["check", "spin.c", "--require-complete"]).status.code(), Some(1));
    for (level, verdict) in [("safety", "safe"), ("program", "safe_from_entry")] {
        let run = project.run(&["check", "spin.c", "--level", level, "--require-complete", "--receipt", "r.json"]);
        let result: Value = serde_json::from_slice(&run.stdout).unwrap();
        assert_eq!(
            (run.status.code(), &result["verdict"], &result["level"]),
            (Some(0), &json!(verdict), &json!(level))
        );
        assert_eq!(result["notes"][0]["code"], "TERMINATION_NOT_PROVED");
        assert_eq!(result["unreached"], if level == "program" { json!(["unused"]) } else { Value::Null });
        let receipt: Value = serde_json::from_str(&project.read("r.json")).unwrap();
        assert_eq!(receipt["level"], level);
        assert_eq!(receipt["eva"]["unroll"].is_number(), level == "program");
        let audit: Value = serde_json::from_slice(&project.run(&["audit", "r.json"]).stdout).unwrap();
        assert_eq!((&audit["passed"], &audit["replayed_verdict"]), (&json!(true), &json!(verdict)), "{audit}");
        for format in ["text", "sarif", "html"] {
            let report = project.run(&["check", "spin.c", "--level", level, "--format", format]).stdout;
            let report = String::from_utf8(report).unwrap();
            assert!(report.contains(verdict) && report.contains(level), "{report}");
        }
    }
}

#[test]
fn the_walk_ends_at_each_level_and_safe_is_not_verified() {
    let project = Project::new(&[("spin.c", SPIN)]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["spin.c"]}));
    for level in ["program", "safety"] {
        let is_done = (0..10).any(|_| {
            let step = client.call("verify_program_step", json!({"level": level}));
            if let Some(tool) = step["next_action"]["tool"].as_str() {
                client.call(tool, step["next_action"]["args"].clone());
            }
            step["done"] == true
        });
        assert!(is_done, "{level}");
    }
    let listed = client.call("list", json!({"kind": "conclusions"}));
    let is_safe = |found: &Value| found["status"] == "safe" && found["level"] == "safety" && found["fresh"] == true;
    assert_eq!(listed["conclusions"].as_array().unwrap().iter().filter(|found| is_safe(found)).count(), 3);
    assert_eq!(client.call("verify_program_step", json!({}))["progress"]["verified"], 0);
    let safe = client.call("check", json!({"level": "safety", "function": "unused"}));
    assert!(codes(&safe).is_empty());
    let claim = json!({"function": "unused", "status": "verified", "proof_receipt": safe["proof_receipt"]});
    client.refused("store_function_conclusion", claim, "needs level full");
    client.refused("check", json!({"level": "program", "function": "wait"}), "function");
    client.refused("check", json!({"valid_ranges": ["0-9"]}), "address 0");
}
