//! Signals, as bytes on a socket pair that the loop reads.
#![allow(unsafe_code)]

use super::process;
use mio::Registry;
use nix::libc;
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};
use std::io;
use std::os::fd::IntoRawFd;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicI32, Ordering};

static WRITER: AtomicI32 = AtomicI32::new(-1);

extern "C" fn on_signal(signal: libc::c_int) {
    let (byte, errno) = (signal as u8, nix::errno::Errno::last());
    // SAFETY: `write` may be called in a handler; the descriptor is never closed and never blocks.
    unsafe { libc::write(WRITER.load(Ordering::Relaxed), (&raw const byte).cast(), 1) };
    errno.set();
}

pub struct Signals(UnixStream);

impl Signals {
    pub fn install(registry: &Registry) -> io::Result<Self> {
        let (reader, writer) = process::channel(registry)?;
        let writer = UnixStream::from(writer);
        writer.set_nonblocking(true)?;
        WRITER.store(writer.into_raw_fd(), Ordering::Relaxed);
        let action = SigAction::new(SigHandler::Handler(on_signal), SaFlags::SA_RESTART, SigSet::empty());
        for signal in [Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP, Signal::SIGCHLD, Signal::SIGXFSZ] {
            // SAFETY: the handler only writes one byte.
            unsafe { sigaction(signal, &action) }?;
        }
        Ok(Self(reader))
    }

    /// A signal that asks the server to end. The others only wake the loop.
    pub fn termination(&self) -> Option<i32> {
        let mut found = None;
        process::drain(&self.0, |bytes| {
            let ends = |signal: &i32| ![libc::SIGCHLD, libc::SIGXFSZ].contains(signal);
            found = found.or(bytes.iter().map(|&byte| i32::from(byte)).find(ends));
        });
        found
    }
}
