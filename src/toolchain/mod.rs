//! Finds Frama-C and the provers, and builds the plug-in. What is found is cached, so a second start runs nothing.

pub mod bundle;
pub mod frama_c;
pub mod plugin;
pub mod provers;
pub mod search;

use crate::failure::Result;
use crate::paths;
use crate::scratch::Scratch;
use crate::step::{self, Program, done};
use frama_c::Installation;
use provers::Provers;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// All that the steps here see: where to look, where to write, and what was found.
#[derive(Debug)]
pub struct Host {
    frama_c: Option<PathBuf>,
    plugin: Option<PathBuf>,
    scratch: Rc<Scratch>,
    pub toolchain: Option<Rc<Toolchain>>,
}

impl Host {
    pub fn new(frama_c: Option<PathBuf>, plugin: Option<PathBuf>, scratch: Rc<Scratch>) -> Self {
        Self { frama_c, plugin, scratch, toolchain: None }
    }
}

impl AsMut<Option<Rc<Toolchain>>> for Host {
    fn as_mut(&mut self) -> &mut Option<Rc<Toolchain>> {
        &mut self.toolchain
    }
}

pub type Step<T> = step::Step<Host, T>;

#[derive(Debug)]
pub struct Toolchain {
    pub frama_c: Installation,
    pub provers: Provers,
    pub plugin: plugin::Plugin,
    pub c_compiler: PathBuf,
}

impl Toolchain {
    /// Frama-C with only the plug-ins that ours needs, as each costs start-up time.
    pub fn server(&self, scratch: &Path, memory_megabytes: u64) -> Program {
        self.frama_c
            .program()
            .args(["-no-autoload-plugins"])
            .args(self.frama_c.load_arguments())
            .args(["-load-module", &self.plugin.argument()])
            .env("WHY3CONFIG", &self.provers.why3_config)
            .env("TMPDIR", scratch)
            .env("FRAMA_C_MCP_CC", &self.c_compiler)
            .env("FRAMA_C_MCP_MEMORY_MB", memory_megabytes.to_string())
            .directory(paths::root())
    }
}

/// Writes a file of the cache and gives its path: a temporary one when the cache's disk is full.
fn keep(host: &Host, path: PathBuf, content: &[u8]) -> Result<PathBuf> {
    if paths::write_atomically(&path, content).is_ok() {
        return Ok(path);
    }
    let instead = host.scratch.subdirectory("cache")?.join(path.file_name().unwrap_or_default());
    paths::write_atomically(&instead, content).map(|()| instead)
}

fn c_compiler(frama_c: &Installation) -> Result<PathBuf> {
    ["gcc", "cc", "clang"]
        .into_iter()
        .find_map(|name| frama_c.find_program(name))
        .ok_or_else(|| search::missing("No C preprocessor (gcc, cc or clang)", "gcc", None))
}

/// Prepared on first use. A failure is not remembered: the user may mend it and call again.
pub fn prepare() -> Step<Rc<Toolchain>> {
    Step::begin(|host| {
        // The user may empty the cache at any time.
        let is_whole =
            |toolchain: &&Rc<Toolchain>| toolchain.plugin.path.exists() && toolchain.provers.why3_config.exists();
        if let Some(toolchain) = host.toolchain.as_ref().filter(is_whole) {
            return Ok(done(Rc::clone(toolchain)));
        }
        Ok(frama_c::probe().then(|_, frama_c| {
            frama_c.require_supported()?;
            let c_compiler = c_compiler(&frama_c)?;
            Ok(provers::detect(frama_c.clone()).then(move |_, provers| {
                Ok(plugin::obtain(frama_c.clone()).then(move |_, plugin| {
                    let toolchain = Rc::new(Toolchain { frama_c, provers, plugin, c_compiler });
                    Ok(Step::change(|kept: &mut Option<_>| Rc::clone(kept.insert(toolchain))))
                }))
            }))
        }))
    })
}
