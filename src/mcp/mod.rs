//! The Model Context Protocol over standard input and output. It knows nothing of Frama-C.

pub mod arguments;
mod guidance;
mod invocation;
pub mod lines;
mod methods;
pub mod rpc;
mod server;

pub use server::serve;
