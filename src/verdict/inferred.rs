//! Preconditions that inference added. One may forbid exactly the inputs that reach a bug, so it blocks the verdict
//! unless it is proved at every call that there can be.

use super::{Case, Code, Entry, Fix};
use crate::facts::ScopedFunction;
use crate::facts::explanation::Addition;
use crate::words;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InferredPrecondition {
    pub function: String,
    pub requires: Vec<String>,
}

impl InferredPrecondition {
    pub(super) fn entry(&self, case: &Case) -> Entry {
        let name = &self.function;
        let scoped = case.scope.function(name);
        let (callers, hint) = match scoped.is_some_and(|function| function.is_exposed) {
            true => ("other files can call it", "If only this file calls it, make it static. "),
            false => ("no call in scope is shown to meet it", ""),
        };
        let addition = |acsl: &String| Addition {
            function: name.clone(),
            kind: "requires".into(),
            acsl: acsl.clone(),
            position: None,
        };
        let fix = Fix {
            function: Some(name.clone()),
            annotations: self.requires.iter().map(addition).collect(),
            edit: Some("Write it in the source; patch_source {inferred: true, write: true} does.".into()),
            changes_contract: true,
        };
        let clauses: Vec<String> = self.requires.iter().map(|clause| format!("requires {clause};")).collect();
        let entry = Entry::new(
            Code::AssumedPrecondition,
            format!("{name} is proved only under this inferred precondition, and {callers}"),
        )
        .at(Some(name), scoped.and_then(|function| function.place.as_ref()))
        .about(&clauses.join(" "))
        .hint(format!("{hint}If a caller may break it, the code lacks a test; otherwise write it in the contract."));
        Entry { fix: Some(fix), ..entry }
    }
}

fn requires(case: &Case, function: &ScopedFunction) -> Vec<String> {
    let own = case.question.inferred.iter().filter(|(name, _)| *name == function.name);
    own.map(|(_, clause)| (*clause).to_owned()).collect()
}

/// Those of the functions that other files can call, or that nothing in scope calls.
pub(super) fn unproved(case: &Case) -> Vec<InferredPrecondition> {
    let functions = &case.scope.functions;
    let is_called = |function: &ScopedFunction| {
        let group = &function.recursive_group;
        let is_in_group = |name: &String| *name == function.name || group.contains(name);
        functions.iter().any(|other| !is_in_group(&other.name) && other.callees.iter().any(is_in_group))
    };
    let of_function = |function: &ScopedFunction| {
        let requires = requires(case, function);
        let is_unproved = !requires.is_empty() && (function.is_exposed || !is_called(function));
        is_unproved.then(|| InferredPrecondition { function: function.name.clone(), requires })
    };
    functions.iter().filter_map(of_function).collect()
}

/// For `not_checked`.
pub(super) fn caveat(case: &Case) -> Option<String> {
    let helpers = case.scope.functions.iter().filter(|function| !requires(case, function).is_empty());
    let names: Vec<&String> = helpers.map(|function| &function.name).collect();
    (!names.is_empty()).then(|| {
        format!(
            "other calls of {}: a helper is proved only under its inferred precondition",
            words::some_of(&names, 20)
        )
    })
}
