//! All that bears on one alarm or clause.

use super::context::Want;
use super::eva::{self, Evaluated, Question};
use super::query::Query;
use super::runs::Runs;
use super::sequents::{self, Condition};
use super::views::{CallSite, Clause, Logic};
use super::{Marker, annotations};
use crate::failure::{Failure, Kind, Result};
use crate::report::goal::Goal;
use crate::session::{Session, Step};
use crate::step::{Lane, done};
use crate::verdict::Alarm;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Depth {
    Quick,
    #[default]
    Normal,
    Deep,
}

#[derive(Debug, Default, Serialize)]
pub struct Investigation {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub property: Option<Clause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alarm: Option<Alarm>,
    #[serde(flatten)]
    pub evaluated: Option<Evaluated>,
    /// Why there are no values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_values: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub callers: Option<Vec<CallSite>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub goals: Vec<Goal>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub premises: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub definitions: Vec<Logic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub annotations: Option<Vec<Clause>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vc: Vec<Condition>,
}

/// What the text and the last runs say.
fn read(session: &Session, lane: &Lane, marker: &Marker, depth: Depth) -> Result<Step<Investigation>> {
    let runs = Runs::of(session, lane)?;
    let wanted = [
        (Want::PropertyContext, marker.is_clause),
        (Want::CurrentAnnotations, depth == Depth::Deep && marker.function.is_some()),
    ];
    let query = Query {
        wants: wanted.into_iter().filter_map(|(want, is_wanted)| is_wanted.then_some(want)).collect(),
        function: marker.function.clone(),
        marker: Some(marker.text.clone()),
        known: runs.clause(&marker.text),
        ..Query::default()
    };
    let (lane, marker) = (lane.clone(), marker.clone());
    Ok(query.ask(session, &lane)?.map(move |session, answers| {
        let mut found = Investigation { alarm: runs.alarm(&marker.text).cloned(), ..Investigation::default() };
        if let Some(context) = answers.property_context {
            found.property = Some(context.property);
            runs.add_statuses(&mut found.property);
            if depth >= Depth::Normal {
                (found.goals, found.premises) = (runs.goals_of(&marker.text), context.premises);
            }
            if depth == Depth::Deep {
                found.definitions = context.definitions;
            }
        }
        let journal = &session.workspace(&lane)?.journal.entries;
        found.annotations =
            answers.current_annotations.map(|all| annotations::merge(all, journal, marker.function.as_deref(), &runs));
        Ok(found)
    }))
}

fn add_values(lane: &Lane, question: Question, depth: Depth, mut found: Investigation) -> Step<Investigation> {
    let is_selective = question.callstack.is_some();
    eva::values(lane, question).finally(move |_, outcome| {
        match outcome {
            Ok(mut evaluated) => {
                found.callers = (depth >= Depth::Normal).then(|| std::mem::take(&mut evaluated.callers));
                if depth == Depth::Quick && !is_selective {
                    evaluated.point.callstacks.clear();
                }
                found.evaluated = Some(evaluated);
            }
            // Eva refuses some programs that WP takes, recursive ones above all; the rest still helps.
            Err(failure) if found.property.is_some() && !is_selective && failure.kind != Kind::Cancelled => {
                found.no_values = Some(failure.message)
            }
            Err(failure) => return Err(failure),
        }
        Ok(done(found))
    })
}

/// The caller holds the lane for an analysis.
pub(super) fn run(
    session: &Session,
    lane: &Lane,
    marker: Marker,
    depth: Depth,
    callstack: Option<u32>,
) -> Result<Step<Investigation>> {
    if marker.function.is_none() && (!marker.is_clause || callstack.is_some()) {
        return Err(Failure::argument("`marker` lies in no function, so Eva has no values or call stacks for it"));
    }
    let (lane, same_lane) = (lane.clone(), lane.clone());
    let with_values = read(session, &lane, &marker, depth)?.then(move |_, found| {
        let Some(function) = marker.function else { return Ok(done(found)) };
        let (marker, known, assignments) = (Some(marker.text), found.property.clone(), depth == Depth::Deep);
        let question = Question { function, marker, known, callstack, assignments, ..Question::default() };
        Ok(add_values(&lane, question, depth, found))
    });
    Ok(with_values.then(move |session, found| {
        let Some(run) = session.workspace(&same_lane)?.wp_run.as_ref().filter(|_| depth == Depth::Deep) else {
            return Ok(done(found));
        };
        let open = found.goals.iter().filter(|goal| goal.is_open()).take(sequents::MOST_SHOWN).cloned().collect();
        Ok(sequents::of(&same_lane, run, open).map(move |_, vc| Ok(Investigation { vc, ..found })))
    }))
}
