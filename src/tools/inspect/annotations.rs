//! One list of the annotations in force, each with where it came from.

use super::runs::Runs;
use super::views::{Annotations, Clause, Logic, Origin, word};
use crate::plan::annotation::{Annotation, Entry};

/// An entry that is not a clause of a function: ghost code, a behavior or a global annotation.
fn of_entry(entry: &Entry) -> Option<Clause> {
    use Annotation::*;
    let initialised = |expr: &Option<String>| expr.as_ref().map(|expr| format!(" = {expr}")).unwrap_or_default();
    let (kind, text) = match &entry.annotation {
        Global { acsl } => ("global", acsl.clone()),
        Behavior { name, .. } => ("behavior", format!("behavior {name}")),
        GhostGlobal { name, r#type, expr } => ("ghost_global", format!("{type} {name}{}", initialised(expr))),
        GhostFormal { name, r#type, .. } => ("ghost_formal", format!("{type} {name}")),
        GhostStmt { op, name, expr, .. } => ("ghost_stmt", format!("{} {name}{}", word(op), initialised(expr))),
        GhostLoop { name, init, stop, .. } => ("ghost_loop", format!("{name} from {init} to {stop}")),
        GhostLemmaFunction { name, param, ensures, .. } => {
            ("ghost_lemma_function", format!("{name}({param}) ensures {ensures}"))
        }
        _ => return None,
    };
    Some(Clause {
        kind: kind.into(),
        text,
        label: Some(entry.label.clone()),
        function: Some(entry.function.clone()),
        stmt_id: entry.anchor.as_ref().and_then(|anchor| anchor.stmt_id),
        origin: Some(Origin::Injected),
        ..Clause::default()
    })
}

fn gave(entry: &Entry, clause: &Clause) -> bool {
    let is_its_condition = matches!(&entry.annotation, Annotation::Behavior { name, .. }
        if clause.kind == "assumes" && clause.behavior.as_ref() == Some(name));
    clause.function.as_ref().is_some_and(|owner| entry.functions().contains(owner))
        && (is_its_condition || clause.label.as_ref() == Some(&entry.label))
}

/// The annotations of one function, or of all with the global ones.
pub fn merge(found: Annotations, journal: &[Entry], function: Option<&str>, runs: &Runs) -> Vec<Clause> {
    let Annotations { mut clauses, logic } = found;
    for clause in &mut clauses {
        clause.function = clause.marker.as_deref().and_then(|marker| marker.split(':').next()).map(str::to_owned);
        let entry = journal.iter().find(|entry| gave(entry, clause));
        clause.label = entry.map(|entry| entry.label.clone()).or(clause.label.take());
        clause.origin = Some(if entry.is_some() { Origin::Injected } else { Origin::Source });
    }
    runs.add_statuses(&mut clauses);
    let globals = logic.into_iter().map(|Logic { name, kind, place, text }| Clause {
        kind,
        text,
        label: Some(name),
        place,
        origin: Some(Origin::Source),
        ..Clause::default()
    });
    let others = journal.iter().filter(|entry| function.is_none_or(|name| entry.function == name)).filter_map(of_entry);
    let all = globals.chain(clauses).chain(others);
    all.map(|clause| Clause { function: clause.function.filter(|_| function.is_none()), ..clause }).collect()
}
