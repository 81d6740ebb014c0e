//! The life of one Frama-C process. Pure: events and the time come in, actions go out.

pub mod frame;
mod machine;
#[cfg(test)]
mod tests;

pub use machine::{Action, Event, Limits, Machine, Request, State, Ticket};

use crate::failure::{Failure, Kind};

/// Why a request got no result.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    /// The plug-in's own words.
    Refused(String),
    Died {
        cause: String,
        log_tail: String,
    },
    CrashLoop {
        cause: String,
        log_tail: String,
    },
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        let with_log = |text: String, log: &str| match log.trim() {
            "" => Failure::new(Kind::ChildDied, format!("{text}; its log is empty")),
            log => Failure::new(Kind::ChildDied, format!("{text}; its log ends:\n{log}")),
        };
        match fault {
            // The plug-in's words for a worker that was killed or passed its memory cap.
            Fault::Refused(text) if text.starts_with("the analysis p") => Failure::new(Kind::ChildDied, text),
            Fault::Refused(text) => Failure::argument(text),
            Fault::Died { cause, log_tail } => with_log(format!("Frama-C {cause}"), &log_tail)
                .hint("Call again: Frama-C restarts, with the injected annotations."),
            Fault::CrashLoop { cause, log_tail } => {
                with_log(format!("Frama-C keeps failing, and is not restarted. Last time it {cause}"), &log_tail)
                    .hint("Run self_check, then reload_project to start afresh.")
            }
        }
    }
}
