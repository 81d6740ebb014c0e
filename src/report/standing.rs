//! How far each function and goal can be relied on. A prover's `valid` is not enough: WP proves a goal from the
//! goals before it, from the callees' contracts and from every lemma, whether or not those hold.

use super::goal::Goal;
use crate::facts::{self, ClauseKind, Scope, ScopedFunction};
use crate::present::Entry;
use crate::session::analysis::Run;
use std::collections::BTreeSet;

/// From best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Proved,
    Dead,
    /// Rests on a justified entry.
    Assumed,
    /// Rests on an entry of `incomplete`.
    Conditional,
    Open,
}

impl Standing {
    pub const ALL: [Self; 5] = [Self::Proved, Self::Dead, Self::Assumed, Self::Conditional, Self::Open];

    pub fn name(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Dead => "unreachable",
            Self::Assumed => "assumed",
            Self::Conditional => "conditional",
            Self::Open => "open",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Proved => "proved, with all that it rests on",
            Self::Dead => "in code that never runs, so it says nothing",
            Self::Assumed => "may rest on a justification",
            Self::Conditional => "may rest on something that is not proved",
            Self::Open => "not proved",
        }
    }
}

pub struct Function<'a> {
    pub facts: &'a ScopedFunction,
    pub standing: Standing,
}

#[derive(Default)]
pub struct Standings<'a> {
    pub functions: Vec<Function<'a>>,
    pub goals: Vec<(Goal, Standing)>,
}

/// The function, and those that it calls at any depth.
fn support<'a>(scope: &'a Scope, function: &'a str) -> BTreeSet<&'a str> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![function]);
    while let Some(name) = pending.pop() {
        if found.insert(name) {
            pending.extend(scope.function(name).iter().flat_map(|known| &known.callees).map(String::as_str));
        }
    }
    found
}

/// What a valid goal of these functions is worth. An entry that belongs to no function in scope bears on all.
fn worth(run: &Run, scope: &Scope, functions: &BTreeSet<&str>) -> Standing {
    let bears = |entry: &Entry| {
        entry.function.as_deref().is_none_or(|name| functions.contains(name) || scope.function(name).is_none())
    };
    match (run.judgement.incomplete.iter().any(bears), run.judgement.justified.iter().any(bears)) {
        (true, _) => Standing::Conditional,
        (false, true) => Standing::Assumed,
        (false, false) => Standing::Proved,
    }
}

fn is_dead(run: &Run, function: Option<&str>, goal: &facts::Goal) -> bool {
    let probes =
        run.facts.proofs.iter().filter(|proof| proof.function.as_deref() == function).flat_map(|proof| &proof.probes);
    let mut dead = probes.filter(|probe| probe.clause.kind == ClauseKind::SmokeCode && probe.is_valid());
    goal.clause.stmt_id.is_some() && dead.any(|probe| probe.clause.stmt_id == goal.clause.stmt_id)
}

impl<'a> Standings<'a> {
    pub fn of(run: &'a Run) -> Self {
        let Some(scope) = &run.facts.scope else { return Self::default() };
        let of_function = |facts: &'a ScopedFunction| {
            let is_blamed = run.judgement.incomplete.iter().any(|entry| entry.function.as_ref() == Some(&facts.name));
            (facts, is_blamed, worth(run, scope, &support(scope, &facts.name)))
        };
        let functions: Vec<_> = scope.functions.iter().map(of_function).collect();
        let of_lemmas = worth(run, scope, &BTreeSet::new());
        let of_goal = |(function, goal): (Option<&str>, &facts::Goal)| {
            let owner = functions.iter().find(|(facts, ..)| Some(facts.name.as_str()) == function);
            match owner.map_or(of_lemmas, |(.., worth)| *worth) {
                _ if !goal.is_valid() => Standing::Open,
                Standing::Proved | Standing::Assumed if is_dead(run, function, goal) => Standing::Dead,
                worth => worth,
            }
        };
        let goals = Goal::all(&run.facts).into_iter().zip(run.facts.goals().map(of_goal)).collect();
        let settle =
            |(facts, is_blamed, worth)| Function { facts, standing: if is_blamed { Standing::Open } else { worth } };
        Self { functions: functions.into_iter().map(settle).collect(), goals }
    }
}

/// The name and version of each tool behind a result. With no run, only Frama-C's is known.
pub fn tool_versions<'a>(run: Option<&'a Run>, frama_c: Option<&'a str>) -> Vec<(&'a str, &'a str)> {
    let mut versions = Vec::from_iter(frama_c.map(|version| ("Frama-C", version)));
    if let Some(run) = run {
        let environment = &run.receipt.environment;
        let used = |name: &String| run.plan.wp.as_ref().is_some_and(|wp| wp.provers.contains(name));
        versions.push(("Why3", &environment.why3));
        versions.extend(
            environment
                .provers
                .iter()
                .filter(|prover| used(&prover.name))
                .map(|prover| (&*prover.name, &*prover.version)),
        );
    }
    versions
}
