//! `propose_annotations`, `infer_contracts` and `check {infer}`, with real Frama-C and provers.

mod contracts;
mod proposals;
mod suite;
#[path = "../support/mod.rs"]
mod support;
