//! The parts of the toolchain whose mistakes stop the server or misword a message, and cannot change a proof.

pub mod advice;
pub mod detection;
pub mod module_order;
pub mod probe;
pub mod prover_names;
