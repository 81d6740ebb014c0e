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

pub fn is_sha256(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}
