//! The id that a justification names. It is unique to its site, holds no place, and lapses with anything that the
//! reason could rest on.

use super::{Case, Code, Entry};
use crate::digest::sha256_of_parts;
use std::collections::HashMap;

pub(super) fn id<'a>(code: Code, texts: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let digest = || sha256_of_parts([code.name()].into_iter().chain(texts));
    code.is_justifiable().then(|| format!("{}:{}", code.name(), &digest()[..16]))
}

/// These are about one function's text. The reason for any other may rest on what its callees do.
fn is_local(code: Code) -> bool {
    use Code::*;
    matches!(code, UnconstrainedAssigns | ResultUnconstrained | InlineAsm | AnnotationIgnored | AnalysisOnlyCode)
}

fn basis(case: &Case, entry: &Entry) -> String {
    if let Some(basis) = &entry.basis {
        return basis.clone();
    }
    let owners: Vec<&str> = match &entry.function {
        Some(name) => vec![name],
        None => case.holders(entry.place.as_ref()).map(|function| function.name.as_str()).collect(),
    };
    let of_owner = |name: &str| match case.scope.function(name) {
        Some(function) if is_local(entry.code) => function.basis.own.as_str(),
        Some(function) => &function.basis.deep,
        None => &case.scope.declarations,
    };
    match owners.is_empty() {
        true => case.scope.declarations.clone(),
        false => owners.into_iter().map(of_owner).collect(),
    }
}

/// Completes the ids of entries that are in source order. Entries that are alike are told apart by their goal, or by
/// their rank; one more of them changes the ids of all.
pub(super) fn complete(case: &Case, entries: &mut [Entry]) {
    let likeness =
        |entry: &Entry| Some([entry.id.clone()?, basis(case, entry), entry.goal.clone().unwrap_or_default()]);
    let mut alike = HashMap::<_, Vec<usize>>::new();
    for (index, entry) in entries.iter().enumerate() {
        if let Some(key) = likeness(entry) {
            alike.entry(key).or_default().push(index);
        }
    }
    for (key, indexes) in alike {
        for (rank, &index) in indexes.iter().enumerate() {
            let site = format!("{rank}/{}", indexes.len());
            entries[index].id = id(entries[index].code, key.iter().chain([&site]).map(String::as_str));
        }
    }
}
