//! What a child process may do. Every child gets a reduced environment. Where the kernel can enforce it, a child also
//! has no network and writes only where its `Program` says.

pub mod environment;

#[cfg_attr(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")), path = "linux/mod.rs")]
mod system;

pub use system::{Restrictions, in_force};

use serde::Serialize;

/// What this system enforces on every child, as `self_check` reports it.
#[derive(Debug, Default, Serialize)]
pub struct InForce {
    /// Children write only in their own directories.
    pub writes: bool,
    /// The user's program, and the compiler that builds it, read only the project and the installed software.
    pub reads: bool,
    /// Children can open no socket.
    pub network: bool,
    /// No child can signal a process that it did not start. The user's program never can, if it is confined at all.
    pub signals: bool,
    pub landlock_abi: Option<u32>,
    pub seccomp: bool,
    /// Why the user's program cannot be confined here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}
