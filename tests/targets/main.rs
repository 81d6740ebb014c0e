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
fn a_header_of_the_project_that_libc_would_hide_blocks() {
    let project = project(&format!("#include <assert.h>\n{EMPTY}"), &["gcc -isystem own"]);
    project.write("own/other.h", "");
    assert_proved(&check(&project, &[]));
    project.write("own/assert.h", "#define assert(x)\n");
    assert_blocked(&check(&project, &[]), &["own/assert.h"]);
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

#[test]
fn the_commands_of_common_build_systems_pass() {
    let commands: Value = serde_json::from_str(include_str!("commands.json")).unwrap();
    let project = Project::new(&[("m.c", "int main(void) { return 0; }\n"), ("inc/autoconf.h", "#define CONFIG 1\n")]);
    for (system, command) in commands.as_object().unwrap() {
        project.write("compile_commands.json", json!([{"file": "m.c", "command": command}]).to_string());
        let result = check(&project, &["--level", "program"]);
        assert!(codes(&result).is_empty(), "{system}: {result}");
    }
}

/// The function is right under the first command. Under each other, an entry holds the text beside it.
#[track_caller]
fn assert_depends_on_the_build(source: &str, right: &str, wrong: &[(&str, &str)]) {
    let flags = ["--no-cross-check", "--no-explain"];
    assert_proved(&check(&project(source, &[right]), &flags));
    for (command, text) in wrong {
        let result = check(&project(source, &[command]), &flags);
        assert!(result["incomplete"].to_string().contains(text), "{command}: {result}");
    }
}

fn returning_one(body: &str) -> String {
    format!("/*@ assigns \\nothing; ensures \\result == 1; */\nint f(int x) {{\n{body}\n}}\n")
}

#[test]
fn the_flag_that_the_compiler_sees_last_decides() {
    let source = returning_one("return N == 8;");
    assert_depends_on_the_build(&source, "gcc -Wp,-DN=8 -DN=2", &[("gcc -Wp,-DN=2 -DN=8", "ensures")]);
    let source = "/*@ assigns \\nothing; */\nint f(int x) { return x + 1; }\n";
    assert_depends_on_the_build(source, "gcc -ftrapv -fwrapv", &[("gcc -fwrapv -ftrapv", "signed_overflow")]);
}

#[test]
fn floating_code_blocks_where_the_build_may_round_otherwise() {
    let source = returning_one("double a = 0.5, sum = a * a + a; return 1;");
    let wrong = [
        ("gcc -O2 -march=x86-64-v3", "may fuse"),
        ("clang --target=arm-none-eabi -std=c11 -mcpu=cortex-m7", "may fuse"),
        ("gcc -m32", "x87"),
    ];
    assert_depends_on_the_build(&source, "gcc -O2 -march=x86-64-v3 -ffp-contract=off", &wrong);
}

#[test]
fn the_dialect_follows_the_flags_and_the_compilers_version() {
    let source = returning_one("return x >= -2147483648;");
    assert_depends_on_the_build(&source, "gcc -m32", &[("gcc -m32 -std=gnu89", "C90"), ("gcc-4.9 -m32", "C90")]);
    let source = returning_one("#if __STDC_VERSION__ > 201710L\nreturn 2;\n#else\nreturn 1;\n#endif");
    let wrong = [
        ("arm-none-eabi-gcc-15", "ensures"),
        ("arm-none-eabi-gcc", "depends on __STDC_VERSION__"),
        ("gcc-99", "ensures"),
    ];
    assert_depends_on_the_build(&source, "arm-none-eabi-gcc-14", &wrong);
    let source = returning_one("return __GNUC__ < 99;");
    assert_depends_on_the_build(&source, "gcc", &[("gcc-99", "depends on __GNUC__")]);
}

#[test]
fn the_name_of_the_file_is_the_builds() {
    let source = returning_one("return sizeof __FILE__ == sizeof \"a.c\";");
    let wrong = [
        ("gcc -fmacro-prefix-map=a=/long/a", "ensures"),
        ("gcc -ffile-prefix-map=a=b -fmacro-prefix-map=a=c", "depends on __FILE__"),
    ];
    assert_depends_on_the_build(&source, "gcc -ffile-prefix-map=/elsewhere=.", &wrong);
    let project = project("#include \"h.h\"\n", &["gcc"]);
    project.write("h.h", returning_one("return sizeof __FILE__ > 8;"));
    assert_blocked(&check(&project, &[]), &["depends on __FILE__"]);
}

#[test]
fn a_flag_that_concerns_one_construct_blocks_only_with_it() {
    let source = "#include <errno.h>\nstruct s { int n, rest[0]; };\n\
        /*@ requires \\valid(p); assigns \\nothing; */\nint *g(struct s *p) { return p->rest; }\n";
    let result = check(&project(source, &["gcc -fno-math-errno -fstrict-flex-arrays=3"]), &[]);
    assert_blocked(&result, &["-fno-math-errno"]);
    assert!(entry(&result, "UNSUPPORTED_CONSTRUCT")["reason"].as_str().unwrap().contains("length 0"));
}
