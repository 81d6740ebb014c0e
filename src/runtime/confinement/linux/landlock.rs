//! The files that a child may write and read, as a Landlock ruleset: see landlock(7). Landlock also keeps the child
//! from tracing any process outside it, and so from reading the server's environment in /proc.

use super::syscalls;
use crate::step::Program;
use nix::fcntl::{OFlag, open};
use nix::sys::stat::Mode;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;

const ABI_WITH_REFER: u32 = 2;
pub const ABI_WITH_TRUNCATE: u32 = 3;
pub const ABI_WITH_SIGNALS: u32 = 6;

const WRITE_FILE: u64 = 1 << 1;
const READ_FILE: u64 = 1 << 2;
const READ_DIR: u64 = 1 << 3;
const REMOVE_DIR: u64 = 1 << 4;
const REMOVE_FILE: u64 = 1 << 5;
const MAKE_CHAR: u64 = 1 << 6;
const MAKE_DIR: u64 = 1 << 7;
const MAKE_REG: u64 = 1 << 8;
const MAKE_SOCK: u64 = 1 << 9;
const MAKE_FIFO: u64 = 1 << 10;
const MAKE_BLOCK: u64 = 1 << 11;
const MAKE_SYM: u64 = 1 << 12;
/// Moving or linking a file between directories. The first ABI always refuses that.
const REFER: u64 = 1 << 13;
const TRUNCATE: u64 = 1 << 14;
const SCOPE_SIGNAL: u64 = 1 << 1;

const READ: u64 = READ_FILE | READ_DIR;
const WRITE: u64 = WRITE_FILE | TRUNCATE | MAKE_REG | MAKE_DIR | REMOVE_FILE | REMOVE_DIR | REFER;
/// Granted nowhere. The server opens files in its children's directories, and a link, a pipe or a device there would
/// misdirect or block it.
const MAKE_SPECIAL: u64 = MAKE_SYM | MAKE_FIFO | MAKE_SOCK | MAKE_CHAR | MAKE_BLOCK;
/// The only rights that a rule on a single file may have.
const OF_A_FILE: u64 = READ_FILE | WRITE_FILE | TRUNCATE;

const DEVICES: [(&str, u64); 5] = [
    ("/dev/null", READ | WRITE),
    ("/dev/zero", READ | WRITE),
    ("/dev/full", READ | WRITE),
    ("/dev/random", READ),
    ("/dev/urandom", READ),
];

pub struct Ruleset {
    descriptor: OwnedFd,
    /// The rights that are refused unless a rule grants them.
    handled: u64,
}

impl Ruleset {
    pub fn new(abi: u32, program: &Program) -> io::Result<Self> {
        let before = |first_abi, right| if abi < first_abi { right } else { 0 };
        let unknown = before(ABI_WITH_REFER, REFER) | before(ABI_WITH_TRUNCATE, TRUNCATE);
        let handled = (WRITE | MAKE_SPECIAL | if program.is_untrusted() { READ } else { 0 }) & !unknown;
        let scoped = if abi >= ABI_WITH_SIGNALS { SCOPE_SIGNAL } else { 0 };
        let ruleset = Self { descriptor: syscalls::landlock_create_ruleset(handled, scoped)?, handled };
        DEVICES.iter().try_for_each(|(device, rights)| ruleset.grant(Path::new(device), *rights))?;
        program.files.writable.iter().try_for_each(|path| ruleset.grant(path, READ | WRITE))?;
        program.files.readable.iter().flatten().try_for_each(|path| ruleset.grant(path, READ))?;
        Ok(ruleset)
    }

    /// A path that does not exist, or that the server cannot reach, grants nothing.
    fn grant(&self, path: &Path, rights: u64) -> io::Result<()> {
        let Ok(file) = open(path, OFlag::O_PATH | OFlag::O_CLOEXEC, Mode::empty()).map(File::from) else {
            return Ok(());
        };
        match rights & self.handled & if file.metadata()?.is_dir() { u64::MAX } else { OF_A_FILE } {
            0 => Ok(()),
            rights => Ok(syscalls::landlock_add_rule(self.descriptor.as_fd(), file.as_fd(), rights)?),
        }
    }

    /// Runs in the child, which alone can name its own part of /proc. E-ACSL's runtime reads its memory map there.
    pub fn impose(&self) -> nix::Result<()> {
        if self.handled & READ != 0
            && let Ok(own) = open(c"/proc/self", OFlag::O_PATH, Mode::empty())
        {
            syscalls::landlock_add_rule(self.descriptor.as_fd(), own.as_fd(), READ)?;
            // The rule is tied to an inode, which procfs may replace unless it stays open.
            std::mem::forget(own);
        }
        syscalls::landlock_restrict_self(self.descriptor.as_fd())
    }
}
