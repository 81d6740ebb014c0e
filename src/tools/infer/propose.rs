//! `propose_annotations`: frames, invariants and variants for one function.

use super::contracts::{Contract, LoopClauses};
use super::draft::{self, Draft, Gap, Question};
use crate::failure::Result;
use crate::plan::annotation::Entry;
use crate::plan::{Plan, WpSettings};
use crate::session::{Step, load};
use crate::step::{Access, Lane};
use crate::tools::{Impact, Tool, schema, split_function, typed};
use serde::{Deserialize, Serialize};

pub const TOOL: Tool = Tool {
    name: "propose_annotations",
    description: "Drafts assigns, loop invariants and variants for `function` (required); in a sandbox, a missing contract \
        too. Pass `proposals` as inject_all_annotations' `annotations`. Each is `from` proved (by WP) or candidate.",
    schema: || schema::object().field("function", schema::string()),
    impact: Impact::ReadOnly,
    long: true,
    start: |arguments| typed(arguments, run),
};

#[derive(Debug, Deserialize)]
struct Args {
    function: String,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Clause {
    Requires { acsl: String },
    Decreases { acsl: String },
    Assigns { acsl: String },
    Ensures { acsl: String },
    Loop(LoopClauses),
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Standing {
    Proved,
    Candidate,
}

/// In the form that `inject_all_annotations` takes.
#[derive(Debug, Serialize)]
struct Proposal {
    #[serde(flatten)]
    clause: Clause,
    from: Standing,
}

#[derive(Debug, Serialize)]
struct Proposed {
    proposals: Vec<Proposal>,
    not_proposed: Vec<Gap>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'static str>,
}

fn proposals<'a>(entries: impl Iterator<Item = &'a Entry>, from: Standing) -> impl Iterator<Item = Proposal> {
    let mut contract = Contract::default();
    entries.for_each(|entry| contract.add(entry));
    // A precondition has no goal of its own: only callers can prove it.
    let assumed = contract.requires.into_iter().map(|acsl| Clause::Requires { acsl });
    let others = (contract.decreases.into_iter().map(|acsl| Clause::Decreases { acsl }))
        .chain(contract.assigns.map(|acsl| Clause::Assigns { acsl }))
        .chain(contract.ensures.into_iter().map(|acsl| Clause::Ensures { acsl }))
        .chain(contract.loops.into_iter().map(Clause::Loop));
    assumed
        .map(|clause| Proposal { clause, from: Standing::Candidate })
        .chain(others.map(move |clause| Proposal { clause, from }))
}

fn present(draft: Draft) -> Proposed {
    let candidates = proposals(draft.unproved.iter().map(|(entry, _)| entry), Standing::Candidate);
    Proposed {
        proposals: proposals(draft.kept.iter(), Standing::Proved).chain(candidates).collect(),
        hint: (!draft.unproved.is_empty())
            .then_some("WP did not prove the candidates. They may need a `requires`, or a contract on a callee."),
        not_proposed: draft.gaps,
    }
}

fn run(args: Args) -> Result<Step<Proposed>> {
    let (lane, function) = split_function(&args.function);
    Ok(load::ready(&lane, Access::Analyse).then(move |session, project| {
        project.require_function(&function)?;
        let plan = Plan {
            no_cross_check: true,
            wp: Some(WpSettings::for_verdict(None, Vec::new())),
            annotations: session.workspace(&lane)?.journal.entries.clone(),
            ..Plan::default()
        };
        let question = Question {
            entries: vec![function],
            entry_frames: true,
            draft_contract: lane != Lane::Main,
            entries_only: true,
            ..Question::default()
        };
        Ok(draft::draft(&lane, question, plan).map(|_, draft| Ok(present(draft))))
    }))
}
