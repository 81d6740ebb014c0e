//! The executor's libc against the real one.

use crate::support::Project;
use crate::{ALONE, PROGRAM};
use std::process::Command;

#[test]
fn what_glibc_computes_the_executor_computes() {
    let project = Project::new(&[("a.c", include_str!("libc.c")), ("end.c", "void reach_error(void) {}\n")]);
    let flags = ["-fno-builtin", "a.c", "end.c", "-lm", "-onative"];
    let built = Command::new("gcc").current_dir(project.path("")).args(flags).output().unwrap();
    assert!(built.status.success(), "{built:?}");
    assert!(Command::new(project.path("native")).status().unwrap().success());

    let result = project.check(&[&["a.c"], PROGRAM, ALONE].concat());
    assert_eq!(result["incomplete"][0]["reason"], "reach_error is called", "{result:#}");
}
