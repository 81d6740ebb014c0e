//! The fifteen-tool interface, as thin views of the same code.

mod plan;
mod run_eva;

use super::inspect::Wants;
use super::inspect::context::{self, Context, Want};
use super::inspect::get_wp_goals::{self, Depth, Results};
use super::schema::{self, Schema};
use super::{Impact, Start, Tool, reload_project, run_wp, typed};
use crate::failure::Result;
use crate::session::Step;
use serde::Deserialize;

/// A tool that only looks. One that is `long` may have to wait for Eva.
const fn view(name: &'static str, description: &'static str, schema: fn() -> Schema, start: Start) -> Tool {
    Tool { name, description, schema, impact: Impact::ReadOnly, long: false, start }
}

const fn long(tool: Tool) -> Tool {
    Tool { long: true, ..tool }
}

fn one_string(name: &str) -> Schema {
    schema::object().field(name, schema::string())
}

pub const TOOLS: &[Tool] = &[
    Tool {
        description: "Parses `files` (default: the current ones). Call it first, and after each edit.",
        ..reload_project::TOOL
    },
    run_eva::TOOL,
    Tool {
        description: "Runs WP on `functions` (default: all), with runtime-error guards. Gives the open goals, and `findings` \
            that the proofs rest on.",
        schema: || {
            schema::object()
                .field("functions", schema::strings())
                .field("prover", schema::string().about("Such as Z3 or Why3:Z3; default all that are installed"))
                .field("timeout", schema::seconds())
        },
        ..run_wp::TOOL
    },
    view("get_verification_status", "Counts WP's goals and Eva's alarms by status.", schema::object, |arguments| {
        typed(arguments, |args| results(get_wp_goals::Want::Counts, args))
    }),
    view(
        "get_eva_alarms",
        "The alarms of the last run_eva, each with its `marker`.",
        || {
            one_string("function")
                .field("alarm_kind", schema::string().about("Such as index_bound, mem_access or division_by_zero"))
                .field("status", schema::string().about("unproved, unknown or invalid"))
        },
        |arguments| typed(arguments, |args| results(get_wp_goals::Want::Alarms, args)),
    ),
    long(view(
        "get_eva_value",
        "Eva's values at `marker` (required): an alarm's, or a statement's from get_function_info.",
        || one_string("marker").field("callstack", schema::integer(0)),
        |arguments| typed(arguments, get_eva_value),
    )),
    view(
        "get_wp_goals",
        "The goals of the last run_wp.",
        || {
            one_string("function")
                .field("status", schema::string().about("unproved, valid, unknown, timeout or failed"))
        },
        |arguments| typed(arguments, |args| results(get_wp_goals::Want::Goals, args)),
    ),
    view(
        "get_current_annotations",
        "The ACSL clauses of `function` (required), with WP's last status.",
        || one_string("function"),
        |arguments| typed(arguments, |Function { function }| about(function, &[Want::CurrentAnnotations])),
    ),
    view(
        "get_function_info",
        "The place, signature, callers, callees, contract and statements of `function_name` (required).",
        || one_string("function_name"),
        |arguments| {
            typed(arguments, |FunctionName { function_name }| about(function_name, &[Want::Symbol, Want::FunctionAst]))
        },
    ),
    view("get_callgraph", "The program's functions and the calls between them.", schema::object, |arguments| {
        typed(arguments, |args| read(&[Want::Callgraph], args))
    }),
    long(view(
        "find_callers",
        "The calls that Eva sees to `function` (required), those through pointers included.",
        || one_string("function"),
        |arguments| typed(arguments, |Function { function }| about(function, &[Want::Callers])),
    )),
    view(
        "trace_call_chain",
        "Follows calls from `function` (required) to its callees or its callers.",
        || {
            one_string("function")
                .field("direction", schema::one_of(&["callees", "callers"]))
                .field("max_depth", schema::integer(1).with("maximum", 20).about("Default 5"))
                .field("stop_at", schema::strings())
        },
        |arguments| typed(arguments, |args| read(&[Want::CallChain], args)),
    ),
    view(
        "lookup_symbol",
        "The function, global variable, type or logic definition of this `name` (required).",
        || one_string("name"),
        |arguments| typed(arguments, |Name { name }| about(name, &[Want::Symbol])),
    ),
    long(view(
        "investigate_alarm",
        "Explains an alarm or a goal with Eva's values in each call stack. `property_key` (required) is an alarm's \
        `marker` or a goal's `id`.",
        || one_string("property_key").field("depth", schema::one_of(&["quick", "normal", "deep"])),
        |arguments| typed(arguments, investigate_alarm),
    )),
    plan::TOOL,
];

#[derive(Deserialize)]
struct Function {
    function: String,
}

#[derive(Deserialize)]
struct FunctionName {
    function_name: String,
}

#[derive(Deserialize)]
struct Name {
    name: String,
}

#[derive(Deserialize)]
struct Point {
    marker: String,
    callstack: Option<u32>,
}

#[derive(Deserialize)]
struct Property {
    property_key: String,
    depth: Option<Depth>,
}

fn read(wants: &[Want], args: context::Args) -> Result<Step<Context>> {
    context::run(context::Args { want: Some(Wants::Many(wants.to_vec())), ..args })
}

fn about(function: String, wants: &[Want]) -> Result<Step<Context>> {
    read(wants, context::Args { function: Some(function), ..Default::default() })
}

fn results(want: get_wp_goals::Want, args: get_wp_goals::Args) -> Result<Step<Results>> {
    get_wp_goals::run(get_wp_goals::Args { want: Some(Wants::One(want)), ..args })
}

fn get_eva_value(Point { marker, callstack }: Point) -> Result<Step<Context>> {
    read(&[Want::EvaValue], context::Args { marker: Some(marker), callstack, ..Default::default() })
}

fn investigate_alarm(Property { property_key, depth }: Property) -> Result<Step<Results>> {
    let args = get_wp_goals::Args { marker: Some(property_key), depth, ..Default::default() };
    results(get_wp_goals::Want::Investigation, args)
}
