//! `create_sandbox` and `delete_sandbox`. A sandbox is a Frama-C of its own on the project's sources, which analyses
//! one function, or one recursive group, against its callees' contracts. So its goals, lines and loops are main's.

use super::reload_project::Reloaded;
use super::{Impact, Tool, check_identifier, qualified, schema, typed};
use crate::evidence::conclusion::{Conclusion, Identity};
use crate::evidence::store::{StateDir, Stored};
use crate::failure::{Failure, Kind, Result};
use crate::plan::annotation::Entry;
use crate::session::journal::Dropped;
use crate::session::load::{self, Loaded};
use crate::session::project::Project;
use crate::session::{Session, Step, Workspace, change};
use crate::step::{self, Access, Lane, done};
use crate::words;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub const CREATE: Tool = Tool {
    name: "create_sandbox",
    description: "Starts a separate Frama-C for trying contracts on `function` (required), or on its recursive group, against its \
        callees' contracts. It begins with main's injected annotations.",
    schema: || {
        schema::object()
            .field("function", schema::string())
            .field("experiment_id", schema::string())
            .field("restore", schema::boolean().about("Begin with its stored conclusion's annotations"))
    },
    impact: Impact::Session,
    long: true,
    start: |arguments| typed(arguments, create),
};

pub const DELETE: Tool = Tool {
    name: "delete_sandbox",
    description: "Ends `sandbox_name` (required), with its annotations.",
    schema: || schema::object().field("sandbox_name", schema::string()),
    impact: Impact::Destructive,
    long: false,
    start: |arguments| typed(arguments, delete),
};

/// `experiment_id`, or `experiment_id:function`.
pub fn parse_name(name: &str) -> Result<(Lane, Option<String>)> {
    let (id, function) = name.split_once(':').map_or((name, None), |(id, function)| (id, Some(function.to_owned())));
    check_identifier("sandbox_name", id)?;
    Ok((Lane::Sandbox(id.into()), function))
}

/// Reads the lane's files again, whatever the lock.
pub fn reload(lane: Lane) -> Step<Reloaded> {
    Step::enter(&lane, Access::Reload).then(move |session, ()| {
        Ok(load::load(&lane, session.workspace(&lane)?.spec.clone()).map(|_, outcome| Ok(outcome?.into())))
    })
}

/// A sandbox keeps the text that it was made from. When main has read a newer one, the sandbox follows it.
pub fn catch_up(lane: Lane, access: Access) -> Step<Rc<Project>> {
    load::ready(&lane, access).then(move |session, project| {
        let is_behind = |main: Rc<Project>| {
            main.spec == project.spec && main.handle != project.handle && main.stale_sources().is_empty()
        };
        if !session.project(&Lane::Main).is_ok_and(is_behind) {
            return Ok(done(project));
        }
        Ok(reload(lane.clone()).map(move |session, reloaded| match reloaded.annotations.dropped.as_slice() {
            [] => session.project(&lane),
            dropped => {
                let lost: Vec<String> =
                    dropped.iter().map(|lost| format!("{} ({})", step::to_json(&lost.entry), lost.reason)).collect();
                Err(Failure::new(
                    Kind::Refused,
                    format!("the source changed, and these no longer fit and were dropped: {}", lost.join("; ")),
                )
                .hint("Inject them again, and prove again."))
            }
        }))
    })
}

#[derive(Debug, Serialize)]
pub struct Listed {
    pub sandbox_name: String,
    pub experiment_id: String,
    pub functions: Vec<String>,
    pub annotations: usize,
}

pub fn list(session: &Session) -> Vec<Listed> {
    let describe = |id: &str| {
        let (lane, workspace) = session.workspaces.get_key_value(&Lane::Sandbox(id.into()))?;
        let sandbox_name = qualified(lane, workspace.focus.first()?);
        Some(Listed {
            sandbox_name,
            experiment_id: id.into(),
            functions: workspace.focus.clone(),
            annotations: workspace.journal.entries.len(),
        })
    };
    session.sandbox_ids().into_iter().filter_map(describe).collect()
}

#[derive(Debug, Deserialize)]
struct CreateArgs {
    function: String,
    experiment_id: Option<String>,
    #[serde(default)]
    restore: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct Callee {
    name: String,
    has_contract: bool,
    /// Without it, the callee is taken to write anywhere.
    has_assigns: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct Extracted {
    functions: Vec<String>,
    callees: Vec<Callee>,
    globals: Vec<String>,
    types: Vec<String>,
    logic: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Created {
    sandbox_name: String,
    experiment_id: String,
    extracted: Extracted,
    /// Labels of the annotations that came from main.
    annotations: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dropped: Vec<Dropped>,
}

#[derive(Serialize)]
struct ExtractRequest<'a> {
    function: &'a str,
    annotations: &'a [Entry],
}

/// The name and the workspace of a new sandbox, if there is a place for it under the limit.
fn draft(session: &Session, args: &CreateArgs) -> Result<(String, Workspace)> {
    let main = session.workspace(&Lane::Main)?;
    let project = session.project(&Lane::Main)?;
    let identity = Identity::of(&project, project.require_function(&args.function)?);
    let (ids, limit) = (session.sandbox_ids(), session.settings.max_sandboxes);
    let id = match &args.experiment_id {
        Some(id) if ids.contains(&id.as_str()) => {
            return Err(Failure::new(Kind::Refused, format!("the sandbox '{id}' exists already"))
                .hint("Use it, delete it, or choose another `experiment_id`."));
        }
        Some(id) => id.clone(),
        None => (1..).map(|n| format!("s{n}")).find(|id| !ids.contains(&id.as_str())).unwrap_or_default(),
    };
    if ids.len() >= limit {
        return Err(Failure::new(
            Kind::Refused,
            format!("--max-sandboxes allows {limit}, and there are: {}", words::some_of(&ids, 8)),
        )
        .hint("Call delete_sandbox."));
    }
    let mut journal = main.journal.clone();
    journal.parked.clear();
    if args.restore {
        let Stored::Whole(conclusion) = Conclusion::read(&StateDir::open()?, &identity)? else {
            return Err(Failure::new(Kind::NotFound, format!("`restore`: {} has no stored conclusion", args.function)));
        };
        journal.entries = conclusion.basis.annotations;
    }
    let workspace = Workspace {
        spec: main.spec.clone(),
        loaded: main.loaded.clone(),
        journal,
        focus: vec![args.function.clone()],
        wp_run: None,
        eva_run: None,
    };
    Ok((id, workspace))
}

fn describe(
    lane: Lane,
    experiment_id: String,
    function: String,
    Loaded { annotations, .. }: Loaded,
    session: &Session,
) -> Result<Step<Created>> {
    let request = ExtractRequest { function: &function, annotations: &session.workspace(&lane)?.journal.entries };
    Ok(Step::<Extracted>::ask(&lane, "extract", &request).then(move |_, extracted| {
        let others: Vec<_> = extracted.functions.iter().filter(|name| **name != function).cloned().collect();
        Ok(change::workspace(&lane, |sandbox| sandbox.focus.extend(others)).and(done(Created {
            sandbox_name: qualified(&lane, &function),
            experiment_id,
            extracted,
            annotations: annotations.kept,
            dropped: annotations.dropped,
        })))
    }))
}

fn create(args: CreateArgs) -> Result<Step<Created>> {
    args.experiment_id.iter().try_for_each(|id| check_identifier("experiment_id", id))?;
    Ok(Step::enter(&Lane::Main, Access::Read).then(move |session, ()| {
        let (id, workspace) = draft(session, &args)?;
        let (lane, spec) = (Lane::Sandbox(id.clone()), workspace.spec.clone());
        // The name and the place are taken before the process starts.
        let reserved = change::replace_workspace(&lane, |_| workspace);
        let loaded = reserved.and(Step::enter(&lane, Access::Reload)).and(load::load(&lane, spec));
        let own = lane.clone();
        let created = loaded.then(move |session, outcome| describe(own, id, args.function, outcome?, session));
        Ok(created.finally(move |_, result| match result {
            Ok(created) => Ok(done(created)),
            Err(failure) => Ok(change::remove_workspace(&lane).and(Step::stop(&lane)).and(failure.into())),
        }))
    }))
}

#[derive(Debug, Deserialize)]
struct DeleteArgs {
    sandbox_name: String,
}

#[derive(Debug, Serialize)]
struct Deleted {
    sandbox_name: String,
    /// False when it was gone already.
    deleted: bool,
}

fn delete(DeleteArgs { sandbox_name }: DeleteArgs) -> Result<Step<Deleted>> {
    let (lane, _) = parse_name(&sandbox_name)?;
    let stopped = Step::enter(&lane, Access::Reload).and(Step::stop(&lane));
    Ok(stopped.and(change::remove_workspace(&lane)).map(move |_, deleted| Ok(Deleted { sandbox_name, deleted })))
}
