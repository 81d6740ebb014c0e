//! `check`: load, Eva and WP, and a verdict.

mod stages;

pub use stages::run;

use super::schema::{self, Schema};
use super::{Impact, Tool, refuse_given, split_function, typed};
use crate::failure::{Failure, Result};
use crate::paths;
use crate::plan::{Automaton, CacheMode, EvaSettings, Level, Plan, Tuning, WpSettings};
use crate::report::check::Detail;
use crate::session::Session;
use crate::session::options::LoadOptions;
use crate::step::Lane;
use serde::{Deserialize, Serialize};

pub const TOOL: Tool = Tool {
    name: "check",
    description: "Start here. Loads `files` (or `source` text; with neither, the loaded project) and runs Eva and WP. \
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
        .field("entry", schema::string().about("Eva's entry point; default main"))
        .field("want", schema::list(schema::one_of(&["eva", "wp"])).or_string())
        .field("detail", schema::one_of(&["summary", "full"]))
        .load_options()
        .field("timeout", schema::seconds().about("Seconds for each goal and prover; default 5"))
        .field("provers", schema::strings())
        .field("cache", schema::string().about("None, Update (default), Replay, Rebuild, Offline or Cleanup"))
        .field("precision", schema::integer(-1).with("maximum", 11))
        .field("slevel", schema::integer(0).with("maximum", 1_000_000))
        .field("strict_unsigned", schema::boolean().about("Also check unsigned wrap-around"))
        .field("automaton", schema::string().about("An Aorai .ya file that the program must follow"))
        .field("infer", schema::boolean().about("First infer missing annotations; changes nothing"))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Analysis {
    Eva,
    Wp,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "`want` is \"eva\", \"wp\" or a list of them")]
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
    pub entry: Option<String>,
    pub want: Option<Want>,
    pub detail: Option<Detail>,
    #[serde(flatten)]
    pub load: LoadOptions,
    pub timeout: Option<f64>,
    pub provers: Option<Vec<String>>,
    pub cache: Option<CacheMode>,
    /// Only the command line sets it.
    #[serde(skip)]
    pub plain: bool,
    pub precision: Option<i32>,
    pub slevel: Option<u32>,
    pub strict_unsigned: Option<bool>,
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

    fn loads_something(&self) -> bool {
        self.files.is_some()
            || self.source.is_some()
            || LoadOptions { rte: None, ..self.load.clone() } != LoadOptions::default()
    }

    fn validate(&self, lane: &Lane) -> Result<()> {
        if self.files.is_some() && self.source.is_some() {
            return Err(Failure::argument("give `files` or `source`, not both"));
        }
        if !self.wants(Analysis::Eva) && !self.wants(Analysis::Wp) {
            return Err(Failure::argument("`want` is empty"));
        }
        if self.provers.as_ref().is_some_and(Vec::is_empty) {
            return Err(Failure::argument("`provers` is empty"));
        }
        if self.level == Some(Level::Program) {
            let given = [
                ("function", self.function.is_some()),
                ("infer", self.infer == Some(true)),
                ("want", !self.wants(Analysis::Eva)),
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
                ("entry", self.entry.is_some()),
                ("precision", self.precision.is_some()),
                ("slevel", self.slevel.is_some()),
            ];
            refuse_given(&given, "a check without Eva")?;
        }
        if !self.wants(Analysis::Wp) {
            refuse_given(
                &[("provers", self.provers.is_some()), ("plain", self.plain), ("infer", self.infer == Some(true))],
                "a check without WP",
            )?;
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
        let eva = EvaSettings {
            entry: self.entry.clone(),
            tuning: Tuning::new(self.precision, self.slevel),
            ..EvaSettings::default()
        };
        let read = |file: &String| -> Result<Automaton> {
            let text = std::fs::read_to_string(paths::absolute(file))
                .map_err(|error| Failure::argument(format!("`automaton`: cannot read {file}: {error}")))?;
            Ok(Automaton { file: paths::shown(file), text })
        };
        Ok(Plan {
            level: self.level.unwrap_or_default(),
            functions: self.function.iter().map(|function| split_function(function).1).collect(),
            with_callees: true,
            wp: self.wants(Analysis::Wp).then_some(wp),
            eva: self.wants(Analysis::Eva).then_some(eva),
            strict_unsigned: self.strict_unsigned.unwrap_or(false),
            counterexamples: true,
            annotations: workspace.journal.entries.clone(),
            automaton: self.automaton.as_ref().map(read).transpose()?,
            cache: self.cache.unwrap_or_default(),
            ..Plan::default()
        })
    }
}
