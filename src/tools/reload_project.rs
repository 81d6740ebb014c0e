//! `reload_project`: parses the sources, and analyses nothing.

use super::load_request::{self, Request};
use super::resume::{self, Resumed};
use super::{Impact, Tool, schema, typed};
use crate::facts::Message;
use crate::failure::Result;
use crate::report::check::notable;
use crate::session::journal::Refit;
use crate::session::load::{self, Loaded};
use crate::session::options::LoadOptions;
use crate::session::target::Target;
use crate::session::{Step, with_session};
use crate::step::{self, Access, Lane};
use serde::{Deserialize, Serialize};

pub const TOOL: Tool = Tool {
    name: "reload_project",
    description: "Parses `files` (default: the current ones, with their options) and analyses nothing. Options as in \
        check. Injected annotations that still fit are kept.",
    schema: || {
        let resume = schema::boolean().about("Bring back an earlier server's annotations and sandboxes");
        schema::object().field("files", schema::strings()).load_options().unexplained().field("resume", resume)
    },
    impact: Impact::Session,
    long: true,
    start: |arguments| typed(arguments, run),
};

#[derive(Debug, Default, Deserialize)]
pub struct Args {
    pub files: Option<Vec<String>>,
    #[serde(default)]
    pub resume: bool,
    pub no_project_file: Option<bool>,
    #[serde(flatten)]
    pub load: LoadOptions,
}

#[derive(Debug, Serialize)]
pub struct Reloaded {
    pub project: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project_file: Option<String>,
    pub target: Target,
    pub files: Vec<String>,
    pub functions: Vec<String>,
    pub messages: Vec<Message>,
    pub annotations: Refit,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub excluded: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resumed: Option<Resumed>,
}

impl From<Loaded> for Reloaded {
    fn from(Loaded { project, annotations }: Loaded) -> Self {
        Self {
            project: project.handle.clone(),
            project_file: project.spec.project_file.clone(),
            target: project.target.clone(),
            files: project.files.clone(),
            functions: project.functions.iter().map(|function| function.name.clone()).collect(),
            messages: notable(&project.messages),
            annotations,
            excluded: project.excluded.clone(),
            resumed: None,
        }
    }
}

pub fn run(args: Args) -> Result<Step<Reloaded>> {
    let unlocked = with_session(|session| session.require_unlocked("reload_project").map(step::done));
    Ok(unlocked.and(Step::enter(&Lane::Main, Access::Reload)).then(move |session, ()| {
        session.require_unlocked("reload_project")?;
        let request = Request { files: args.files, options: args.load, no_project_file: args.no_project_file };
        if args.resume {
            return resume::run(session, request);
        }
        let spec = load_request::resolve(session, request, session.workspaces.get(&Lane::Main).map(|it| &it.spec))?;
        Ok(load::load(&Lane::Main, spec).map(|_, outcome| Ok(outcome?.into())))
    }))
}
