//! `check`: load, Eva and WP, and a verdict.

use super::schema::{self, Schema};
use super::{Impact, Tool, infer, next_call, refuse_given, split_function, typed};
use crate::failure::{Failure, Result};
use crate::paths;
use crate::report::check::{CheckResult, Detail};
use crate::session::Session;
use crate::session::analysis::{self, Automaton, CacheMode, EvaSettings, Live, Plan, WpSettings};
use crate::session::journal::Refit;
use crate::session::load::{self, Loaded};
use crate::session::options::{LoadOptions, LoadSpec};
use crate::step::{self, Access, Lane, Step, done, to_json};
use crate::verdict::{Code, Entry};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub const TOOL: Tool = Tool {
    name: "check",
    description: "Start here. Loads `files` (or `source` text; with neither, the loaded project) and runs Eva and WP. \
        `proved`: every function in scope terminates, has no runtime error and meets its contract. Otherwise each \
        `incomplete` entry has a place and a hint.",
    schema,
    impact: Impact::Session,
    long: true,
    start: |arguments| typed(arguments, run),
};

fn schema() -> Schema {
    schema::object()
        .field("files", schema::strings())
        .field("source", schema::string())
        .field("function", schema::string().about("Check only this, with its callees"))
        .field("entry", schema::string().about("Eva's entry point; default main"))
        .field("want", schema::list(schema::one_of(&["eva", "wp"])).or_string())
        .field("detail", schema::one_of(&["summary", "full"]))
        .load_options()
        .field("timeout", schema::seconds().about("Seconds for each goal and prover; default 5"))
        .field("provers", schema::strings())
        .field("cache", schema::string().about("None, Update (default), Replay, Rebuild, Offline or Cleanup"))
        .field("precision", schema::integer(-1).with("maximum", 11))
        .field("slevel", schema::integer(0).with("maximum", 1_000_000))
        .field("strict_unsigned", schema::boolean().about("Also check unsigned wrap-around"))
        .field("automaton", schema::string().about("An Aorai .ya file that the program must follow"))
        .field("infer", schema::boolean().about("First infer missing annotations; changes nothing"))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Analysis {
    Eva,
    Wp,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "`want` is \"eva\", \"wp\" or a list of them")]
pub enum Want {
    One(Analysis),
    Many(Vec<Analysis>),
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Args {
    pub files: Option<Vec<String>>,
    pub source: Option<String>,
    pub function: Option<String>,
    pub entry: Option<String>,
    pub want: Option<Want>,
    pub detail: Option<Detail>,
    #[serde(flatten)]
    pub load: LoadOptions,
    pub timeout: Option<f64>,
    pub provers: Option<Vec<String>>,
    pub cache: Option<CacheMode>,
    pub precision: Option<i32>,
    pub slevel: Option<u32>,
    pub strict_unsigned: Option<bool>,
    pub automaton: Option<String>,
    pub infer: Option<bool>,
}

impl Args {
    fn wants(&self, analysis: Analysis) -> bool {
        match &self.want {
            None => true,
            Some(Want::One(one)) => *one == analysis,
            Some(Want::Many(many)) => many.contains(&analysis),
        }
    }

    fn loads_something(&self) -> bool {
        self.files.is_some()
            || self.source.is_some()
            || LoadOptions { rte: None, ..self.load.clone() } != LoadOptions::default()
    }

    fn validate(&self, lane: &Lane) -> Result<()> {
        if self.files.is_some() && self.source.is_some() {
            return Err(Failure::argument("give `files` or `source`, not both"));
        }
        if !self.wants(Analysis::Eva) && !self.wants(Analysis::Wp) {
            return Err(Failure::argument("`want` is empty"));
        }
        if self.provers.as_ref().is_some_and(Vec::is_empty) {
            return Err(Failure::argument("`provers` is empty"));
        }
        if *lane != Lane::Main {
            refuse_given(
                &[("files, source or a load option", self.loads_something()), ("infer", self.infer.is_some())],
                "a sandbox",
            )?;
        }
        if !self.wants(Analysis::Eva) {
            let given = [
                ("entry", self.entry.is_some()),
                ("precision", self.precision.is_some()),
                ("slevel", self.slevel.is_some()),
            ];
            refuse_given(&given, "a check without Eva")?;
        }
        if !self.wants(Analysis::Wp) {
            refuse_given(
                &[("provers", self.provers.is_some()), ("infer", self.infer == Some(true))],
                "a check without WP",
            )?;
        }
        Ok(())
    }

    fn plan(&self, session: &Session, lane: &Lane) -> Result<Plan> {
        let workspace = session.workspace(lane)?;
        let rte = self.load.rte.unwrap_or(true);
        let wp = WpSettings { rte, ..WpSettings::for_verdict(self.timeout, self.provers.clone().unwrap_or_default()) };
        let eva = EvaSettings {
            entry: self.entry.clone(),
            precision: self.precision,
            slevel: self.slevel,
            ..EvaSettings::default()
        };
        let read = |file: &String| -> Result<Automaton> {
            let text = std::fs::read_to_string(paths::absolute(file))
                .map_err(|error| Failure::argument(format!("`automaton`: cannot read {file}: {error}")))?;
            Ok(Automaton { file: paths::shown(file), text })
        };
        Ok(Plan {
            functions: self.function.iter().map(|function| split_function(function).1).collect(),
            with_callees: true,
            wp: self.wants(Analysis::Wp).then_some(wp),
            eva: self.wants(Analysis::Eva).then_some(eva),
            strict_unsigned: self.strict_unsigned.unwrap_or(false),
            counterexamples: true,
            annotations: workspace.journal.entries.clone(),
            automaton: self.automaton.as_ref().map(read).transpose()?,
            cache: self.cache.unwrap_or_default(),
            ..Plan::default()
        })
    }
}

/// Writes inline source where Frama-C can read it; gives the directory and the file.
fn write_source(session: &mut Session, source: &str) -> Result<(String, String)> {
    let directory = session.scratch.subdirectory("source")?;
    let file = directory.join("source.c");
    std::fs::write(&file, source).map_err(|error| Failure::io("write the source", error))?;
    Ok((paths::shown(directory), paths::shown(file)))
}

/// The project to check, read again if the caller names it or it changed; and the sources that had changed.
fn obtain(lane: Lane, args: Args) -> Step<(load::Outcome, Vec<String>)> {
    let access = if args.loads_something() { Access::Reload } else { Access::Analyse };
    step::enter(&lane, access).then(move |session, ()| {
        let workspace = session.workspaces.get(&lane);
        let (current, project) =
            (workspace.map(|found| found.spec.clone()), workspace.and_then(|found| found.loaded.clone().ok()));
        let changed = project.as_ref().map(|project| project.stale_sources()).unwrap_or_default();
        if lane != Lane::Main || (!args.loads_something() && project.is_some() && changed.is_empty()) {
            return Ok(load::ready(&lane, access)
                .map(|_, project| Ok((Ok(Loaded { project, annotations: Refit::default() }), Vec::new()))));
        }
        if args.source.is_some() {
            session.require_unlocked("checking other sources")?;
        }
        let inline = args.source.as_ref().map(|source| write_source(session, source)).transpose()?;
        let files = inline.map(|(_, file)| vec![file]).or(args.files.clone());
        let spec = LoadSpec::new(files, LoadOptions { rte: None, ..args.load.clone() }, current.as_ref())?;
        let is_same = current.is_some_and(|current| {
            spec == LoadSpec { options: LoadOptions { rte: None, ..current.options }, ..current }
        });
        if !is_same {
            session.require_unlocked("checking other sources")?;
        }
        let loaded = step::enter(&lane, Access::Reload).and(load::load(&lane, spec));
        Ok(loaded.map(move |_, outcome| Ok((outcome, if is_same { changed } else { Vec::new() }))))
    })
}

/// Runs the plan for a verdict. A caller whose time is up gets the judgement of what is known so far.
fn analyse(lane: Lane, plan: Plan, args: Rc<Args>) -> Step<CheckResult> {
    let (live, detail) = (Live::default(), args.detail.unwrap_or_default());
    let so_far = {
        let (lane, plan, live) = (lane.clone(), plan.clone(), Rc::clone(&live));
        step::with_session(move |session| {
            let project = session.project(&lane)?;
            Ok(step::set_interim(move |session, job| {
                let facts = live.borrow();
                let judgement = analysis::judge(session, &project, &plan, &facts);
                to_json(&CheckResult {
                    job: Some(job.into()),
                    ..CheckResult::new(&project, &plan, &facts, judgement, detail, next_call::wait(job))
                })
            }))
        })
    };
    so_far.and(analysis::run(&lane, plan, live)).map(move |session, run| {
        analysis::remember(session, &lane, &run)?;
        Ok(CheckResult::of_run(&run, detail, next_call::after(session, &lane, &run, &args)))
    })
}

pub fn run(args: Args) -> Result<Step<CheckResult>> {
    let lane = args.function.as_deref().map_or(Lane::Main, |function| split_function(function).0);
    args.validate(&lane)?;
    let detail = args.detail.unwrap_or_default();
    let waiting = step::set_interim(move |_, job| {
        let entry =
            Entry::new(Code::WpStillRunning, "the sources are still being loaded").hint("Call again with `job`.");
        to_json(&CheckResult {
            job: Some(job.into()),
            ..CheckResult::without_analysis(entry, detail, next_call::wait(job))
        })
    });
    Ok(waiting.and(obtain(lane.clone(), args.clone())).then(move |session, (outcome, changed_sources)| {
        let temporary_source_dir =
            args.source.is_some().then(|| session.scratch.subdirectory("source").map(paths::shown)).transpose()?;
        let Loaded { project, annotations } = match outcome {
            Ok(loaded) => loaded,
            Err(failure) => {
                let next = next_call::again(&args, "Mend the error, then check again.");
                return Ok(done(CheckResult {
                    temporary_source_dir,
                    ..CheckResult::load_failed(&failure, detail, next)
                }));
            }
        };
        args.entry.iter().try_for_each(|entry| project.require_function(entry).map(drop))?;
        let plan = args.plan(session, &lane)?;
        let planned = match args.infer {
            Some(true) => infer::extend_plan(plan).map(|_, (plan, report)| Ok((plan, Some(report)))),
            _ => done((plan, None)),
        };
        let analysed = step::enter(&lane, Access::Analyse).and(planned).then(move |_, (plan, inferred)| {
            Ok(analyse(lane, plan, Rc::new(args)).map(|_, result| Ok(CheckResult { inferred, ..result })))
        });
        Ok(analysed.map(move |_, mut result| {
            if let Some(reload) = &mut result.reload {
                (reload.changed_sources, reload.annotations) = (changed_sources, annotations);
            }
            Ok(CheckResult { temporary_source_dir, ..result })
        }))
    }))
}
