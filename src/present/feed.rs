//! Which code feeds an entry. A gate puts the digest of that code in the entry's fingerprint.

use crate::facts::{AlarmKind, Clause, ClauseKind};
use crate::verdict::{Item, Subject, goals};

/// Which code decides whether an entry's clause holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Feed {
    /// That of the statements on its line, if there are any.
    Line,
    Addresses(u32),
    Values(u32),
    Claims(u32),
    Result,
    Function,
    /// The same, for all the goals that lie beyond WP's model. Which of them a prover still closes is chance.
    Unmodelled,
}

impl Feed {
    pub(super) fn of(item: &Item) -> Self {
        let of_clause = |clause: &Clause| Self::at(clause.kind, clause.alarm.as_ref(), clause.stmt_id);
        let is_one_statement = || item.goals.iter().all(|goal| goal.clause.stmt_id == item.goals[0].clause.stmt_id);
        match &item.subject {
            Subject::Goals if goals::is_beyond_model(&item.goals[0]) => Self::Unmodelled,
            Subject::Goals if !is_one_statement() => Self::Function,
            Subject::Goals | Subject::Separation => of_clause(&item.goals[0].clause),
            Subject::Alarms(alarms) => Self::at(ClauseKind::Guard, Some(&alarms[0].kind), alarms[0].stmt_id),
            Subject::Refuted { claim, .. } => of_clause(&claim.clause),
            Subject::Unanswered(clause) => of_clause(clause),
            Subject::Run(run) => Self::at(run.kind.unwrap_or(ClauseKind::Guard), run.alarm.as_ref(), run.stmt_id),
            _ => Self::Line,
        }
    }

    fn at(kind: ClauseKind, alarm: Option<&AlarmKind>, stmt_id: Option<u32>) -> Self {
        use ClauseKind::*;
        match (kind, stmt_id) {
            (Guard, Some(id)) if matches!(alarm, Some(AlarmKind::MemAccess | AlarmKind::IndexBound)) => {
                Self::Addresses(id)
            }
            (Assert | Check | LoopInvariant | LoopVariant, Some(id)) => Self::Claims(id),
            (Guard | CallRequires | Calls | ExitCall | Decreases | Property, Some(id)) => Self::Values(id),
            (Ensures | Assigns, _) => Self::Result,
            _ => Self::Function,
        }
    }
}
