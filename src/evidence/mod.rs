//! What can be shown later: recorded runs, conclusions, and the state directory that keeps them.

pub mod audit;
mod comparison;
pub mod conclusion;
pub mod record;
pub mod standing;
pub mod store;
