//! What the command line writes: no file is lost, none is stale, and no text of a repository drives a CI runner.

use crate::support::Project;
use crate::{assert_refused, json_of};
use serde_json::{Value, json};

const HALF: &str = "/*@ assigns \\nothing; ensures \\result == x / 2; */\nint half(int x) { return x / 2; }\n";

fn stdout(project: &Project, arguments: &[&str]) -> String {
    String::from_utf8(project.run(arguments).stdout).unwrap()
}

#[test]
fn an_output_replaces_only_a_file_of_its_own_kind() {
    let project = Project::new(&[("a.c", HALF), ("b.c", HALF), ("notes", "mine"), ("empty", "")]);
    json_of(&project.run(&["check", "b.c", "--receipt", "empty", "--write-baseline", "known.json"]), 0);
    json_of(&project.run(&["check", "b.c", "--receipt", "empty", "--write-baseline", "known.json"]), 0);
    json_of(&project.run(&["check", "b.c", "--shard", "1/1", "--receipt", "shard.json"]), 0);
    let all = || ["a.c", "notes", "known.json", "shard.json"].map(|name| project.read(name));
    let before = all();
    for (arguments, said) in [
        (["check", "--receipt", "a.c", "b.c"], "--receipt: a.c is named like a C file"),
        (["check", "--write-baseline", "a.c", "b.c"], "--write-baseline: a.c"),
        (["check", "--receipt", "notes", "b.c"], "exists and is not a receipt"),
        (["check", "--receipt", "known.json", "b.c"], "exists and is not a receipt"),
        (["check", "--write-baseline", "shard.json", "b.c"], "exists and is not a baseline"),
        (["merge", "--receipt", "shard.json", "shard.json"], "is not the receipt of a whole run"),
    ] {
        assert_refused(&project.run(&arguments), said);
    }
    assert_refused(&project.run(&["build-plugin", "notes"]), "is not a compiled plug-in");
    assert_refused(&project.run(&["check", "b.c", "--receipt", "x", "--write-baseline", "./x"]), "the same file");
    assert_eq!(all(), before);
}

#[test]
fn a_shard_that_fails_leaves_no_earlier_receipt_for_the_merge() {
    let shard = ["check", "a.c", "--shard", "1/1", "--receipt", "r.json"];
    for (source, flags) in
        [("int half( {", &[][..]), (HALF, &["--justify", "absent.json"]), (HALF, &["--timeout", "x"])]
    {
        let project = Project::new(&[("a.c", HALF)]);
        project.run(&shard);
        assert_eq!(json_of(&project.run(&["merge", "r.json"]), 0)["verdict"], "proved");
        project.write("a.c", source);
        project.run(&[&shard, flags].concat());
        assert_refused(&project.run(&["merge", "r.json"]), "r.json");
    }
}

#[test]
fn no_text_of_a_repository_forms_a_log_command() {
    let source = "int f(int x) { return 100 / x; } /* ##[error]a ##vso[task.complete]\n::error::b */\n\
        void g(void) { __asm__(\"##[group]\"); }\n";
    let project = Project::new(&[("::error::.c", source)]);
    let id = project.check(&["::error::.c", "--timeout", "0.2"])["incomplete"][1]["id"].clone();
    project.write("why.json", json!([{"id": id, "reason": "fine\n  ::stop-commands::x"}]).to_string());
    for format in ["text", "json", "sarif", "html"] {
        let flags = ["check", "::error::.c", "--timeout", "0.2", "--justify", "why.json", "--format", format];
        let report = stdout(&project, &flags);
        assert!(report.contains("stop-commands") && !report.contains("##[") && !report.contains("##vso["), "{report}");
        assert!(!report.lines().any(|line| line.trim_start().starts_with("::")), "{report}");
        if format == "json" {
            assert!(serde_json::from_str::<Value>(&report).unwrap().to_string().contains("##[group]"));
        }
    }
    let refusal = project.run(&["check", "::error::.c", "--function", "a\n::error::b"]).stderr;
    assert!(!String::from_utf8(refusal).unwrap().contains("\n::"));
}

#[test]
fn every_format_shows_what_was_excluded_and_assumed() {
    let caller = "#include <stdlib.h>\nint f(int x) { return abs(x & 7); }\n";
    let project = Project::new(&[("a.c", caller), ("vendor/b.c", "int hidden_body(int *p) { return *p; }\n")]);
    let flags = ["check", "a.c", "vendor/b.c", "--exclude", "vendor", "--level", "safety", "--receipt", "r.json"];
    for format in ["text", "sarif", "html"] {
        let report = stdout(&project, &[&flags[..], &["--format", format]].concat());
        assert!(report.contains("excluded: hidden_body") && report.contains("s contract of abs"), "{report}");
    }
    let audited = stdout(&project, &["audit", "r.json", "--format", "text"]);
    assert!(audited.contains("excluded: vendor") && audited.contains("assumed: libc's contract of abs"), "{audited}");
}

#[test]
fn a_repeated_key_is_an_error_in_every_json_input() {
    let project = Project::new(&[("a.c", HALF), ("why.json", r#"[{"id": "a", "reason": "b", "x": 1, "x": 2}]"#)]);
    project.check(&["a.c", "--receipt", "r.json", "--write-baseline", "known.json"]);
    project.replace("r.json", "{", r#"{"verdict": "incomplete","#);
    project.replace("known.json", "\"affected\": {", r#""affected": {"f": [], "f": []"#);
    assert_refused(&project.run(&["check", "a.c", "--justify", "why.json"]), "\"x\" is given twice");
    assert_refused(&project.run(&["check", "a.c", "--baseline", "known.json"]), "\"f\" is given twice");
    assert!(json_of(&project.run(&["audit", "r.json"]), 1)["differences"].to_string().contains("given twice"));
    let mut client = project.serve(&[]);
    client.send_bytes(br#"{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"list","name":"check"}}"#);
    client.send_bytes(b"\n");
    assert!(client.response(7)["error"]["message"].as_str().unwrap().contains("\"name\" is given twice"));
}
