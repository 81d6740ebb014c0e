//! Leaks, at the level `program`. Under `--strict-leaks` each one blocks, and so does one that is not ruled out.

use crate::verdict::coverage::Missing;
use crate::verdict::{Case, Code, Item};

pub fn items(case: &Case) -> Vec<Item> {
    let runs = case.facts.runs.as_ref();
    let leaks = runs.iter().flat_map(|runs| &runs.failures).filter(|failure| failure.is_leak());
    let mut items: Vec<Item> = leaks.map(|leak| Item::of_run(Code::MemoryLeak, leak)).collect();
    let is_ruled_out = runs.is_some_and(|runs| runs.exhausted || runs.may_allocate == Some(false));
    if case.question.plan.strict_leaks && items.is_empty() && !is_ruled_out {
        items.push(Missing::LeakCheck.item(Code::MemoryLeak));
    }
    items
}
