//! `check --infer`.

use crate::support::{Project, assert_proved, codes};
use serde_json::json;

#[test]
fn the_command_line_infers_and_leaves_the_file_alone() {
    let name = "scalar-increment.c";
    let project = Project::of_fixtures(&[&format!("infer/programs/{name}")]);
    assert_eq!(codes(&project.check(&[name, "--infer"])), ["ASSUMED_PRECONDITION"]);
    project.replace(name, "int next(int x)", "static int next(int x)");
    let before = project.read(name);
    let result = project.check(&[name, "--infer"]);
    assert_proved(&result);
    assert_eq!(result["inferred"]["contracts"]["next"]["ensures"], json!(["\\result == x + 1"]));
    assert_eq!(project.read(name), before);
    assert_eq!(project.check(&[name])["verdict"], "incomplete");
}

const LIBRARY: &str = "
int table[8];
int entry_at(int i) { return table[i]; }
void clear(int *a, int n) { for (int i = 0; i < n; i++) a[i] = 0; }
";

#[test]
fn at_the_level_safety_each_public_function_gets_a_precondition_to_review() {
    let project = Project::new(&[("library.c", LIBRARY)]);
    let result = project.check(&["library.c", "--infer", "--level", "safety"]);
    assert_eq!(codes(&result), ["ASSUMED_PRECONDITION"; 2], "{result}");
    let expected = json!([
        {"function": "entry_at", "requires": ["0 <= i <= 7"]},
        {"function": "clear", "requires": ["\\valid(a + (0 .. n - 1))"]},
    ]);
    assert_eq!(result["inferred_preconditions"], expected);
    assert_eq!(project.check(&["library.c", "--infer", "--timeout", "0.3"])["verdict"], "incomplete");
}

#[test]
fn no_precondition_excuses_main_or_a_fault_on_every_input() {
    let sources = [
        "int table[8];\nint main(int argc, char **argv) { return table[argc]; }\n",
        "int table[8];\nint last(int i) { return table[8] + i; }\n",
        "int table[8];\nint at(int i) { return table[i]; }\nint main(void) { return at(8); }\n",
    ];
    for source in sources {
        let project = Project::new(&[("a.c", source)]);
        let result = project.check(&["a.c", "--infer", "--level", "safety", "--timeout", "0.3"]);
        assert_eq!(result["verdict"], "incomplete", "{source}: {result}");
    }
}

const POINTS: &str = "
struct point { int x, y; };
void clear(struct point *p, int n) { for (int i = 0; i < n; i++) { p[i].x = 0; p[i].y = 0; } }
void flatten(struct point *p, int n) { for (int i = 0; i < n; i++) p[i].y = 0; }
";

#[test]
fn a_frame_names_whole_structures_only_if_every_member_is_written() {
    let result = Project::new(&[("points.c", POINTS)]).check(&["points.c", "--infer", "--level", "safety"]);
    assert_eq!(codes(&result), ["ASSUMED_PRECONDITION"; 2], "{result}");
    assert_eq!(result["inferred"]["contracts"]["clear"]["assigns"], "p[0 .. n - 1]");
    assert_eq!(result["inferred"]["contracts"]["flatten"]["assigns"], "p[0 .. n - 1].y");
}

/// Inference takes the two pointers to be apart, and the contract does not say so.
const MAY_OVERLAP: &str = r"
/*@ requires \valid(a + (0 .. 9)) && \valid(n) && 0 <= *n <= 10; */
void fill(int *a, int *n) { for (int i = 0; i < *n; i++) a[i] = 99; }
";

#[test]
fn a_guess_that_fails_is_dropped_and_the_verdict_is_without_it() {
    let project = Project::new(&[("a.c", MAY_OVERLAP)]);
    let result = project.check(&["a.c", "--infer", "--timeout", "0.3", "--no-explain", "--detail", "full"]);
    assert_eq!(result["verdict"], "incomplete");
    let gaps = result["inferred"]["not_inferred"].as_array().unwrap();
    assert!(gaps.iter().any(|gap| gap["reason"].as_str().unwrap().starts_with("not proved")), "{result}");
    let is_open_guess = |goal: &&serde_json::Value| goal["kind"] == "loop_invariant" && goal["status"] != "valid";
    assert_eq!(result["wp_goals"].as_array().unwrap().iter().find(is_open_guess), None);
}
