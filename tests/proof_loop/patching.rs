use crate::support::{Project, assert_proved};
use crate::{COUNT, count_loop, inject, load, sandbox};
use serde_json::json;
use std::process::Command;

#[test]
fn encoding_line_ends_and_mode_stay_and_the_diff_is_what_gets_written() {
    use std::os::unix::fs::PermissionsExt;
    let original = [&b"\xEF\xBB\xBF// caf\xE9\r\n"[..], COUNT.replace('\n', "\r\n").trim_end().as_bytes()].concat();
    let project = Project::new(&[]);
    project.write("my dir/a.c", &original);
    project.write("copy/my dir/a.c", &original);
    std::fs::set_permissions(project.path("my dir/a.c"), std::fs::Permissions::from_mode(0o640)).unwrap();
    let mut client = project.serve(&[]);
    load(&mut client, &["my dir/a.c"]);
    inject(&mut client, "count", json!([count_loop(), {"kind": "assert", "line": 10, "acsl": "s >= n"}]));
    let shown = client.call("patch_source", json!({}));
    assert_eq!((&shown["written"], std::fs::read(project.path("my dir/a.c")).unwrap()), (&json!(false), original));
    let diff = shown["diff"].as_str().unwrap();
    assert!(
        diff.lines().skip(2).all(|line| !line.starts_with('-'))
            && diff.contains("+      loop invariant s == TWICE(i) && s < INT_MAX;\r\n"),
        "{diff}"
    );
    project.write("change.diff", diff);
    assert!(
        Command::new("git")
            .args(["apply", "--whitespace=nowarn", "../change.diff"])
            .current_dir(project.path("copy"))
            .status()
            .unwrap()
            .success()
    );
    client.call("patch_source", json!({"write": true}));
    assert_eq!(
        std::fs::read(project.path("my dir/a.c")).unwrap(),
        std::fs::read(project.path("copy/my dir/a.c")).unwrap()
    );
    assert_eq!(project.path("my dir/a.c").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_proved(&client.call("check", json!({})));
    assert_eq!(client.call("patch_source", json!({"write": true}))["written"], false);
}

#[test]
fn clauses_join_the_contract_and_the_loop_annotation_that_are_there() {
    let header = "/*@ assigns \\nothing; // pure\n  @ ensures \\result >= 0;\n  @*/\nint steps(int limit);\n";
    let source = "#include \"a.h\"\nint steps(int n) {\n  int i = 0;\n  //@ loop variant n - i;\n  while (i < n) i++;\n  if (n > 9) return i; else return n;\n}\n";
    let project = Project::new(&[("a.h", header), ("a.c", source)]);
    let mut client = project.serve(&[]);
    load(&mut client, &["a.c"]);
    let name = sandbox(&mut client, "steps");
    inject(
        &mut client,
        &name,
        json!([
            {"kind": "ensures", "acsl": "\\result == n"}, {"kind": "requires", "acsl": "n >= 0"},
            {"kind": "loop", "invariants": ["0 <= i <= n"], "assigns": ["i"]},
        ]),
    );
    let result = client.call("patch_source", json!({"sandbox_name": name, "write": true}));
    assert_eq!(result["contract_changes"][0]["added"], json!(["requires limit >= 0;", "ensures \\result == limit;"]));
    assert_eq!(
        (&result["contract_changes"][0]["file"], &result["contract_changes"][0]["function"]),
        (&json!("a.h"), &json!("steps"))
    );
    assert_eq!(
        project.read("a.h"),
        "/*@ requires limit >= 0;\n  @ assigns \\nothing; // pure\n  @ ensures \\result >= 0;\n  @ ensures \\result == limit;\n  @*/\nint steps(int limit);\n"
    );
    assert!(project.read("a.c").contains("  //@ loop invariant 0 <= i <= n; loop assigns i; loop variant n - i;\n"));
    assert_proved(&client.call("check", json!({})));
}

#[test]
fn loops_on_one_line_get_their_own_clauses_and_a_private_name_keeps_the_contract_out_of_the_header() {
    let source = "#include \"a.h\"\nstatic int hits;\nvoid run(void) { hits = 0; for (int i = 0; i < 2; i++) for (int j = 0; j < 3; j++) hits = 1; do hits = 2; while (hits < 2); }\n";
    let project = Project::new(&[("a.h", "void run(void);\n"), ("a.c", source)]);
    let mut client = project.serve(&[]);
    load(&mut client, &["a.c"]);
    let name = sandbox(&mut client, "run");
    inject(
        &mut client,
        &name,
        json!([
            {"kind": "assigns", "acsl": "hits"}, {"kind": "ensures", "acsl": "hits == 2"},
            {"kind": "loop", "loop": 1, "invariants": ["0 <= i <= 2"], "assigns": ["i, hits"], "variant": "2 - i"},
            {"kind": "loop", "loop": 2, "invariants": ["0 <= j <= 3"], "assigns": ["j, hits"], "variant": "3 - j"},
            {"kind": "loop", "loop": 3, "assigns": ["hits"], "variant": "0"},
        ]),
    );
    assert_eq!(client.call("patch_source", json!({"sandbox_name": name, "write": true}))["files"], json!(["a.c"]));
    assert!(project.read("a.c").contains("loop variant 3 - j; */ for (int j"), "{}", project.read("a.c"));
    assert_proved(&client.call("check", json!({})));
}

#[test]
fn nothing_is_written_for_a_macro_loop_a_changed_file_or_a_file_elsewhere() {
    let by_macro = "#define EACH(i, n) for (int i = 0; i < (n); i++)\nvoid idle(int n) {\n  EACH(i, n) { }\n}\n";
    let (project, elsewhere) =
        (Project::new(&[("macro.c", by_macro), ("a.c", COUNT)]), Project::new(&[("a.c", COUNT)]));
    let mut client = project.serve(&[]);
    load(&mut client, &["macro.c"]);
    inject(
        &mut client,
        "idle",
        json!([{"kind": "assigns", "acsl": "\\nothing"}, {"kind": "loop", "line": 3, "invariants": ["i >= 0"], "assigns": ["i"], "variant": "n - i"}]),
    );
    assert_proved(&client.call("check", json!({})));
    client.refused("patch_source", json!({"write": true}), "macro.c:3: the loop is made by a macro");
    assert_eq!(project.read("macro.c"), by_macro);
    load(&mut client, &["a.c"]);
    inject(&mut client, "count", json!([count_loop()]));
    project.replace("a.c", "int s = 0;", "int s = 0; // mine");
    client.refused("patch_source", json!({"write": true}), "a.c changed on disk");
    assert!(!project.read("a.c").contains("loop"));
    std::os::unix::fs::symlink(elsewhere.path("a.c"), project.path("link.c")).unwrap();
    load(&mut client, &["link.c"]);
    inject(&mut client, "count", json!([count_loop()]));
    client.refused("patch_source", json!({"write": true}), "outside the working directory");
    assert_eq!(elsewhere.read("a.c"), COUNT);
}
