//! Sequents. No run keeps them: the plug-in generates the goals again, as that run did.

use crate::facts::{Counterexample, GoalStatus, Phase, Place};
use crate::plan::Plan;
use crate::report::goal::Goal;
use crate::session::Step;
use crate::session::analysis::Run;
use crate::step::{Lane, done, to_json};
use crate::words;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const MOST_SHOWN: usize = 5;

/// For all the goals of one reply, which so stays within 4 KB.
const BYTES: usize = 3600;
const SHORTEST_SEQUENT: usize = 320;

#[derive(Debug, Serialize)]
pub struct Condition {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub clause: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<Phase>,
    pub status: GoalStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    #[serde(flatten)]
    pub sequent: Sequent,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Sequent {
    pub sequent: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hypotheses_omitted: Option<u32>,
}

#[derive(Serialize)]
struct Request<'a> {
    #[serde(flatten)]
    plan: &'a Plan,
    goals: Vec<&'a str>,
    bytes: usize,
}

/// The caller holds the lane.
pub fn of(lane: &Lane, run: &Run, goals: Vec<Goal>) -> Step<Vec<Condition>> {
    if goals.is_empty() {
        return done(Vec::new());
    }
    let clause_length = 1000 / goals.len();
    let without_sequent = |Goal { id, function, place, clause, label, phase, status, counterexample, .. }| Condition {
        id,
        function,
        place,
        clause: words::clip(&clause, clause_length),
        label,
        phase,
        status,
        counterexample,
        sequent: Sequent { sequent: "none: WP has no formula for it".into(), hypotheses_omitted: None },
    };
    let mut conditions: Vec<Condition> = goals.into_iter().map(without_sequent).collect();
    // JSON doubles each backslash and line end.
    let room = BYTES.saturating_sub(to_json(&conditions).get().len()) * 15 / 16;
    let request = Request {
        plan: &run.plan,
        goals: conditions.iter().map(|condition| condition.id.as_str()).collect(),
        bytes: (room / conditions.len()).max(SHORTEST_SEQUENT),
    };
    Step::ask_long(lane, "sequents", &request, |_| None).map(move |_, mut found: BTreeMap<String, Sequent>| {
        for condition in &mut conditions {
            if let Some(sequent) = found.remove(&condition.id) {
                condition.sequent = sequent;
            }
        }
        Ok(conditions)
    })
}
