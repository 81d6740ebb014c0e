//! Verifies C with Frama-C, for AI agents and CI pipelines. `docs/architecture.md` is the map.

pub mod c_text;
pub mod child;
pub mod cli;
pub mod digest;
pub mod evidence;
pub mod facts;
pub mod failure;
pub mod mcp;
pub mod patch;
pub mod paths;
pub mod plan;
pub mod report;
pub mod runtime;
pub mod scratch;
pub mod session;
pub mod step;
pub mod toolchain;
pub mod tools;
pub mod verdict;
pub mod words;
