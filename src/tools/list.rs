//! `list`: what the project holds.

use super::schema;
use super::{Impact, Tool, typed};
use crate::facts::Place;
use crate::failure::Result;
use crate::session::journal::Entry;
use crate::session::load;
use crate::step::{self, Access, Lane, Step};
use serde::{Deserialize, Serialize};

pub const TOOL: Tool = Tool {
    name: "list",
    description: "Lists one `kind` (required). `declarations` are bodiless functions, types and logic.",
    schema: || {
        schema::object()
            .field("kind", schema::one_of(&["files", "functions", "globals", "declarations"]))
            .field("include_libc", schema::boolean())
    },
    impact: Impact::ReadOnly,
    long: false,
    start: |arguments| typed(arguments, run),
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Files,
    Functions,
    Globals,
    Declarations,
}

#[derive(Debug, Deserialize)]
pub struct Args {
    pub kind: Kind,
    pub include_libc: Option<bool>,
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
        Ok(step::ask(&Lane::Main, "symbols", &request).map(move |_, symbols| Ok(wrap(symbols))))
    })
}

fn files(include_libc: bool) -> Step<Listed> {
    step::enter(&Lane::Main, Access::Read).map(move |session, ()| {
        let project = session.project(&Lane::Main)?;
        let libc = project.libc_headers.keys().filter(|_| include_libc).map(|name| format!("<{name}>"));
        Ok(Listed::Files(project.sources.iter().map(|source| source.file.clone()).chain(libc).collect()))
    })
}

pub fn run(args: Args) -> Result<Step<Listed>> {
    let include_libc = args.include_libc.unwrap_or(false);
    Ok(match args.kind {
        Kind::Files => files(include_libc),
        Kind::Functions => symbols(args.kind, include_libc, Listed::Functions),
        Kind::Globals => symbols(args.kind, include_libc, Listed::Globals),
        Kind::Declarations => symbols(args.kind, include_libc, Listed::Declarations),
    })
}
