//! Verifies C with Frama-C, for AI agents and CI pipelines. `docs/architecture.md` is the map.
//! This is no library: a module is public only where `main` or a test needs it.

pub mod c_text;
pub mod child;
pub mod cli;
pub mod digest;
mod evidence;
pub mod facts;
mod failure;
mod gate;
mod glob;
mod json;
mod judgement;
mod log_commands;
pub mod mcp;
mod patch;
mod paths;
mod plan;
mod present;
pub mod report;
mod runtime;
mod scratch;
pub mod session;
pub mod source_text;
mod step;
mod toolchain;
pub mod tools;
pub mod verdict;
mod words;
mod writes;
