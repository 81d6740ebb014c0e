//! The result of `check`.

use super::functions::{self, Function};
use super::goal::{Counts, Goal};
use crate::evidence::baseline::Comparison;
use crate::facts::{Facts, Message};
use crate::judgement::Judgement;
use crate::plan::{Level, Plan, Tuning};
use crate::present::obligations::{self, Obligation};
use crate::present::{Assumption, CrossCheck, Entry};
use crate::session::analysis::Run;
use crate::session::journal::Refit;
use crate::session::project::{LoadFailure, Project};
use crate::session::receipt::Receipt;
use crate::session::target::Target;
use crate::step::{Json, to_json};
use crate::toolchain::provers::Refused;
use crate::verdict::properties::Property;
use crate::verdict::{self, Alarm, AlarmStatus, Code, InferredPrecondition, Verdict};
use crate::words;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

pub const SCHEMA: &str = "frama-c-mcp.check.v2";
const FIRST_FEW: usize = 3;
const FIRST_MESSAGES: usize = 5;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    #[default]
    Summary,
    Full,
}

/// A call that can be sent as it stands.
#[derive(Debug, Clone, Serialize)]
pub struct NextCall {
    pub tool: &'static str,
    pub args: Json,
    pub reason: String,
}

impl NextCall {
    pub fn new(tool: &'static str, args: &impl Serialize, reason: impl Into<String>) -> Self {
        Self { tool, args: to_json(args), reason: reason.into() }
    }
}

#[derive(Debug, Serialize)]
pub struct Reload {
    pub files: Vec<String>,
    pub functions: usize,
    /// Changed on disk since the last load, and read again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changed_sources: Vec<String>,
    #[serde(skip_serializing_if = "Refit::is_empty")]
    pub annotations: Refit,
}

#[derive(Debug, Serialize)]
pub struct Eva {
    /// The program's entry point, if it has one.
    pub entry: Option<String>,
    pub library_entries: usize,
    pub functions_entered: usize,
    /// At level `program`: the settings that won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tuning: Option<Tuning>,
}

#[derive(Debug, Serialize)]
pub struct Wp {
    pub model: String,
    pub provers: Vec<String>,
    pub timeout: f64,
    pub functions: usize,
    pub smoke_tests: usize,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Listing<Summary, Item> {
    Summary {
        #[serde(flatten)]
        counts: Summary,
        /// The first few open ones.
        entries: Vec<Item>,
        omitted: usize,
    },
    All(Vec<Item>),
}

impl<Summary, Item> Listing<Summary, Item> {
    fn new(detail: Detail, counts: Summary, mut items: Vec<Item>, is_open: impl Fn(&Item) -> bool) -> Self {
        if detail == Detail::Full {
            return Self::All(items);
        }
        items.retain(is_open);
        let omitted = items.len().saturating_sub(FIRST_FEW);
        items.truncate(FIRST_FEW);
        Self::Summary { counts, entries: items, omitted }
    }
}

#[derive(Debug, Serialize)]
pub struct AlarmCounts {
    pub total: usize,
    pub discharged_by_wp: usize,
    pub open: usize,
    pub open_by_kind: BTreeMap<String, usize>,
}

impl AlarmCounts {
    pub fn of(alarms: &[Alarm]) -> Self {
        let mut open_by_kind = BTreeMap::new();
        for alarm in alarms.iter().filter(|alarm| alarm.status != AlarmStatus::Valid) {
            *open_by_kind.entry(alarm.kind.to_string()).or_default() += 1;
        }
        let open = open_by_kind.values().sum();
        Self { total: alarms.len(), discharged_by_wp: alarms.len() - open, open, open_by_kind }
    }
}

#[derive(Debug, Serialize)]
pub struct GoalCounts {
    #[serde(flatten)]
    pub counts: Counts,
    pub from_cache: usize,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum ReceiptView {
    Head {
        schema: String,
        sha256: String,
        result_sha256: String,
        verdict: Verdict,
        /// Where the whole receipt is kept.
        path: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        not_stored: Option<String>,
    },
    Whole(Rc<Receipt>),
}

impl ReceiptView {
    pub fn new(run: &Run, detail: Detail) -> Self {
        let receipt = &run.receipt;
        match detail {
            Detail::Full => Self::Whole(Rc::clone(receipt)),
            Detail::Summary => Self::Head {
                schema: receipt.schema.clone(),
                sha256: receipt.sha256.clone(),
                result_sha256: receipt.result_sha256.clone(),
                verdict: receipt.verdict,
                path: run.stored.clone().ok(),
                not_stored: run.stored.clone().err().map(|failure| failure.message),
            },
        }
    }
}

/// Frama-C's warnings on the user's code, each once.
pub fn notable<'a>(messages: impl IntoIterator<Item = &'a Message>) -> Vec<Message> {
    let mut kept: Vec<Message> = Vec::new();
    for message in messages.into_iter().filter(|message| !verdict::is_noise(message)) {
        let message = Message { text: words::clip(&words::one_line(&message.text), 300), ..message.clone() };
        if !kept.contains(&message) {
            kept.push(message);
        }
    }
    kept
}

#[derive(Debug, Serialize)]
pub struct CheckResult {
    pub schema: &'static str,
    pub verdict: Verdict,
    pub level: Level,
    pub project: Option<String>,
    /// The one that applied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project_file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<String>,
    pub incomplete: Vec<Entry>,
    /// With a baseline: the entries that it does not hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new: Option<Vec<Entry>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Comparison>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unfinished: Vec<String>,
    /// The functions whose bodies `exclude` left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub excluded: Vec<String>,
    pub functions: Vec<Function>,
    pub justified: Vec<Entry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Entry>,
    /// At level `program`: the functions that no execution enters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unreached: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unused_justifications: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cross_check: Option<CrossCheck>,
    /// At level `program`: a run of every execution discharged what the analyses left.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub exhaustive: bool,
    pub assumptions: Vec<Assumption>,
    pub not_checked: Vec<String>,
    /// Other files can call these helpers, which are proved only for the calls that meet them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inferred_preconditions: Vec<InferredPrecondition>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refused_provers: Vec<Refused>,
    pub properties: Vec<Property>,
    /// With `infer`: what was inferred, and what was not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inferred: Option<Json>,
    pub detail: Detail,
    pub reload: Option<Reload>,
    pub eva: Option<Eva>,
    pub eva_alarms: Option<Listing<AlarmCounts, Alarm>>,
    pub wp: Option<Wp>,
    pub wp_goals: Option<Listing<GoalCounts, Goal>>,
    /// With `detail: "full"`: each one, and what discharged it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obligations: Option<Vec<Obligation>>,
    pub messages: Vec<Message>,
    pub messages_truncated: bool,
    pub recommended_next_call: NextCall,
    pub temporary_source_dir: Option<String>,
    pub proof_receipt: Option<ReceiptView>,
    /// All that the other views show; absent when the analyses did not end.
    #[serde(skip)]
    pub run: Option<Rc<Run>>,
}

impl CheckResult {
    /// A result with no analysis behind it.
    pub fn without_analysis(entry: Entry, detail: Detail, next: NextCall) -> Self {
        Self {
            schema: SCHEMA,
            verdict: Verdict::Incomplete,
            level: Level::Full,
            notes: Vec::new(),
            unreached: None,
            project: None,
            project_file: None,
            target: None,
            job: None,
            incomplete: vec![entry],
            new: None,
            baseline: None,
            unfinished: Vec::new(),
            excluded: Vec::new(),
            functions: Vec::new(),
            justified: Vec::new(),
            unused_justifications: Vec::new(),
            cross_check: None,
            exhaustive: false,
            assumptions: Vec::new(),
            not_checked: Vec::new(),
            inferred_preconditions: Vec::new(),
            refused_provers: Vec::new(),
            properties: Vec::new(),
            inferred: None,
            detail,
            reload: None,
            eva: None,
            eva_alarms: None,
            wp: None,
            wp_goals: None,
            obligations: None,
            messages: Vec::new(),
            messages_truncated: false,
            recommended_next_call: next,
            temporary_source_dir: None,
            proof_receipt: None,
            run: None,
        }
    }

    pub fn load_failed(failure: &LoadFailure, detail: Detail, next: NextCall) -> Self {
        let mut result = Self::without_analysis(super::load_failure::entry(failure), detail, next);
        result.set_messages(notable(&failure.messages));
        result
    }

    fn set_messages(&mut self, mut messages: Vec<Message>) {
        self.messages_truncated = self.detail == Detail::Summary && messages.len() > FIRST_MESSAGES;
        if self.messages_truncated {
            messages.truncate(FIRST_MESSAGES);
        }
        self.messages = messages;
    }

    pub fn new(
        project: &Project,
        plan: &Plan,
        facts: &Facts,
        judgement: Judgement,
        detail: Detail,
        next: NextCall,
    ) -> Self {
        let goals = Goal::all(facts);
        let counts = GoalCounts {
            counts: Counts::of(goals.iter().map(|goal| goal.status)),
            from_cache: goals.iter().filter(|goal| goal.from_cache).count(),
        };
        let wp = plan.wp.as_ref().filter(|_| facts.scope.is_some()).map(|wp| Wp {
            model: wp.model.clone(),
            provers: wp.provers.clone(),
            timeout: wp.timeout_ms as f64 / 1000.0,
            functions: facts.proofs.iter().filter(|proof| proof.function.is_some()).count(),
            smoke_tests: facts.proofs.iter().map(|proof| proof.probes.len()).sum(),
        });
        let eva = facts.eva.iter().any(|run| run.error.is_none()).then(|| Eva {
            entry: facts.eva.iter().find(|run| !run.library).map(|run| run.entry.clone()),
            tuning: facts.program.as_ref().map(|program| program.tuning.clone()),
            library_entries: facts.eva.iter().filter(|run| run.library).count(),
            functions_entered: facts
                .eva
                .iter()
                .flat_map(|run| &run.reached)
                .collect::<std::collections::BTreeSet<_>>()
                .len(),
        });
        let (verdict, alarm_counts) = (judgement.verdict(), AlarmCounts::of(&judgement.alarms));
        let incomplete = crate::present::folding::shown(plan, facts, &judgement.for_reader());
        let mut result = Self {
            verdict,
            level: plan.level,
            functions: functions::list(facts, &judgement),
            obligations: (detail == Detail::Full)
                .then(|| obligations::list(facts, &judgement.alarms, judgement.is_exhausted)),
            unfinished: judgement.unfinished,
            excluded: project.excluded.clone(),
            notes: judgement.notes,
            unreached: facts.program.as_ref().and(facts.scope.as_ref()).map(|scope| {
                let names = project.functions.iter().map(|function| function.name.clone());
                names.filter(|name| scope.function(name).is_none()).collect()
            }),
            project: Some(project.handle.clone()),
            project_file: project.spec.project_file.clone(),
            target: Some(project.target.clone()),
            incomplete,
            justified: judgement.justified,
            unused_justifications: judgement.unused_justifications,
            cross_check: judgement.cross_check.filter(|_| verdict.passes()),
            exhaustive: judgement.is_exhausted,
            assumptions: judgement.assumptions,
            not_checked: judgement.not_checked,
            inferred_preconditions: judgement.inferred_preconditions,
            properties: judgement.properties,
            reload: Some(Reload {
                files: project.files.clone(),
                functions: project.functions.len(),
                changed_sources: Vec::new(),
                annotations: Refit::default(),
            }),
            eva_alarms: eva.is_some().then(|| {
                Listing::new(detail, alarm_counts, judgement.alarms, |alarm| alarm.status != AlarmStatus::Valid)
            }),
            eva,
            wp_goals: wp.is_some().then(|| Listing::new(detail, counts, goals, Goal::is_open)),
            wp,
            ..Self::without_analysis(Entry::new(Code::NothingToCheck, ""), detail, next)
        };
        result.set_messages(notable(project.messages.iter().chain(facts.messages())));
        result
    }

    /// What a report lists as problems. In a gate each stands alone, and the new ones come first.
    pub fn problems(&self) -> Vec<Entry> {
        let Some(new) = &self.new else { return self.incomplete.clone() };
        let mut known = crate::present::folding::unfold(&self.incomplete);
        known.retain(|entry| !self.is_new(entry));
        [new.clone(), known].concat()
    }

    pub fn is_new(&self, entry: &Entry) -> bool {
        self.new.iter().flatten().any(|new| new.key == entry.key)
    }

    pub fn of_run(run: &Rc<Run>, detail: Detail, next: NextCall) -> Self {
        let result = Self::new(&run.project, &run.plan, &run.facts, run.judgement.clone(), detail, next);
        Self { proof_receipt: Some(ReceiptView::new(run, detail)), run: Some(Rc::clone(run)), ..result }
    }
}
