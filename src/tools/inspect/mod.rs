//! The tools that only look: `context` and `get_wp_goals`.

mod annotations;
pub mod context;
pub mod eva;
pub mod get_wp_goals;
mod investigation;
mod position;
mod query;
pub mod runs;
mod sequents;
mod since;
mod source;
pub mod views;

use super::split_function;
use crate::failure::{Failure, Result};
use crate::step::Lane;
use serde::Deserialize;

pub const TOOLS: &[super::Tool] = &[context::TOOL, get_wp_goals::TOOL];

/// One want, or a list of them.
#[derive(Debug, Clone, Deserialize)]
#[serde(untagged, expecting = "`want` is one of the names in the schema, or a list of them")]
pub enum Wants<W> {
    One(W),
    Many(Vec<W>),
}

impl<W: PartialEq> Wants<W> {
    fn has(&self, want: W) -> bool {
        self.all().contains(&want)
    }

    fn all(&self) -> &[W] {
        match self {
            Self::One(want) => std::slice::from_ref(want),
            Self::Many(wants) => wants,
        }
    }
}

/// The lane that a `function` argument selects, and the function's plain name.
fn subject(function: Option<&str>) -> (Lane, Option<String>) {
    function.map(split_function).map_or((Lane::Main, None), |(lane, name)| (lane, Some(name)))
}

/// A marker, or a goal's id: `function:kind:digest`, and for a goal its phase.
#[derive(Debug, Clone)]
struct Marker {
    text: String,
    /// A lemma and a global variable have none.
    function: Option<String>,
    is_clause: bool,
}

impl Marker {
    fn parse(argument: &str, text: &str) -> Result<Self> {
        let [function, kind, digest, ..] = text.split(':').collect::<Vec<_>>()[..] else {
            let message = format!("`{argument}`: {:?} is not a marker", crate::words::clip(text, 80));
            return Err(Failure::argument(message)
                .hint("Give an alarm's `marker`, a goal's `id`, or a marker that another call returned."));
        };
        Ok(Self {
            text: format!("{function}:{kind}:{digest}"),
            function: Some(function.to_owned()).filter(|name| !name.is_empty()),
            is_clause: !["stmt", "expr", "function", "variable"].contains(&kind),
        })
    }

    /// A `function` beside a marker only selects the sandbox, and must agree with it.
    fn require_in(&self, function: Option<&str>) -> Result<()> {
        match (self.function.as_deref(), function) {
            (Some(own), Some(named)) if own != named => {
                Err(Failure::argument(format!("`function` is {named}, and the marker {} is in {own}", self.text)))
            }
            _ => Ok(()),
        }
    }
}
