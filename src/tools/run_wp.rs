//! `run_wp`: WP alone, with any provers, model and smoke setting. It gives goals and a receipt, never a verdict.

use super::{Impact, Tool, refuse_given, schema, split_function, typed};
use crate::evidence::record;
use crate::facts::{ClauseKind, Ending, Facts, FindingKind, GoalStatus, Message, Place};
use crate::failure::{Failure, Kind, Result};
use crate::plan::annotation::Entry;
use crate::plan::{CacheMode, Plan, WpSettings};
use crate::report::check::{Detail, ReceiptView, notable};
use crate::report::goal::{Counts, Goal};
use crate::session::analysis::{Live, Run};
use crate::session::{Session, Step, change, load, with_session};
use crate::step::{Access, Lane, done, to_json};
use crate::verdict::Code;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub const TOOL: Tool = Tool {
    name: "run_wp",
    description: "Runs WP on `functions` (default: all; `id:name` in a sandbox) with the injected annotations. Gives the open goals, \
        and `findings` that would keep `check` from `proved`. It is not a verdict.",
    schema: || {
        schema::object()
            .field("functions", schema::strings())
            .field("prover", schema::string())
            .field("provers", schema::strings())
            .field("timeout", schema::seconds())
            .field("steps", schema::integer(1))
            .field("par", schema::integer(1).with("maximum", 256))
            .field("model", schema::string().about("Default Typed+nocast"))
            .field(
                "prop",
                schema::strings()
                    .or_string()
                    .about("Only these labels, or kinds such as @ensures; -name leaves one out"),
            )
            .field("smoke", schema::boolean().about("Test for dead code and hollow contracts; default true"))
            .field("cache", schema::string())
            .field("retry_unproved", schema::boolean())
            .field("drain_timeout_seconds", schema::number(0))
    },
    impact: Impact::Session,
    long: true,
    start: |arguments| typed(arguments, run),
};

const MODEL_WORDS: [&str; 15] = [
    "typed", "hoare", "bytes", "region", "nocast", "cast", "raw", "var", "ref", "caveat", "int", "nat", "real",
    "float", "rg",
];

#[derive(Debug, Clone, Deserialize)]
#[serde(untagged)]
pub enum Names {
    One(String),
    Many(Vec<String>),
}

#[derive(Debug, Default, Deserialize)]
pub struct Args {
    pub functions: Option<Vec<String>>,
    pub prover: Option<String>,
    pub provers: Option<Vec<String>>,
    pub timeout: Option<f64>,
    pub steps: Option<u64>,
    pub par: Option<usize>,
    pub model: Option<String>,
    pub prop: Option<Names>,
    pub smoke: Option<bool>,
    pub cache: Option<CacheMode>,
    pub retry_unproved: Option<bool>,
}

/// Something other than an open goal that a verdict would raise.
#[derive(Debug, Serialize)]
pub struct Finding {
    pub kind: String,
    pub code: Option<Code>,
    pub function: Option<String>,
    #[serde(flatten)]
    pub place: Option<Place>,
    pub reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Retry {
    pub timeout: f64,
    /// Ids of the goals that only the second run proved.
    pub flipped: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Proved {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<String>,
    pub wp_summary: Counts,
    /// The open ones.
    pub goals: Vec<Goal>,
    pub findings: Vec<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub smoke_tests: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry: Option<Retry>,
    pub from_cache: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<Message>,
    pub proof_receipt: Option<ReceiptView>,
}

impl Proved {
    fn of_facts(facts: &Facts) -> Self {
        let goals = Goal::all(facts);
        Self {
            job: None,
            wp_summary: Counts::of(goals.iter().map(|goal| goal.status)),
            from_cache: goals.iter().filter(|goal| goal.from_cache).count(),
            goals: goals.into_iter().filter(Goal::is_open).collect(),
            findings: Vec::new(),
            smoke_tests: Some(facts.proofs.iter().map(|proof| proof.probes.len()).sum()).filter(|&count| count > 0),
            retry: None,
            messages: notable(facts.messages()),
            proof_receipt: None,
        }
    }

    fn of_run(run: &Run, retry: Option<Retry>) -> Self {
        let mut result = Self {
            findings: findings(run),
            retry,
            proof_receipt: Some(ReceiptView::new(run, Detail::Summary)),
            ..Self::of_facts(&run.facts)
        };
        // A function that WP gave up on has no goals, and must not look as if none were open.
        let abandoned = run.facts.proofs.iter().filter(|proof| proof.error.is_some()).count();
        result.wp_summary.total += abandoned;
        result.wp_summary.failed += abandoned;
        result
    }
}

fn findings(run: &Run) -> Vec<Finding> {
    let is_setting =
        |entry: &&crate::present::Entry| matches!(entry.code, Code::EvaNotRequested | Code::WpNotRequested);
    let is_plain_goal =
        |entry: &&crate::present::Entry| entry.goal.is_some() && entry.code != Code::MemoryModelHypothesis;
    let raised =
        run.judgement.incomplete.iter().filter(|entry| !is_setting(entry) && !is_plain_goal(entry)).map(|entry| {
            Finding {
                kind: if entry.code == Code::ValidUnderHyp {
                    "assumed_callee_contract".into()
                } else {
                    entry.code.name().to_lowercase()
                },
                code: Some(entry.code),
                function: entry.function.clone(),
                place: entry.place.clone(),
                reason: entry.reason.clone(),
                hint: entry.hint.clone(),
            }
        });
    let advice = |kind: &str, function: &str, place: Option<Place>, reason: String| Finding {
        kind: kind.into(),
        code: None,
        function: Some(function.into()),
        place,
        reason,
        hint: None,
    };
    let mut obstacles = Vec::new();
    let has_open_goal = |name: &str| {
        run.facts
            .goals()
            .any(|(owner, goal)| owner == Some(name) && !goal.is_valid() && goal.clause.kind != ClauseKind::Terminates)
    };
    if let Some(scope) = &run.facts.scope {
        for function in scope.functions.iter().filter(|function| has_open_goal(&function.name)) {
            for found in function.loops.iter().filter(|found| !found.has_assigns) {
                obstacles.push(advice(
                    "missing_loop_assigns",
                    &function.name,
                    found.place.clone(),
                    "this loop has no `loop assigns`, so WP forgets everything there".into(),
                ));
            }
            let bodiless = scope
                .findings
                .iter()
                .filter(|finding| finding.kind == FindingKind::BodilessCalleeWithoutFrame)
                .filter_map(|finding| finding.detail.as_ref());
            for callee in
                function.frameless_callees.iter().chain(bodiless.filter(|callee| function.callees.contains(callee)))
            {
                obstacles.push(advice(
                    "missing_callee_assigns",
                    &function.name,
                    None,
                    format!("{callee} has no `assigns`, so it is taken to write anywhere"),
                ));
            }
        }
    }
    obstacles.into_iter().chain(raised).collect()
}

fn check_model(model: &str) -> Result<()> {
    match model.split(['+', ',']).find(|word| !MODEL_WORDS.contains(&word.trim().to_lowercase().as_str())) {
        Some(word) => Err(Failure::argument(format!(
            "`model`: WP has no selector {word:?}; join these with +: {}",
            MODEL_WORDS.join(", ")
        ))),
        None => Ok(()),
    }
}

/// The named functions, which must share a lane, and the ghost functions that were injected for them.
fn targets(session: &Session, lane: &Lane, named: &[String]) -> Result<Vec<String>> {
    let (workspace, project) = (session.workspace(lane)?, session.project(lane)?);
    let injected: Vec<String> = workspace
        .journal
        .entries
        .iter()
        .filter(|entry| named.contains(&entry.function))
        .flat_map(Entry::functions)
        .collect();
    let is_ghost = |name: &String| {
        workspace.journal.entries.iter().any(|entry| entry.function != *name && entry.functions().contains(name))
    };
    named.iter().filter(|name| !is_ghost(name)).try_for_each(|name| project.require_function(name).map(drop))?;
    let mut all: Vec<String> = named.iter().cloned().chain(injected).collect();
    // Functions that call each other are proved together.
    all.extend(workspace.focus.iter().filter(|_| named.iter().any(|name| workspace.focus.contains(name))).cloned());
    all.sort();
    all.dedup();
    Ok(all)
}

fn plan(session: &Session, lane: &Lane, named: &[String], args: &Args) -> Result<Plan> {
    let workspace = session.workspace(lane)?;
    let provers = args.provers.clone().or(args.prover.clone().map(|one| vec![one])).unwrap_or_default();
    let properties = match args.prop.clone() {
        Some(Names::One(text)) => text.split(',').map(|name| name.trim().to_owned()).collect(),
        Some(Names::Many(names)) => names,
        None => Vec::new(),
    };
    let default = WpSettings::for_verdict(args.timeout, provers);
    let wp = WpSettings {
        model: args.model.clone().unwrap_or(default.model.clone()),
        steps: args.steps,
        rte: workspace.spec.options.rte.unwrap_or(true),
        smoke: args.smoke.unwrap_or(true),
        trust_invented_frames: false,
        properties,
        ..default
    };
    Ok(Plan {
        functions: targets(session, lane, named)?,
        wp: Some(wp),
        counterexamples: true,
        annotations: workspace.journal.entries.clone(),
        cache: args.cache.unwrap_or_default(),
        workers: args.par,
        ..Plan::default()
    })
}

fn prove(lane: &Lane, plan: Plan) -> Step<Rc<Run>> {
    let (live, lane) = (Live::default(), lane.clone());
    let so_far = Rc::clone(&live);
    let interim =
        Step::set_interim(move |job| to_json(&Proved { job: Some(job.into()), ..Proved::of_facts(&so_far.borrow()) }));
    interim.and(record::run(&lane, plan, live)).then(move |_, run| {
        if let Ending::Failed(why) = &run.facts.ending {
            return Err(
                Failure::new(Kind::ChildDied, why).hint("Call again: Frama-C restarts, with the injected annotations.")
            );
        }
        if run.plan.wp.as_ref().is_some_and(|wp| !wp.properties.is_empty())
            && run.facts.goals().next().is_none()
            && run.facts.proofs.iter().all(|proof| proof.error.is_none())
        {
            return Err(Failure::argument("`prop` selects no goal")
                .hint("It takes labels, alarm kinds, and kinds such as @ensures or @loop_invariant."));
        }
        Ok(change::remember(&lane, &run).and(done(run)))
    })
}

fn retry(lane: &Lane, first: Rc<Run>) -> Step<Proved> {
    let mut plan = first.plan.clone();
    if let Some(wp) = &mut plan.wp {
        (wp.timeout_ms, wp.steps) = (2 * wp.timeout_ms, wp.steps.map(|steps| steps.saturating_mul(2)));
    }
    let timeout = plan.wp.as_ref().map_or(0.0, |wp| wp.timeout_ms as f64 / 1000.0);
    let was_open: Vec<String> = first
        .facts
        .goals()
        .filter(|(_, goal)| goal.status != GoalStatus::Valid)
        .map(|(_, goal)| goal.id.clone())
        .collect();
    let second = if was_open.is_empty() { done(first) } else { prove(lane, plan) };
    second.map(move |_, run| {
        let flipped = run
            .facts
            .goals()
            .filter(|(_, goal)| goal.is_valid() && was_open.contains(&goal.id))
            .map(|(_, goal)| goal.id.clone());
        Ok(Proved::of_run(&run, Some(Retry { timeout, flipped: flipped.collect() })))
    })
}

pub fn run(args: Args) -> Result<Step<Proved>> {
    refuse_given(&[("prover", args.prover.is_some() && args.provers.is_some())], "a call that has `provers`")?;
    if args.functions.as_ref().is_some_and(Vec::is_empty) || args.provers.as_ref().is_some_and(Vec::is_empty) {
        return Err(Failure::argument("`functions` and `provers` must not be empty; leave them out to mean all"));
    }
    args.model.as_deref().map_or(Ok(()), check_model)?;
    let (lanes, named): (Vec<Lane>, Vec<String>) =
        args.functions.iter().flatten().map(|name| split_function(name)).unzip();
    let lane = lanes.first().cloned().unwrap_or(Lane::Main);
    if lanes.iter().any(|other| *other != lane) {
        return Err(Failure::argument(
            "`functions` must all be of main or of one sandbox; send a call for each, and they run side by side",
        ));
    }
    let is_main = lane == Lane::Main;
    let unlocked =
        with_session(
            move |session| if is_main { session.require_unlocked("run_wp on main").map(done) } else { Ok(done(())) },
        );
    Ok(unlocked.and(load::ready(&lane, Access::Analyse)).then(move |session, _| {
        Ok(prove(&lane, plan(session, &lane, &named, &args)?).then(move |_, first| {
            Ok(if args.retry_unproved == Some(true) { retry(&lane, first) } else { done(Proved::of_run(&first, None)) })
        }))
    }))
}
