//! Pervasive, relational, typestate and temporal properties, through `check`.
//!
//! Each fixture holds its property as it stands. With `BROKEN` defined it does not, and fails at the line marked
//! `// fails`.

mod edges;
mod installed;
mod manual;
#[path = "../support/mod.rs"]
mod support;

use serde_json::Value;
use support::{Project, codes, fixture};

/// Checks one version of a fixture, with the headers and automata beside it.
fn check_fixture(kind: &str, name: &str, broken: bool, flags: &[&str]) -> (Value, u64) {
    let directory = fixture("properties").join(kind);
    let project = Project::new(&[]);
    for path in std::fs::read_dir(&directory).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension != "c") {
            project.write(path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
        }
    }
    let file = format!("{name}.c");
    let text = std::fs::read_to_string(directory.join(&file)).unwrap();
    let line = text.lines().position(|line| line.ends_with("// fails")).unwrap() as u64 + 1;
    // The definition takes the place of the opening comment, so that lines keep their numbers.
    project.write(&file, if broken { format!("#define BROKEN\n{}", text.split_once('\n').unwrap().1) } else { text });
    (project.check(&[&[file.as_str(), "--timeout", "1"], flags].concat()), line)
}

/// `others` are the codes that the program raises whatever its property says.
fn judge_pair(kind: &str, name: &str, flags: &[&str], says: &str, others: &[&str]) {
    let (holding, _) = check_fixture(kind, name, false, flags);
    let property = &holding["properties"][0];
    assert_eq!((&property["kind"], &property["status"]), (&kind.into(), &"proved".into()), "{holding:#}");
    assert!(property["instances"].as_u64().unwrap() > 0);
    assert!(codes(&holding).iter().all(|code| others.contains(code)), "{:#}", holding["incomplete"]);

    let (broken, line) = check_fixture(kind, name, true, flags);
    let property = &broken["properties"][0];
    assert_eq!(property["status"], "unproved", "{broken:#}");
    let is_expected = |failure: &Value| {
        failure["file"] == format!("{name}.c")
            && failure["line"] == line
            && failure["reason"].as_str().unwrap().contains(says)
    };
    assert!(property["failures"].as_array().unwrap().iter().any(is_expected), "line {line}, {says:?}: {property:#}");
    assert!(codes(&broken).contains(&"PROPERTY_NOT_PROVED"));
}

macro_rules! pairs {
    ($kind:ident: $($name:ident $flags:expr, $says:expr, $others:expr;)*) => {
        mod $kind {
            use super::*;
            $(#[test]
            fn $name() {
                judge_pair(stringify!($kind), stringify!($name), $flags, $says, $others);
            })*
        }
    };
}

const NONE: &[&str] = &[];
const BODILESS: &[&str] = &["ASSUMED_CALLEE_CONTRACT"];
/// WP's typed memory proves memcpy's preconditions only on `char`.
const OPEN_GOALS: &[&str] = &["GOAL_NOT_VALID", "PROVER_TIMEOUT"];
const SESSION: &[&str] = &["--automaton", "session.ya"];

pairs! { pervasive:
    key_integrity NONE, "clear writes *out", NONE;
    key_confidentiality NONE, "reads store", NONE;
    memcpy_write NONE, "calls memcpy, which writes", NONE;
    memcpy_read NONE, "calls memcpy, which reads", OPEN_GOALS;
    overflow NONE, "calls memcpy, which writes", OPEN_GOALS;
    call_result NONE, "step writes level", NONE;
    calling NONE, "handle calls wipe", NONE;
    precond NONE, "last calls get", NONE;
    postcond NONE, "work returns", NONE;
    weak_invariant NONE, "main starts", NONE;
    strong_invariant NONE, "slide writes low", NONE;
    before_after NONE, "bump writes counter", NONE;
}

pairs! { relational:
    monotonic NONE, "clamp", NONE;
    transitive NONE, "compare", NONE;
    antisymmetric_loop NONE, "compare", NONE;
    branch_leak NONE, "serve", NONE;
    pointers NONE, "is_solvent", NONE;
    inverse NONE, "decode", NONE;
    depth NONE, "twice", NONE;
    bodiless_helper NONE, "same", BODILESS;
    constant_table NONE, "weigh", NONE;
}

pairs! { typestate:
    closed_dirty NONE, "calls file_close on &f: the object is in state Dirty", NONE;
    two_objects NONE, "is in state Closed, from which file_close has no edge", NONE;
    helper NONE, "state Closed, from which file_write has no edge", NONE;
    early_return NONE, "ends the life of f: the object is in state Writing", NONE;
    global_array NONE, "ends the life of table", NONE;
    heap NONE, "frees p: the object is in state Open", &["ASSUMED_CALLEE_CONTRACT", "GOAL_NOT_VALID", "PROVER_TIMEOUT", "TERMINATION_NOT_PROVED", "ALARM_NOT_VALID"];
    contracts NONE, "copy calls file_close on &to", NONE;
    library_scope NONE, "ends the life of f", NONE;
}

pairs! { temporal:
    read_after_logout SESSION, "main calls read_data: in state Out", NONE;
    acceptance SESSION, "In", NONE;
    flag SESSION, "main calls read_data: in state", NONE;
    bodiless SESSION, "main calls read_data: in state Out", BODILESS;
    false_claim SESSION, "main calls read_data: in state Out", &["UNPROVED_ASSUMPTION"];
    pointer_call SESSION, "main calls read_data: in state Out", &["INDIRECT_CALL"];
    guards &["--automaton", "checked.ya"], "main calls boot: in state", NONE;
}
