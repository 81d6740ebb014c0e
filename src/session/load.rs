//! Loads sources into a lane's Frama-C, and brings a dead one back.

use super::compiler_guard::reads;
use super::journal::{self, Refit};
use super::options::{LoadSpec, Unit, Units};
use super::project::{LoadFailure, Project};
use super::source::{self, Source};
use super::staleness::examine;
use super::target::confirm::{self, Answers, Fact, Questions};
use super::target::{Choice, Doubt, MachineRequest, Target, host};
use super::valid_range::{self, ValidRange};
use super::{
    Session, Step, Workspace, change, compile_db, other_targets, prepare_toolchain, preprocessor, with_session,
};
use crate::child::Fault;
use crate::digest::{sha256, sha256_of_json};
use crate::facts::{Defined, Finding, Message, Severity};
use crate::failure::{Failure, Result};
use crate::step::{Access, Effect, Lane, done, from_json, to_json};
use crate::{paths, source_text};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

#[derive(Debug)]
pub struct Loaded {
    pub project: Rc<Project>,
    pub annotations: Refit,
}

pub type Outcome = std::result::Result<Loaded, LoadFailure>;

#[derive(Serialize)]
struct Request<'a> {
    units: Vec<Unit>,
    machdep: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    machine: Option<&'a MachineRequest>,
    valid_ranges: Vec<ValidRange>,
    excluded: Vec<PathBuf>,
    dir: &'a Path,
}

#[derive(Deserialize)]
struct Reply {
    functions: Vec<Defined>,
    excluded: Vec<String>,
    included: Vec<String>,
    compiler_facts: Vec<Fact>,
    libc_dir: PathBuf,
    why3_version: String,
    messages: Vec<Message>,
}

fn warning(about: &str, text: String) -> Message {
    Message { severity: Severity::Warning, plugin: about.into(), category: None, text, place: None, libc: false }
}

/// What Frama-C made of the files, before they are hashed and scanned.
struct Parsed {
    spec: LoadSpec,
    units: Units,
    choice: Choice,
    reply: Reply,
    temporary: PathBuf,
    warnings: Vec<Message>,
}

#[derive(Serialize, Deserialize)]
struct Texts {
    sources: Vec<Source>,
    libc_headers: BTreeMap<String, String>,
    findings: Vec<Finding>,
    questions: Vec<Questions>,
    surroundings: String,
}

impl Parsed {
    fn files(&self) -> Vec<String> {
        self.units.units.iter().map(|unit| paths::shown(&unit.file)).collect()
    }

    fn headers(&self) -> impl Iterator<Item = PathBuf> {
        self.reply.included.iter().map(paths::absolute).filter(|header| !header.starts_with(&self.temporary))
    }

    fn read(&self) -> Result<Texts> {
        let (mut libc_headers, mut names) = (BTreeMap::new(), self.files());
        for header in self.headers() {
            let shown = paths::shown(&header);
            if let Ok(name) = header.strip_prefix(&self.reply.libc_dir) {
                libc_headers.insert(name.to_string_lossy().into(), sha256(std::fs::read(&header).unwrap_or_default()));
            } else if header.is_file() && !names.contains(&shown) {
                // A line marker in the source can name a file that does not exist.
                names.push(shown);
            }
        }
        let read =
            |name: &String| Source::read(name.clone()).map_err(|error| Failure::io(format!("read {name}"), error));
        let (mut sources, texts): (Vec<Source>, Vec<Vec<u8>>) = names.iter().map(read).collect::<Result<_>>()?;
        let texts: Vec<(&str, &[u8])> = names.iter().map(String::as_str).zip(texts.iter().map(Vec::as_slice)).collect();
        let flags = self.units.units.iter().flat_map(|unit| &unit.flags);
        let defines: Vec<&str> = flags.filter_map(|flag| flag.strip_prefix("-D")).collect();
        let mut findings = source_text::scan(&texts, &defines, &self.reply.functions);
        findings.extend(self.choice.doubts.iter().filter(|doubt| doubt.stands(&texts)).cloned().map(Doubt::finding));
        findings.extend(compile_db::hidden_headers(&self.units.units, libc_headers.keys()).map(Doubt::finding));
        let questions = self.for_compiler(&texts).questions(&self.reply.compiler_facts)?;
        for settings in self.spec.options.compilation_database.iter().chain(&self.spec.project_file) {
            sources.push(read(settings)?.0);
        }
        let surroundings = source::surroundings(&self.spec, &self.units, &sources, &libc_headers);
        Ok(Texts { sources, libc_headers, findings, questions, surroundings })
    }

    fn for_compiler<'a>(&'a self, texts: &'a [(&'a str, &'a [u8])]) -> confirm::Load<'a> {
        let (choice, units, functions) = (&self.choice, &self.units.units[..], &self.reply.functions[..]);
        confirm::Load { choice, units, functions, dir: &self.temporary, texts }
    }

    fn review(&self, names: &[String], answers: &Answers) -> Result<Vec<Doubt>> {
        let read =
            |name: &String| paths::read_regular(name).map_err(|error| Failure::io(format!("read {name}"), error));
        let texts: Vec<Vec<u8>> = names.iter().map(read).collect::<Result<_>>()?;
        let texts: Vec<(&str, &[u8])> = names.iter().map(String::as_str).zip(texts.iter().map(Vec::as_slice)).collect();
        self.for_compiler(&texts).review(answers)
    }

    /// Adds the real compiler's objections to the findings.
    fn confirm(self: Rc<Self>, mut texts: Texts) -> Step<(Texts, Answers)> {
        let questions = std::mem::take(&mut texts.questions);
        confirm::ask(&self.choice, &self.units.units, &self.temporary, questions).then(move |_, mut answers| {
            let names: Vec<String> = texts.sources.iter().map(|source| source.file.clone()).collect();
            let facts = self.reply.compiler_facts.iter().filter(|_| answers.confirmed_by.is_none());
            answers.doubts.extend(facts.filter_map(Fact::unconfirmed));
            let copy = answers.clone();
            let reviewed = match answers.preprocessed.is_empty() && answers.unconfirmed.is_empty() {
                true => done(Vec::new()),
                false => Step::aside(move || self.review(&names, &copy)),
            };
            Ok(reviewed.map(move |_, others| {
                // A header is read once for each unit.
                let (mut seen, doubts) = (BTreeSet::new(), answers.doubts.iter().cloned().chain(others));
                let distinct = doubts.filter(|doubt| seen.insert(to_json(doubt).get().to_owned()));
                texts.findings.extend(distinct.map(Doubt::finding));
                Ok((texts, answers))
            }))
        })
    }

    fn with_texts(self, texts: Texts, answers: Answers) -> Project {
        let Texts { sources, libc_headers, findings, surroundings, .. } = texts;
        let (files, Self { spec, units, choice, reply, warnings: of_options, .. }) = (self.files(), self);
        let digests: Vec<_> = sources.iter().map(|source| (&source.file, &source.sha256)).collect();
        let warnings = units.doubts.into_iter().filter(|doubt| doubt.only_with.is_empty()).map(|doubt| doubt.why);
        let warnings = warnings.map(|why| warning("compile_commands", why)).chain(of_options);
        let messages = reply.messages.into_iter().chain(warnings).collect();
        Project {
            handle: format!("p-{}", &sha256_of_json(&(&spec, digests))[..12]),
            spec,
            target: Target { confirmed_by: answers.confirmed_by, ..choice.target },
            files,
            sources,
            libc_headers,
            functions: reply.functions,
            excluded: reply.excluded,
            messages,
            findings,
            why3_version: reply.why3_version,
            surroundings,
            uses_other_targets: !choice.is_host || !answers.unconfirmed.is_empty(),
        }
    }

    fn into_project(self) -> Step<Project> {
        let parsed = Rc::new(self);
        let (reader, confirmer) = (Rc::clone(&parsed), Rc::clone(&parsed));
        let read = Step::aside(move || reader.read()).then(move |_, texts| Ok(confirmer.confirm(texts)));
        read.map(|_, (texts, answers)| {
            let parsed = Rc::into_inner(parsed).expect("each fork's share was dropped when it began");
            Ok(parsed.with_texts(texts, answers))
        })
    }
}

/// The files with their flags, and the machine that they are compiled for.
fn describe(spec: LoadSpec, compiler: PathBuf) -> Step<std::result::Result<(Units, Choice), LoadFailure>> {
    with_session(move |session| {
        // Inline sources, sandboxes and trials lie there.
        paths::allow_reading(session.scratch.path()?);
        let units = match spec.units().and_then(|units| reads::check_inputs(&spec, &units).map(|()| units)) {
            Ok(units) => units,
            Err(failure) => return Ok(done(Err(failure))),
        };
        let (cc, machdep) = (session.settings.cc.clone(), spec.options.machdep);
        let is_default = cc.is_none() && machdep.is_none() && spec.options.compilation_database.is_none();
        let of_host = if is_default { host::choose(compiler.clone()) } else { done(None) };
        Ok(of_host.then(move |_, of_host| {
            let chosen = match of_host {
                Some(choice) => done(Ok(choice)),
                None => other_targets::choose(&units, machdep, cc, &compiler),
            };
            Ok(chosen.map(|_, choice| Ok(choice.map(|it| (units, it)).map_err(|why| LoadFailure::new(why, None)))))
        }))
    })
}

fn parse(lane: Lane, spec: LoadSpec, revive: bool, tries: u32) -> Step<std::result::Result<Project, LoadFailure>> {
    let described = spec.clone();
    let inputs = prepare_toolchain().then(move |_, toolchain| {
        Ok(describe(described, toolchain.c_compiler.clone()).map(move |_, inputs| Ok((toolchain, inputs))))
    });
    inputs.then(move |session, (toolchain, inputs)| {
        let (units, choice) = match inputs {
            Ok(inputs) => inputs,
            Err(failure) => return Ok(Step::stop(&lane).and(done(Err(failure)))),
        };
        let dir = session.scratch.of_lane(&lane)?;
        let excluded = spec.options.excluded_files();
        let idle = excluded.iter().filter(|(_, files)| files.is_empty());
        let warnings = idle.map(|(pattern, _)| warning("exclude", format!("{pattern} matches no file"))).collect();
        let request = Request {
            excluded: excluded.iter().flat_map(|(_, files)| files).map(paths::absolute).collect(),
            valid_ranges: valid_range::parse(spec.options.valid_ranges())?,
            units: units.units.iter().map(|unit| choice.prepared(unit)).collect(),
            machdep: &choice.machdep,
            machine: choice.machine.as_ref(),
            dir: &dir,
        };
        let load = Effect::Load {
            lane: lane.clone(),
            program: preprocessor::offer_to(toolchain.server(&dir, session.settings.memory_megabytes)),
            flags: to_json(&(&spec.options, request.machdep, &request.machine)).get().to_owned(),
            request: to_json(&request),
            revive,
        };
        let started = SystemTime::now();
        Ok(Step::report("parsing").and(Step::reply(load)).then(move |_, reply| {
            let reply = match reply {
                Err(Fault::Refused(text)) => {
                    return LoadFailure::from_plugin(&text).map(|f| done(Err(f))).ok_or(Failure::argument(text));
                }
                other => from_json(&other?)?,
            };
            let parsed = Parsed { spec: spec.clone(), units, choice, reply, temporary: dir, warnings };
            // The digests must be of the text that Frama-C read.
            Ok(parsed.into_project().then(move |_, project| {
                Ok(match project.sources.iter().find(|source| source.changed_since(started)) {
                    None => done(Ok(project)),
                    Some(_) if tries > 1 => parse(lane, spec, revive, tries - 1),
                    Some(source) => {
                        done(Err(LoadFailure::new(format!("{} keeps changing while it is read", source.file), None)))
                    }
                })
            }))
        }))
    })
}

fn record(lane: &Lane, spec: LoadSpec, loaded: std::result::Result<Rc<Project>, LoadFailure>) -> Step<()> {
    let handle =
        |loaded: &std::result::Result<Rc<Project>, _>| loaded.as_ref().ok().map(|project| project.handle.clone());
    change::replace_workspace(lane, move |earlier| match earlier {
        Some(earlier) if handle(&earlier.loaded) == handle(&loaded) => Workspace { spec, loaded, ..earlier },
        Some(earlier) => Workspace { spec, loaded, wp_run: None, eva_run: None, ..earlier },
        None => Workspace { spec, loaded, journal: Default::default(), focus: Vec::new(), wp_run: None, eva_run: None },
    })
}

fn load_as(lane: Lane, spec: LoadSpec, revive: bool) -> Step<Outcome> {
    parse(lane.clone(), spec.clone(), revive, 3).finally(move |_, parsed| {
        let parsed = match parsed {
            Ok(parsed) => parsed.map(Rc::new),
            // The process may hold sources that the workspace does not describe.
            Err(failure) if !revive => return Ok(Step::stop(&lane).and(failure.into())),
            Err(failure) => return Err(failure),
        };
        Ok(record(&lane, spec, parsed.clone()).and(match parsed {
            Ok(project) => journal::refit(lane.clone()).finally(move |_, refit| {
                Ok(match refit {
                    Ok(annotations) => done(Ok(Loaded { project, annotations })),
                    // The restart fits them.
                    Err(failure) => Step::stop(&lane).and(failure.into()),
                })
            }),
            Err(failure) => done(Err(failure)),
        }))
    })
}

/// The caller holds the lane for a reload.
pub fn load(lane: &Lane, spec: LoadSpec) -> Step<Outcome> {
    load_as(lane.clone(), spec, false)
}

/// Frama-C can only read the files as they are now. If that is another project, the caller must hear of it.
fn revive(session: &Session, lane: Lane) -> Result<Step<()>> {
    let before = session.project(&lane)?;
    let changed = before.stale_sources();
    Ok(load_as(lane, before.spec.clone(), true).map(move |_, outcome| {
        let Loaded { project, annotations } = outcome?;
        if project.handle == before.handle && annotations.dropped.is_empty() {
            return Ok(());
        }
        Err(project.restarted(&changed, &annotations))
    }))
}

/// Takes a turn on the lane, with its Frama-C alive and holding the project.
pub fn ready(lane: &Lane, access: Access) -> Step<Rc<Project>> {
    let lane = lane.clone();
    Step::enter(&lane, access).and(examine(&lane)).and(Step::is_alive(&lane)).then(move |session, alive| {
        let project = session.project(&lane)?;
        if alive {
            return Ok(done(project));
        }
        // Another call may have brought it back while this one waited to be alone.
        let (revived, back) = (lane.clone(), lane.clone());
        let restart =
            Step::enter(&lane, Access::Change).and(Step::is_alive(&lane)).then(move |session, alive| match alive {
                true => Ok(done(())),
                false => revive(session, revived),
            });
        Ok(restart.and(Step::enter(&lane, access)).and(with_session(move |session| session.project(&back).map(done))))
    })
}
