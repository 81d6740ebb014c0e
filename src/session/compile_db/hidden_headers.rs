//! Frama-C searches its own libc before the directories of `-isystem`, where a compiler searches those first.

use crate::paths;
use crate::session::options::Unit;
use crate::session::target::Doubt;
use std::collections::BTreeSet;
use std::path::Path;

/// The project's own headers that have the name of one of libc's that was read.
pub fn hidden_headers<'a>(units: &[Unit], libc: impl Iterator<Item = &'a String>) -> impl Iterator<Item = Doubt> {
    let flags = units.iter().flat_map(|unit| &unit.flags);
    let searched: BTreeSet<&str> = flags.filter_map(|flag| flag.strip_prefix("-isystem")).collect();
    let candidates = libc.flat_map(|name| searched.iter().map(move |directory| Path::new(directory).join(name)));
    let hidden: Vec<_> = candidates.filter(|file| paths::is_inside_root(file) && file.is_file()).collect();
    hidden.into_iter().map(paths::shown).map(|file| {
        let why = format!("the real compiler reads {file}, and the analysis reads libc's header of that name");
        Doubt::new(&file, why, "Give its directory with -I, or justify this id.")
    })
}
