//! `context`: what the program says, and what Eva sees in it.

use super::eva::{self, Callers, Evaluated, Question};
use super::position::Position;
use super::query::{Answers, Query};
use super::runs::Runs;
use super::source::{self, Source};
use super::views::{self, Clause, word};
use super::{Marker, Wants, annotations, subject};
use crate::facts::Message;
use crate::failure::{Failure, Kind, Result};
use crate::report::check::notable;
use crate::session::project::Project;
use crate::session::{Session, Step, load};
use crate::step::{Access, Lane, done};
use crate::tools::{Impact, Tool, refuse_given, schema, typed};
use serde::{Deserialize, Serialize};

pub const TOOL: Tool = Tool {
    name: "context",
    description: "Reads the program; one key for each `want` (required). Most need `function`. cil_context has statement \
        ids and loops. marker_at: `file`, `line`. eva_value: `marker`, or `file`, `line` and `expr`.",
    schema: || {
        let wants = "function_ast cil_context contract_context logic_deps property_context rte_obligations \
            current_annotations write_effects loop_effects messages source symbol marker_at eva_value callgraph callers \
            call_chain";
        schema::object()
            .field("want", schema::list(schema::one_of(&wants.split(' ').collect::<Vec<_>>())).or_string())
            .field("function", schema::string().about("For symbol, any name"))
            .field("property_marker", schema::string())
            .field("output", schema::string().about("A new file for source"))
            .field("file", schema::string())
            .field("line", schema::integer(1))
            .field("column", schema::integer(0))
            .field("marker", schema::string())
            .field("expr", schema::string())
            .field("callstack", schema::integer(0))
            .field("direction", schema::one_of(&["callees", "callers"]))
            .field("max_depth", schema::integer(1).with("maximum", 20))
            .field("stop_at", schema::strings())
            .field("include_libc", schema::boolean())
    },
    impact: Impact::Session,
    long: true,
    start: |arguments| typed(arguments, run),
};

const DEFAULT_MAX_DEPTH: u32 = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Want {
    FunctionAst,
    CilContext,
    ContractContext,
    LogicDeps,
    PropertyContext,
    RteObligations,
    CurrentAnnotations,
    WriteEffects,
    LoopEffects,
    Messages,
    Source,
    Symbol,
    MarkerAt,
    EvaValue,
    Callgraph,
    Callers,
    CallChain,
}

impl Want {
    fn needs_function(self) -> bool {
        !self.points() && !matches!(self, Self::CurrentAnnotations | Self::Messages | Self::Source | Self::Callgraph)
    }

    /// Its subject is a marker or a place.
    fn points(self) -> bool {
        matches!(self, Self::PropertyContext | Self::MarkerAt | Self::EvaValue)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[default]
    Callees,
    Callers,
}

#[derive(Debug, Default, Deserialize)]
pub struct Args {
    pub want: Option<Wants<Want>>,
    pub function: Option<String>,
    pub property_marker: Option<String>,
    pub output: Option<String>,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub column: Option<usize>,
    pub marker: Option<String>,
    pub expr: Option<String>,
    pub callstack: Option<u32>,
    pub direction: Option<Direction>,
    pub max_depth: Option<u32>,
    pub stop_at: Option<Vec<String>>,
    pub include_libc: Option<bool>,
}

#[derive(Debug, Serialize)]
pub struct Context {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function_ast: Option<views::FunctionAst>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cil_context: Option<views::CilContext>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contract_context: Option<views::ContractContext>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub logic_deps: Option<views::LogicDeps>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub property_context: Option<views::PropertyContext>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rte_obligations: Option<Vec<Clause>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current_annotations: Option<Vec<Clause>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub write_effects: Option<views::WriteEffects>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loop_effects: Option<Vec<views::LoopEffects>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages: Option<Vec<Message>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbol: Option<views::Symbol>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marker_at: Option<views::MarkerAt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eva_value: Option<Evaluated>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub callgraph: Option<views::Callgraph>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub callers: Option<Callers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_chain: Option<views::CallChain>,
}

impl Args {
    fn wants(&self) -> &[Want] {
        self.want.as_ref().map_or(&[], Wants::all)
    }

    fn has(&self, want: Want) -> bool {
        self.want.as_ref().is_some_and(|wants| wants.has(want))
    }

    fn validate(&self) -> Result<()> {
        use Want::*;
        if self.wants().is_empty() {
            return Err(Failure::argument("`want` is required, and may not be empty"));
        }
        let unless = |wants: &[Want]| !wants.iter().any(|want| self.has(*want));
        let (by_marker, by_place) =
            (self.has(EvaValue) && self.marker.is_some(), self.has(EvaValue) && self.marker.is_none());
        let needs_place = self.has(MarkerAt) || by_place;
        let misplaced = [
            ("function", self.function.is_some() && self.wants().iter().all(|want| *want == Callgraph)),
            ("property_marker", self.property_marker.is_some() && unless(&[PropertyContext])),
            ("output", self.output.is_some() && unless(&[Source])),
            ("file", self.file.is_some() && !needs_place),
            ("line", self.line.is_some() && !needs_place),
            ("column", self.column.is_some() && unless(&[MarkerAt])),
            ("marker", self.marker.is_some() && unless(&[EvaValue])),
            ("expr", self.expr.is_some() && !by_place),
            ("callstack", self.callstack.is_some() && unless(&[EvaValue])),
            ("direction", self.direction.is_some() && unless(&[CallChain])),
            ("max_depth", self.max_depth.is_some() && unless(&[CallChain])),
            ("stop_at", self.stop_at.is_some() && unless(&[CallChain])),
            (
                "include_libc",
                self.include_libc.is_some() && unless(&[ContractContext, LogicDeps, Messages, Callgraph, CallChain]),
            ),
        ];
        let names = self.wants().iter().map(word).collect::<Vec<_>>().join(", ");
        refuse_given(&misplaced, &format!("the want {names}{}", if by_marker { " with `marker`" } else { "" }))?;
        let has_place = self.file.is_some() && self.line.is_some();
        let lacking = |want: &Want| match want {
            PropertyContext if self.property_marker.is_none() => Some("`property_marker`"),
            MarkerAt if !has_place => Some("`file` and `line`"),
            EvaValue if by_place && !(has_place && self.expr.is_some()) => {
                Some("`marker`, or `file`, `line` and `expr`")
            }
            want if want.needs_function() && self.function.is_none() => Some("`function`"),
            _ => None,
        };
        match self.wants().iter().find_map(|want| Some((word(want), lacking(want)?))) {
            Some((want, needed)) => Err(Failure::argument(format!("the want {want} needs {needed}"))),
            None => Ok(()),
        }
    }

    fn question(&self, project: &Project, runs: &Runs, position: Option<&Position>) -> Result<Question> {
        let asked = Question { callstack: self.callstack, ..Question::default() };
        let outside = |what: String| {
            Failure::new(Kind::NotFound, format!("{what} lies in no function's body, so Eva has no state there"))
                .hint("Give the `file` and `line` of a statement, and `expr`.")
        };
        match (&self.marker, position) {
            (Some(text), _) => {
                let marker = Marker::parse("marker", text)?;
                let function = marker.function.ok_or_else(|| outside(format!("the marker {text}")))?;
                Ok(Question { function, known: runs.clause(&marker.text), marker: Some(marker.text), ..asked })
            }
            (None, position) => {
                let place =
                    position.map(Position::place).ok_or_else(|| Failure::argument("`file` and `line` are missing"))?;
                let function = project.function_at(&place).ok_or_else(|| outside(place.to_string()))?.name.clone();
                Ok(Question { function, position: position.cloned(), expr: self.expr.clone(), ..asked })
            }
        }
    }

    /// Beside a marker or a place alone, `function` selects the sandbox and must agree with them.
    fn require_agreement(&self, named: Option<&str>, pointed: &[Option<&str>]) -> Result<()> {
        let is_only_selector = self.wants().iter().all(|want| want.points() || *want == Want::Callgraph);
        match named.zip(pointed.iter().flatten().find(|own| Some(**own) != named)).filter(|_| is_only_selector) {
            Some((named, own)) => {
                Err(Failure::argument(format!("`function` is {named}, and the marker or line is in {own}")))
            }
            None => Ok(()),
        }
    }
}

fn messages(project: &Project, runs: &Runs, function: Option<&str>, include_libc: bool) -> Result<Vec<Message>> {
    let within = function.map(|name| project.require_function(name)).transpose()?;
    let is_shown = |message: &&Message| {
        let holder = message.place.as_ref().and_then(|place| project.function_at(place));
        (include_libc || !message.libc)
            && within.is_none_or(|wanted| holder.is_some_and(|holder| holder.name == wanted.name))
    };
    let of_runs = runs.wp.iter().chain(&runs.eva).flat_map(|run| run.facts.messages());
    let all: Vec<Message> = project
        .messages
        .iter()
        .chain(of_runs)
        .filter(is_shown)
        .map(|message| Message { libc: false, ..message.clone() })
        .collect();
    Ok(notable(&all))
}

/// Adds to the plug-in's answers what the journal and the last runs know.
fn complete(
    session: &Session,
    lane: &Lane,
    args: &Args,
    function: Option<&str>,
    mut answers: Answers,
) -> Result<Context> {
    let (runs, project, journal) =
        (Runs::of(session, lane)?, session.project(lane)?, &session.workspace(lane)?.journal.entries);
    runs.add_statuses(answers.rte_obligations.iter_mut().flatten());
    runs.add_statuses(answers.contract_context.iter_mut().flat_map(|context| &mut context.contract));
    if let Some(context) = &mut answers.property_context {
        let marker = context.property.marker.clone().unwrap_or_default();
        context.property.function = Marker::parse("property_marker", &marker)?.function;
        context.goals = runs.goals_of(&marker);
        runs.add_statuses([&mut context.property]);
    }
    let source = |text: String| match &args.output {
        Some(output) => source::write(&source::destination(session, output)?, &text),
        None => Ok(Source::Text(text)),
    };
    let include_libc = args.include_libc.unwrap_or(false);
    Ok(Context {
        function_ast: answers.function_ast,
        cil_context: answers.cil_context,
        contract_context: answers.contract_context,
        logic_deps: answers.logic_deps,
        property_context: answers.property_context,
        rte_obligations: answers.rte_obligations,
        current_annotations: answers
            .current_annotations
            .map(|found| annotations::merge(found, journal, function, &runs)),
        write_effects: answers.write_effects,
        loop_effects: answers.loop_effects,
        messages: args.has(Want::Messages).then(|| messages(&project, &runs, function, include_libc)).transpose()?,
        source: answers.source.map(source).transpose()?,
        symbol: answers.symbol,
        marker_at: answers.marker_at,
        eva_value: None,
        callgraph: answers.callgraph,
        callers: None,
        call_chain: answers.call_chain,
    })
}

fn gather(session: &Session, lane: Lane, function: Option<String>, args: Args) -> Result<Step<Context>> {
    let (runs, project) = (Runs::of(session, &lane)?, session.project(&lane)?);
    let place = args
        .file
        .as_ref()
        .zip(args.line)
        .map(|(file, line)| Position::new(&project, file, line, args.column))
        .transpose()?;
    let property = args.property_marker.as_deref().map(|text| Marker::parse("property_marker", text)).transpose()?;
    let question = args.has(Want::EvaValue).then(|| args.question(&project, &runs, place.as_ref())).transpose()?;
    let pointed = [
        property.as_ref().and_then(|marker| marker.function.as_deref()),
        question.as_ref().map(|question| question.function.as_str()),
        place.as_ref().and_then(|position| project.function_at(&position.place())).map(|holder| holder.name.as_str()),
    ];
    args.require_agreement(function.as_deref(), &pointed)?;
    // A file, and a sandbox's source, must stand alone.
    let focus = &session.workspace(&lane)?.focus;
    let extract = match &function {
        Some(name) if focus.contains(name) => focus.clone(),
        Some(name) if args.output.is_some() => vec![name.clone()],
        _ => Vec::new(),
    };
    let is_plain = |want: &&Want| !matches!(want, Want::Messages | Want::EvaValue);
    let mut wants: Vec<Want> = args.wants().iter().filter(is_plain).copied().collect();
    wants.sort_by_key(|want| *want as u8);
    wants.dedup();
    let query = Query {
        wants,
        function: function.clone(),
        include_libc: args.include_libc.unwrap_or(false),
        known: property.as_ref().and_then(|marker| runs.clause(&marker.text)),
        marker: property.map(|marker| marker.text),
        place,
        extract,
        direction: args.direction.unwrap_or_default(),
        max_depth: args.max_depth.unwrap_or(DEFAULT_MAX_DEPTH),
        stop_at: args.stop_at.clone().unwrap_or_default(),
    };
    Ok(query.ask(session, &lane)?.then(move |_, mut answers| {
        let callers = match answers.callers.take().zip(function.clone()) {
            Some((named, function)) => eva::callers(&lane, function, named).map(|_, callers| Ok(Some(callers))),
            None => done(None),
        };
        let values =
            question.map_or(done(None), |question| eva::values(&lane, question).map(|_, found| Ok(Some(found))));
        Ok(callers.then(move |_, callers| {
            Ok(values.map(move |session, eva_value| {
                Ok(Context { callers, eva_value, ..complete(session, &lane, &args, function.as_deref(), answers)? })
            }))
        }))
    }))
}

pub fn run(args: Args) -> Result<Step<Context>> {
    args.validate()?;
    let (lane, function) = subject(args.function.as_deref());
    let access = if args.has(Want::EvaValue) || args.has(Want::Callers) { Access::Analyse } else { Access::Read };
    Ok(load::ready(&lane, access).then(move |session, _| gather(session, lane, function, args)))
}
