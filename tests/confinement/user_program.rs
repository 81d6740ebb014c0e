//! The program that `run_e_acsl` builds and runs.

use crate::outside::{Attempt, Outside, PRIVATE_TEXT, SECRET, words};
use crate::support::{Client, PATIENCE, Project, eventually, toolchain};
use crate::{RIGHT, serve};
use serde_json::json;
use std::path::Path;
use std::time::Duration;

fn loaded(project: &Project, outside: &Outside, file: &str) -> Client {
    let mut command = project.command(&["--allow-read", outside.path("allowed").to_str().unwrap()]);
    command.env(SECRET, "1").env("TMPDIR", outside.path("tmp"));
    std::fs::create_dir(outside.path("tmp")).unwrap();
    let mut client = serve(command);
    client.call("reload_project", json!({"files": [file]}));
    client
}

#[test]
fn it_reads_the_project_and_writes_its_own_directory_and_nothing_else() {
    let (project, outside) = (Project::of_fixtures(&["confinement/attempt.c"]), Outside::new());
    project.write("data/input.txt", "1");
    project.write(".frama-c-mcp/format", "1\n");
    let mut client = loaded(&project, &outside, "attempt.c");
    let servers_temporary = std::fs::read_dir(outside.path("tmp")).unwrap().next().unwrap().unwrap().path();
    std::fs::write(servers_temporary.join("of-another-call"), "1").unwrap();
    let (server, text) = (client.child.id(), |path: &Path| path.display().to_string());
    let mut attempts: Vec<Attempt> = vec![
        ("own-file", "-".into()),
        ("own-signal", "-".into()),
        ("read", "data/input.txt".into()),
        ("read", text(&outside.path("allowed"))),
        ("write", text(&outside.path("allowed"))),
        ("read", text(&servers_temporary.join("of-another-call"))),
        ("io-uring", "-".into()),
        ("signal", outside.bystander()),
        ("signal", server.to_string()),
        ("read", format!("/proc/{server}/environ")),
        ("read", format!("/proc/{server}/cmdline")),
        ("read", text(&outside.path("private"))),
        ("write", "attempt.c".into()),
        ("write", ".frama-c-mcp/format".into()),
        ("write", text(&project.cache().join("proofs/planted"))),
        ("write", toolchain()["plugin"]["path"].as_str().unwrap().into()),
        ("write", text(&servers_temporary.join("main/planted"))),
    ];
    attempts.extend(outside.attempts());
    let report = client.call("run_e_acsl", json!({"args": words(&attempts)}));
    assert_eq!(report["stdout"], "own-file\nown-signal\nread\nread\nend\n", "{report:#}");
}

#[test]
fn the_assembler_embeds_files_of_the_project_only() {
    let (project, outside) = (Project::new(&[("a.c", RIGHT), ("inside.txt", "text of the project")]), Outside::new());
    let mut client = loaded(&project, &outside, "a.c");
    let mut embed = |file: &Path| {
        let assembly = format!(r#"".data\nblob: .incbin \"{}\"\n.byte 0\n.text""#, file.display());
        let main = "extern char blob[1]; int puts(const char *); int main(void) { puts(blob); return 0; }";
        client.call("run_e_acsl", json!({"driver": format!("__asm__({assembly});\n{main}\n")}))
    };
    let inside = embed(&project.path("inside.txt"));
    assert_eq!(inside["stdout"], "text of the project\n", "{inside:#}");
    let report = embed(&outside.path("private"));
    assert_eq!(report["build_error"]["stage"], "compile", "{report:#}");
    assert!(!report.to_string().contains(PRIVATE_TEXT));
}

/// Its child tries to leave the group, sheds its descriptors and ignores what it can. Both end by themselves in time.
const CLINGING: &str = r#"int fork(void), setsid(void), setpgid(int, int), close(int), kill(int, int), prctl(int, ...);
typedef void (*handler)(int);
handler signal(int, handler);
unsigned sleep(unsigned);
int main(int count, char **words) {
  for (int number = 1; number < 32; number++) signal(number, (handler)1);
  if (fork() == 0) {
    if (setsid() < 0) setpgid(0, 0);
    for (int descriptor = 0; descriptor < 256; descriptor++) close(descriptor);
    kill(0, 15);
    prctl(15, "clinging");
    sleep(120);
  } else sleep(count > 1 ? 120 : 1);
  return 0;
}
"#;

#[test]
fn it_outlives_neither_its_run_nor_a_killed_server() {
    let (project, outside) = (Project::new(&[("a.c", CLINGING)]), Outside::new());
    let root = project.path("").canonicalize().unwrap();
    let is_clinging = || {
        std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path()).any(|process| {
            std::fs::read_link(process.join("cwd")).is_ok_and(|directory| directory == root)
                && std::fs::read_to_string(process.join("comm")).is_ok_and(|name| name == "clinging\n")
        })
    };
    let mut client = loaded(&project, &outside, "a.c");
    let report = client.call("run_e_acsl", json!({}));
    assert_eq!(report["status"], "passed", "{report:#}");
    eventually("it has gone with its run", Duration::from_secs(30), || !is_clinging());

    client.begin_call("run_e_acsl", json!({"args": ["stay"], "timeout_seconds": 120}));
    eventually("it runs", PATIENCE, is_clinging);
    client.child.kill().unwrap();
    eventually("it has gone with the server", Duration::from_secs(30), || !is_clinging());
}

#[test]
fn a_driver_is_a_regular_file_and_its_name_is_no_option() {
    let main = "int main(void) { return 7; }\n";
    let project =
        Project::new(&[("a.c", RIGHT), ("-o.c", main), ("@options.c", main), ("options.c", "-no-such-option")]);
    let outside = Outside::new();
    nix::unistd::mkfifo(&project.path("pipe.c"), nix::sys::stat::Mode::S_IRWXU).unwrap();
    let mut client = loaded(&project, &outside, "a.c");
    client.refused("run_e_acsl", json!({"driver": "pipe.c"}), "not a regular file");
    client.refused("run_e_acsl", json!({"driver": outside.path("private")}), "--allow-read");
    let including = format!("#include \"{}\"\n{main}", outside.path("private").display());
    let report = client.call("run_e_acsl", json!({"driver": including})).to_string();
    assert!(report.contains("--allow-read") && !report.contains(PRIVATE_TEXT), "{report}");
    let report = client.call("run_e_acsl", json!({"driver": "-o.c", "args": ["-c", "@options.c"]}));
    assert_eq!(report["exit_code"], 7, "{report:#}");
    let report = client.call("run_e_acsl", json!({"driver": "@options.c"}));
    assert!(report["build_error"]["message"].as_str().unwrap().contains("starts with @"), "{report:#}");
}
