//! The systems on which no child is confined: all but Linux on x86-64 and AArch64.

use super::InForce;
use crate::step::Program;
use std::env::consts::{ARCH, OS};
use std::io;

pub fn in_force() -> InForce {
    let reason = format!("confinement needs Linux on x86-64 or AArch64, and this is {OS} on {ARCH}");
    InForce { reason: Some(reason), ..InForce::default() }
}

pub struct Restrictions;

impl Restrictions {
    pub fn of(_: &Program) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn impose(&mut self) -> io::Result<()> {
        Ok(())
    }
}
