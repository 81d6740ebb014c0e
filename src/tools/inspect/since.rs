//! How the goals of the last run differ from those of a receipt.

use super::runs::covers;
use crate::facts::GoalStatus;
use crate::failure::{Failure, Result};
use crate::report::goal::Goal;
use crate::session::analysis::Run;
use crate::session::receipt::Receipt;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Serialize)]
pub struct Gone {
    pub id: String,
    pub function: Option<String>,
    pub clause: String,
    /// In the receipt.
    pub status: GoalStatus,
}

#[derive(Debug, Default, Serialize)]
pub struct Changes {
    pub newly_proved: Vec<Goal>,
    pub newly_unproved: Vec<Goal>,
    pub appeared: Vec<Goal>,
    pub disappeared: Vec<Gone>,
    pub unchanged: usize,
    /// The receipt's functions that still exist, and that the last run left out.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub not_compared: BTreeSet<String>,
}

/// `goals` are the run's for `function`; `shown` selects by status.
pub fn changes(
    receipt: &Receipt,
    run: &Run,
    goals: Vec<Goal>,
    function: Option<&str>,
    shown: impl Fn(GoalStatus) -> bool,
) -> Result<Changes> {
    if receipt.wp.is_none() {
        return Err(Failure::argument("`since`: that receipt is of a run without WP, and has no goals"));
    }
    let earlier = receipt.goals.iter().filter(|goal| function.is_none() || goal.function.as_deref() == function);
    let mut earlier: BTreeMap<&str, _> = earlier.map(|goal| (goal.id.as_str(), goal)).collect();
    let mut changes = Changes::default();
    for goal in goals {
        let was_open = earlier.remove(goal.id.as_str()).map(|before| before.status != GoalStatus::Valid);
        match (was_open, goal.is_open()) {
            _ if !shown(goal.status) => {}
            (None, _) => changes.appeared.push(goal),
            (Some(true), false) => changes.newly_proved.push(goal),
            (Some(false), true) => changes.newly_unproved.push(goal),
            _ => changes.unchanged += 1,
        }
    }
    for goal in earlier.into_values().filter(|goal| shown(goal.status)) {
        match &goal.function {
            Some(name) if run.project.function(name).is_some() && !covers(run, name) => {
                changes.not_compared.insert(name.clone());
            }
            function => changes.disappeared.push(Gone {
                id: goal.id.clone(),
                function: function.clone(),
                clause: goal.clause.clone(),
                status: goal.status,
            }),
        }
    }
    Ok(changes)
}
