//! The fifteen classic tools.

use super::*;

const SOURCE: &str = "int tab[4];
/*@ requires 0 <= j <= 4;
    assigns \\nothing;
    ensures same: \\result == tab[j]; */
int get(int j) {
  return tab[j];
}
/*@ requires 0 <= n <= 4;
    assigns \\nothing; */
int pick(int n) { return get(n); }
volatile int input;
int main(void) {
  return pick(input ? 1 : 4);
}
";

fn serve() -> (Project, Client) {
    let project = Project::new(&[("a.c", SOURCE)]);
    let client = project.serve(&["--tools", "classic"]);
    (project, client)
}

fn planned(client: &mut Client) -> Value {
    client.call("suggest_verification_plan", json!({}))["steps"].take()
}

#[test]
fn exactly_the_fifteen_tools_are_served() {
    let (_project, mut client) = serve();
    let names = "reload_project run_eva run_wp get_verification_status get_eva_alarms get_eva_value get_wp_goals \
        get_current_annotations get_function_info get_callgraph find_callers trace_call_chain lookup_symbol \
        investigate_alarm suggest_verification_plan";
    let listed = client.request("tools/list", json!({}))["result"].take();
    assert_eq!(each(&listed["tools"], "name"), json!(names.split(' ').collect::<Vec<_>>()));
    assert!(listed.to_string().len() <= 16 * 1024);
    client.refused("get_function_info", json!({}), "function_name");
    client.refused("get_wp_goals", json!({"want": ["vc"]}), "want");
}

#[test]
fn load_eva_investigate_edit_reload_prove() {
    let (project, mut client) = serve();
    assert_eq!(each(&planned(&mut client), "tool"), json!(["reload_project"]));
    assert_eq!(client.call("reload_project", json!({"files": ["a.c"]}))["functions"], json!(["get", "pick", "main"]));
    assert_eq!(each(&planned(&mut client), "tool"), json!(["run_eva", "run_wp"]));
    client.refused("get_eva_alarms", json!({}), "not run");
    client.refused("get_wp_goals", json!({}), "not run");

    let eva = client.call("run_eva", json!({"precision": 1, "slevel": 0}));
    assert_eq!((&eva["computed"], &eva["entry_points"]), (&json!(true), &json!([{"entry": "main", "library": false}])));
    let alarms = client
        .call("get_eva_alarms", json!({"function": "get", "alarm_kind": "index_bound", "status": "unproved"}))["alarms"]
        .take();
    assert_eq!((each(&alarms, "predicate"), &eva["alarms"]), (json!(["j < 4"]), &alarms));
    let step = planned(&mut client)[0].take();
    assert_eq!((&step["tool"], &step["args"]["property_key"]), (&json!("investigate_alarm"), &alarms[0]["marker"]));
    let found = client.call("investigate_alarm", step["args"].clone())["investigation"].take();
    assert_eq!(
        (&found["values"]["j"], &found["callstacks"][0]["calls"]),
        (&json!("{1; 4}"), &json!(["main:13", "pick:10", "get"]))
    );
    assert_eq!(
        client.call("get_eva_value", json!({"marker": alarms[0]["marker"], "callstack": 0}))["eva_value"]["values"],
        found["values"]
    );

    for (old, new) in [("j <= 4", "j < 4"), ("n <= 4", "n < 4"), ("1 : 4", "1 : 3")] {
        project.replace("a.c", old, new);
    }
    assert_eq!(each(&planned(&mut client), "tool"), json!(["reload_project"]));
    client.call("reload_project", json!({}));
    assert_mentions(&client.call("get_verification_status", json!({}))["counts"]["alarms"], &["not run"]);
    assert_eq!(client.call("run_eva", json!({}))["alarm_counts"]["total"], 0);
    let prover = format!("Why3:{}", support::toolchain()["provers"][0]["name"].as_str().unwrap());
    let summary = client.call("run_wp", json!({"prover": prover, "timeout": 10}))["wp_summary"].take();
    assert_eq!(summary["valid"], summary["total"]);
    let goals = client.call("get_wp_goals", json!({"function": "get", "status": "valid"}))["goals"].take();
    assert_eq!(having(&goals, "clause", "j < 4")["line"], 6);
    let counts = client.call("get_verification_status", json!({}))["counts"].take();
    assert_eq!((&counts["goals"]["valid"], &counts["alarms"]["total"]), (&summary["total"], &json!(0)));
    let clauses = client.call("get_current_annotations", json!({"function": "get"}))["current_annotations"].take();
    assert_eq!(having(&clauses, "label", "same")["status"], "valid");
    assert_eq!(planned(&mut client), json!([]));
}

#[test]
fn the_program_can_be_navigated() {
    let (_project, mut client) = serve();
    client.call("reload_project", json!({"files": ["a.c"]}));
    let info = client.call("get_function_info", json!({"function_name": "get"}));
    assert_eq!(
        (&info["symbol"]["signature"], &info["symbol"]["callers"]),
        (&json!("int get(int j)"), &json!(["pick"]))
    );
    let marker = &info["function_ast"]["statements"][0]["marker"];
    assert_eq!(client.call("get_eva_value", json!({"marker": marker}))["eva_value"]["values"]["j"], "{1; 4}");
    assert_eq!(each(&client.call("get_callgraph", json!({}))["callgraph"]["edges"], "callee"), json!(["get", "pick"]));
    assert_eq!(
        each(&client.call("find_callers", json!({"function": "get"}))["callers"]["callers"], "line"),
        json!([10])
    );
    let chain = client.call("trace_call_chain", json!({"function": "get", "direction": "callers"}));
    assert_eq!(each(&chain["call_chain"]["chain"], "caller"), json!(["pick", "main"]));
    assert_eq!(client.call("lookup_symbol", json!({"name": "tab"}))["symbol"]["used_by"], json!(["get"]));
    let plan = client.call("suggest_verification_plan", json!({"target": "get"}));
    assert_eq!(having(&plan["steps"], "tool", "run_wp")["args"], json!({"functions": ["get"]}));

    // Later questions start where run_eva did.
    assert_eq!(client.call("run_eva", json!({"main_function": "pick"}))["entry_points"][0]["entry"], "pick");
    let values = client.call("get_eva_value", json!({"marker": marker}))["eva_value"].take();
    assert_eq!((&values["entry"], &values["values"]["j"]), (&json!("pick"), &json!("{0; 1; 2; 3; 4}")));
    client.refused("run_eva", json!({"main_function": "start"}), "'start'");
}
