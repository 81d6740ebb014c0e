//! What a shard's receipt holds for the merge, which then needs neither the sources nor Frama-C.

use super::project::Project;
use super::receipt::Subject;
use super::source::Source;
use crate::facts::{Defined, Ending, Facts, Finding, Message, Place, Severity};
use crate::paths;
use crate::plan::{Automaton, Gating, Plan, Shard};
use crate::verdict::justify::{Justification, Justifications};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShardRecord {
    pub part: Shard,
    #[serde(default, skip_serializing_if = "Gating::is_off")]
    pub gating: Gating,
    /// Why it did not end, if it did not.
    pub failure: Option<String>,
    pub automaton: Option<Automaton>,
    pub justifications: Vec<Justification>,
    /// A `Loaded`.
    project: Value,
    /// As the plug-in sent them.
    pub facts: Vec<Value>,
}

/// What a project has beside the receipt's subject.
#[derive(Serialize, Deserialize)]
struct Loaded {
    handle: String,
    files: Vec<String>,
    sources: Vec<Source>,
    functions: Vec<Defined>,
    excluded: Vec<String>,
    messages: Vec<StoredMessage>,
    findings: Vec<Finding>,
    why3_version: String,
    /// Releases 1 and 2 did not record it.
    #[serde(default)]
    uses_other_targets: bool,
}

/// With each place's file named from the root, as another checkout names it too.
pub fn portable(mut part: Value) -> Value {
    match &mut part {
        Value::Array(items) => items.iter_mut().for_each(|item| *item = portable(item.take())),
        Value::Object(members) => {
            let is_place = members.contains_key("line");
            for (key, member) in members {
                *member = match member.take() {
                    Value::String(file) if is_place && key == "file" => paths::shown(file).into(),
                    other => portable(other),
                };
            }
        }
        _ => {}
    }
    part
}

impl ShardRecord {
    pub fn new(project: &Project, plan: &Plan, facts: &Facts, justifications: &Justifications) -> Option<Self> {
        let part = plan.shard?;
        let loaded = Loaded {
            handle: project.handle.clone(),
            files: project.files.clone(),
            sources: project.sources.clone(),
            functions: project.functions.clone(),
            excluded: project.excluded.clone(),
            messages: project.messages.iter().cloned().map(StoredMessage).collect(),
            findings: project.findings.clone(),
            why3_version: project.why3_version.clone(),
            uses_other_targets: project.uses_other_targets,
        };
        Some(Self {
            part,
            gating: plan.gating,
            failure: match &facts.ending {
                Ending::Finished => None,
                Ending::Running => Some("it was still running".into()),
                Ending::Failed(why) | Ending::Stopped(why) => Some(why.clone()),
            },
            automaton: plan.automaton.clone(),
            justifications: justifications.0.clone(),
            project: serde_json::to_value(loaded).expect("payload types have string keys"),
            facts: facts.parts.clone(),
        })
    }

    pub fn project(&self, subject: &Subject) -> Option<Project> {
        let loaded = Loaded::deserialize(&self.project).ok()?;
        Some(Project {
            handle: loaded.handle,
            spec: subject.load.clone(),
            target: subject.target.clone()?,
            files: loaded.files,
            sources: loaded.sources,
            libc_headers: subject.libc_headers.clone(),
            functions: loaded.functions,
            excluded: loaded.excluded,
            messages: loaded.messages.into_iter().map(|stored| stored.0).collect(),
            findings: loaded.findings,
            why3_version: loaded.why3_version,
            surroundings: String::new(),
            uses_other_targets: loaded.uses_other_targets,
        })
    }
}

/// A message with nothing left out.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Message")]
struct Whole {
    severity: Severity,
    plugin: String,
    category: Option<String>,
    text: String,
    place: Option<Place>,
    libc: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredMessage(#[serde(with = "Whole")] Message);
