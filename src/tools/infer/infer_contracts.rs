//! `infer_contracts`: the contracts below an entry point, and its verdict under them.

use super::contracts::Report;
use super::draft::{self, Draft, Question};
use crate::evidence::record;
use crate::failure::Result;
use crate::plan::{EvaSettings, Plan, WpSettings};
use crate::present::Assumption;
use crate::session::analysis::{self, Live, Run};
use crate::session::sift::Gather;
use crate::session::{Step, change, load};
use crate::step::{Access, Lane, done};
use crate::tools::{Impact, Tool, refuse_given, schema, split_function, typed};
use crate::verdict::{Code, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::rc::Rc;

pub const TOOL: Tool = Tool {
    name: "infer_contracts",
    description: "From the contract of `function` (required), infers and proves those of the functions below it, with \
        loop annotations, and gives its verdict under them.",
    schema: || {
        schema::object()
            .field("function", schema::string())
            .field("apply", schema::boolean().about("Inject the proved ones, for patch_source"))
            .field("lib_entry", schema::boolean().about("Globals start unknown; default true except for main"))
    },
    impact: Impact::Session,
    long: true,
    start: |arguments| typed(arguments, run),
};

#[derive(Debug, Deserialize)]
struct Args {
    function: String,
    #[serde(default)]
    apply: bool,
    lib_entry: Option<bool>,
}

#[derive(Debug, Serialize)]
struct Inferred {
    verdict: Verdict,
    incomplete: Vec<crate::present::Entry>,
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    justified: Vec<crate::present::Entry>,
    assumptions: Vec<Assumption>,
    lib_entry: bool,
    /// Labels of the clauses that joined the journal.
    #[serde(skip_serializing_if = "Option::is_none")]
    applied: Option<Vec<String>>,
}

/// The functions of which nothing is open, nor of anything that they call.
fn proved_functions(run: &Run) -> BTreeSet<&str> {
    // What is assumed of a bodiless callee, or of callers, is no fault of the contract that rests on it.
    let blocks = |entry: &crate::present::Entry, name: &str| {
        !matches!(entry.code, Code::AssumedCalleeContract | Code::AssumedPrecondition)
            && entry.function.as_ref().map_or(!entry.code.is_justifiable(), |function| function == name)
    };
    let is_closed = |name: &str| {
        let is_whole =
            |proof: &crate::facts::Proof| proof.error.is_none() && proof.goals.iter().all(|goal| goal.is_valid());
        run.facts.proofs.iter().any(|proof| proof.function.as_deref() == Some(name) && is_whole(proof))
            && !run.judgement.incomplete.iter().any(|entry| blocks(entry, name))
    };
    let functions = run.facts.scope.as_ref().map(|scope| scope.functions.as_slice()).unwrap_or_default();
    let mut proved: BTreeSet<&str> =
        functions.iter().map(|found| found.name.as_str()).filter(|name| is_closed(name)).collect();
    loop {
        let is_open = |callee: &String| run.project.function(callee).is_some() && !proved.contains(callee.as_str());
        match functions.iter().find(|found| proved.contains(found.name.as_str()) && found.callees.iter().any(is_open)) {
            Some(leaning) => proved.remove(leaning.name.as_str()),
            None => return proved,
        };
    }
}

fn conclude(args: &Args, draft: Draft, run: &Rc<Run>) -> Step<Inferred> {
    let (mut report, proved) = (Report::new(&draft), proved_functions(run));
    for (function, contract) in &mut report.contracts {
        contract.proved = Some(proved.contains(function.as_str()));
    }
    let (mut applied, mut changes) = (None, done(()));
    if args.apply {
        let all = draft.kept.len();
        let kept: Vec<_> = draft.kept.into_iter().filter(|entry| proved.contains(entry.function.as_str())).collect();
        if kept.len() == all {
            changes = change::remember(&Lane::Main, run);
        }
        applied = Some(kept.iter().map(|entry| entry.label.clone()).collect());
        changes = changes.and(change::workspace(&Lane::Main, |main| main.journal.entries.extend(kept)));
    }
    changes.and(done(Inferred {
        verdict: run.judgement.verdict(),
        incomplete: run.entries(),
        report,
        justified: run.judgement.justified.clone(),
        assumptions: run.judgement.assumptions.clone(),
        lib_entry: args.lib_entry.unwrap_or(args.function != "main"),
        applied,
    }))
}

fn run(args: Args) -> Result<Step<Inferred>> {
    let is_in_sandbox = split_function(&args.function).0 != Lane::Main;
    refuse_given(&[("a sandbox's function", is_in_sandbox)], "infer_contracts; propose_annotations works there")?;
    let access = if args.apply { Access::Change } else { Access::Analyse };
    Ok(load::ready(&Lane::Main, access).then(move |session, project| {
        project.require_function(&args.function)?;
        let lib_entry = args.lib_entry.filter(|&unknown| unknown == (args.function == "main"));
        let eva = EvaSettings {
            entry: (lib_entry == Some(false)).then(|| args.function.clone()),
            library_only: args.lib_entry.unwrap_or(args.function != "main"),
            ..EvaSettings::default()
        };
        let plan = Plan {
            functions: vec![args.function.clone()],
            with_callees: true,
            wp: Some(WpSettings::for_verdict(None, Vec::new())),
            eva: Some(eva),
            counterexamples: true,
            lib_entry,
            annotations: session.workspace(&Lane::Main)?.journal.entries.clone(),
            ..Plan::default()
        };
        let question = Question { entries: plan.functions.clone(), lib_entry, ..Question::default() };
        let gather: Gather = Rc::new(|_, plan| Ok(analysis::gather(&Lane::Main, plan, Live::default())));
        Ok(draft::draft_and_run(question, plan, gather).then(move |_, (draft, run)| {
            let judged = record::keep(&Lane::Main, done(run));
            Ok(judged.then(move |_, run| Ok(conclude(&args, draft, &run))))
        }))
    }))
}
