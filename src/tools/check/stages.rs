//! One `check`, from its arguments to its result. `run` and `verify_if_loaded` list the stages in order.

use super::Args;
use super::replies::with_changes;
use crate::evidence::record;
use crate::facts::Facts;
use crate::failure::{Failure, Result};
use crate::paths;
use crate::plan::{Level, Plan};
use crate::report::check::{CheckResult, Detail};
use crate::session::analysis::{self, Live, Run};
use crate::session::journal::Refit;
use crate::session::load::{self, Loaded};
use crate::session::options::{LoadOptions, LoadSpec};
use crate::session::project::Project;
use crate::session::{Session, Step, change, with_session};
use crate::step::{Access, Json, Lane, done};
use crate::tools::infer;
use crate::tools::load_request::{self, Request};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

/// One `check` on its way through the stages of `run`.
pub(super) struct Check {
    pub args: Args,
    pub lane: Lane,
    pub detail: Detail,
    /// The project file gave `entry`, for all its files.
    has_default_entry: bool,
}

/// The project to check, and what became of the earlier one.
struct Obtained {
    outcome: load::Outcome,
    changed_sources: Vec<String>,
}

struct Analysed {
    run: (Plan, Facts),
    inferred: Option<Json>,
}

pub fn run(args: Args) -> Result<Step<CheckResult>> {
    Ok(with_session(|session| {
        let check = Rc::new(Check::new(session, args)?);
        Ok(check
            .answer_while_loading()
            .and(check.start_the_clock())
            .and(check.take_turn())
            .then(check.stage(Check::find_changes))
            .then(check.stage(Check::obtain_project))
            .then(check.stage(Check::verify_if_loaded))
            .finally(check.stage(Check::answer_if_stopped_early))
            .then(check.stage(Check::name_source_directory)))
    }))
}

impl Check {
    fn new(session: &Session, args: Args) -> Result<Self> {
        let lane = args.targets().next().map_or(Lane::Main, |(lane, _)| lane);
        let has_entry = args.entry.is_some();
        let args = match load_request::in_force(session, &request(session, &args)?, current(session))? {
            Some(file) => args.with_defaults(&file),
            None => args,
        };
        args.validate(&lane)?;
        Ok(Self { lane, detail: args.detail.unwrap_or_default(), has_default_entry: !has_entry, args })
    }

    /// Makes a method the continuation of a step.
    fn stage<In, Out, Stage>(self: &Rc<Self>, stage: Stage) -> impl FnOnce(&Session, In) -> Out + use<In, Out, Stage>
    where
        Stage: FnOnce(&Rc<Self>, &Session, In) -> Out,
    {
        let check = Rc::clone(self);
        move |session, input| stage(&check, session, input)
    }

    fn verify_if_loaded(self: &Rc<Self>, _: &Session, obtained: Obtained) -> Result<Step<CheckResult>> {
        let Loaded { project, annotations } = match obtained.outcome {
            Ok(loaded) => loaded,
            Err(failure) => return Ok(done(self.load_failed(&failure))),
        };
        Ok(done(project)
            .then(self.stage(Check::plan))
            .then(self.stage(Check::analyse))
            .then(self.stage(Check::record))
            .then(self.stage(Check::report))
            .map(|_, result| Ok(with_changes(result, obtained.changed_sources, annotations))))
    }

    fn start_the_clock(&self) -> Step<()> {
        self.args.deadline.map_or(done(()), |seconds| Step::set_deadline(Duration::from_secs_f64(seconds)))
    }

    fn access(&self) -> Access {
        if self.args.loads_something() { Access::Reload } else { Access::Analyse }
    }

    fn take_turn(&self) -> Step<()> {
        Step::enter(&self.lane, self.access())
    }

    /// A sandbox keeps the sources that it was made from.
    fn find_changes(self: &Rc<Self>, session: &Session, (): ()) -> Result<Step<(Vec<String>, bool)>> {
        Ok(match session.project(&self.lane) {
            Ok(project) if self.lane == Lane::Main => Step::aside(move || Ok(project.changes())),
            _ => done((Vec::new(), true)),
        })
    }

    /// Reads the sources again if the caller names them, or they changed.
    fn obtain_project(self: &Rc<Self>, session: &Session, changes: (Vec<String>, bool)) -> Result<Step<Obtained>> {
        let (Self { args, lane, .. }, (changed, is_outdated)) = (&**self, changes);
        let as_it_is = || {
            load::ready(lane, self.access()).map(|_, project| {
                let outcome = Ok(Loaded { project, annotations: Refit::default() });
                Ok(Obtained { outcome, changed_sources: Vec::new() })
            })
        };
        if *lane != Lane::Main {
            return Ok(as_it_is());
        }
        let spec = load_request::resolve(session, request(session, args)?, current(session))?;
        let is_same = current(session).is_some_and(|current| without_rte(current) == without_rte(&spec));
        if is_same && !args.loads_something() && !is_outdated && changed.is_empty() {
            return Ok(as_it_is());
        }
        if let Some(source) = &args.source {
            write_source(session, source)?;
        }
        if !is_same {
            session.require_unlocked("checking other sources")?;
        }
        let changed_sources = if is_same { changed } else { Vec::new() };
        let loaded = Step::enter(lane, Access::Reload).and(load::load(lane, spec));
        Ok(loaded.map(move |_, outcome| Ok(Obtained { outcome, changed_sources })))
    }

    /// From here on the call holds the lane as an analysis, which reads may run beside.
    fn plan(self: &Rc<Self>, session: &Session, project: Rc<Project>) -> Result<Step<Plan>> {
        let mut args = self.args.clone();
        let is_part = project.spec.overrides.as_ref().is_some_and(|overrides| overrides.sources);
        if self.has_default_entry && is_part && args.level != Some(Level::Program) {
            args.entry.take_if(|entry| project.function(entry).is_none());
        }
        args.entry.iter().try_for_each(|entry| project.require_function(entry).map(drop))?;
        if args.level == Some(Level::Program) && args.entry.is_none() && project.function("main").is_none() {
            return Err(Failure::argument("level `program` starts from main, and the project has none")
                .hint("Name a harness as `entry`, or use level `safety`."));
        }
        let plan = args.plan(session, &self.lane)?;
        Ok(Step::enter(&self.lane, Access::Analyse).and(done(plan)))
    }

    fn gather(&self, session: &Session, plan: Plan) -> Result<Step<(Plan, Facts)>> {
        let live = Live::default();
        Ok(self.answer_while_analysing(session, &plan, &live)?.and(analysis::gather(&self.lane, plan, live)))
    }

    fn analyse(self: &Rc<Self>, session: &Session, plan: Plan) -> Result<Step<Analysed>> {
        if self.args.infer != Some(true) {
            return Ok(self.gather(session, plan)?.map(|_, run| Ok(Analysed { run, inferred: None })));
        }
        let check = Rc::clone(self);
        let with_inferred = infer::run_with_inferred(plan, Rc::new(move |session, plan| check.gather(session, plan)));
        Ok(with_inferred.map(|_, (report, run)| Ok(Analysed { run, inferred: Some(report) })))
    }

    /// Judges the facts and keeps the receipt.
    fn record(self: &Rc<Self>, _: &Session, analysed: Analysed) -> Result<Step<(Rc<Run>, Option<Json>)>> {
        let (Analysed { run, inferred }, lane) = (analysed, self.lane.clone());
        let recorded = record::keep(&lane, done(run));
        Ok(recorded.then(move |_, run| Ok(change::remember(&lane, &run).and(done((run, inferred))))))
    }
}

fn current(session: &Session) -> Option<&LoadSpec> {
    session.workspaces.get(&Lane::Main).map(|main| &main.spec)
}

/// For a check, `rte` is a setting of the run and not of the load.
fn without_rte(spec: &LoadSpec) -> LoadSpec {
    let mut spec = spec.clone();
    spec.options.rte = None;
    spec
}

fn request(session: &Session, args: &Args) -> Result<Request> {
    let inline = args.source.as_ref().map(|_| source_file(session)).transpose()?;
    Ok(Request {
        files: inline.map(|file| vec![paths::shown(file)]).or(args.files.clone()),
        options: LoadOptions { rte: None, ..args.load.clone() },
        no_project_file: args.no_project_file,
    })
}

pub(super) fn source_directory(session: &Session) -> Result<PathBuf> {
    session.scratch.subdirectory("source")
}

fn source_file(session: &Session) -> Result<PathBuf> {
    Ok(source_directory(session)?.join("source.c"))
}

/// Writes inline source where Frama-C can read it, and gives the file.
pub fn write_source(session: &Session, source: &str) -> Result<String> {
    session.require_unlocked("checking other sources")?;
    let file = source_file(session)?;
    std::fs::write(&file, source).map_err(|error| Failure::io("write the source", error))?;
    Ok(paths::shown(file))
}
