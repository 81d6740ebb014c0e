//! `patch_source`: injected annotations as a diff against the user's files, and, when asked, in those files.

use super::{Impact, Tool, sandbox, schema, typed};
use crate::failure::{Failure, Kind, Result};
use crate::patch::{self, ContractChange, Home, Patch, Target, diff};
use crate::plan::annotation::{Annotation, Entry};
use crate::session::journal::{self, Fit};
use crate::session::project::Project;
use crate::session::source::Source;
use crate::session::{Session, Step, trial};
use crate::step::{Access, Lane, done};
use crate::{paths, writes};
use nix::unistd::{AccessFlags, access};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;
use std::rc::Rc;
use std::{fs, io};

pub const TOOL: Tool = Tool {
    name: "patch_source",
    description: "Gives the injected annotations of `sandbox_name` (default: main's) as a minimal diff of the user's files. With \
        `write` it replaces those files and reloads. Review `contract_changes`.",
    schema: || {
        let inferred = schema::boolean().about("Also what the last check inferred");
        schema::object()
            .field("sandbox_name", schema::string())
            .field("inferred", inferred)
            .field("write", schema::boolean())
    },
    impact: Impact::Destructive,
    long: true,
    start: |arguments| typed(arguments, run),
};

#[derive(Debug, Deserialize)]
struct Args {
    sandbox_name: Option<String>,
    #[serde(default)]
    inferred: bool,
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
    let read = |source: &Source| match source.text() {
        Some(bytes) => Ok((source.file.clone(), bytes)),
        None => Err(Failure::new(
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

/// What the latest check inferred, beyond the journal.
fn last_inferred(session: &Session, lane: &Lane) -> Result<Vec<Entry>> {
    let workspace = session.workspace(lane)?;
    let used = workspace.wp_run.iter().flat_map(|run| &run.plan.annotations).filter(|entry| entry.notes.inferred);
    if used.clone().next().is_none() {
        return Err(Failure::new(Kind::NotRun, "`inferred`: the latest check of these sources inferred nothing")
            .hint("Call check with `infer: true` first."));
    }
    Ok(used.filter(|entry| !workspace.journal.entries.contains(entry)).cloned().collect())
}

/// Whatever reads the texts runs aside, as they may be large.
struct Job {
    lane: Lane,
    project: Rc<Project>,
    entries: Vec<(Entry, Fit)>,
}

#[derive(Serialize, Deserialize)]
struct Planned {
    patch: Patch,
    diff: String,
    /// The contracts would stand elsewhere if they were kept out of headers.
    has_other_home: bool,
}

fn refuse(why: String) -> Failure {
    Failure::new(Kind::Refused, format!("{why}; nothing was written"))
        .hint("Remove that annotation, or write it by hand.")
}

impl Job {
    fn place(&self, texts: &Texts, home: Home) -> std::result::Result<Patch, String> {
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
        let sources: Vec<_> =
            texts.iter().map(|(name, text)| (name.as_str(), text.as_slice(), writes::writable(name).is_ok())).collect();
        patch::plan(&sources, &targets, home)
    }

    fn plan(&self, home: Home) -> Result<Planned> {
        let texts = read_unchanged(&self.project)?;
        let patch = self.place(&texts, home).map_err(refuse)?;
        let diff = patch.insertions.iter().map(|(name, added)| diff::unified(name, &texts[name], added)).collect();
        let has_other_home = home == Home::Header
            && self.place(&texts, Home::Definition).is_ok_and(|other| other.insertions != patch.insertions);
        Ok(Planned { patch, diff, has_other_home })
    }

    /// Gives the patched texts when it is called.
    fn patcher(&self, patch: &Patch) -> impl FnOnce() -> Result<Texts> + use<> {
        let (project, insertions) = (Rc::clone(&self.project), patch.insertions.clone());
        move || {
            let mut texts = read_unchanged(&project)?;
            for (name, added) in insertions {
                texts.entry(name).and_modify(|text| *text = diff::apply(text, &added));
            }
            Ok(texts)
        }
    }

    /// A header cannot see everything that its source file can; the contract then stays with the definition.
    fn settle(self: Rc<Self>, home: Home) -> Step<(Rc<Self>, Planned)> {
        let planner = Rc::clone(&self);
        let planned = Step::report("placing the annotations").and(Step::aside(move || planner.plan(home)));
        planned.then(move |session, planned| {
            if planned.patch.insertions.is_empty() {
                return Ok(done((self, planned)));
            }
            let entries = self.entries.iter().map(|(entry, _)| entry.clone()).collect();
            let tried = trial::check(session, &self.lane, self.patcher(&planned.patch), entries)?;
            Ok(tried.then(move |_, fault| match fault {
                None => Ok(done((self, planned))),
                Some(_) if planned.has_other_home => Ok(self.settle(Home::Definition)),
                Some(why) => Err(refuse(why)),
            }))
        })
    }

    /// Every new file is complete on disk before the first takes its place. A cancelled call leaves no draft.
    fn write(&self, patch: &Patch) -> Result<Step<()>> {
        let failed = |name: &str, error| Failure::io(format!("write {name}"), error);
        let (mut drafts, mut files) = (Vec::new(), Vec::new());
        for name in patch.insertions.keys() {
            let path = writes::writable(name)?;
            let existing = path.metadata().map_err(|error| failed(name, error))?;
            if existing.permissions().readonly() || access(&path, AccessFlags::W_OK).is_err() {
                let failure = Failure::new(Kind::Refused, format!("{name} is read-only; nothing was written"));
                return Err(failure.hint("Make it writable, or apply the diff by hand."));
            }
            let (file, draft) = writes::draft(&path).map_err(|error| failed(name, error))?.into_parts();
            let keeps_owner = fchown(&file, Some(existing.uid()), Some(existing.gid())).is_ok();
            drafts.push((draft, path, keeps_owner && existing.nlink() == 1));
            files.push((name.clone(), file));
        }
        let (project, patched) = (Rc::clone(&self.project), self.patcher(patch));
        let filled = Step::aside(move || {
            let texts = patched()?;
            for (name, file) in &files {
                writes::fill(file, &texts[name]).map_err(|error| failed(name, error))?;
            }
            read_unchanged(&project).map(drop)
        });
        Ok(filled.map(|_, ()| {
            drafts.into_iter().try_for_each(|(draft, path, is_replaceable)| {
                let written =
                    if is_replaceable { draft.persist(&path).map_err(Into::into) } else { overwrite(&path, draft) };
                written.map_err(|error| Failure::io(format!("replace {}", paths::shown(&path)), error))
            })
        }))
    }
}

/// A rename would part the file from its other names, or from its owner. A patch only adds text, so nothing is cut
/// first, and the draft stays if the write fails.
fn overwrite(path: &Path, draft: tempfile::TempPath) -> io::Result<()> {
    let written = fs::read(&draft).and_then(|text| writes::fill(&fs::File::options().write(true).open(path)?, &text));
    written.map_err(|error| match draft.keep() {
        Ok(kept) => io::Error::other(format!("{error}; its whole new text is in {}", paths::shown(kept))),
        Err(_) => error,
    })
}

fn finish(job: &Job, Planned { patch, diff, .. }: Planned, write: bool) -> Result<Step<Patched>> {
    let files: Vec<String> = patch.insertions.keys().cloned().collect();
    let written = write && !files.is_empty();
    let writing = if written { job.write(&patch)? } else { done(()) };
    let result =
        Patched { diff, contract_changes: patch.contract_changes, written, files, project: None, dropped: Vec::new() };
    if !written {
        return Ok(done(result));
    }
    let sandbox = if job.lane == Lane::Main { done(()) } else { sandbox::reload(job.lane.clone()).and(done(())) };
    Ok(writing.and(sandbox.and(sandbox::reload(Lane::Main)).finally(move |_, main| match main {
        Ok(main) => Ok(done(Patched { project: Some(main.project), dropped: main.annotations.dropped, ..result })),
        Err(failure) => Err(Failure {
            message: format!("the files were written, but the reload failed: {}", failure.message),
            ..failure
        }),
    })))
}

fn run(args: Args) -> Result<Step<Patched>> {
    let lane = args.sandbox_name.as_deref().map(sandbox::parse_name).transpose()?.map_or(Lane::Main, |(lane, _)| lane);
    let prepared = sandbox::catch_up(lane.clone(), Access::Change).then(move |session, project| {
        let mut wanted = entries_to_write(session, &lane)?;
        let mut all = session.workspace(&lane)?.journal.entries.clone();
        if args.inferred {
            all.extend(last_inferred(session, &lane)?);
            wanted.resize(all.len(), true);
        }
        Ok(journal::locate(&lane, &all).then(move |_, fits| {
            let entries = all
                .into_iter()
                .zip(fits)
                .zip(wanted)
                .filter(|((_, fit), wanted)| *wanted && !fit.present)
                .map(|(pair, _)| pair)
                .collect();
            Ok(Rc::new(Job { lane, project, entries }).settle(Home::Header))
        }))
    });
    Ok(prepared.then(move |_, (job, planned)| finish(&job, planned, args.write)))
}
