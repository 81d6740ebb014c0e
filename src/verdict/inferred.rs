//! Preconditions that inference added. One may forbid exactly the inputs that reach a bug, so it blocks the verdict
//! unless it is proved at every call that there can be.

use super::{Case, Code, Item, Subject};
use crate::facts::ScopedFunction;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InferredPrecondition {
    pub function: String,
    pub requires: Vec<String>,
}

impl InferredPrecondition {
    pub(super) fn item(&self, case: &Case) -> Item {
        let clauses: Vec<String> = self.requires.iter().map(|clause| format!("requires {clause};")).collect();
        Item::of(Code::AssumedPrecondition, Subject::Inferred(self.clone()))
            .at(Some(&self.function), case.scope.function(&self.function).and_then(|it| it.place.as_ref()))
            .about(&clauses.join(" "))
    }
}

fn requires(case: &Case, function: &ScopedFunction) -> Vec<String> {
    let own = case.question.plan.inferred_preconditions().into_iter().filter(|(name, _)| *name == function.name);
    own.map(|(_, clause)| clause.to_owned()).collect()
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
