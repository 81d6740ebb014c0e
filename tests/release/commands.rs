//! The command line keeps its flags, its exit statuses, its keys and its codes.

use crate::record::{Observations, command, project, serve};
use crate::support::Project;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};
use std::process::{Output, Stdio};

fn run(project: &Project, line: &str) -> Output {
    command(project, &line.split_whitespace().collect::<Vec<_>>()).stdin(Stdio::null()).output().unwrap()
}

/// Each spelling in the help, with a word for its value if it has one.
fn flags(help: &str) -> Vec<(String, String)> {
    let synopses = help.lines().filter_map(|line| line.strip_prefix("  ")?.split("  ").next());
    let spellings = |synopsis: &str| {
        let (names, value): (Vec<&str>, Vec<&str>) = synopsis.split(' ').partition(|word| word.starts_with('-'));
        let spell = |name: &&str| (name.trim_end_matches(',').to_owned(), value.concat());
        names.iter().map(spell).collect::<Vec<_>>()
    };
    synopses.filter(|synopsis| synopsis.starts_with('-')).flat_map(spellings).collect()
}

#[test]
fn each_command_takes_its_flags() {
    let (project, mut seen) = (project(), Observations::default());
    let all = flags(&String::from_utf8(run(&project, "--help").stdout).unwrap());
    for name in ["", "check", "merge", "audit", "self-check", "build-plugin", "man"] {
        for (flag, value) in &all {
            if run(&project, &format!("{name} {flag} {value} --help")).status.success() {
                let takes = if value.is_empty() { "" } else { "=VALUE" };
                seen.note(format!("frama-c-mcp {name}").trim_end(), format!("{flag}{takes}"), flag);
            }
        }
    }
    seen.assert_nothing_is_lost("flags");
}

const LINES: &[&str] = &[
    "--version",
    "man",
    "nonsense",
    "check",
    "check right.c --nonsense",
    "check absent.c",
    "check absent.c --require-complete",
    "check right.c --require-complete --receipt right.json",
    "check right.c --detail full --cache Replay --strict-unsigned --precision 1 --slevel 2 --entry next",
    "check right.c --json --include-path . -DA=1 --machdep x86_32 --provers z3 --function next --want eva,wp",
    "check right.c --want eva --require-complete",
    "check right.c --format text --cache Offline",
    "check right.c --format html --cache Rebuild",
    "check right.c --justify absent.json",
    "check wrong.c --timeout 1 --format sarif",
    "check wrong.c --timeout 1 --require-complete --cache Update",
    "check driver.c --justify justifications.json --require-complete --receipt driver.json",
    "check guarded.c --timeout 1",
    "check bare.c --infer",
    "audit right.json",
    "audit driver.json --json",
    "audit right.json --format text",
    "audit right.c",
    "audit absent.json",
    "check main.c --level program --valid-range 0x4000-0x40ff --require-complete",
    "check scaled.c --level safety --lib-entry --plain --no-explain --require-complete --prover z3",
    "check related.c",
    "check loose.c --timeout 1",
    "check helper.c --infer --receipt helper.json",
    "check right.c bare.c --exclude bare.c --force-include stddef.h --cache Cleanup",
    "check --compilation-database compile_commands.json --cache None",
    "check right.c --cc cc --root . --memory-limit 2000 --silence-limit 60",
    "check wrong.c --deadline 0.001 --require-complete",
    "check right.c --write-baseline known.json",
    "check right.c --baseline known.json",
    "check right.c driver.c --baseline known.json",
    "check right.c driver.c --baseline known.json --format sarif",
    "check right.c --baseline absent.json",
    "check right.c --shard 1/2 --receipt first.json",
    "check right.c --shard 2/2 --receipt second.json",
    "merge first.json second.json --require-complete",
    "merge first.json",
    "audit right.json --plain",
    "self-check",
    "self-check --frama-c ./absent",
];

#[test]
fn each_command_line_keeps_its_exit_status_and_its_keys() {
    let (project, mut seen) = (project(), Observations::default());
    let entries =
        serde_json::from_slice::<Value>(&run(&project, "check driver.c").stdout).unwrap()["incomplete"].take();
    let list = json!([{"id": entries[0]["id"], "reason": "The data sheet."}, {"id": "ADMITTED:0", "reason": "Old."}]);
    project.write("justifications.json", list.to_string());
    for line in LINES {
        let output = run(&project, line);
        seen.note(line, format!("exits with {}", output.status.code().unwrap()), "");
        let Ok(result) = serde_json::from_slice::<Value>(&output.stdout) else { continue };
        seen.note_keys(line, &result);
        // SARIF lists every code as a rule.
        for rule in result["runs"][0]["tool"]["driver"]["rules"].as_array().into_iter().flatten() {
            let code = rule["id"].as_str().unwrap();
            seen.note("codes", code.into(), code);
        }
    }
    for file in ["driver.json", "helper.json", "first.json", "known.json"] {
        seen.note_keys(file, &serde_json::from_str(&project.read(file)).unwrap());
    }
    for signal in [Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP] {
        let mut client = serve(&project, &[]);
        let _open = client.stdin.take();
        kill(Pid::from_raw(client.child.id().cast_signed()), signal).unwrap();
        seen.note(signal.as_str(), format!("exits with {}", client.child.wait().unwrap().code().unwrap()), "");
    }
    seen.assert_nothing_is_lost("command lines");
}

#[test]
fn the_project_file_takes_its_keys() {
    let project = project();
    let keys = json!({
        "files": ["ri*.c"], "exclude": ["bare.c"], "level": "safety", "entry": "next", "include_paths": ["."],
        "defines": ["A=1"], "force_includes": ["stddef.h"], "machdep": "gcc_x86_64", "valid_ranges": ["0x4000-0x40ff"],
        "compilation_database": "compile_commands.json", "timeout": 2, "provers": ["z3"], "precision": 1, "slevel": 2,
        "strict_unsigned": true,
    });
    project.write("frama-c-mcp.json", keys.to_string());
    let (output, mut seen) = (run(&project, "check --require-complete"), Observations::default());
    assert!(output.status.success(), "{output:?}");
    seen.note_keys("check", &serde_json::from_slice(&output.stdout).unwrap());
    seen.assert_nothing_is_lost("project file");
}

#[test]
fn the_environment_names_the_directories() {
    let project = project().with_own_cache();
    let mut check = command(&project, &["check", "right.c"]);
    assert!(check.env("FRAMA_C_MCP_STATE_DIR", project.path("state")).output().unwrap().status.success());
    assert!(project.path("state/receipts").is_dir() && !project.path(".frama-c-mcp").exists());
    assert!(project.cache().join("proofs").is_dir(), "FRAMA_C_MCP_CACHE_DIR is not used");

    // Each link leads to the cache above, so nothing is compiled again.
    for (variable, cache) in [("XDG_CACHE_HOME", "frama-c-mcp"), ("HOME", ".cache/frama-c-mcp")] {
        let (home, mut check) = (tempfile::tempdir().unwrap(), command(&project, &["check", "right.c"]));
        std::fs::create_dir(home.path().join(".cache")).unwrap();
        std::os::unix::fs::symlink(project.cache(), home.path().join(cache)).unwrap();
        std::fs::remove_dir_all(project.cache().join("proofs")).unwrap();
        check.env_remove("FRAMA_C_MCP_CACHE_DIR").env_remove("XDG_CACHE_HOME").env(variable, home.path());
        assert!(check.output().unwrap().status.success());
        assert!(project.cache().join("proofs").is_dir(), "{variable} is not used");
    }
}
