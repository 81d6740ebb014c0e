//! Every name that release 2's manual shows is still offered. `release-2.json` is what these same probes saw of its
//! binary, less the names that its manual does not show: those are free to change.
//!
//! With `FRAMA_C_MCP_RECORD` naming a release's binary and `FRAMA_C_MCP_MANUAL` its sources, each test rewrites its
//! part of the record.

#[path = "../support/mod.rs"]
mod support;

mod commands;
mod manual;
mod record;
mod results;
mod schemas;
