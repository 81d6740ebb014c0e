//! Words the failures of calls that name what a project lacks, or that find it changed.

use super::journal::Refit;
use super::project::Project;
use crate::facts::Defined;
use crate::failure::{Failure, Kind};
use crate::step::to_json;
use crate::words;

impl Project {
    pub fn require_function(&self, name: &str) -> crate::failure::Result<&Defined> {
        self.function(name).ok_or_else(|| {
            let failure = Failure::new(Kind::NotFound, format!("the project defines no function named '{name}'"));
            match words::nearest(name, self.functions.iter().map(|function| function.name.as_str())) {
                Some(nearest) => {
                    failure.hint(format!("The nearest is '{nearest}'; list {{kind: \"functions\"}} shows all."))
                }
                None => failure,
            }
        })
    }

    /// For a call that brought a dead Frama-C back, and found this project in place of the earlier one.
    pub(super) fn restarted(&self, changed: &[String], annotations: &Refit) -> Failure {
        let changed = words::some_of(changed, 5);
        let mut message = format!("Frama-C was restarted, and the project is now {}", self.handle);
        if !changed.is_empty() {
            message += &format!("; changed on disk: {changed}");
        }
        if !annotations.dropped.is_empty() {
            message += &format!("; these annotations no longer fit: {}", to_json(&annotations.dropped));
        }
        Failure::new(Kind::StaleProject, message).hint("Call again.")
    }
}
