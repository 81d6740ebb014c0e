//! For `self_check`: does E-ACSL build a program here, and catch its bug?

use super::build::{Installed, Order};
use super::{Execution, Status, execute};
use crate::failure::{Failure, Kind, Result};
use crate::session::options::{DEFAULT_MACHDEP, Unit};
use crate::session::{Session, Step, prepare_toolchain, with_session};
use crate::step::{Lane, done};
use crate::writes;
use serde::Serialize;
use std::time::Duration;

const PROGRAM: &str =
    "int main(int count, char **words) {\n  //@ assert count == 1;\n  //@ assert count == 2;\n  return 0;\n}\n";
const FALSE_LINE: u32 = 3;

#[derive(Debug, Serialize)]
pub struct Availability {
    /// It built a program, ran it, and reported the one false assertion.
    pub available: bool,
    /// The script that `tool` could name.
    pub wrapper: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Availability {
    pub fn without(reason: impl Into<String>) -> Self {
        Self { available: false, wrapper: None, reason: Some(reason.into()) }
    }
}

fn try_out(session: &Session, installed: Installed, afresh: bool) -> Result<Step<()>> {
    let passed = session.scratch.cache_dir()?.join(format!("e-acsl-{}.works", installed.stamp()));
    if passed.exists() && !afresh {
        return Ok(done(()));
    }
    let _ = std::fs::remove_file(&passed);
    let directory = session.scratch.fresh_dir("e-acsl")?;
    let file = directory.path().join("probe.c");
    std::fs::write(&file, PROGRAM).map_err(|error| Failure::io("write E-ACSL's trial", error))?;
    let order = Order {
        lane: Lane::Canary,
        units: vec![Unit { file: file.to_string_lossy().into_owned(), ..Unit::default() }],
        machdep: DEFAULT_MACHDEP.into(),
        injected: Vec::new(),
        guards: true,
        wrapper: None,
        directory: directory.path().into(),
    };
    let execution = Execution { args: Vec::new(), limit: Duration::from_secs(60), directory };
    Ok(execute(installed, order, execution).map(move |_, report| {
        let lines: Vec<_> =
            report.violations.iter().map(|found| found.place.as_ref().map(|place| place.line)).collect();
        if report.status == Status::Violated && lines == [Some(FALSE_LINE)] {
            return writes::write_atomically(&passed, b"");
        }
        let reason = match report.build_error {
            Some(error) => format!("a trial program could not be built ({}): {}", error.stage, error.message),
            None => format!("a trial program did not report its false assertion. {}", report.stderr),
        };
        Err(Failure::new(Kind::Toolchain, reason))
    }))
}

/// A success is remembered until the toolchain changes, unless `afresh`. The caller holds the canary's lane, loaded.
pub fn availability(afresh: bool) -> Step<Availability> {
    with_session(move |session| {
        if let Some(why) = super::prohibition(&session.settings) {
            return Ok(done(Availability::without(why)));
        }
        let tried = prepare_toolchain()
            .then(move |session, toolchain| try_out(session, Installed::find(toolchain, &session.scratch)?, afresh));
        Ok(tried.finally(|session, outcome| {
            let find = |name| session.host.toolchain.as_ref()?.frama_c.find_program(name);
            let wrapper = super::WRAPPERS.into_iter().find_map(find).map(|path| path.display().to_string());
            let reason = outcome.err().map(|failure| failure.message);
            Ok(done(Availability { available: reason.is_none(), wrapper, reason }))
        }))
    })
}
