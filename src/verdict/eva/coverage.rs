//! What Eva left out: runs that failed, functions that it never tried, and executions that it lost.

use crate::facts::{Ending, EvaRun, Message, Severity};
use crate::verdict::coverage::Missing;
use crate::verdict::known_warnings::Sign::{self, Key, Text};
use crate::verdict::warnings::{blocks, shows};
use crate::verdict::{Case, Code, Item};

/// After these, Eva's result still covers every execution: it raised an alarm, or only lost precision.
const ON_TRACK: &[Sign] = &[
    Key("alarm"),
    Key("acsl:unsupported"),
    Key("builtins"),
    Key("experimental"),
    Key("garbled-mix"),
    Key("locals-escaping"),
    Key("loop-unroll"),
    Key("malloc"),
    Text("cannot evaluate acsl"),
    Text("all target addresses were invalid"),
    Text("memory leak detected"),
    Text("frama_c_assert: true"),
    Text("cannot split"),
    Text("split level"),
    Text("split directive"),
    Text("split predicate"),
    Text("split/merge expression"),
    Text("relative to widening"),
    Text("annotations at the same statement"),
    Text("plugin is missing"),
    Text("domain is experimental"),
    Text("deprecated"),
];

/// Whether, after this message of a run of Eva, its result may be unsound or leave out some executions.
pub fn lost_track(message: &Message) -> bool {
    match message.plugin.as_str() {
        "eva" => message.severity == Severity::Error || !shows(message, ON_TRACK),
        _ => blocks(message),
    }
}

pub fn items(case: &Case) -> Vec<Item> {
    // When `main` is outside the scope and fails, the scope is analysed as a library instead.
    let matters = |run: &&EvaRun| {
        run.library
            || case.question.plan.eva.as_ref().and_then(|eva| eva.entry.as_deref()).is_some()
            || case.scope.function(&run.entry).is_some()
    };
    let failed = case.facts.eva.iter().filter(matters).filter_map(|run| {
        let place = case.scope.function(&run.entry).and_then(|function| function.place.as_ref());
        Some(Missing::EvaRun(run.error.clone()?).item(Code::EvaNotRun).at(Some(&run.entry), place))
    });
    let was_tried = |name: &String| case.facts.eva.iter().any(|run| run.entry == *name || run.reached.contains(name));
    let is_finished = case.facts.ending == Ending::Finished;
    let missed = case.scope.functions.iter().filter(|f| is_finished && !f.generated && !was_tried(&f.name));
    failed.chain(missed.map(|f| Missing::EvaResult.item(Code::EvaNotRun).at(Some(&f.name), f.place.as_ref()))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn warning(key: Option<&str>, text: &str) -> Message {
        let (plugin, category, text) = ("eva".into(), key.map(String::from), text.into());
        Message { severity: Severity::Warning, plugin, category, text, place: None, libc: false }
    }

    #[test]
    fn eva_keeps_track_only_after_known_warnings() {
        assert!(!lost_track(&warning(Some("alarm"), "division by zero")));
        assert!(!lost_track(&warning(Some("garbled-mix:write"), "imprecise value")));
        assert!(lost_track(&warning(Some("recursion"), "Using specification for recursive calls")));
        assert!(lost_track(&warning(None, "something new")));
        assert!(!blocks(&warning(None, "something new")));
    }
}
