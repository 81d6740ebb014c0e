//! The tools that draft annotations: `propose_annotations` and `infer_contracts`.

use crate::failure::Failure;
use crate::session::analysis::Plan;
use crate::step::{Json, Step};

pub const TOOLS: &[super::Tool] = &[];

/// For `check {infer}`: the plan with the inferred annotations added, and a report of them.
pub fn extend_plan(_plan: Plan) -> Step<(Plan, Json)> {
    Failure::argument("`infer` is not available").into()
}
