//! `--want runs`: each kind of fault that only a run shows, beside an honest twin in which it must see none.

use crate::support::{Project, codes, fixture};
use crate::{ALONE, PROGRAM, check};
use serde_json::{Value, json};
use std::path::PathBuf;

const HEADERS: &str =
    "#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint nondet_int(void);\n";

fn faults(result: &Value) -> Vec<&str> {
    let entries = result["incomplete"].as_array().unwrap();
    entries
        .iter()
        .filter(|entry| entry["cause"] == "wrong")
        .map(|it| it["alarm_kind"].as_str().unwrap_or("clause"))
        .collect()
}

fn from_main(code: &str) -> Value {
    check(&format!("{HEADERS}{code}"), &[PROGRAM, ALONE].concat())
}

/// `‹right¦wrong›` marks where the twins differ.
#[track_caller]
fn assert_twins(kind: &str, code: &str) {
    let (start, rest) = code.split_once('‹').unwrap();
    let (choices, end) = rest.split_once('›').unwrap();
    let (right, wrong) = choices.split_once('¦').unwrap();
    let (honest, faulty) = (from_main(&[start, right, end].concat()), from_main(&[start, wrong, end].concat()));
    assert!(faults(&honest).is_empty() && honest["incomplete"][0]["explored"].is_string(), "{honest:#}");
    assert!(faults(&faulty).contains(&kind), "{faulty:#}");
}

#[test]
fn effective_types() {
    assert_twins("strict_aliasing", "int main(void) { ‹uint32_t¦float› x = 1; return *(int *)&x; }");
    assert_twins(
        "strict_aliasing",
        "int main(void) { float *p = malloc(4); if (!p) return 0; *p = 1; ‹*(int *)p = 2;¦› return *(int *)p; }",
    );
    assert_twins(
        "strict_aliasing",
        "union u { float f; int i; }; int main(void) { float x = 1; return ‹((union u *)&x)->i¦*(int *)&x›; }",
    );
    assert_twins("volatile_access", "volatile int v; int main(void) { return *(‹volatile¦› int *)&v; }");
    assert_twins("const_write", "struct s { const int k; int v; } a; int main(void) { *(int *)&a.‹v¦k› = 1; }");
}

#[test]
fn a_build_can_turn_strict_aliasing_off() {
    let project = Project::new(&[("a.c", "int main(void) { float x = 1; return *(int *)&x; }\n")]);
    for (flag, expected) in [("-fno-strict-aliasing", 0), ("-fstrict-aliasing", 1)] {
        let command = json!([{"directory": project.path(""), "file": "a.c", "arguments": ["gcc", flag, "-c", "a.c"]}]);
        project.write("compile_commands.json", command.to_string());
        let result = project.check(&[&["--compilation-database", "compile_commands.json"], PROGRAM, ALONE].concat());
        assert_eq!(faults(&result).len(), expected, "{result:#}");
    }
}

#[test]
fn the_order_of_accesses() {
    assert_twins("unsequenced", "int main(void) { int a = 0, b = 0; a = ‹(a++, 1)¦a++› + b++; return a; }");
    assert_twins(
        "unsequenced",
        "int t[4]; int main(void) { int i = 0, j = 0; t[--i + 1] = 0; i = 0; t[i] = ‹j¦i›++; }",
    );
    assert_twins("unsequenced", "int t[2]; int main(void) { int i = nondet_int() == 77; t[‹1 - i¦0›] = t[i] = 0; }");
    let grown = "int *t; int grow(void) { free(t); t = calloc(2, 4); if (!t) exit(0); return 1; }";
    assert_twins(
        "dangling_pointer",
        &format!("{grown} int main(void) {{ grow(); ‹int n = grow(); t[0] = n;¦t[0] = grow();› }}"),
    );
}

#[test]
fn the_promises_of_declarations() {
    assert_twins(
        "static_bound",
        "int f(int t[static 3]) { return t[0]; } int main(void) { int t[‹3¦2›] = {0}; return f(t); }",
    );
    assert_twins(
        "attribute",
        "__attribute__((nonnull(2))) void f(int *p, int *q) {} int main(void) { int x; f(0, ‹&x¦0›); }",
    );
    assert_twins(
        "attribute",
        "int g; __attribute__((const)) int f(int x) { return ‹x¦g++›; } int main(void) { return f(1); }",
    );
    let copy = "void copy(int *restrict d, int *s) { *d = *s; }";
    assert_twins(
        "restrict",
        &format!("{copy} int main(void) {{ int t[3] = {{0}}; if (nondet_int() * 3u == 1236) copy(t, t + ‹1¦0›); }}"),
    );
}

#[test]
fn streams_and_the_environment() {
    assert_twins(
        "stream",
        r#"int main(void) { FILE *f = fopen("a", "r"); if (!f) return 0; fgetc(f); ‹¦fclose(f);› fclose(f); }"#,
    );
    assert_twins("stream", r#"int main(void) { FILE *f = fopen("a", "r"); ‹if (f)¦› fputs("x", f); }"#);
    assert_twins("mem_access", r#"int main(void) { char b[8]; return scanf(‹"%7s"¦"%8s"›, b); }"#);
    assert_twins(
        "index_bound",
        r#"int t[8]; int main(void) { int i; return scanf("%d", &i) == 1 && i < 8 ‹&& i >= 0¦› ? t[i] : 0; }"#,
    );
    assert_twins("initialization", r#"int main(void) { int i; if (scanf("%d", &i) ‹!= 1¦== 0›) return 0; return i; }"#);
    assert_twins("index_bound", "int t[256]; int main(void) { int c = getchar(); return ‹feof(stdin)¦0› ? 0 : t[c]; }");
    assert_twins("mem_access", r#"int main(void) { char b[‹301¦64›]; if (getenv("A")) strcpy(b, getenv("A")); }"#);
    assert_twins("index_bound", "int main(void) { char b[8]; size_t n = fread(b, 1, ‹7¦8›, stdin); *(b + n) = 0; }");
    assert_twins("format", r#"int main(void) { int n = 1; printf("%lld", ‹(long long)¦›n); }"#);
}

#[test]
fn an_unwritten_buffer_hides_no_overrun() {
    let code = "int main(void) { char in[12], out[‹12¦8›]; in[11] = 0; strcpy(out, in); }";
    assert_eq!(faults(&from_main(&code.replace("‹12¦8›", "12"))), ["initialization"]);
    assert!(faults(&from_main(&code.replace("‹12¦8›", "8"))).contains(&"mem_access"));
}

#[test]
fn a_stray_pointer_is_a_note() {
    for code in [
        "int t[2]; int main(void) { int *p = t; p += 3; return *(p - 2); }",
        "int main(void) { char *p = malloc(1); free(p); return !p; }",
    ] {
        let result = from_main(code);
        assert!(faults(&result).is_empty() && result["notes"].to_string().contains("points"), "{result:#}");
    }
}

#[test]
fn it_never_passes() {
    let result = from_main("int main(void) { return 0; }");
    assert_eq!((&result["verdict"], codes(&result)), (&"incomplete".into(), vec!["WP_NOT_REQUESTED"]));
    assert_eq!(result["incomplete"][0]["explored"], "no failure in any execution");
}

fn results(folder: &str) -> Vec<(PathBuf, Value)> {
    let paths = std::fs::read_dir(fixture(folder)).unwrap().map(|entry| entry.unwrap().path());
    let result =
        |path: PathBuf| (path.clone(), check(&std::fs::read_to_string(path).unwrap(), &[PROGRAM, ALONE].concat()));
    let all: Vec<_> = paths.map(result).collect();
    assert!(all.len() > 5 && all.iter().all(|(_, it)| codes(it).contains(&"WP_NOT_REQUESTED")));
    all
}

#[test]
fn no_wrong_program_is_exhausted() {
    for (path, result) in results("runs/wrong") {
        assert!(!result.to_string().contains("no failure in any execution"), "{path:?}");
    }
}

#[test]
fn no_honest_program_has_a_witness() {
    for (path, result) in results("runs/honest") {
        assert!(faults(&result).is_empty() && result["incomplete"][0]["explored"].is_string(), "{path:?}: {result:#}");
    }
}
