//! Progress on standard error: a terminal's last line, or lines in a log.

use super::warn;
use crate::failure::Result;
use crate::session::{Runtime, Step};
use crate::words;
use std::io::IsTerminal;
use std::time::{Duration, Instant};

/// A log gets no more than a line of progress in this time, and none from a shorter run.
const PACE: Duration = Duration::from_secs(5);
const PACE_WHEN_UNCHANGED: Duration = Duration::from_secs(60);

/// Runs the step to its end. Also gives whether a signal cut it short.
pub fn follow<T: 'static>(runtime: &mut Runtime, step: Step<T>) -> Result<(T, bool)> {
    let (is_terminal, started) = (std::io::stderr().is_terminal(), Instant::now());
    let (mut last, mut logged, mut findings) = (started, String::new(), Vec::new());
    let show = |text: &str| {
        if is_terminal {
            eprint!("\r\x1b[K{}", words::clip(&words::printable(text), 76));
        }
    };
    let result = runtime.complete(step, |progress| {
        findings.extend(progress.findings.iter().cloned());
        if started.elapsed() > PACE {
            show("");
            findings.drain(..).for_each(warn);
        }
        show(&progress.message);
        if !is_terminal && last.elapsed() > if logged == progress.message { PACE_WHEN_UNCHANGED } else { PACE } {
            (last, logged) = (Instant::now(), progress.message.clone());
            warn(format!("{} s: {}", started.elapsed().as_secs(), progress.message));
        }
    });
    show("");
    result
}
