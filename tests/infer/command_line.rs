//! `check --infer`.

use crate::support::{Project, assert_proved};
use serde_json::json;

#[test]
fn the_command_line_infers_and_leaves_the_file_alone() {
    let name = "scalar-increment.c";
    let project = Project::of_fixtures(&[&format!("infer/programs/{name}")]);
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
    assert_eq!(result["verdict"], "safe", "{result}");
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
