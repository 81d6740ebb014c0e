//! `check`: load, Eva and WP, and a verdict.

mod idle_arguments;
mod replies;
mod schema;
mod stages;

pub use schema::TOOL;
pub use stages::{run, write_source};

use super::{refuse_given, split_function};
use crate::failure::{Failure, Result};
use crate::plan::{Automaton, CacheMode, EvaSettings, Gating, Level, Plan, RunSettings, Shard, Tuning, WpSettings};
use crate::report::check::Detail;
use crate::session::Session;
use crate::session::options::LoadOptions;
use crate::step::Lane;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Analysis {
    Eva,
    Wp,
    /// The executor, which also runs beside the others.
    Runs,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "`want` is \"eva\", \"wp\", \"runs\" or a list of them")]
pub enum Want {
    One(Analysis),
    Many(Vec<Analysis>),
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Args {
    pub files: Option<Vec<String>>,
    pub source: Option<String>,
    pub level: Option<Level>,
    pub function: Option<String>,
    pub functions: Option<Vec<String>>,
    pub entry: Option<String>,
    pub want: Option<Want>,
    pub detail: Option<Detail>,
    #[serde(flatten)]
    pub load: LoadOptions,
    pub no_project_file: Option<bool>,
    pub timeout: Option<f64>,
    pub deadline: Option<f64>,
    pub provers: Option<Vec<String>>,
    pub cache: Option<CacheMode>,
    /// Only the command line sets these five.
    #[serde(skip)]
    pub strict_leaks: bool,
    #[serde(skip)]
    pub no_cross_check: bool,
    #[serde(skip)]
    pub gating: Gating,
    #[serde(skip)]
    pub plain: bool,
    #[serde(skip)]
    pub shard: Option<Shard>,
    pub precision: Option<i32>,
    pub slevel: Option<u32>,
    pub strict_unsigned: Option<bool>,
    pub lib_entry: Option<bool>,
    pub explain: Option<bool>,
    pub automaton: Option<String>,
    pub infer: Option<bool>,
}

impl Args {
    pub(super) fn wants(&self, analysis: Analysis) -> bool {
        match &self.want {
            None => true,
            Some(Want::One(one)) => *one == analysis,
            Some(Want::Many(many)) => many.contains(&analysis),
        }
    }

    pub(super) fn wants_only_runs(&self) -> bool {
        self.wants(Analysis::Runs) && !self.wants(Analysis::Eva) && !self.wants(Analysis::Wp)
    }

    fn targets(&self) -> impl Iterator<Item = (Lane, String)> {
        self.function.iter().chain(self.functions.iter().flatten()).map(|function| split_function(function))
    }

    fn loads_something(&self) -> bool {
        self.files.is_some()
            || self.source.is_some()
            || self.no_project_file.is_some()
            || LoadOptions { rte: None, ..self.load.clone() } != LoadOptions::default()
    }

    fn validate(&self, lane: &Lane) -> Result<()> {
        if self.files.is_some() && self.source.is_some() {
            return Err(Failure::argument("give `files` or `source`, not both"));
        }
        self.refuse_empty_lists()?;
        if self.targets().any(|(other, _)| other != *lane) {
            return Err(Failure::argument("`functions` must all be main's, or all one sandbox's"));
        }
        if self.shard.is_some() {
            refuse_given(&[("infer", self.infer == Some(true))], "a shard: write the inferred contracts first")?;
        }
        if self.level == Some(Level::Program) {
            let given = [
                ("function", self.targets().next().is_some()),
                ("infer", self.infer == Some(true)),
                ("want", !self.wants(Analysis::Eva) && !self.wants_only_runs()),
            ];
            refuse_given(&given, "level `program`, where Eva starts from `entry`")?;
        }
        if *lane != Lane::Main {
            refuse_given(
                &[("files, source or a load option", self.loads_something()), ("infer", self.infer.is_some())],
                "a sandbox",
            )?;
        }
        self.refuse_unused_settings()?;
        if self.wants_only_runs() {
            let given = [
                ("automaton", self.automaton.is_some()),
                ("--baseline or --shard", !self.gating.is_off() || self.shard.is_some()),
            ];
            refuse_given(&given, "a check by runs alone")?;
        }
        Ok(())
    }

    fn plan(&self, session: &Session, lane: &Lane) -> Result<Plan> {
        let workspace = session.workspace(lane)?;
        let rte = self.load.rte.unwrap_or(true);
        let wp = WpSettings {
            rte,
            plain: self.plain,
            ..WpSettings::for_verdict(self.timeout, self.provers.clone().unwrap_or_default())
        };
        let lib_entry = self.lib_entry.filter(|&unknown| unknown);
        if self.strict_leaks && self.level != Some(Level::Program) {
            return Err(Failure::argument("--strict-leaks needs --level program: only a whole run shows a leak"));
        }
        if lib_entry.is_some() && self.level == Some(Level::Program) {
            return Err(Failure::argument(
                "`lib_entry` does not go with level `program`, which starts the program: use `safety`",
            ));
        }
        let eva = EvaSettings {
            entry: self.entry.clone(),
            tuning: Tuning::new(self.precision, self.slevel),
            library_only: lib_entry.is_some(),
            ..EvaSettings::default()
        };
        let read = |file: &String| {
            Automaton::read(file).map_err(|why| Failure::argument(format!("`automaton`: cannot read {file}: {why}")))
        };
        Ok(Plan {
            level: self.level.unwrap_or_default(),
            functions: self.targets().map(|(_, name)| name).collect(),
            shard: self.shard,
            gating: self.gating,
            with_callees: true,
            wp: self.wants(Analysis::Wp).then_some(wp),
            eva: self.wants(Analysis::Eva).then_some(eva),
            runs: self
                .wants_only_runs()
                .then(|| RunSettings { entry: self.entry.clone(), provers: self.provers.clone().unwrap_or_default() }),
            strict_unsigned: self.strict_unsigned.unwrap_or(false),
            counterexamples: self.explain.unwrap_or(true),
            strict_leaks: self.strict_leaks,
            no_cross_check: self.no_cross_check,
            lib_entry,
            annotations: workspace.journal.entries.clone(),
            automaton: self.automaton.as_ref().map(read).transpose()?,
            cache: self.cache.unwrap_or_default(),
            ..Plan::default()
        })
    }
}
