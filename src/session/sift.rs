//! Keeps the largest set of candidate clauses that proves together: those whose own goals stay open are dropped,
//! until the rest holds with no help from them.

use super::analysis::{self, Live};
use super::journal::{self, Fit};
use super::{Session, Step};
use crate::facts::{Ending, Facts, Goal, GoalStatus, Phase};
use crate::failure::{Failure, Kind, Result};
use crate::plan::annotation::{Annotation, Entry};
use crate::plan::{Level, Plan, WpSettings};
use crate::step::{Lane, done};
use crate::words;
use std::rc::Rc;

/// A wrong guess takes all the time that it is given.
const GUESS_TIMEOUT_MS: u64 = 2000;

/// Runs a whole plan, as `analysis::gather` does.
pub type Gather = Rc<dyn Fn(&Session, Plan) -> Result<Step<(Plan, Facts)>>>;

#[derive(Debug, Default)]
pub struct Sifted {
    /// With their anchors resolved.
    pub kept: Vec<Entry>,
    /// Each with why it went.
    pub rejected: Vec<(Entry, String)>,
    /// Those that the source or the plan's annotations hold already.
    pub present: Vec<Entry>,
    /// The run of the whole plan with those that are kept, if one was made.
    pub run: Option<(Plan, Facts)>,
}

struct Sieve {
    lane: Lane,
    plan: Plan,
    candidates: Vec<Entry>,
    /// Candidates that did not apply. One may apply once another has gone, as a loop's second variant does.
    waiting: Vec<(Entry, String)>,
    sifted: Sifted,
}

/// The locations of several `assigns` of one loop or behavior make one frame, with one goal.
fn same_frame(a: &Entry, b: &Entry) -> bool {
    a.function == b.function
        && match (&a.annotation, &b.annotation) {
            (Annotation::LoopAssigns { .. }, Annotation::LoopAssigns { .. }) => a.anchor == b.anchor,
            (Annotation::Assigns { behavior: a, .. }, Annotation::Assigns { behavior: b, .. }) => a == b,
            _ => false,
        }
}

fn why_open(goal: &Goal, round: usize) -> String {
    let what = match goal.phase {
        Some(Phase::Entry) => "not proved at loop entry",
        Some(Phase::Preserved) => "not proved to be preserved",
        Some(Phase::Decreases) => "not proved to decrease",
        Some(Phase::Nonnegative) => "not proved non-negative",
        _ => "not proved",
    };
    let how = if goal.status == GoalStatus::Timeout { " in time" } else { "" };
    let when = if round > 0 { ", once the candidates that it leaned on were gone" } else { "" };
    format!("{what}{how}{when}")
}

fn unfinished(facts: &Facts) -> Option<Failure> {
    let error = facts.proofs.iter().find_map(|proof| proof.error.as_ref());
    match (&facts.ending, error) {
        (Ending::Failed(why), _) => Some(Failure::new(Kind::ChildDied, why)),
        (Ending::Stopped(why), _) => Some(Failure::new(Kind::Cancelled, why)),
        (_, Some(why)) => Some(Failure::new(Kind::NotRun, format!("WP did not finish: {}", words::clip(why, 500)))),
        _ => None,
    }
}

impl Sieve {
    fn new(lane: &Lane, plan: Plan, candidates: Vec<Entry>) -> Self {
        Self { lane: lane.clone(), plan, candidates, waiting: Vec::new(), sifted: Sifted::default() }
    }

    fn annotations(&self) -> Vec<Entry> {
        self.plan.annotations.iter().chain(&self.candidates).cloned().collect()
    }

    /// Applies the candidates; gives the labels that the goals of each fitting one carry.
    fn place(&mut self, fits: Vec<Fit>) -> Vec<Vec<String>> {
        let mut labels = Vec::new();
        for (entry, fit) in
            std::mem::take(&mut self.candidates).into_iter().zip(fits.into_iter().skip(self.plan.annotations.len()))
        {
            match fit.error {
                Some(why) => self.waiting.push((entry, why)),
                None if fit.present => self.sifted.present.push(entry),
                None => {
                    labels.push([entry.label.clone()].into_iter().chain(fit.names.clone()).collect());
                    self.candidates.push(fit.resolve(entry));
                }
            }
        }
        labels
    }

    fn proof_plan(&self, labels: &[Vec<String>]) -> Plan {
        let annotations = self.annotations();
        let mut functions: Vec<String> = self.candidates.iter().flat_map(Entry::functions).collect();
        functions.sort();
        functions.dedup();
        let wp = self.plan.wp.clone().map(|wp| WpSettings { smoke: false, properties: labels.concat(), ..wp });
        Plan {
            annotations,
            functions,
            wp,
            with_callees: false,
            eva: None,
            counterexamples: false,
            no_cross_check: true,
            ..self.plan.clone()
        }
    }

    /// Whether any candidate went.
    fn drop_open(&mut self, facts: &Facts, labels: &[Vec<String>], round: usize) -> bool {
        let open = |labels: &Vec<String>| {
            let is_own = |goal: &&Goal| {
                goal.clause.callee.is_none() && goal.clause.label.as_ref().is_some_and(|label| labels.contains(label))
            };
            facts.goals().map(|(_, goal)| goal).filter(is_own).find(|goal| !goal.is_valid())
        };
        let failed: Vec<(Entry, String)> = self
            .candidates
            .iter()
            .zip(labels)
            .filter_map(|(entry, labels)| Some((entry.clone(), why_open(open(labels)?, round))))
            .collect();
        for entry in std::mem::take(&mut self.candidates) {
            match failed.iter().find(|(other, _)| other.label == entry.label || same_frame(other, &entry)) {
                Some((_, why)) => self.sifted.rejected.push((entry, why.clone())),
                None => self.candidates.push(entry),
            }
        }
        !failed.is_empty()
    }

    fn finish(mut self) -> Step<Sifted> {
        self.sifted.rejected.append(&mut self.waiting);
        done(Sifted { kept: self.candidates, ..self.sifted })
    }

    fn round(mut self, number: usize) -> Step<Sifted> {
        self.candidates.extend(self.waiting.drain(..).map(|(entry, _)| entry));
        journal::fit(&self.lane, &self.annotations()).then(move |_, fits| {
            let labels = self.place(fits);
            if self.candidates.is_empty() {
                return Ok(self.finish());
            }
            Ok(analysis::gather(&self.lane, self.proof_plan(&labels), Live::default()).then(move |_, (_, facts)| {
                unfinished(&facts).map_or(Ok(()), Err)?;
                Ok(if self.drop_open(&facts, &labels, number) { self.round(number + 1) } else { self.finish() })
            }))
        })
    }

    /// The first round as a run of the `whole` plan, which the caller need not repeat if no candidate goes.
    fn whole_round(mut self, whole: Plan, gather: Gather) -> Step<Sifted> {
        journal::fit(&self.lane, &self.annotations()).then(move |session, fits| {
            let labels = self.place(fits);
            Ok(gather(session, Plan { annotations: self.annotations(), ..whole })?.then(move |_, (plan, facts)| {
                if facts.ending == Ending::Finished {
                    if unfinished(&facts).is_some() {
                        return Ok(self.round(0));
                    }
                    if self.drop_open(&facts, &labels, 0) {
                        return Ok(self.round(1));
                    }
                }
                self.sifted.run = Some((plan, facts));
                Ok(self.finish())
            }))
        })
    }
}

/// `plan` gives WP's settings, the cache mode and the annotations that stay. Labels must be unique.
pub fn sift(lane: &Lane, plan: Plan, candidates: Vec<Entry>) -> Step<Sifted> {
    Sieve::new(lane, plan, candidates).round(0)
}

/// Whether a run of the plan tries the goals of every annotation below its functions.
fn proves_all(plan: &Plan) -> bool {
    let has_every_goal = plan.wp.as_ref().is_some_and(|wp| wp.properties.is_empty());
    has_every_goal && plan.with_callees && plan.shard.is_none() && plan.level != Level::Program
}

/// Like `sift`, for inferred clauses, which seldom fail. A caller that would run the plan next gives `gather`.
pub fn sift_guesses(lane: &Lane, plan: Plan, guesses: Vec<Entry>, gather: Option<Gather>) -> Step<Sifted> {
    let wp = plan.wp.clone().map(|wp| WpSettings { timeout_ms: wp.timeout_ms.min(GUESS_TIMEOUT_MS), ..wp });
    let sieve = Sieve::new(lane, Plan { wp, ..plan.clone() }, guesses);
    match gather {
        Some(gather) if proves_all(&plan) => sieve.whole_round(plan, gather),
        _ => sieve.round(0),
    }
}
