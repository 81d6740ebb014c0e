//! Each test starves one stage for longer than the stage's budget, and compares the result with an undisturbed one.

use crate::run::{Run, WORKER};
use crate::support::{Project, assert_proved};
use serde_json::Value;
use std::time::Duration;

#[track_caller]
fn assert_same(undisturbed: &Value, starved: &Value) {
    for key in ["/verdict", "/incomplete", "/inferred", "/eva/tuning", "/proof_receipt/result_sha256"] {
        assert_eq!(starved.pointer(key), undisturbed.pointer(key), "{key}");
    }
}

/// The second of Eva's settings has 10 s.
#[test]
fn evas_tuning_and_the_audit_of_its_receipt() {
    let (project, args) = (Project::of_fixtures(&["throttle/tuned.c"]), ["tuned.c", "--level", "program"]);
    let undisturbed = Run::check(&project, &args).result();
    assert_eq!(undisturbed["verdict"], "safe_from_entry", "{undisturbed:#}");

    let mut run = Run::check(&project, &[&args[..], &["--receipt", "receipt.json"]].concat());
    let first = run.find(|it| it.is_fork_at(WORKER));
    let second = run.find(|it| it.is_fork_at(WORKER) && it.id != first.id);
    run.starve(Duration::from_secs(12), |it| it.id == second.id);
    assert_same(&undisturbed, &run.result());

    let receipt: Value = serde_json::from_str(&project.read("receipt.json")).unwrap();
    assert_eq!(receipt["eva"]["precision"], 3, "the audit must start from the settings that won");
    assert!(project.run(&["audit", "receipt.json"]).status.success());
}

/// An attempt has 15 s and eight times the timeout.
#[test]
fn a_relational_property() {
    let (project, args) = (Project::of_fixtures(&["throttle/related.c"]), ["related.c", "--timeout", "0.1"]);
    let undisturbed = Run::check(&project, &args).result();
    assert_proved(&undisturbed);

    let mut run = Run::check(&project, &args);
    let attempt = run.find(|it| it.is_fork_at(WORKER + 1));
    run.starve(Duration::from_secs(17), |it| it.id == attempt.id);
    assert_same(&undisturbed, &run.result());
}

/// The search has the steps of about 40 s. Z3 is held back first, so that the freeze falls within a question.
#[test]
fn inference() {
    let (project, args) = (Project::of_fixtures(&["throttle/inferred.c"]), ["inferred.c", "--infer"]);
    let undisturbed = Run::check(&project, &args).result();
    assert_proved(&undisturbed);

    let mut run = Run::check(&project, &args);
    let z3 = run.find(|it| it.has_argument("-in"));
    run.starve(Duration::from_millis(500), |it| it.id == z3.id);
    run.freeze(Duration::from_secs(41));
    assert_same(&undisturbed, &run.result());
}

/// An explanation has 8 s, and a better fix is sought in the first two.
#[test]
fn explanations() {
    let (project, args) = (Project::of_fixtures(&["throttle/explained.c"]), ["explained.c", "--timeout", "0.5"]);
    let undisturbed = Run::check(&project, &args).result();
    assert!(undisturbed["incomplete"].as_array().unwrap().iter().all(|it| it["fix"].is_object()), "{undisturbed:#}");

    let mut run = Run::check(&project, &args);
    run.find(|it| it.has_argument("-in"));
    run.starve(Duration::from_secs(10), |it| it.depth > WORKER);
    assert_same(&undisturbed, &run.result());
}
