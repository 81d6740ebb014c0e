//! A result says what discharged each obligation, which preconditions may be vacuous, and what it trusts.

use crate::support::{Project, assert_proved};
use serde_json::{Value, json};

fn check(source: &str, flags: &[&str]) -> Value {
    Project::new(&[("a.c", source)]).check(&[&["a.c", "--timeout", "0.5", "--detail", "full"], flags].concat())
}

#[test]
fn each_obligation_names_its_discharge() {
    let source = "/*@ requires 0 < x < 9; assigns \\nothing; */\nint f(int x, int y) { return x + 100 / y; }\n";
    let result = check(source, &[]);
    let all = result["obligations"].as_array().unwrap();
    let division = all.iter().find(|it| it["alarm_kind"] == "division_by_zero").unwrap();
    assert_eq!(
        (&division["function"], &division["kind"], &division["line"]),
        (&json!("f"), &json!("guard"), &json!(2))
    );
    assert_eq!(division.get("discharged_by"), Some(&Value::Null));
    assert!(all.iter().any(|it| it["kind"] == "assigns" && it["discharged_by"].is_string()), "{all:#?}");
}

#[test]
fn a_receipt_names_the_optional_parts_that_ran() {
    let parts = |source: &str, flags: &[&str]| {
        let result = check(source, &[&["--level", "safety", "--cache", "None"], flags].concat());
        assert_eq!(result["verdict"], "safe", "{result:#}");
        result["proof_receipt"]["trusted_parts"].clone()
    };
    let plain =
        "#include <stdlib.h>\n/*@ requires p == NULL || \\valid(p); */ int f(int *p) { return p != NULL && *p; }\n";
    assert_eq!(parts(plain, &[]), json!(["lean_form"]));
    for (body, expected) in [
        ("int x = 1; return x / x;", json!([])),
        ("int x = 1; void *p = &x; return *(int *)p;", json!(["casts"])),
        ("union { int i; char c; } u; u.i = 1; return 1 / u.i;", json!(["casts"])),
        ("return abs(-1);", json!(["casts", "libc"])),
        ("free(malloc(1)); return 0;", json!(["casts", "libc", "heap"])),
    ] {
        assert_eq!(
            parts(&format!("#include <stdlib.h>\nint f(void) {{ {body} }}\n"), &["--plain"]),
            expected,
            "{body}"
        );
    }
}

#[test]
fn a_cached_proof_rests_on_the_fingerprints() {
    let project = Project::new(&[("a.c", "int f(unsigned x) { return 9041 / (x % 7 + 1); }\n")]);
    let parts = |mode: &str| {
        project.check(&["a.c", "--level", "safety", "--detail", "full", "--cache", mode])["proof_receipt"]["trusted_parts"].clone()
    };
    assert_eq!(parts("Rebuild"), json!(["lean_form"]));
    assert_eq!(parts("Update"), json!(["fingerprints", "lean_form"]));
}

#[test]
fn a_precondition_that_nothing_meets_is_named() {
    let source = r"
/*@ requires 0 < x < 999 && 0 < y < 999 && 0 < z < 999 && x * x * x + y * y * y == z * z * z; assigns \nothing; */
void cubes(int x, int y, int z) {}
/*@ requires 0 < x < 999 && 0 < y < 999 && 0 < z < 999; assigns \nothing;
    behavior small: assumes \forall integer i; 0 <= i < x ==> i < 5; ensures x < 999;
    behavior cubes: assumes x * x * x + y * y * y == z * z * z; ensures x < 999; */
void cases(int x, int y, int z) {}
";
    let result = check(source, &[]);
    assert_proved(&result);
    let lines = result["not_checked"].as_array().unwrap().iter().filter_map(Value::as_str);
    let doubts: Vec<&str> = lines.filter_map(|line| line.strip_prefix("that the precondition of ")).collect();
    assert_eq!(doubts, ["cases can hold in behavior cubes", "cubes can hold"]);
}
