//! The judge: facts in, a verdict out. Each obligation has a discharge or is an item, and so is each finding and each
//! piece of missing work. The verdict passes when no item blocks. Pure. `present` words the items, and has no say here.
//!
//! Every verdict trusts the files of this folder, but for `inferred.rs`, which is for injected annotations. Each
//! subfolder says when it is trusted. Unless `judge` tests that condition first, it only takes more items from one.

pub(crate) mod advisory;
mod code;
pub(crate) mod coverage;
mod discharge;
pub(crate) mod eva;
pub(crate) mod executor;
mod findings;
pub(crate) mod goals;
mod inferred;
mod item;
pub(crate) mod justify;
mod known_warnings;
pub(crate) mod levels;
pub(crate) mod properties;
pub(crate) mod vacuity;
mod warnings;

pub use code::Code;
pub use discharge::Discharge;
pub use eva::alarms::{Alarm, AlarmStatus};
pub use inferred::InferredPrecondition;
pub(crate) use item::{Item, Standing, Subject};
pub use levels::{Concern, Verdict};
pub use warnings::{admission, is_noise};

use crate::facts::{ClauseKind, Defined, Facts, Finding, FindingKind, Message, Place, Proof, Scope};
use crate::plan::{Level, Plan};
use executor::exhaustion;
use justify::{Justifications, identity, links};
use std::sync::LazyLock;

/// What was asked, and what the load showed.
#[derive(Debug, Clone, Copy)]
pub struct Question<'a> {
    pub plan: &'a Plan,
    pub valid_ranges: &'a [String],
    pub defined: &'a [Defined],
    pub load_messages: &'a [Message],
    pub text_findings: &'a [Finding],
}

fn is_exhausted(facts: &Facts) -> bool {
    facts.runs.as_ref().is_some_and(|runs| runs.exhausted) && exhaustion::holds(facts)
}

/// After a run of every execution, marks the goals that it discharged.
pub fn credit_exhaustion(facts: &mut Facts) {
    if is_exhausted(facts) {
        exhaustion::credit(facts);
    }
}

/// What each rule reads.
pub(crate) struct Case<'a> {
    pub question: &'a Question<'a>,
    pub facts: &'a Facts,
    pub scope: &'a Scope,
    /// A run of every execution discharged what the analyses left.
    pub is_exhausted: bool,
}

impl<'a> Case<'a> {
    pub fn new(question: &'a Question<'a>, facts: &'a Facts) -> Self {
        static NOTHING: LazyLock<Scope> = LazyLock::new(Scope::default);
        Self { question, facts, scope: facts.scope.as_ref().unwrap_or(&NOTHING), is_exhausted: is_exhausted(facts) }
    }

    /// WP's proof of the function, if that ended without an error.
    pub fn proof(&self, function: &str) -> Option<&'a Proof> {
        self.facts.proofs.iter().find(|proof| proof.function.as_deref() == Some(function) && proof.error.is_none())
    }

    fn has_properties(&self) -> bool {
        !self.scope.properties.is_empty()
    }

    fn has_finding(&self, function: &str, kinds: &[FindingKind]) -> bool {
        let is_one = |finding: &Finding| kinds.contains(&finding.kind) && finding.function.as_deref() == Some(function);
        self.scope.findings.iter().any(|finding| is_one(finding) && !self.is_never_reached(finding))
    }

    /// A call with unknown targets, when WP shows that the function makes none of those.
    fn is_never_reached(&self, finding: &Finding) -> bool {
        let is_alike = |other: &&Finding| other.kind == FindingKind::IndirectCall && other.function == finding.function;
        let all_are_dead = |proof: &Proof| {
            let probes: Vec<_> =
                proof.probes.iter().filter(|probe| probe.clause.kind == ClauseKind::UnknownCall).collect();
            probes.iter().all(|probe| probe.is_valid())
                && probes.len() == self.scope.findings.iter().filter(is_alike).count()
        };
        is_alike(&finding)
            && self.facts.proofs.iter().any(|proof| proof.function == finding.function && all_are_dead(proof))
    }

    /// The functions that the place lies in.
    fn holders(&self, place: Option<&Place>) -> impl Iterator<Item = &Defined> {
        self.question.defined.iter().filter(move |f| {
            place.is_some_and(|p| p.file == f.place.file && (f.place.line..=f.last_line).contains(&p.line))
        })
    }

    /// Whether the place may matter to the scope: it is not inside a function that is left out.
    fn concerns(&self, place: Option<&Place>) -> bool {
        let mut holders = self.holders(place).peekable();
        holders.peek().is_none() || holders.any(|function| self.scope.function(&function.name).is_some())
    }
}

pub(crate) struct Ruling {
    pub verdict: Verdict,
    /// What is missing comes first, and then the order of the source.
    pub items: Vec<Item>,
    pub alarms: Vec<Alarm>,
    pub properties: Vec<properties::Property>,
    pub inferred_preconditions: Vec<InferredPrecondition>,
    /// The ids of the justifications that matched nothing.
    pub unused_justifications: Vec<String>,
}

/// The accesses to the nodes of one function's linked structure give way to one item, which blocks as they did.
fn gather_links(case: &Case, alarms: &[Alarm], items: Vec<Item>) -> Vec<Item> {
    let groups = links::groups(case, alarms, &items);
    let others = items.into_iter().enumerate().filter(|(at, _)| groups.iter().all(|it| !it.members.contains(at)));
    let gathered = groups.iter().map(|group| {
        let item = Item::of(Code::UnsupportedConstruct, Subject::Links);
        item.at(Some(group.function), group.place.as_ref()).about(&group.clause)
    });
    others.map(|(_, item)| item).chain(gathered).collect()
}

pub(crate) fn judge(case: &Case, justifications: &Justifications) -> Ruling {
    let is_from_entry = case.question.plan.level == Level::Program;
    let stays_open = |item: &Item| !case.is_exhausted || exhaustion::leaves_open(item);
    // 1. The obligations that have no discharge.
    let alarms = eva::alarms::merge(case);
    let mut open = eva::alarms::items(case, &alarms);
    open.extend(goals::items(case, &alarms, &open));
    open.retain(stays_open);
    // 2. What is assumed, vacuous, contradictory or outside the model.
    let (properties, of_properties) = if case.has_properties() { properties::judge(case) } else { Default::default() };
    let inferred_preconditions =
        if case.question.plan.annotations.is_empty() { Vec::new() } else { inferred::unproved(case) };
    let weaknesses = advisory::weakness::items(case, &open);
    let mut found = [findings::items(case, &open), vacuity::items(case, &open), open].concat();
    found.extend(of_properties.into_iter().chain(goals::disputes(case)));
    if is_from_entry {
        found.extend(eva::program::items(case).into_iter().filter(stays_open));
    }
    found.extend(inferred_preconditions.iter().map(|inferred| inferred.item(case)));
    found.extend(warnings::items(case, &found));
    if is_from_entry {
        found = eva::program::without_unused_proofs(case, found);
    }
    let mut found = gather_links(case, &alarms, found);
    // 3. The work that is missing, the contracts that say too little, and the runs that fail.
    found.extend(weaknesses);
    let missing = coverage::items(case);
    found.extend(advisory::runs::items(case, &missing, &found));
    if is_from_entry {
        found.extend(executor::leaks::items(case));
    }
    found.sort_by(|a, b| (a.place.is_none(), &a.place).cmp(&(b.place.is_none(), &b.place)));
    found.dedup();
    let mut items = [missing, found].concat();
    // 4. Only a justification or the level keeps an item from blocking.
    let ids = identity::completed(case, &items);
    items.iter_mut().zip(ids).for_each(|(item, id)| item.id = id);
    let unused_justifications = if justifications.0.is_empty() { Vec::new() } else { justifications.apply(&mut items) };
    for item in items.iter_mut().filter(|item| item.blocks() && levels::is_note(case, item)) {
        item.standing = Standing::Noted;
    }
    let passes = !items.iter().any(Item::blocks);
    let verdict = if passes { Verdict::passing(case.question.plan.level) } else { Verdict::Incomplete };
    Ruling { verdict, items, alarms, properties, inferred_preconditions, unused_justifications }
}
