//! What the server remembers between calls: the loaded project, its sandboxes, their annotations, and the lock.

pub(crate) mod analysis;
mod arguments;
mod cache_sweep;
pub(crate) mod change;
pub mod compile_db;
mod compiler_guard;
pub(crate) mod journal;
pub(crate) mod load;
mod load_failure;
mod option_errors;
pub(crate) mod options;
pub mod other_targets;
pub(crate) mod preprocessor;
mod progress;
pub mod project;
mod project_errors;
pub mod receipt;
pub(crate) mod saved_work;
pub mod shard_record;
pub(crate) mod sift;
pub(crate) mod source;
pub(crate) mod staleness;
pub mod target;
mod target_wording;
pub(crate) mod trial;
mod trusted_parts;
mod valid_range;

use crate::failure::{Failure, Kind, Result};
use crate::scratch::Scratch;
use crate::step::{self, Lane};
use crate::toolchain::{self, Host, Toolchain};
use crate::verdict::justify::Justifications;
use crate::words;
use analysis::Run;
use journal::Journal;
use options::LoadSpec;
use project::{LoadFailure, Project};
use receipt::Receipt;
use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

/// Fixed at start-up; no tool changes them.
#[derive(Debug, Clone)]
pub struct Settings {
    pub frama_c: Option<PathBuf>,
    pub plugin: Option<PathBuf>,
    /// The project's real compiler.
    pub cc: Option<PathBuf>,
    pub justifications: Justifications,
    pub max_sandboxes: usize,
    pub classic_tools: bool,
    pub no_exec: bool,
    /// The user's code may be run although the kernel cannot confine it.
    pub allow_unconfined: bool,
    pub no_project_file: bool,
    pub memory_megabytes: u64,
    /// How long a busy Frama-C may send nothing before it is replaced.
    pub silence: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            frama_c: None,
            plugin: None,
            cc: None,
            justifications: Justifications::default(),
            max_sandboxes: 32,
            classic_tools: false,
            no_exec: false,
            allow_unconfined: false,
            no_project_file: false,
            memory_megabytes: 4096,
            silence: Duration::from_secs(15),
        }
    }
}

/// The state behind one lane.
#[derive(Debug)]
pub struct Workspace {
    pub spec: LoadSpec,
    pub loaded: std::result::Result<Rc<Project>, LoadFailure>,
    pub journal: Journal,
    /// A sandbox's functions; empty on main.
    pub focus: Vec<String>,
    /// The latest runs of each analysis.
    pub wp_run: Option<Rc<Run>>,
    pub eva_run: Option<Rc<Run>>,
}

pub type Step<T> = step::Step<Session, T>;
pub type Runtime = crate::runtime::Runtime<Session>;

/// A step that starts from the session.
pub fn with_session<T: 'static>(next: impl FnOnce(&Session) -> Result<Step<T>> + 'static) -> Step<T> {
    Step::begin(next)
}

/// Runs a step of the toolchain, which sees nothing else of the session.
pub fn on_host<T: 'static>(step: toolchain::Step<T>) -> Step<T> {
    step.within()
}

/// The session's toolchain, prepared on first use.
pub fn prepare_toolchain() -> Step<Rc<Toolchain>> {
    on_host(toolchain::prepare())
}

pub struct Session {
    pub settings: Settings,
    pub scratch: Rc<Scratch>,
    pub host: Host,
    pub workspaces: BTreeMap<Lane, Workspace>,
    /// Set by `verify_program_step`.
    pub locked: bool,
    /// The latest receipts, for when the state directory cannot be written.
    pub receipts: VecDeque<Rc<Receipt>>,
    pub keeper: saved_work::Keeper,
}

impl Session {
    pub fn new(settings: Settings) -> Self {
        let scratch = Rc::<Scratch>::default();
        Self {
            host: Host::new(settings.frama_c.clone(), settings.plugin.clone(), Rc::clone(&scratch)),
            settings,
            scratch,
            workspaces: BTreeMap::new(),
            locked: false,
            receipts: VecDeque::new(),
            keeper: Default::default(),
        }
    }

    pub fn into_runtime(self) -> Result<Runtime> {
        let (scratch, silence) = (Rc::clone(&self.scratch), self.settings.silence);
        Runtime::new(self, scratch, silence)
    }

    pub fn sandbox_ids(&self) -> Vec<&str> {
        self.workspaces
            .keys()
            .filter_map(|lane| if let Lane::Sandbox(id) = lane { Some(id.as_str()) } else { None })
            .filter(|id| !id.contains(trial::LANE_MARK))
            .collect()
    }

    fn absent(&self, lane: &Lane) -> Failure {
        match lane {
            Lane::Sandbox(id) => {
                let known = words::some_of(&self.sandbox_ids(), 8);
                let others = if known.is_empty() { "there is none".to_owned() } else { format!("there are: {known}") };
                Failure::new(Kind::NotFound, format!("no sandbox is named '{id}'; {others}"))
                    .hint("Call create_sandbox.")
            }
            _ => {
                Failure::new(Kind::NoProject, "no project is loaded").hint("Call check or reload_project with `files`.")
            }
        }
    }

    pub fn workspace(&self, lane: &Lane) -> Result<&Workspace> {
        self.workspaces.get(lane).ok_or_else(|| self.absent(lane))
    }

    pub fn project(&self, lane: &Lane) -> Result<Rc<Project>> {
        self.workspace(lane)?.loaded.clone().map_err(Failure::from)
    }

    pub fn require_unlocked(&self, what: &str) -> Result<()> {
        match self.locked {
            true => Err(Failure::new(
                Kind::Locked,
                format!("{what} is blocked: verify_program_step has locked the project"),
            )
            .hint("Work in a sandbox, or lift the lock with verify_program_step {lock_project: false}.")),
            false => Ok(()),
        }
    }
}
