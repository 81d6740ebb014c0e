//! Work that would hold up the loop, done in a fork of the server.

use super::process::{self, Flow, Group};
use crate::step::Work;
use mio::Registry;
use std::io::{self, Write};
use std::os::unix::net::UnixStream;

pub struct Aside {
    group: Group,
    stream: UnixStream,
    answer: Vec<u8>,
    flow: Flow,
}

impl Aside {
    pub fn start(work: Work, registry: &Registry) -> io::Result<Self> {
        let (stream, theirs) = process::channel(registry)?;
        let group = Group::fork(move || drop(UnixStream::from(theirs).write_all(work().get().as_bytes())))?;
        Ok(Self { group, stream, answer: Vec::new(), flow: Flow::Drained })
    }

    pub fn group(&self) -> &Group {
        &self.group
    }

    pub fn has_backlog(&self) -> bool {
        self.flow == Flow::Backlog
    }

    /// All that the fork wrote, once it has ended.
    pub fn attend(&mut self) -> Option<Vec<u8>> {
        self.flow = process::drain(&self.stream, |bytes| self.answer.extend(bytes));
        (self.flow == Flow::Closed).then(|| std::mem::take(&mut self.answer))
    }
}
