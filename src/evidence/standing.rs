//! Where each stored conclusion stands against the sources as they are now. Nothing here is cached.

use super::conclusion::{Conclusion, Status, VerifiedWith, WpSummary};
use super::store::StateDir;
use crate::digest::sha256_of_json;
use crate::failure::{Kind, Result};
use crate::plan::Level;
use crate::plan::annotation::Entry;
use crate::session::project::Project;
use crate::session::receipt::Environment;
use crate::session::{Session, Step, load, trial};
use crate::step::{Access, Json, Lane, done, sequence};
use crate::verdict;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

#[derive(Debug, Clone, Deserialize)]
pub struct Print {
    pub own: String,
    pub contract: String,
    /// As in a receipt: with the callees' contracts and the theory.
    pub whole: String,
    pub has_body: bool,
    pub has_contract: bool,
    pub is_ghost: bool,
    pub callees: Vec<String>,
}

/// The program's fingerprints, under one set of injected annotations.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Prints {
    pub theory: String,
    pub functions: BTreeMap<String, Print>,
    /// Recursive groups and single functions, callees first.
    pub groups: Vec<Vec<String>>,
}

impl Prints {
    /// All that the function calls, at any depth.
    pub fn below<'a>(&'a self, function: &'a str) -> BTreeSet<&'a str> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![function]);
        while let Some(caller) = pending.pop() {
            let callees = self.functions.get(caller).into_iter().flat_map(|print| &print.callees);
            pending.extend(callees.map(String::as_str).filter(|callee| *callee != function && found.insert(*callee)));
        }
        found
    }

    pub fn group_of(&self, function: &str) -> &[String] {
        self.groups.iter().find(|group| group.iter().any(|name| name == function)).map_or(&[], Vec::as_slice)
    }
}

/// Annotations that do not apply to this text give no fingerprints.
fn prints(lane: &Lane, annotations: &[Entry]) -> Step<Prints> {
    #[derive(Serialize)]
    struct Request<'a> {
        annotations: &'a [Entry],
    }
    Step::ask(lane, "standing", &Request { annotations }).finally(|_, result| match result {
        Err(failure) if failure.kind == Kind::InvalidArgument => Ok(done(Prints::default())),
        other => other.map(done),
    })
}

pub fn surroundings(project: &Project, function: &str) -> String {
    let concerns = |owner: Option<&str>| owner.is_none_or(|owner| owner == function);
    let findings = project.findings.iter().filter(|finding| concerns(finding.function.as_deref()));
    let owner = |message: &crate::facts::Message| {
        message.place.as_ref().and_then(|place| project.function_at(place)).map(|found| found.name.as_str())
    };
    let admissions = project.messages.iter().filter(|message| concerns(owner(message))).filter_map(verdict::admission);
    sha256_of_json(&(
        &project.target.machine,
        project.spec.options.valid_ranges(),
        findings.map(|found| (found.kind, &found.text, &found.subject)).collect::<Vec<_>>(),
        admissions.collect::<Vec<_>>(),
    ))
}

#[derive(Debug, Clone)]
pub struct Standing {
    pub conclusion: Conclusion,
    /// The function's name in this load.
    pub name: String,
    /// The lane whose annotations it was proved with, while they are there.
    pub home: Option<Lane>,
    pub in_source: bool,
    pub stale_dependencies: Vec<String>,
    pub stale_proof_environment: bool,
}

#[derive(Debug, Serialize)]
pub struct Shown {
    pub function: String,
    pub file: String,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// None of the three `stale_` flags is set.
    pub fresh: bool,
    pub in_source: bool,
    pub stale_source: bool,
    pub stale_dependencies: bool,
    pub stale_proof_environment: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changed_callees: Vec<String>,
    #[serde(flatten)]
    pub details: Option<Details>,
}

#[derive(Debug, Serialize)]
pub struct Details {
    pub verified_with: Option<VerifiedWith>,
    pub proof_receipt: Option<String>,
    pub wp_summary: Option<WpSummary>,
    pub specs: Option<Json>,
    pub notes: Option<String>,
    pub callees: Vec<String>,
}

impl Standing {
    pub fn is_fresh(&self) -> bool {
        self.home.is_some() && self.stale_dependencies.is_empty() && !self.stale_proof_environment
    }

    pub fn holds(&self, level: Level) -> bool {
        self.is_fresh() && self.conclusion.status.level() >= Some(level)
    }

    pub fn shown(&self, whole: bool) -> Shown {
        let Conclusion { function, status, notes, specs, callees, wp_summary, proof_receipt, verified_with, .. } =
            self.conclusion.clone();
        let specs = specs.and_then(|text| serde_json::value::RawValue::from_string(text).ok());
        Shown {
            function: self.name.clone(),
            file: function.file,
            status,
            level: status.level(),
            fresh: self.is_fresh(),
            in_source: self.in_source,
            stale_source: self.home.is_none(),
            stale_dependencies: !self.stale_dependencies.is_empty(),
            stale_proof_environment: self.stale_proof_environment,
            changed_callees: self.stale_dependencies.clone(),
            details: whole.then_some(Details { verified_with, proof_receipt, wp_summary, specs, notes, callees }),
        }
    }
}

#[derive(Debug)]
pub struct Survey {
    pub project: Rc<Project>,
    /// With no injected annotation.
    pub source: Prints,
    /// With each lane's, main's first.
    pub lanes: Vec<(Lane, Prints)>,
    pub standings: Vec<Standing>,
    pub corrupt: Vec<String>,
}

impl Survey {
    pub fn standing(&self, function: &str) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.name == function)
    }

    pub fn prints(&self, lane: &Lane) -> &Prints {
        self.lanes.iter().find(|(known, _)| known == lane).map_or(&self.source, |(_, prints)| prints)
    }

    fn place(&self, session: &Session, conclusion: Conclusion) -> Standing {
        let defined = conclusion.function.name_in(&self.project);
        let (basis, name) = (&conclusion.basis, defined.clone().unwrap_or(conclusion.function.name.clone()));
        let same_text = defined.is_some() && basis.surroundings == surroundings(&self.project, &name);
        let matches = |prints: &Prints| {
            same_text
                && prints.theory == basis.theory
                && prints.functions.get(&name).is_some_and(|print| print.own == basis.own)
        };
        let has_contracts = |prints: &Prints| {
            let callees = prints.functions.get(&name).into_iter().flat_map(|print| &print.callees);
            callees
                .filter_map(|callee| basis.dependencies.get_key_value(callee))
                .all(|(callee, then)| prints.functions[callee].contract == then.contract)
        };
        let homes = || self.lanes.iter().filter(|(_, prints)| matches(prints));
        let home = homes().find(|(_, prints)| has_contracts(prints)).or(homes().next());
        // A callee's contract that was only injected is not in the source either; one that was edited there is stale.
        let in_source = matches(&self.source)
            && home.is_none_or(|(_, prints)| has_contracts(&self.source) || !has_contracts(prints));
        let is_named = |id: &String| session.settings.justifications.0.iter().any(|known| known.id == *id);
        let lapsed = conclusion
            .verified_with
            .iter()
            .flat_map(|with| &with.justified)
            .any(|entry| !entry.id.iter().any(is_named));
        let same_tools = session
            .host
            .toolchain
            .as_ref()
            .is_some_and(|toolchain| Environment::new(toolchain, &self.project) == basis.environment);
        let stale_proof_environment =
            !same_tools || lapsed || (conclusion.status.level().is_some() && !conclusion.is_ours(session));
        Standing {
            name,
            home: home.map(|(lane, _)| lane.clone()),
            in_source,
            stale_dependencies: Vec::new(),
            stale_proof_environment,
            conclusion,
        }
    }

    /// The callees that no longer carry the conclusion. One that holds on its own answers for all below it.
    fn changed_callees(&self, standing: &Standing) -> Vec<String> {
        let prints = self.prints(standing.home.as_ref().unwrap_or(&Lane::Main));
        let level = standing.conclusion.status.level().unwrap_or_default();
        let callees = |name: &str| prints.functions.get(name).map(|print| print.callees.clone()).unwrap_or_default();
        let (mut changed, mut seen, mut pending) =
            (Vec::new(), BTreeSet::from([standing.name.clone()]), callees(&standing.name));
        while let Some(callee) = pending.pop() {
            let (Some(then), true) = (standing.conclusion.basis.dependencies.get(&callee), seen.insert(callee.clone()))
            else {
                continue;
            };
            let (now, concluded) = (&prints.functions[&callee], self.standing(&callee));
            let is_carried =
                concluded.is_some_and(|found| found.holds(level) && found.conclusion.basis.contract == then.contract);
            let status = concluded.map(|found| found.conclusion.status);
            let is_withdrawn = status != then.status
                && status.and_then(Status::level).is_none()
                && (then.status.and_then(Status::level).is_some() || status != Some(Status::InProgress));
            if now.contract != then.contract
                || is_withdrawn
                || !(is_carried || (now.own == then.own && then.surroundings == surroundings(&self.project, &callee)))
            {
                changed.push(callee);
            } else if !is_carried {
                pending.extend(callees(&callee));
            }
        }
        changed.sort();
        changed
    }

    fn assess(&mut self, session: &Session) -> Result<()> {
        let (all, corrupt) = Conclusion::all(&StateDir::open()?)?;
        let of_project = all
            .into_iter()
            .filter(|conclusion| self.project.sources.iter().any(|source| source.file == conclusion.function.file));
        (self.standings, self.corrupt) =
            (of_project.map(|conclusion| self.place(session, conclusion)).collect(), corrupt);
        // Staleness spreads to callers, so this ends when a pass adds none.
        loop {
            let changed: Vec<Vec<String>> =
                self.standings.iter().map(|standing| self.changed_callees(standing)).collect();
            if self.standings.iter().zip(&changed).all(|(standing, changed)| standing.stale_dependencies == *changed) {
                return Ok(());
            }
            self.standings
                .iter_mut()
                .zip(changed)
                .for_each(|(standing, changed)| standing.stale_dependencies = changed);
        }
    }

    /// After a conclusion was written.
    pub fn reassessed(mut self, session: &Session) -> Result<Self> {
        self.assess(session).map(|()| self)
    }
}

/// Surveys the text that `lane` holds, under the annotations of every lane of the same project.
pub fn survey_on(session: &Session, lane: &Lane) -> Result<Step<Survey>> {
    let project = session.project(lane)?;
    let is_relevant =
        |other: &Lane| *other == Lane::Main || matches!(other, Lane::Sandbox(id) if !id.contains(trial::LANE_MARK));
    let journals = session
        .workspaces
        .iter()
        .filter(|(other, workspace)| is_relevant(other) && workspace.spec.files == project.spec.files);
    let (lanes, journals): (Vec<Lane>, Vec<&[Entry]>) =
        journals.map(|(other, workspace)| (other.clone(), workspace.journal.entries.as_slice())).unzip();
    let asked = journals.iter().map(|entries| {
        if entries.is_empty() { done(None) } else { prints(lane, entries).map(|_, found| Ok(Some(found))) }
    });
    let each = sequence(asked);
    Ok(prints(lane, &[]).then(move |_, source| {
        Ok(each.map(move |session, found| {
            let lanes = lanes
                .into_iter()
                .zip(found)
                .map(|(lane, prints)| (lane, prints.unwrap_or_else(|| source.clone())))
                .collect();
            Survey { project, source, lanes, standings: Vec::new(), corrupt: Vec::new() }.reassessed(session)
        }))
    }))
}

/// Surveys the files as they are on disk. If they changed since main read them, a Frama-C of its own reads them again;
/// if they no longer load, every conclusion is stale.
pub fn survey() -> Step<Survey> {
    load::ready(&Lane::Main, Access::Read).then(|session, project| {
        if project.stale_sources().is_empty() {
            return survey_on(session, &Lane::Main);
        }
        let apart = Lane::Sandbox(format!("{}survey", trial::LANE_MARK));
        let (own, loaded) =
            (apart.clone(), Step::enter(&apart, Access::Change).and(load::load(&apart, project.spec.clone())));
        let surveyed = loaded.then(move |session, outcome| match outcome {
            Ok(_) => survey_on(session, &own),
            Err(_) => Survey {
                project,
                source: Prints::default(),
                lanes: Vec::new(),
                standings: Vec::new(),
                corrupt: Vec::new(),
            }
            .reassessed(session)
            .map(done),
        });
        Ok(trial::closing(apart, surveyed))
    })
}
