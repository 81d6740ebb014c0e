pub const TOOLS: &[super::Tool] = &[];
