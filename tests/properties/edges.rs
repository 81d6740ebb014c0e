//! Vacuity, refusals, scopes, injection, and what a proof may rest on.

use crate::support::{Project, assert_proved, codes, entry, generation};
use serde_json::{Value, json};

fn check(source: &str, flags: &[&str]) -> Value {
    Project::new(&[("a.c", source)]).check(&[&["a.c", "--timeout", "1"], flags].concat())
}

#[track_caller]
fn assert_unproved(result: &Value, name: &str, note: &str) {
    let property = result["properties"].as_array().unwrap().iter().find(|property| property["name"] == name).unwrap();
    assert_eq!(property["status"], "unproved", "{property:#}");
    assert!(property.to_string().contains(note), "{note:?}: {property:#}");
}

#[test]
fn a_property_that_says_nothing_is_vacuous() {
    let result = check(
        r"struct s { int x; };
          /*@ assigns \nothing; */ void touch(struct s *p) {}
          /*@ requires x > 0; assigns \nothing; */ int id(int x) { return x; }
          int main(void) { return 0; }
          /*@ meta \prop, \name(silent), \targets(id), \context(\calling), \false;
              relational never: \forall int x; x < 0 ==> \callpure(id, x) == 7;
              typestate \name(idle), \type(struct s), \initial(A), \final(A), \edge(A, touch, A); */",
        &[],
    );
    assert_eq!(codes(&result), ["VACUOUS_CONTRACT"; 3], "{result:#}");
    assert_unproved(&result, "silent", "no instance");
    assert_unproved(&result, "never", "premise");
    assert_unproved(&result, "idle", "no run");
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let result = check(
        r"int key, count; struct s { int x; };
          void opaque(void);
          volatile int port; int sample(void) { return port; }
          int next(void) { count = 1; opaque(); return count; }
          /*@ meta \prop, \name(misspelt), \targets(\ALL), \context(\writing), \tguard(\separated(\written, &kye));
              meta \prop, \name(unknown), \targets(\ALL), \context(\writing), \stored != &key;
              meta \prop, \name(frameless), \targets(\ALL), \context(\writing), \separated(\written, &key);
              meta \prop, \name(nobody), \targets(missing), \context(\writing), \true;
              relational twice: \callpure(sample) == \callpure(sample);
              relational impure: \callpure(next) == \callpure(next);
              typestate \name(objectless), \type(struct s), \initial(A), \final(A), \edge(A, next, A); */",
        &[],
    );
    assert_unproved(&result, "misspelt", "kye");
    assert_unproved(&result, "unknown", "stored");
    assert_unproved(&result, "frameless", "opaque has no body and no `assigns`");
    assert_unproved(&result, "nobody", "missing");
    assert_unproved(&result, "twice", "may give two");
    assert_unproved(&result, "impure", "writes nothing");
    assert_unproved(&result, "objectless", "takes no pointer");
    let flags = check(r"/*@ meta \prop, \name(n), \targets(\ALL), \context(\writing), \flags(proof), \true; */", &[]);
    assert!(entry(&flags, "LOAD_FAILED")["reason"].as_str().unwrap().contains("the flag proof"), "{flags:#}");
}

#[test]
fn a_proof_that_assumes_something_open_is_none() {
    let result = check(
        r"int key;
          /*@ requires \valid(p); */ void put(int *p) { /*@ assert p != &key; */ *p = 0; }
          /*@ assigns \nothing; */ int minus(int a, int b) { return a - b; }
          /*@ meta \prop, \name(integrity), \targets(put), \context(\writing), \separated(\written, &key);
              relational sign: \forall int a, b; a < b ==> \callpure(minus, a, b) < 0; */",
        &[],
    );
    assert_unproved(&result, "integrity", "assert p != &key");
    assert_unproved(&result, "sign", "a - b");
}

#[test]
fn an_open_relation_is_no_hypothesis() {
    let result = check(
        r"/*@ assigns \nothing; */ int id(int x) { return x; }
          /*@ relational first: \forall int x; \callpure(id, x) == 0;
              relational second: \forall int x; \callpure(id, x) >= 0; */",
        &[],
    );
    assert_eq!(codes(&result), ["PROPERTY_NOT_PROVED"; 2]);
}

#[test]
fn instances_outside_the_scope_are_neither_proved_nor_vacuous() {
    let source = r"int key;
        /*@ assigns \nothing; */ int honest(int meta) { /*@ assert meta == meta; */ return meta; }
        void rogue(void) { key = 0; }
        /*@ meta \prop, \name(integrity), \targets(\ALL), \context(\writing), \separated(\written, &key); */";
    let result = check(source, &["--function", "honest"]);
    assert_proved(&result);
    assert_unproved(&result, "integrity", "outside the scope of this check, in rogue");
}

#[test]
fn a_header_of_two_files_states_one_property() {
    let header = r"extern int key;
        /*@ meta \prop, \name(integrity), \targets(\ALL), \context(\writing), \separated(\written, &key); */";
    let project = Project::new(&[
        ("key.h", header),
        ("a.c", "#include \"key.h\"\nint key, other;\nvoid f(void) { other = 1; }"),
        ("b.c", "#include \"key.h\"\nvoid g(void) { key = 1; }"),
    ]);
    let result = project.check(&["a.c", "b.c", "--timeout", "1"]);
    assert_eq!(result["properties"].as_array().unwrap().len(), 1, "{result:#}");
    assert_eq!(result["properties"][0]["failures"][0]["file"], "b.c");
}

#[test]
fn injected_properties_are_checked_and_survive_a_reload() {
    let source = r"int key, other; struct s { int x; };
        /*@ assigns \nothing; */ int id(int x) { return x; }
        /*@ assigns \nothing; */ void flip(struct s *p) {}
        int main(void) { struct s a; flip(&a); flip(&a); other = 1; return 0; }";
    let project = Project::new(&[("a.c", source)]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    let texts = [
        r"meta \prop, \name(integrity), \targets(\ALL), \context(\writing), \separated(\written, &key);",
        r"relational \forall int x; \callpure(id, x) == x;",
        r"typestate \name(even), \type(struct s), \initial(A), \final(A), \edge(A, flip, B), \edge(B, flip, A);",
    ];
    let annotations = texts.map(|text| json!({"kind": "global", "acsl": text}));
    client.call("inject_all_annotations", json!({"function": "main", "annotations": annotations}));
    let statuses = |result: &Value| -> Vec<Value> {
        result["properties"].as_array().unwrap().iter().map(|property| property["status"].clone()).collect()
    };
    let result = client.call("check", json!({"timeout": 1}));
    assert_proved(&result);
    assert_eq!(statuses(&result), ["proved"; 3]);
    project.replace("a.c", "flip(&a); other = 1", "key = 1");
    assert_eq!(statuses(&client.call("check", json!({"timeout": 1}))), ["unproved", "proved", "unproved"]);
}

#[test]
fn a_property_reaches_sandboxes_receipts_and_reports() {
    let project = Project::new(&[("a.c", "int key, other;\nvoid f(void) { other = 1; }\nvoid g(void) { key = 1; }\n")]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["a.c"]}));
    let meta = r"meta \prop, \name(integrity), \targets(\ALL), \context(\writing), \separated(\written, &key);";
    client.call("inject_all_annotations", json!({"function": "f", "annotations": [{"kind": "global", "acsl": meta}]}));
    client.call("create_sandbox", json!({"function": "g"}));
    let run = client.call("run_wp", json!({"functions": ["s1:g"], "timeout": 1}));
    assert!(run["goals"].to_string().contains("integrity"), "{run:#}");

    client.call("patch_source", json!({"write": true}));
    let result = project.check(&["a.c", "--timeout", "1"]);
    let receipt: Value =
        serde_json::from_str(&project.read(result["proof_receipt"]["path"].as_str().unwrap())).unwrap();
    assert_eq!(receipt["properties"], json!([{"name": "integrity", "kind": "pervasive", "proved": false}]));
    for format in ["text", "sarif", "html"] {
        let output = project.run(&["check", "a.c", "--timeout", "1", "--format", format]);
        assert!(String::from_utf8_lossy(&output.stdout).contains("integrity"), "{format}");
    }
}

#[test]
fn a_faulty_automaton_is_named_with_its_line() {
    let project = Project::new(&[("a.c", "int main(void) { return 0; }"), ("a.ya", "%init: S;\nS: { CALL( } -> S;\n")]);
    // Frama-C 33 quotes numbered lines, where 25 gives a place.
    let line = if generation() == 25 { "a.ya:2" } else { "2 S: { CALL( }" };
    assert_unproved(&project.check(&["a.c", "--automaton", "a.ya"]), "a", line);
}

#[test]
fn an_automaton_is_read_with_any_line_ends_and_a_byte_order_mark() {
    let program = "void open(void) {}\nint main(void) { open(); return 0; }\n";
    let automaton = "%init: A;\nA: { CALL(open) } -> B\n | other -> A;\nB: -> B;\n";
    for text in [automaton.replace('\n', "\r\n"), automaton.replace('\n', "\r"), format!("\u{FEFF}{automaton}")] {
        let project = Project::new(&[("a.c", program), ("a.ya", &text)]);
        let result = project.check(&["a.c", "--automaton", "a.ya", "--level", "program"]);
        assert_eq!(result["verdict"], "safe_from_entry", "{result:#}");
    }
}
