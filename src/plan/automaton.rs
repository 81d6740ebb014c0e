//! The file of a temporal property.

use serde::{Deserialize, Serialize};

/// An Aoraï automaton, read when the call began.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Automaton {
    pub file: String,
    pub text: String,
}

impl Automaton {
    pub fn read(file: &str) -> Result<Self, String> {
        let bytes = crate::paths::read_regular(file).map_err(|error| error.to_string())?;
        let text = String::from_utf8(bytes).map_err(|_| "it is not UTF-8; save it as UTF-8")?;
        Ok(Self { file: crate::paths::shown(file), text })
    }
}
