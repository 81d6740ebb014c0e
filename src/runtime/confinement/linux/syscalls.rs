//! The system calls of confinement that `nix` does not wrap. None allocates, so each may run between fork and exec.
#![allow(unsafe_code)]

use nix::Result;
use nix::errno::Errno;
use nix::libc::{self, c_ulong, sock_filter, sock_fprog, syscall};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::ptr::null;

const LANDLOCK_CREATE_RULESET_VERSION: c_ulong = 1;
const LANDLOCK_RULE_PATH_BENEATH: c_ulong = 1;
const NO_FLAGS: c_ulong = 0;

const CAPABILITY_VERSION_3: u32 = 0x2008_0522;
/// `CAP_DAC_OVERRIDE` and `CAP_DAC_READ_SEARCH`. Root in a container needs them to read a project that another user
/// owns, and they do not lift Landlock.
const KEPT_CAPABILITIES: u32 = 1 << 1 | 1 << 2;

/// An older kernel accepts the later fields if they are zero.
#[repr(C)]
struct RulesetAttr {
    handled_access_fs: u64,
    handled_access_net: u64,
    scoped: u64,
}

#[repr(C, packed)]
struct PathBeneathAttr {
    allowed_access: u64,
    parent_fd: RawFd,
}

pub fn landlock_abi() -> Result<u32> {
    // SAFETY: with this flag the kernel reads no memory.
    let answer =
        unsafe { syscall(libc::SYS_landlock_create_ruleset, null::<u8>(), 0_usize, LANDLOCK_CREATE_RULESET_VERSION) };
    Errno::result(answer).map(|abi| abi as u32)
}

pub fn landlock_create_ruleset(handled_access_fs: u64, scoped: u64) -> Result<OwnedFd> {
    let attr = RulesetAttr { handled_access_fs, handled_access_net: 0, scoped };
    // SAFETY: the pointer and the size are those of `attr`.
    let made = unsafe { syscall(libc::SYS_landlock_create_ruleset, &raw const attr, size_of_val(&attr), NO_FLAGS) };
    // SAFETY: the descriptor is new, so nothing else owns it.
    Errno::result(made).map(|descriptor| unsafe { OwnedFd::from_raw_fd(descriptor as RawFd) })
}

pub fn landlock_add_rule(ruleset: BorrowedFd, beneath: BorrowedFd, allowed_access: u64) -> Result<()> {
    let (ruleset, attr) = (ruleset.as_raw_fd(), PathBeneathAttr { allowed_access, parent_fd: beneath.as_raw_fd() });
    // SAFETY: `attr` has the layout that this type of rule asks for.
    let added =
        unsafe { syscall(libc::SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &raw const attr, NO_FLAGS) };
    Errno::result(added).map(drop)
}

pub fn landlock_restrict_self(ruleset: BorrowedFd) -> Result<()> {
    // SAFETY: it takes only integers.
    Errno::result(unsafe { syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), NO_FLAGS) }).map(drop)
}

/// Without `SPEC_ALLOW`, kernels before 5.16 slow a filtered process down with mitigations of Spectre.
fn seccomp_set_filter(program: Option<&sock_fprog>) -> Result<()> {
    let (program, flags) = (program.map_or(null(), std::ptr::from_ref), libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW);
    // SAFETY: the kernel only reads the program, and answers a bad pointer with EFAULT.
    Errno::result(unsafe { syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, program) }).map(drop)
}

/// A kernel that has filters gets as far as reading the missing program.
pub fn seccomp_is_available() -> Result<()> {
    seccomp_set_filter(None).or_else(|error| if error == Errno::EFAULT { Ok(()) } else { Err(error) })
}

pub fn seccomp_install(filter: &[sock_filter]) -> Result<()> {
    seccomp_set_filter(Some(&sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut() }))
}

/// Root could otherwise load a module or set the clock. With `no_new_privs`, exec gives no capability back.
pub fn drop_capabilities() -> Result<()> {
    // The version and a process id, where 0 is the caller; then the low and the high halves of its three sets.
    let (mut header, mut held) = ([CAPABILITY_VERSION_3, 0], [[0_u32; 3]; 2]);
    // SAFETY: both arrays have the layout of this version.
    Errno::result(unsafe { syscall(libc::SYS_capget, &raw mut header, &raw mut held) })?;
    let kept = [held[0].map(|set| set & KEPT_CAPABILITIES), [0; 3]];
    if kept == held {
        return Ok(());
    }
    // SAFETY: as above.
    Errno::result(unsafe { syscall(libc::SYS_capset, &raw mut header, &raw const kept) }).map(drop)
}

/// Whoever started the server may have left it a socket or a file open for writing, which no rule would govern.
/// Every kernel that has Landlock has this call.
pub fn close_other_descriptors_on_exec() {
    // SAFETY: it takes only integers, and closes nothing yet.
    unsafe { syscall(libc::SYS_close_range, 3_u32, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
}
