//! What an id covers.

use crate::support::Project;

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
