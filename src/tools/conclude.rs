//! `store_function_conclusion`. A receipt only admits a claim of `verified`; the full verdict, drawn again here,
//! decides it.

use super::{Impact, Tool, schema, split_function, typed};
use crate::evidence::conclusion::{Basis, Conclusion, Dependency, Identity, Status, VerifiedWith, WpSummary};
use crate::evidence::record;
use crate::evidence::standing::{self, Shown, Survey};
use crate::evidence::store::{self, StateDir, Stored};
use crate::facts::GoalStatus;
use crate::failure::{Failure, Kind, Result};
use crate::plan::{DEFAULT_TIMEOUT_SECONDS, EvaSettings, Level, Plan, WpSettings};
use crate::report::goal::Counts;
use crate::session::analysis::{Live, Run};
use crate::session::receipt::{Environment, Receipt, Reservation};
use crate::session::{Session, Step, change, prepare_toolchain};
use crate::step::{Access, Lane, done};
use crate::{toolchain, words};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::rc::Rc;

pub const TOOL: Tool = Tool {
    name: "store_function_conclusion",
    description: "Records a conclusion on `function` (required); absent fields keep their values. `verified` needs a current receipt \
        from check or run_wp, and then the full verdict; from a sandbox, verified callees too. `safe` is the same at level safety.",
    schema: || {
        let counts = ["total", "valid", "unknown", "timeout", "failed"]
            .into_iter()
            .fold(schema::object(), |all, name| all.field(name, schema::integer(0)));
        schema::object()
            .field("function", schema::string())
            .field("status", schema::one_of(&Status::WORDS))
            .field("proof_receipt", schema::any_object().or_string().about("Or its sha256"))
            .field("wp_summary", counts)
            .field(
                "specs",
                schema::list(schema::any_object().or_string()).with("type", vec!["array", "object", "string"]),
            )
            .field("notes", schema::string())
            .field("callees", schema::strings())
    },
    impact: Impact::Session,
    long: true,
    start: |arguments| typed(arguments, run),
};

#[derive(Debug, Clone, Deserialize)]
#[serde(untagged)]
enum Offered {
    Digest(String),
    /// A whole receipt, or the head that a summary shows.
    Object(Map<String, Value>),
}

#[derive(Debug, Deserialize)]
struct Args {
    function: String,
    status: Option<Status>,
    proof_receipt: Option<Offered>,
    wp_summary: Option<WpSummary>,
    specs: Option<Value>,
    notes: Option<String>,
    callees: Option<Vec<String>>,
}

#[derive(Debug, Serialize)]
struct Concluded {
    conclusion: Option<Shown>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    corrupt: Vec<String>,
}

fn refuse(why: impl Into<String>) -> Failure {
    Failure::new(Kind::Refused, format!("{}; nothing was stored", why.into()))
}

/// The receipt as this server made it. What the caller says of it must agree.
fn authentic(session: &Session, offered: &Offered) -> Result<Rc<Receipt>> {
    let digest = match offered {
        Offered::Digest(digest) => digest.as_str(),
        Offered::Object(members) => members.get("sha256").and_then(Value::as_str).unwrap_or_default(),
    };
    if !store::is_ours(session, digest) {
        return Err(refuse("`proof_receipt` is not a receipt that this server produced")
            .hint("Give `proof_receipt.sha256` from check or run_wp."));
    }
    let receipt = store::find_receipt(session, digest)?;
    let truth = serde_json::to_value(&receipt).unwrap_or_default();
    let differs = |(key, value): &(&String, &Value)| {
        !matches!(key.as_str(), "path" | "not_stored") && !value.is_null() && truth.get(key) != Some(value)
    };
    match offered {
        Offered::Object(members) => members.iter().find(differs).map_or(Ok(receipt), |(key, _)| {
            Err(refuse(format!("`proof_receipt` was edited: its `{key}` is not what this server wrote")))
        }),
        Offered::Digest(_) => Ok(receipt),
    }
}

fn counts(receipt: &Receipt, keep: impl Fn(Option<&str>) -> bool) -> WpSummary {
    let Counts { total, valid, unknown, timeout, failed } =
        Counts::of(receipt.goals.iter().filter(|goal| keep(goal.function.as_deref())).map(|goal| goal.status));
    WpSummary {
        total: Some(total),
        valid: Some(valid),
        unknown: Some(unknown),
        timeout: Some(timeout),
        failed: Some(failed),
    }
}

/// A summary may count the receipt's goals, or only the function's.
fn check_goals(receipt: &Receipt, function: &str, claimed: Option<WpSummary>) -> Result<()> {
    if receipt.wp.is_none() {
        return Err(refuse("the receipt is of a run without WP"));
    }
    if let Some(open) = receipt.goals.iter().find(|goal| goal.status != GoalStatus::Valid) {
        return Err(refuse(format!(
            "the receipt has a goal that is not valid: {} ({})",
            open.id,
            words::clip(&open.clause, 120)
        )));
    }
    let fields = |summary: WpSummary| [summary.total, summary.valid, summary.unknown, summary.timeout, summary.failed];
    let agrees = |real: WpSummary| {
        fields(claimed.unwrap_or_default())
            .into_iter()
            .zip(fields(real))
            .all(|(claimed, real)| claimed.is_none() || claimed == real)
    };
    match agrees(counts(receipt, |_| true)) || agrees(counts(receipt, |owner| owner == Some(function))) {
        true => Ok(()),
        false => Err(refuse(format!(
            "`wp_summary` disagrees with the receipt, which has {} goals, all valid",
            receipt.goals.len()
        ))),
    }
}

/// What the steps of one call share.
struct Claim {
    args: Args,
    name: String,
    identity: Identity,
    lane: Lane,
    survey: Survey,
}

impl Claim {
    /// Moves to the lane whose annotations the receipt was made with.
    fn find_covered(&mut self, receipt: &Receipt) -> Result<()> {
        let (name, subject) = (&self.name, &receipt.subject);
        let names: Vec<&String> = subject.scope.functions.keys().collect();
        let proved = subject
            .scope
            .functions
            .get(name)
            .filter(|_| subject.sources.iter().any(|source| source.path == self.identity.file));
        let proved = proved.ok_or_else(|| {
            refuse(format!(
                "the receipt does not cover {name} of {}; it is of {}",
                self.identity.file,
                words::some_of(&names, 6)
            ))
        })?;
        let same_machine = subject.machine() == self.survey.project.target.machine;
        let allowed = self.survey.lanes.iter().filter(|(lane, _)| self.lane == Lane::Main || *lane == self.lane);
        let mut matching = allowed.filter(|(_, prints)| {
            same_machine && prints.functions.get(name).is_some_and(|print| print.whole == *proved)
        });
        let stale = || {
            refuse(format!(
                "the receipt is stale: {name}, its annotations or something that they use has changed since"
            ))
            .hint("Prove it again.")
        };
        self.lane = matching.next().ok_or_else(stale)?.0.clone();
        Ok(())
    }

    /// A sandbox assumes its callees' contracts. Each must have been proved as that same contract.
    fn require_callees(&self, level: Level) -> Result<()> {
        let prints = self.survey.prints(&self.lane);
        let group = prints.group_of(&self.name);
        let callees = group.iter().flat_map(|member| &prints.functions[member].callees);
        for callee in callees.filter(|callee| {
            self.lane != Lane::Main && !group.contains(callee) && self.survey.project.function(callee).is_some()
        }) {
            let is_ghost = self.survey.source.functions.get(callee).is_some_and(|print| print.is_ghost);
            let is_proved = self.survey.standing(callee).is_some_and(|found| {
                found.holds(level) && found.conclusion.basis.contract == prints.functions[callee].contract
            });
            if !is_proved && !is_ghost {
                return Err(refuse(format!("the sandbox assumes the contract of its callee {callee}, which has no fresh verified conclusion for that contract"))
                    .hint("Conclude callees first; verify_program_step gives the order."));
            }
        }
        Ok(())
    }

    fn verdict_plan(&self, session: &Session, receipt: &Receipt, level: Level) -> Result<Plan> {
        let mut annotations = session.workspace(&self.lane)?.journal.entries.clone();
        // A callee that was proved in another sandbox brings the invariants that its proof needs.
        let callees = self
            .survey
            .prints(&self.lane)
            .below(&self.name)
            .into_iter()
            .filter_map(|callee| self.survey.standing(callee));
        annotations.extend(callees.filter(|found| found.holds(level) && !found.in_source).flat_map(|found| {
            found.conclusion.basis.annotations.iter().filter(|entry| entry.function == found.name).cloned()
        }));
        let timeout = receipt.wp.as_ref().map_or(0.0, |wp| wp.timeout_ms as f64 / 1000.0).max(DEFAULT_TIMEOUT_SECONDS);
        Ok(Plan {
            level,
            functions: vec![self.name.clone()],
            with_callees: true,
            wp: Some(WpSettings::for_verdict(Some(timeout), Vec::new())),
            eva: Some(EvaSettings::default()),
            strict_unsigned: receipt.subject.strict_unsigned,
            annotations,
            ..Plan::default()
        })
    }

    fn basis(&self, session: &Session, toolchain: &toolchain::Toolchain) -> Result<Basis> {
        let (project, prints) = (&self.survey.project, self.survey.prints(&self.lane));
        let print = prints
            .functions
            .get(&self.name)
            .ok_or_else(|| refuse("the sandbox's annotations no longer apply to the source"))?;
        let dependency = |callee: &str| Dependency {
            contract: prints.functions[callee].contract.clone(),
            own: prints.functions[callee].own.clone(),
            surroundings: standing::surroundings(project, callee),
            status: self.survey.standing(callee).map(|found| found.conclusion.status),
        };
        Ok(Basis {
            own: print.own.clone(),
            contract: print.contract.clone(),
            theory: prints.theory.clone(),
            surroundings: standing::surroundings(project, &self.name),
            dependencies: prints
                .below(&self.name)
                .into_iter()
                .map(|callee| (callee.to_owned(), dependency(callee)))
                .collect(),
            environment: Environment::new(toolchain, project),
            annotations: session.workspace(&self.lane)?.journal.entries.clone(),
        })
    }

    /// With no new status, receipt or summary, only the remarks change, and a stale conclusion stays stale.
    fn store(self, receipt: Option<Rc<Receipt>>, verified_with: Option<VerifiedWith>) -> Step<Concluded> {
        let locked = prepare_toolchain()
            .then(|_, toolchain| Ok(StateDir::open()?.lock()?.map(|_, locked| Ok((toolchain, locked)))));
        locked.map(move |session, (toolchain, (state, _lock))| {
            let basis = self.basis(session, &toolchain)?;
            let earlier = if let Stored::Whole(earlier) = Conclusion::read(&state, &self.identity)? {
                Some(earlier)
            } else {
                None
            };
            let Args { status, wp_summary, specs, notes, callees, .. } = self.args;
            let mut conclusion = earlier.unwrap_or_else(|| Conclusion::new(self.identity, basis.clone()));
            let is_remark = status.is_none() && receipt.is_none() && wp_summary.is_none();
            if !is_remark {
                // Another server may have stored `verified` since this call looked.
                let status = status.unwrap_or(conclusion.status);
                conclusion.status =
                    if status.level().is_some() && verified_with.is_none() { Status::InProgress } else { status };
                (conclusion.basis, conclusion.verified_with) = (basis, verified_with);
                conclusion.mark_as_ours(session)?;
            }
            conclusion.wp_summary =
                wp_summary.or(receipt.as_ref().map(|receipt| counts(receipt, |_| true))).or(conclusion.wp_summary);
            conclusion.proof_receipt = receipt.map(|receipt| receipt.sha256.clone()).or(conclusion.proof_receipt);
            conclusion.specs = specs.map(|specs| specs.to_string()).or(conclusion.specs);
            conclusion.notes = notes.or(conclusion.notes);
            let called = || self.survey.prints(&self.lane).functions[&self.name].callees.clone();
            conclusion.callees =
                callees.or(Some(conclusion.callees).filter(|known| !known.is_empty())).unwrap_or_else(called);
            conclusion.write(&state)?;
            let survey = self.survey.reassessed(session)?;
            Ok(Concluded {
                conclusion: survey.standing(&self.name).map(|standing| standing.shown(true)),
                corrupt: survey.corrupt,
            })
        })
    }

    fn verified_with(&self, run: &Run, receipt: &Receipt) -> Result<VerifiedWith> {
        if !run.judgement.verdict().passes() {
            let first = &run.judgement.incomplete[0];
            let codes: Vec<&str> = run.judgement.incomplete.iter().map(|entry| entry.code.name()).collect();
            let place = first.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
            let failure = refuse(format!(
                "the full verdict on {} is incomplete ({}): {place}{}",
                self.name,
                words::some_of(&codes, 5),
                first.reason
            ));
            return Err(Failure { hint: first.hint.clone(), ..failure });
        }
        let wp = run.plan.wp.clone().ok_or_else(|| Failure::new(Kind::Internal, "a verdict without WP"))?;
        let of_libc = run
            .facts
            .scope
            .iter()
            .filter_map(|scope| scope.function(&self.name))
            .flat_map(|function| function.libc_callees.clone());
        Ok(VerifiedWith {
            model: wp.model,
            provers: wp.provers,
            timeout: wp.timeout_ms as f64 / 1000.0,
            assumed_callee_contracts: self.survey.prints(&self.lane).functions[&self.name]
                .callees
                .iter()
                .cloned()
                .chain(of_libc)
                .collect(),
            justified: run.judgement.justified.iter().map(Reservation::from).collect(),
            receipt_sha256: receipt.sha256.clone(),
            verdict_receipt_sha256: run.receipt.sha256.clone(),
        })
    }

    /// `held` is the lane that the call has, and whose text the survey is of.
    fn decide(mut self, session: &Session, held: Lane) -> Result<Step<Concluded>> {
        let earlier = self.survey.standing(&self.name).map(|standing| &standing.conclusion);
        let offered = self.args.proof_receipt.as_ref().map(|offered| authentic(session, offered)).transpose()?;
        let renews = self.args.status.is_some() || offered.is_some() || self.args.wp_summary.is_some();
        let status = self.args.status.or(earlier.map(|conclusion| conclusion.status)).unwrap_or_default();
        let Some(level) = status.level().filter(|_| renews) else { return Ok(self.store(offered, None)) };
        // Should another server change the status meanwhile, this verdict must not serve for that one.
        self.args.status = Some(status);
        let receipt = match (offered, earlier.and_then(|conclusion| conclusion.proof_receipt.clone())) {
            (Some(receipt), _) => receipt,
            (None, Some(digest)) => authentic(session, &Offered::Digest(digest))?,
            (None, None) => {
                return Err(refuse(format!("`{}` needs `proof_receipt`", status.word()))
                    .hint("Give `proof_receipt.sha256` from check or run_wp."));
            }
        };
        if receipt.level < level {
            let (needed, given) = (level.word(), receipt.level.word());
            return Err(refuse(format!(
                "`{}` needs level {needed}, and the receipt is of level {given}",
                status.word()
            )));
        }
        self.find_covered(&receipt)?;
        // Below `full`, a goal on termination may stay open.
        if level.is_full() {
            check_goals(&receipt, &self.name, self.args.wp_summary)?;
        }
        self.require_callees(level)?;
        Ok(record::run(&held, self.verdict_plan(session, &receipt, level)?, Live::default()).then(move |_, run| {
            let explains_refusal = !run.judgement.incomplete.is_empty() && self.lane == held;
            let remembered = if explains_refusal { change::remember(&held, &run) } else { done(()) };
            Ok(remembered.then(move |_, ()| {
                let verified_with = self.verified_with(&run, &receipt)?;
                Ok(self.store(Some(receipt), Some(verified_with)))
            }))
        }))
    }
}

fn run(args: Args) -> Result<Step<Concluded>> {
    StateDir::open()?;
    let (lane, name) = split_function(&args.function);
    let is_claim = args.status.and_then(Status::level).is_some() || args.proof_receipt.is_some();
    Ok(super::sandbox::catch_up(lane.clone(), Access::Analyse).then(move |session, project| {
        let identity = Identity::of(&project, project.require_function(&name)?);
        if let Some(file) = project.stale_sources().first().filter(|_| is_claim) {
            return Err(refuse(format!("the receipt is stale: {file} changed on disk since it was loaded"))
                .hint("Call check, which reads it again."));
        }
        Ok(standing::survey_on(session, &lane)?.then(move |session, survey| {
            Claim { args, name, identity, lane: lane.clone(), survey }.decide(session, lane)
        }))
    }))
}
