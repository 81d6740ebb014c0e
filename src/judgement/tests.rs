//! The rules on facts written by hand: above all, that missing facts never give `proved`.

use super::*;
use crate::facts::{Ending, Part};
use crate::plan::Gating;
use crate::verdict::Code;
use serde_json::{Value, json};

const SCOPE: &str = r#"{"scope":{"functions":[{"name":"f","generated":false,"must_return":false,"callees":[],"libc_callees":[],"frameless_callees":[],
    "recursive_group":[],"loops":[],"reinterprets_memory":false,"follows_links":false,"fingerprint":"",
    "basis":{"own":"","deep":""},"is_exposed":true}],"declarations":"","lemmas":[],"findings":[],
    "properties":[],"messages":[]}}"#;
const EVA: &str = r#"{"eva":{"entry":"f","library":true,"reached":["f"]}}"#;

fn proof(kind: &str, status: &str) -> String {
    let goal = format!(
        r#"{{"id":"f:x:1","marker":"f:x:1","kind":"{kind}","text":"t","status":"{status}","disputed":false,"provers":{{}}}}"#
    );
    format!(r#"{{"proof":{{"function":"f","goals":[{goal}]}}}}"#)
}

fn alarm(marker: &str, status: &str, library: bool) -> String {
    let alarm = format!(
        r#"{{"function":"f","marker":"{marker}","kind":"guard","text":"t","alarm":"shift","status":"{status}"}}"#
    );
    format!(r#"{{"eva":{{"entry":"f","library":{library},"reached":["f"],"alarms":[{alarm}]}}}}"#)
}

/// Fills in the empty members that the plug-in always sends.
fn part(text: &str) -> Part {
    fn fill(object: &mut Value, empty: Value) {
        for (key, value) in empty.as_object().unwrap() {
            object.as_object_mut().unwrap().entry(key).or_insert(value.clone());
        }
    }
    let mut part: Value = serde_json::from_str(text).unwrap();
    if let Some(proof) = part.get_mut("proof") {
        fill(proof, json!({"postponed": false, "goals": [], "probes": [], "messages": []}));
        for goal in proof["goals"].as_array_mut().unwrap() {
            fill(goal, json!({"from_cache": false, "goalless": false, "needs_separation_of": []}));
        }
    }
    if let Some(run) = part.get_mut("eva") {
        fill(run, json!({"reached": [], "alarms": [], "invalid": [], "valid": [], "messages": []}));
    }
    serde_json::from_value(part).unwrap()
}

#[test]
fn a_missing_member_is_an_error() {
    assert!(serde_json::from_str::<Part>(r#"{"proof":{"function":"f","probes":[],"messages":[]}}"#).is_err());
    assert!(serde_json::from_str::<Part>(EVA).is_err());
}

fn codes(parts: &[&str], ending: Ending) -> Vec<Code> {
    let mut facts = Facts { ending, ..Facts::default() };
    parts.iter().for_each(|text| facts.add(part(text)));
    let question = Question {
        level: Level::Full,
        shard: None,
        gating: Gating::Off,
        inferred: &[],
        valid_ranges: &[],
        targets: &[],
        no_cross_check: false,
        strict_leaks: false,
        wants_wp: true,
        wants_eva: true,
        only_runs: false,
        explains: true,
        rte: true,
        smoke: true,
        filtered: false,
        model: None,
        strict_unsigned: false,
        entry: None,
        initial_globals: false,
        defined: &[],
        load_messages: &[],
        text_findings: &[],
    };
    judge(&question, &facts, &Justifications::default()).incomplete.iter().map(|entry| entry.code).collect()
}

fn finished(parts: &[&str]) -> Vec<Code> {
    codes(parts, Ending::Finished)
}

#[test]
fn only_whole_and_valid_facts_are_proved() {
    let valid = proof("ensures", "valid");
    assert_eq!(finished(&[SCOPE, &valid, EVA]), []);
    assert_eq!(finished(&[SCOPE, EVA]), [Code::WpNotRun]);
    assert_eq!(finished(&[SCOPE, &valid]), [Code::EvaNotRun]);
    assert_eq!(finished(&[]), [Code::WpNotRun]);
    assert_eq!(finished(&[SCOPE, r#"{"proof":{"function":"f","error":"crashed"}}"#, EVA]), [Code::WpNotRun]);
    assert_eq!(codes(&[SCOPE, &valid, EVA], Ending::Running), [Code::WpStillRunning]);
    assert_eq!(codes(&[SCOPE, &valid, EVA], Ending::Failed("died".into())), [Code::WpNotRun]);
}

#[test]
fn the_last_net_catches_unknown_kinds_and_statuses() {
    for (kind, status) in
        [("brand_new", "unknown"), ("ensures", "brand_new"), ("ensures", "failed"), ("property", "unknown")]
    {
        assert_eq!(finished(&[SCOPE, &proof(kind, status), EVA]), [Code::GoalNotValid], "{kind} {status}");
    }
    assert_eq!(finished(&[SCOPE, &proof("ensures", "timeout"), EVA]), [Code::ProverTimeout]);
}

#[test]
fn an_alarm_blocks_unless_its_own_twin_is_proved() {
    let twin = proof("guard", "valid");
    assert_eq!(finished(&[SCOPE, &twin, &alarm("f:x:1", "unknown", false)]), []);
    assert_eq!(finished(&[SCOPE, &twin, &alarm("f:x:2", "unknown", true)]), [Code::AlarmNotValid]);
    assert_eq!(finished(&[SCOPE, &twin, &alarm("f:x:1", "invalid", true)]), []);
    assert_eq!(finished(&[SCOPE, &twin, &alarm("f:x:1", "invalid", false)]), [Code::AlarmNotValid]);
    let near_a_cast = SCOPE.replace(r#""reinterprets_memory":false"#, r#""reinterprets_memory":true"#);
    assert_eq!(finished(&[&near_a_cast, &twin, &alarm("f:x:1", "invalid", true)]), [Code::AlarmNotValid]);
}
