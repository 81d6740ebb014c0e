//! All that release 1 offered is still offered. `release-1.json` is what these same probes saw of its binary.
//!
//! With `FRAMA_C_MCP_RECORD` naming a release's binary, each test rewrites its part of the record from that binary.

#[path = "../support/mod.rs"]
mod support;

mod commands;
mod record;
mod results;
mod schemas;
