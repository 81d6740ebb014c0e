use crate::support::{Client, Project, assert_proved};
use crate::{assert_all_valid, inject, load, sandbox};
use serde_json::{Value, json};

fn clauses(kind: &str, texts: &[&str]) -> Vec<Value> {
    texts.iter().map(|acsl| json!({"kind": kind, "acsl": acsl})).collect()
}

fn write_back(client: &mut Client, name: &str) {
    assert_all_valid(client, name);
    assert_eq!(client.call("patch_source", json!({"sandbox_name": name, "write": true}))["written"], true);
}

fn confirm(project: &Project, client: &mut Client, file: &str) {
    let result = client.call("check", json!({"detail": "full"}));
    assert_proved(&result);
    assert_eq!(result["proof_receipt"]["subject"]["annotations"], json!([]));
    project.assert_plain_wp_proves(&[file]);
}

#[test]
fn a_binary_search() {
    let source = "int find(const int *a, int n, int key) {\n\tint lo = 0, hi = n - 1;\n\twhile (lo <= hi) {\n\t\tint mid = lo + (hi - lo) / 2;\n\
                  \t\tif (a[mid] == key) return mid;\n\t\tif (a[mid] < key) lo = mid + 1;\n\t\telse hi = mid - 1;\n\t}\n\treturn -1;\n}\n";
    let project = Project::new(&[("find.c", source)]);
    let mut client = project.serve(&[]);
    load(&mut client, &["find.c"]);
    let name = sandbox(&mut client, "find");
    let requires = clauses(
        "requires",
        &["n >= 0 && \\valid_read(a + (0 .. n - 1))", "\\forall integer i, j; 0 <= i <= j < n ==> a[i] <= a[j]"],
    );
    let ensures = clauses(
        "ensures",
        &[
            "-1 <= \\result < n",
            "\\result >= 0 ==> a[\\result] == key",
            "\\result < 0 ==> \\forall integer k; 0 <= k < n ==> a[k] != key",
        ],
    );
    inject(&mut client, &name, json!([requires, ensures, clauses("assigns", &["\\nothing"])].concat()));
    let invariants = [
        "0 <= lo",
        "hi < n",
        "lo <= hi",
        "lo == 0",
        // Plain WP on Frama-C 33 does not prove their quantified forms.
        "lo > 0 ==> a[lo - 1] < key",
        "hi < n - 1 ==> a[hi + 1] > key",
        "lo <= hi + 1",
    ];
    let candidates =
        json!([{"kind": "loop", "line": 3, "invariants": invariants, "assigns": ["lo", "hi"], "variant": "hi - lo"}]);
    let sifted = client
        .call("inject_all_annotations", json!({"sandbox_name": name, "annotations": candidates, "keep": "provable"}));
    let gone: Vec<_> = sifted["failures"]
        .as_array()
        .unwrap()
        .iter()
        .map(|failure| (failure["path"].as_str().unwrap(), failure["reason"].as_str().unwrap()))
        .collect();
    assert_eq!(
        gone.iter().map(|(path, _)| *path).collect::<Vec<_>>(),
        ["annotations[0].invariants[2]", "annotations[0].invariants[3]"],
        "{sifted:#}"
    );
    assert!(gone[0].1.contains("at loop entry") && gone[1].1.contains("preserved"), "{gone:?}");
    write_back(&mut client, &name);
    assert!(
        project
            .read("find.c")
            .contains("\tint lo = 0, hi = n - 1;\n\t/*@ loop invariant 0 <= lo;\n\t    loop invariant hi < n;")
    );
    confirm(&project, &mut client, "find.c");
}

#[test]
fn a_ring_buffer_with_a_header() {
    let header = "#ifndef RING_H\n#define RING_H\n#define SLOTS 8\nstruct ring { int data[SLOTS]; int head, count; };\n\n\
                  // Needs room.\nvoid push(struct ring *ring, int value);\nint pop(struct ring *r);\n#endif\n";
    let source = "#include \"ring.h\"\n\nvoid push(struct ring *r, int v) {\n  r->data[(r->head + r->count) % SLOTS] = v;\n  r->count++;\n}\n\n\
                  int pop(struct ring *r) {\n  int v = r->data[r->head];\n  r->head = (r->head + 1) % SLOTS;\n  r->count--;\n  return v;\n}\n";
    let project = Project::new(&[("ring.h", header), ("ring.c", source)]);
    let mut client = project.serve(&[]);
    load(&mut client, &["ring.c"]);
    let (push, pop) = (sandbox(&mut client, "push"), sandbox(&mut client, "pop"));
    let sane = clauses(
        "global",
        &["predicate sane(struct ring *r) =\n  \\valid(r) && 0 <= r->head < SLOTS && 0 <= r->count <= SLOTS;"],
    );
    let of_push = [
        sane.clone(),
        clauses("requires", &["sane(r) && r->count < SLOTS"]),
        clauses("assigns", &["r->count, r->data[(r->head + r->count) % SLOTS]"]),
        clauses("ensures", &["r->count == \\old(r->count) + 1", "r->data[(r->head + \\old(r->count)) % SLOTS] == v"]),
    ];
    let of_pop = [
        sane,
        clauses("requires", &["sane(r) && r->count > 0"]),
        clauses("assigns", &["r->count, r->head"]),
        clauses(
            "ensures",
            &[
                "sane(r) && r->count == \\old(r->count) - 1",
                "r->head == (\\old(r->head) + 1) % SLOTS",
                "\\result == r->data[\\old(r->head)]",
            ],
        ),
    ];
    inject(&mut client, &push, json!(of_push.concat()));
    inject(&mut client, &pop, json!(of_pop.concat()));
    write_back(&mut client, &push);
    write_back(&mut client, &pop);
    assert_eq!(project.read("ring.c"), source);
    let written = project.read("ring.h");
    assert_eq!(written.matches("predicate sane").count(), 1, "{written}");
    assert!(
        written.contains("// Needs room.\n/*@ requires sane(ring) && ring->count < SLOTS;")
            && written.contains("% SLOTS] == value; */\nvoid push"),
        "{written}"
    );
    confirm(&project, &mut client, "ring.c");
}

#[test]
fn a_proof_that_needs_a_ghost_lemma_function() {
    let project = Project::new(&[("odd.c", "int triple(int n) {\n  return 3 * n;\n}\n")]);
    let mut client = project.serve(&[]);
    load(&mut client, &["odd.c"]);
    let name = sandbox(&mut client, "triple");
    // The induction needs a stronger statement, for any `sum`.
    let definition =
        clauses("global", &["logic integer threes(integer n, integer sum) = n <= 0 ? sum : threes(n - 1, sum + 3);"]);
    inject(
        &mut client,
        &name,
        json!(
            [
                definition,
                clauses("requires", &["0 <= n <= 100000"]),
                clauses("assigns", &["\\nothing"]),
                clauses("ensures", &["\\result == threes(n, 0)"])
            ]
            .concat()
        ),
    );
    let open = client.call("run_wp", json!({"functions": [name], "timeout": 0.5}));
    assert_eq!(open["goals"][0]["clause"], "ensures \\result == threes(n, 0)");
    let lemma = json!({"kind": "ghost_lemma_function", "name": "unroll", "param": "k", "requires": "k >= 0", "decreases": "k", "assigns": "\\nothing", "ensures": "\\forall integer sum; threes(k, sum) == sum + 3 * k"});
    inject(
        &mut client,
        &name,
        json!([{"kind": "ghost_stmt", "line": 2, "op": "call", "name": "unroll", "expr": "n"}, lemma]),
    );
    assert_proved(&client.call("check", json!({"function": name})));
    write_back(&mut client, &name);
    confirm(&project, &mut client, "odd.c");
}
