//! The cache never changes a result: after each seeded edit, `check` with it agrees with `check` without it.

use crate::Random;
use crate::support::{Project, assert_proved};
use serde_json::{Value, json};

const HEADER: &str = "#define STEP 1\ntypedef int amount;\nenum { TOP = 100 };\nstruct box { int cells[4]; };\n\
    /*@ predicate small(integer x) = 0 <= x <= TOP;\n    logic integer twice(integer x) = 2 * x; */\n\
    /*@ requires small(x); assigns \\nothing; ensures \\result == x + 1; */\namount next(amount x);\n";

const SOURCE: &str = "#include \"lib.h\"\nconst int base = 3;\n\
    /*@ lemma grows: \\forall integer x; x >= 0 ==> twice(x) >= x; */\n\
    amount next(amount x) { return x + STEP; }\n\
    /*@ requires 0 <= x < 100; assigns \\nothing; ensures \\result == twice(x) + 2; */\n\
    int both(int x) { int y = next(x); return y + y; }\n\
    /*@ requires \\valid_read(b); assigns \\nothing; ensures \\result == b->cells[3]; */\n\
    int last(const struct box *b) { return b->cells[base]; }\n\
    /*@ assigns \\nothing; ensures \\result == 70000 + EXTRA; */\n\
    long wide(void) { long w = 35000; return w * 2 * 65536 / 65536; }\n";

/// A file, and two texts that take turns in it.
const EDITS: [(&str, &str, &str); 13] = [
    ("lib.c", "return y + y;", "return y + x;"),
    ("lib.c", "twice(x) + 2", "twice(x) + 3"),
    ("lib.c", "x + STEP;", "x - STEP;"),
    ("lib.c", "twice(x) >= x", "twice(x) > x"),
    ("lib.c", "base = 3", "base = 2"),
    ("lib.c", "#include \"lib.h\"\nconst", "#include \"lib.h\"\n\n\nconst"),
    ("lib.h", "== x + 1;", ">= x + 1;"),
    ("lib.h", "STEP 1", "STEP 2"),
    ("lib.h", "typedef int", "typedef _Bool"),
    ("lib.h", "TOP = 100", "TOP = 50"),
    ("lib.h", "cells[4]", "cells[3]"),
    ("lib.h", "= 2 * x;", "= 3 * x;"),
    ("lib.h", "0 <= x <= TOP", "1 <= x <= TOP"),
];

fn options() -> [Value; 4] {
    [
        json!({"defines": ["EXTRA=1"]}),
        json!({"machdep": "gcc_x86_32"}),
        json!({"provers": ["cvc4"]}),
        json!({"function": "both"}),
    ]
}

/// All that a result says, but for the cache and for which prover answered what.
fn essence(result: &Value) -> Value {
    let goals: Vec<_> = result["wp_goals"]
        .as_array()
        .unwrap()
        .iter()
        .map(|goal| json!([goal["id"], goal["file"], goal["line"], goal["status"] == "valid"]))
        .collect();
    let entries: Vec<_> = result["incomplete"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| json!([entry["file"], entry["line"], entry["clause"]]))
        .collect();
    json!([result["verdict"], entries, goals, result["eva_alarms"], result["proof_receipt"]["result_sha256"]])
}

fn cached(result: &Value, function: &str) -> Vec<bool> {
    let goals = result["wp_goals"].as_array().unwrap().iter().filter(|goal| goal["function"] == function);
    goals.map(|goal| goal["from_cache"].as_bool().unwrap()).collect()
}

fn arguments(extra: &Value, cache: &str) -> Value {
    let mut all = json!({"files": ["lib.c"], "defines": ["EXTRA=0"], "detail": "full", "timeout": 0.3, "cache": cache, "explain": false});
    all.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    all
}

#[test]
fn every_kind_of_edit_gives_the_same_result_with_and_without_the_cache() {
    let project = Project::new(&[("lib.h", HEADER), ("lib.c", SOURCE)]).with_own_cache();
    let (mut client, mut random, options) = (project.serve(&[]), Random::seeded(), options());
    assert_proved(&client.call("check", arguments(&json!({}), "Update")));
    let changes = EDITS.len() + options.len();
    // Each change alone against a cache full of proofs, then a few together.
    let mut rounds: Vec<Vec<usize>> = (0..changes).map(|change| vec![change]).collect();
    rounds.extend((0..4).map(|_| (0..3).map(|_| random.below(changes)).collect()));
    for round in rounds {
        project.write("lib.h", HEADER);
        project.write("lib.c", SOURCE);
        let mut extra = json!({});
        for &change in &round {
            match EDITS.get(change) {
                Some((file, old, new)) => project.write(file, project.read(file).replace(old, new)),
                None => {
                    extra.as_object_mut().unwrap().extend(options[change - EDITS.len()].as_object().unwrap().clone())
                }
            }
        }
        let (with, without) =
            (client.call("check", arguments(&extra, "Update")), client.call("check", arguments(&extra, "None")));
        assert_eq!(essence(&with), essence(&without), "after the changes {round:?}");
        if let [change] = round[..] {
            let is_harmless = change == 5 || change >= EDITS.len() + 2;
            assert_eq!(with["verdict"] == "proved", is_harmless, "after the change {change}: {}", with["incomplete"]);
        }
    }
}

#[test]
fn goals_say_truly_whether_they_come_from_the_cache() {
    let project = Project::new(&[("lib.h", HEADER), ("lib.c", SOURCE)]).with_own_cache();
    let check = |cache: &str| project.check(&["lib.c", "-DEXTRA=0", "--detail", "full", "--cache", cache]);
    assert_eq!(check("offline")["verdict"], "incomplete");
    assert!(!cached(&check("replay"), "both").contains(&true));
    assert!(!cached(&check("update"), "both").contains(&true));
    assert!(!cached(&check("update"), "both").contains(&false));
    assert_proved(&check("offline"));
    assert!(!cached(&check("rebuild"), "both").contains(&true));
    project.replace("lib.c", "return y + y;", "return 2 * y;");
    let edited = check("cleanup");
    assert!(cached(&edited, "both").contains(&false) && !cached(&edited, "last").contains(&false));
    let strict = project.check(&["lib.c", "-DEXTRA=0", "--detail", "full", "--require-complete"]);
    assert!(!cached(&strict, "last").contains(&true));
}
