//! Standard input and output. They stay blocking, as other processes may share them, so each read and write
//! follows a poll and is small enough not to wait.

use super::Runtime;
use mio::Interest;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::stat::{SFlag, fstat};
use std::collections::VecDeque;
use std::io;
use std::os::fd::{AsFd, AsRawFd};

/// While this much is unsent, no further request is read.
const OUTBOX_LIMIT: usize = 1 << 20;

fn readiness(descriptor: &impl AsFd, wanted: PollFlags) -> PollFlags {
    let mut polled = [PollFd::new(descriptor.as_fd(), wanted)];
    let _ = poll(&mut polled, PollTimeout::ZERO);
    polled[0].revents().unwrap_or(PollFlags::POLLERR)
}

pub struct Stdio {
    outbox: VecDeque<u8>,
    input_is_file: bool,
    input_ended: bool,
    output_broken: bool,
}

impl Stdio {
    pub fn new<S: 'static>(runtime: &Runtime<S>) -> Self {
        runtime.wake_on(io::stdin().as_raw_fd(), Interest::READABLE);
        runtime.wake_on(io::stdout().as_raw_fd(), Interest::WRITABLE);
        let kind = fstat(io::stdin()).map(|status| SFlag::from_bits_truncate(status.st_mode) & SFlag::S_IFMT);
        Self {
            outbox: VecDeque::new(),
            input_is_file: kind == Ok(SFlag::S_IFREG),
            input_ended: false,
            output_broken: false,
        }
    }

    /// A file of requests is answered to its end; the end of a pipe means that the client left.
    pub fn input_is_file(&self) -> bool {
        self.input_is_file
    }

    pub fn input_ended(&self) -> bool {
        self.input_ended
    }

    /// The client closed our output, or its own while we do not read.
    pub fn client_left(&self, is_reading: bool) -> bool {
        self.output_broken || (!is_reading && readiness(&io::stdin(), PollFlags::POLLIN).contains(PollFlags::POLLHUP))
    }

    pub fn is_congested(&self) -> bool {
        self.outbox.len() >= OUTBOX_LIMIT
    }

    pub fn is_flushed(&self) -> bool {
        self.outbox.is_empty() || self.output_broken
    }

    pub fn can_read(&self) -> bool {
        !self.input_ended && !self.is_congested() && !readiness(&io::stdin(), PollFlags::POLLIN).is_empty()
    }

    /// Call after `can_read`. Empty at the end of input.
    pub fn read(&mut self) -> Vec<u8> {
        let mut chunk = vec![0; 64 << 10];
        match nix::unistd::read(io::stdin(), &mut chunk) {
            Ok(count @ 1..) => chunk.truncate(count),
            Err(nix::Error::EINTR | nix::Error::EAGAIN) => chunk.clear(),
            _ => {
                self.input_ended = true;
                chunk.clear();
            }
        }
        chunk
    }

    pub fn send_line(&mut self, line: &str) {
        self.outbox.extend(line.as_bytes());
        self.outbox.push_back(b'\n');
    }

    pub fn flush(&mut self) {
        while !self.is_flushed() && !readiness(&io::stdout(), PollFlags::POLLOUT).is_empty() {
            let front = self.outbox.as_slices().0;
            match nix::unistd::write(io::stdout(), &front[..front.len().min(nix::libc::PIPE_BUF)]) {
                Ok(count) => drop(self.outbox.drain(..count)),
                Err(nix::Error::EINTR | nix::Error::EAGAIN) => return,
                Err(_) => self.output_broken = true,
            }
        }
        if self.outbox.is_empty() {
            self.outbox.shrink_to(64 << 10);
        }
    }
}
