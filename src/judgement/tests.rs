//! The rules on facts written by hand: above all, that missing facts never give `proved`.

use super::*;
use crate::facts::{Ending, Part};
use crate::plan::{EvaSettings, Plan, WpSettings};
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
        for list in ["goals", "probes"] {
            for goal in proof[list].as_array_mut().unwrap() {
                fill(goal, json!({"from_cache": false, "goalless": false, "needs_separation_of": []}));
            }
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

fn judged(level: Level, parts: &[&str], ending: Ending) -> (Facts, Judgement) {
    let mut facts = Facts { ending, ..Facts::default() };
    parts.iter().for_each(|text| facts.add(part(text)));
    verdict::credit_exhaustion(&mut facts);
    let (wp, eva) = (Some(WpSettings::for_verdict(None, Vec::new())), Some(EvaSettings::default()));
    let plan = Plan { level, wp, eva, counterexamples: true, ..Plan::default() };
    let question = Question { plan: &plan, valid_ranges: &[], defined: &[], load_messages: &[], text_findings: &[] };
    let judgement = judge(&question, &facts, &Justifications::default());
    (facts, judgement)
}

fn codes(parts: &[&str], ending: Ending) -> Vec<Code> {
    open_kinds(&judged(Level::Full, parts, ending).1).into_iter().map(|(code, _)| code).collect()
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

fn clause(marker: &str, kind: &str, more: Value) -> Value {
    let mut clause = json!({"function": "f", "marker": marker, "kind": kind, "text": marker, "status": "unknown"});
    clause.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    clause
}

fn guard(marker: &str, alarm: &str, stmt_id: u32) -> Value {
    clause(marker, "guard", json!({"alarm": alarm, "stmt_id": stmt_id}))
}

fn goal(mut clause: Value, status: &str) -> Value {
    let more = json!({"id": clause["marker"], "status": status, "disputed": false, "provers": {"Z3": status}});
    clause.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    clause
}

fn proof_of(mut members: Value) -> String {
    members["function"] = "f".into();
    json!({"proof": members}).to_string()
}

/// At level `program`, with these members of Eva's run and of the program's.
fn from_entry(alarms: Value, mut program: Value, more: &[&str]) -> (Facts, Judgement) {
    (program["tuning"], program["gaps"]) = (json!(crate::plan::Tuning::default()), json!([]));
    let eva = json!({"eva": {"entry": "f", "library": false, "reached": ["f"], "alarms": alarms}}).to_string();
    judged(Level::Program, &[&[SCOPE, &eva, &json!({"program": program}).to_string()], more].concat(), Ending::Finished)
}

fn open_kinds(judgement: &Judgement) -> Vec<(Code, String)> {
    assert_eq!(judgement.verdict().passes(), judgement.incomplete.is_empty());
    judgement.incomplete.iter().map(|it| (it.code, it.alarm_kind.clone().unwrap_or_default().into())).collect()
}

fn discharges((facts, judgement): &(Facts, Judgement)) -> Value {
    let all = present::obligations::list(facts, &judgement.alarms, judgement.is_exhausted);
    all.into_iter().map(|it| (it.clause, json!(it.discharged_by))).collect()
}

const EXHAUSTED: &str = r#"{"runs":{"exhausted":true}}"#;
const SEEN_IN_PART: [&str; 7] =
    ["pointer_alignment", "restrict", "strict_aliasing", "unsequenced", "attribute", "stray_pointer", "brand_new"];

#[test]
fn an_unsettled_guard_needs_its_own_proof_or_a_run_that_checks_its_kind() {
    for kind in SEEN_IN_PART.into_iter().chain(["member_bound"]) {
        let with =
            |more: &[&str]| open_kinds(&from_entry(json!([]), json!({"unsettled": [guard("f:g:1", kind, 1)]}), more).1);
        let by_wp = |marker, status| proof_of(json!({"goals": [goal(guard(marker, kind, 1), status)]}));
        let open = [(Code::AlarmNotValid, kind.to_owned())];
        assert_eq!(with(&[]), open);
        assert_eq!(with(&[&by_wp("f:g:1", "unknown")]), open);
        assert_eq!(with(&[&by_wp("f:g:2", "valid")]), open);
        assert_eq!(with(&[&by_wp("f:g:1", "valid")]), []);
        assert_eq!(with(&[EXHAUSTED]).is_empty(), !SEEN_IN_PART.contains(&kind), "{kind}");
    }
}

#[test]
fn a_guard_and_an_alarm_of_one_kind_at_one_statement_are_one_entry() {
    let unsettled = [guard("f:g:1", "shift", 1), guard("f:g:2", "shift", 2)];
    let (_, judgement) = from_entry(json!([guard("f:a:1", "shift", 1)]), json!({"unsettled": unsettled}), &[]);
    let clauses: Vec<_> = judgement.incomplete.iter().flat_map(|entry| entry.clause.as_deref()).collect();
    assert_eq!(clauses, ["f:a:1", "f:g:2"]);
}

#[test]
fn no_run_discharges_an_allocation_clause() {
    let program = json!({"unsettled": [clause("f:c:1", "allocation", json!({}))]});
    assert_eq!(open_kinds(&from_entry(json!([]), program, &[EXHAUSTED]).1), [(Code::GoalNotValid, String::new())]);
}

#[test]
fn an_open_step_blocks_the_proofs_that_may_assume_it() {
    let claim = clause("f:c:1", "assert", json!({}));
    let with = |status, more: &[&str]| {
        let goals = [goal(claim.clone(), status), goal(guard("f:g:1", "shift", 1), "unknown")];
        let proof = proof_of(json!({"goals": goals}));
        open_kinds(&from_entry(json!([]), json!({"unsettled": [claim]}), &[&[proof.as_str()], more].concat()).1)
    };
    assert_eq!(with("valid", &[]), [(Code::GoalNotValid, "shift".into())]);
    assert_eq!(with("unknown", &[]), [(Code::UnprovedAssumption, String::new())]);
    assert_eq!(with("unknown", &[EXHAUSTED]), []);
}

#[test]
fn an_initialization_alarm_is_not_lifted_by_silence() {
    let read = |marker, stmt_id| guard(marker, "initialization", stmt_id);
    let ruled = |stmt_id| clause("f:r:1", "guard", json!({"alarm": "initialization", "stmt_id": stmt_id, "rule": "r"}));
    let eva = json!({"eva": {"entry": "f", "library": true, "reached": ["f"], "alarms": [read("f:a:1", 1)]}});
    let with = |proof| finished(&[SCOPE, &eva.to_string(), &proof_of(proof)]);
    assert_eq!(with(json!({})), [Code::AlarmNotValid]);
    assert_eq!(with(json!({"by_rule": [ruled(2)]})), [Code::AlarmNotValid]);
    assert_eq!(with(json!({"by_rule": [ruled(1)]})), []);
    assert_eq!(with(json!({"goals": [goal(read("f:g:1", 1), "valid")]})), []);
    let elsewhere = json!({"by_rule": [ruled(1)], "goals": [goal(read("f:g:2", 2), "unknown")]});
    assert_eq!(with(elsewhere), [Code::AlarmNotValid, Code::GoalNotValid]);
    let proof = proof_of(json!({"by_rule": [ruled(1)]}));
    assert!(!from_entry(json!([read("f:a:1", 1)]), json!({"unsettled": []}), &[&proof]).1.verdict().passes());
}

#[test]
fn each_obligation_is_listed_with_its_discharge() {
    let program = json!({
        "discharged": [clause("f:d:1", "guard", json!({"by": "Eva"}))],
        "unsettled": [guard("f:g:1", "shift", 1), guard("f:g:2", "shift", 2), clause("f:c:1", "assert", json!({}))],
    });
    let proof = proof_of(json!({
        "goals": [goal(guard("f:g:1", "shift", 1), "valid")],
        "by_rule": [clause("f:r:1", "guard", json!({"rule": "local"}))],
    }));
    let listed = |more: &[&str]| discharges(&from_entry(json!([]), program.clone(), more));
    assert_eq!(
        listed(&[&proof]),
        json!({"f:d:1": "Eva", "f:r:1": "local", "f:g:1": "Z3", "f:g:2": null, "f:c:1": null})
    );
    let all = json!({"f:d:1": "Eva", "f:g:1": "Exhaustive", "f:g:2": "Exhaustive", "f:c:1": "Exhaustive"});
    assert_eq!(listed(&[EXHAUSTED]), all);
}

#[test]
fn an_item_is_left_out_only_behind_one_that_blocks_and_is_shown() {
    let item = |standing| Item { standing, ..Item::of(Code::GoalNotValid, verdict::Subject::Worded) };
    let items = [item(Standing::Blocks), item(Standing::Blocks), item(Standing::Noted)];
    assert!(is_left_out(&items, &[Some(1), None, None], 0));
    for behind in [[Some(0), None, None], [Some(1), Some(0), None], [Some(2), None, None], [Some(9), None, None]] {
        assert!(!is_left_out(&items, &behind, 0), "{behind:?}");
    }
}

fn not_checked(parts: &[&str]) -> Vec<String> {
    judged(Level::Full, parts, Ending::Finished).1.not_checked
}

#[test]
fn not_checked_lists_what_the_code_uses() {
    let using = |uses: &str| not_checked(&[&SCOPE.replace(r#""lemmas""#, &format!(r#""uses":{uses},"lemmas""#)), EVA]);
    assert_eq!(using("[]"), ["stack depth and concurrency", "faults of translation and linking"]);
    assert_eq!(using(r#"["narrowing"]"#)[0], "narrowing conversions");
    let all = r#"["pointer_arithmetic","outside_pointers","libc","unsigned_arithmetic","narrowing"]"#;
    assert_eq!(using(all), not_checked(&[SCOPE, EVA]));
}

#[test]
fn a_precondition_is_doubted_until_a_model_or_a_run_meets_it() {
    let doubts = |answer: &str, behavior: Option<&str>, met: Value| {
        let mut probe = goal(clause("f:p:1", "smoke_precondition", json!({"behavior": behavior})), "unknown");
        probe["provers"]["Z3"] = answer.into();
        let (proof, runs) = (proof_of(json!({"probes": [probe]})), json!({"runs": {"preconditions": met}}));
        let mut lines = not_checked(&[SCOPE, EVA, &proof, &runs.to_string()]);
        lines.retain(|line| promise::depends_on_provers(line));
        lines
    };
    let run = |behavior: Option<&str>, is_met| json!([{"function": "f", "behavior": behavior, "is_met": is_met}]);
    assert_eq!(doubts("timeout", None, json!([])), ["that the precondition of f can hold"]);
    assert_eq!(doubts("unknown", None, run(None, false)), ["that the precondition of f can hold"]);
    assert_eq!(
        doubts("timeout", Some("big"), run(None, true)),
        ["that the precondition of f can hold in behavior big"]
    );
    assert!(doubts("sat", None, run(None, false)).is_empty());
    assert!(doubts("timeout", Some("big"), run(Some("big"), true)).is_empty());
}

#[test]
fn a_cross_check_that_crashed_says_so() {
    let crashed = r#"{"runs":{"error":"killed","runs":{"f":3}}}"#;
    let (_, judgement) = judged(Level::Full, &[SCOPE, EVA, &proof("ensures", "valid"), crashed], Ending::Finished);
    assert_eq!(judgement.cross_check.unwrap().error.as_deref(), Some("killed"));
    assert!(judgement.not_checked.contains(&"the cross-check by runs: killed".to_owned()));
}

#[test]
fn the_open_guard_of_an_unknown_call_always_has_an_item() {
    let scope =
        SCOPE.replace(r#""findings":[]"#, r#""findings":[{"kind":"indirect_call","function":"f","text":"p()"}]"#);
    let call = || guard("f:g:1", "function_pointer", 1);
    let eva = json!({"eva": {"entry": "f", "library": true, "reached": ["f"], "alarms": [call()]}}).to_string();
    let with = |status| {
        let probe = goal(clause("f:p:1", "unknown_call", json!({})), status);
        finished(&[&scope, &eva, &proof_of(json!({"goals": [goal(call(), "unknown")], "probes": [probe]}))])
    };
    assert_eq!(with("unknown"), [Code::IndirectCall]);
    // The probe assumes the guard, so a false guard proves it.
    assert_eq!(with("valid"), [Code::GoalNotValid]);
}
