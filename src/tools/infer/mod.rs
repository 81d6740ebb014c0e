//! The tools that draft annotations: `propose_annotations` and `infer_contracts`.

mod contracts;
mod draft;
mod infer_contracts;
mod propose;

use crate::plan::{Level, Plan};
use crate::session::Step;
use crate::step::{Json, Lane, to_json};
use contracts::Report;
use draft::Question;

pub const TOOLS: &[super::Tool] = &[propose::TOOL, infer_contracts::TOOL];

/// For `check {infer}`: the plan with the inferred annotations added, and a report of them.
pub fn extend_plan(mut plan: Plan) -> Step<(Plan, Json)> {
    let named = plan.functions.first().or(plan.eva.as_ref().and_then(|eva| eva.entry.as_ref()));
    let question = Question {
        entries: named.into_iter().cloned().collect(),
        whole_program: plan.functions.is_empty(),
        draft_contract: plan.level == Level::Safety,
        lib_entry: plan.lib_entry,
        ..Question::default()
    };
    draft::draft(&Lane::Main, question, plan.clone()).map(move |_, draft| {
        let report = Report::new(&draft);
        plan.annotations.extend(draft.kept);
        Ok((plan, to_json(&report)))
    })
}
