//! The judge's rules for what only the executor shows. They are trusted after a run of every execution, and under
//! `--strict-leaks`.

pub mod exhaustion;
pub mod leaks;

use super::{Code, Item, Subject};
use crate::facts::runs::FailingRun;

impl Item {
    pub(super) fn of_run(code: Code, failure: &FailingRun) -> Self {
        let function = Some(failure.function.as_str()).filter(|_| !failure.is_relation);
        let item = Self::of(code, Subject::Run(Box::new(failure.clone()))).at(function, failure.place.as_ref());
        Self { alarm_kind: failure.alarm.clone(), ..item.about(&failure.text) }
    }
}
