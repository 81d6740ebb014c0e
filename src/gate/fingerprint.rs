//! An entry's fingerprint: a digest of the fault and of the code that feeds it. A baseline excuses only an entry whose
//! fingerprint it holds.

use crate::digest::sha256_of_parts;
use crate::facts::gate::{Slices, StatementSlices};
use crate::present::{Entry, Feed, keys};
use crate::verdict::Code;

/// With such an entry, part of the function is not checked, or not reliably. Any edit of it could hide a fault.
fn spoils_function(code: Code) -> bool {
    use Code::*;
    matches!(code, WpNotRun | EvaNotRun | VacuousContract | PropertyDead | UnsupportedConstruct | TypePunning)
}

fn code_behind(entry: &Entry, slices: &Slices) -> String {
    let at = |id: u32, pick: fn(&StatementSlices) -> &String| {
        slices.statements.iter().find(|statement| statement.id == id).map_or(&slices.whole, pick).clone()
    };
    let on_line = || slices.statements.iter().filter(|statement| statement.place == entry.place);
    match entry.feed {
        _ if spoils_function(entry.code) => slices.whole.clone(),
        Feed::Addresses(id) => at(id, |statement| &statement.addresses),
        Feed::Values(id) => at(id, |statement| &statement.values),
        Feed::Claims(id) => at(id, |statement| &statement.claims),
        Feed::Result => slices.result.clone(),
        Feed::Function | Feed::Unmodelled => slices.whole.clone(),
        Feed::Line if entry.code != Code::TerminationNotProved => on_line().map(|it| it.values.as_str()).collect(),
        Feed::Line if on_line().next().is_some() => on_line().map(|it| it.claims.as_str()).collect(),
        Feed::Line => slices.whole.clone(),
    }
}

pub(super) fn of(entry: &Entry, slices: Option<&Slices>) -> String {
    // Eva and WP word a guard differently, and its statement says what it is about.
    let subject = match entry.feed {
        Feed::Unmodelled => String::new(),
        _ => entry.alarm_kind.clone().map(String::from).unwrap_or_else(|| keys::subject(entry)),
    };
    let family = keys::family(entry.code).name();
    let digest = match &entry.basis {
        // Such as a callee's contract, which is one assumption whoever calls it.
        Some(basis) => sha256_of_parts([family, basis]),
        None => {
            let (own, callers) = slices.map_or_else(Default::default, |it| (code_behind(entry, it), &*it.callers));
            sha256_of_parts([family, entry.function.as_deref().unwrap_or_default(), &subject, &own, callers])
        }
    };
    digest[..16].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_lies_beyond_the_model_is_known_by_its_code_and_not_by_the_goals_that_stay_open() {
        let print = |feed, clause: &str, whole: &str| {
            let entry =
                Entry { feed, clause: Some(clause.into()), ..Entry::new(Code::GoalNotValid, "").at(Some("f"), None) };
            of(&entry, Some(&Slices { whole: whole.into(), ..Slices::default() }))
        };
        assert_eq!(print(Feed::Unmodelled, "a && b", "code"), print(Feed::Unmodelled, "a", "code"));
        assert_ne!(print(Feed::Unmodelled, "a", "code"), print(Feed::Unmodelled, "a", "edited"));
        assert_ne!(print(Feed::Function, "a && b", "code"), print(Feed::Function, "a", "code"));
    }
}
