//! What shows that an obligation holds.

use crate::facts::Goal;
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
pub enum Discharge {
    /// A prover, Eva or a rule, by the name that the plug-in gives it.
    Named(String),
    Exhaustive,
    /// The rule of `alarms::is_initialised_by_callers`.
    InitialisedByCallers,
}

impl Discharge {
    pub fn of(goal: &Goal) -> Option<Self> {
        goal.is_valid().then(|| Self::Named(goal.proved_by().next().unwrap_or("WP").to_owned()))
    }
}

impl From<Discharge> for String {
    fn from(discharge: Discharge) -> Self {
        match discharge {
            Discharge::Named(name) => name,
            Discharge::Exhaustive => "Exhaustive".into(),
            Discharge::InitialisedByCallers => "initialised_by_callers".into(),
        }
    }
}
