use crate::support::{Project, codes};
use crate::{each, json_of};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// No prover settles a `hard` function. They come first, and are more than a small machine has workers.
fn project() -> Project {
    let hard = |n| {
        format!(
            "/*@ requires 0 < x && 0 < y && 0 < z; assigns \\nothing; ensures x * x * x + y * y * y != z * z * z; */\n\
             void hard{n}(int x, int y, int z) {{}}\n"
        )
    };
    let easy = "/*@ assigns \\nothing; ensures \\result == x / 2; */\nint easy(int x) { return x / 2; }\n";
    Project::new(&[("a.c", &((0..3).map(hard).collect::<String>() + easy))]).with_own_cache()
}

#[test]
fn a_signal_gives_the_result_so_far_and_the_next_run_goes_on() {
    let project = project();
    let mut command = project.command(&["check", "a.c", "--timeout", "3600", "--prover", "z3", "--receipt", "r.json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    assert!(log.any(|line| line.contains("WP: 1 of 4")), "the log never showed the easy function");
    assert!(Command::new("kill").args(["-TERM", &child.id().to_string()]).status().unwrap().success());
    let result = json_of(&child.wait_with_output().unwrap(), 130);
    assert_eq!((codes(&result)[0], &result["unfinished"]), ("UNFINISHED", &json!(["hard0", "hard1", "hard2"])));
    assert_eq!(each(&result["functions"], "status")[..3], ["unfinished"; 3]);
    assert_eq!(serde_json::from_str::<Value>(&project.read("r.json")).unwrap()["unfinished"], result["unfinished"]);
    let again = project.check(&["a.c", "--timeout", "3600", "--prover", "z3", "--function", "easy"]);
    assert_eq!(again["wp_goals"]["from_cache"], again["wp_goals"]["total"]);
}

#[test]
fn a_deadline_ends_a_check_at_any_stage_and_leaves_the_server_usable() {
    let project = project();
    let mut client = project.serve(&[]);
    let at_once = client.call("check", json!({"files": ["a.c"], "deadline": 0.001}));
    assert_eq!(codes(&at_once), ["UNFINISHED"]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    let later = client.call("check", json!({"function": "hard0", "timeout": 3600, "deadline": 2}));
    assert_eq!((codes(&later)[0], &later["unfinished"]), ("UNFINISHED", &json!(["hard0"])));
    assert_eq!(client.call("check", json!({"function": "easy", "deadline": 3600}))["verdict"], "proved");
    let flags = ["check", "a.c", "--timeout", "3600", "--deadline", "1", "--format", "sarif", "--require-complete"];
    assert_eq!(json_of(&project.run(&flags), 1)["runs"][0]["results"][0]["ruleId"], "UNFINISHED");
}
