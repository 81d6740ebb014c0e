//! Exit statuses, spellings and formats.

use crate::support::{BINARY, Project, assert_proved, shared_cache};
use crate::{RIGHT, WRONG};
use std::process::{Command, Stdio};

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

#[test]
fn the_exit_status_tells_incomplete_from_broken() {
    let project = Project::new(&[("right.c", RIGHT), ("wrong.c", WRONG)]);
    let cases: [(&[&str], i32); 7] = [
        (&["check", "right.c", "--require-complete"], 0),
        (&["check", "wrong.c", "--timeout", "1"], 0),
        (&["check", "wrong.c", "--timeout", "1", "--require-complete"], 1),
        (&["check", "absent.c", "--require-complete"], 1),
        (&["self-check", "--frama-c", "./absent"], 2),
        (&["--version"], 0),
        (&["check", "--help"], 0),
    ];
    for (arguments, status) in cases {
        let output = project.run(arguments);
        assert!(output.status.code() == Some(status) && !output.stdout.is_empty(), "{arguments:?}: {output:?}");
    }
}

#[test]
fn bad_usage_names_its_cause() {
    let project = Project::new(&[("a.c", RIGHT)]);
    let cases: [(&[&str], &str); 11] = [
        (&["check"], "needs a file"),
        (&["chek", "a.c"], "unknown command"),
        (&["a.c"], "frama-c-mcp check a.c"),
        (&["check", "a.c", "--defin", "X"], "the nearest is --define"),
        (&["check", "a.c", "--timeout"], "--timeout"),
        (&["check", "a.c", "--timeout", "soon"], "--timeout"),
        (&["check", "a.c", "--format", "xml"], "--format"),
        (&["check", "a.c", "--format", "text", "--json"], "--json"),
        (&["check", "a.c", "--entry", "f", "--entry", "g"], "more than once"),
        (&["check", "a.c", "--canary"], "does not apply"),
        (&["self-check", "a.c"], "usage"),
    ];
    for (arguments, cause) in cases {
        let output = project.run(arguments);
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""), "{arguments:?}");
        assert!(text(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn every_spelling_is_accepted() {
    let source =
        format!("#include <a.h>\n#include <b.h>\n#include <c.h>\n_Static_assert(X + Y + Z == 6, \"\");\n{RIGHT}");
    let project = Project::new(&[("a.c", &source), ("a/a.h", ""), ("b/b.h", ""), ("c/c.h", "")]);
    let output = project.run(&[
        "--socket",
        "/ignored",
        "check",
        "-Ia",
        "-I",
        "b",
        "--include=c",
        "-DX=1",
        "-D",
        "Y=2",
        "--define",
        "Z=3",
        "--json",
        "a.c",
    ]);
    assert_proved(&serde_json::from_slice(&output.stdout).unwrap());
    assert_eq!(text(&output.stderr).lines().filter(|line| line.contains("--socket is ignored")).count(), 1);
    assert_eq!(text(&output.stderr).lines().count(), 1);
}

#[test]
fn text_reads_like_a_compiler_and_a_terminal_sees_progress() {
    let project = Project::new(&[("wrong.c", WRONG)]);
    let mut terminal = Command::new("script");
    terminal
        .args(["-qec", r#""$BINARY" check wrong.c --timeout 1 --format text >out"#, "/dev/null"])
        .env("BINARY", BINARY);
    terminal.current_dir(project.path("")).env("FRAMA_C_MCP_CACHE_DIR", shared_cache()).env("SHELL", "/bin/sh");
    let output = terminal.stdin(Stdio::null()).output().unwrap();
    assert!(text(&output.stdout).contains("parsing") && text(&output.stdout).ends_with("\r\x1b[K"), "{output:?}");
    let report = project.read("out");
    assert!(report.starts_with("wrong.c:2: error: in twice: ") && report.contains("[ALARM_NOT_VALID]"), "{report}");
    assert!(report.contains("    2 | int twice(int x) { return x + x; }\n"), "{report}");
    assert!(report.lines().last().unwrap().starts_with("incomplete: "), "{report}");
}
