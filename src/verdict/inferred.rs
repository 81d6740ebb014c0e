//! What a proof with inferred preconditions leaves unsaid: a helper is proved only for the calls that meet them.

use super::Judgement;
use crate::facts::Scope;
use crate::words;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InferredPrecondition {
    pub function: String,
    pub requires: Vec<String>,
}

impl Judgement {
    /// `inferred` holds each inferred `requires` with its function.
    pub fn note_inferred(&mut self, scope: &Scope, inferred: &[(&str, &str)]) {
        let is_called = |name: &String| scope.functions.iter().any(|f| f.name != *name && f.callees.contains(name));
        let mut helpers = Vec::new();
        for function in &scope.functions {
            let own = inferred.iter().filter(|(name, _)| *name == function.name);
            let requires: Vec<String> = own.map(|(_, clause)| (*clause).to_owned()).collect();
            if requires.is_empty() {
                continue;
            }
            helpers.push(&function.name);
            if function.is_exposed || !is_called(&function.name) {
                self.inferred_preconditions.push(InferredPrecondition { function: function.name.clone(), requires });
            }
        }
        self.not_checked.extend((!helpers.is_empty()).then(|| {
            format!(
                "other calls of {}: a helper is proved only under its inferred precondition",
                words::some_of(&helpers, 20)
            )
        }));
    }
}
