//! What the server remembers between calls: the loaded project, its sandboxes, their annotations, and the lock.

pub mod analysis;
pub mod compile_db;
pub mod journal;
pub mod load;
pub mod options;
pub mod project;
pub mod scratch;
pub mod sift;
pub mod standing;
pub mod trial;

use crate::evidence::receipt::Receipt;
use crate::failure::{Failure, Kind, Result};
use crate::report::budget::Pages;
use crate::step::Lane;
use crate::toolchain::Toolchain;
use crate::verdict::justify::Justifications;
use crate::words;
use analysis::Run;
use journal::Journal;
use options::LoadSpec;
use project::{LoadFailure, Project};
use scratch::Scratch;
use std::collections::{BTreeMap, VecDeque};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

/// Fixed at start-up; no tool changes them.
#[derive(Debug, Clone)]
pub struct Settings {
    pub frama_c: Option<PathBuf>,
    pub plugin: Option<PathBuf>,
    pub justifications: Justifications,
    pub max_sandboxes: usize,
    pub classic_tools: bool,
    pub no_exec: bool,
    pub memory_megabytes: u64,
    /// How long a busy Frama-C may send nothing before it is replaced.
    pub silence: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            frama_c: None,
            plugin: None,
            justifications: Justifications::default(),
            max_sandboxes: 32,
            classic_tools: false,
            no_exec: false,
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

pub struct Session {
    pub settings: Settings,
    pub scratch: Scratch,
    pub toolchain: Option<Rc<Toolchain>>,
    pub workspaces: BTreeMap<Lane, Workspace>,
    /// Set by `verify_program_step`.
    pub locked: bool,
    pub pages: Pages,
    /// The latest receipts, for when the state directory cannot be written.
    pub receipts: VecDeque<Rc<Receipt>>,
}

impl Session {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            scratch: Scratch::default(),
            toolchain: None,
            workspaces: BTreeMap::new(),
            locked: false,
            pages: Pages::default(),
            receipts: VecDeque::new(),
        }
    }

    /// Outside the project, where whoever edits the project cannot plant a result. With no usable home, it lasts
    /// as long as the server.
    pub fn cache_dir(&mut self) -> Result<PathBuf> {
        let absolute = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let base = absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")));
        let usable = |directory: &PathBuf| {
            std::fs::DirBuilder::new().recursive(true).mode(0o700).create(directory).is_ok()
                && nix::unistd::access(directory, nix::unistd::AccessFlags::W_OK).is_ok()
        };
        match absolute("FRAMA_C_MCP_CACHE_DIR").or(base.map(|base| base.join("frama-c-mcp"))).filter(usable) {
            Some(directory) => Ok(directory),
            None => self.scratch.subdirectory("cache"),
        }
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

    pub fn workspace_mut(&mut self, lane: &Lane) -> Result<&mut Workspace> {
        let absent = self.absent(lane);
        self.workspaces.get_mut(lane).ok_or(absent)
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
