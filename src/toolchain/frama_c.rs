//! One installation of Frama-C.

use super::search;
use crate::step::Program;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Installation {
    pub path: PathBuf,
    pub version: String,
    pub major: u32,
    pub lib_dir: PathBuf,
    pub share_dir: PathBuf,
}

impl Installation {
    /// The release whose `compat` module is nearest.
    pub fn generation(&self) -> u32 {
        if self.major < 29 { 25 } else { 33 }
    }

    /// From 26 on, Frama-C and its plug-ins are findlib packages.
    pub fn has_findlib_packages(&self) -> bool {
        self.major >= 26
    }

    /// Clients pass on few variables, so opam's are gone. Its programs lie beside `frama-c`.
    fn directories(&self) -> Vec<PathBuf> {
        let on_path = search::path_directories();
        let prefix_bin = self.package_root().and_then(Path::parent).map(|prefix| prefix.join("bin"));
        let own = prefix_bin.into_iter().chain(self.path.parent().map(Path::to_owned));
        let is_system = |directory: &PathBuf| directory == Path::new("/usr/bin") || directory == Path::new("/bin");
        own.filter(|directory| !is_system(directory)).chain(on_path).collect()
    }

    fn package_root(&self) -> Option<&Path> {
        self.lib_dir.parent()?.parent().filter(|_| self.has_findlib_packages())
    }

    pub fn find_program(&self, name: &str) -> Option<PathBuf> {
        search::find_in(&self.directories(), name)
    }

    /// A program that finds this installation's tools and libraries.
    pub fn tool(&self, path: impl Into<PathBuf>) -> Program {
        let program = Program::new(path).env("PATH", std::env::join_paths(self.directories()).unwrap_or_default());
        match self.package_root() {
            Some(root) => {
                let roots = [root.to_owned()].into_iter().chain(search::directories_in("OCAMLPATH"));
                program.env("OCAMLPATH", std::env::join_paths(roots).unwrap_or_default())
            }
            None => program,
        }
    }

    pub fn program(&self) -> Program {
        self.tool(&self.path)
    }

    pub fn has_plugin(&self, name: &str) -> bool {
        match self.has_findlib_packages() {
            true => self.lib_dir.with_file_name("plugins").join(name).exists(),
            false => self.lib_dir.join(format!("plugins/META.frama-c-{name}")).exists(),
        }
    }

    /// Loads the installed ones of the plug-ins that ours uses.
    pub fn load_arguments(&self) -> [String; 2] {
        let optional = ["inout", "variadic", "aorai", "metacsl", "meta", "rpp"];
        let optional = optional.into_iter().filter(|name| self.has_plugin(name));
        let names = ["wp", "eva"].into_iter().chain(optional);
        match self.has_findlib_packages() {
            true => ["-load-plugin".into(), names.collect::<Vec<_>>().join(",")],
            false => ["-load-module".into(), names.map(|name| format!("frama-c-{name}")).collect::<Vec<_>>().join(",")],
        }
    }

    /// Changes when Frama-C is reinstalled, or gains a plug-in that ours uses.
    pub fn stamp(&self) -> String {
        let [_, plugins] = self.load_arguments();
        format!("{} {plugins}\n{}{}", self.version, search::stamp(&self.path), search::stamp(&self.lib_dir))
    }
}
