//! Asks the plug-in for clauses, and has WP sort those that hold from those that do not.

use crate::facts::{Facts, Place};
use crate::failure::{Kind, Result};
use crate::plan::Plan;
use crate::plan::annotation::{Anchor, Annotation, Entry, Notes};
use crate::session::sift::{Gather, Sifted, sift_guesses};
use crate::session::{Session, Step, journal};
use crate::step::{self, Lane};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Debug, Default, Serialize)]
pub struct Question {
    pub entries: Vec<String>,
    /// Every function that nothing calls is an entry point too.
    pub whole_program: bool,
    /// An entry point that has no `assigns` gets one.
    pub entry_frames: bool,
    /// An entry point that has no contract gets one.
    pub draft_contract: bool,
    /// Only the clauses of the entry points are wanted.
    #[serde(skip)]
    pub entries_only: bool,
    pub lib_entry: Option<bool>,
}

#[derive(Serialize)]
struct Request<'a> {
    #[serde(flatten)]
    question: &'a Question,
    annotations: &'a [Entry],
}

#[derive(Debug, Deserialize)]
struct Clause {
    function: String,
    r#loop: Option<u32>,
    #[serde(flatten)]
    annotation: Annotation,
}

/// Something that is needed and was not found, or not proved.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Gap {
    pub function: String,
    #[serde(flatten, skip_deserializing)]
    pub place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#loop: Option<u32>,
    /// A kind of clause, or the clause itself.
    pub what: String,
    pub reason: String,
}

#[derive(Debug, Deserialize)]
struct Reply {
    clauses: Vec<Clause>,
    gaps: Vec<Gap>,
}

#[derive(Debug, Default)]
pub struct Draft {
    /// Their own goals are proved, together.
    pub kept: Vec<Entry>,
    /// Well typed, but not proved; each with why.
    pub unproved: Vec<(Entry, String)>,
    pub gaps: Vec<Gap>,
    /// Of each function, and of each of its loops by number.
    places: BTreeMap<(String, Option<u32>), Place>,
    run: Option<(Plan, Facts)>,
}

pub fn loop_of(entry: &Entry) -> Option<u32> {
    entry.anchor.as_ref().and_then(|anchor| anchor.r#loop)
}

impl Draft {
    pub fn place(&self, function: &str, r#loop: Option<u32>) -> Option<Place> {
        let at = |r#loop| self.places.get(&(function.to_owned(), r#loop));
        at(r#loop).or(at(None)).cloned()
    }

    pub fn gap(&self, entry: &Entry, reason: String) -> Gap {
        Gap {
            function: entry.function.clone(),
            place: self.place(&entry.function, loop_of(entry)),
            r#loop: loop_of(entry),
            what: entry.annotation.clause().unwrap_or_default(),
            reason,
        }
    }

    /// Takes in the type checker's answers; gives the entries that are new and well typed.
    fn admit(&mut self, entries: Vec<Entry>, fits: impl Iterator<Item = journal::Fit>) -> Vec<Entry> {
        let mut fitting = Vec::new();
        for (entry, fit) in entries.into_iter().zip(fits) {
            if let (Some(number), Some(place)) = (loop_of(&entry), &fit.place) {
                self.places.insert((entry.function.clone(), Some(number)), place.clone());
            }
            match fit.error {
                Some(why) => self.gaps.push(self.gap(&entry, format!("it cannot be written there: {why}"))),
                None if fit.present => {}
                None => fitting.push(entry),
            }
        }
        fitting
    }
}

fn label_word(annotation: &Annotation) -> &'static str {
    match annotation {
        Annotation::Requires { .. } => "requires",
        Annotation::Ensures { .. } => "ensures",
        Annotation::Assigns { .. } => "assigns",
        Annotation::Decreases { .. } => "decreases",
        Annotation::LoopAssigns { .. } => "loop_assigns",
        Annotation::LoopVariant { .. } => "variant",
        _ => "invariant",
    }
}

fn entries_of(session: &Session, lane: &Lane, clauses: Vec<Clause>) -> Result<Vec<Entry>> {
    let journal = &session.workspace(lane)?.journal;
    let mut entries = Vec::new();
    for Clause { function, r#loop, annotation } in clauses {
        entries.push(Entry {
            label: journal.fresh_label(&format!("{function}_{}", label_word(&annotation)), &entries),
            function,
            file: String::new(),
            annotation,
            anchor: r#loop.map(|_| Anchor { r#loop, ..Anchor::default() }),
            notes: Notes { inferred: true, ..Notes::default() },
        });
    }
    Ok(entries)
}

fn prove(lane: &Lane, plan: Plan, candidates: Vec<Entry>, gather: Option<Gather>, mut draft: Draft) -> Step<Draft> {
    sift_guesses(lane, plan, candidates.clone(), gather).finally(move |_, sifted| {
        let Sifted { kept, rejected, run, .. } = match sifted {
            Err(failure) if failure.kind == Kind::NotRun => {
                let rejected = candidates.into_iter().map(|entry| (entry, failure.message.clone())).collect();
                Sifted { rejected, ..Sifted::default() }
            }
            other => other?,
        };
        (draft.kept, draft.unproved, draft.run) = (kept, rejected, run);
        Ok(step::done(draft))
    })
}

/// `plan` gives the annotations that stay, WP's settings and the cache mode. The caller holds the lane.
pub fn draft(lane: &Lane, question: Question, plan: Plan) -> Step<Draft> {
    draft_with(lane, question, plan, None)
}

/// The draft for main, and the run of the plan with the clauses that it keeps.
pub fn draft_and_run(question: Question, mut plan: Plan, gather: Gather) -> Step<(Draft, (Plan, Facts))> {
    draft_with(&Lane::Main, question, plan.clone(), Some(Rc::clone(&gather))).then(move |session, mut draft| {
        plan.annotations.extend(draft.kept.iter().cloned());
        let run = match draft.run.take() {
            Some(run) => step::done(run),
            None => gather(session, plan)?,
        };
        Ok(run.map(|_, run| Ok((draft, run))))
    })
}

fn draft_with(lane: &Lane, question: Question, plan: Plan, gather: Option<Gather>) -> Step<Draft> {
    let lane = lane.clone();
    let request = Request { question: &question, annotations: &plan.annotations };
    let asked = Step::<Reply>::ask_long(&lane, "infer", &request, |_| None);
    Step::report("Inferring annotations").and(asked).then(move |session, mut reply| {
        let is_wanted = |function: &String| !question.entries_only || question.entries.contains(function);
        reply.clauses.retain(|clause| is_wanted(&clause.function));
        reply.gaps.retain(|gap| is_wanted(&gap.function));
        let project = session.project(&lane)?;
        let places = project.functions.iter().map(|found| ((found.name.clone(), None), found.place.clone())).collect();
        let mut draft = Draft { places, ..Draft::default() };
        let entries = entries_of(session, &lane, reply.clauses)?;
        let all: Vec<Entry> = plan.annotations.iter().chain(&entries).cloned().collect();
        Ok(journal::fit(&lane, &all).then(move |_, fits| {
            let candidates = draft.admit(entries, fits.into_iter().skip(plan.annotations.len()));
            for gap in reply.gaps {
                draft.gaps.push(Gap { place: draft.place(&gap.function, gap.r#loop), ..gap });
            }
            Ok(prove(&lane, plan, candidates, gather, draft))
        }))
    })
}
