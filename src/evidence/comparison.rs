//! How a replay differs from a receipt, and whether the receipt's claim survives that.

use crate::facts::GoalStatus;
use crate::present::promise;
use crate::session::receipt::{Environment, Goal, Receipt, Reservation};
use crate::step::to_json;
use crate::words;
use std::collections::BTreeSet;

#[derive(Debug, Default)]
pub struct Differences {
    pub failing: Vec<String>,
    pub harmless: Vec<String>,
}

/// What only one of the two lists has.
fn unshared<T: PartialEq>(claimed: &[T], found: &[T], describe: impl Fn(&T) -> String) -> Vec<String> {
    let only = |these: &[T], those: &[T], side: &str| -> Vec<String> {
        let own = these.iter().filter(|item| !those.contains(item));
        own.map(|item| format!("only the {side} has {}", describe(item))).collect()
    };
    [only(claimed, found, "receipt"), only(found, claimed, "replay")].concat()
}

fn is_valid(goal: &Goal) -> bool {
    goal.status == GoalStatus::Valid
}

fn describe(entry: &Reservation) -> String {
    format!("{} {}", entry.code.name(), entry.clause.as_deref().unwrap_or_default())
}

/// Another release gives the same entry another id.
fn without_ids(entries: &[Reservation]) -> Vec<Reservation> {
    Receipt::reservations(entries).into_iter().map(|entry| Reservation { id: None, ..entry }).collect()
}

/// What the two ran on, and what they concluded.
fn of_verdicts(claimed: &Receipt, found: &Receipt) -> Vec<String> {
    [
        unshared(&[claimed.verdict], &[found.verdict], |verdict| format!("the verdict {}", to_json(verdict))),
        unshared(&claimed.subject.sources, &found.subject.sources, |file| format!("the source {}", file.path)),
    ]
    .concat()
}

/// Whether a prover finds a model of a precondition may differ from run to run, and no claim rests on it.
fn left_out(receipt: &Receipt) -> Vec<&String> {
    receipt.not_checked.iter().filter(|line| !promise::depends_on_provers(line)).collect()
}

/// How each came to its verdict.
fn of_goals(claimed: &Receipt, found: &Receipt) -> Vec<String> {
    let goals = |receipt: &Receipt| -> Vec<_> {
        receipt.goals.iter().map(|goal| (goal.id.clone(), goal.clause.clone(), is_valid(goal))).collect()
    };
    let goal = |(id, clause, valid): &(String, String, bool)| {
        format!("the {} goal {id} ({})", if *valid { "valid" } else { "open" }, words::clip(clause, 120))
    };
    let entries = |receipt: &Receipt| without_ids(&[receipt.incomplete.clone(), receipt.justified.clone()].concat());
    [
        unshared(&entries(claimed), &entries(found), describe),
        unshared(&goals(claimed), &goals(found), goal),
        unshared(&claimed.assumptions, &found.assumptions, |assumption| format!("the assumption of {assumption}")),
        unshared(&left_out(claimed), &left_out(found), |choice| format!("\"{choice}\" as not checked")),
        unshared(&claimed.inferred_preconditions, &found.inferred_preconditions, |inferred| {
            format!("the inferred precondition of {}", inferred.function)
        }),
    ]
    .concat()
}

/// A receipt claims that its functions and lemmas were checked, that its valid goals and proved properties hold, and
/// that nothing is open or justified beyond what it lists.
fn broken_claims(claimed: &Receipt, found: &Receipt) -> Vec<String> {
    let (then, now) = (&claimed.subject.scope, &found.subject.scope);
    let functions = then.functions.keys().filter(|name| !now.functions.contains_key(*name));
    let unchecked = functions.chain(then.lemmas.iter().filter(|name| !now.lemmas.contains(name)));
    let unproved = claimed.properties.iter().filter(|claim| claim.proved && !found.properties.contains(claim));
    let open: BTreeSet<_> = found.goals.iter().filter(|goal| !is_valid(goal)).map(|goal| &goal.id).collect();
    let reopened = claimed.goals.iter().filter(|goal| is_valid(goal) && open.contains(&goal.id));
    let listed = without_ids(&claimed.incomplete);
    let unlisted = without_ids(&found.incomplete).into_iter().filter(|entry| !listed.contains(entry));
    let is_listed = |entry: &&Reservation| {
        claimed.justified.iter().any(|known| (known.code, &known.function) == (entry.code, &entry.function))
    };
    let excused = found.justified.iter().filter(|entry| !is_listed(entry));
    unchecked
        .map(|name| format!("the replay does not check {name}"))
        .chain(unproved.map(|property| format!("the replay does not prove the property {}", property.name)))
        .chain(reopened.map(|goal| format!("the replay does not prove the goal {}", goal.id)))
        .chain(unlisted.map(|entry| format!("the receipt does not list {}", describe(&entry))))
        .chain(excused.map(|entry| format!("the receipt does not justify {}", describe(entry))))
        .collect()
}

/// The same release on the same Frama-C must come to the very same result. Any other makes other guards and
/// fingerprints, and need only bear out the claim. So need a replay that gives the provers another form of the goals.
pub fn compare(claimed: &Receipt, found: &Receipt) -> Differences {
    let (verdicts, mut goals) = (of_verdicts(claimed, found), of_goals(claimed, found));
    if verdicts.is_empty() && goals.is_empty() && claimed.result_sha256 != found.result_sha256 {
        goals.push("the scope, its fingerprints or its properties differ".into());
    }
    let maker = |tools: &Environment| [&tools.frama_c_mcp, &tools.plugin, &tools.frama_c].map(String::clone);
    let is_plain = |receipt: &Receipt| receipt.wp.as_ref().is_some_and(|wp| wp.plain);
    if maker(&claimed.environment) == maker(&found.environment) && is_plain(claimed) == is_plain(found) {
        return Differences { failing: [verdicts, goals].concat(), harmless: Vec::new() };
    }
    match [verdicts, broken_claims(claimed, found)].concat() {
        broken if broken.is_empty() => Differences { failing: Vec::new(), harmless: goals },
        broken => Differences { failing: [broken, goals].concat(), harmless: Vec::new() },
    }
}

pub fn of_tools(claimed: &Environment, found: &Environment) -> Vec<String> {
    let tools = |all: &Environment| -> Vec<String> {
        let fixed = [
            format!("frama-c-mcp {}", all.frama_c_mcp),
            format!("Frama-C {}", all.frama_c),
            format!("Why3 {}", all.why3),
            format!("the plug-in {}", all.plugin),
        ];
        fixed
            .into_iter()
            .chain(all.provers.iter().map(|prover| format!("{} {}", prover.name, prover.version)))
            .collect()
    };
    unshared(&tools(claimed), &tools(found), String::clone)
}
