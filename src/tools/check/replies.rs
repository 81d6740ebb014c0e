//! What `check` answers: while it works, when it cannot analyse, and from its judged run. Nothing here judges.

use super::stages::{Check, source_directory};
use crate::failure::{Kind, Result};
use crate::paths;
use crate::plan::Plan;
use crate::present::Entry;
use crate::report::check::CheckResult;
use crate::session::analysis::{self, Live, Run};
use crate::session::journal::Refit;
use crate::session::project::LoadFailure;
use crate::session::{Session, Step};
use crate::step::{Json, done, to_json};
use crate::tools::next_call;
use crate::verdict::Code;
use std::rc::Rc;

impl Check {
    pub(super) fn answer_while_loading(&self) -> Step<()> {
        let (detail, level) = (self.detail, self.args.level.unwrap_or_default());
        Step::set_interim(move |job| {
            let entry =
                Entry::new(Code::WpStillRunning, "the sources are still being loaded").hint("Call again with `job`.");
            let result = CheckResult::without_analysis(entry, detail, next_call::wait(job));
            to_json(&CheckResult { job: Some(job.into()), level, ..result })
        })
    }

    /// Before the analyses began. Once they have, their facts say so.
    pub(super) fn answer_if_stopped_early(
        self: &Rc<Self>,
        session: &Session,
        result: Result<CheckResult>,
    ) -> Result<Step<CheckResult>> {
        let failure = match result {
            Err(failure) if failure.kind == Kind::Cancelled => failure,
            other => return other.map(done),
        };
        let project = session.project(&self.lane).ok().filter(|_| !self.args.loads_something());
        let unfinished: Vec<String> = match self.args.targets().map(|(_, name)| name).collect::<Vec<_>>() {
            named if !named.is_empty() => named,
            _ => project.iter().flat_map(|project| &project.functions).map(|function| function.name.clone()).collect(),
        };
        let entry = crate::present::stopped(&format!("{} before the analyses began", failure.message), &unfinished);
        let result = CheckResult::without_analysis(entry, self.detail, next_call::again(&self.args, "Check again."));
        Ok(done(CheckResult { level: self.args.level.unwrap_or_default(), unfinished, ..result }))
    }

    pub(super) fn load_failed(&self, failure: &LoadFailure) -> CheckResult {
        let next = next_call::again(&self.args, "Mend the error, then check again.");
        CheckResult {
            level: self.args.level.unwrap_or_default(),
            ..CheckResult::load_failed(failure, self.detail, next)
        }
    }

    /// A caller whose time is up gets the judgement of what is known so far.
    pub(super) fn answer_while_analysing(&self, session: &Session, plan: &Plan, live: &Live) -> Result<Step<()>> {
        let (project, justifications) = (session.project(&self.lane)?, session.settings.justifications.clone());
        let (plan, live, detail) = (plan.clone(), Rc::clone(live), self.detail);
        Ok(Step::set_interim(move |job| {
            let facts = live.borrow();
            let judgement = analysis::judge(&justifications, &project, &plan, &facts);
            let result = CheckResult::new(&project, &plan, &facts, judgement, detail, next_call::wait(job));
            to_json(&CheckResult { job: Some(job.into()), ..result })
        }))
    }

    pub(super) fn report(
        self: &Rc<Self>,
        session: &Session,
        (run, inferred): (Rc<Run>, Option<Json>),
    ) -> Result<Step<CheckResult>> {
        let next = next_call::after(session, &self.lane, &run, &self.args);
        let refused_provers = session.host.toolchain.iter().flat_map(|found| found.provers.refused.clone()).collect();
        Ok(done(CheckResult { inferred, refused_provers, ..CheckResult::of_run(&run, self.detail, next) }))
    }

    pub(super) fn name_source_directory(
        self: &Rc<Self>,
        session: &Session,
        result: CheckResult,
    ) -> Result<Step<CheckResult>> {
        let directory = self.args.source.is_some().then(|| source_directory(session)).transpose()?;
        Ok(done(CheckResult { temporary_source_dir: directory.map(paths::shown), ..result }))
    }
}

pub(super) fn with_changes(mut result: CheckResult, changed_sources: Vec<String>, annotations: Refit) -> CheckResult {
    if let Some(reload) = &mut result.reload {
        (reload.changed_sources, reload.annotations) = (changed_sources, annotations);
    }
    result
}
