//! One run of the analyses on a lane: the plan, the facts that come back, their judgement and the receipt.

use super::Session;
use super::journal::Entry;
use super::project::Project;
use crate::evidence::digest::sha256_of_parts;
use crate::evidence::receipt::Receipt;
use crate::evidence::store;
use crate::facts::{Ending, Facts, Part};
use crate::failure::{Failure, Kind, Result};
use crate::step::{self, Lane, Progress, Step, from_json};
use crate::toolchain::{self, Toolchain};
use crate::verdict::{self, Judgement, Question};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

pub const DEFAULT_MODEL: &str = "Typed+nocast";
pub const DEFAULT_TIMEOUT_SECONDS: f64 = 5.0;
const EVA_SECONDS: u64 = 300;
const CLEANUP_AGE: Duration = Duration::from_secs(30 * 24 * 3600);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub enum CacheMode {
    None,
    #[default]
    Update,
    Replay,
    Rebuild,
    Offline,
    Cleanup,
}

impl TryFrom<String> for CacheMode {
    type Error = String;

    fn try_from(word: String) -> std::result::Result<Self, String> {
        let all = [Self::None, Self::Update, Self::Replay, Self::Rebuild, Self::Offline, Self::Cleanup];
        let named = all.into_iter().find(|mode| format!("{mode:?}").eq_ignore_ascii_case(&word));
        named.ok_or_else(|| format!("`cache` is one of {all:?}, not {word:?}"))
    }
}

/// WP's effective configuration.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WpSettings {
    pub model: String,
    pub provers: Vec<String>,
    pub timeout_ms: u64,
    /// Replaces the step limit that the timeout implies.
    pub steps: Option<u64>,
    pub rte: bool,
    pub smoke: bool,
    /// A callee with no body and no `assigns` gets the frame that Frama-C invents, rather than none.
    pub trust_invented_frames: bool,
    /// Labels or kinds of the clauses to prove; all when empty.
    pub properties: Vec<String>,
    /// Steps alone limit the provers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub patient: bool,
}

impl WpSettings {
    /// What a verdict needs. An empty list of provers stands for all that are installed.
    pub fn for_verdict(timeout_seconds: Option<f64>, provers: Vec<String>) -> Self {
        Self {
            model: DEFAULT_MODEL.into(),
            provers,
            timeout_ms: (timeout_seconds.unwrap_or(DEFAULT_TIMEOUT_SECONDS) * 1000.0).ceil() as u64,
            steps: None,
            rte: true,
            smoke: true,
            trust_invented_frames: true,
            properties: Vec::new(),
            patient: false,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct EvaSettings {
    pub entry: Option<String>,
    pub precision: Option<i32>,
    pub slevel: Option<u32>,
    /// Even `main` is not a real entry point.
    pub library_only: bool,
    /// For each entry point.
    pub seconds: u64,
}

impl Default for EvaSettings {
    fn default() -> Self {
        Self { entry: None, precision: None, slevel: None, library_only: false, seconds: EVA_SECONDS }
    }
}

/// An Aoraï automaton, read when the call began.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Automaton {
    pub file: String,
    pub text: String,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Plan {
    /// Every defined function when empty.
    pub functions: Vec<String>,
    pub with_callees: bool,
    pub wp: Option<WpSettings>,
    pub eva: Option<EvaSettings>,
    pub strict_unsigned: bool,
    pub counterexamples: bool,
    pub annotations: Vec<Entry>,
    pub automaton: Option<Automaton>,
    #[serde(skip)]
    pub cache: CacheMode,
    /// Workers at once; one for each processor by default.
    #[serde(skip)]
    pub workers: Option<usize>,
    /// Whether the globals are unknown when `functions[0]` starts; by default they are, except in `main`.
    pub lib_entry: Option<bool>,
}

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

fn remove_old_entries(directory: &std::path::Path) {
    let list = |path: &std::path::Path| std::fs::read_dir(path).into_iter().flatten().flatten();
    for entry in list(directory).flat_map(|shard| list(&shard.path())) {
        if entry
            .metadata()
            .and_then(|metadata| metadata.modified())
            .is_ok_and(|time| time.elapsed().is_ok_and(|age| age > CLEANUP_AGE))
        {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

fn cache(session: &mut Session, toolchain: &Toolchain, mode: CacheMode) -> Result<Cache> {
    let dir = session.cache_dir()?.join("proofs");
    let usable = mode != CacheMode::None && std::fs::create_dir_all(&dir).is_ok();
    if mode == CacheMode::Cleanup {
        remove_old_entries(&dir);
    }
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

fn progress(facts: &Facts, plan_has_wp: bool) -> Option<Progress> {
    let scope = facts.scope.as_ref()?;
    let total = scope.functions.len() + scope.lemmas.len();
    Some(match plan_has_wp {
        true => Progress {
            done: facts.proofs.len(),
            total,
            message: format!("WP: {} of {total} functions and lemmas", facts.proofs.len()),
        },
        false => {
            Progress { done: facts.eva.len(), total: 0, message: format!("Eva: {} entry points", facts.eva.len()) }
        }
    })
}

/// The facts so far, for a caller whose time is up.
pub type Live = Rc<RefCell<Facts>>;

/// Runs the plan and gathers its facts, with no judgement and no receipt. The plan comes back with its provers
/// resolved. If Frama-C dies, the facts say so.
pub fn gather(lane: &Lane, mut plan: Plan, live: Live) -> Step<(Plan, Facts)> {
    let lane = lane.clone();
    toolchain::prepare().then(move |session, toolchain| {
        if let Some(wp) = &mut plan.wp {
            wp.provers = toolchain.provers.select(Some(wp.provers.as_slice()).filter(|names| !names.is_empty()))?;
        }
        let processors = || std::thread::available_parallelism().map_or(1, usize::from).min(16);
        let request = Request {
            plan: &plan,
            workers: plan.workers.unwrap_or_else(processors),
            cache: cache(session, &toolchain, plan.cache)?,
        };
        let (filling, has_wp) = (Rc::clone(&live), plan.wp.is_some());
        let verified = step::ask_long::<IgnoredAny>(&lane, "verify", &request, move |part| {
            let mut facts = filling.borrow_mut();
            match from_json::<Part>(part) {
                Ok(part) => facts.add(part),
                Err(failure) => facts.ending = Ending::Failed(failure.message),
            }
            progress(&facts, has_wp)
        });
        Ok(verified.finally(move |_, outcome| {
            let mut facts = live.take();
            facts.sort();
            match outcome {
                Ok(_) if facts.ending == Ending::Running => facts.ending = Ending::Finished,
                Ok(_) => {}
                Err(failure) if failure.kind == Kind::ChildDied || facts.scope.is_some() => {
                    facts.ending = Ending::Failed(failure.message)
                }
                Err(failure) => return Err(failure),
            }
            Ok(step::done((plan, facts)))
        }))
    })
}

pub fn judge(session: &Session, project: &Project, plan: &Plan, facts: &Facts) -> Judgement {
    let question = Question {
        targets: &plan.functions,
        wants_wp: plan.wp.is_some(),
        wants_eva: plan.eva.is_some(),
        rte: plan.wp.as_ref().is_none_or(|wp| wp.rte),
        smoke: plan.wp.as_ref().is_none_or(|wp| wp.smoke),
        filtered: plan.wp.as_ref().is_some_and(|wp| !wp.properties.is_empty()),
        model: plan.wp.as_ref().map(|wp| wp.model.as_str()),
        strict_unsigned: plan.strict_unsigned,
        entry: plan.eva.as_ref().and_then(|eva| eva.entry.as_deref()),
        initial_globals: plan.lib_entry == Some(false),
        defined: &project.functions,
        load_messages: &project.messages,
        text_findings: &project.findings,
    };
    verdict::judge(&question, facts, &session.settings.justifications)
}

/// Runs the plan, judges it, and keeps its receipt. The caller holds the lane.
pub fn run(lane: &Lane, plan: Plan, live: Live) -> Step<Rc<Run>> {
    let lane = lane.clone();
    gather(&lane, plan, live).map(move |session, (plan, facts)| {
        let project = session.project(&lane)?;
        let toolchain = session.toolchain.clone().ok_or_else(|| Failure::new(Kind::Internal, "no toolchain"))?;
        let judgement = judge(session, &project, &plan, &facts);
        let receipt = Rc::new(Receipt::new(&toolchain, &project, &plan, &facts, &judgement));
        let stored = match lane {
            Lane::Canary => Err(Failure::new(Kind::Refused, "the server's own checks are not kept")),
            _ => store::keep_receipt(session, &receipt),
        };
        Ok(Rc::new(Run { project, plan, facts, judgement, receipt, stored }))
    })
}

/// Makes the run the one that `get_wp_goals` and `context` answer from.
pub fn remember(session: &mut Session, lane: &Lane, run: &Rc<Run>) -> Result<()> {
    let workspace = session.workspace_mut(lane)?;
    if run.plan.wp.is_some() {
        workspace.wp_run = Some(Rc::clone(run));
    }
    if run.plan.eva.is_some() {
        workspace.eva_run = Some(Rc::clone(run));
    }
    Ok(())
}
