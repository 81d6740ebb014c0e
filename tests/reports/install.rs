use crate::support::BINARY;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Command, Stdio};

fn succeeds(command: &mut Command) -> bool {
    command.stdout(Stdio::null()).status().unwrap().success()
}

#[test]
fn a_tarball_installs_over_a_running_server_and_never_a_broken_binary() {
    let directory = tempfile::tempdir().unwrap();
    let (here, prefix) = (directory.path(), directory.path().join("a prefix"));
    let package = Path::new(env!("CARGO_MANIFEST_DIR")).join("ci/package");
    assert!(succeeds(Command::new(package).args([BINARY, "here"]).arg(here)));
    let tarball = std::fs::read(here.join("frama-c-mcp-here.tar.gz")).unwrap();
    let checksum = std::fs::read_to_string(here.join("frama-c-mcp-here.tar.gz.sha256")).unwrap();
    assert_eq!(checksum, format!("{}  frama-c-mcp-here.tar.gz\n", frama_c_mcp::digest::sha256(tarball)));
    assert!(succeeds(Command::new("tar").args(["-xzf", "frama-c-mcp-here.tar.gz"]).current_dir(here)));

    let install = || succeeds(Command::new(here.join("frama-c-mcp-here/install")).arg(&prefix));
    let installed = prefix.join("bin/frama-c-mcp");
    let inode = || installed.metadata().unwrap().ino();
    assert!(install());
    assert!(std::fs::read_to_string(prefix.join("share/man/man1/frama-c-mcp.1")).unwrap().contains(".TH"));

    let (first, mut server) = (inode(), crate::support::Client::spawn(Command::new(&installed)));
    server.initialize("2025-11-25");
    assert!(install());
    let second = inode();
    assert_ne!(first, second);
    assert!(server.request("ping", serde_json::json!({}))["result"].is_object());

    std::fs::write(here.join("frama-c-mcp-here/bin/frama-c-mcp"), "#!/bin/sh\nexit 1\n").unwrap();
    assert!(!install());
    assert_eq!(inode(), second);
    assert_eq!(std::fs::read_dir(prefix.join("bin")).unwrap().count(), 1, "a draft is left");
}
