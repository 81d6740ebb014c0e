//! Kills, hangs, garbage and full disks, and seeded tests of the parsers and the state machine.
//! The bounds here are several times the promised ones, so that a loaded machine fails no test.

#[path = "../support/mod.rs"]
mod support;

mod children;
mod fuzz;
mod processes;
mod properties;
#[path = "../support/random.rs"]
mod random;
mod resources;
mod shutdown;
mod soak;
mod stalls;

use serde_json::json;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use support::{Client, Project, eventually};

const RIGHT: &str = "/*@ assigns \\nothing; ensures \\result >= a && \\result >= b; */\nint max(int a, int b) {\n  return a > b ? a : b;\n}\n";
const WRONG: &str = "/*@ assigns \\nothing; */\nint twice(int x) {\n  return x + x;\n}\n";

/// True, and beyond every prover.
const HARD: &str = "/*@ lemma cubes: \\forall integer x, y, z; x > 0 && y > 0 && z > 0 ==> x*x*x + y*y*y != z*z*z;\n\
    lemma fifths: \\forall integer x, y, z; x > 0 && y > 0 && z > 0 ==> x*x*x*x*x + y*y*y*y*y != z*z*z*z*z; */\n";

const SOON: Duration = Duration::from_secs(15);

/// A project whose servers have a temporary directory of their own.
struct Site {
    project: Project,
    temporary: tempfile::TempDir,
}

impl Site {
    fn new() -> Self {
        let (wrong, hard) = (format!("{RIGHT}{WRONG}"), format!("{RIGHT}{HARD}"));
        let project = Project::new(&[("right.c", RIGHT), ("wrong.c", &wrong), ("hard.c", &hard)]);
        Self { project, temporary: tempfile::tempdir().unwrap() }
    }

    fn command(&self, flags: &[&str]) -> Command {
        let mut command = self.project.command(flags);
        command.env("TMPDIR", self.temporary.path());
        command
    }

    fn serve(&self, flags: &[&str]) -> Client {
        let mut client = Client::spawn(self.command(flags));
        client.initialize("2025-11-25");
        client
    }

    fn temporary_entries(&self) -> Vec<PathBuf> {
        std::fs::read_dir(self.temporary.path()).unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    /// Every process of a server works in the project's directory, whoever its parent is now.
    fn survivors(&self) -> Vec<u32> {
        processes::working_in(&self.project.path(""))
    }
}

/// Starts a check that does not end, and waits until a prover runs.
fn begin_long_proof(client: &mut Client) -> u64 {
    let id =
        client.begin_call("check", json!({"files": ["hard.c"], "timeout": 30, "wait_seconds": 600, "cache": "none"}));
    await_prover(client.child.id());
    id
}

fn await_prover(server: u32) {
    eventually("a prover runs", support::PATIENCE, || !processes::provers(server).is_empty());
}
