//! Joins the judge, the presenter and the gate. The verdict is the judge's, drawn before the presenter runs. Each item
//! gets one entry, which is left out only if the presenter points to an entry that blocks and is shown.

#[cfg(test)]
mod tests;

use crate::facts::Facts;
use crate::gate::{self, Gate};
use crate::plan::Level;
use crate::present::{self, Assumption, CrossCheck, Entry, keys::Keys, promise};
use crate::verdict::justify::Justifications;
use crate::verdict::properties::Property;
use crate::verdict::{self, Alarm, Case, InferredPrecondition, Item, Question, Standing, Verdict};

#[derive(Debug, Clone)]
pub struct Judgement {
    verdict: Verdict,
    pub level: Level,
    pub incomplete: Vec<Entry>,
    /// Bugs that runs show in code that `incomplete` already blocks.
    pub behind_limits: Vec<Entry>,
    /// What would block at level `full` only.
    pub notes: Vec<Entry>,
    pub justified: Vec<Entry>,
    /// Ids of the justifications that matched nothing.
    pub unused_justifications: Vec<String>,
    pub assumptions: Vec<Assumption>,
    pub not_checked: Vec<String>,
    /// The functions and lemmas whose analyses had not ended.
    pub unfinished: Vec<String>,
    /// Of the helpers that other files can call.
    pub inferred_preconditions: Vec<InferredPrecondition>,
    pub alarms: Vec<Alarm>,
    pub properties: Vec<Property>,
    pub gate: Option<Gate>,
    pub cross_check: Option<CrossCheck>,
    /// A run of every execution discharged what the analyses left.
    pub is_exhausted: bool,
}

impl Judgement {
    pub fn for_reader(&self) -> Vec<Entry> {
        [self.behind_limits.as_slice(), &self.incomplete].concat()
    }

    pub fn verdict(&self) -> Verdict {
        self.verdict
    }
}

/// Whether the chain of repeats from this item ends in another that blocks.
fn is_left_out(items: &[Item], behind: &[Option<usize>], index: usize) -> bool {
    let next = |at: &usize| behind.get(*at).copied().flatten();
    let last = std::iter::successors(next(&index), next).take(items.len()).last();
    last.is_some_and(|last| next(&last).is_none() && items.get(last).is_some_and(Item::blocks))
}

pub fn judge(question: &Question, facts: &Facts, justifications: &Justifications) -> Judgement {
    let case = &Case::new(question, facts);
    let ruling = verdict::judge(case, justifications);
    let mut entries: Vec<Entry> = ruling.items.iter().map(|item| present::entry(case, item)).collect();
    let behind = present::relate(case, &ruling.items, &mut entries);
    let (mut keys, [mut incomplete, mut notes, mut justified]) = (Keys::default(), [const { Vec::new() }; 3]);
    for (index, (item, mut entry)) in ruling.items.iter().zip(entries).enumerate() {
        if !is_left_out(&ruling.items, &behind, index) {
            keys.assign(std::slice::from_mut(&mut entry));
            match &item.standing {
                Standing::Blocks => incomplete.push(entry),
                Standing::Noted => notes.push(entry),
                Standing::Justified(why) => {
                    justified.push(Entry { justification: Some(why.clone()), hint: None, ..entry })
                }
            }
        }
    }
    let mut behind_limits = present::behind_limits(case, &mut incomplete, &justified);
    keys.assign(&mut behind_limits);
    incomplete.iter_mut().chain(&mut behind_limits).for_each(|entry| present::complete(case, entry));
    Judgement {
        verdict: ruling.verdict,
        level: question.plan.level,
        gate: (!question.plan.gating.is_off()).then(|| gate::judge(case, &mut incomplete, &mut keys)),
        incomplete,
        behind_limits,
        notes,
        justified,
        // Another shard may use them.
        unused_justifications: if question.plan.shard.is_some() { Vec::new() } else { ruling.unused_justifications },
        assumptions: promise::assumptions(case),
        not_checked: promise::not_checked(case),
        cross_check: present::cross_check(case),
        is_exhausted: case.is_exhausted,
        unfinished: present::unfinished(case),
        inferred_preconditions: ruling.inferred_preconditions,
        alarms: ruling.alarms,
        properties: ruling.properties,
    }
}
