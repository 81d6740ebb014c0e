//! Keeps a server's annotations and sandboxes in the state directory, and brings back those of an earlier server.

use super::check::write_source;
use super::load_request::{self, Request};
use super::reload_project::Reloaded;
use super::{check_identifier, inject, sandbox};
use crate::evidence::store::StateDir;
use crate::failure::{Failure, Kind, Result};
use crate::plan::annotation::Entry;
use crate::session::journal::{Dropped, Journal, Refit};
use crate::session::options::LoadSpec;
use crate::session::project::LoadFailure;
use crate::session::saved_work::{self, SavedLane, SavedWork};
use crate::session::{Session, Step, Workspace, change, load};
use crate::step::{Lane, done, sequence};
use serde::Serialize;

const DIRECTORY: &str = "work";

pub fn save(session: &Session) -> Result<()> {
    saved_work::save(session, || StateDir::open().and_then(|state| state.create().map(|()| state.path(DIRECTORY))))
}

#[derive(Debug, Serialize)]
pub struct Resumable {
    annotations: usize,
    sandboxes: Vec<String>,
    hint: &'static str,
}

/// What `resume` would bring back.
pub fn offer() -> Option<Resumable> {
    let work = saved_work::abandoned(&StateDir::open().ok()?.path(DIRECTORY)).find_map(|(_, work)| work.ok())?;
    Some(Resumable {
        annotations: work.main.annotations.len(),
        sandboxes: work.sandboxes.into_keys().collect(),
        hint: "An earlier server left these: call reload_project {resume: true}.",
    })
}

#[derive(Debug, Serialize)]
pub struct Resumed {
    sandboxes: Vec<ResumedSandbox>,
}

#[derive(Debug, Serialize)]
struct ResumedSandbox {
    experiment_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    annotations: Option<Refit>,
    /// Why it did not load. It keeps its annotations.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

fn move_inline_source(session: &Session, work: &mut SavedWork) -> Result<()> {
    let (Some(source), Some(old)) = (&work.source, work.main.load.files.first().cloned()) else { return Ok(()) };
    let new = write_source(session, source)?;
    for lane in work.sandboxes.values_mut().chain([&mut work.main]) {
        let files = lane.load.files.iter_mut().chain(lane.annotations.iter_mut().map(|entry| &mut entry.file));
        files.filter(|file| **file == old).for_each(|file| file.clone_from(&new));
    }
    Ok(())
}

/// The next load fits them.
fn park(journal: &mut Journal, entries: Vec<Entry>) {
    for mut entry in entries {
        let known: Vec<&Entry> = journal.entries.iter().chain(&journal.parked).collect();
        if !known.contains(&&entry) {
            if known.iter().any(|other| other.label == entry.label) {
                entry.label = journal.fresh_label(&entry.label, &[]);
            }
            journal.parked.push(entry);
        }
    }
}

fn install(lane: &Lane, SavedLane { load, annotations, focus }: SavedLane) -> Step<()> {
    change::replace_workspace(lane, move |present| {
        let loaded = Err(LoadFailure::new("the resumed project has not been loaded", None));
        let fresh =
            || Workspace { spec: load, loaded, journal: Journal::default(), focus, wp_run: None, eva_run: None };
        let mut workspace = present.unwrap_or_else(fresh);
        park(&mut workspace.journal, annotations);
        workspace
    })
}

/// The file may have been edited, or have come with the repository. Gives the annotations that an injection would refuse.
fn vet(lane: &Lane, saved: &mut SavedLane) -> Result<Vec<Dropped>> {
    let LoadSpec { files, options, .. } = saved.load.clone();
    LoadSpec::new(Some(files), options)?;
    saved.focus.iter().try_for_each(|function| check_identifier("function", function))?;
    let mut refused = Vec::new();
    for entry in std::mem::take(&mut saved.annotations) {
        match inject::vet_saved(lane, &entry) {
            Ok(annotation) => saved.annotations.push(Entry { annotation, ..entry }),
            Err(reason) => refused.push(Dropped { entry, reason }),
        }
    }
    Ok(refused)
}

fn free_ids(session: &Session, work: &SavedWork) -> Result<Vec<String>> {
    let (taken, limit) = (session.sandbox_ids(), session.settings.max_sandboxes);
    if taken.len() + work.sandboxes.len() > limit {
        let message =
            format!("`resume` would add {} sandboxes, and --max-sandboxes allows {limit}", work.sandboxes.len());
        return Err(Failure::new(Kind::Refused, message));
    }
    let free = |id: &String| {
        check_identifier("experiment_id", id)?;
        let others = (2..).map(|n| format!("{id}-{n}")).filter(|other| !work.sandboxes.contains_key(other));
        Ok([id.clone()].into_iter().chain(others).find(|id| !taken.contains(&id.as_str())).unwrap_or_default())
    };
    work.sandboxes.keys().map(free).collect()
}

fn load_sandbox(experiment_id: String) -> Step<ResumedSandbox> {
    sandbox::reload(Lane::Sandbox(experiment_id.clone())).finally(|_, reloaded| {
        let error = reloaded.as_ref().err().map(|failure| failure.message.clone());
        Ok(done(ResumedSandbox { experiment_id, annotations: reloaded.ok().map(|done| done.annotations), error }))
    })
}

/// The caller holds main for a reload. The earlier file goes only once this server's own holds all of it.
pub fn run(session: &Session, request: Request) -> Result<Step<Reloaded>> {
    let (readable, others): (Vec<_>, Vec<_>) =
        saved_work::abandoned(&StateDir::open()?.path(DIRECTORY)).partition(|(_, work)| work.is_ok());
    let nothing = || Failure::new(Kind::NotFound, "`resume`: no server that has ended left annotations or sandboxes");
    let (claim, work) = readable.into_iter().chain(others).next().ok_or_else(nothing)?;
    let mut work = work?;
    move_inline_source(session, &mut work)?;
    let mut refused = vet(&Lane::Main, &mut work.main)?;
    for (id, saved) in &mut work.sandboxes {
        refused.extend(vet(&Lane::Sandbox(id.clone()), saved)?);
    }
    let (spec, ids) = (load_request::resolve(session, request, Some(&work.main.load))?, free_ids(session, &work)?);
    let sandboxes =
        ids.iter().zip(work.sandboxes.into_values()).map(|(id, saved)| install(&Lane::Sandbox(id.clone()), saved));
    let installed = install(&Lane::Main, work.main).and(sequence(sandboxes));
    let taken_over = installed.map(|session, _| save(session).map(|()| claim.discard()));
    Ok(taken_over.and(load::load(&Lane::Main, spec)).then(move |_, main| {
        Ok(sequence(ids.into_iter().map(load_sandbox)).map(|_, sandboxes| {
            let mut reloaded = Reloaded { resumed: Some(Resumed { sandboxes }), ..main?.into() };
            reloaded.annotations.dropped.extend(refused);
            Ok(reloaded)
        }))
    }))
}
