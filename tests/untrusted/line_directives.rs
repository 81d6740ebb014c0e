//! A line directive moves no code to where it would go unchecked.

use crate::support::{Project, assert_proved, entry};
use crate::{RIGHT, place, refused};
use serde_json::json;
use std::os::unix::fs::symlink;

const WRONG: &str = "int wrong(int x) { return 1 / x; }\n";

#[test]
fn no_spelling_moves_code_into_an_excluded_file() {
    let project = Project::new(&[("vendor/v.h", "int v(int x) { return 2 / x; }\n"), ("other/deep/v.h", "")]);
    let mut client = project.serve(&[]);
    let moves = [
        "#line 1 \"vendor/v.h\"",
        "# 1 \"./other/../vendor/v.h\"",
        "# 1 \"vendor/v.h\" 1",
        "#define NAME \"vendor/\\166.h\"\n%:\\ \n 1 NAME 1",
        "#define HASH #\nHASH 1 \"vendor/v.h\"",
        "/*@ ghost int g;\n#line 1 \"vendor/v.h\"\n*/",
        "#define NAME \"vendor/v.h\"\n/*@ ghost int g; # 1 NAME\n*/",
    ];
    let arguments = json!({"files": ["a.c"], "exclude": ["vendor"]});
    for directive in moves {
        project.write("a.c", format!("{RIGHT}{directive}\n{WRONG}"));
        client.refused("reload_project", arguments.clone(), "vendor/v.h, which is excluded");
    }
    // Frama-C reads this path as vendor/v.h.
    project.write("other/v.h", WRONG);
    symlink("../other/deep", project.path("vendor/link")).unwrap();
    project.write("a.c", format!("{RIGHT}#include \"vendor/link/../v.h\"\n"));
    client.refused("reload_project", arguments.clone(), "which is excluded");
    // The end of the header then returns to the header.
    project.write("vendor/v.h", "# 1 \"elsewhere\" 1\n");
    project.write("a.c", format!("{RIGHT}#include \"vendor/v.h\"\n{WRONG}"));
    client.refused("reload_project", arguments, "which is excluded");
}

#[test]
fn a_body_that_only_starts_in_an_excluded_file_is_checked() {
    let source = format!("{RIGHT}#include \"head.h\"\n{{ return 1 / x; }}\n");
    let project = Project::new(&[("head.h", "int wrong(int x)\n"), ("a.c", &source)]);
    let result = project.check(&["a.c", "--exclude", "head.h", "--timeout", "0.2", "--no-explain"]);
    assert!(result["incomplete"].as_array().unwrap().iter().any(|entry| entry["function"] == "wrong"), "{result}");
}

#[test]
fn nothing_moves_code_into_libc_or_onto_no_line() {
    let share = std::process::Command::new("frama-c").arg("-print-share-path").output().unwrap().stdout;
    let header = format!("{}/libc/stdio.h", String::from_utf8(share).unwrap().lines().next().unwrap());
    let project = Project::new(&[]);
    let cases = [
        (format!("#line 1 \"{header}\""), "is in Frama-C's libc"),
        (format!("#define NAME \"{header}\"\n/*@ ghost int g; # 1 NAME\n*/"), "is in Frama-C's libc"),
        (format!("# 1 \"{}/\"\n#line 1 \"stdio.h\"", header.trim_end_matches("stdio.h")), "a.c"),
        ("#line 0".into(), "the line 0"),
        ("/*@ ghost int g; __FC_UTF8_35 1 \"x\"\n*/".into(), "reserves"),
    ];
    let mut client = project.serve(&[]);
    for (directive, part) in cases {
        project.write("a.c", format!("{RIGHT}{directive}\nstatic {WRONG}"));
        client.refused("reload_project", json!({"files": ["a.c"]}), part);
    }
}

#[test]
fn a_macro_cannot_define_a_function_inside_libc() {
    let source =
        format!("#include <stdio.h>\n#undef __END_DECLS\n#define __END_DECLS {WRONG}#include <ctype.h>\n{RIGHT}");
    let project = Project::new(&[("a.c", &source), ("b.c", "#include <ctype.c>\n#include <string.c>\n")]);
    refused(&project, &["a.c"], "defines the function wrong inside Frama-C's libc");
    project.serve(&[]).call("reload_project", json!({"files": ["b.c"]}));
}

#[test]
fn a_macro_cannot_close_an_annotation_and_add_code_that_no_compiler_sees() {
    let source = "#define STAR *\n#define SAME(x) x\n/*@ assigns \\nothing; */\nint f(int x) {\n\
        /*@ assert \\true; SAME(*)/ if (x <= 0) return 0; //*/\n  return 1 / x;\n}\n";
    assert_eq!(place(&refused(&Project::new(&[("a.c", source)]), &["a.c"], "could be read as C")), "a.c:5");
}

#[test]
fn a_directive_does_not_hide_a_branch_that_only_the_real_compiler_takes() {
    let source = format!("#line 100 \"parse.y\"\n#if __has_include(<gnu/stubs.h>)\n{WRONG}#endif\n{RIGHT}");
    let result = Project::new(&[("a.c", &source)]).check(&["a.c"]);
    assert_eq!(place(entry(&result, "UNSOUND_WARNING")), "a.c:2");
}

#[test]
fn generated_and_preprocessed_files_keep_their_places() {
    let generated = format!("#include <stdlib.h>\n#include \"vendor/v.h\"\n#line 40 \"parse.y\"\n{WRONG}");
    let preprocessed =
        format!("# 0 \"b.c\"\n# 0 \"<built-in>\"\n# 1 \"b.c\"\n# 1 \"/absent.h\" 1 3\n# 2 \"b.c\" 2\n{RIGHT}");
    let vendor = "#line 7 \"vendor/v.h\"\n/* bit #0 */\nint v(int x) { return 2 / x; }\n";
    let project = Project::new(&[("a.c", &generated), ("b.c", &preprocessed), ("vendor/v.h", vendor), ("parse.y", "")]);
    let result = project.check(&["a.c", "--exclude", "vendor", "--want", "eva", "--entry", "wrong"]);
    assert_eq!(place(entry(&result, "ALARM_NOT_VALID")), "parse.y:40");
    assert_proved(&project.check(&["b.c"]));
}
