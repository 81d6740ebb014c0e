//! `check`: load, Eva and WP, and a verdict.

mod stages;

pub use stages::{run, write_source};

use super::project_file::ProjectFile;
use super::schema::{self, Schema};
use super::{Impact, Tool, refuse_given, split_function, typed};
use crate::failure::{Failure, Result};
use crate::plan::{Automaton, CacheMode, EvaSettings, Gating, Level, Plan, RunSettings, Shard, Tuning, WpSettings};
use crate::report::check::Detail;
use crate::session::Session;
use crate::session::options::LoadOptions;
use crate::step::Lane;
use serde::{Deserialize, Serialize};

pub const TOOL: Tool = Tool {
    name: "check",
    description: "Start here. Loads `files` (or `source` text; with neither, the loaded project or frama-c-mcp.json) and runs Eva and WP. \
        `proved`: every function in scope terminates, has no runtime error and meets its contract. Otherwise each \
        `incomplete` entry has a place and a hint.",
    schema,
    impact: Impact::Session,
    long: true,
    start: |arguments| typed(arguments, run),
};

fn schema() -> Schema {
    schema::object()
        .field("files", schema::strings())
        .field("source", schema::string())
        .field("level", schema::one_of(&Level::WORDS).about("program: no runtime error from `entry`, with no annotations; safety: none for any allowed input; full (default)"))
        .field("function", schema::string().about("Check only this, with its callees"))
        .field("functions", schema::strings())
        .field("entry", schema::string().about("Eva's entry point; default main"))
        .field("want", schema::list(schema::one_of(&["eva", "wp", "runs"])).or_string())
        .field("detail", schema::one_of(&["summary", "full"]))
        .load_options()
        .field("timeout", schema::seconds().about("Seconds for each goal and prover; default 5"))
        .field("deadline", schema::seconds().about("Seconds until it stops, with what is known"))
        .field("provers", schema::strings())
        .field("cache", schema::string().about("None, Update (default), Replay, Rebuild, Offline or Cleanup"))
        .field("precision", schema::integer(-1).with("maximum", 11))
        .field("slevel", schema::integer(0).with("maximum", 1_000_000))
        .field("strict_unsigned", schema::boolean().about("Also check unsigned wrap-around"))
        .field("explain", schema::boolean().about("false: seek no witness or fix, and list every entry"))
        .field("lib_entry", schema::boolean().about("Globals start unknown in main too"))
        .field("automaton", schema::string().about("An Aorai .ya file that the program must follow"))
        .field("infer", schema::boolean().about("First infer missing annotations; changes nothing"))
}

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
    fn wants(&self, analysis: Analysis) -> bool {
        match &self.want {
            None => true,
            Some(Want::One(one)) => *one == analysis,
            Some(Want::Many(many)) => many.contains(&analysis),
        }
    }

    fn wants_only_runs(&self) -> bool {
        self.wants(Analysis::Runs) && !self.wants(Analysis::Eva) && !self.wants(Analysis::Wp)
    }

    fn targets(&self) -> impl Iterator<Item = (Lane, String)> {
        self.function.iter().chain(self.functions.iter().flatten()).map(|function| split_function(function))
    }

    /// The file's settings, where the arguments are silent and leave them a meaning.
    fn with_defaults(self, file: &ProjectFile) -> Self {
        let (eva, wp) = (self.wants(Analysis::Eva), self.wants(Analysis::Wp));
        let starts_runs = self.wants_only_runs() && self.level.or(file.level) == Some(Level::Program);
        Self {
            level: self.level.or(file.level),
            entry: self.entry.or(file.entry.clone().filter(|_| eva || starts_runs)),
            precision: self.precision.or(file.precision.filter(|_| eva)),
            slevel: self.slevel.or(file.slevel.filter(|_| eva)),
            timeout: self.timeout.or(file.timeout),
            provers: self.provers.or(file.provers.clone().filter(|_| wp)),
            strict_unsigned: self.strict_unsigned.or(file.strict_unsigned),
            ..self
        }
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
        if ![Analysis::Eva, Analysis::Wp, Analysis::Runs].into_iter().any(|analysis| self.wants(analysis)) {
            return Err(Failure::argument("`want` is empty"));
        }
        if self.provers.as_ref().is_some_and(Vec::is_empty) {
            return Err(Failure::argument("`provers` is empty"));
        }
        if self.functions.as_ref().is_some_and(Vec::is_empty) {
            return Err(Failure::argument("`functions` is empty"));
        }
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
        if !self.wants(Analysis::Eva) {
            let given = [
                ("entry", self.entry.is_some() && self.level != Some(Level::Program)),
                ("precision", self.precision.is_some()),
                ("slevel", self.slevel.is_some()),
            ];
            refuse_given(&given, "a check without Eva")?;
        }
        if !self.wants(Analysis::Wp) {
            refuse_given(
                &[
                    ("provers", self.provers.is_some() && !self.wants_only_runs()),
                    ("plain", self.plain),
                    ("infer", self.infer == Some(true)),
                ],
                "a check without WP",
            )?;
        }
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
