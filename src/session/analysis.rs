//! One run of the analyses on a lane: the facts that come back for a plan, and their judgement.

use super::cache_sweep::sweep_if_asked;
use super::progress;
use super::project::Project;
use super::receipt::Receipt;
use super::shard_record;
use super::{Session, Step, prepare_toolchain};
use crate::digest::sha256_of_parts;
use crate::facts::{Ending, Facts, Part};
use crate::failure::{Kind, Result};
use crate::judgement::Judgement;
use crate::plan::{CacheMode, Plan};
use crate::step::{self, Lane, from_json};
use crate::toolchain::Toolchain;
use crate::verdict::justify::Justifications;
use crate::verdict::{self, Question};
use serde::Serialize;
use serde::de::IgnoredAny;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

#[derive(Debug)]
pub struct Run {
    pub project: Rc<Project>,
    pub plan: Plan,
    pub facts: Facts,
    pub judgement: Judgement,
    pub receipt: Rc<Receipt>,
    /// The receipt's file, or why there is none.
    pub stored: Result<String>,
}

impl Run {
    /// The blocking entries, as a result shows them.
    pub fn entries(&self) -> Vec<crate::present::Entry> {
        crate::present::folding::shown(&self.plan, &self.facts, &self.judgement.for_reader())
    }
}

#[derive(Serialize)]
struct Cache {
    dir: PathBuf,
    read: bool,
    write: bool,
    offline: bool,
    environment: String,
}

#[derive(Serialize)]
struct Request<'a> {
    #[serde(flatten)]
    plan: &'a Plan,
    workers: usize,
    cache: Cache,
}

fn cache(session: &Session, toolchain: &Toolchain, mode: CacheMode) -> Result<Cache> {
    let dir = session.scratch.proof_cache_dir()?;
    let usable = mode != CacheMode::None && std::fs::create_dir_all(&dir).is_ok();
    Ok(Cache {
        dir,
        read: usable && mode != CacheMode::Rebuild,
        write: usable && matches!(mode, CacheMode::Update | CacheMode::Rebuild | CacheMode::Cleanup),
        offline: mode == CacheMode::Offline,
        environment: sha256_of_parts([
            toolchain.plugin.sha256.as_str(),
            &toolchain.frama_c.stamp(),
            &toolchain.provers.stamp,
        ]),
    })
}

/// The facts so far, for a caller whose time is up.
pub type Live = Rc<RefCell<Facts>>;

/// Runs the plan and gathers its facts, with no judgement and no receipt. The plan comes back with its provers
/// resolved. If Frama-C dies, the facts say so.
pub fn gather(lane: &Lane, mut plan: Plan, live: Live) -> Step<(Plan, Facts)> {
    let lane = lane.clone();
    sweep_if_asked(plan.cache).and(prepare_toolchain()).then(move |session, toolchain| {
        for provers in
            plan.wp.iter_mut().map(|wp| &mut wp.provers).chain(plan.runs.iter_mut().map(|it| &mut it.provers))
        {
            *provers = toolchain.provers.select(Some(provers.as_slice()).filter(|names| !names.is_empty()))?;
        }
        let processors = || std::thread::available_parallelism().map_or(1, usize::from).min(16);
        let request = Request {
            plan: &plan,
            workers: plan.workers.unwrap_or_else(processors),
            cache: cache(session, &toolchain, plan.cache)?,
        };
        let (filling, has_wp, is_shard) = (Rc::clone(&live), plan.wp.is_some(), plan.shard.is_some());
        let verified = Step::<IgnoredAny>::ask_long(&lane, "verify", &request, move |json| {
            let mut facts = filling.borrow_mut();
            let part =
                from_json::<Part>(json).map_err(|failure| facts.ending = Ending::Failed(failure.message)).ok()?;
            let news = progress::News::of(&part);
            if is_shard && !matches!(part, Part::Progress(_)) {
                facts.parts.extend(from_json(json).map(shard_record::portable));
            }
            facts.add(part);
            news.with(&facts, has_wp)
        });
        Ok(verified.finally(move |_, outcome| {
            let mut facts = live.take();
            facts.sort();
            verdict::credit_exhaustion(&mut facts);
            if let (Some(eva), Some(program)) = (&mut plan.eva, &facts.program) {
                eva.tuning = program.tuning.clone();
            }
            match outcome {
                Ok(_) if facts.ending == Ending::Running => facts.ending = Ending::Finished,
                Ok(_) => {}
                Err(failure) if failure.kind == Kind::Cancelled => facts.ending = Ending::Stopped(failure.message),
                Err(failure) if failure.kind == Kind::ChildDied || facts.scope.is_some() => {
                    facts.ending = Ending::Failed(failure.message)
                }
                Err(failure) => return Err(failure),
            }
            Ok(step::done((plan, facts)))
        }))
    })
}

pub fn judge(justifications: &Justifications, project: &Project, plan: &Plan, facts: &Facts) -> Judgement {
    let question = Question {
        plan,
        valid_ranges: project.spec.options.valid_ranges(),
        defined: &project.functions,
        load_messages: &project.messages,
        text_findings: &project.findings,
    };
    crate::judgement::judge(&question, facts, justifications)
}
