//! The judge's rules for Eva. At the level `program` they discharge obligations, and are trusted. At the other levels
//! they only add items: the judge checks for itself that each open goal of WP's has one that blocks.

pub mod alarms;
pub mod coverage;
pub mod program;
