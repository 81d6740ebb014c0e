//! The fifteen-tool interface, as thin views of the same code.

pub const TOOLS: &[super::Tool] = &[];
