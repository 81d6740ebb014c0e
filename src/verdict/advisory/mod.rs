//! Rules that only add items. They are not trusted: they cannot change or remove another item, and each obligation
//! needs its discharge whether or not they find anything.

pub mod runs;
pub mod weakness;
