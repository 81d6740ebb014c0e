//! The conditions and values of a unit that no real compiler confirms, and that the built-in tables do not decide.

use super::known_macros::{Knowledge, is_guessed, users_own};
use crate::failure::Result;
use crate::paths;
use crate::session::arguments::FILE_MACROS;
use crate::session::options::Unit;
use crate::session::target::confirm::{AVOID, Load};
use crate::session::target::outline::Outline;
use crate::session::target::trace::Trace;
use crate::session::target::{Doubt, Profile};
use std::collections::BTreeMap;

fn unknown_macros(load: &Load, knowledge: &Knowledge, outlines: &BTreeMap<&str, Outline>) -> Vec<Doubt> {
    let (trace, mut doubts) = (knowledge.trace, Vec::new());
    for (file, taken) in &trace.taken {
        let outline = &outlines[file.as_str()];
        let is_read_once = !outline.is_renumbered
            && taken.iter().all(|count| *count <= 1)
            && taken.iter().take(2).any(|count| *count == 1);
        for (index, group) in outline.groups.iter().enumerate().filter(|(_, group)| group.matters && !group.is_guard) {
            let is_preempted = is_read_once && outline.chain(index).skip(1).any(|earlier| taken[earlier] > 0);
            if is_preempted || trace.skipped(file, outline, group.parent) {
                continue;
            }
            if let Some(name) = knowledge.unknown_in(&group.test) {
                let why = format!(
                    "this condition depends on {name}, and what the target's compiler makes of that is not known"
                );
                let instead = match outline.is_renumbered {
                    true => "A compiler can confirm it once this file has no #line. Remove those, or justify this id.",
                    false => "Name the real compiler with --cc, or justify this id.",
                };
                doubts.push(load.at_group(file, outline, index, why, instead));
            }
        }
    }
    doubts
}

/// Code that holds the value of a predefined macro which the build may set otherwise.
fn unknown_values(
    load: &Load,
    unit: &Unit,
    profile: &Profile,
    trace: &Trace,
    outlines: &BTreeMap<&str, Outline>,
) -> Vec<Doubt> {
    // A header's name depends on how the command spells the directory that it is found in.
    let is_named = |file: &str| {
        unit.build.compiler.is_empty()
            || (unit.name.is_some() && file == paths::shown(&unit.file) && !outlines[file].is_renumbered)
    };
    let uses = load.uses(trace, outlines, |name| FILE_MACROS.contains(&name) || is_guessed(name, profile));
    let unknown = uses.into_iter().filter(|(name, _, place)| !(FILE_MACROS.contains(name) && is_named(&place.file)));
    let doubt = |(name, function, place)| {
        let why = format!("this code depends on {name}, and the value that the build gives it is not known");
        Doubt { function, place: Some(place), ..Doubt::new(name, why, AVOID) }
    };
    unknown.map(doubt).collect()
}

/// `units` has the position of each, and whether the real compiler was silent about it.
pub fn doubts(load: &Load, outlines: &BTreeMap<&str, Outline>, units: &[(usize, bool)]) -> Result<Vec<Doubt>> {
    let (users_own, mut doubts) = (users_own(outlines.values()), Vec::new());
    for &(index, is_silent) in units {
        let (unit, trace) = (&load.units[index], load.trace(index, ".i", outlines)?);
        let profile = load.choice.profile(&unit.build);
        let stands = |doubt: &Doubt| {
            is_silent
                || profile.is_other_version()
                || doubt.place.as_ref().is_some_and(|at| outlines[&*at.file].is_renumbered)
        };
        let knowledge = Knowledge { profile, trace: &trace, users_own: &users_own };
        doubts.extend(unknown_macros(load, &knowledge, outlines).into_iter().filter(stands));
        doubts.extend(unknown_values(load, unit, profile, &trace, outlines));
    }
    Ok(doubts)
}
