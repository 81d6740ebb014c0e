//! Sources that do not load, odd encodings and paths, and a toolchain with a piece missing.

use crate::support::{Client, Project, assert_proved, entry};
use crate::{RIGHT, WRONG, names};
use serde_json::{Value, json};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;

#[test]
fn a_failed_load_names_its_place_and_the_next_good_one_works() {
    let project = Project::new(&[("good.c", RIGHT), ("bad.h", "\n\nint x = ;\n")]);
    let mut client = project.serve(&[]);
    let cases: [(&[u8], &str, u64, &str); 11] = [
        (b"\n\n) x;\n", "bad.c", 3, "syntax error"),
        (b"#include <stddef.h>\n) x;\n", "bad.c", 2, "syntax error"),
        (b"int x;\nint f( {\n", "bad.c", 2, "syntax error"),
        (b"int f(void) {\n\n  return nowhere;\n}\n", "bad.c", 3, "nowhere"),
        (b"\n/*@ requires x >; */\nint f(int x) { return x; }\n", "bad.c", 2, "token"),
        (b"\n\n/*@ ensures unbound > 0; */\nint f(int x) { return x; }\n", "bad.c", 3, "unbound"),
        (b"\n#include \"absent.h\"\n", "bad.c", 2, "absent.h"),
        (b"#include \"bad.h\"\n", "bad.h", 3, "syntax error"),
        (b"\n#error caf\xE9 closed\n", "bad.c", 2, "closed"),
        (b"int x;\n/* never closed\n", "bad.c", 2, "unterminated"),
        (b"\xFF\xFEi\0n\0t\0", "bad.c", 1, "UTF-16"),
    ];
    for (source, file, line, words) in cases {
        project.write("bad.c", source);
        let result = client.call("check", json!({"files": ["bad.c"]}));
        let failure = entry(&result, "LOAD_FAILED");
        assert_eq!((&failure["file"], &failure["line"]), (&json!(file), &json!(line)), "{failure}");
        assert!(failure["reason"].as_str().unwrap().contains(words), "{failure}");
    }
    client.refused("list", json!({"kind": "functions"}), "LOAD_FAILED");
    for (file, words) in [("absent.c", "No such file"), (".", "not a regular file")] {
        assert_eq!(client.refused("reload_project", json!({"files": [file]}), words)["kind"], "load_failed");
    }
    client.call("reload_project", json!({"files": ["good.c"]}));
    project.write("good.c", "int f( {");
    client.refused("reload_project", json!({}), "good.c:1");
    project.write("good.c", RIGHT);
    assert_proved(&client.call("check", json!({})));
}

#[test]
fn encodings_paths_and_a_long_temporary_directory_change_no_verdict() {
    let clean = format!("// note\n#include \"h.h\"\n{RIGHT}//@ lemma trivial: 1 < 2;\n{WRONG}");
    let latin1: Vec<u8> = clean.replace("note", "caf\u{E9}").chars().map(|c| c as u8).collect();
    let variants: [(&str, Vec<u8>); 7] = [
        ("crlf.c", clean.replace('\n', "\r\n").into()),
        ("cr.c", clean.replace('\n', "\r").into()),
        ("bom.c", format!("\u{FEFF}{clean}").into()),
        ("latin1.c", latin1),
        ("my dir, été/a b,ç.c", clean.clone().into()),
        ("$(touch ran) `touch ran` it's 50%1.c", clean.clone().into()),
        ("./-dash.c", clean.clone().into()),
    ];
    let project = Project::new(&[("h.h", "\u{FEFF}#define H 1\r\n")]);
    let temporary = project.path(&vec!["t".repeat(200); 5].join("/"));
    std::fs::create_dir_all(&temporary).unwrap();
    let mut command = project.command(&[]);
    command.env("TMPDIR", &temporary);
    let mut client = Client::spawn(command);
    client.initialize("2025-11-25");
    for (name, bytes) in variants {
        project.write(name, bytes);
        let result = client.call("check", json!({"files": [name], "timeout": 1}));
        let place = |entry: &Value| json!([entry["code"], entry["file"], entry["line"]]);
        let mut found: Vec<Value> = result["incomplete"].as_array().unwrap().iter().map(place).collect();
        found.dedup();
        assert_eq!(found, [json!(["ALARM_NOT_VALID", name.trim_start_matches("./"), 7])], "{result}");
    }
    assert_eq!(names(&client.call("reload_project", json!({}))["functions"]), ["max", "twice"]);
    assert!(!project.path("ran").exists());
}

#[test]
fn odd_working_cache_and_temporary_directories_work() {
    let project = Project::new(&[("my work, é/a.c", RIGHT), ("tmp 'dir'/keep", "")]);
    let cache = project.path("my cache, é");
    let plugin = PathBuf::from(crate::support::toolchain()["plugin"]["path"].as_str().unwrap());
    std::fs::create_dir(&cache).unwrap();
    symlink(plugin.parent().unwrap(), cache.join(plugin.parent().unwrap().file_name().unwrap())).unwrap();
    let mut command = project.command(&["check", "a.c"]);
    command
        .current_dir(project.path("my work, é"))
        .env("FRAMA_C_MCP_CACHE_DIR", cache)
        .env("TMPDIR", project.path("tmp 'dir'"));
    let output = command.output().unwrap();
    assert_proved(&serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}")));
}

/// The standard error of a check whose PATH holds only a Frama-C of this version and these programs.
fn complaint(version: Option<&str>, programs: &[&str]) -> String {
    let project = Project::new(&[("a.c", RIGHT), ("bin/keep", "")]);
    let script = |name: &str, body: &str| {
        project.write(name, format!("#!/bin/sh\n{body}\n"));
        std::fs::set_permissions(project.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
    };
    version.iter().for_each(|version| script("bin/frama-c", &format!("echo '{version}'")));
    for program in programs {
        script(
            &format!("bin/{program}"),
            r#"printf '\n[prover]\nname = "Z3"\nversion = "4"\n' >"$WHY3CONFIG"; echo Z3 4"#,
        );
    }
    let mut command = project.command(&["check", "a.c"]);
    let output =
        command.env("PATH", project.path("bin")).env("FRAMA_C_MCP_CACHE_DIR", project.path("cache")).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_missing_piece_is_named_with_the_command_that_installs_it() {
    let cases: [(Option<&str>, &[&str], &str, &str); 7] = [
        (None, &[], "Frama-C was not found", "frama-c-base"),
        (Some("22.0 (Titanium)"), &[], "too old", "frama-c-base"),
        (Some("hello"), &[], "is not Frama-C", "frama-c-base"),
        (Some("25.0"), &[], "No C preprocessor", "gcc"),
        (Some("25.0"), &["gcc"], "No prover", "z3"),
        (Some("25.0"), &["gcc", "z3"], "No why3", "why3"),
        (Some("25.0"), &["gcc", "z3", "why3"], "No OCaml compiler", "ocaml-findlib"),
    ];
    for (version, programs, what, package) in cases {
        let said = complaint(version, programs);
        let advice = said.split_once("apt-get install").map(|(_, advice)| advice);
        assert!(said.contains(what) && advice.is_some_and(|advice| advice.contains(package)), "{said}");
    }
}

#[test]
fn without_frama_c_the_server_still_answers_and_says_why() {
    let project = Project::new(&[("a.c", RIGHT)]);
    let mut client = project.serve(&["--frama-c", "./absent"]);
    assert_eq!(client.refused("check", json!({"files": ["a.c"]}), "was not found")["kind"], "toolchain");
    let report = client.call("self_check", json!({}));
    assert_eq!((&report["ok"], &report["frama_c"]["supported"]), (&json!(false), &json!(false)));
}
