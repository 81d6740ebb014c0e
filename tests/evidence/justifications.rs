//! What an id covers, and what becomes of release 1's.

use crate::support::{Project, assert_proved, codes, fixture};
use serde_json::{Value, json};

const PROGRAM: &str = r#"struct reading { int value; };
const unsigned divisor = 2;
/*@ predicate is_small(integer x) = x < 100; */
/*@ axiomatic A { logic integer k reads \nothing; axiom bounded: is_small(k); } */
/*@ requires \valid_read(r); assigns \nothing; ensures \result == r->value; */
int sense(const struct reading *r);
/*@ assigns \nothing; */
static unsigned inner(unsigned n) { return n / divisor; }
/*@ assigns \nothing; */
unsigned step(unsigned n) { return inner(n); }
/*@ requires n < 50; assigns \nothing; */
void drain(unsigned n) {
  //@ loop assigns n;
  while (n) n = step(n);
}
/*@ requires \valid_read(r); assigns \nothing; */
int sample(const struct reading *r) {
  int x = sense(r);
  //@ admit x != 0;
  return x;
}
/*@ assigns \nothing; */
int unrelated(void) { return 7; }
"#;

fn ids(project: &Project, flags: &[&str]) -> Vec<String> {
    let result = project.check(&[&["a.c", "--want", "wp", "--timeout", "0.5", "--no-explain"], flags].concat());
    let entries = result["incomplete"].as_array().unwrap().iter();
    entries.filter_map(|entry| Some(entry["id"].as_str()?.to_owned())).collect()
}

#[test]
fn an_id_lapses_with_what_its_reason_could_rest_on_and_with_nothing_else() {
    const AXIOM: &str = "ASSUMED_VALID";
    const CALLEE: &str = "ASSUMED_CALLEE_CONTRACT";
    const LOOP: &str = "TERMINATION_NOT_PROVED";
    const ADMIT: &str = "ADMITTED";
    let project = Project::new(&[("a.c", PROGRAM)]);
    let before = ids(&project, &[]);
    assert_eq!(before.len(), 4, "{before:?}");
    let lapsed = |after: Vec<String>| -> Vec<&str> {
        before.iter().filter(|id| !after.contains(id)).map(|id| id.split(':').next().unwrap()).collect()
    };
    let edits: [(&str, &str, &[&str]); 9] = [
        ("struct reading {", "\n\n// moved\nint added;\nstruct reading {", &[]),
        ("return 7", "return 8", &[]),
        ("//@ loop assigns n;", "/*@ loop invariant n >= 0; loop assigns n; */", &[]),
        ("n / divisor", "n % divisor", &[LOOP]),
        ("divisor = 2", "divisor = 1", &[LOOP]),
        ("n < 50", "n < 60", &[LOOP]),
        ("x = sense(r)", "x = sense(r) & 1", &[ADMIT]),
        ("int value;", "short value;", &[CALLEE, ADMIT]),
        ("x < 100", "x < 1", &[AXIOM, LOOP, ADMIT]),
    ];
    for (old, new, expected) in edits {
        project.write("a.c", PROGRAM);
        project.replace("a.c", old, new);
        assert_eq!(lapsed(ids(&project, &[])), expected, "{new}");
    }
    project.write("a.c", PROGRAM);
    assert_eq!(lapsed(ids(&project, &["--machdep", "gcc_x86_32"])), [AXIOM, LOOP, ADMIT]);
    assert!(ids(&project, &["--function", "drain"]).iter().all(|id| before.contains(id)));
}

#[test]
fn entries_that_are_alike_have_ids_of_their_own() {
    let source = "#include <stdlib.h>\n/*@ requires x > 0; assigns \\nothing; */\nint f(int x, int y) {\n\
        //@ admit x > 0;\nif (x < 0) y = 0;\nif (y == 4) y = 3;\nif (y == 5) exit(1);\n\
        //@ admit x > 0;\nif (x < 0) y = 0;\nif (y == 6) exit(1);\nreturn y;\n}\n";
    let mut all = ids(&Project::new(&[("a.c", source)]), &[]);
    all.sort();
    all.dedup();
    for code in ["ADMITTED", "PROPERTY_DEAD", "MAY_EXIT"] {
        assert_eq!(all.iter().filter(|id| id.starts_with(code)).count(), 2, "{code}: {all:?}");
    }
}

fn of_release_1() -> Project {
    let read = |name| std::fs::read_to_string(fixture(&format!("evidence/release-1/{name}"))).unwrap();
    Project::new(&[("driver.c", &read("driver.c")), ("old.json", &read("justifications.json"))])
}

#[test]
fn an_id_of_release_1_is_reported_with_its_replacement() {
    let project = of_release_1();
    let result = project.check(&["driver.c", "--justify", "old.json", "--receipt", "receipt.json"]);
    let justified = result["justified"].as_array().unwrap();
    let is_replaced = |entry: &Value| project.read("old.json").contains(entry["replaces"].as_str().unwrap());
    assert!(justified.len() == 5 && justified.iter().all(is_replaced), "{justified:#?}");
    let text = project.run(&["check", "driver.c", "--justify", "old.json", "--format", "text"]).stdout;
    let advice = format!("replace it by {}", justified[0]["id"].as_str().unwrap());
    assert!(String::from_utf8(text).unwrap().contains(&advice));

    let renewed: Vec<_> = justified.iter().map(|it| json!({"id": it["id"], "reason": it["justification"]})).collect();
    project.write("new.json", json!(renewed).to_string());
    let result = project.check(&["driver.c", "--justify", "new.json"]);
    assert_proved(&result);
    assert!(!result["justified"].to_string().contains("replaces"));
    assert_eq!(crate::audit::audit(&project, &["receipt.json"]).0, Some(0));
    assert_eq!(crate::audit::audit(&project, &["receipt.json", "--justify", "new.json"]).0, Some(0));
}

#[test]
fn an_id_of_release_1_that_fits_two_entries_lifts_neither() {
    let project = of_release_1();
    project.replace("driver.c", "  return x >> 1;", "  x = x - 1;\n  //@ admit x >= 0;\n  return x >> 1;");
    let result = project.check(&["driver.c", "--justify", "old.json"]);
    assert_eq!(codes(&result), ["ADMITTED", "ADMITTED"]);
    assert!(result["incomplete"][0]["hint"].as_str().unwrap().contains("fits 2 entries"));
    assert_eq!(result["unused_justifications"], json!(["ADMITTED:339f35526afb33df"]));
}
