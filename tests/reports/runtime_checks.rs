use crate::support::{self, Client, Project};
use serde_json::{Value, json};
use std::time::Duration;

const LIBRARY: &str = r#"#include "limit.h"
int next(int x);
/*@ requires x < LIMIT;
    ensures grows: \result > x; */
int next(int x) { return x == STUCK ? x : x + 1; }
/*@ ensures \forall integer k; k * k >= 0; */
void idle(void) {}
int missing(int);
/*@ requires x > 0; */
int uncalled(int x) { return missing(x); }
"#;

const DRIVER: &str = r#"#include <stdio.h>
#include <stdlib.h>
int next(int); void idle(void);
int main(int count, char **words) {
  idle();
  printf("%d %s\n", next(atoi(words[1])), words[2]);
  fputs("lib.c:4: Error: Postcondition failed:\n", stderr);
  return 0;
}
"#;

fn loaded(project: &Project, load: Value) -> Client {
    let mut client = project.serve(&[]);
    client.call("reload_project", load);
    client
}

fn run_source(source: &str, arguments: Value) -> Value {
    let project = Project::new(&[("a.c", source)]);
    loaded(&project, json!({"files": ["a.c"]})).call("run_e_acsl", arguments)
}

#[track_caller]
fn only_violation(report: &Value) -> &Value {
    assert_eq!(report["status"], "violated", "{report:#}");
    assert_eq!(report["violations"].as_array().unwrap().len(), 1, "{report:#}");
    &report["violations"][0]
}

fn lines(findings: &Value) -> Vec<u64> {
    findings.as_array().unwrap().iter().map(|finding| finding["line"].as_u64().unwrap()).collect()
}

#[test]
fn a_failed_postcondition_has_its_place_and_values() {
    let project =
        Project::new(&[("my é/lib.c", LIBRARY), ("driver.c", DRIVER), ("a, b/limit.h", "#define LIMIT 100\n")]);
    let mut client =
        loaded(&project, json!({"files": ["my é/lib.c"], "include_paths": ["a, b"], "defines": ["STUCK=(3+4)"]}));

    let passed = client.call("run_e_acsl", json!({"driver": "driver.c", "args": ["1", "$(two) words"]}));
    assert_eq!((&passed["status"], &passed["stdout"]), (&json!("passed"), &json!("2 $(two) words\n")), "{passed:#}");
    assert_eq!((lines(&passed["not_instrumented"]), lines(&passed["not_reached"])), (vec![6], vec![9]));

    // Debian's Frama-C 25 has no wrapper script.
    let mut arguments = json!({"driver": DRIVER, "args": ["7", ""], "tool": "e-acsl-gcc.sh"});
    match support::toolchain()["e_acsl"]["wrapper"].as_str() {
        Some(path) => arguments["tool"] = path.rsplit('/').next().into(),
        None => {
            client.refused("run_e_acsl", arguments.clone(), "not on PATH");
            arguments["tool"] = Value::Null;
        }
    }
    let failed = client.call("run_e_acsl", arguments);
    let violation = only_violation(&failed);
    let expected = json!({"kind": "ensures", "function": "next", "file": "my é/lib.c", "line": 4, "label": "grows",
        "predicate": "ensures \\result > x", "values": {"\\old(x)": "7", "\\result": "7"}});
    assert_eq!(*violation, expected);
}

#[test]
fn a_use_after_free_is_caught() {
    let source = "#include <stdlib.h>\nint main(void) {\n  int *p = malloc(sizeof *p);\n  *p = 1;\n  free(p);\n  return *p;\n}\n";
    let report = run_source(source, json!({}));
    let violation = only_violation(&report);
    assert_eq!(
        (&violation["kind"], &violation["file"], &violation["line"]),
        (&json!("mem_access"), &json!("a.c"), &json!(6))
    );
}

#[test]
fn ordinary_uses_of_libc_raise_no_false_alarm() {
    let source = r#"#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
static void say(const char *format, ...) { va_list rest; va_start(rest, format); vprintf(format, rest); va_end(rest); }
int main(int count, char **words) {
  time_t epoch = 0;
  say("%c %d %.1f", getenv("PATH")[0] ? 'y' : 'n', gmtime(&epoch)->tm_year, 2.5);
  FILE *scratch = tmpfile();
  return scratch && fputc('x', scratch) == 'x' && fclose(scratch) == 0 ? 3 : 4;
}
"#;
    let report = run_source(source, json!({}));
    assert_eq!((&report["status"], &report["stdout"]), (&json!("passed"), &json!("y 70 2.5")), "{report:#}");
    assert_eq!(report["exit_code"], 3);
}

#[test]
fn a_failed_check_lets_the_run_go_on_to_a_crash() {
    let source = "#include <assert.h>\n#include <stdlib.h>\nint main(int n, char **v) {\n  assert(n == 1);\n  for (int i = 0; i < 9; i++) {\n    //@ check i < 5;\n  }\n  abort();\n}\n";
    let report = run_source(source, json!({}));
    let kinds: Vec<_> = report["violations"].as_array().unwrap().iter().map(|found| &found["kind"]).collect();
    assert_eq!(kinds, ["check", "crash"], "{report:#}");
    assert_eq!(report["violations"][0]["values"], json!({"i": "5"}));
}

#[test]
fn an_endless_program_is_cut_short_with_its_children() {
    let source = r#"#include <stdio.h>
#include <unistd.h>
int main(void) {
  int child = fork();
  if (child) printf("%d\n", child);
  for (int i = 0; child && i < 20000; i++) puts("a line of output");
  for (;;) sleep(1);
}
"#;
    let project = Project::new(&[("a.c", source)]);
    let mut client = loaded(&project, json!({"files": ["a.c"]}));
    let report = client.call("run_e_acsl", json!({"timeout_seconds": 4}));
    assert_eq!(report["status"], "timeout", "{report:#}");
    let stdout = report["stdout"].as_str().unwrap();
    assert!(stdout.len() < 3000 && stdout.contains("left out"));
    let child = nix::unistd::Pid::from_raw(stdout.lines().next().unwrap().parse().unwrap());
    support::eventually("the child is gone", Duration::from_secs(30), || nix::sys::signal::kill(child, None).is_err());
}

#[test]
fn injected_annotations_are_checked_on_request() {
    let source = "#include <stdio.h>\nint main(void) {\n  printf(\"%.1f\\n\", 1.5);\n  for (int i = 0; i < 9; i++) putchar('.');\n  return 0;\n}\n";
    let project = Project::new(&[("a.c", source)]);
    let mut client = loaded(&project, json!({"files": ["a.c"]}));
    let annotations = json!([{"kind": "loop", "loop": 1, "invariants": ["i <= 2"]}]);
    assert_eq!(
        client.call("inject_all_annotations", json!({"function": "main", "annotations": annotations}))["status"],
        "success"
    );

    let plain = client.call("run_e_acsl", json!({}));
    assert_eq!(plain["status"], "passed");
    assert!(plain["notes"].to_string().contains("use_current_ast"));
    let report = client.call("run_e_acsl", json!({"use_current_ast": true}));
    let violation = only_violation(&report);
    assert_eq!(
        (&violation["file"], &violation["line"], &violation["values"]["i"]),
        (&json!("a.c"), &json!(4), &json!("3"))
    );
    assert_eq!(report["stdout"], "1.5\n...");

    project.replace("a.c", "1.5", "2.5");
    client.refused("run_e_acsl", json!({"use_current_ast": true}), "a.c changed");
}

#[test]
fn what_cannot_be_built_says_why() {
    let project = Project::new(&[
        ("lib.c", "int absent(void);\nint f(void) { return absent(); }\n"),
        ("bad.c", "\nint main( {\n"),
    ]);
    let mut client = project.serve(&[]);
    client.refused("run_e_acsl", json!({}), "no project");
    client.call("reload_project", json!({"files": ["lib.c"]}));
    let mut error = |driver: Option<&str>| {
        let report = client.call("run_e_acsl", json!({"driver": driver}));
        assert_eq!(report["status"], "build_failed", "{report:#}");
        report["build_error"].to_string()
    };
    assert!(error(None).contains("no file defines main"));
    assert!(error(Some("bad.c")).contains(r#""file":"bad.c","line":2"#));
    assert!(error(Some("int f(void); int main(void) { return f(); }")).contains("undefined reference to `absent'"));
    assert!(
        error(Some("int f(void) { return 1; } int main(void) { return f(); }")).contains("Only one file may define it")
    );
    client.refused("run_e_acsl", json!({"driver": "none.c"}), "is not a file");
    client.refused("run_e_acsl", json!({"tool": "cc"}), "tool");
    client.call("reload_project", json!({"machdep": "x86_32"}));
    client.refused("run_e_acsl", json!({}), "x86_32");
}

#[test]
fn execution_is_announced_and_can_be_turned_off() {
    assert_eq!(support::toolchain()["e_acsl"]["available"], true, "{}", support::toolchain()["e_acsl"]);
    let project = Project::new(&[]);
    let published = |client: &mut Client| {
        let tools = client.request("tools/list", json!({}))["result"]["tools"].clone();
        tools.as_array().unwrap().iter().find(|tool| tool["name"] == "run_e_acsl").cloned()
    };
    let tool = published(&mut project.serve(&[])).unwrap();
    assert!(tool["description"].as_str().unwrap().contains("EXECUTES"));
    assert_ne!(tool["annotations"]["readOnlyHint"], true);

    let mut forbidden = project.serve(&["--no-exec"]);
    assert_eq!(published(&mut forbidden), None);
    let report = forbidden.call("self_check", json!({}));
    assert_eq!((&report["ok"], &report["e_acsl"]["available"]), (&json!(true), &json!(false)));
}
