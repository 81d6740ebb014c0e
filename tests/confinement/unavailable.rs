//! The server runs under a filter that takes Landlock or seccomp away, as an old kernel or a container does.

use crate::outside::{Outside, SECRET};
use crate::support::{BINARY, Client, Project, assert_proved};
use crate::{RIGHT, compiled, serve};
use serde_json::json;

fn serve_without(project: &Project, call: &str, flags: &[&str]) -> Client {
    let mut command = project.command_of(compiled(project, "without"), &[&[call, BINARY], flags].concat());
    command.env(SECRET, "1");
    serve(command)
}

fn offers_run_e_acsl(client: &mut Client) -> bool {
    let listed = client.request("tools/list", json!({}));
    listed["result"]["tools"].as_array().unwrap().iter().any(|tool| tool["name"] == "run_e_acsl")
}

#[test]
fn the_users_code_is_not_run_and_proofs_go_on() {
    let project = Project::new(&[("a.c", RIGHT)]);
    for (call, named, lost, kept) in
        [("landlock_create_ruleset", "Landlock", "writes", "network"), ("seccomp", "seccomp", "network", "writes")]
    {
        let mut client = serve_without(&project, call, &[]);
        assert!(!offers_run_e_acsl(&mut client));
        assert_proved(&client.call("check", json!({"files": ["a.c"]})));
        let refusal = client.request("tools/call", json!({"name": "run_e_acsl", "arguments": {}}));
        let why = refusal["error"]["message"].as_str().unwrap();
        assert!(why.contains(named) && why.contains("--allow-unconfined"), "{why}");

        let report = client.call("self_check", json!({}));
        let (confinement, reason) = (&report["confinement"], report["e_acsl"]["reason"].as_str().unwrap());
        assert_eq!([&report["ok"], &confinement[kept], &confinement[lost]], [true, true, false], "{confinement}");
        assert!(reason.contains(named) && reason.contains("--allow-unconfined"), "{reason}");
    }
}

#[test]
fn the_user_may_allow_it_and_what_the_system_has_stays_in_force() {
    let (project, outside) = (Project::of_fixtures(&["confinement/attempt.c"]), Outside::new());
    let mut client = serve_without(&project, "landlock_create_ruleset", &["--allow-unconfined"]);
    assert!(offers_run_e_acsl(&mut client));
    client.call("reload_project", json!({"files": ["attempt.c"]}));
    let mut attempts = outside.attempts();
    attempts.retain(|(action, _)| ["variable", "remove", "tcp"].contains(action));
    let report = client.call("run_e_acsl", json!({"args": crate::outside::words(&attempts)}));
    assert_eq!(report["stdout"], "remove\nend\n", "{report:#}");
}
