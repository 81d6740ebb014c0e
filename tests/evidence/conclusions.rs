use crate::support::{Client, Project, fixture};
use crate::{HEADER, SOURCE, conclude, library, receipt, standings, verified};
use frama_c_mcp::session::receipt::Receipt;
use serde_json::json;

const STORE: &str = "store_function_conclusion";

fn open(project: &Project, files: &[&str]) -> Client {
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": files}));
    client
}

#[test]
fn forged_edited_stale_and_other_receipts_are_refused_and_touch_nothing() {
    let project = library();
    let mut client = open(&project, &["lib.c"]);
    let stored = conclude(&mut client, "zero");
    assert_eq!((&stored["in_source"], &stored["verified_with"]["model"]), (&json!(true), &json!("Typed+nocast")));
    let (of_zero, of_next) = (receipt(&mut client, "zero"), receipt(&mut client, "next"));
    client.refused(STORE, verified("next", &of_zero), "does not cover next");
    client.refused(STORE, json!({"function": "next", "status": "verified"}), "needs `proof_receipt`");
    client.refused(
        STORE,
        json!({"function": "next", "status": "verified", "proof_receipt": of_next, "wp_summary": {"total": 99}}),
        "disagrees",
    );
    let mut whole: Receipt = serde_json::from_str(&project.read(of_next["path"].as_str().unwrap())).unwrap();
    whole.goals.pop();
    client.refused(STORE, verified("next", &json!(whole)), "was edited");
    whole.result_sha256 = whole.result_digest();
    whole.sha256 = whole.digest();
    project.write(&format!(".frama-c-mcp/receipts/{}.json", whole.sha256), json!(whole).to_string());
    client.refused(STORE, verified("next", &json!(whole)), "not a receipt that this server produced");
    project.replace("lib.c", "return x + 1;", "return x;");
    client.refused(STORE, verified("next", &of_next), "stale");
    client.call("reload_project", json!({}));
    client.refused(STORE, verified("next", &of_next["sha256"]), "stale");
    let failing = receipt(&mut client, "next");
    client.refused(STORE, verified("next", &failing), "not valid");
    let on_a_broken_callee = receipt(&mut client, "skip");
    client.refused(STORE, verified("skip", &on_a_broken_callee), "CALLEE_NOT_PROVED");
    assert_eq!(standings(&mut client), ["zero:verified"]);
}

#[test]
fn verified_is_never_weaker_than_proved() {
    let project = Project::of_fixtures(&["corpus/contradictory-requires.c", "corpus/overflow.c"]);
    let mut client = open(&project, &["contradictory-requires.c", "overflow.c"]);
    let without_smoke = receipt(&mut client, "twice");
    client.refused(STORE, verified("twice", &without_smoke), "VACUOUS_CONTRACT");
    let filtered =
        client.call("run_wp", json!({"functions": ["midpoint"], "prop": "@assigns"}))["proof_receipt"].clone();
    client.refused(STORE, verified("midpoint", &filtered), "ALARM_NOT_VALID");
}

#[test]
fn exactly_the_affected_conclusions_go_stale_even_before_a_reload() {
    let project = library();
    let mut client = open(&project, &["lib.c"]);
    for function in ["next", "skip", "zero"] {
        conclude(&mut client, function);
    }
    let fresh = ["next:verified", "skip:verified", "zero:verified"];
    let cases: [(&str, &str, &str, [&str; 3]); 5] = [
        ("lib.h", "UNUSED 1", "UNUSED 2\n// Moved.\nstruct extra { int x; };", fresh),
        (
            "lib.h",
            "LIMIT 100",
            "LIMIT 50",
            ["next:verified:stale_source", "skip:verified:stale_dependencies", "zero:verified"],
        ),
        (
            "lib.c",
            "return x + 1;",
            "return 1 + x;",
            ["next:verified:stale_source", "skip:verified:stale_dependencies", "zero:verified"],
        ),
        (
            "lib.c",
            "{ return 0; }",
            "{\n#ifdef __FRAMAC__\nreturn 0;\n#endif\n}",
            ["next:verified", "skip:verified", "zero:verified:stale_source"],
        ),
        (
            "lib.c",
            "return 0;",
            "return",
            ["next:verified:stale_source", "skip:verified:stale_source", "zero:verified:stale_source"],
        ),
    ];
    for (file, old, new, expected) in cases {
        project.replace(file, old, new);
        assert_eq!(standings(&mut client), expected, "after {new}");
        project.write("lib.h", HEADER);
        project.write("lib.c", SOURCE);
    }
    client.call("reload_project", json!({"machdep": "gcc_x86_32"}));
    assert!(standings(&mut client).iter().all(|standing| standing.contains("stale_source")));
    client.call("reload_project", json!({"files": ["lib.c"], "defines": ["OTHER"]}));
    assert_eq!(standings(&mut client), fresh);
    client.call(STORE, json!({"function": "next", "status": "unsound", "notes": "doubt"}));
    assert_eq!(standings(&mut client), ["next:unsound", "skip:verified:stale_dependencies", "zero:verified"]);
    assert_eq!(
        client.call("list", json!({"kind": "conclusions", "status": "stale"}))["conclusions"][0]["changed_callees"],
        json!(["next"])
    );
}

#[test]
fn remarks_keep_a_conclusion_as_it_stands() {
    let project = library();
    let mut client = open(&project, &["lib.c"]);
    let stored = conclude(&mut client, "zero");
    client.call(STORE, json!({"function": "zero", "specs": [{"acsl": "x"}]}));
    project.replace("lib.c", "return 0;", "return 1;");
    client.call("reload_project", json!({}));
    let noted = client.call(STORE, json!({"function": "zero", "notes": "later"}))["conclusion"].clone();
    assert_eq!(
        (&noted["stale_source"], &noted["specs"], &noted["verified_with"]),
        (&json!(true), &json!([{"acsl": "x"}]), &stored["verified_with"])
    );
    assert_eq!(client.call("list", json!({"kind": "conclusions", "function": "zero"}))["conclusion"], noted);
}

#[test]
fn a_sandboxs_conclusion_needs_its_callees_and_stays_fresh_when_written() {
    let project = library();
    project.replace("lib.c", "/*@ requires 0 <= x < 9; assigns \\nothing; ensures \\result == x + 2; */\n", "");
    let mut client = open(&project, &["lib.c"]);
    client.call("create_sandbox", json!({"function": "skip", "experiment_id": "e"}));
    let contract = json!([{"kind": "ensures", "acsl": "\\result == x + 2"}, {"kind": "requires", "acsl": "0 <= x < LIMIT"}, {"kind": "assert", "line": 3, "acsl": "x >= 0"}]);
    client.call("inject_all_annotations", json!({"sandbox_name": "e", "annotations": contract}));
    let proved = receipt(&mut client, "e:skip");
    client.refused(STORE, verified("e:skip", &proved), "callee next");
    conclude(&mut client, "next");
    let stored = client.call(STORE, verified("skip", &proved))["conclusion"].clone();
    assert_eq!(
        (&stored["in_source"], &stored["fresh"], &stored["verified_with"]["assumed_callee_contracts"]),
        (&json!(false), &json!(true), &json!(["next"]))
    );
    client.call("delete_sandbox", json!({"sandbox_name": "e"}));
    assert_eq!(standings(&mut client)[1], "skip:verified:stale_source");
    client.call("create_sandbox", json!({"function": "skip", "experiment_id": "e", "restore": true}));
    client.call("patch_source", json!({"sandbox_name": "e", "write": true}));
    let written = client.call("list", json!({"kind": "conclusions", "function": "skip"}))["conclusion"].clone();
    assert_eq!((&written["in_source"], &written["fresh"]), (&json!(true), &json!(true)));
}

#[test]
fn static_functions_of_one_name_and_other_projects_stay_apart() {
    let program = |value: u32, user: &str| {
        format!(
            "/*@ assigns \\nothing; ensures \\result == 1; */\nstatic int one(void) {{ return {value}; }}\nint {user}(void) {{ return one(); }}\n"
        )
    };
    let project = Project::new(&[("a.c", &program(1, "a")), ("b.c", &program(2, "b"))]);
    let mut client = open(&project, &["a.c", "b.c"]);
    conclude(&mut client, "one");
    client.call("reload_project", json!({"files": ["b.c"]}));
    assert_eq!(standings(&mut client), [""; 0]);
    client.call("reload_project", json!({"files": ["b.c", "a.c"]}));
    let all = client.call("list", json!({"kind": "conclusions"}))["conclusions"].clone();
    assert_eq!((&all[0]["function"], &all[0]["file"], &all[1]), (&json!("one_0"), &json!("a.c"), &json!(null)));
}

#[test]
fn the_state_directory_survives_corruption_two_servers_and_a_newer_format() {
    let project = library();
    let (mut first, mut second) = (open(&project, &["lib.c"]), open(&project, &["lib.c"]));
    conclude(&mut first, "zero");
    let calls: Vec<_> = (0..10)
        .map(|n| {
            (
                first.begin_call(STORE, json!({"function": "next", "notes": n.to_string()})),
                second.begin_call(STORE, json!({"function": "next", "callees": [n.to_string()]})),
            )
        })
        .collect();
    calls.into_iter().for_each(|(a, b)| assert!(first.outcome(a).is_ok() && second.outcome(b).is_ok()));
    let both = second.call("list", json!({"kind": "conclusions", "function": "next"}))["conclusion"].clone();
    assert_eq!((&both["notes"], &both["callees"]), (&json!("9"), &json!(["9"])));
    let mut files =
        std::fs::read_dir(project.path(".frama-c-mcp/conclusions")).unwrap().map(|entry| entry.unwrap().path());
    let file = files.find(|path| path.file_name().unwrap().to_str().unwrap().starts_with("next")).unwrap();
    let forged = std::fs::read_to_string(&file).unwrap().replace("in_progress", "verified");
    std::fs::write(&file, &forged).unwrap();
    assert!(first.call("list", json!({"kind": "conclusions"}))["corrupt"][0].as_str().unwrap().contains("is corrupt"));
    conclude(&mut first, "next");
    assert_eq!(std::fs::read_to_string(format!("{}.corrupt-1", file.display())).unwrap(), forged);
    assert_eq!(standings(&mut second), ["next:verified", "zero:verified"]);
    project.write(".frama-c-mcp/format", "2\n");
    first.refused("list", json!({"kind": "conclusions"}), "newer format 2");
    first.refused(STORE, json!({"function": "zero", "notes": "x"}), "newer format 2");
    let checked = first.call("check", json!({}));
    assert!(
        checked["verdict"] == "proved"
            && checked["proof_receipt"]["not_stored"].as_str().unwrap().contains("newer format")
    );
}

/// `format-1` was written by the first release, elsewhere. It must open, whole, for ever.
#[test]
fn a_state_directory_of_format_1_opens_and_another_machines_claim_is_not_trusted() {
    let project = library();
    let copied = std::process::Command::new("cp")
        .arg("-R")
        .arg(fixture("evidence/format-1"))
        .arg(project.path(".frama-c-mcp"))
        .status();
    assert!(copied.unwrap().success());
    let project = project.with_own_cache();
    let mut client = open(&project, &["lib.c"]);
    let found = client.call("list", json!({"kind": "conclusions", "function": "skip"}));
    let conclusion = &found["conclusion"];
    assert_eq!(
        (&found["corrupt"], &conclusion["status"], &conclusion["notes"]),
        (&json!(null), &json!("verified"), &json!("Kept from format 1."))
    );
    assert_eq!(conclusion["stale_proof_environment"], true);
    let text = project.read(&format!(".frama-c-mcp/receipts/{}.json", conclusion["proof_receipt"].as_str().unwrap()));
    assert!(serde_json::from_str::<Receipt>(&text).unwrap().is_intact());
}
