//! Compiles the embedded plug-in, once for each source, Frama-C and compiler.

use super::bundle::{SOURCES, bundle};
use super::frama_c::Installation;
use super::setup::advice;
use super::{Step, search};
use crate::digest::{sha256, sha256_of_parts};
use crate::failure::{Failure, Result};
use crate::step::{Program, done};
use crate::{paths, writes};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Every warning but those on style: fragile matches, type-directed names, shadowing opens and a missing `.mli`.
const STRICT: [&str; 4] = ["-w", "+a-4-40-41-42-44-45-48-70", "-warn-error", "+a"];

#[derive(Debug, Clone)]
pub struct Plugin {
    pub path: PathBuf,
    /// Of the source, or of the file when it was built elsewhere.
    pub sha256: String,
    pub prebuilt: bool,
}

impl Plugin {
    /// Frama-C splits the argument of `-load-module` at commas, unless they are escaped.
    pub fn argument(&self) -> String {
        self.path.to_string_lossy().replace('\\', "\\\\").replace(',', "\\,")
    }
}

fn compiler(frama_c: &Installation) -> Result<[PathBuf; 2]> {
    let find = |name| frama_c.find_program(name).ok_or_else(|| advice::no_ocaml(name));
    Ok([find("ocamlfind")?, find("ocamlopt")?])
}

fn command(frama_c: &Installation, ocamlfind: &Path) -> Program {
    let program = frama_c.tool(ocamlfind).args(["ocamlopt", "-shared", "-linscan", "-o", "ast_utils.cmxs", "-package"]);
    if frama_c.has_findlib_packages() {
        program.args(["frama-c.kernel,frama-c-wp.core,frama-c-eva.core,frama-c-rtegen.core", "-open", "Frama_c_kernel"])
    } else {
        program
            .args(["zarith,yojson,why3", "-I"])
            .args([&frama_c.lib_dir])
            .args(["-I"])
            .args([frama_c.lib_dir.join("plugins")])
    }
}

/// Compiles the plug-in to `target`. `strict` makes every warning an error.
pub fn build(frama_c: Installation, target: PathBuf, strict: bool) -> Step<()> {
    compile(frama_c, strict).map(move |_, bytes| writes::write_atomically(&target, &bytes))
}

fn compile(frama_c: Installation, strict: bool) -> Step<Vec<u8>> {
    Step::begin(move |host| {
        let [ocamlfind, _] = compiler(&frama_c)?;
        let directory = host.scratch.fresh_dir("plugin")?;
        std::fs::write(directory.path().join("ast_utils.ml"), bundle(SOURCES, frama_c.generation()))
            .map_err(|error| Failure::io("write the plug-in's source", error))?;
        let warnings: &[&str] = if strict { &STRICT } else { &["-w", "-a"] };
        let program = command(&frama_c, &ocamlfind).args(warnings).args(["ast_utils.ml"]);
        let program = program.writes(directory.path()).directory(directory.path());
        let compiled =
            Step::report("compiling the Frama-C plug-in, once").and(Step::run(program, Duration::from_secs(600)));
        Ok(compiled.map(move |_, output| match std::fs::read(directory.path().join("ast_utils.cmxs")) {
            Ok(bytes) if output.succeeded() => Ok(bytes),
            _ => Err(advice::failed_build(&frama_c.version, &output.stderr)),
        }))
    })
}

pub fn obtain(frama_c: Installation) -> Step<Plugin> {
    Step::begin(move |host| {
        if let Some(given) = &host.plugin {
            let bytes = std::fs::read(given).map_err(|error| advice::unreadable_plugin(given, &error))?;
            return Ok(done(Plugin { path: paths::absolute(given), sha256: sha256(bytes), prebuilt: true }));
        }
        let source = sha256_of_parts(SOURCES.iter().flat_map(|&(path, text)| [path, text]));
        let tools: String = compiler(&frama_c)?.iter().map(|path| search::stamp(path)).collect();
        let key = sha256_of_parts([source.as_str(), &frama_c.stamp(), &tools]);
        let path = host.scratch.cache_dir()?.join(format!("plugin-{}", &key[..24])).join("ast_utils.cmxs");
        let plugin = Plugin { path: path.clone(), sha256: source, prebuilt: false };
        if super::is_sealed(&path) {
            return Ok(done(plugin));
        }
        Ok(compile(frama_c, false)
            .map(move |host, bytes| Ok(Plugin { path: super::keep(host, plugin.path, &bytes)?, ..plugin })))
    })
}
