//! Pervasive, relational, typestate and temporal properties, through `check`. `tests/programs` runs the fixtures.

mod edges;
mod installed;
mod manual;
#[path = "../support/mod.rs"]
mod support;
