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
