//! The words for work that is missing.

use super::{Entry, failing_runs};
use crate::facts::Ending;
use crate::verdict::coverage::{Missing, NoProof, lemma_name};
use crate::verdict::{Case, Code};
use crate::words;
use std::collections::BTreeSet;

/// The functions and lemmas whose analyses had not ended.
pub(crate) fn unfinished(case: &Case) -> Vec<String> {
    let Case { question, facts, scope, .. } = case;
    if facts.ending == Ending::Finished {
        return Vec::new();
    }
    if facts.scope.is_none() {
        let all = || question.defined.iter().map(|function| function.name.clone()).collect();
        return if question.plan.functions.is_empty() { all() } else { question.plan.functions.to_vec() };
    }
    let ended = facts.proofs.iter().filter(|proof| !proof.postponed);
    let proved: BTreeSet<String> =
        ended.filter_map(|proof| proof.function.clone().or(proof.lemma.as_deref().map(lemma_name))).collect();
    let entered: BTreeSet<&String> = facts.eva.iter().flat_map(|run| run.reached.iter().chain([&run.entry])).collect();
    let awaits_wp = |name: &String| question.plan.wp.is_some() && !proved.contains(name);
    let awaits_eva = |name: &String| question.plan.eva.is_some() && !entered.contains(name);
    let functions = scope.functions.iter().filter(|f| awaits_wp(&f.name) || (!f.generated && awaits_eva(&f.name)));
    let lemmas = scope.lemmas.iter().map(|name| lemma_name(name)).filter(awaits_wp);
    functions.map(|function| function.name.clone()).chain(lemmas).filter(|name| facts.is_own(name)).collect()
}

/// The entry of a run that a deadline or a signal ended.
pub fn stopped(why: &str, unfinished: &[String]) -> Entry {
    let names =
        if unfinished.is_empty() { String::new() } else { format!("; unfinished: {}", words::some_of(unfinished, 8)) };
    Entry::new(Code::Unfinished, format!("{why}{names}")).hint("Check again: what was proved is in the cache.")
}

fn still_running(case: &Case) -> String {
    let (done, all) = (case.facts.proofs.len(), case.scope.functions.len() + case.scope.lemmas.len());
    match (case.question.plan.wp.is_some(), all) {
        (true, 1..) => format!("the analyses are still running: WP has finished {done} of {all} functions and lemmas"),
        _ => "the analyses are still running".to_owned(),
    }
}

fn no_proof(name: &str, why: &NoProof) -> String {
    let why = match why {
        NoProof::NoResult => "it gave no result".to_owned(),
        NoProof::Postponed => "it was postponed".to_owned(),
        NoProof::Error(error) => error.clone(),
        NoProof::NoSmokeTests(answer) => format!("no prover ran its smoke tests ({answer})"),
    };
    format!("WP did not finish on {name}: {}", words::clip(&why, 500))
}

pub(super) fn of_missing(case: &Case, shown: Entry, missing: &Missing) -> Entry {
    const WITHOUT_WANT: &str = "Call check without `want`.";
    let (reason, hint): (String, &str) = match missing {
        Missing::Analyses => {
            let reason = match case.facts.runs.as_ref().and_then(|runs| runs.error.as_ref()) {
                Some(error) => format!("only runs were asked for, and they gave no result: {error}"),
                None => "only runs were tried, and neither Eva nor WP".into(),
            };
            return Entry { explored: failing_runs::explored(case), ..shown.because(reason).hint(WITHOUT_WANT) };
        }
        Missing::Eva => ("Eva did not run".into(), WITHOUT_WANT),
        Missing::Wp => ("WP did not run".into(), WITHOUT_WANT),
        Missing::Guards => ("WP did not check for runtime errors".into(), "Call check with `rte: true`."),
        Missing::SmokeTests => ("WP's smoke tests did not run".into(), "Call check."),
        Missing::SomeProperties => ("WP proved only the properties that `prop` names".into(), "Call check."),
        Missing::MemoryModel => ("WP did not use the memory model of a verdict".into(), "Call check."),
        Missing::OtherShards(shard) => (format!("this is only {shard}"), "Give every shard's receipt to `merge`."),
        Missing::StillRunning => (still_running(case), "Call again with `job`."),
        Missing::Stopped(why) => return stopped(why, &unfinished(case)),
        Missing::Failed(why) => (why.clone(), "Call again: Frama-C restarts if it died."),
        Missing::Scope => return shown.because("the plug-in reported nothing"),
        Missing::Bodies => ("no function body is in scope".into(), "Name the .c file that defines the functions."),
        Missing::Proof(name, why) => {
            (no_proof(name, why), "Mend what it names. A memory cap is raised with --memory-limit.")
        }
        Missing::EvaRun(error) => {
            let entry = shown.function.as_deref().unwrap_or_default();
            let reason = format!("Eva did not finish from {entry}: {}", words::clip(error, 500));
            (reason, "Mend what it names, or lower `precision` and `slevel`.")
        }
        Missing::EvaResult if shown.function.is_some() => return shown.because("Eva gave no result"),
        Missing::EvaResult => ("Eva gave no result".into(), "Call again."),
        Missing::Executions(gap) => (gap.why.clone(), &gap.instead),
        Missing::EvaLostTrack(message) => (
            format!("Eva may have missed executions: {}", words::clip(&words::one_line(message), 300)),
            "Avoid what it names, or use level `safety`.",
        ),
        Missing::LeakCheck => (
            "not every execution could be run, so a leak is not ruled out".into(),
            "Bound the inputs and the loops of the harness.",
        ),
    };
    shown.because(reason).hint(hint)
}
