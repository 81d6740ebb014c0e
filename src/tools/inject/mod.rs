//! `inject_all_annotations`: adds to and removes from a lane's journal, wholly or not at all.

mod input;

use super::{Impact, Tool, sandbox, schema, split_function, typed};
use crate::facts::Place;
use crate::failure::{Failure, Result};
use crate::plan::annotation::{Annotation, Entry};
use crate::plan::{Plan, WpSettings};
use crate::session::journal::{self, Fit, Journal};
use crate::session::sift::{Sifted, sift};
use crate::session::{Step, change, load};
use crate::step::{Access, Lane, done};
use crate::words;
use input::{Draft, Input};
use serde::{Deserialize, Serialize};

pub const TOOL: Tool = Tool {
    name: "inject_all_annotations",
    description: "Adds or removes ACSL on `function` or `sandbox_name`, all or nothing; files stay as they are. Main refuses \
        requires and ensures: use a sandbox. Clause kinds take `acsl`; assert also `line`. loop: `loop` (1 is the first) or \
        `line`, with invariants, assigns, variant. ghost_stmt: line, op, name, expr. ghost_loop: line, name, stop, invariant, \
        assigns, variant. ghost_lemma_function (induction on `param`; use it with ghost_stmt op call): name, param, requires, \
        decreases, assigns, ensures.",
    schema: || {
        schema::object()
            .field("function", schema::string())
            .field("sandbox_name", schema::string())
            .field("annotations", schema::list(input::schema()))
            .field("remove", schema::strings().about("Labels; removed first"))
            .field("dry_run", schema::boolean())
            .field(
                "keep",
                schema::one_of(&["all", "provable"]).about("provable: keep the largest set that proves together"),
            )
    },
    impact: Impact::Session,
    long: true,
    start: |arguments| typed(arguments, run),
};

/// Many candidates are false, and each false one takes all the time that it is given.
const SIFT_TIMEOUT_SECONDS: f64 = 2.0;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Keep {
    #[default]
    All,
    Provable,
}

#[derive(Debug, Deserialize)]
struct Args {
    function: Option<String>,
    sandbox_name: Option<String>,
    #[serde(default)]
    annotations: Vec<Input>,
    #[serde(default)]
    remove: Vec<String>,
    #[serde(default)]
    dry_run: bool,
    #[serde(default)]
    keep: Keep,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Success,
    Failed,
}

#[derive(Debug, Serialize)]
struct Success {
    path: String,
    /// Absent when the source or the journal holds the same already.
    label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clause: Option<String>,
    #[serde(flatten)]
    place: Option<Place>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    already_present: bool,
}

#[derive(Debug, Serialize)]
struct Ghost {
    path: String,
    label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    vid: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    loop_sid: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sids: Vec<u32>,
}

#[derive(Debug, Serialize)]
struct Fault {
    path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    clause: Option<String>,
    reason: String,
}

#[derive(Debug, Serialize)]
struct Injected {
    status: Status,
    applied: bool,
    successful: Vec<Success>,
    failures: Vec<Fault>,
    ghosts: Vec<Ghost>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    removed: Vec<String>,
}

/// A call's work between its steps.
struct Change {
    lane: Lane,
    dry_run: bool,
    staying: Vec<Entry>,
    removed: Vec<String>,
    /// The new entries, each with its path in the call.
    added: Vec<(String, Entry)>,
    failures: Vec<Fault>,
}

fn fault((path, reason): (String, String)) -> Fault {
    Fault { path, clause: None, reason }
}

/// Only inference may add to main's contracts, as the verdict then says what it added.
fn refusal_by_lane(lane: &Lane, annotation: &Annotation) -> Option<String> {
    let why = "main refuses requires and ensures: try the contract in a sandbox (create_sandbox), then write it with patch_source";
    (*lane == Lane::Main && matches!(annotation, Annotation::Requires { .. } | Annotation::Ensures { .. }))
        .then(|| why.into())
}

/// Checks an entry of saved work as if it were injected now, and gives the annotation that this would make.
pub fn vet_saved(lane: &Lane, entry: &Entry) -> std::result::Result<Annotation, String> {
    input::identifier("label", &entry.label)?;
    let annotation = Input::of_entry(entry)?.drafts("").swap_remove(0).map_err(|(_, why)| why)?.annotation;
    refusal_by_lane(lane, &annotation).filter(|_| !entry.notes.inferred).map_or(Ok(annotation), Err)
}

impl Change {
    fn new(lane: Lane, journal: &Journal, args: &Args) -> Self {
        let (gone, staying): (Vec<Entry>, _) =
            journal.entries.iter().cloned().partition(|entry| args.remove.contains(&entry.label));
        let labels: Vec<&str> = journal.entries.iter().map(|entry| entry.label.as_str()).collect();
        let unknown = args.remove.iter().enumerate().filter(|(_, label)| !labels.contains(&label.as_str()));
        let known = if labels.is_empty() {
            "there is none".to_owned()
        } else {
            format!("there are: {}", words::some_of(&labels, 12))
        };
        let failures = unknown.map(|(index, label)| {
            fault((format!("remove[{index}]"), format!("no injected annotation has the label '{label}'; {known}")))
        });
        let removed = gone.into_iter().map(|entry| entry.label).collect();
        Self { lane, dry_run: args.dry_run, staying, removed, added: Vec::new(), failures: failures.collect() }
    }

    fn all(&self) -> impl Iterator<Item = &Entry> {
        self.staying.iter().chain(self.added.iter().map(|(_, entry)| entry))
    }

    fn add(
        &mut self,
        journal: &Journal,
        function: &str,
        Draft { path, prefix, word, annotation, anchor, notes }: Draft,
    ) {
        let taken: Vec<Entry> = self.all().cloned().collect();
        let stem = format!("{}_{word}", prefix.as_deref().unwrap_or(function));
        let label = notes.user_label.clone().unwrap_or_else(|| journal.fresh_label(&stem, &taken));
        let is_taken = taken.iter().any(|entry| entry.label == label);
        let refusal = refusal_by_lane(&self.lane, &annotation)
            .or(is_taken.then(|| format!("the label '{label}' is taken; name it in `remove` to replace it")));
        match refusal {
            Some(reason) => self.failures.push(fault((path, reason))),
            None => self.added.push((
                path,
                Entry { label, function: function.into(), file: String::new(), annotation, anchor, notes },
            )),
        }
    }

    fn reject(&mut self, label: &str, reason: String) {
        if let Some(position) = self.added.iter().position(|(_, entry)| entry.label == label) {
            let (path, entry) = self.added.remove(position);
            self.failures.push(Fault { path, clause: entry.annotation.clause(), reason });
        }
    }

    /// `lenient` lets the failures so far stand beside what is applied.
    fn conclude(mut self, fits: Vec<Fit>, lenient: bool) -> Step<Injected> {
        let excused =
            if lenient { self.failures.iter().filter(|fault| !fault.path.starts_with("remove")).count() } else { 0 };
        let (mut fits, mut successful, mut ghosts) = (fits.into_iter(), Vec::new(), Vec::new());
        for (entry, fit) in self.staying.iter().zip(fits.by_ref()) {
            let broken = |why| fault(("remove".into(), format!("{} would no longer apply: {why}", entry.label)));
            self.failures.extend(fit.error.map(broken));
        }
        for ((path, entry), fit) in self.added.into_iter().zip(fits) {
            if let Some(reason) = fit.error {
                self.failures.push(Fault { path, clause: entry.annotation.clause(), reason });
                continue;
            }
            let label = (!fit.present).then(|| entry.label.clone());
            if let Some(label) = label.clone().filter(|_| entry.annotation.is_ghost()) {
                ghosts.push(Ghost {
                    path: path.clone(),
                    label,
                    vid: fit.vid,
                    loop_sid: fit.loop_sid,
                    sids: fit.sids.clone(),
                });
            }
            let place = fit.place.clone().filter(|_| entry.anchor.is_some());
            successful.push(Success {
                path,
                label,
                clause: entry.annotation.clause().map(|text| words::clip(&text, 120)),
                place,
                already_present: fit.present,
            });
            self.staying.extend((!fit.present).then(|| fit.resolve(entry)));
        }
        if self.failures.len() > excused {
            return done(Injected {
                status: Status::Failed,
                applied: false,
                successful: Vec::new(),
                failures: self.failures,
                ghosts: Vec::new(),
                removed: Vec::new(),
            });
        }
        let written = match self.dry_run {
            true => done(()),
            false => change::workspace(&self.lane, |workspace| workspace.journal.entries = self.staying),
        };
        written.and(done(Injected {
            status: Status::Success,
            applied: !self.dry_run,
            successful,
            failures: self.failures,
            ghosts,
            removed: self.removed,
        }))
    }

    fn apply(self, lenient: bool) -> Step<Injected> {
        let all: Vec<Entry> = self.all().cloned().collect();
        journal::fit(&self.lane, &all).then(move |_, fits| Ok(self.conclude(fits, lenient)))
    }

    fn apply_provable(mut self) -> Step<Injected> {
        let wp = WpSettings {
            trust_invented_frames: false,
            ..WpSettings::for_verdict(Some(SIFT_TIMEOUT_SECONDS), Vec::new())
        };
        let plan = Plan { wp: Some(wp), annotations: self.staying.clone(), no_cross_check: true, ..Plan::default() };
        sift(&self.lane, plan, self.added.iter().map(|(_, entry)| entry.clone()).collect()).then(
            move |_, Sifted { rejected, .. }| {
                rejected.into_iter().for_each(|(entry, reason)| self.reject(&entry.label, reason));
                Ok(self.apply(true))
            },
        )
    }
}

/// The lane, and the function if the caller named one.
fn target(args: &Args) -> Result<(Lane, Option<String>)> {
    let of_sandbox = args.sandbox_name.as_deref().map(sandbox::parse_name).transpose()?;
    match (args.function.as_deref().map(split_function), of_sandbox) {
        (Some((lane, function)), None) => Ok((lane, Some(function))),
        (None, Some(named)) => Ok(named),
        (Some((lane, function)), Some((sandbox, _))) if lane == Lane::Main || lane == sandbox => {
            Ok((sandbox, Some(function)))
        }
        (Some(_), Some(_)) => Err(Failure::argument("`function` and `sandbox_name` name different sandboxes")),
        (None, None) if args.annotations.is_empty() => Ok((Lane::Main, None)),
        (None, None) => Err(Failure::argument("give `function` or `sandbox_name`")),
    }
}

fn run(args: Args) -> Result<Step<Injected>> {
    if args.annotations.is_empty() && args.remove.is_empty() {
        return Err(Failure::argument("give `annotations`, `remove` or both"));
    }
    let (lane, function) = target(&args)?;
    let access = match (args.dry_run, args.keep) {
        (true, Keep::All) => Access::Read,
        (true, Keep::Provable) => Access::Analyse,
        (false, _) => Access::Change,
    };
    Ok(load::ready(&lane, access).then(move |session, project| {
        let workspace = session.workspace(&lane)?;
        let function = function.or(workspace.focus.first().cloned()).unwrap_or_default();
        let is_ghost_function = workspace.journal.entries.iter().any(|entry| entry.functions().contains(&function));
        let needs_body = |input: &Input| input.drafts("").iter().flatten().any(|draft| !draft.annotation.is_contract());
        if !is_ghost_function && args.annotations.iter().any(needs_body) {
            project.require_function(&function)?;
        }
        let mut change = Change::new(lane, &workspace.journal, &args);
        for (index, input) in args.annotations.iter().enumerate() {
            for draft in input.drafts(&format!("annotations[{index}]")) {
                match draft {
                    Ok(draft) => change.add(&workspace.journal, &function, draft),
                    Err(malformed) => change.failures.push(fault(malformed)),
                }
            }
        }
        // A malformed entry is the caller's mistake, not a candidate that failed.
        let sifts = args.keep == Keep::Provable && change.failures.is_empty();
        Ok(if sifts { change.apply_provable() } else { change.apply(false) })
    }))
}
