//! No contract without logic of its own can say that a list's nodes are valid, so those goals are one entry.

use super::{Alarm, AlarmStatus, Case, Code, Entry};
use crate::plan::Level;

fn is_about_a_node(entry: &Entry) -> bool {
    let is_open_goal = matches!(entry.code, Code::GoalNotValid | Code::ProverTimeout | Code::AlarmNotValid);
    let is_access = matches!(entry.alarm_kind.as_deref(), Some("mem_access" | "dangling_pointer"));
    is_open_goal && (is_access || entry.clause.as_ref().is_some_and(|clause| clause.contains("\\freeable")))
}

/// What Eva shows to fail keeps its own entry, and from an entry point Eva can follow the links.
pub(super) fn gather(case: &Case, alarms: &[Alarm], mut entries: Vec<Entry>) -> Vec<Entry> {
    let functions = case.scope.functions.iter().filter(|f| f.follows_links && case.question.level != Level::Program);
    for name in functions.map(|function| function.name.as_str()) {
        let fails = |entry: &Entry| alarms.iter().any(|a| a.status == AlarmStatus::Invalid && a.place == entry.place);
        let is_one =
            |entry: &mut Entry| entry.function.as_deref() == Some(name) && is_about_a_node(entry) && !fails(entry);
        let gathered: Vec<Entry> = entries.extract_if(.., is_one).collect();
        let Some(first) = gathered.iter().min_by_key(|entry| &entry.place) else { continue };
        let mut clauses: Vec<&str> = gathered.iter().filter_map(|entry| entry.whole_clause.as_deref()).collect();
        clauses.sort();
        let reason =
            "this follows the links of a structure whose shape no contract gives, so its accesses are not proved";
        let hint =
            "Check it from a harness at level `program`, describe the nodes with a predicate, or justify this id.";
        let entry = Entry::new(Code::UnsupportedConstruct, reason).at(Some(name), first.place.as_ref());
        entries.push(entry.about(&clauses.join(" && ")).hint(hint));
    }
    entries
}
