//! What kind of thing stands between an entry and a proof.

use crate::verdict::Code;
use serde::Serialize;

/// In the order in which they are worth looking at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Input,
    /// Only with a witness.
    Wrong,
    MissingAnnotation,
    ModelLimit,
    Unknown,
    ProverLimit,
    WeakContract,
    Assumption,
}

impl Cause {
    /// As far as the code alone tells.
    pub(super) fn of(code: Code) -> Self {
        use Code::*;
        match code {
            LoadFailed | NothingToCheck | RteDisabled | EvaNotRequested | WpNotRequested | ShardOnly
            | AnnotationIgnored | AnnotationRewritten | AnalysisOnlyCode => Self::Input,
            EvaNotRun | WpNotRun | WpStillRunning | Unfinished | ProverTimeout => Self::ProverLimit,
            TerminationNotProved | MemoryModelHypothesis | IndirectCall | LogicUndefined => Self::MissingAnnotation,
            TypePunning | InlineAsm | UnsequencedAccess | UnsoundWarning | UnsupportedConstruct => Self::ModelLimit,
            VacuousContract | PropertyDead | UnconstrainedAssigns | ResultUnconstrained | TrivialClause => {
                Self::WeakContract
            }
            ValidUnderHyp
            | AssumedValid
            | Admitted
            | AssumedCalleeContract
            | LogicNotWellFounded
            | AssumedPrecondition => Self::Assumption,
            AlarmNotValid | GoalNotValid | PropertyDisproved | PropertyInconsistent | LemmaNotProved
            | UnprovedAssumption | CalleeNotProved | MayExit | PropertyNotProved | MemoryLeak => Self::Unknown,
        }
    }
}
