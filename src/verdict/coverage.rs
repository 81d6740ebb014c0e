//! Work that was not asked for, or did not finish.

use super::{Case, Code, Item, Subject, eva};
use crate::facts::{Ending, Gap, GoalStatus, Proof};
use crate::plan::{DEFAULT_MODEL, Level, Shard};

#[derive(Debug, Clone, PartialEq)]
pub enum Missing {
    /// Only runs were asked for.
    Analyses,
    Eva,
    Wp,
    Guards,
    SmokeTests,
    SomeProperties,
    MemoryModel,
    OtherShards(Shard),
    StillRunning,
    Stopped(String),
    Failed(String),
    Scope,
    Bodies,
    /// WP's proof of the function or lemma of this name.
    Proof(String, NoProof),
    /// Eva failed with this error.
    EvaRun(String),
    EvaResult,
    /// At level `program`: the executions through something that Eva could not follow.
    Executions(Gap),
    /// The same, where only this message of Eva's says so.
    EvaLostTrack(String),
    /// Under `--strict-leaks`: a run of every execution.
    LeakCheck,
}

#[derive(Debug, Clone, PartialEq)]
pub enum NoProof {
    NoResult,
    Postponed,
    Error(String),
    /// No prover ran its smoke tests; this is what one answered.
    NoSmokeTests(String),
}

impl Missing {
    pub(super) fn item(self, code: Code) -> Item {
        Item::of(code, Subject::Missing(self))
    }
}

fn left_out(case: &Case) -> Vec<Item> {
    let (plan, wp) = (case.question.plan, case.question.plan.wp.as_ref());
    if plan.runs.is_some() {
        return vec![Missing::Analyses.item(Code::WpNotRequested)];
    }
    let needed = [
        (plan.eva.is_some(), Missing::Eva, Code::EvaNotRequested),
        (wp.is_some(), Missing::Wp, Code::WpNotRequested),
        (wp.is_none_or(|wp| wp.rte), Missing::Guards, Code::RteDisabled),
        (wp.is_none_or(|wp| wp.smoke), Missing::SmokeTests, Code::WpNotRequested),
        (!plan.is_filtered(), Missing::SomeProperties, Code::WpNotRequested),
        (wp.is_none_or(|wp| wp.model.eq_ignore_ascii_case(DEFAULT_MODEL)), Missing::MemoryModel, Code::WpNotRequested),
    ];
    needed.into_iter().filter(|(is_done, ..)| !is_done).map(|(_, missing, code)| missing.item(code)).collect()
}

fn ending(case: &Case) -> Option<Item> {
    Some(match &case.facts.ending {
        Ending::Finished => return None,
        Ending::Running => Missing::StillRunning.item(Code::WpStillRunning),
        Ending::Stopped(why) => Missing::Stopped(why.clone()).item(Code::Unfinished),
        Ending::Failed(why) => Missing::Failed(why.clone()).item(if case.question.plan.wp.is_some() {
            Code::WpNotRun
        } else {
            Code::EvaNotRun
        }),
    })
}

fn empty_scope(case: &Case) -> Option<Item> {
    match &case.facts.scope {
        _ if case.facts.ending != Ending::Finished => None,
        None => (case.question.plan.runs.is_none()).then(|| Missing::Scope.item(Code::WpNotRun)),
        Some(scope) => {
            scope.functions.iter().all(|it| it.generated).then(|| Missing::Bodies.item(Code::NothingToCheck))
        }
    }
}

/// As a shard's share names it.
pub fn lemma_name(name: &str) -> String {
    format!("lemma {name}")
}

fn wp_gaps(case: &Case) -> Vec<Item> {
    let (proofs, is_finished) = (&case.facts.proofs, case.facts.ending == Ending::Finished);
    let gap = |name: &String, proof: Option<&Proof>, is_owed: bool| {
        let why = match proof {
            None => (is_owed && is_finished).then_some(NoProof::NoResult),
            Some(proof) if proof.postponed && is_finished => Some(NoProof::Postponed),
            Some(proof) => proof.error.clone().map(NoProof::Error).or_else(|| {
                let probe = proof.probes.iter().find(|probe| probe.status == GoalStatus::Failed)?;
                Some(NoProof::NoSmokeTests(probe.provers.values().next().cloned().unwrap_or_default()))
            }),
        };
        Some(Missing::Proof(name.clone(), why?).item(Code::WpNotRun))
    };
    let is_own = |name: &str| case.question.plan.shard.is_none() || case.facts.is_own(name);
    let functions = case.scope.functions.iter().filter_map(|function| {
        let name = &function.name;
        // At that level WP is asked only for what Eva left, and `program` accounts for that.
        let is_owed = case.question.plan.level != Level::Program && is_own(name);
        let item = gap(name, proofs.iter().find(|proof| proof.function.as_ref() == Some(name)), is_owed)?;
        Some(item.at(Some(name), function.place.as_ref()))
    });
    let lemmas = case.scope.lemmas.iter().filter_map(|name| {
        gap(name, proofs.iter().find(|proof| proof.lemma.as_ref() == Some(name)), is_own(&lemma_name(name)))
    });
    functions.chain(lemmas).collect()
}

pub(super) fn items(case: &Case) -> Vec<Item> {
    let mut items = Vec::from_iter(ending(case));
    items.extend(left_out(case));
    items.extend(case.question.plan.shard.map(|shard| Missing::OtherShards(shard).item(Code::ShardOnly)));
    items.extend(empty_scope(case));
    if case.question.plan.wp.is_some() {
        items.extend(wp_gaps(case));
    }
    if case.question.plan.eva.is_some() {
        items.extend(eva::coverage::items(case));
    }
    items
}
