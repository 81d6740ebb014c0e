//! What each level lets pass: below `full`, termination, `exit`, dead code and a contract's strength are only noted.

use super::{Case, Code, Item, Subject};
use crate::facts::AlarmKind;
use crate::plan::Level;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Proved,
    Safe,
    SafeFromEntry,
    Incomplete,
}

impl Verdict {
    pub fn passing(level: Level) -> Self {
        match level {
            Level::Full => Self::Proved,
            Level::Safety => Self::Safe,
            Level::Program => Self::SafeFromEntry,
        }
    }

    pub fn passes(self) -> bool {
        self != Self::Incomplete
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Safe => "safe",
            Self::SafeFromEntry => "safe_from_entry",
            Self::Incomplete => "incomplete",
        }
    }
}

/// What an item puts in doubt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Concern {
    Safety,
    /// That the code ends, and by returning.
    Ending,
    /// That the contract says enough, and that all the code matters.
    Strength,
}

impl Concern {
    pub(super) fn of(code: Code) -> Self {
        match code {
            Code::TerminationNotProved | Code::MayExit => Self::Ending,
            Code::PropertyDead | Code::UnconstrainedAssigns | Code::ResultUnconstrained | Code::TrivialClause => {
                Self::Strength
            }
            _ => Self::Safety,
        }
    }
}

pub(crate) fn is_note(case: &Case, item: &Item) -> bool {
    let function = item.function.as_deref().and_then(|name| case.scope.function(name));
    !case.question.plan.level.is_full()
        && match item.concern {
            Concern::Safety => {
                item.code == Code::MemoryLeak && !case.question.plan.strict_leaks
                    || matches!(item.subject, Subject::Run(_)) && item.alarm_kind == Some(AlarmKind::StrayPointer)
            }
            Concern::Ending => function.is_some_and(|function| !function.must_return),
            Concern::Strength => true,
        }
}
