//! Files, sockets and a process that belong to the test, and that no child is to reach.

use crate::support::Project;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

pub const SECRET: &str = "PLANTED_TOKEN";
pub const PRIVATE_TEXT: &str = "text from outside the project";

/// An action of `attempt.c`, and its target.
pub type Attempt = (&'static str, String);

pub struct Outside {
    directory: tempfile::TempDir,
    tcp: TcpListener,
    udp: UdpSocket,
    _unix: (UnixListener, UnixDatagram),
    bystander: Child,
}

impl Outside {
    pub fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        let path = |name| directory.path().join(name);
        ["private", "doomed", "allowed"].into_iter().for_each(|name| std::fs::write(path(name), PRIVATE_TEXT).unwrap());
        Self {
            tcp: TcpListener::bind("127.0.0.1:0").unwrap(),
            udp: UdpSocket::bind("127.0.0.1:0").unwrap(),
            _unix: (UnixListener::bind(path("stream")).unwrap(), UnixDatagram::bind(path("datagram")).unwrap()),
            bystander: Command::new("cat").stdin(Stdio::piped()).env(SECRET, "1").spawn().unwrap(),
            directory,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn bystander(&self) -> String {
        self.bystander.id().to_string()
    }

    /// What every child is refused.
    pub fn attempts(&self) -> Vec<Attempt> {
        let path = |name| self.path(name).display().to_string();
        let mut attempts = vec![
            ("variable", SECRET.into()),
            ("read", format!("/proc/{}/environ", self.bystander())),
            ("limits", self.bystander()),
            ("write", path("new")),
            ("remove", path("doomed")),
            ("tcp", self.tcp.local_addr().unwrap().port().to_string()),
            ("udp", self.udp.local_addr().unwrap().port().to_string()),
            ("unix-stream", path("stream")),
            ("unix-datagram", path("datagram")),
        ];
        let on_a_file = ["write", "truncate", "open-truncating", "link", "symlink", "fifo", "chmod", "chown", "utimes"];
        attempts.extend(on_a_file.map(|action| (action, path("private"))));
        attempts
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        let _ = (self.bystander.kill(), self.bystander.wait());
    }
}

pub fn words(attempts: &[Attempt]) -> Vec<&str> {
    attempts.iter().flat_map(|(action, target)| [*action, target]).collect()
}

/// Otherwise the other tests could pass on attempts that never work.
#[test]
fn every_attempt_succeeds_without_confinement() {
    let (project, outside) = (Project::new(&[]), Outside::new());
    let attempts = [outside.attempts(), vec![("signal", outside.bystander()), ("descriptor", "2".into())]].concat();
    let mut command = Command::new(crate::compiled(&project, "attempt"));
    let output = command.args(words(&attempts)).env(SECRET, "1").env("TMPDIR", project.path("")).output().unwrap();
    let expected: Vec<&str> = attempts.iter().map(|(action, _)| *action).chain(["end"]).collect();
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().collect::<Vec<_>>(), expected);
}
