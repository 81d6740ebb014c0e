//! A kernel enforces the rules of every earlier Landlock ABI, so what older systems get can be tried on this one.
#![allow(unsafe_code)]

use super::{KERNEL, Kernel, Restrictions, landlock};
use crate::step::Program;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

#[test]
fn every_abi_keeps_an_untrusted_program_from_other_files_and_processes() {
    let (own, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (attempt, file) = (own.path().join("attempt"), outside.path().join("file"));
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/confinement/attempt.c");
    assert!(Command::new("gcc").args(["-w", source, "-o"]).arg(&attempt).status().unwrap().success());
    std::fs::write(&file, "kept").unwrap();
    let program = Program::new(&attempt).writes(own.path()).untrusted([PathBuf::from("/")]);
    let this_test = std::process::id().to_string();
    for abi in 1..=KERNEL.landlock_abi.unwrap() {
        let mut command = Command::new(&attempt);
        command.env("TMPDIR", own.path()).args(["own-file", "-", "own-signal", "-", "signal", &this_test]);
        // Later ABIs let the owner be set, and stop the signal.
        command.args(["sigio", &this_test].iter().filter(|_| abi < landlock::ABI_WITH_SIGNALS));
        for action in ["read", "write", "truncate", "open-truncating", "link", "chmod", "remove"] {
            command.arg(action).arg(&file);
        }
        let mut restrictions = Restrictions::on(Kernel { landlock_abi: Ok(abi), ..*KERNEL }, &program).unwrap();
        // SAFETY: `impose` makes only system calls.
        let output = unsafe { command.pre_exec(move || restrictions.impose()) }.output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), "own-file\nown-signal\nread\nend\n", "ABI {abi}");
    }
}
