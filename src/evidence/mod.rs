//! What can be shown later: recorded runs, conclusions, and the state directory that keeps them.

pub mod audit;
pub mod baseline;
mod comparison;
pub mod conclusion;
pub mod merge;
mod pruning;
pub mod record;
pub mod standing;
pub mod store;
