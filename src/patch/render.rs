//! The source text of each kind of entry.

use super::clauses::Clause;
use crate::plan::annotation::{Annotation, Entry, GhostOp};
use Annotation::*;

pub const GHOST_FUNCTION: u8 = 2;

/// With the user's label as its ACSL name. Frames and lists of behaviors take no name.
fn named(entry: &Entry) -> Option<String> {
    let text = entry.annotation.clause()?;
    let takes_name = !matches!(
        entry.annotation,
        Assigns { .. } | LoopAssigns { .. } | CompleteBehaviors { .. } | DisjointBehaviors { .. }
    );
    let Some(label) = entry.notes.user_label.as_ref().filter(|_| takes_name) else { return Some(text) };
    let keyword_end = text.match_indices(' ').nth(usize::from(text.starts_with("loop ")))?.0;
    Some(format!("{} {label}:{}", &text[..keyword_end], &text[keyword_end..]))
}

pub fn contract_clauses(entry: &Entry) -> Vec<Clause> {
    let under = |behavior: Option<&String>, text| Clause { behavior: behavior.cloned(), text };
    match &entry.annotation {
        Behavior { name, assumes } => {
            let lines =
                [format!("behavior {name}:")].into_iter().chain(assumes.iter().map(|text| format!("assumes {text};")));
            lines.map(|text| under(Some(name), text)).collect()
        }
        Requires { behavior, .. } | Ensures { behavior, .. } | Assigns { behavior, .. } => {
            named(entry).map(|text| under(behavior.as_ref(), text)).into_iter().collect()
        }
        other if other.is_contract() => named(entry).map(|text| under(None, text)).into_iter().collect(),
        _ => Vec::new(),
    }
}

pub fn loop_clause(entry: &Entry) -> Option<Clause> {
    let text = named(entry)
        .filter(|_| matches!(entry.annotation, LoopInvariant { .. } | LoopAssigns { .. } | LoopVariant { .. }))?;
    Some(Clause { behavior: None, text })
}

/// The lines of an annotation that stands before a statement.
pub fn in_code(entry: &Entry) -> Vec<String> {
    match &entry.annotation {
        GhostStmt { op, name, r#type, expr } => {
            let expr = expr.as_deref().unwrap_or_default();
            vec![match op {
                GhostOp::Decl => format!("ghost {type} {name} = {expr};"),
                GhostOp::Set | GhostOp::ElseSet => format!("ghost {name} = {expr};"),
                GhostOp::Label => format!("ghost {name}: ;"),
                GhostOp::Call => format!("ghost {name}({expr});"),
            }]
        }
        GhostLoop { name, r#type, init, stop, step, invariant, assigns, variant, assert } => {
            let body = assert.as_ref().map_or("{}".to_owned(), |claim| format!("{{ /@ assert {claim}; @/ }}"));
            let operand = |text: &String| {
                if text.chars().all(|c| c.is_alphanumeric() || c == '_') { text.clone() } else { format!("({text})") }
            };
            vec![
                "ghost".into(),
                format!("/@ loop invariant {invariant};"),
                format!("   loop assigns {assigns};"),
                format!("   loop variant {variant}; @/"),
                format!("for ({type} {name} = {init}; {name} < {}; {name} += {step}) {body}", operand(stop)),
            ]
        }
        _ => named(entry).into_iter().collect(),
    }
}

/// The lines of an annotation that stands before a function, and its stage: what it may refer to has a lower one.
pub fn global(entry: &Entry) -> Option<(u8, Vec<String>)> {
    Some(match &entry.annotation {
        GhostGlobal { name, r#type, expr } => (
            0,
            vec![format!(
                "ghost {type} {name}{};",
                expr.as_ref().map(|value| format!(" = {value}")).unwrap_or_default()
            )],
        ),
        Global { acsl } => (1, acsl.lines().map(str::to_owned).collect()),
        GhostLemmaFunction { name, param, param_type, requires, decreases, assigns, ensures } => {
            let lines = vec![
                "ghost".into(),
                format!("/@ requires {requires};"),
                format!("   decreases {decreases};"),
                format!("   assigns {assigns};"),
                format!("   ensures {ensures}; @/"),
                format!("void {name}({param_type} {param}) {{ if ({param} > 0) {name}({param} - 1); }}"),
            ];
            (GHOST_FUNCTION, lines)
        }
        _ => return None,
    })
}
