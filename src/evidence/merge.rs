//! Judges the facts of all the shards together, as one run would have.

use super::audit::whole_receipt;
use super::store::StateDir;
use crate::facts::{Ending, Facts, Part};
use crate::failure::{Failure, Result};
use crate::plan::{Level, Plan};
use crate::session::analysis::{Run, judge};
use crate::session::receipt::Receipt;
use crate::session::shard_record::ShardRecord;
use crate::verdict::justify::Justifications;
use crate::{paths, words};
use serde::Deserialize;
use std::rc::Rc;

struct Shard {
    file: String,
    receipt: Receipt,
    record: ShardRecord,
}

fn read(file: &String) -> Result<Shard> {
    let refuse = |why: String| Failure::argument(format!("{file}: {why}"));
    let bytes = paths::read_regular(file).map_err(|error| refuse(error.to_string()))?;
    let mut receipt = whole_receipt(&bytes).map_err(refuse)?;
    let record =
        receipt.shard.take().ok_or_else(|| refuse("it is the receipt of a whole run, not of a shard".into()))?;
    Ok(Shard { file: file.clone(), receipt, record })
}

/// What the two were not given alike. A compilation database names its own checkout, so only its path counts.
fn difference(a: &Shard, b: &Shard) -> Option<&'static str> {
    let (x, y) = (&a.receipt, &b.receipt);
    let (s, t) = (&x.subject, &y.subject);
    let database = s.load.options.compilation_database.as_ref();
    let sources = |shard: &Shard| {
        let mut all = shard.receipt.subject.sources.clone();
        all.retain(|source| Some(&source.path) != database);
        all
    };
    let is_divided = x.level != Level::Program && a.record.failure.is_none() && b.record.failure.is_none();
    let same_work = s.scope.functions == t.scope.functions && s.scope.lemmas == t.scope.lemmas && x.eva == y.eva;
    [
        ("number of shards", a.record.part.count == b.record.part.count),
        ("sources", sources(a) == sources(b) && s.libc_headers == t.libc_headers && s.automaton == t.automaton),
        ("load options", s.load == t.load && s.target == t.target),
        ("level", x.level == y.level),
        ("settings", x.wp == y.wp && s.strict_unsigned == t.strict_unsigned && s.annotations == t.annotations),
        ("functions", s.scope.targets == t.scope.targets && (same_work || !is_divided)),
        ("justifications", a.record.justifications == b.record.justifications),
        ("tools", x.environment == y.environment),
    ]
    .into_iter()
    .find_map(|(what, is_same)| (!is_same).then_some(what))
}

fn require_one_of_each(shards: &[Shard]) -> Result<()> {
    let first = &shards[0];
    if let Some((other, what)) = shards.iter().find_map(|other| Some((other, difference(first, other)?))) {
        let message = format!("{} is a foreign shard: it differs from {} in its {what}", other.file, first.file);
        return Err(Failure::argument(message));
    }
    if let Some(pair) = shards.windows(2).find(|pair| pair[0].record.part == pair[1].record.part) {
        let message = format!("{} is repeated, in {} and {}", pair[0].record.part, pair[0].file, pair[1].file);
        return Err(Failure::argument(message));
    }
    let count = first.record.part.count;
    let is_absent = |index: &usize| shards.iter().all(|shard| shard.record.part.index != *index);
    let missing: Vec<String> = (1..=count).filter(is_absent).map(|index| format!("{index}/{count}")).collect();
    match missing.is_empty() {
        true => Ok(()),
        false => Err(Failure::argument(format!("a shard is missing: {}", words::some_of(&missing, 8)))),
    }
}

fn gather(shards: &[Shard]) -> Result<Facts> {
    let mut facts = Facts { ending: Ending::Finished, ..Facts::default() };
    for shard in shards {
        for part in &shard.record.facts {
            let unreadable = |error| Failure::argument(format!("{}: another release wrote it ({error})", shard.file));
            match Part::deserialize(part).map_err(unreadable)? {
                Part::Share(_) => {}
                Part::Scope(_) if facts.scope.is_some() => {}
                // A run that reaches the functions of two shards is made in both.
                Part::Eva(run)
                    if facts.eva.iter().any(|known| (&known.entry, known.library) == (&run.entry, run.library)) => {}
                part => facts.add(part),
            }
        }
        if let Some(why) = &shard.record.failure {
            facts.ending = Ending::Stopped(format!("{} did not end: {why}", shard.record.part));
        }
    }
    facts.sort();
    crate::verdict::credit_exhaustion(&mut facts);
    Ok(facts)
}

/// `files` is not empty.
pub fn merge(files: &[String]) -> Result<Run> {
    let mut shards: Vec<Shard> = files.iter().map(read).collect::<Result<_>>()?;
    shards.sort_by_key(|shard| shard.record.part.index);
    require_one_of_each(&shards)?;
    let Shard { file, receipt: first, record } = &shards[0];
    // At this level the first shard has all the work.
    let facts = gather(if first.level == Level::Program { &shards[..1] } else { &shards })?;
    let subject = &first.subject;
    let project =
        record.project(subject).ok_or_else(|| Failure::argument(format!("{file}: another release wrote it")))?;
    let plan = Plan {
        level: first.level,
        gating: shards.iter().map(|shard| shard.record.gating).min().unwrap_or_default(),
        functions: subject.scope.targets.clone(),
        with_callees: subject.scope.with_callees,
        wp: first.wp.clone(),
        eva: first.eva.clone(),
        strict_unsigned: subject.strict_unsigned,
        strict_leaks: subject.strict_leaks,
        no_cross_check: subject.no_cross_check,
        annotations: subject.annotations.clone(),
        automaton: record.automaton.clone(),
        lib_entry: subject.scope.lib_entry,
        cache: first.cache,
        ..Plan::default()
    };
    let judgement = judge(&Justifications(record.justifications.clone()), &project, &plan, &facts);
    let receipt = Rc::new(Receipt::new(first.environment.clone(), &project, &plan, &facts, &judgement, None));
    // It gets no mark: this user's server proved nothing.
    let stored = StateDir::open().and_then(|state| state.write(&format!("receipts/{}.json", receipt.sha256), &receipt));
    Ok(Run { project: Rc::new(project), plan, facts, judgement, receipt, stored })
}
