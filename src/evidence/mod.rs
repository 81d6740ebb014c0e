//! What can be shown later: digests, receipts, and the state directory that keeps them.

pub mod digest;
pub mod receipt;
pub mod store;
