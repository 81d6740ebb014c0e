//! Load options, the compilation database, reloads, and what is in scope.

use crate::support::{Client, Project, assert_proved, entry};
use crate::{RIGHT, children, names};
use serde_json::{Value, json};

/// Parses only if the conditions hold for the compiler.
fn requiring(conditions: &[&str]) -> String {
    let line = |(n, condition)| format!("_Static_assert({condition}, \"condition {n}\");\n");
    conditions.iter().enumerate().map(line).collect::<String>() + "int f(void) { return 0; }\n"
}

fn listed(client: &mut Client, kind: &str) -> Vec<String> {
    names(&client.call("list", json!({"kind": kind}))[kind]).into_iter().map(str::to_owned).collect()
}

#[test]
fn a_reload_in_place_forgets_everything_and_other_flags_respawn() {
    let source = "#include <limits.h>\n#define STEP 1\ntypedef int cell;\n/*@ predicate above(integer a, integer b) = a > b; */\n\
        /*@ requires x < 100; assigns \\nothing; ensures above(\\result, x + STEP - 1); */\ncell next(cell x) { return x + 1; }\n";
    let project = Project::new(&[("a.c", source)]);
    let mut client = project.serve(&[]);
    let check = json!({"files": ["a.c"], "timeout": 1, "cache": "none"});
    assert_proved(&client.call("check", check.clone()));
    let first = children(&client);
    for (old, new) in [("x + 1;", "x;"), ("a > b", "a < b"), ("STEP 1", "STEP 2"), ("typedef int", "typedef _Bool")] {
        project.write("a.c", source.replace(old, new));
        assert_eq!(client.call("check", check.clone())["verdict"], "incomplete", "{new}");
    }
    project.write("a.c", source);
    assert_proved(&client.call("check", check));
    assert_eq!(children(&client), first);
    client.call("reload_project", json!({"defines": ["OTHER"]}));
    assert_ne!(children(&client), first);
}

#[test]
fn a_reload_in_place_repeats_its_warnings() {
    let source = "int a[2] = {1, 2, 3};\nint f(void) { double d = 0.1; return g(d); }\n#pragma pack(3)\n";
    let project = Project::new(&[("a.c", source)]);
    let mut client = project.serve(&[]);
    let first = client.call("reload_project", json!({"files": ["a.c"]}));
    assert!(first["messages"].to_string().contains("undeclared function"), "{first}");
    assert_eq!(client.call("reload_project", json!({})), first);
}

#[test]
fn what_nobody_uses_is_listed_and_checked() {
    let source = "#include <stdlib.h>\ntypedef struct { int a; } unused;\nenum colour { RED };\nstatic int counter;\nint outside(int);\n\
        static int plain(int x) { return 1 / x; }\nstatic inline int inlined(int x) { return 2 / x; }\nint used(void) { return 0; }\n";
    let project = Project::new(&[("a.c", source)]);
    let mut client = project.serve(&[]);
    let result = client.call("check", json!({"files": ["a.c"], "timeout": 1}));
    let blamed: Vec<&Value> = result["incomplete"].as_array().unwrap().iter().map(|entry| &entry["function"]).collect();
    assert_eq!(blamed, ["plain", "inlined"]);
    assert_eq!(listed(&mut client, "functions"), ["plain", "inlined", "used"]);
    assert_eq!(listed(&mut client, "globals"), ["counter"]);
    assert_eq!(listed(&mut client, "declarations"), ["unused", "colour", "outside"]);
    let signatures = client.call("list", json!({"kind": "declarations"})).to_string();
    assert!(signatures.contains("\"int outside(int)\""), "{signatures}");
    assert!(
        names(&client.call("list", json!({"kind": "files", "include_libc": true}))["files"]).contains(&"<stdlib.h>")
    );
}

#[test]
fn every_option_reaches_the_preprocessor_as_text() {
    let conditions =
        ["SIZE == 32", "sizeof(NAME) == 10", "sizeof(RUN) == 30", "sizeof(SHOW(BARE)) == 13", "TWICE(2) == 4"];
    let more = ["FROM_PATH == 1", "FORCED == 33", "SEARCHED", "sizeof(long) == 4", "LETTER == 44", "FLAG == 1"];
    let source = "#include <found.h>\n#define TEXT(x) #x\n#define SHOW(x) TEXT(x)\n".to_owned()
        + &requiring(&[&conditions[..], &more].concat());
    let project = Project::new(&[
        ("a.c", &source),
        ("my inc, é $(touch ran)/found.h", "#define FROM_PATH 1\n"),
        ("second/found.h", "#define FROM_PATH 2\n"),
        ("second/searched.h", "#define SEARCHED 1\n"),
        ("for ced.h", "#define FORCED (SIZE + 1)\n"),
    ]);
    let defines = [
        "SIZE=(4*8)",
        r#"NAME="a \"b\", c\\""#,
        "RUN=\"$(touch ran) `touch ran` %1 '\"",
        "BARE=$(touch ran)",
        "TWICE(x)=((x)*2)",
        "LETTER=','",
        "FLAG",
    ];
    let options = json!({"files": ["a.c"], "include_paths": ["my inc, é $(touch ran)", "second"], "defines": defines,
        "force_includes": ["for ced.h", "searched.h"], "machdep": "gcc_x86_32"});
    let mut client = project.serve(&[]);
    client.call("reload_project", options);
    assert!(listed(&mut client, "files").contains(&"my inc, é $(touch ran)/found.h".to_owned()));
    client.call("reload_project", json!({}));
    client.refused("reload_project", json!({"machdep": "gcc_x86_64"}), "condition 8");
    assert!(!project.path("ran").exists());
}

#[test]
fn macros_of_the_command_line_reach_annotations() {
    let project =
        Project::new(&[("a.c", "/*@ assigns \\nothing; ensures \\result == SIZE; */\nint f(void) { return 32; }\n")]);
    assert_proved(&project.check(&["a.c", "-D", "SIZE=(4*8)"]));
    entry(&project.check(&["a.c", "-DSIZE=(4*9)", "--timeout", "1"]), "GOAL_NOT_VALID");
}

#[test]
fn a_compilation_database_gives_files_and_each_its_flags() {
    let one = "#include <string.h>\n#include <h.h>\n".to_owned()
        + &requiring(&["SIZE == 32", "sizeof(NAME) == 4", "sizeof(RUN) == 13", "H"]);
    let two = requiring(&["SIZE == 2", "NESTED"]).replace("int f", "int g");
    let project = Project::new(&[
        ("src/one.c", &one),
        ("src/two.c", &two),
        ("src/other.c", RIGHT),
        ("in c/h.h", "#define H 1\n"),
        ("build/flags", "-DSIZE=2 @more"),
        ("build/more", "-DNESTED"),
    ]);
    let command = r#"cc -O2 -I "../in c" -I/usr/include '-DSIZE=(4*8)' -DNAME=\"a\ b\" '-DRUN="$(touch ran)"' -o one.o -c ../src/one.c"#;
    let database = json!([
        {"directory": project.path("build"), "file": "../src/one.c", "command": command},
        {"directory": ".", "file": project.path("src/two.c"), "arguments": ["cc", "@flags", "-c", "two.c"]},
        {"directory": ".", "file": "x.cpp", "arguments": ["c++"]},
    ]);
    project.write("build/compile_commands.json", database.to_string());
    std::os::unix::fs::symlink("src", project.path("link")).unwrap();
    let mut client = project.serve(&[]);
    let all = client.call("reload_project", json!({"compilation_database": "build"}));
    assert_eq!((names(&all["files"]), names(&all["functions"])), (vec!["src/one.c", "src/two.c"], vec!["f", "g"]));
    let some =
        client.call("reload_project", json!({"compilation_database": "build", "files": ["link/two.c", "src/other.c"]}));
    assert!(some["messages"].to_string().contains("src/other.c is not in the compilation database"), "{some}");
    assert!(!project.path("ran").exists() && !project.path("build/ran").exists());
    project.write("build/compile_commands.json", "[\n{\"file\": 3}]");
    assert_eq!(client.call("list", json!({"kind": "files"}))["stale_sources"], json!(["build/compile_commands.json"]));
    client.refused("reload_project", json!({}), "compile_commands.json:2");
    client.refused("reload_project", json!({"compilation_database": "/dev/zero"}), "not a regular file");
}

#[test]
fn a_flag_that_changes_the_meaning_and_cannot_be_followed_blocks_the_verdict() {
    let database = r#"[{"directory": ".", "file": "a.c", "command": "cc -fpack-struct -c a.c"}]"#;
    let project = Project::new(&[("a.c", RIGHT), ("compile_commands.json", database)]);
    let result = project.check(&["--compilation-database", "compile_commands.json"]);
    assert!(entry(&result, "UNSOUND_WARNING")["reason"].as_str().unwrap().contains("-fpack-struct"));
}

#[test]
fn eva_on_a_thousand_lines_with_libc_gives_a_small_summary_of_the_users_code() {
    let function = |n: usize| {
        format!(
            "static int step{n}(const char *text, int x)\n{{\n    char copy[16];\n    size_t length = strlen(text);\n    \
             if (length >= sizeof copy)\n        return -1;\n    memcpy(copy, text, length + 1);\n    return copy[0] + {n} / x;\n}}\n\n"
        )
    };
    let calls: String = (0..100).map(|n| format!("    total ^= step{n}(\"text\", rand() - 5);\n")).collect();
    let source = format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n{}int main(void)\n{{\n    int total = 0;\n{calls}    printf(\"%d\\n\", total);\n    return 0;\n}}\n",
        (0..100).map(function).collect::<String>()
    );
    assert!(source.lines().count() > 1000);
    let result =
        Project::new(&[("big.c", &source)]).serve(&[]).call("check", json!({"files": ["big.c"], "want": "eva"}));
    assert_eq!(entry(&result, "ALARM_NOT_VALID")["file"], "big.c");
    let text = result.to_string();
    assert!(text.len() <= 16_000 && !text.contains("share/") && !text.contains("__fc_"), "{text}");
}

const DIVIDES: &str = "/*@ assigns \\nothing; */\nint f(void) { return 1 / DIVISOR; }\n";

#[test]
fn a_check_of_the_loaded_project_sees_a_new_header_that_hides_the_old_one() {
    let source = format!("#include \"config.h\"\n{DIVIDES}");
    let project = Project::new(&[("src/a.c", &source), ("defaults/config.h", "#define DIVISOR 1\n")]);
    let mut client = project.serve(&[]);
    assert_proved(&client.call("check", json!({"files": ["src/a.c"], "include_paths": ["defaults"]})));
    project.write("src/config.h", "#define DIVISOR 0\n");
    let result = client.call("check", json!({"timeout": 0.5}));
    assert!(result["incomplete"].to_string().contains("division_by_zero"), "{result}");
}

#[test]
fn a_check_of_the_loaded_project_sees_a_hiding_header_in_a_folder_that_was_there() {
    let source = format!("#include \"board/config.h\"\n{DIVIDES}");
    let files =
        [("a.c", source.as_str()), ("ours/board/notes", ""), ("defaults/board/config.h", "#define DIVISOR 1\n")];
    let project = Project::new(&files);
    let mut client = project.serve(&[]);
    assert_proved(&client.call("check", json!({"files": ["a.c"], "include_paths": ["ours", "defaults"]})));
    project.write("ours/board/config.h", "#define DIVISOR 0\n");
    let result = client.call("check", json!({"timeout": 0.5}));
    assert!(result["incomplete"].to_string().contains("division_by_zero"), "{result}");
}

#[test]
fn a_check_of_the_loaded_project_sees_an_edited_response_file() {
    let database = json!([{"file": "a.c", "command": "cc @flags -c a.c"}]).to_string();
    let project = Project::new(&[("a.c", DIVIDES), ("flags", "-DDIVISOR=1"), ("compile_commands.json", &database)]);
    let mut client = project.serve(&[]);
    assert_proved(&client.call("check", json!({"compilation_database": "."})));
    project.write("flags", "-DDIVISOR=0");
    let result = client.call("check", json!({"timeout": 0.5}));
    assert!(result["incomplete"].to_string().contains("division_by_zero"), "{result}");
}
