//! How `check` is described to clients. `tools/tests.rs` holds this to the type of the arguments.

use super::run;
use crate::plan::Level;
use crate::tools::schema::{self, Schema};
use crate::tools::{Impact, Tool, typed};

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
