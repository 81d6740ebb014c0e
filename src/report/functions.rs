//! Each function in scope, in a line.

use crate::facts::Facts;
use crate::judgement::Judgement;
use crate::verdict::Verdict;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Serialize)]
pub struct Function {
    pub name: String,
    /// The level's passing verdict, `incomplete`, `unfinished`, or `conditional`: it has no entry, but rests on a
    /// callee or on something shared that has one.
    pub status: &'static str,
    pub goals: usize,
    pub valid: usize,
    /// Its entries in `incomplete`.
    pub open: usize,
}

/// These, and all that call them.
fn with_callers<'a>(facts: &'a Facts, mut waiting: Vec<&'a str>) -> BTreeSet<&'a str> {
    let mut callers = BTreeMap::<&str, Vec<&str>>::new();
    for function in facts.scope.iter().flat_map(|scope| &scope.functions) {
        function.callees.iter().for_each(|callee| callers.entry(callee).or_default().push(&function.name));
    }
    let mut reached = BTreeSet::new();
    while let Some(name) = waiting.pop() {
        if reached.insert(name) {
            waiting.extend(callers.get(name).into_iter().flatten());
        }
    }
    reached
}

pub fn list(facts: &Facts, judgement: &Judgement) -> Vec<Function> {
    let (mut goals, mut open) = (BTreeMap::<_, (usize, usize)>::new(), BTreeMap::<_, usize>::new());
    for (function, goal) in facts.goals() {
        let (all, valid) = goals.entry(function).or_default();
        (*all, *valid) = (*all + 1, *valid + usize::from(goal.is_valid()));
    }
    judgement.incomplete.iter().for_each(|entry| *open.entry(entry.function.as_deref()).or_default() += 1);
    let doubted = with_callers(facts, open.keys().flatten().copied().collect());
    // An assumed callee has one entry, under the first of its callers.
    let scope = facts.scope.iter().flat_map(|scope| &scope.functions);
    let defined: BTreeSet<&String> = scope.clone().map(|function| &function.name).collect();
    let calls_out = |function: &&crate::facts::ScopedFunction| {
        !function.libc_callees.is_empty() || function.callees.iter().any(|callee| !defined.contains(callee))
    };
    let has_assumed =
        judgement.incomplete.iter().any(|entry| entry.code == crate::verdict::Code::AssumedCalleeContract);
    let assuming =
        with_callers(facts, scope.clone().filter(|f| has_assumed && calls_out(f)).map(|f| f.name.as_str()).collect());
    let describe = |name: &String| {
        let ((goals, valid), own) =
            (goals.get(&Some(name.as_str())).copied().unwrap_or_default(), open.get(&Some(name.as_str())));
        let is_conditional =
            open.contains_key(&None) || doubted.contains(name.as_str()) || assuming.contains(name.as_str());
        let status = match own {
            _ if judgement.unfinished.contains(name) => "unfinished",
            Some(_) => "incomplete",
            None if is_conditional => "conditional",
            None => Verdict::passing(judgement.level).word(),
        };
        Function { name: name.clone(), status, goals, valid, open: own.copied().unwrap_or_default() }
    };
    scope.filter(|function| !function.generated && facts.is_own(&function.name)).map(|f| describe(&f.name)).collect()
}
