//! The id that a justification names. It is unique to its site, holds no place, and lapses with anything that the
//! reason could rest on.

use crate::digest::sha256_of_parts;
use crate::verdict::{Case, Code, Item};
use std::collections::HashMap;

pub fn id<'a>(code: Code, texts: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let digest = || sha256_of_parts([code.name()].into_iter().chain(texts));
    code.is_justifiable().then(|| format!("{}:{}", code.name(), &digest()[..16]))
}

/// These are about one function's text. The reason for any other may rest on what its callees do.
fn is_local(code: Code) -> bool {
    use Code::*;
    matches!(code, UnconstrainedAssigns | ResultUnconstrained | InlineAsm | AnnotationIgnored | AnalysisOnlyCode)
}

fn basis(case: &Case, item: &Item) -> String {
    if let Some(basis) = &item.basis {
        return basis.clone();
    }
    let owners: Vec<&str> = match &item.function {
        Some(name) => vec![name],
        None => case.holders(item.place.as_ref()).map(|function| function.name.as_str()).collect(),
    };
    let of_owner = |name: &str| match case.scope.function(name) {
        Some(function) if is_local(item.code) => function.basis.own.as_str(),
        Some(function) => &function.basis.deep,
        None => &case.scope.declarations,
    };
    match owners.is_empty() {
        true => case.scope.declarations.clone(),
        false => owners.into_iter().map(of_owner).collect(),
    }
}

/// The whole ids of items that are in source order. Items that are alike are told apart by their goal, or by
/// their rank; one more of them changes the ids of all.
pub fn completed(case: &Case, items: &[Item]) -> Vec<Option<String>> {
    let likeness = |item: &Item| {
        Some([item.id.clone()?, basis(case, item), item.goals.first().map(|goal| goal.id.clone()).unwrap_or_default()])
    };
    let mut alike = HashMap::<_, Vec<usize>>::new();
    for (index, item) in items.iter().enumerate() {
        if let Some(key) = likeness(item) {
            alike.entry(key).or_default().push(index);
        }
    }
    let mut ids = vec![None; items.len()];
    for (key, indexes) in alike {
        for (rank, &index) in indexes.iter().enumerate() {
            let site = format!("{rank}/{}", indexes.len());
            ids[index] = id(items[index].code, key.iter().chain([&site]).map(String::as_str));
        }
    }
    ids
}
