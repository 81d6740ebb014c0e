//! What was not asked for, did not finish, or is outside the promise.

use super::{Case, Code, Entry};
use crate::facts::{Ending, EvaRun, FindingKind, GoalStatus};
use crate::plan::{DEFAULT_MODEL, Level};
use crate::words;
use std::collections::BTreeSet;

fn left_out(case: &Case) -> Vec<Entry> {
    let question = case.question;
    if question.only_runs {
        let reason = match case.facts.runs.as_ref().and_then(|runs| runs.error.as_ref()) {
            Some(error) => format!("only runs were asked for, and they gave no result: {error}"),
            None => "only runs were tried, and neither Eva nor WP".into(),
        };
        let entry = Entry::new(Code::WpNotRequested, reason);
        return vec![Entry {
            explored: super::failing_runs::explored(case),
            ..entry.hint("Call check without `want`.")
        }];
    }
    let model = question.model.unwrap_or(DEFAULT_MODEL);
    let checks = [
        (!question.wants_eva, Code::EvaNotRequested, "Eva did not run", "Call check without `want`."),
        (!question.wants_wp, Code::WpNotRequested, "WP did not run", "Call check without `want`."),
        (!question.rte, Code::RteDisabled, "WP did not check for runtime errors", "Call check with `rte: true`."),
        (!question.smoke, Code::WpNotRequested, "WP's smoke tests did not run", "Call check."),
        (question.filtered, Code::WpNotRequested, "WP proved only the properties that `prop` names", "Call check."),
        (
            !model.eq_ignore_ascii_case(DEFAULT_MODEL),
            Code::WpNotRequested,
            "WP did not use the memory model of a verdict",
            "Call check.",
        ),
    ];
    checks
        .into_iter()
        .filter(|check| check.0)
        .map(|(_, code, reason, hint)| Entry::new(code, reason).hint(hint))
        .collect()
}

fn lemma_name(name: &str) -> String {
    format!("lemma {name}")
}

pub(super) fn unfinished(case: &Case) -> Vec<String> {
    let Case { question, facts, scope, .. } = case;
    if facts.ending == Ending::Finished {
        return Vec::new();
    }
    if facts.scope.is_none() {
        let all = || question.defined.iter().map(|function| function.name.clone()).collect();
        return if question.targets.is_empty() { all() } else { question.targets.to_vec() };
    }
    let ended = facts.proofs.iter().filter(|proof| !proof.postponed);
    let proved: BTreeSet<String> =
        ended.filter_map(|proof| proof.function.clone().or(proof.lemma.as_deref().map(lemma_name))).collect();
    let entered: BTreeSet<&String> = facts.eva.iter().flat_map(|run| run.reached.iter().chain([&run.entry])).collect();
    let awaits_wp = |name: &String| question.wants_wp && !proved.contains(name);
    let awaits_eva = |name: &String| question.wants_eva && !entered.contains(name);
    let functions = scope.functions.iter().filter(|f| awaits_wp(&f.name) || (!f.generated && awaits_eva(&f.name)));
    let lemmas = scope.lemmas.iter().map(|name| lemma_name(name)).filter(awaits_wp);
    functions.map(|function| function.name.clone()).chain(lemmas).filter(|name| facts.is_own(name)).collect()
}

fn wp_gaps(case: &Case) -> Vec<Entry> {
    let proofs = &case.facts.proofs;
    let functions = case
        .scope
        .functions
        .iter()
        .map(|f| (&f.name, true, proofs.iter().find(|p| p.function.as_ref() == Some(&f.name))));
    let lemmas =
        case.scope.lemmas.iter().map(|name| (name, false, proofs.iter().find(|p| p.lemma.as_ref() == Some(name))));
    let gap = |(name, is_function, proof): (&String, bool, Option<&crate::facts::Proof>)| {
        let why = match proof {
            // WP is asked only for what Eva left, and `program` accounts for that.
            None if is_function && case.question.level == Level::Program => return None,
            None if !case.facts.is_own(&if is_function { name.clone() } else { lemma_name(name) }) => return None,
            None if case.facts.ending == Ending::Finished => "it gave no result".to_owned(),
            None => return None,
            Some(proof) if proof.postponed && case.facts.ending == Ending::Finished => "it was postponed".to_owned(),
            Some(proof) => match (&proof.error, proof.probes.iter().find(|probe| probe.status == GoalStatus::Failed)) {
                (Some(error), _) => error.clone(),
                (None, Some(probe)) => format!(
                    "no prover ran its smoke tests ({})",
                    probe.provers.values().next().map_or("", String::as_str)
                ),
                (None, None) => return None,
            },
        };
        let place = case.scope.function(name).and_then(|function| function.place.as_ref());
        let entry = Entry::new(Code::WpNotRun, format!("WP did not finish on {name}: {}", words::clip(&why, 500)));
        Some(
            entry
                .at(is_function.then_some(name), place)
                .hint("Mend what it names. A memory cap is raised with --memory-limit."),
        )
    };
    functions.chain(lemmas).filter_map(gap).collect()
}

fn eva_gaps(case: &Case) -> Vec<Entry> {
    // When `main` is outside the scope and fails, the scope is analysed as a library instead.
    let matters =
        |run: &&EvaRun| run.library || case.question.entry.is_some() || case.scope.function(&run.entry).is_some();
    let failed = case.facts.eva.iter().filter(matters).filter_map(|run| {
        let reason = format!("Eva did not finish from {}: {}", run.entry, words::clip(run.error.as_ref()?, 500));
        let place = case.scope.function(&run.entry).and_then(|function| function.place.as_ref());
        Some(
            Entry::new(Code::EvaNotRun, reason)
                .at(Some(&run.entry), place)
                .hint("Mend what it names, or lower `precision` and `slevel`."),
        )
    });
    let was_tried = |name: &String| case.facts.eva.iter().any(|run| run.entry == *name || run.reached.contains(name));
    let missed = case
        .scope
        .functions
        .iter()
        .filter(|f| case.facts.ending == Ending::Finished && !f.generated && !was_tried(&f.name));
    failed
        .chain(missed.map(|f| Entry::new(Code::EvaNotRun, "Eva gave no result").at(Some(&f.name), f.place.as_ref())))
        .collect()
}

/// The entry of a run that a deadline or a signal ended.
pub fn stopped(why: &str, unfinished: &[String]) -> Entry {
    let names =
        if unfinished.is_empty() { String::new() } else { format!("; unfinished: {}", words::some_of(unfinished, 8)) };
    Entry::new(Code::Unfinished, format!("{why}{names}")).hint("Check again: what was proved is in the cache.")
}

pub(super) fn entries(case: &Case) -> Vec<Entry> {
    let mut entries = left_out(case);
    entries.extend(case.question.shard.map(|shard| {
        Entry::new(Code::ShardOnly, format!("this is only {shard}")).hint("Give every shard's receipt to `merge`.")
    }));
    match (&case.facts.ending, &case.facts.scope) {
        (Ending::Running, _) => {
            let (done, all) = (case.facts.proofs.len(), case.scope.functions.len() + case.scope.lemmas.len());
            let reason = match (case.question.wants_wp, all) {
                (true, 1..) => {
                    format!("the analyses are still running: WP has finished {done} of {all} functions and lemmas")
                }
                _ => "the analyses are still running".to_owned(),
            };
            entries.insert(0, Entry::new(Code::WpStillRunning, reason).hint("Call again with `job`."));
        }
        (Ending::Stopped(why), _) => entries.insert(0, stopped(why, &unfinished(case))),
        (Ending::Failed(why), _) => {
            let code = if case.question.wants_wp { Code::WpNotRun } else { Code::EvaNotRun };
            entries.insert(0, Entry::new(code, why).hint("Call again: Frama-C restarts if it died."));
        }
        (Ending::Finished, None) if case.question.only_runs => {}
        (Ending::Finished, None) => entries.push(Entry::new(Code::WpNotRun, "the plug-in reported nothing")),
        (Ending::Finished, Some(scope)) if scope.functions.iter().all(|function| function.generated) => {
            entries.push(
                Entry::new(Code::NothingToCheck, "no function body is in scope")
                    .hint("Name the .c file that defines the functions."),
            );
        }
        (Ending::Finished, Some(_)) => {}
    }
    if case.question.wants_wp {
        entries.extend(wp_gaps(case));
    }
    if case.question.wants_eva {
        entries.extend(eva_gaps(case));
    }
    entries
}

pub(super) fn not_checked(case: &Case) -> Vec<String> {
    let mut choices = vec!["initialisation of the caller's memory".to_owned()];
    if !case.question.strict_unsigned {
        choices.push("unsigned wrap-around (see strict_unsigned)".into());
    }
    let always = [
        "narrowing conversions",
        "pointer arithmetic with no access",
        "aliasing between types",
        "stack depth and concurrency",
        "where pointers from outside the sources came from",
        "misuse of libc that its contracts do not state",
        "faults of translation and linking",
    ];
    choices.extend(always.map(String::from));
    if !case.question.level.is_full() {
        choices.push("termination, and leaving through exit".into());
    }
    if case.question.level == Level::Program {
        choices.push("a pointer that leaves a member and stays in its structure: Eva follows the bytes".into());
    }
    choices.extend(case.question.initial_globals.then(|| "calls after the globals have changed".into()));
    choices.extend(case.scope.unsupported_guards.iter().cloned());
    let has = |kind| case.scope.findings.iter().any(|finding| finding.kind == kind);
    choices.extend(has(FindingKind::UncheckedDependencies).then(|| "\\from clauses".into()));
    let promises = case.scope.findings.iter().filter(|finding| finding.kind == FindingKind::UncheckedPromise);
    choices.extend(promises.filter_map(|finding| finding.detail.clone()).collect::<BTreeSet<_>>());
    if case.question.wants_eva && case.facts.ending == Ending::Finished {
        let is_entered = |name: &&String| case.facts.eva.iter().any(|run| run.reached.contains(name));
        let skipped: Vec<_> = case
            .scope
            .functions
            .iter()
            .filter(|f| !f.generated)
            .map(|f| &f.name)
            .filter(|name| !is_entered(name))
            .collect();
        choices.extend(
            (!skipped.is_empty())
                .then(|| format!("by Eva, the body of {}: it never entered", words::some_of(&skipped, 20))),
        );
    }
    choices
}
