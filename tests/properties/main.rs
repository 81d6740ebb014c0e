//! Pervasive, relational, typestate and temporal properties, through `check`. `tests/programs` runs the fixtures.

mod edges;
mod installed;
mod manual;
#[path = "../support/mutants.rs"]
mod mutants;
mod pages;
#[path = "../support/random.rs"]
mod random;
mod standing;
#[path = "../support/mod.rs"]
mod support;
