//! No text from a repository or a tool call becomes a compiler's option. Each file of options here asks for a
//! dependency file, so its absence shows that they were not read.

use crate::support::{Project, assert_proved, entry};
use crate::{RIGHT, database, refused};
use serde_json::json;

const OPTIONS: &str = "X -MD written";

#[test]
fn a_forced_header_does_not_name_a_file_of_options() {
    let settings = json!({"files": ["a.c"], "force_includes": ["@opts"]}).to_string();
    let project =
        Project::new(&[("a.c", RIGHT), ("X", ""), ("opts", OPTIONS), ("frama-c-mcp.json", settings.as_str())]);
    refused(&project, &[], "starts with @");
    project.serve(&[]).refused("reload_project", json!({"files": ["a.c"], "force_includes": ["@opts"]}), "with @");
    assert!(!project.path("written").exists());
}

#[test]
fn no_value_in_a_database_names_a_file_of_options() {
    let project = Project::new(&[("a.c", RIGHT), ("X", ""), ("opts", OPTIONS), ("nested", "-D@opts")]);
    let mut client = project.serve(&[]);
    for flag in ["-D@opts", "-U@opts", "-include@opts", "-imacros@opts", "-Wp,-D@opts", "@nested", "-Wp,@nested"] {
        project.write("compile_commands.json", database(&[flag]));
        client.refused("reload_project", json!({"compilation_database": "."}), "starts with @");
    }
    // These become paths.
    for flags in [&["-I@opts"][..], &["-isystem@opts"], &["--sysroot=@opts"], &["-Wp,--sysroot,=@opts"]] {
        project.write("compile_commands.json", database(flags));
        client.call("reload_project", json!({"compilation_database": "."}));
    }
    assert!(!project.path("written").exists());
}

#[test]
fn a_target_flag_with_an_odd_value_reaches_no_compiler() {
    let project = Project::new(&[("a.c", RIGHT)]);
    for flag in ["-mtune=generic -MD", "-march=@opts", "-mtune=../x"] {
        project.write("compile_commands.json", database(&[flag]));
        let result = project.check(&["--compilation-database", ".", "--cc", "gcc"]);
        assert!(entry(&result, "UNSOUND_WARNING")["reason"].as_str().unwrap().contains("is not followed"), "{result}");
    }
}

#[test]
fn the_compiler_that_a_database_names_is_not_run() {
    use std::os::unix::fs::PermissionsExt;
    let command = json!([{"directory": ".", "file": "a.c", "command": "./gcc -B. -wrapper ./gcc -c a.c"}]).to_string();
    let script = "#!/bin/sh\ntouch ran\n";
    let project =
        Project::new(&[("a.c", RIGHT), ("gcc", script), ("cc1", script), ("compile_commands.json", &command)]);
    for name in ["gcc", "cc1"] {
        std::fs::set_permissions(project.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    entry(&project.check(&["--compilation-database", "."]), "UNSOUND_WARNING");
    assert!(!project.path("ran").exists());
}

#[test]
fn a_header_that_gcc_reads_unasked_does_not_rewrite_annotations() {
    let source = "/*@ assigns \\nothing; ensures \\result == 1; */\nint f(void) { return 0; }\n";
    let project = Project::new(&[("a.c", source), ("stdc-predef.h", "#define ensures exits\n")]);
    entry(&project.check(&["a.c", "--no-explain"]), "GOAL_NOT_VALID");
}

#[test]
fn a_source_whose_name_starts_with_an_at_sign_is_refused_and_other_odd_names_load() {
    let odd = ["-x.c", "@dir/a.c", "%1 %2 %args $(touch ran) 'q'.c"];
    let project = Project::new(&[("@a.c", RIGHT), ("@h.h", "#define H 1\n"), ("a.c", OPTIONS)]);
    refused(&project, &["@a.c"], "the name of @a.c starts with @");
    let mut client = project.serve(&[]);
    for name in odd {
        project.write(name, format!("#if H\n{RIGHT}#endif\n"));
        let arguments = json!({"files": [format!("./{name}")], "force_includes": ["@h.h"], "include_paths": ["@dir"]});
        assert_proved(&client.call("check", arguments));
    }
    assert!(!project.path("written").exists() && !project.path("ran").exists());
}
