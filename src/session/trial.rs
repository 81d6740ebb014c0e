//! Loads a patched copy of the project in a Frama-C of its own, to see that the text says what was injected.

use super::arguments::{DIRECTORY_FLAGS, HEADER_FLAGS};
use super::options::{LoadOptions, LoadSpec};
use super::project::Project;
use super::{Session, Step, change, journal, load};
use crate::failure::{Failure, Result};
use crate::paths;
use crate::plan::annotation::Entry;
use crate::step::{Lane, done, to_json};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// No sandbox's name can hold this.
pub const LANE_MARK: char = '.';

#[derive(Serialize)]
struct Command {
    file: PathBuf,
    arguments: Vec<String>,
}

fn inside(root: &Path, path: impl AsRef<Path>) -> PathBuf {
    root.join(paths::absolute(path).strip_prefix("/").unwrap_or(Path::new("")))
}

/// Copies the sources under `root`, and describes how to load them there.
fn mirror(root: &Path, project: &Project, texts: &BTreeMap<String, Vec<u8>>) -> Result<LoadSpec> {
    let failed = |error| Failure::io("copy the project for a trial", error);
    for (name, text) in texts {
        let copy = inside(root, name);
        copy.parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| std::fs::write(&copy, text))
            .map_err(failed)?;
    }
    let moved = |flag: &String| match DIRECTORY_FLAGS
        .iter()
        .chain(&HEADER_FLAGS)
        .find_map(|name| Some((name, flag.strip_prefix(name).filter(|path| path.starts_with('/'))?)))
    {
        Some((name, path)) => format!("{name}{}", inside(root, path).display()),
        None => flag.clone(),
    };
    let here = format!("-I{}", inside(root, ".").display());
    let command = |unit: &super::options::Unit| Command {
        file: inside(root, &unit.file),
        arguments: unit.build.words().into_iter().chain(unit.flags.iter().map(moved)).chain([here.clone()]).collect(),
    };
    let database = root.join("trial.json");
    std::fs::write(&database, to_json(&project.spec.units()?.units.iter().map(command).collect::<Vec<_>>()).get())
        .map_err(failed)?;
    let excluded = project.spec.options.excluded_files();
    let excluded = excluded.iter().flat_map(|(_, files)| files).filter(|file| texts.contains_key(*file));
    let options = LoadOptions {
        compilation_database: Some(database.display().to_string()),
        machdep: project.spec.options.machdep.clone(),
        valid_ranges: project.spec.options.valid_ranges.clone(),
        exclude: Some(excluded.map(|file| inside(root, file).display().to_string()).collect()),
        ..LoadOptions::default()
    };
    let files = project.files.iter().map(|file| inside(root, file).display().to_string()).collect();
    Ok(LoadSpec { files, project_file: None, overrides: None, options })
}

/// Gives why the texts do not hold the entries, if they do not. The caller has `lane` to itself.
pub fn check(
    session: &Session,
    lane: &Lane,
    texts: impl FnOnce() -> Result<BTreeMap<String, Vec<u8>>> + 'static,
    entries: Vec<Entry>,
) -> Result<Step<Option<String>>> {
    let (root, project) = (session.scratch.fresh_dir("trial")?, session.project(lane)?);
    let path = root.path().to_owned();
    let mirrored = Step::aside(move || mirror(&path, &project, &texts()?));
    let trial = Lane::Sandbox(format!("{}{LANE_MARK}trial", if let Lane::Sandbox(id) = lane { id } else { "" }));
    let (own, prefix) = (trial.clone(), root.path().display().to_string());
    let loaded = trial.clone();
    let judged = mirrored.then(move |_, spec| Ok(load::load(&loaded, spec))).then(move |_, outcome| match outcome {
        Err(failure) => {
            let place = failure.place.map(|place| {
                format!(
                    "{}:{}: ",
                    paths::shown(paths::absolute(&place.file).to_string_lossy().replace(&prefix, "")),
                    place.line
                )
            });
            Ok(done(Some(format!(
                "the patched text would not load: {}{}",
                place.unwrap_or_default(),
                failure.reason.replace(&prefix, "")
            ))))
        }
        Ok(_) => Ok(journal::fit(&own, &entries).map(move |_, fits| {
            let missing = entries.iter().zip(fits).find(|(_, fit)| !fit.present);
            Ok(missing.map(|(entry, fit)| {
                format!(
                    "{} cannot be placed: {}",
                    entry.label,
                    fit.error.unwrap_or("in the source it would stand elsewhere".into())
                )
            }))
        })),
    });
    Ok(closing(trial, judged).finally(move |_, result| {
        drop(root);
        result.map(done)
    }))
}

/// Ends a passing lane's Frama-C after the step, however that went.
pub fn closing<T: 'static>(lane: Lane, work: Step<T>) -> Step<T> {
    work.finally(move |_, result| Ok(change::remove_workspace(&lane).and(Step::stop(&lane)).and(Step::Done(result))))
}
