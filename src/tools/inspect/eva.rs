//! Questions to Eva. It stays resident for one entry point, so only the first question waits for an analysis.

use super::position::Position;
use super::runs::Runs;
use super::views::{CallSite, Clause, Located};
use crate::failure::{Failure, Kind, Result};
use crate::plan::annotation::Entry;
use crate::session::{Session, Step, load, with_session};
use crate::step::{Access, Lane, done};
use serde::{Deserialize, Serialize, Serializer};

/// Where an analysis starts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Start {
    pub entry: String,
    /// The context is synthetic: unknown globals, and buffers of two cells.
    pub library: bool,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Question {
    pub function: String,
    /// Otherwise only the calls are asked for.
    pub values: bool,
    pub marker: Option<String>,
    pub known: Option<Clause>,
    #[serde(flatten)]
    pub position: Option<Position>,
    pub expr: Option<String>,
    pub callstack: Option<u32>,
    pub assignments: bool,
}

#[derive(Debug, Deserialize)]
struct Labelled {
    expr: String,
    value: String,
}

/// Shown as an object, from each expression to its values.
#[derive(Debug, Deserialize)]
pub struct Values(Vec<Labelled>);

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|labelled| (&labelled.expr, &labelled.value)))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Callstack {
    pub index: u32,
    /// From the entry point inwards, each caller with the line of its call.
    pub calls: Vec<String>,
    pub values: Values,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Assignment {
    pub line: Option<u32>,
    pub text: String,
    pub after: Values,
}

/// The states just before a statement.
#[derive(Debug, Serialize, Deserialize)]
pub struct Point {
    pub statement: Located,
    pub reachable: bool,
    pub values: Values,
    /// What the statement assigns, once it has run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Values>,
    /// The runtime errors that evaluating the expression may raise.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub alarms: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub callstacks: Vec<Callstack>,
    /// Only when some are not shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub callstacks_total: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assignments: Option<Vec<Assignment>>,
}

#[derive(Debug, Deserialize)]
struct Answer {
    entered: bool,
    point: Option<Point>,
    callers: Vec<CallSite>,
}

#[derive(Debug, Serialize)]
pub struct Evaluated {
    pub function: String,
    #[serde(flatten)]
    pub start: Start,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(flatten)]
    pub point: Point,
    /// The calls that this analysis made to the function.
    #[serde(skip)]
    pub callers: Vec<CallSite>,
}

#[derive(Debug, Serialize)]
pub struct Callers {
    pub function: String,
    /// Null when no entry point reaches the function: the calls are then those that name it.
    pub entry: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'static str>,
    pub callers: Vec<CallSite>,
    /// Calls in the text that Eva never made.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_reached: Vec<CallSite>,
}

#[derive(Serialize)]
struct Setup<'a> {
    #[serde(flatten)]
    start: &'a Start,
    precision: Option<i32>,
    slevel: Option<u32>,
    strict_unsigned: bool,
}

#[derive(Serialize)]
struct Request<'a> {
    #[serde(flatten)]
    question: &'a Question,
    setup: Setup<'a>,
    annotations: &'a [Entry],
}

/// With the settings of Eva's last run, so that the values are those behind its alarms.
fn ask(session: &Session, lane: &Lane, start: &Start, question: &Question) -> Result<Step<Answer>> {
    let workspace = session.workspace(lane)?;
    let plan = workspace.eva_run.as_ref().map(|run| &run.plan);
    let eva = plan.and_then(|plan| plan.eva.clone()).unwrap_or_default();
    let strict_unsigned = plan.is_some_and(|plan| plan.strict_unsigned);
    let setup = Setup { start, precision: eva.tuning.precision, slevel: eva.tuning.slevel, strict_unsigned };
    let request = Request { question, setup, annotations: &workspace.journal.entries };
    Ok(Step::ask_long(lane, "eva_question", &request, |_| None))
}

/// The start from which the last run raised the marker's alarm, or entered the function.
fn earlier_start(runs: &Runs, question: &Question) -> Option<Start> {
    let raised = question.marker.as_deref().and_then(|marker| runs.alarm(marker));
    let entered = || runs.eva.as_ref()?.facts.eva.iter().find(|run| run.reached.contains(&question.function));
    let of_alarm = raised.map(|alarm| Start { entry: alarm.entry.clone(), library: alarm.library });
    of_alarm.or_else(|| entered().map(|run| Start { entry: run.entry.clone(), library: run.library }))
}

/// The program's entry point, if the text lets it reach the function.
fn program_start(session: &Session, lane: &Lane, function: &str) -> Result<Step<Option<Start>>> {
    #[derive(Serialize)]
    struct Reaches<'a> {
        entry: &'a str,
        function: &'a str,
        annotations: &'a [Entry],
    }
    let workspace = session.workspace(lane)?;
    let named = workspace.eva_run.as_ref().and_then(|run| run.plan.eva.as_ref()?.entry.clone());
    let has_main = *lane == Lane::Main && session.project(lane)?.function("main").is_some();
    let Some(entry) = named.or(has_main.then(|| "main".into())) else { return Ok(done(None)) };
    let reaches =
        Step::ask(lane, "reaches", &Reaches { entry: &entry, function, annotations: &workspace.journal.entries });
    Ok(reaches.map(move |_, reaches: bool| Ok(reaches.then_some(Start { entry, library: false }))))
}

fn evaluated(function: String, start: Start, answer: Answer) -> Result<Evaluated> {
    let point = answer.point.ok_or_else(|| {
        Failure::new(
            Kind::NotFound,
            format!("Eva has no values in {function}: it has no body, or no state meets its preconditions"),
        )
    })?;
    let note = start.library.then(|| {
        format!("{} is analysed as a library entry: its inputs are unknown, and each buffer has two cells", start.entry)
    });
    Ok(Evaluated { function, start, note, point, callers: answer.callers })
}

/// From an entry point that enters the function; failing that, from the function itself.
pub fn values(lane: &Lane, question: Question) -> Step<Evaluated> {
    let lane = lane.clone();
    load::ready(&lane, Access::Analyse).then(move |session, _| {
        let question = Question { values: true, ..question };
        let start = match earlier_start(&Runs::of(session, &lane)?, &question) {
            Some(start) => done(Some(start)),
            None => program_start(session, &lane, &question.function)?,
        };
        Ok(start.then(move |session, start| {
            let alone = Start { entry: question.function.clone(), library: true };
            let start = start.unwrap_or_else(|| alone.clone());
            Ok(ask(session, &lane, &start, &question)?.then(move |session, answer| {
                let (start, answer) = match answer.entered || start == alone {
                    true => (start, done(answer)),
                    false => (alone.clone(), ask(session, &lane, &alone, &question)?),
                };
                Ok(answer.map(move |_, answer| evaluated(question.function, start, answer)))
            }))
        }))
    })
}

/// `named` are the calls that name the function.
pub fn callers(lane: &Lane, function: String, named: Vec<CallSite>) -> Step<Callers> {
    let (lane, name) = (lane.clone(), function.clone());
    let start = with_session({
        let lane = lane.clone();
        move |session| program_start(session, &lane, &name)
    });
    load::ready(&lane, Access::Analyse).and(start).then(move |session, start| {
        let Some(start) = start else {
            let note = Some("no entry point reaches it, so these are the calls in the text, not Eva's");
            return Ok(done(Callers { function, entry: None, note, callers: named, not_reached: Vec::new() }));
        };
        let question = Question { function: function.clone(), ..Question::default() };
        Ok(ask(session, &lane, &start, &question)?.map(move |_, Answer { callers, .. }| {
            let is_made = |site: &CallSite| {
                callers.iter().any(|made| (&made.function, made.stmt_id) == (&site.function, site.stmt_id))
            };
            let not_reached = named.into_iter().filter(|site| !is_made(site)).collect();
            Ok(Callers { function, entry: Some(start.entry), note: None, callers, not_reached })
        }))
    })
}
