//! What a lane's last runs of WP and Eva found.

use super::views::Clause;
use crate::facts::{Ending, GoalStatus};
use crate::failure::{Failure, Kind, Result};
use crate::plan::annotation::Entry;
use crate::report::goal::{Counts, Goal};
use crate::session::Session;
use crate::session::analysis::Run;
use crate::step::Lane;
use crate::verdict::{Alarm, AlarmStatus};
use serde::Serialize;
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct Runs {
    pub wp: Option<Rc<Run>>,
    pub eva: Option<Rc<Run>>,
    journal: Vec<Entry>,
    classic: bool,
}

#[derive(Debug, Serialize)]
pub struct AlarmCounts {
    pub total: usize,
    pub valid: usize,
    pub unknown: usize,
    pub invalid: usize,
    pub by_kind: BTreeMap<String, usize>,
}

impl AlarmCounts {
    pub fn of(alarms: &[Alarm]) -> Self {
        let count = |status| alarms.iter().filter(|alarm| alarm.status == status).count();
        let mut by_kind = BTreeMap::new();
        alarms.iter().for_each(|alarm| *by_kind.entry(alarm.kind.to_string()).or_default() += 1);
        Self {
            total: alarms.len(),
            valid: count(AlarmStatus::Valid),
            unknown: count(AlarmStatus::Unknown),
            invalid: count(AlarmStatus::Invalid),
            by_kind,
        }
    }
}

#[derive(Debug, Serialize)]
pub struct GoalCounts {
    #[serde(flatten)]
    pub all: Counts,
    /// Only those that have some.
    pub open_by_function: BTreeMap<String, usize>,
}

impl GoalCounts {
    pub fn of(goals: &[Goal]) -> Self {
        let mut open_by_function = BTreeMap::new();
        for goal in goals.iter().filter(|goal| goal.is_open()) {
            *open_by_function.entry(goal.function.clone().unwrap_or_else(|| "(lemmas)".into())).or_default() += 1;
        }
        Self { all: Counts::of(goals.iter().map(|goal| goal.status)), open_by_function }
    }
}

pub fn covers(run: &Run, function: &str) -> bool {
    run.facts.scope.as_ref().is_some_and(|scope| scope.function(function).is_some())
}

/// A goal's id is its clause's marker, and then its phase or rank.
pub fn is_goal_of(id: &str, marker: &str) -> bool {
    id.strip_prefix(marker).is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
}

/// Why some of the run's results are missing.
pub fn faults(run: &Run) -> Vec<String> {
    let ending = if let Ending::Failed(why) | Ending::Stopped(why) = &run.facts.ending {
        Some(format!("the run failed: {why}"))
    } else {
        None
    };
    let of_wp = run.facts.proofs.iter().filter_map(|proof| {
        Some(format!("WP failed on {}: {}", proof.function.as_ref().or(proof.lemma.as_ref())?, proof.error.as_ref()?))
    });
    let of_eva =
        run.facts.eva.iter().filter_map(|eva| Some(format!("Eva failed from {}: {}", eva.entry, eva.error.as_ref()?)));
    ending.into_iter().chain(of_wp).chain(of_eva).collect()
}

impl Runs {
    pub fn of(session: &Session, lane: &Lane) -> Result<Self> {
        let workspace = session.workspace(lane)?;
        Ok(Self {
            wp: workspace.wp_run.clone(),
            eva: workspace.eva_run.clone(),
            journal: workspace.journal.entries.clone(),
            classic: session.settings.classic_tools,
        })
    }

    fn covering<'a>(run: Option<&'a Rc<Run>>, name: &str, tools: &str, function: Option<&str>) -> Result<&'a Rc<Run>> {
        let not_run =
            |why: String| Err(Failure::new(Kind::NotRun, format!("not run: {why}")).hint(format!("Call {tools}.")));
        match (run, function) {
            (None, _) => not_run(format!("{name} has not run on the sources as they are now loaded")),
            (Some(run), Some(function)) if !covers(run, function) => {
                not_run(format!("{function} was not in the scope of {name}'s last run"))
            }
            (Some(run), _) => Ok(run),
        }
    }

    /// WP's last run, which must have had the function in its scope.
    pub fn wp(&self, function: Option<&str>) -> Result<&Rc<Run>> {
        Self::covering(self.wp.as_ref(), "WP", if self.classic { "run_wp" } else { "check or run_wp" }, function)
    }

    pub fn eva(&self, function: Option<&str>) -> Result<&Rc<Run>> {
        Self::covering(self.eva.as_ref(), "Eva", if self.classic { "run_eva" } else { "check" }, function)
    }

    pub fn goals(&self, function: Option<&str>) -> Result<Vec<Goal>> {
        let mut goals = Goal::all(&self.wp(function)?.facts);
        goals.retain(|goal| function.is_none() || goal.function.as_deref() == function);
        Ok(goals)
    }

    pub fn alarms(&self, function: Option<&str>) -> Result<Vec<Alarm>> {
        let mut alarms = self.eva(function)?.judgement.alarms.clone();
        alarms.retain(|alarm| function.is_none_or(|function| alarm.function == function));
        Ok(alarms)
    }

    /// `check {infer}` adds clauses of its own to the run alone.
    fn is_current(&self, run: &Run) -> bool {
        let injected =
            run.plan.annotations.iter().filter(|entry| !entry.notes.inferred || self.journal.contains(entry));
        injected.eq(&self.journal)
    }

    /// What a reader of the run's results must know. A narrow reader asks about one function or goal.
    pub fn caveats(&self, run: &Run, name: &str, is_narrow: bool) -> Vec<String> {
        let mut notes = faults(run);
        if !self.is_current(run) {
            notes.push(format!("the injected annotations have changed since {name}'s last run; run it again"));
        }
        let left_out: Vec<&str> =
            run.project.functions.iter().map(|f| f.name.as_str()).filter(|name| !covers(run, name)).collect();
        if !is_narrow && !left_out.is_empty() {
            notes.push(format!("not in the scope of {name}'s last run: {}", crate::words::some_of(&left_out, 8)));
        }
        if let Some(wp) = run.plan.wp.as_ref().filter(|wp| name == "WP" && !wp.properties.is_empty()) {
            notes.push(format!("WP's last run took only the properties {}", wp.properties.join(", ")));
        }
        notes
    }

    pub fn goals_of(&self, marker: &str) -> Vec<Goal> {
        self.goals(None).unwrap_or_default().into_iter().filter(|goal| is_goal_of(&goal.id, marker)).collect()
    }

    pub fn alarm(&self, marker: &str) -> Option<&Alarm> {
        self.eva.as_ref()?.judgement.alarms.iter().find(|alarm| alarm.marker == marker)
    }

    /// The clause that a run reported under the marker.
    pub fn clause(&self, marker: &str) -> Option<Clause> {
        let of_wp =
            self.wp.iter().flat_map(|run| &run.facts.proofs).flat_map(|proof| proof.goals.iter().chain(&proof.probes));
        let of_eva =
            self.eva.iter().flat_map(|run| &run.facts.eva).flat_map(|eva| eva.alarms.iter().chain(&eva.invalid));
        let mut clauses = of_wp.map(|goal| &goal.clause).chain(of_eva.map(|property| &property.clause));
        clauses.find(|clause| clause.marker == marker).map(Clause::from)
    }

    /// Gives each clause the worst status of its goals, unless the annotations have changed since.
    pub fn add_statuses<'a>(&self, clauses: impl IntoIterator<Item = &'a mut Clause>) {
        let mut worst = BTreeMap::new();
        for (_, goal) in self.wp.iter().filter(|run| self.is_current(run)).flat_map(|run| run.facts.goals()) {
            let status = worst.entry(goal.clause.marker.as_str()).or_insert(goal.status);
            if *status == GoalStatus::Valid {
                *status = goal.status;
            }
        }
        for clause in clauses {
            clause.status = clause.marker.as_deref().and_then(|marker| worst.get(marker)).copied();
        }
    }
}
