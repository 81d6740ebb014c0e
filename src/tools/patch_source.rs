//! `patch_source`: injected annotations as a diff against the user's files, and, when asked, in those files.

use super::{Impact, Tool, sandbox, schema, typed};
use crate::digest::sha256;
use crate::failure::{Failure, Kind, Result};
use crate::patch::{self, ContractChange, Home, Patch, Target, diff};
use crate::paths;
use crate::plan::annotation::{Annotation, Entry};
use crate::session::journal::{self, Fit};
use crate::session::project::Project;
use crate::session::{Session, Step, trial};
use crate::step::{Access, Lane, done};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

pub const TOOL: Tool = Tool {
    name: "patch_source",
    description: "Gives the injected annotations of `sandbox_name` (default: main's) as a minimal diff of the user's files. With \
        `write` it replaces those files and reloads. Review `contract_changes`.",
    schema: || schema::object().field("sandbox_name", schema::string()).field("write", schema::boolean()),
    impact: Impact::Destructive,
    long: true,
    start: |arguments| typed(arguments, run),
};

#[derive(Debug, Deserialize)]
struct Args {
    sandbox_name: Option<String>,
    #[serde(default)]
    write: bool,
}

#[derive(Debug, Serialize)]
struct Patched {
    diff: String,
    contract_changes: Vec<ContractChange>,
    written: bool,
    files: Vec<String>,
    /// The handle after the reload.
    #[serde(skip_serializing_if = "Option::is_none")]
    project: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dropped: Vec<journal::Dropped>,
}

type Texts = BTreeMap<String, Vec<u8>>;

/// The text that was loaded, or a refusal.
fn read_unchanged(project: &Project) -> Result<Texts> {
    let read = |source: &crate::session::project::Source| match std::fs::read(paths::absolute(&source.file)) {
        Ok(bytes) if sha256(&bytes) == source.sha256 => Ok((source.file.clone(), bytes)),
        _ => Err(Failure::new(
            Kind::Refused,
            format!("{} changed on disk since it was loaded; nothing was written", source.file),
        )
        .hint("Call reload_project, then patch_source again: injected annotations are kept, in sandboxes too.")),
    };
    project.sources.iter().map(read).collect()
}

/// A sandbox's own work, with the definitions that it inherited; the rest of what it inherited is main's to write.
fn entries_to_write(session: &Session, lane: &Lane) -> Result<Vec<bool>> {
    let workspace = session.workspace(lane)?;
    let of_main = session.workspaces.get(&Lane::Main).map_or(&[][..], |main| &main.journal.entries);
    let is_definition = |entry: &Entry| {
        matches!(
            entry.annotation,
            Annotation::Global { .. } | Annotation::GhostGlobal { .. } | Annotation::GhostLemmaFunction { .. }
        )
    };
    let is_own = |entry: &Entry| {
        *lane == Lane::Main
            || workspace.focus.contains(&entry.function)
            || is_definition(entry)
            || !of_main.contains(entry)
    };
    Ok(workspace.journal.entries.iter().map(is_own).collect())
}

struct Job {
    lane: Lane,
    project: Rc<Project>,
    texts: Texts,
    entries: Vec<(Entry, Fit)>,
}

impl Job {
    fn plan(&self, home: Home) -> std::result::Result<Patch, String> {
        let mut targets: Vec<Target> = Vec::new();
        for (entry, fit) in &self.entries {
            let place = fit.function_place.as_ref().ok_or_else(|| {
                format!("{} does not apply: {}", entry.label, fit.error.as_deref().unwrap_or_default())
            })?;
            match targets.iter_mut().find(|target| target.name == entry.function) {
                Some(target) => target.entries.push((entry, fit)),
                None => {
                    let source_name =
                        self.project.function(&entry.function).map_or(&entry.function, |defined| &defined.source_name);
                    targets.push(Target { name: &entry.function, source_name, place, entries: vec![(entry, fit)] });
                }
            }
        }
        let sources: Vec<_> = self
            .texts
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_slice(), paths::writable(name).is_ok()))
            .collect();
        patch::plan(&sources, &targets, home)
    }

    fn patched(&self, patch: &Patch) -> Texts {
        self.texts
            .iter()
            .map(|(name, text)| {
                (name.clone(), diff::apply(text, patch.insertions.get(name).map_or(&[], Vec::as_slice)))
            })
            .collect()
    }

    /// A header cannot see everything that its source file can; the contract then stays with the definition.
    fn settle(self, session: &Session, home: Home) -> Result<Step<(Self, Patch)>> {
        let refuse = |why: String| {
            Failure::new(Kind::Refused, format!("{why}; nothing was written"))
                .hint("Remove that annotation, or write it by hand.")
        };
        let patch = self.plan(home).map_err(refuse)?;
        if patch.insertions.is_empty() {
            return Ok(done((self, patch)));
        }
        let has_other_home =
            home == Home::Header && self.plan(Home::Definition).is_ok_and(|other| other.insertions != patch.insertions);
        let tried = trial::check(
            session,
            &self.lane,
            &self.patched(&patch),
            self.entries.iter().map(|(entry, _)| entry.clone()).collect(),
        )?;
        Ok(tried.then(move |session, fault| match fault {
            None => Ok(done((self, patch))),
            Some(_) if has_other_home => self.settle(session, Home::Definition),
            Some(why) => Err(refuse(why)),
        }))
    }

    /// Every new file is complete on disk before the first takes its place.
    fn write(&self, patch: &Patch) -> Result<()> {
        read_unchanged(&self.project)?;
        let (texts, mut drafts) = (self.patched(patch), Vec::new());
        for name in patch.insertions.keys() {
            let path = paths::writable(name)?;
            drafts.push((
                paths::draft(&path, &texts[name]).map_err(|error| Failure::io(format!("write {name}"), error))?,
                path,
            ));
        }
        drafts.into_iter().try_for_each(|(draft, path)| {
            draft
                .persist(&path)
                .map(drop)
                .map_err(|error| Failure::io(format!("replace {}", paths::shown(&path)), error))
        })
    }
}

fn finish(job: Job, patch: Patch, write: bool) -> Result<Step<Patched>> {
    let diff =
        patch.insertions.iter().map(|(name, insertions)| diff::unified(name, &job.texts[name], insertions)).collect();
    let files: Vec<String> = patch.insertions.keys().cloned().collect();
    let written = write && !files.is_empty();
    if written {
        job.write(&patch)?;
    }
    let result =
        Patched { diff, contract_changes: patch.contract_changes, written, files, project: None, dropped: Vec::new() };
    if !written {
        return Ok(done(result));
    }
    let sandbox = if job.lane == Lane::Main { done(()) } else { sandbox::reload(job.lane).and(done(())) };
    Ok(sandbox.and(sandbox::reload(Lane::Main)).finally(move |_, main| match main {
        Ok(main) => Ok(done(Patched { project: Some(main.project), dropped: main.annotations.dropped, ..result })),
        Err(failure) => Err(Failure {
            message: format!("the files were written, but the reload failed: {}", failure.message),
            ..failure
        }),
    }))
}

fn run(args: Args) -> Result<Step<Patched>> {
    let lane = args.sandbox_name.as_deref().map(sandbox::parse_name).transpose()?.map_or(Lane::Main, |(lane, _)| lane);
    let prepared = sandbox::catch_up(lane.clone(), Access::Change).then(move |session, project| {
        let (texts, wanted) = (read_unchanged(&project)?, entries_to_write(session, &lane)?);
        let all = session.workspace(&lane)?.journal.entries.clone();
        Ok(journal::locate(&lane, &all).then(move |session, fits| {
            let entries = all
                .into_iter()
                .zip(fits)
                .zip(wanted)
                .filter(|((_, fit), wanted)| *wanted && !fit.present)
                .map(|(pair, _)| pair)
                .collect();
            Job { lane, project, texts, entries }.settle(session, Home::Header)
        }))
    });
    Ok(prepared.then(move |_, (job, patch)| finish(job, patch, args.write)))
}
