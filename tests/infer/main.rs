//! `propose_annotations`, `infer_contracts` and `check {infer}`, with real Frama-C and provers.

mod command_line;
mod contracts;
mod proposals;
#[path = "../support/mod.rs"]
mod support;
