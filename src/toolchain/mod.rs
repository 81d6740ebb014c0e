//! Finds Frama-C and the provers, and builds the plug-in. What is found is cached, so a second start runs nothing.

pub mod bundle;
pub mod frama_c;
pub mod plugin;
pub mod provers;
pub mod search;
pub mod setup;

use crate::digest::sha256;
use crate::failure::Result;
use crate::scratch::Scratch;
use crate::step::{self, Program, done};
use crate::{paths, writes};
use frama_c::Installation;
use provers::Provers;
use setup::{advice, probe};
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
    proof_cache: PathBuf,
    /// Of its files in the cache, when it was prepared.
    sizes: [Option<u64>; 3],
}

impl Toolchain {
    fn sizes_now(&self) -> [Option<u64>; 3] {
        let driver = self.provers.why3_config.with_file_name(provers::DRIVER_FILE);
        [&self.plugin.path, &self.provers.why3_config, &driver]
            .map(|file| file.metadata().ok().map(|found| found.len()))
    }

    /// Frama-C with only the plug-ins that ours needs, as each costs start-up time.
    pub fn server(&self, scratch: &Path, memory_megabytes: u64) -> Program {
        // Only a directory that exists can be granted. If it cannot be made, proofs are not cached.
        let _ = std::fs::create_dir_all(&self.proof_cache);
        self.frama_c
            .program()
            .args(["-no-autoload-plugins"])
            .args(self.frama_c.load_arguments())
            .args(["-load-module", &self.plugin.argument()])
            .env("WHY3CONFIG", &self.provers.why3_config)
            .env("TMPDIR", scratch)
            // Page faults are much of the life of a short worker or prover.
            .env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")
            .env("FRAMA_C_MCP_CC", &self.c_compiler)
            .env("FRAMA_C_MCP_MEMORY_MB", memory_megabytes.to_string())
            .directory(paths::root())
            .writes(scratch)
            .writes(&self.proof_cache)
    }
}

fn seal_of(path: &Path) -> PathBuf {
    path.with_extension("sha256")
}

/// Whether the file of the cache is as it was written. A full disk or a copy may have cut it short.
fn is_sealed(path: &Path) -> bool {
    let (content, seal) = (std::fs::read(path), std::fs::read_to_string(seal_of(path)));
    content.ok().zip(seal.ok()).is_some_and(|(content, seal)| sha256(content) == seal)
}

/// Writes a file of the cache and gives its path: a temporary one when the cache's disk is full.
fn keep(host: &Host, path: PathBuf, content: &[u8]) -> Result<PathBuf> {
    let write = |path: PathBuf| {
        writes::write_atomically(&path, content)?;
        writes::write_atomically(&seal_of(&path), sha256(content).as_bytes()).map(|()| path)
    };
    let name = path.file_name().unwrap_or_default().to_owned();
    write(path).or_else(|_| write(host.scratch.subdirectory("cache")?.join(name)))
}

fn c_compiler(frama_c: &Installation) -> Result<PathBuf> {
    ["gcc", "cc", "clang"]
        .into_iter()
        .find_map(|name| frama_c.find_program(name))
        .ok_or_else(|| advice::missing("No C preprocessor (gcc, cc or clang)", "gcc", None))
}

/// Prepared on first use. A failure is not remembered: the user may mend it and call again.
pub fn prepare() -> Step<Rc<Toolchain>> {
    Step::begin(|host| {
        // The user may empty the cache at any time.
        let is_whole = |toolchain: &&Rc<Toolchain>| toolchain.sizes == toolchain.sizes_now();
        if let Some(toolchain) = host.toolchain.as_ref().filter(is_whole) {
            return Ok(done(Rc::clone(toolchain)));
        }
        Ok(probe::probe().then(|_, frama_c| {
            frama_c.require_supported()?;
            let c_compiler = c_compiler(&frama_c)?;
            Ok(provers::detect(frama_c.clone()).then(move |_, provers| {
                Ok(plugin::obtain(frama_c.clone()).then(move |host, plugin| {
                    let proof_cache = host.scratch.proof_cache_dir()?;
                    let found = Toolchain { frama_c, provers, plugin, c_compiler, proof_cache, sizes: [None; 3] };
                    let toolchain = Rc::new(Toolchain { sizes: found.sizes_now(), ..found });
                    Ok(Step::change(|kept: &mut Option<_>| Rc::clone(kept.insert(toolchain))))
                }))
            }))
        }))
    })
}
