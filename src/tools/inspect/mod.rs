//! The tools that only look: `context` and `get_wp_goals`.

pub const TOOLS: &[super::Tool] = &[];
