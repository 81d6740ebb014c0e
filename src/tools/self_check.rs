//! `self_check`: is the toolchain whole, and does it still tell a bug from its fix?

use super::prover_canary::{self, ProverTrial};
use super::run_e_acsl::{self, Availability};
use super::{Impact, Tool, schema, typed};
use crate::evidence::record;
use crate::facts::AlarmKind;
use crate::failure::{Failure, Result};
use crate::plan::{CacheMode, EvaSettings, Plan, WpSettings};
use crate::runtime::confinement::{self, InForce, environment};
use crate::session::analysis::Live;
use crate::session::options::{LoadOptions, LoadSpec};
use crate::session::{Session, Settings, Step, load, on_host, prepare_toolchain, with_session};
use crate::step::{self, Access, Lane, done};
use crate::toolchain::Toolchain;
use crate::toolchain::frama_c::Installation;
use crate::toolchain::provers::{Prover, Refused};
use crate::toolchain::setup::probe::{MINIMUM_MAJOR, probe};
use crate::verdict::{Code, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

pub const TOOL: Tool = Tool {
    name: "self_check",
    description: "Reports Frama-C, the provers, the plug-in, E-ACSL and confinement, and how to install what is missing. `canary` also \
        checks a known overflow and its fix, and false goals.",
    schema: || schema::object().field("canary", schema::boolean()),
    impact: Impact::ReadOnly,
    long: true,
    start: |arguments| typed(arguments, run),
};

const CONTRACT: &str = "/*@ requires 0 <= low <= high; assigns \\nothing; ensures low <= \\result <= high; */";
const BUGGY: &str = "int midpoint(int low, int high) { return (low + high) / 2; }";
const FIXED: &str = "int midpoint(int low, int high) { return low + (high - low) / 2; }";

#[derive(Debug, Default, Deserialize)]
pub struct Args {
    pub canary: Option<bool>,
}

#[derive(Debug, Serialize)]
pub struct FramaC {
    pub path: Option<String>,
    pub version: Option<String>,
    pub major: Option<u32>,
    pub minimum_major: u32,
    pub supported: bool,
    pub unsupported_reason: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Plugin {
    pub path: String,
    pub sha256: String,
    pub prebuilt: bool,
    /// The release whose `compat` module it uses.
    pub generation: u32,
}

#[derive(Debug, Serialize)]
pub struct Capabilities {
    pub eva: bool,
    pub wp: bool,
    pub counterexamples: bool,
    pub known_frama_c_version_limitations: Vec<&'static str>,
}

#[derive(Debug, Serialize)]
pub struct Confinement {
    #[serde(flatten)]
    pub in_force: InForce,
    /// The names of the server's variables that children inherit.
    pub environment: BTreeSet<String>,
}

#[derive(Debug, Serialize)]
pub struct ToolSize {
    pub name: &'static str,
    pub bytes: usize,
}

#[derive(Debug, Serialize)]
pub struct ToolSurface {
    pub count: usize,
    pub bytes: usize,
    pub heaviest: Vec<ToolSize>,
}

#[derive(Debug, Serialize)]
pub struct Trial {
    pub verdict: Verdict,
    pub codes: Vec<Code>,
    pub alarm_kinds: Vec<AlarmKind>,
}

#[derive(Debug, Serialize)]
pub struct Canary {
    pub passed: bool,
    pub buggy: Trial,
    pub fixed: Trial,
    pub provers: Vec<ProverTrial>,
}

#[derive(Debug, Serialize)]
pub struct Report {
    /// Everything that was tried works.
    pub ok: bool,
    pub problems: Vec<Failure>,
    pub version: &'static str,
    pub frama_c: FramaC,
    pub provers: Vec<Prover>,
    /// Installed, and never used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refused_provers: Vec<Refused>,
    /// What another prover would add.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<&'static str>,
    pub plugin: Option<Plugin>,
    /// Optional: `ok` does not depend on it.
    pub e_acsl: Availability,
    /// `ok` does not depend on this either.
    pub confinement: Confinement,
    pub capabilities: Capabilities,
    pub tool_surface: ToolSurface,
    pub canary: Option<Canary>,
}

fn limitations(frama_c: &Installation) -> Vec<&'static str> {
    let mut known = vec!["WP does not model alignment or statement contracts"];
    known.extend((frama_c.generation() == 25).then_some("no counterexamples; Why3 1.5 cannot drive CVC5"));
    known.extend(
        (![25, 33, 34].contains(&frama_c.major))
            .then_some("this release is untested, and is tried with the nearest compat module"),
    );
    known
}

fn tool_surface(settings: &Settings) -> ToolSurface {
    let tools = super::all(settings);
    let mut heaviest: Vec<ToolSize> = tools
        .iter()
        .map(|tool| ToolSize { name: tool.name, bytes: step::to_json(&tool.published(true)).get().len() })
        .collect();
    let bytes = heaviest.iter().map(|tool| tool.bytes + 1).sum();
    heaviest.sort_by_key(|tool| std::cmp::Reverse(tool.bytes));
    heaviest.truncate(3);
    ToolSurface { count: tools.len(), bytes, heaviest }
}

fn describe(
    session: &Session,
    found: Result<Installation>,
    toolchain: std::result::Result<&Toolchain, Failure>,
) -> Report {
    let unsupported_reason =
        found.as_ref().map_or_else(|failure| Some(failure.message.clone()), Installation::unsupported_reason);
    let (found, working) = (found.ok(), toolchain.as_ref().ok());
    let has_cvc = |toolchain: &&Toolchain| toolchain.provers.found.iter().any(|prover| prover.name.starts_with("CVC"));
    Report {
        ok: working.is_some(),
        version: env!("CARGO_PKG_VERSION"),
        frama_c: FramaC {
            path: found.as_ref().map(|found| found.path.display().to_string()),
            version: found.as_ref().map(|found| found.version.clone()),
            major: found.as_ref().map(|found| found.major),
            minimum_major: MINIMUM_MAJOR,
            supported: unsupported_reason.is_none(),
            unsupported_reason,
        },
        provers: working.map(|toolchain| toolchain.provers.found.clone()).unwrap_or_default(),
        refused_provers: working.map(|toolchain| toolchain.provers.refused.clone()).unwrap_or_default(),
        advice: working.filter(|toolchain| toolchain.provers.found.iter().all(|prover| prover.name != "Z3")).map(
            |_| "Installing Z3 would add proofs on bits and products, and tell a false goal from a hard one at once.",
        ),
        plugin: working.map(|Toolchain { plugin, frama_c, .. }| Plugin {
            path: plugin.path.display().to_string(),
            sha256: plugin.sha256.clone(),
            prebuilt: plugin.prebuilt,
            generation: frama_c.generation(),
        }),
        e_acsl: Availability::without("Frama-C does not run"),
        confinement: Confinement {
            in_force: confinement::in_force(),
            environment: environment::inherited().map(|(name, _)| name).collect(),
        },
        capabilities: Capabilities {
            eva: working.is_some(),
            wp: working.is_some(),
            counterexamples: working
                .is_some_and(|toolchain| toolchain.frama_c.generation() == 33 && has_cvc(toolchain)),
            known_frama_c_version_limitations: found.as_ref().map(limitations).unwrap_or_default(),
        },
        tool_surface: tool_surface(&session.settings),
        canary: None,
        problems: toolchain.err().into_iter().collect(),
    }
}

fn midpoint(body: &str) -> String {
    format!("{CONTRACT}\n{body}\n")
}

fn load_bundled(source: String) -> Step<()> {
    with_session(move |session| {
        let file = session.scratch.subdirectory("bundled")?.join("canary.c");
        std::fs::write(&file, source).map_err(|error| Failure::io("write the canary", error))?;
        let spec = LoadSpec::new(Some(vec![file.display().to_string()]), LoadOptions::default())?;
        Ok(load::load(&Lane::Canary, spec).map(|_, outcome| Ok(outcome.map(drop)?)))
    })
}

fn trial(body: &'static str) -> Step<Trial> {
    let wp = WpSettings::for_verdict(Some(2.0), Vec::new());
    let plan = Plan { wp: Some(wp), eva: Some(EvaSettings::default()), cache: CacheMode::None, ..Plan::default() };
    load_bundled(midpoint(body)).and(record::run(&Lane::Canary, plan, Live::default())).map(|_, run| {
        let entries = &run.judgement.incomplete;
        Ok(Trial {
            verdict: run.judgement.verdict(),
            codes: entries.iter().map(|entry| entry.code).collect(),
            alarm_kinds: entries
                .iter()
                .filter(|entry| entry.code == Code::AlarmNotValid)
                .filter_map(|entry| entry.alarm_kind.clone())
                .collect(),
        })
    })
}

fn canary(provers: &[Prover]) -> Step<Option<Canary>> {
    let each = step::sequence(provers.iter().map(|prover| prover_canary::trial(prover.name.clone())));
    let midpoints = trial(BUGGY).then(|_, buggy| Ok(trial(FIXED).map(|_, fixed| Ok((buggy, fixed)))));
    midpoints.then(|_, (buggy, fixed)| {
        Ok(load_bundled(prover_canary::SOURCE.into()).and(each).map(|_, provers| {
            let passed = buggy.alarm_kinds.contains(&AlarmKind::SignedOverflow)
                && fixed.verdict == Verdict::Proved
                && provers.iter().all(|trial| trial.passed);
            Ok(Some(Canary { passed, buggy, fixed, provers }))
        }))
    })
}

/// Starts a Frama-C of its own: a plug-in that compiles may still fail to load.
fn exercise(mut report: Report, with_canary: bool) -> Step<Report> {
    let tried = if with_canary { canary(&report.provers) } else { load_bundled(midpoint(FIXED)).and(done(None)) };
    let tried =
        tried.then(move |_, canary| Ok(run_e_acsl::availability(with_canary).map(|_, e_acsl| Ok((canary, e_acsl)))));
    Step::enter(&Lane::Canary, Access::Change).and(tried).finally(move |_, outcome| {
        match outcome {
            Ok(found) => (report.canary, report.e_acsl) = found,
            Err(failure) => report.problems.push(failure),
        }
        report.ok = report.problems.is_empty() && report.canary.as_ref().is_none_or(|canary| canary.passed);
        Ok(Step::stop(&Lane::Canary).and(done(report)))
    })
}

pub fn run(args: Args) -> Result<Step<Report>> {
    Ok(on_host(probe()).finally(move |_, found| {
        Ok(prepare_toolchain().finally(move |session, toolchain| {
            let report = describe(session, found, toolchain.as_deref().map_err(Clone::clone));
            Ok(if report.ok { exercise(report, args.canary.unwrap_or(false)) } else { done(report) })
        }))
    }))
}
