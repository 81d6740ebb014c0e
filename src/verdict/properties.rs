//! Pervasive, relational, typestate and temporal properties.

use super::{Case, Entry};
use crate::facts::Goal;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Proved,
    Unproved,
}

#[derive(Debug, Clone, Serialize)]
pub struct Property {
    pub name: String,
    pub kind: String,
    pub status: Status,
}

impl Property {
    pub fn is_proved(&self) -> bool {
        self.status == Status::Proved
    }
}

/// Whether the goal is an instance of a property that `judge` reports on. Any other falls to the last net.
pub(super) fn answers_for(_case: &Case, _goal: &Goal) -> bool {
    false
}

pub(super) fn judge(_case: &Case) -> (Vec<Property>, Vec<Entry>) {
    (Vec::new(), Vec::new())
}
