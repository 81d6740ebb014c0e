//! Each obligation, with what discharged it.

use crate::facts::{AlarmKind, Clause, ClauseKind, Facts, Place};
use crate::verdict::eva::program;
use crate::verdict::executor::exhaustion;
use crate::verdict::{Alarm, Discharge};
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Debug, Clone, Serialize)]
pub struct Obligation {
    pub function: Option<String>,
    pub kind: ClauseKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alarm_kind: Option<AlarmKind>,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub clause: String,
    pub discharged_by: Option<Discharge>,
}

fn of_clause(function: Option<&str>, clause: &Clause, discharged_by: Option<Discharge>) -> Obligation {
    let Clause { kind, alarm, place, text, .. } = clause.clone();
    Obligation { function: function.map(str::to_owned), kind, alarm_kind: alarm, place, clause: text, discharged_by }
}

fn of_alarm(alarm: &Alarm) -> Obligation {
    let Alarm { function, kind, place, predicate: clause, discharge: discharged_by, .. } = alarm.clone();
    Obligation {
        function: Some(function),
        kind: ClauseKind::Guard,
        alarm_kind: Some(kind),
        place,
        clause,
        discharged_by,
    }
}

/// In the order of the source. An alarm and its twin are one obligation, and the judge's ruling on the alarm counts.
pub fn list(facts: &Facts, alarms: &[Alarm], is_exhausted: bool) -> Vec<Obligation> {
    let mut all: Vec<Obligation> = alarms.iter().map(of_alarm).collect();
    let alarmed: BTreeSet<&String> = alarms.iter().map(|alarm| &alarm.marker).collect();
    let is_own = |clause: &Clause| !alarmed.contains(&clause.marker);
    // After a run of every execution, nothing rests on the steps that were generated for WP's proofs.
    let is_idle = |owner: Option<&str>, goal| is_exhausted && owner.is_some() && program::is_step(facts, goal);
    let goals = facts.goals().filter(|(owner, goal)| is_own(&goal.clause) && !is_idle(*owner, goal));
    all.extend(goals.map(|(owner, goal)| of_clause(owner, &goal.clause, Discharge::of(goal))));
    let named = |name: &String| Some(Discharge::Named(name.clone()));
    for proof in &facts.proofs {
        let ruled = proof.by_rule.iter().filter(|it| is_own(&it.clause));
        all.extend(ruled.map(|it| of_clause(proof.function.as_deref(), &it.clause, named(&it.rule))));
    }
    if let Some(run) = &facts.program {
        let discharged = run.discharged.iter().filter(|it| is_own(&it.clause));
        all.extend(discharged.map(|it| of_clause(Some(&it.function), &it.clause, named(&it.by))));
        for claim in run.unsettled.iter().filter(|claim| is_own(&claim.clause)) {
            if !facts.goals().any(|(owner, goal)| owner == Some(&claim.function) && program::answers(goal, claim)) {
                let is_run = is_exhausted && exhaustion::is_checked(&claim.clause);
                all.push(of_clause(Some(&claim.function), &claim.clause, is_run.then_some(Discharge::Exhaustive)));
            }
        }
    }
    all.sort_by(|a, b| (a.place.is_none(), &a.place).cmp(&(b.place.is_none(), &b.place)));
    all
}
