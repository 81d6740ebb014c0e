//! Mutants of a page manager, each judged by `check` and by running it under an oracle.

use crate::mutants::mutants;
use crate::random::Random;
use crate::support::{Project, assert_proved, fixture, is_long_run};
use serde_json::{Value, json};
use std::process::Command;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Run {
    Keeps,
    Breaks,
    Faults,
}

/// `None` when it does not compile.
fn run(project: &Project) -> Option<Run> {
    let gcc = |args: &[&str]| Command::new("gcc").arg("-w").args(args).current_dir(project.path("")).output().unwrap();
    let watched = ["-fsanitize=thread", "-fno-builtin", "-Dmemset=watched_memset", "-Dmemcpy=watched_memcpy"];
    gcc(&[&watched[..], &["-c", "manager.c"]].concat()).status.success().then_some(())?;
    let linked = gcc(&["manager.o", fixture("pages/oracle.c").to_str().unwrap(), "-o", "oracle"]);
    assert!(linked.status.success(), "{}", String::from_utf8_lossy(&linked.stderr));
    Some(
        [Run::Keeps, Run::Breaks, Run::Faults]
            [Command::new(project.path("oracle")).status().unwrap().code().unwrap() as usize],
    )
}

#[test]
fn each_mutant_is_judged_as_its_run_says() {
    let source = std::fs::read_to_string(fixture("pages/manager.c")).unwrap();
    let (project, mut random, mut pool) = (Project::new(&[("manager.c", &source)]), Random::seeded(), mutants(&source));
    let mut client = project.serve(&[]);
    assert_eq!(run(&project), Some(Run::Keeps));
    assert_proved(&client.call("check", json!({"files": ["manager.c"]})));
    let mut wanted = if is_long_run() { [12, 15, 3] } else { [2, 3, 1] };
    while wanted != [0; 3] {
        let mutant = pool.swap_remove(random.below(pool.len()));
        project.write("manager.c", &mutant);
        let Some(observed) = run(&project).filter(|&observed| wanted[observed as usize] > 0) else { continue };
        wanted[observed as usize] -= 1;
        let result = client.call("check", json!({"files": ["manager.c"], "timeout": 0.5, "explain": false}));
        let properties = result["properties"].as_array().unwrap();
        let holds = |property: &Value| property["status"] == "proved" || property["conditional"] == true;
        let changed = mutant.lines().zip(source.lines()).find(|(a, b)| a != b).unwrap().0;
        let is_right = match observed {
            Run::Keeps => properties.iter().all(holds),
            Run::Breaks => properties.iter().any(|property| property["status"] == "unproved"),
            Run::Faults => result["verdict"] == "incomplete",
        };
        assert!(is_right, "the run {observed:?} with `{changed}`: {properties:#?}");
    }
}
