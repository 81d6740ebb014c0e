//! Workers that are killed, and provers that hang.

use crate::run::{Run, WORKER};
use crate::support::{Project, codes, entry};
use nix::sys::signal::Signal;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

#[test]
fn the_signal_that_killed_a_worker_is_named() {
    let project = Project::of_fixtures(&["throttle/tuned.c"]);
    let mut run = Run::check(&project, &["tuned.c", "--level", "program", "--precision", "3", "--no-cross-check"]);
    // The executor's worker only waits while Eva runs.
    run.find(|it| it.is_fork_at(WORKER) && it.has_worked()).signal(Signal::SIGUSR2);
    let result = run.result();
    assert!(entry(&result, "EVA_NOT_RUN")["reason"].as_str().unwrap().contains("killed by SIGUSR2"), "{result:#}");
}

/// The fork that an explanation leaves behind shares a process group with the rest of the request.
#[test]
fn the_death_of_one_explanation_ends_no_other_work() {
    let (project, args) = (Project::of_fixtures(&["throttle/explained.c"]), ["explained.c", "--timeout", "0.5"]);
    let mut run = Run::check(&project, &args);
    let z3 = run.find(|it| it.has_argument("-in"));
    // Meanwhile the worker reaps its earlier forks. If the server had to, it would kill the one that is left too.
    run.starve(Duration::from_millis(300), |it| it.id == z3.id);
    z3.worker().signal(Signal::SIGKILL);
    // The others are still at work when that fork finds its parent gone.
    run.starve(Duration::from_secs(2), |it| it.depth == WORKER);
    let result = run.result();
    assert!(!codes(&result).iter().any(|code| code.ends_with("NOT_RUN")), "{:#}", result["incomplete"]);
    assert!(result["incomplete"].as_array().unwrap().iter().any(|it| it["fix"].is_object()), "{result:#}");
}

#[test]
fn a_prover_that_hangs_is_ended_and_the_entry_says_so() {
    let project = Project::new(&[("a.c", "/*@ lemma grows: \\forall integer x; x < x * x + 1; */\n")]);
    let (project, path) = (project.with_own_cache(), std::env::var("PATH").unwrap());
    let script = format!("#!/bin/sh\ncase \"$*\" in *goal-*) sleep 600;; esac\nPATH='{path}' exec z3 \"$@\"\n");
    project.write("bin/z3", script);
    std::fs::set_permissions(project.path("bin/z3"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = project.command(&["check", "a.c", "--prover", "z3", "--timeout", "0.05", "--no-explain"]);
    command.env("PATH", format!("{}:{path}", project.path("bin").display()));
    let result = Run::start(command).result();
    assert!(entry(&result, "LEMMA_NOT_PROVED")["reason"].as_str().unwrap().contains("it hung"), "{result:#}");
}
