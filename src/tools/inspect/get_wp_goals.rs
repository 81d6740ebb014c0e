//! `get_wp_goals`: the results of the last runs, and why one of them is open.

pub use super::investigation::Depth;
use super::investigation::{self, Investigation};
use super::runs::{AlarmCounts, GoalCounts, Runs, covers, is_goal_of};
use super::sequents::{self, Condition};
use super::since::{self, Changes};
use super::views::word;
use super::{Marker, Wants, subject};
use crate::evidence::store;
use crate::facts::AlarmKind;
use crate::failure::{Failure, Kind, Result};
use crate::report::goal::Goal;
use crate::session::{Session, Step, load};
use crate::step::{Access, Lane, done};
use crate::tools::{Impact, Tool, refuse_given, schema, typed};
use crate::verdict::Alarm;
use crate::words;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

pub const TOOL: Tool = Tool {
    name: "get_wp_goals",
    description: "Reads the last check or run_wp. `want`: goals (default), alarms, counts, vc (the sequents of open \
        goals), investigation (an alarm or goal, with Eva's values).",
    schema: || {
        schema::object()
            .field(
                "want",
                schema::list(schema::one_of(&["goals", "alarms", "counts", "vc", "investigation"])).or_string(),
            )
            .field("function", schema::string())
            .field("status", schema::string().about("unproved, valid, unknown, timeout, failed or invalid"))
            .field("since", schema::string().about("A receipt's sha256"))
            .field("alarm_kind", schema::string())
            .field("goal", schema::string().about("For vc: an id or label"))
            .field("marker", schema::string())
            .field("depth", schema::one_of(&["quick", "normal", "deep"]))
            .field("callstack", schema::integer(0))
    },
    impact: Impact::ReadOnly,
    long: true,
    start: |arguments| typed(arguments, run),
};

const GOAL_STATUSES: [&str; 5] = ["unproved", "valid", "unknown", "timeout", "failed"];
const ALARM_STATUSES: [&str; 4] = ["unproved", "valid", "unknown", "invalid"];

/// Eva's names for alarms that `AlarmKind` has no variant for.
const OTHER_ALARMS: &str = "initialization_of_union is_nan overlap pointer_downcast pointer_value separation signed_downcast unsigned_downcast";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Want {
    Goals,
    Alarms,
    Counts,
    Vc,
    Investigation,
}

#[derive(Debug, Default, Deserialize)]
pub struct Args {
    pub want: Option<Wants<Want>>,
    pub function: Option<String>,
    pub status: Option<String>,
    pub since: Option<String>,
    pub alarm_kind: Option<String>,
    pub goal: Option<String>,
    pub marker: Option<String>,
    pub depth: Option<Depth>,
    pub callstack: Option<u32>,
}

/// An analysis's results, or the text that begins "not run".
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum IfRun<T> {
    Ran(T),
    NotRun(String),
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Goals {
    Listed(Vec<Goal>),
    Changed(Changes),
}

#[derive(Debug, Serialize)]
pub struct Totals {
    pub goals: IfRun<GoalCounts>,
    pub alarms: IfRun<AlarmCounts>,
}

#[derive(Debug, Default, Serialize)]
pub struct Results {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goals: Option<IfRun<Goals>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alarms: Option<IfRun<Vec<Alarm>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<Totals>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vc: Option<IfRun<Vec<Condition>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub investigation: Option<Investigation>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

fn if_run<T>(outcome: Result<T>) -> Result<IfRun<T>> {
    match outcome {
        Err(failure) if failure.kind == Kind::NotRun => Ok(IfRun::NotRun(failure.message)),
        other => other.map(IfRun::Ran),
    }
}

impl Args {
    fn wants(&self) -> &[Want] {
        self.want.as_ref().map_or(&[Want::Goals], Wants::all)
    }

    fn has(&self, want: Want) -> bool {
        self.wants().contains(&want)
    }

    fn validate(&self) -> Result<()> {
        let unless = |wants: &[Want]| !wants.iter().any(|want| self.has(*want));
        let misplaced = [
            ("status", self.status.is_some() && unless(&[Want::Goals, Want::Alarms])),
            ("since", self.since.is_some() && unless(&[Want::Goals])),
            ("alarm_kind", self.alarm_kind.is_some() && unless(&[Want::Alarms])),
            ("goal", self.goal.is_some() && unless(&[Want::Vc])),
            ("marker", self.marker.is_some() && unless(&[Want::Investigation])),
            ("depth", self.depth.is_some() && unless(&[Want::Investigation])),
            ("callstack", self.callstack.is_some() && unless(&[Want::Investigation])),
        ];
        if self.wants().is_empty() {
            return Err(Failure::argument("`want` is empty"));
        }
        refuse_given(
            &misplaced,
            &format!("the want {}", self.wants().iter().map(word).collect::<Vec<_>>().join(", ")),
        )?;
        for (want, known) in [(Want::Goals, &GOAL_STATUSES[..]), (Want::Alarms, &ALARM_STATUSES[..])] {
            let is_unknown = |status: &&String| self.has(want) && !known.contains(&status.to_lowercase().as_str());
            if let Some(status) = self.status.as_ref().filter(is_unknown) {
                let (want, known, status) = (word(&want), known.join(", "), words::clip(status, 40));
                return Err(Failure::argument(format!("`status` of {want} is one of {known}, not {status:?}")));
            }
        }
        let known: BTreeSet<&str> = OTHER_ALARMS.split(' ').chain(AlarmKind::NAMES.iter().copied()).collect();
        if let Some(kind) = self.alarm_kind.as_ref().filter(|kind| !known.contains(kind.as_str())) {
            let known = Vec::from_iter(known).join(", ");
            return Err(Failure::argument(format!("`alarm_kind` is one of {known}, not {kind:?}")));
        }
        match (self.has(Want::Vc) && self.function.is_none() && self.goal.is_none(), self.has(Want::Investigation)) {
            (true, _) => Err(Failure::argument("the want vc needs `function`, or a `goal`")),
            (_, true) if self.marker.is_none() => Err(Failure::argument("the want investigation needs `marker`")),
            _ => Ok(()),
        }
    }

    fn selects(&self, status: impl Serialize) -> bool {
        let status = word(&status);
        self.status.as_ref().is_none_or(|asked| {
            asked.eq_ignore_ascii_case(&status) || (asked.eq_ignore_ascii_case("unproved") && status != "valid")
        })
    }

    /// A call that asks for one thing fails when there is none.
    fn answer<T>(&self, outcome: Result<T>) -> Result<IfRun<T>> {
        if self.wants().len() == 1 { outcome.map(IfRun::Ran) } else { if_run(outcome) }
    }

    fn goals(&self, session: &Session, runs: &Runs, function: Option<&str>) -> Result<Goals> {
        let mut goals = runs.goals(function)?;
        if let Some(sha256) = &self.since {
            let receipt = store::find_receipt(session, sha256)?;
            let changes = since::changes(&receipt, runs.wp(function)?, goals, function, |status| self.selects(status));
            return changes.map(Goals::Changed);
        }
        goals.retain(|goal| self.selects(goal.status));
        // If the list is cut, what is left is what needs work.
        goals.sort_by_key(|goal| !goal.is_open());
        Ok(Goals::Listed(goals))
    }

    fn alarms(&self, runs: &Runs, function: Option<&str>) -> Result<Vec<Alarm>> {
        let mut alarms = runs.alarms(function)?;
        alarms.retain(|alarm| {
            self.selects(alarm.status) && self.alarm_kind.as_ref().is_none_or(|kind| kind == alarm.kind.name())
        });
        Ok(alarms)
    }

    /// The named goals or the open ones, among the function's and the lemmas'.
    fn conditions(&self, runs: &Runs, function: Option<&str>, notes: &mut Vec<String>) -> Result<Vec<Goal>> {
        let mut goals = Goal::all(&runs.wp(function)?.facts);
        goals.retain(|goal| function.is_none() || goal.function.is_none() || goal.function.as_deref() == function);
        goals.sort_by_key(|goal| (!goal.is_open(), goal.function.is_none()));
        let total = goals.len();
        goals.retain(|goal| match &self.goal {
            Some(name) => is_goal_of(&goal.id, name) || goal.label.as_ref() == Some(name),
            None => goal.is_open(),
        });
        match (&self.goal, goals.len()) {
            (Some(name), 0) => {
                let within = function.map(|function| format!(" in {function}")).unwrap_or_default();
                let message = format!("`goal`: WP's last run has no goal {:?}{within}", words::clip(name, 80));
                return Err(
                    Failure::new(Kind::NotFound, message).hint("get_wp_goals {status: \"unproved\"} lists the ids.")
                );
            }
            (None, 0) => {
                notes.push(format!("none of the {} is open; `goal` selects a valid one", words::count(total, "goal")))
            }
            (_, count) if count > sequents::MOST_SHOWN => {
                let others: Vec<String> = goals.drain(sequents::MOST_SHOWN..).map(|goal| goal.id).collect();
                notes.push(format!("ask with `goal` for the others: {}", words::some_of(&others, 3)));
            }
            _ => {}
        }
        Ok(goals)
    }

    /// The wants that the last runs answer alone.
    fn read(&self, session: &Session, runs: &Runs, function: Option<&str>) -> Result<Results> {
        let mut results = Results::default();
        if self.has(Want::Goals) {
            results.goals = Some(self.answer(self.goals(session, runs, function))?);
        }
        if self.has(Want::Alarms) {
            results.alarms = Some(self.answer(self.alarms(runs, function))?);
        }
        if self.has(Want::Counts) {
            results.counts = Some(Totals {
                goals: if_run(runs.goals(function).map(|goals| GoalCounts::of(&goals)))?,
                alarms: if_run(runs.alarms(function).map(|alarms| AlarmCounts::of(&alarms)))?,
            });
        }
        let readers = [
            (&runs.wp, "WP", [Want::Goals, Want::Vc, Want::Counts]),
            (&runs.eva, "Eva", [Want::Alarms, Want::Investigation, Want::Counts]),
        ];
        for (run, name, wants) in readers.into_iter().filter(|(_, _, wants)| wants.iter().any(|want| self.has(*want))) {
            let is_narrow = function.is_some() || !(self.has(wants[0]) || self.has(Want::Counts));
            for note in run.iter().flat_map(|run| runs.caveats(run, name, is_narrow)) {
                if !results.notes.contains(&note) {
                    results.notes.push(note);
                }
            }
        }
        Ok(results)
    }
}

fn gather(session: &Session, lane: Lane, function: Option<String>, args: Args) -> Result<Step<Results>> {
    let (runs, project, function) = (Runs::of(session, &lane)?, session.project(&lane)?, function.as_deref());
    // A ghost function is in a run's scope, and not in the sources.
    if let Some(name) = function.filter(|name| !runs.wp.as_ref().is_some_and(|run| covers(run, name))) {
        project.require_function(name)?;
    }
    let mut results = args.read(session, &runs, function)?;
    let vc = match args
        .has(Want::Vc)
        .then(|| args.answer(args.conditions(&runs, function, &mut results.notes)))
        .transpose()?
    {
        Some(IfRun::Ran(goals)) => {
            sequents::of(&lane, runs.wp(function)?, goals).map(|_, all| Ok(Some(IfRun::Ran(all))))
        }
        Some(IfRun::NotRun(why)) => done(Some(IfRun::NotRun(why))),
        None => done(None),
    };
    let investigation = match args.marker.as_deref().map(|text| Marker::parse("marker", text)).transpose()? {
        Some(marker) => {
            marker.require_in(function)?;
            investigation::run(session, &lane, marker, args.depth.unwrap_or_default(), args.callstack)?
                .map(|_, found| Ok(Some(found)))
        }
        None => done(None),
    };
    Ok(vc
        .then(move |_, vc| Ok(investigation.map(move |_, investigation| Ok(Results { vc, investigation, ..results })))))
}

pub fn run(args: Args) -> Result<Step<Results>> {
    args.validate()?;
    let (lane, function) = subject(args.function.as_deref());
    let entered = match args.has(Want::Vc) || args.has(Want::Investigation) {
        true => load::ready(&lane, Access::Analyse).map(|_, _| Ok(())),
        false => Step::enter(&lane, Access::Read),
    };
    Ok(entered.then(move |session, ()| gather(session, lane, function, args)))
}
