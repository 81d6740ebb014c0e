//! `list`: what the project holds.

use super::{Impact, Tool, refuse_given, sandbox, schema, split_function, typed};
use crate::evidence::conclusion::Status;
use crate::evidence::standing::{self, Shown, Standing};
use crate::facts::Place;
use crate::failure::Result;
use crate::plan::annotation::Entry;
use crate::session::{Step, load, with_session};
use crate::step::{self, Access, Lane};
use serde::{Deserialize, Serialize};

pub const TOOL: Tool = Tool {
    name: "list",
    description: "Lists one `kind` (required). `declarations` are bodiless functions, types and logic.",
    schema: || {
        schema::object()
            .field(
                "kind",
                schema::one_of(&["files", "functions", "globals", "declarations", "sandboxes", "conclusions"]),
            )
            .field("status", schema::one_of(&[&Status::WORDS[..], &["stale"]].concat()))
            .field("function", schema::string())
            .field("include_libc", schema::boolean())
    },
    impact: Impact::ReadOnly,
    long: true,
    start: |arguments| typed(arguments, run),
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Files,
    Functions,
    Globals,
    Declarations,
    Sandboxes,
    Conclusions,
}

#[derive(Debug, Deserialize)]
pub struct Args {
    pub kind: Kind,
    pub include_libc: Option<bool>,
    pub status: Option<String>,
    pub function: Option<String>,
}

/// A function, variable, type or logic definition.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Symbol {
    pub name: String,
    pub kind: String,
    #[serde(flatten)]
    pub place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signature: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub has_contract: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loops: Option<u32>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Listed {
    Files(Vec<String>),
    Functions(Vec<Symbol>),
    Globals(Vec<Symbol>),
    Declarations(Vec<Symbol>),
    Sandboxes(Vec<sandbox::Listed>),
    #[serde(untagged)]
    Conclusions {
        conclusions: Vec<Shown>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        corrupt: Vec<String>,
    },
    #[serde(untagged)]
    Conclusion {
        conclusion: Option<Box<Shown>>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        corrupt: Vec<String>,
    },
}

#[derive(Serialize)]
struct Request<'a> {
    kind: Kind,
    include_libc: bool,
    annotations: &'a [Entry],
}

fn symbols(kind: Kind, include_libc: bool, wrap: fn(Vec<Symbol>) -> Listed) -> Step<Listed> {
    load::ready(&Lane::Main, Access::Read).then(move |session, _| {
        let request = Request { kind, include_libc, annotations: &session.workspace(&Lane::Main)?.journal.entries };
        Ok(Step::ask(&Lane::Main, "symbols", &request).map(move |_, symbols| Ok(wrap(symbols))))
    })
}

fn files(include_libc: bool) -> Step<Listed> {
    Step::enter(&Lane::Main, Access::Read).map(move |session, ()| {
        let project = session.project(&Lane::Main)?;
        let libc = project.libc_headers.keys().filter(|_| include_libc).map(|name| format!("<{name}>"));
        Ok(Listed::Files(project.sources.iter().map(|source| source.file.clone()).chain(libc).collect()))
    })
}

fn conclusions(status: Option<String>, function: Option<String>) -> Step<Listed> {
    standing::survey().map(move |_, survey| {
        let corrupt = survey.corrupt.clone();
        if let Some((_, name)) = function.as_deref().map(split_function) {
            if survey.standing(&name).is_none() {
                survey.project.require_function(&name)?;
            }
            return Ok(Listed::Conclusion {
                conclusion: survey.standing(&name).map(|found| found.shown(true).into()),
                corrupt,
            });
        }
        let is_wanted = |found: &&Standing| match status.as_deref() {
            None => true,
            Some("stale") => !found.is_fresh(),
            Some(word) => found.conclusion.status.word() == word,
        };
        Ok(Listed::Conclusions {
            conclusions: survey.standings.iter().filter(is_wanted).map(|found| found.shown(false)).collect(),
            corrupt,
        })
    })
}

pub fn run(args: Args) -> Result<Step<Listed>> {
    let of_conclusions = [("status", args.status.is_some()), ("function", args.function.is_some())];
    match args.kind {
        Kind::Conclusions => {
            refuse_given(&[("status", args.status.is_some() && args.function.is_some())], "one function's conclusion")?
        }
        _ => refuse_given(&of_conclusions, "any kind but conclusions")?,
    }
    refuse_given(
        &[("include_libc", args.include_libc.is_some() && matches!(args.kind, Kind::Sandboxes | Kind::Conclusions))],
        "this kind",
    )?;
    let include_libc = args.include_libc.unwrap_or(false);
    Ok(match args.kind {
        Kind::Files => files(include_libc),
        Kind::Functions => symbols(args.kind, include_libc, Listed::Functions),
        Kind::Globals => symbols(args.kind, include_libc, Listed::Globals),
        Kind::Declarations => symbols(args.kind, include_libc, Listed::Declarations),
        Kind::Sandboxes => with_session(|session| Ok(step::done(Listed::Sandboxes(sandbox::list(session))))),
        Kind::Conclusions => conclusions(args.status, args.function),
    })
}
