//! What the plug-in reports of pervasive, relational, typestate and temporal properties.

use serde::Deserialize;

#[derive(Debug, Clone, Deserialize)]
pub struct Declared {
    pub name: String,
}

/// A `property` part of the `verify` request's result.
#[derive(Debug, Clone, Deserialize)]
pub struct Outcome {
    pub name: String,
}
