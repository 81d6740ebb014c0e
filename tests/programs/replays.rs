//! Each witness of a fixture fails under GCC's sanitizers, from the file that `--write-replay` writes.

use crate::bench::with_bench;
use crate::kinds;
use crate::program::Program;
use crate::support::{Project, is_long_run};
use crate::trial;
use libtest_mimic::Trial;
use serde_json::Value;
use std::path::Path;
use std::process::Command;

/// The faults that they see.
const SANITIZED: &[&str] = &[
    "assert",
    "division_by_zero",
    "float_to_int",
    "free",
    "index_bound",
    "mem_access",
    "pointer_alignment",
    "shift",
    "signed_overflow",
];

const GCC: &[&str] = &[
    "-w",
    "-I.",
    "-Ishim",
    "-fsanitize=address,undefined,float-cast-overflow,bounds-strict",
    "-fno-sanitize-recover=all",
    "-oreplay",
];

const BUILTINS: &str = "#include <stddef.h>
int Frama_C_interval(int, int);
void Frama_C_make_unknown(char *, size_t);
";

fn assert_fails(project: &Project, replay: &Path) {
    let built = Command::new("gcc").current_dir(project.path("")).args(GCC).arg(replay).arg("-lm").output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let ran = Command::new(project.path("replay"))
        .env("ASAN_OPTIONS", "detect_leaks=0:symbolize=0:detect_stack_use_after_return=1")
        .output()
        .unwrap();
    assert!(!ran.status.success(), "it does not fail:\n{}", std::fs::read_to_string(replay).unwrap());
}

/// Gives how many replays it ran.
fn replay(project: &Project, program: &Program) -> usize {
    let is_at_program = program.words("flags").contains(&"program");
    let mut args = kinds::files(program);
    args.extend(["--want", "runs", "--write-replay", "replays", "--detail", "full", "--level"]);
    args.push(if is_at_program { "program" } else { "safety" });
    let _ = std::fs::remove_dir_all(project.path("replays"));
    project.write("shim/__fc_builtin.h", BUILTINS);
    let result = project.check(&args);
    let is_seen = |entry: &&Value| SANITIZED.iter().any(|kind| entry["alarm_kind"] == *kind);
    let seen: Vec<&Value> = result["incomplete"].as_array().unwrap().iter().filter(is_seen).collect();
    let is_of = |path: &Path, entry: &Value| {
        let text = std::fs::read_to_string(path).unwrap();
        text.contains(entry["reason"].as_str().unwrap()) && !text.contains("#warning")
    };
    let paths = std::fs::read_dir(project.path("replays")).into_iter().flatten().map(|file| file.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| seen.iter().any(|entry| is_of(path, entry))).collect();
    paths.iter().for_each(|path| assert_fails(project, path));
    paths.len()
}

/// Those for the host, which need no flag but their level.
fn is_plain(program: &Program) -> bool {
    let is_harmless =
        |flag: &&str| !flag.starts_with('-') || ["--level", "--timeout", "--want", "--infer"].contains(flag);
    program.header("unsanitized").is_none()
        && program.words("flags").iter().all(is_harmless)
        && program.header("expect").is_some_and(|it| it.starts_with(char::is_uppercase))
}

pub fn trials() -> Vec<Trial> {
    let is_sampled =
        |program: &Program| is_long_run() || ["/runs", "/faults"].iter().any(|it| program.folder.ends_with(it));
    let programs: Vec<Program> = kinds::all().into_iter().filter(|it| is_plain(it) && is_sampled(it)).collect();
    vec![trial("replays".into(), move || {
        let mut count = 0;
        for program in &programs {
            println!("{}", program.path());
            with_bench(&program.folder, |bench| count += replay(&bench.project, program));
        }
        println!("{count} replays fail");
        assert!(count >= 15, "only {count} were run");
    })]
}
