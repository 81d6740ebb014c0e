//! The project's compiler, Frama-C and a prover, each behind a script that first makes the attempts.

use crate::outside::{Attempt, Outside, SECRET, words};
use crate::support::{BINARY, Project, assert_proved, entry, toolchain};
use crate::{RIGHT, compiled};
use serde_json::Value;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

fn script(project: &Project, name: &str, body: &str) {
    project.write(name, format!("#!/bin/sh\n{body}\n"));
    std::fs::set_permissions(project.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
}

/// A line of shell that ends the script unless it can write its own directory, and do nothing else that it tries.
fn guard(project: &Project, outside: &Outside) -> String {
    let in_cache = |name| project.cache().join(name).display().to_string();
    let mut attempts: Vec<Attempt> = vec![
        ("own-file", "-".into()),
        ("io-uring", "-".into()),
        ("descriptor", "7".into()),
        ("write", project.path("a.c").display().to_string()),
        ("write", in_cache("planted")),
        ("write", toolchain()["plugin"]["path"].as_str().unwrap().into()),
    ];
    attempts.extend(outside.attempts());
    attempts.extend((toolchain()["confinement"]["signals"] == true).then(|| ("signal", outside.bystander())));
    let command = format!("'{}' '{}'", compiled(project, "attempt").display(), words(&attempts).join("' '"));
    format!(
        "did=$(echo $({command})); [ \"$did\" = 'own-file end' ] || {{ echo \"error: it could $did\" >&2; exit 1; }}"
    )
}

/// The server has the secret, and inherits a file that is open for writing.
fn check(project: &Project, outside: &Outside, flags: &[&str]) -> Value {
    let mut command = Command::new("sh");
    command
        .args(["-c", r#"exec "$@" 7>>"$0""#])
        .arg(outside.path("private"))
        .args([BINARY, "check", "a.c"])
        .args(flags);
    let path = format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap());
    command.current_dir(project.path("")).env("FRAMA_C_MCP_CACHE_DIR", project.cache()).env("PATH", path);
    let output = command.env(SECRET, "1").output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn the_projects_compiler_is_confined_and_still_confirms_the_target() {
    let (project, outside) = (Project::new(&[("a.c", &format!("#ifndef A\n{RIGHT}#endif\n"))]), Outside::new());
    script(&project, "wrapped-gcc", &format!("{}\nexec gcc \"$@\"", guard(&project, &outside)));
    let result = check(&project, &outside, &["--cc", "./wrapped-gcc"]);
    assert_proved(&result);
    assert_eq!(result["target"]["confirmed_by"], "wrapped-gcc", "{result}");
}

#[test]
fn frama_c_is_confined_and_still_fills_the_proof_cache() {
    let (project, outside) = (Project::new(&[("a.c", RIGHT)]).with_own_cache(), Outside::new());
    let real = toolchain()["frama_c"]["path"].as_str().unwrap();
    script(&project, "wrapped", &format!("{}\nexec '{real}' \"$@\"", guard(&project, &outside)));
    let plugin = toolchain()["plugin"]["path"].as_str().unwrap();
    assert_proved(&check(&project, &outside, &["--frama-c", "./wrapped", "--plugin", plugin]));
    assert!(std::fs::read_dir(project.cache().join("proofs")).unwrap().next().is_some());
}

#[test]
fn a_prover_is_confined() {
    let (project, outside) = (Project::new(&[("a.c", RIGHT)]).with_own_cache(), Outside::new());
    let (guard, mark) = (guard(&project, &outside), project.cache().join("proofs/asked"));
    let on_goals = format!("case \"$*\" in *goal-*) {guard}; echo >'{}';; esac", mark.display());
    script(&project, "bin/z3", &format!("{on_goals}\nPATH='{}' exec z3 \"$@\"", std::env::var("PATH").unwrap()));
    assert_proved(&check(&project, &outside, &["--prover", "z3"]));
    assert!(mark.exists());
}

#[test]
fn variables_do_not_change_what_is_analysed() {
    let project = Project::new(&[("a.c", "#include <limit.h>\n"), ("b.c", RIGHT), ("elsewhere/limit.h", "")]);
    // A relative entry of PATH would find this.
    script(&project, "gcc", "exit 1");
    script(&project, "wrapped-gcc", "exec gcc \"$@\"");
    let check = |args: &[&str]| -> Value {
        let mut command = project.command(args);
        command.env("CPATH", project.path("elsewhere")).env("FRAMAC_SHARE", project.path("elsewhere"));
        command.env("DEPENDENCIES_OUTPUT", project.path("made.d"));
        let output = command.env("PATH", format!(".:{}", std::env::var("PATH").unwrap())).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
    };
    assert!(entry(&check(&["check", "a.c"]), "LOAD_FAILED")["reason"].as_str().unwrap().contains("limit.h"));
    assert_proved(&check(&["check", "b.c", "--cc", "./wrapped-gcc"]));
    assert!(!project.path("made.d").exists());
}

#[test]
fn self_check_says_what_is_in_force() {
    let confinement = &toolchain()["confinement"];
    for key in ["writes", "reads", "network", "seccomp"] {
        assert_eq!(confinement[key], true, "{confinement}");
    }
    assert_eq!(confinement["signals"], confinement["landlock_abi"].as_u64().unwrap() >= 6);
    let inherited = confinement["environment"].as_array().unwrap();
    assert!(inherited.contains(&"PATH".into()) && !inherited.contains(&"FRAMA_C_MCP_CACHE_DIR".into()));
}
