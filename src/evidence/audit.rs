//! Replays a receipt. A digest shows only that the receipt is whole; this shows whether it is true.

use super::{comparison, record};
use crate::digest::{sha256, sha256_of_json};
use crate::facts::Ending;
use crate::failure::{Failure, Kind, Result};
use crate::plan::{Automaton, CacheMode, Plan, Strategy, WpSettings};
use crate::session::analysis::Live;
use crate::session::receipt::{FileDigest, Goal, Receipt, Reservation};
use crate::session::{Session, Step, load, prepare_toolchain};
use crate::step::{Lane, done};
use crate::toolchain::Toolchain;
use crate::verdict::Verdict;
use crate::verdict::justify::{Justification, Justifications, Lifted};
use crate::{json, paths};
use serde::Serialize;
use serde_json::{Map, Value};

#[derive(Debug, Default, Serialize)]
pub struct Audit {
    /// The receipt is whole, its files are these, and the replay bears it out.
    pub passed: bool,
    /// What the receipt claims; a receipt of `incomplete` can pass too.
    pub verdict: Option<Verdict>,
    pub replayed_verdict: Option<Verdict>,
    pub differences: Vec<String>,
    /// How the goals of other tools differ from the receipt's, when its claim holds all the same.
    pub goal_differences: Vec<String>,
    /// Other tools may come to the same result, so these fail nothing.
    pub environment_differences: Vec<String>,
    /// What the verdict takes on trust, for the auditor to review.
    pub justified: Vec<Reservation>,
    pub assumptions: Vec<String>,
    /// The patterns of the files whose bodies were left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub excluded: Vec<String>,
    /// Annotations that the proof used and that the sources do not hold.
    pub injected_annotations: usize,
    pub result_sha256: Option<String>,
    pub replayed_result_sha256: Option<String>,
}

pub(super) fn whole_receipt(bytes: &[u8]) -> std::result::Result<Receipt, String> {
    let not_one = |error| format!("the file is not a whole receipt ({error}); `check --receipt OUT` writes one");
    let mut members: Map<String, Value> = json::parse(bytes).map_err(not_one)?;
    let receipt: Receipt =
        serde_json::from_value(members.clone().into()).map_err(|error| not_one(error.to_string()))?;
    members.remove("sha256");
    match (sha256_of_json(&members) == receipt.sha256, receipt.is_intact()) {
        (true, true) => Ok(receipt),
        (false, _) => Err("the receipt's sha256 digest does not match its content: it was edited".into()),
        (true, false) => Err("the receipt's schema or result_sha256 digest does not match its content".into()),
    }
}

fn changed_file(FileDigest { path, sha256: recorded }: &FileDigest) -> Option<String> {
    match paths::read_regular(path) {
        Ok(bytes) => (sha256(bytes) != *recorded).then(|| format!("{path} has changed: its hash is not the receipt's")),
        Err(error) => Some(format!("{path} cannot be read ({error}); run the audit from the project's root")),
    }
}

fn plan(receipt: &Receipt, toolchain: &Toolchain, plain: bool) -> Plan {
    let subject = &receipt.subject;
    let installed = |names: &[String]| {
        names
            .iter()
            .filter(|name| toolchain.provers.found.iter().any(|prover| prover.name == **name))
            .cloned()
            .collect()
    };
    let strategy = |goal: &Goal| Some(Strategy { goal: goal.id.clone(), name: goal.strategy.clone()? });
    Plan {
        strategies: receipt.goals.iter().filter_map(strategy).collect(),
        level: receipt.level,
        functions: subject.scope.targets.clone(),
        with_callees: subject.scope.with_callees,
        wp: receipt.wp.as_ref().map(|wp| WpSettings {
            provers: installed(&wp.provers),
            patient: true,
            plain: plain || wp.plain,
            ..wp.clone()
        }),
        eva: receipt.eva.clone(),
        strict_unsigned: subject.strict_unsigned,
        strict_leaks: subject.strict_leaks,
        no_cross_check: subject.no_cross_check,
        annotations: subject.annotations.clone(),
        automaton: subject.automaton.as_ref().and_then(|file| Automaton::read(&file.path).ok()),
        lib_entry: subject.scope.lib_entry,
        cache: CacheMode::None,
        ..Plan::default()
    }
}

fn replay(receipt: Receipt, mut audit: Audit, plain: bool) -> Step<Audit> {
    prepare_toolchain().then(move |_, toolchain| {
        let plan = plan(&receipt, &toolchain, plain);
        let loaded = load::load(&Lane::Canary, receipt.subject.load.clone()).map(|_, outcome| Ok(outcome.map(drop)?));
        Ok(loaded.and(record::run(&Lane::Canary, plan, Live::default())).finally(move |_, run| {
            match run {
                Ok(run) if matches!(run.facts.ending, Ending::Stopped(_)) => {
                    return Err(Failure::new(Kind::Cancelled, "the replay was stopped by a signal"));
                }
                Ok(run) => {
                    let found = comparison::compare(&receipt, &run.receipt);
                    (audit.differences, audit.goal_differences) = (found.failing, found.harmless);
                    audit.environment_differences =
                        comparison::of_tools(&receipt.environment, &run.receipt.environment);
                    (audit.replayed_verdict, audit.replayed_result_sha256) =
                        (Some(run.receipt.verdict), Some(run.receipt.result_sha256.clone()));
                }
                Err(failure) if matches!(failure.kind, Kind::LoadFailed | Kind::InvalidArgument) => {
                    audit.differences.push(format!("the replay failed: {}", failure.message))
                }
                Err(failure) => return Err(failure),
            }
            Ok(done(Audit { passed: audit.differences.is_empty(), ..audit }))
        }))
    })
}

#[derive(Debug, Clone, Copy)]
pub struct Options {
    /// The session's justifications are used, and not those that the receipt carries.
    pub own_justifications: bool,
    /// The provers get no lean form.
    pub plain: bool,
}

pub fn audit(session: &mut Session, bytes: &[u8], options: Options) -> Result<Step<Audit>> {
    let receipt = match whole_receipt(bytes) {
        Ok(receipt) => receipt,
        Err(why) => return Ok(done(Audit { differences: vec![why], ..Audit::default() })),
    };
    if let Some(shard) = &receipt.shard {
        return Err(
            Failure::argument(format!("this is the receipt of {}", shard.part)).hint("Audit that of their merge.")
        );
    }
    let audit = Audit {
        verdict: Some(receipt.verdict),
        differences: receipt
            .subject
            .sources
            .iter()
            .chain(&receipt.subject.automaton)
            .filter_map(changed_file)
            .collect(),
        justified: receipt.justified.clone(),
        assumptions: receipt.assumptions.clone(),
        excluded: receipt.subject.load.options.exclude.clone().unwrap_or_default(),
        injected_annotations: receipt.subject.annotations.len(),
        result_sha256: Some(receipt.result_sha256.clone()),
        ..Audit::default()
    };
    if !options.own_justifications {
        let carried = receipt.justified.iter().filter_map(|entry| {
            let Reservation { code, function, clause, id, justification, .. } = entry.clone();
            Some(Justification { id: id?, reason: justification?, lifted: Some(Lifted { code, function, clause }) })
        });
        session.settings.justifications = Justifications(carried.collect());
    }
    Ok(if audit.differences.is_empty() { replay(receipt, audit, options.plain) } else { done(audit) })
}
