//! SARIF and HTML reports, runtime checks, and the install script.

#[path = "../support/mod.rs"]
mod support;

mod install;
mod runtime_checks;
mod views;
