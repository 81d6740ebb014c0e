//! No contract without logic of its own can say that a list's nodes are valid. So in a function that follows links,
//! those obligations become one item, whose id covers them all.

use crate::facts::{AlarmKind, Form, Goal, Place};
use crate::plan::Level;
use crate::verdict::eva::alarms;
use crate::verdict::{Alarm, AlarmStatus, Case, Code, Item, Subject};

/// Items of one function, which the judge replaces by one that blocks.
pub struct Group<'a> {
    /// Their indexes.
    pub members: Vec<usize>,
    pub function: &'a str,
    pub place: Option<Place>,
    pub clause: String,
}

fn needs_freeable(item: &Item) -> bool {
    item.goals.iter().any(|goal| goal.clause.form == Some(Form::Freeable))
}

fn is_frees_clause(item: &Item) -> bool {
    item.subject == Subject::Goals && item.goals.iter().all(|goal| goal.clause.form == Some(Form::Frees))
}

fn is_about_a_node(item: &Item) -> bool {
    let is_open_goal = matches!(item.code, Code::GoalNotValid | Code::ProverTimeout | Code::AlarmNotValid);
    let is_access = matches!(item.alarm_kind, Some(AlarmKind::MemAccess | AlarmKind::DanglingPointer));
    is_open_goal && (is_access || needs_freeable(item))
}

/// What Eva shows to fail keeps its own item, and from an entry point Eva can follow the links.
pub fn groups<'a>(case: &Case<'a>, alarms: &[Alarm], items: &[Item]) -> Vec<Group<'a>> {
    let is_refuted = |goal: &Goal| alarms::refuted(case).any(|(_, claim)| claim.clause.marker == goal.clause.marker);
    let fails = |item: &Item| {
        alarms.iter().any(|alarm| alarm.status == AlarmStatus::Invalid && alarm.place == item.place)
            || item.goals.iter().any(is_refuted)
    };
    let group = |function: &'a str| {
        let own = || items.iter().enumerate().filter(|(_, item)| item.function.as_deref() == Some(function));
        let (mut members, accesses): (Vec<usize>, Vec<&Item>) =
            own().filter(|(_, item)| is_about_a_node(item) && !fails(item)).unzip();
        let place = accesses.iter().map(|item| &item.place).min()?.clone();
        // Nor can such a contract say which nodes are freed.
        if accesses.iter().any(|item| needs_freeable(item)) {
            members.extend(own().filter(|(_, item)| is_frees_clause(item)).map(|(index, _)| index));
        }
        let mut clauses: Vec<&str> = accesses.iter().filter_map(|item| item.clause.as_deref()).collect();
        clauses.sort();
        Some(Group { members, function, place, clause: clauses.join(" && ") })
    };
    let functions =
        case.scope.functions.iter().filter(|f| f.follows_links && case.question.plan.level != Level::Program);
    functions.filter_map(|function| group(&function.name)).collect()
}
