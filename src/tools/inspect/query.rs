//! The plug-in's `context` request, which answers every want that needs no analysis.

use super::context::{Direction, Want};
use super::position::Position;
use super::views::{self, Clause};
use crate::failure::Result;
use crate::plan::annotation::Entry;
use crate::session::{Session, Step};
use crate::step::{Lane, done};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize)]
pub struct Query {
    pub wants: Vec<Want>,
    pub function: Option<String>,
    pub include_libc: bool,
    pub marker: Option<String>,
    /// The marker's clause, if a run has reported it.
    pub known: Option<Clause>,
    pub place: Option<Position>,
    /// `source` gives these functions with what they use.
    pub extract: Vec<String>,
    pub direction: Direction,
    pub max_depth: u32,
    pub stop_at: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
pub struct Answers {
    pub function_ast: Option<views::FunctionAst>,
    pub cil_context: Option<views::CilContext>,
    pub contract_context: Option<views::ContractContext>,
    pub logic_deps: Option<views::LogicDeps>,
    pub property_context: Option<views::PropertyContext>,
    pub rte_obligations: Option<Vec<Clause>>,
    pub current_annotations: Option<views::Annotations>,
    pub write_effects: Option<views::WriteEffects>,
    pub loop_effects: Option<Vec<views::LoopEffects>>,
    pub source: Option<String>,
    pub symbol: Option<views::Symbol>,
    pub marker_at: Option<views::MarkerAt>,
    pub callgraph: Option<views::Callgraph>,
    /// The calls that name the function.
    pub callers: Option<Vec<views::CallSite>>,
    pub call_chain: Option<views::CallChain>,
}

#[derive(Serialize)]
struct Request<'a> {
    #[serde(flatten)]
    query: &'a Query,
    annotations: &'a [Entry],
}

impl Query {
    /// The caller holds the lane.
    pub fn ask(&self, session: &Session, lane: &Lane) -> Result<Step<Answers>> {
        let request = Request { query: self, annotations: &session.workspace(lane)?.journal.entries };
        Ok(if self.wants.is_empty() { done(Answers::default()) } else { Step::ask(lane, "context", &request) })
    }
}
