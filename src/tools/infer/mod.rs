//! The tools that draft annotations: `propose_annotations` and `infer_contracts`.

mod contracts;
mod draft;
mod infer_contracts;
mod propose;

use crate::facts::Facts;
use crate::plan::{Level, Plan};
use crate::session::Step;
use crate::session::sift::Gather;
use crate::step::{Json, to_json};
use contracts::Report;
use draft::Question;

pub const TOOLS: &[super::Tool] = &[propose::TOOL, infer_contracts::TOOL];

/// For `check {infer}`: a report of the inferred annotations, and the run of the plan with them.
pub fn run_with_inferred(plan: Plan, gather: Gather) -> Step<(Json, (Plan, Facts))> {
    let named = plan.functions.first().or(plan.eva.as_ref().and_then(|eva| eva.entry.as_ref()));
    let question = Question {
        entries: named.into_iter().cloned().collect(),
        whole_program: plan.functions.is_empty(),
        draft_contract: plan.level == Level::Safety,
        lib_entry: plan.lib_entry,
        ..Question::default()
    };
    draft::draft_and_run(question, plan, gather).map(|_, (draft, run)| Ok((to_json(&Report::new(&draft)), run)))
}
