//! One test for each fixture program, found in its folder and named by its path: `docs/testing.md` has the headers.

#[path = "../support/mutants.rs"]
mod mutants;
#[path = "../support/random.rs"]
mod random;
#[path = "../support/mod.rs"]
mod support;

mod bench;
mod controls;
mod corpus;
mod expectation;
mod inference;
mod kinds;
mod mutation;
mod program;
mod properties;
mod replays;
mod subset;

use libtest_mimic::{Arguments, Trial};
use std::process::ExitCode;

/// A test that fails by panicking.
pub fn trial(name: String, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, move || {
        test();
        Ok(())
    })
}

fn main() -> ExitCode {
    let trials = [
        corpus::trials(),
        kinds::trials(),
        inference::trials(),
        mutation::trials(),
        properties::trials(),
        replays::trials(),
        subset::trials(),
    ];
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials.into_iter().flatten().collect());
    bench::close_all();
    conclusion.exit_code()
}
