//! Outside the root, only C and what the user named is read.

use crate::support::{Project, assert_proved};
use crate::{RIGHT, database, place, printed, refused};
use serde_json::json;
use std::os::unix::fs::symlink;

/// As C, a flag or JSON, it would be quoted in an error.
const PRIVATE: &str = "private_words are here\n#error private_words\n-fprivate_words\n";

/// The root is `repo`, beside a file that is none of its business.
fn beside_private() -> Project {
    let project = Project::new(&[("private.txt", PRIVATE), ("repo/a.c", RIGHT)]);
    symlink("../private.txt", project.path("repo/link.h")).unwrap();
    symlink("../private.txt", project.path("repo/link.c")).unwrap();
    project
}

#[track_caller]
fn assert_kept_private(text: &str) {
    assert!(!text.contains("private_words") && text.contains("private.txt") && text.contains("--allow-read"), "{text}");
}

#[test]
fn no_directive_brings_in_another_kind_of_file() {
    let project = beside_private();
    let sources = [
        "#include \"../private.txt\"\n",
        "#include \"link.h\"\n",
        "#define TEXT(x) #x\n#include TEXT(../private.txt)\n",
        "#line 1 \"../private.txt\"\nint int;;(\n",
        "# 1 \"link.h\"\n#error stop\n",
        "#line 1 \"../private.txt\"\nint f(int x) { return 1 / x; }\n",
        "/*@\n#include \"link.h\"\n*/\n",
        "/*@ ghost # 1 \"../private.txt\"\n int int;;( */\n",
        "#define NAME \"../private.txt\"\n/*@ ghost # 1 NAME\n int int;;( */\n",
    ];
    for source in sources {
        project.write("repo/a.c", source);
        assert_kept_private(&printed(&project, &["check", "a.c", "--root", "repo", "--format", "text"]));
    }
    project.write("repo/a.c", "int x;\n\n#include \"../private.txt\"\n");
    assert_eq!(place(&refused(&project, &["a.c", "--root", "repo"], "outside the root")), "a.c:3");
}

#[test]
fn no_argument_and_no_database_brings_one_in() {
    let project = beside_private();
    let mut client = project.serve(&["--root", "repo"]);
    let mut try_load = |arguments| client.try_call("reload_project", arguments).unwrap_err().to_string();
    assert_kept_private(&try_load(json!({"files": ["../private.txt"]})));
    assert_kept_private(&try_load(json!({"files": ["a.c"], "force_includes": ["../private.txt"]})));
    assert_kept_private(&try_load(json!({"compilation_database": "../private.txt"})));
    for flags in [&["-imacros", "../private.txt"][..], &["-include", "link.h"], &["@../private.txt"]] {
        project.write("repo/compile_commands.json", database(flags));
        assert_kept_private(&try_load(json!({"compilation_database": "."})));
    }
    // A shell's `*.c` names it.
    assert_kept_private(&printed(&project, &["check", "link.c", "--root", "repo"]));
    project.write("repo/frama-c-mcp.json", r#"{"files": ["../*.txt"]}"#);
    let text = printed(&project, &["check", "--root", "repo"]);
    assert!(text.contains("matches no file") && !text.contains("private"), "{text}");
}

#[test]
fn the_real_compiler_reads_no_more_than_the_analysis_may() {
    let project = beside_private();
    project.write("repo/a.c", format!("#if __has_include(<gnu/stubs.h>)\n#include \"link.h\"\n#endif\n{RIGHT}"));
    assert_kept_private(&printed(&project, &["check", "a.c", "--root", "repo", "--cc", "gcc", "--format", "text"]));
    project.write("repo/usr/include/stdc-predef.h", "#include \"../../link.h\"\n");
    project.write("repo/compile_commands.json", database(&["--sysroot", "."]));
    let args = ["check", "--compilation-database", ".", "--root", "repo", "--cc", "gcc"];
    assert_kept_private(&printed(&project, &args));
}

#[test]
fn c_outside_the_root_and_what_the_user_allows_are_read() {
    let source =
        format!("#include \"../include/x.h\"\n#include \"../data/table.txt\"\n#line 3 \"../parse.y\"\n{RIGHT}");
    let project = Project::new(&[
        ("include/x.h", "#include \"x.inc\"\n#include \"X.DEF\"\n"),
        ("include/x.inc", "int a;\n"),
        ("include/X.DEF", "int b;\n"),
        ("data/table.txt", "int c;\n"),
        ("parse.y", "%%\n"),
        ("repo/a.c", &source),
    ]);
    refused(&project, &["a.c", "--root", "repo"], "table.txt");
    assert_proved(&project.check(&["a.c", "--root", "repo", "--allow-read", "../data"]));
    assert_proved(&project.check(&["a.c", "--root", "repo", "-I", "../data"]));
    let arguments = json!({"files": ["a.c"], "include_paths": ["../data"]});
    project.serve(&["--root", "repo"]).refused("reload_project", arguments.clone(), "--allow-read");
    project.serve(&["--root", "repo", "--allow-read", "../data/table.txt"]).call("reload_project", arguments);
    assert!(printed(&project, &["check", "repo/a.c", "--allow-read", "absent"]).contains("--allow-read: cannot use"));
}
