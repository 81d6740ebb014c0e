//! Confinement on Linux: Landlock for files, and a seccomp filter for the network and for what Landlock leaves open.
//! Neither needs a privilege or a user namespace, so both work in a container. A child cannot lift them, and all that
//! it starts inherits them.

mod landlock;
mod seccomp;
mod syscalls;
#[cfg(test)]
mod tests;

use super::InForce;
use crate::step::Program;
use landlock::Ruleset;
use seccomp::Filter;
use std::io;
use std::sync::LazyLock;

/// What the kernel offers, or its answer when it was asked.
#[derive(Clone, Copy)]
struct Kernel {
    landlock_abi: nix::Result<u32>,
    seccomp: nix::Result<()>,
}

static KERNEL: LazyLock<Kernel> =
    LazyLock::new(|| Kernel { landlock_abi: syscalls::landlock_abi(), seccomp: syscalls::seccomp_is_available() });

pub fn in_force() -> InForce {
    let Kernel { landlock_abi, seccomp } = *KERNEL;
    let reason = match (landlock_abi, seccomp) {
        (Err(error), _) => Some(format!(
            "Landlock is not available ({error}): it needs Linux 5.13 or later, with `landlock` among the enabled \
             security modules and not blocked by a container"
        )),
        (_, Err(error)) => Some(format!("seccomp filters are not available ({error})")),
        (Ok(_), Ok(())) => None,
    };
    InForce {
        writes: landlock_abi.is_ok(),
        reads: landlock_abi.is_ok(),
        network: seccomp.is_ok(),
        signals: landlock_abi.is_ok_and(|abi| abi >= landlock::ABI_WITH_SIGNALS),
        landlock_abi: landlock_abi.ok(),
        seccomp: seccomp.is_ok(),
        reason,
    }
}

/// Prepared in the server, and imposed in the child.
pub struct Restrictions {
    ruleset: Option<Ruleset>,
    filter: Option<Filter>,
}

impl Restrictions {
    pub fn of(program: &Program) -> io::Result<Self> {
        Self::on(*KERNEL, program)
    }

    fn on(kernel: Kernel, program: &Program) -> io::Result<Self> {
        let abi = kernel.landlock_abi.ok();
        Ok(Self {
            ruleset: abi.map(|abi| Ruleset::new(abi, program)).transpose()?,
            filter: kernel.seccomp.is_ok().then(|| Filter::new(abi.unwrap_or(0), program.is_untrusted())),
        })
    }

    /// Runs between fork and exec, so it allocates nothing. If what the kernel offered fails, the child does not start.
    pub fn impose(&mut self) -> io::Result<()> {
        syscalls::close_other_descriptors_on_exec();
        if self.ruleset.is_none() && self.filter.is_none() {
            return Ok(());
        }
        nix::sys::prctl::set_no_new_privs()?;
        syscalls::drop_capabilities()?;
        self.ruleset.as_ref().map_or(Ok(()), Ruleset::impose)?;
        Ok(self.filter.as_mut().map_or(Ok(()), Filter::impose)?)
    }
}
