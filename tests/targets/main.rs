//! The target that a compilation database or `machdep` gives, with no cross compiler at hand.

#[path = "../support/mod.rs"]
mod support;

use serde_json::{Value, json};
use support::*;

const EMPTY: &str = "/*@ assigns \\nothing; */\nvoid f(void) {}\n";
const PRODUCT: &str = "/*@ assigns \\nothing; */\nlong product(int a, int b) { return (long)a * b; }\n";

fn project(source: &str, commands: &[&str]) -> Project {
    let entry = |command: &&str| json!({"directory": ".", "file": "a.c", "command": format!("{command} -c a.c")});
    let database = Value::from_iter(commands.iter().map(entry)).to_string();
    Project::new(&[("a.c", source), ("compile_commands.json", &database)])
}

fn check(project: &Project, flags: &[&str]) -> Value {
    project.check(&[&["--compilation-database", ".", "--timeout", "1"], flags].concat())
}

fn reasons(result: &Value) -> Vec<&str> {
    let entries = result["incomplete"].as_array().unwrap().iter().filter(|entry| entry["code"] == "UNSOUND_WARNING");
    entries.map(|entry| entry["reason"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_blocked(result: &Value, parts: &[&str]) {
    let reasons = reasons(result);
    assert_eq!(reasons.len(), parts.len(), "{result}");
    parts.iter().for_each(|part| assert!(reasons.iter().any(|reason| reason.contains(part)), "{part}: {result}"));
}

#[test]
fn the_compilers_name_chooses_the_machine_and_a_warm_cache_does_not_hide_it() {
    let project = project(PRODUCT, &["ccache /usr/bin/x86_64-linux-gnu-gcc -O2 -Wall -g -fPIC -std=c99"]);
    let result = check(&project, &[]);
    assert_proved(&result);
    assert_eq!(result["target"]["dialect"], "c99");
    project.replace("compile_commands.json", "x86_64-linux-gnu-gcc", "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb");
    let result = check(&project, &["--receipt", "receipt.json"]);
    assert!(result["incomplete"].to_string().contains("signed_overflow") && reasons(&result).is_empty(), "{result}");
    let target = json!({"machine": "arm32, bare metal, short enums", "dialect": "c99", "from": "compilation_database"});
    let receipt: Value = serde_json::from_str(&project.read("receipt.json")).unwrap();
    assert_eq!((&result["target"], &receipt["subject"]["target"]), (&target, &target));
}

#[test]
fn a_reload_follows_the_database_to_another_machine() {
    let source =
        "enum e { A };\n/*@ assigns \\nothing; ensures \\result == 4; */\nint f(void) { return sizeof(enum e); }\n";
    let project = project(source, &["arm-none-eabi-gcc -fno-short-enums"]);
    let mut client = project.serve(&[]);
    let arguments = json!({"compilation_database": ".", "timeout": 1});
    assert_proved(&client.call("check", arguments.clone()));
    project.replace("compile_commands.json", "-fno-short-enums", "");
    entry(&client.call("check", arguments), "GOAL_NOT_VALID");
}

#[test]
fn flags_for_characters_enums_dialect_and_optimisation_are_followed() {
    let source = "#include <limits.h>\n#include <stddef.h>\nenum e { A };\n\
        #if __STDC_VERSION__ != 199901L || !defined __OPTIMIZE_SIZE__ || !defined __STRICT_ANSI__ || defined linux\n\
        #error dialect\n#endif\n\
        /*@ assigns \\nothing; ensures \\result == CHAR_MAX == 255 && sizeof(enum e) == 1 && sizeof(wchar_t) == 2; */\n\
        int f(void) { char c = -1; return c; }\n";
    for compiler in ["gcc", "clang --target=riscv32-unknown-elf"] {
        let command = format!("{compiler} -std=c99 -Os -funsigned-char -fshort-enums -fshort-wchar");
        assert_proved(&check(&project(source, &[&command]), &[]));
    }
}

#[test]
fn fwrapv_defines_overflow_but_not_that_of_a_division() {
    let next =
        "/*@ assigns \\nothing; ensures x == 2147483647 ==> \\result < 0; */\nint next(int x) { return x + 1; }\n";
    let project = project(next, &["gcc -fwrapv"]);
    assert_proved(&check(&project, &[]));
    let wrong = "/*@ assigns \\nothing; ensures \\result > x; */\nint more(int x) { return x + 1; }\n\
        /*@ requires b != 0; assigns \\nothing; */\nint ratio(int a, int b) { return a / b; }\n\
        /*@ requires b != 0; assigns \\nothing; */\nint rest(int a, int b) { return a % b; }\n";
    project.write("a.c", wrong);
    let result = check(&project, &[]);
    for name in ["more", "ratio", "rest"] {
        assert!(result["incomplete"].as_array().unwrap().iter().any(|entry| entry["function"] == name), "{result}");
    }
}

#[test]
fn what_cannot_be_followed_blocks_by_name_and_can_be_justified() {
    let project = project(EMPTY, &["xtensa-esp32-elf-gcc -ffast-math -fplugin=./ran.so -mnew-thing -Wall"]);
    let result = check(&project, &[]);
    assert_blocked(&result, &["xtensa-esp32-elf", "-ffast-math", "-fplugin", "-mnew-thing"]);
    let lifted =
        result["incomplete"].as_array().unwrap().iter().map(|entry| json!({"id": entry["id"], "reason": "seen"}));
    project.write("justify.json", Value::from_iter(lifted).to_string());
    assert_proved(&check(&project, &["--justify", "justify.json"]));
}

#[test]
fn a_machdep_that_contradicts_the_database_blocks() {
    for (command, machdep) in
        [("gcc -m32", "gcc_x86_64"), ("arm-none-eabi-gcc", "aarch64"), ("arm-none-eabi-gcc", "ppc_32")]
    {
        assert_blocked(&check(&project(EMPTY, &[command]), &["--machdep", machdep]), &["contradicts"]);
    }
    assert_proved(&check(&project(EMPTY, &["gcc -m32"]), &["--machdep", "x86_32"]));
}

#[test]
fn two_entries_block_only_when_they_differ_in_what_the_code_can_see() {
    assert_blocked(&check(&project(EMPTY, &["gcc -DN=1", "gcc -DN=2"]), &[]), &["-DN=1 -DN=2"]);
    let project = project(EMPTY, &["gcc -o static.o", "gcc -g -o again.o", "gcc -fPIC -Da_EXPORTS -o shared.o"]);
    assert_proved(&check(&project, &[]));
    project.write("a.c", format!("#ifdef a_EXPORTS\nint g;\n#endif\n{EMPTY}"));
    assert_blocked(&check(&project, &[]), &["a_EXPORTS"]);
}

#[test]
fn a_missing_file_and_a_second_machine_block_and_an_unrelated_broken_entry_does_not() {
    let project = project(EMPTY, &[]);
    let database = json!([
        {"directory": ".", "file": "a.c", "command": "gcc -c a.c"},
        {"directory": ".", "file": "b.c", "command": "gcc -funsigned-char -c b.c"},
        {"directory": ".", "file": "broken.c", "command": "gcc @absent -c broken.c"},
        {"directory": ".", "file": "odd.c", "arguments": ["iccarm", "-ffast-math"]},
    ]);
    project.write("compile_commands.json", database.to_string());
    ["b.c", "c.c", "broken.c"].iter().for_each(|name| project.write(name, "typedef int t;\n"));
    assert_proved(&check(&project, &["a.c"]));
    assert_blocked(&check(&project, &["a.c", "b.c", "c.c"]), &["two machines", "c.c is not in the"]);
    assert!(entry(&check(&project, &["broken.c"]), "LOAD_FAILED")["reason"].as_str().unwrap().contains("@absent"));
}

#[test]
fn a_compiler_that_the_database_names_is_never_run() {
    use std::os::unix::fs::PermissionsExt;
    let project = project(&format!("#if A\nint a;\n#endif\n{EMPTY}"), &["./gcc"]);
    // Confined, it could leave no file behind. Its answer would show in the result.
    project.write("gcc", "#!/bin/sh\nexit 1\n");
    std::fs::set_permissions(project.path("gcc"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let result = check(&project, &[]);
    assert_proved(&result);
    assert_eq!(result["target"]["confirmed_by"], "gcc", "{result}");
}
