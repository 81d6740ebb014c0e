//! What can be shown later: digests, receipts, conclusions, and the state directory that keeps them.

pub mod audit;
pub mod conclusion;
pub mod digest;
pub mod receipt;
pub mod store;
