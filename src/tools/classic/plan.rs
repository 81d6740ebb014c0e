//! `suggest_verification_plan`: the next calls, from what has run so far.

use crate::failure::Result;
use crate::session::{Session, Step};
use crate::step::{Access, Lane};
use crate::tools::inspect::runs::{Runs, faults};
use crate::tools::{Impact, Tool, schema, typed};
use crate::verdict::AlarmStatus;
use crate::words;
use serde::{Deserialize, Serialize};

pub const TOOL: Tool = Tool {
    name: "suggest_verification_plan",
    description: "The next calls to make, most urgent first, for the function `target` (default: all).",
    schema: || schema::object().field("target", schema::string()),
    impact: Impact::ReadOnly,
    long: false,
    start: |arguments| typed(arguments, run),
};

const ITEMS_SHOWN: usize = 5;

#[derive(Deserialize)]
struct Args {
    target: Option<String>,
}

#[derive(Default, Serialize)]
struct CallArgs {
    #[serde(skip_serializing_if = "Option::is_none")]
    functions: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    property_key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<&'static str>,
}

#[derive(Serialize)]
struct Suggestion {
    tool: &'static str,
    args: CallArgs,
    reason: String,
}

#[derive(Serialize)]
struct Suggestions {
    steps: Vec<Suggestion>,
    summary: String,
}

fn call(tool: &'static str, reason: impl Into<String>) -> Suggestion {
    Suggestion { tool, args: CallArgs::default(), reason: reason.into() }
}

fn investigate(key: &str, depth: Option<&'static str>, reason: String) -> Suggestion {
    Suggestion {
        tool: "investigate_alarm",
        args: CallArgs { property_key: Some(key.into()), depth, functions: None },
        reason,
    }
}

fn reload(reason: String) -> Suggestions {
    Suggestions { steps: vec![call("reload_project", reason)], summary: "The sources must be loaded first.".into() }
}

fn suggest(session: &Session, target: Option<&str>) -> Result<Suggestions> {
    let project = match session.project(&Lane::Main) {
        Ok(project) => project,
        Err(failure) => return Ok(reload(format!("{}; give `files`", failure.message))),
    };
    let target = target.filter(|name| *name != "all" || project.function(name).is_some());
    target.map(|name| project.require_function(name)).transpose()?;
    let stale = project.stale_sources();
    if !stale.is_empty() {
        return Ok(reload(format!("{} changed since the load", words::some_of(&stale, 3))));
    }
    let (runs, mut steps) = (Runs::of(session, &Lane::Main)?, Vec::new());
    let is_proved = |marker: &str| {
        Some(runs.goals_of(marker)).is_some_and(|goals| !goals.is_empty() && goals.iter().all(|goal| !goal.is_open()))
    };
    let mut alarms = runs.alarms(target).unwrap_or_default();
    alarms.retain(|alarm| alarm.status == AlarmStatus::Invalid || !is_proved(&alarm.marker));
    alarms.sort_by_key(|alarm| alarm.status != AlarmStatus::Invalid);
    let mut goals = runs.goals(target).unwrap_or_default();
    goals.retain(|goal| goal.is_open() && alarms.iter().all(|alarm| alarm.marker != goal.id));
    if runs.eva(target).is_err() {
        steps.push(call("run_eva", "Eva has not looked for runtime errors"));
    }
    steps.extend(alarms.iter().take(ITEMS_SHOWN).map(|alarm| {
        investigate(
            &alarm.marker,
            None,
            format!("{} in {}: {}", alarm.kind, alarm.function, words::clip(&alarm.predicate, 120)),
        )
    }));
    let names: Vec<&str> =
        target.map_or_else(|| project.functions.iter().map(|f| f.name.as_str()).collect(), |name| vec![name]);
    if names.iter().any(|name| runs.wp(Some(name)).is_err()) {
        let args = CallArgs { functions: target.map(|name| vec![name.into()]), ..CallArgs::default() };
        steps.push(Suggestion { args, ..call("run_wp", "WP has not tried to prove every contract") });
    }
    steps.extend(goals.iter().take(ITEMS_SHOWN).map(|goal| {
        investigate(&goal.id, Some("deep"), format!("WP did not prove {}", words::clip(&goal.clause, 120)))
    }));
    let failures: Vec<String> = runs.wp.iter().chain(&runs.eva).flat_map(|run| faults(run)).collect();
    let summary = match (failures.first(), steps.is_empty()) {
        (Some(failure), _) => format!("Some results are missing: {failure}"),
        (None, true) => {
            "No alarm or goal is open. This is not a verdict: read run_wp's `findings` and run_eva's `refuted`.".into()
        }
        (None, false) => format!(
            "Open so far: {} and {}.",
            words::count(alarms.len(), "alarm"),
            words::count(goals.len(), "other goal")
        ),
    };
    Ok(Suggestions { steps, summary })
}

fn run(args: Args) -> Result<Step<Suggestions>> {
    Ok(Step::enter(&Lane::Main, Access::Read).map(move |session, ()| suggest(session, args.target.as_deref())))
}
