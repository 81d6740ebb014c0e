//! `run_eva`: the Eva half of `check`, with no verdict.

use crate::evidence::record;
use crate::facts::Message;
use crate::failure::Result;
use crate::plan::{EvaSettings, Plan};
use crate::report::check::notable;
use crate::session::analysis::{Live, Run};
use crate::session::{Step, change, load};
use crate::step::{Access, Lane, done};
use crate::tools::inspect::eva::Start;
use crate::tools::inspect::runs::{AlarmCounts, faults};
use crate::tools::inspect::views::Clause;
use crate::tools::{Impact, Tool, schema, typed};
use crate::verdict::Alarm;
use serde::{Deserialize, Serialize};

pub const TOOL: Tool = Tool {
    name: "run_eva",
    description: "Looks for runtime errors with Eva, from `main_function` (default main), then from each function that \
        it does not reach.",
    schema: || {
        schema::object()
            .field("precision", schema::integer(-1).with("maximum", 11))
            .field("main_function", schema::string())
            .field("slevel", schema::integer(0).with("maximum", 1_000_000))
    },
    impact: Impact::Session,
    long: true,
    start: |arguments| typed(arguments, run),
};

const ALARMS_SHOWN: usize = 10;

#[derive(Deserialize)]
struct Args {
    precision: Option<i32>,
    main_function: Option<String>,
    slevel: Option<u32>,
}

#[derive(Serialize)]
struct Analysed {
    /// False when `errors` says why some of the program was not analysed.
    computed: bool,
    entry_points: Vec<Start>,
    alarm_counts: AlarmCounts,
    /// The first few; get_eva_alarms has all.
    alarms: Vec<Alarm>,
    /// The user's clauses that Eva finds false from a real entry point.
    refuted: Vec<Clause>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    messages: Vec<Message>,
}

impl Analysed {
    fn of(run: &Run) -> Self {
        let (errors, starts) = (faults(run), &run.facts.eva);
        let refuted = starts.iter().filter(|eva| !eva.library).flat_map(|eva| &eva.invalid);
        Self {
            computed: errors.is_empty(),
            entry_points: starts.iter().map(|eva| Start { entry: eva.entry.clone(), library: eva.library }).collect(),
            alarm_counts: AlarmCounts::of(&run.judgement.alarms),
            alarms: run.judgement.alarms.iter().take(ALARMS_SHOWN).cloned().collect(),
            refuted: refuted
                .map(|found| Clause { function: Some(found.function.clone()), ..Clause::from(&found.clause) })
                .collect(),
            errors,
            messages: notable(run.facts.messages()),
        }
    }
}

fn run(Args { precision, main_function: entry, slevel }: Args) -> Result<Step<Analysed>> {
    Ok(load::ready(&Lane::Main, Access::Analyse).then(move |_, project| {
        entry.iter().try_for_each(|entry| project.require_function(entry).map(drop))?;
        let eva = EvaSettings { entry, tuning: crate::plan::Tuning::new(precision, slevel), ..EvaSettings::default() };
        let plan = Plan { with_callees: true, eva: Some(eva), ..Plan::default() };
        Ok(record::run(&Lane::Main, plan, Live::default())
            .then(|_, run| Ok(change::remember(&Lane::Main, &run).and(done(Analysed::of(&run))))))
    }))
}
