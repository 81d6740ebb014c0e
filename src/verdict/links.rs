//! No contract without logic of its own can say that a list's nodes are valid. So in a function that follows links,
//! those obligations become one item, whose id covers them all.

use super::{Alarm, AlarmStatus, Case, Code, Item, Subject, alarms};
use crate::facts::{AlarmKind, Form, Goal};
use crate::plan::Level;

fn needs_freeable(item: &Item) -> bool {
    item.goals.iter().any(|goal| goal.clause.form() == Form::Freeable)
}

fn is_frees_clause(item: &Item) -> bool {
    item.subject == Subject::Goals && item.goals.iter().all(|goal| goal.clause.form() == Form::Frees)
}

fn is_about_a_node(item: &Item) -> bool {
    let is_open_goal = matches!(item.code, Code::GoalNotValid | Code::ProverTimeout | Code::AlarmNotValid);
    let is_access = matches!(item.alarm_kind, Some(AlarmKind::MemAccess | AlarmKind::DanglingPointer));
    is_open_goal && (is_access || needs_freeable(item))
}

/// What Eva shows to fail keeps its own item, and from an entry point Eva can follow the links.
pub(super) fn gather(case: &Case, alarms: &[Alarm], mut items: Vec<Item>) -> Vec<Item> {
    let is_refuted = |goal: &Goal| alarms::refuted(case).any(|(_, claim)| claim.clause.marker == goal.clause.marker);
    let fails = |item: &Item| {
        alarms.iter().any(|alarm| alarm.status == AlarmStatus::Invalid && alarm.place == item.place)
            || item.goals.iter().any(is_refuted)
    };
    let functions = case.scope.functions.iter().filter(|f| f.follows_links && case.question.level != Level::Program);
    for name in functions.map(|function| function.name.as_str()) {
        let is_own = |item: &Item| item.function.as_deref() == Some(name);
        let gathered: Vec<Item> = items.extract_if(.., |it| is_own(it) && is_about_a_node(it) && !fails(it)).collect();
        let Some(first) = gathered.iter().min_by_key(|item| &item.place) else { continue };
        // Nor can such a contract say which nodes are freed.
        if gathered.iter().any(needs_freeable) {
            items.retain(|item| !(is_own(item) && is_frees_clause(item)));
        }
        let mut clauses: Vec<&str> = gathered.iter().filter_map(|item| item.clause.as_deref()).collect();
        clauses.sort();
        let item = Item::of(Code::UnsupportedConstruct, Subject::Links).at(Some(name), first.place.as_ref());
        items.push(item.about(&clauses.join(" && ")));
    }
    items
}
