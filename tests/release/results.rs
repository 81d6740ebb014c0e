//! Each tool's results keep their keys, and its errors their kinds.

use crate::record::{Observations, project, serve};
use crate::support::{Client, Project};
use serde_json::{Value, json};

struct Probe {
    client: Client,
    seen: Observations,
    calls: usize,
    project: Project,
}

impl Probe {
    fn new(flags: &[&str]) -> Self {
        let project = project();
        Self { client: serve(&project, flags), seen: Observations::default(), calls: 0, project }
    }

    fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.calls += 1;
        let (probe, result) = (format!("{:02} {tool}", self.calls), self.client.call(tool, arguments));
        self.seen.note_keys(&probe, &result);
        result
    }

    fn fail(&mut self, tool: &str, arguments: Value) {
        self.calls += 1;
        let (probe, error) = (format!("{:02} {tool}", self.calls), self.client.try_call(tool, arguments).unwrap_err());
        self.seen.note_keys(&probe, &error);
        let kind = error["kind"].as_str().unwrap();
        self.seen.note(&probe, "fails".into(), "");
        self.seen.note(&probe, format!("fails with {kind}"), kind);
    }
}

#[test]
fn checking_and_reading() {
    let mut probe = Probe::new(&[]);
    probe.fail("list", json!({"kind": "functions"}));
    probe.call("self_check", json!({}));
    probe.call("reload_project", json!({"files": ["wrong.c"]}));
    probe.fail("get_wp_goals", json!({}));
    let digest = probe.call("check", json!({"timeout": 1}))["proof_receipt"]["sha256"].take();
    probe.call("check", json!({"timeout": 1, "detail": "full"}));
    probe.fail("check", json!({"function": "absent"}));
    probe.fail("check", json!({"nonsense": 1}));
    probe.fail("check", json!({"project": "p-0"}));
    for kind in ["files", "functions", "globals", "declarations"] {
        probe.call("list", json!({"kind": kind}));
    }
    let found = probe.call("get_wp_goals", json!({"want": ["goals", "alarms", "counts"], "function": "get"}));
    let marker = &found["alarms"][0]["marker"];
    probe.call("get_wp_goals", json!({"want": ["vc"], "function": "get"}));
    probe.call("get_wp_goals", json!({"since": digest}));
    probe.call("get_wp_goals", json!({"want": ["investigation"], "marker": marker, "depth": "deep"}));
    let views = "function_ast cil_context contract_context logic_deps rte_obligations current_annotations write_effects \
        loop_effects messages source symbol callers call_chain";
    for want in views.split(' ') {
        probe.call("context", json!({"want": [want], "function": "pick"}));
    }
    probe.call("context", json!({"want": ["callgraph"]}));
    probe.call("context", json!({"want": ["property_context"], "property_marker": marker}));
    probe.call("context", json!({"want": ["marker_at"], "file": "wrong.c", "line": 9}));
    probe.call("context", json!({"want": ["eva_value"], "file": "wrong.c", "line": 9, "expr": "j"}));
    probe.call("run_wp", json!({"functions": ["get"], "timeout": 1}));
    probe.fail("check", json!({"cursor": "c-0"}));
    probe.project.replace("wrong.c", "total = 0;", "total = 1;");
    probe.call("list", json!({"kind": "functions"}));
    probe.fail("reload_project", json!({"files": ["absent.c"]}));
    for prompt in probe.client.request("prompts/list", json!({}))["result"]["prompts"].as_array().unwrap() {
        let name = prompt["name"].as_str().unwrap();
        probe.seen.note("prompts", name.into(), name);
    }
    probe.seen.assert_nothing_is_lost("checking and reading");
}

#[test]
fn annotating_and_concluding() {
    let mut probe = Probe::new(&[]);
    probe.call("reload_project", json!({"files": ["bare.c", "right.c"]}));
    probe.call("create_sandbox", json!({"function": "count", "experiment_id": "a"}));
    probe.call("list", json!({"kind": "sandboxes"}));
    probe.call("propose_annotations", json!({"function": "a:count"}));
    probe.call("run_wp", json!({"functions": ["a:count"], "timeout": 1}));
    let clauses = json!([
        {"kind": "loop", "invariants": ["0 <= i <= n"], "assigns": "i", "variant": "n - i"},
        {"kind": "ensures", "acsl": "\\result < 200"},
    ]);
    let wrong = json!([{"kind": "ensures", "acsl": "absent > 0"}]);
    probe.call("inject_all_annotations", json!({"sandbox_name": "a:count", "annotations": wrong, "dry_run": true}));
    probe.call("inject_all_annotations", json!({"sandbox_name": "a:count", "annotations": clauses}));
    probe.call("patch_source", json!({"sandbox_name": "a:count"}));
    probe.call("delete_sandbox", json!({"sandbox_name": "a:count"}));
    probe.call("infer_contracts", json!({"function": "count", "apply": true}));
    probe.call("patch_source", json!({"write": true}));
    let receipt = probe.call("run_wp", json!({"functions": ["next"]}))["proof_receipt"].take();
    let claim = |function| json!({"function": function, "status": "verified", "proof_receipt": receipt, "notes": "n"});
    probe.call("store_function_conclusion", claim("next"));
    probe.fail("store_function_conclusion", claim("count"));
    probe.call("list", json!({"kind": "conclusions"}));
    probe.call("list", json!({"kind": "conclusions", "function": "next"}));
    probe.call("run_e_acsl", json!({"driver": "int next(int); int main(void) { return next(100); }"}));
    probe.call("run_e_acsl", json!({"driver": "int main(void) { return absent; }"}));
    probe.call("verify_program_step", json!({}));
    probe.fail("reload_project", json!({}));
    probe.seen.assert_nothing_is_lost("annotating and concluding");
}

#[test]
fn resuming() {
    let mut probe = Probe::new(&[]);
    probe.call("reload_project", json!({"files": ["bare.c"]}));
    let clauses = json!([{"kind": "loop", "invariants": ["0 <= i <= n", "i < 5"], "assigns": "i", "variant": "n - i"}]);
    probe.call("inject_all_annotations", json!({"function": "count", "annotations": clauses, "keep": "provable"}));
    probe.call("context", json!({"want": ["current_annotations"]}));
    probe.call("create_sandbox", json!({"function": "count", "experiment_id": "a"}));
    probe.client = serve(&probe.project, &[]);
    probe.call("reload_project", json!({"files": ["bare.c"]}));
    probe.call("reload_project", json!({"resume": true}));
    probe.seen.assert_nothing_is_lost("resuming");
}

#[test]
fn the_classic_tools() {
    let mut probe = Probe::new(&["--tools", "classic"]);
    probe.call("reload_project", json!({"files": ["wrong.c"]}));
    probe.call("run_eva", json!({}));
    probe.call("run_wp", json!({"timeout": 1}));
    let marker = probe.call("get_eva_alarms", json!({"function": "get"}))["alarms"][0]["marker"].take();
    probe.call("investigate_alarm", json!({"property_key": marker}));
    probe.call("get_eva_value", json!({"marker": marker}));
    for tool in ["get_verification_status", "get_wp_goals", "get_callgraph", "suggest_verification_plan"] {
        probe.call(tool, json!({}));
    }
    for tool in ["get_current_annotations", "find_callers", "trace_call_chain"] {
        probe.call(tool, json!({"function": "pick"}));
    }
    probe.call("get_function_info", json!({"function_name": "pick"}));
    probe.call("lookup_symbol", json!({"name": "table"}));
    probe.seen.assert_nothing_is_lost("classic results");
}
