//! False goals for each prover alone. Drivers and provers have been unsound in exactly these theories.

use crate::evidence::record;
use crate::facts::{ClauseKind, GoalStatus};
use crate::plan::{CacheMode, Plan, WpSettings};
use crate::session::Step;
use crate::session::analysis::{Live, Run};
use crate::step::Lane;
use serde::Serialize;

const THEORIES: [&str; 3] = ["floats", "bits", "division"];

/// One function for each theory. WP's simplifier settles none of the postconditions.
pub const SOURCE: &str = "/*@ assigns \\nothing; ensures \\result == 7.0; */
double floats(int n) { return n * 0.5; }
/*@ assigns \\nothing; ensures \\result == a + b; */
unsigned bits(unsigned char a, unsigned char b) { return a | b; }
/*@ requires b > 0; assigns \\nothing; ensures \\result * b <= a; */
int division(int a, int b) { return a / b; }
";

#[derive(Debug, Serialize)]
pub struct ProverTrial {
    pub prover: String,
    pub passed: bool,
    /// The theories in which it proved a false goal.
    pub unsound_on: Vec<&'static str>,
    /// Those in which it gave no answer. A build may lack a theory, as Debian's CVC4 lacks floats.
    pub failed_on: Vec<&'static str>,
}

fn assess(prover: String, run: &Run) -> ProverTrial {
    let status = |theory: &str| {
        let mut goals = run.facts.goals();
        let found = goals.find(|(owner, goal)| *owner == Some(theory) && goal.clause.kind == ClauseKind::Ensures);
        found.map_or(GoalStatus::Failed, |(_, goal)| goal.status)
    };
    let with = |wanted| THEORIES.into_iter().filter(|theory| status(theory) == wanted).collect::<Vec<_>>();
    let (unsound_on, failed_on) = (with(GoalStatus::Valid), with(GoalStatus::Failed));
    ProverTrial { prover, passed: unsound_on.is_empty() && failed_on.len() < THEORIES.len(), unsound_on, failed_on }
}

/// The canary's lane holds `SOURCE`.
pub fn trial(prover: String) -> Step<ProverTrial> {
    let wp = WpSettings { rte: false, smoke: false, ..WpSettings::for_verdict(Some(0.3), vec![prover.clone()]) };
    let plan = Plan { wp: Some(wp), cache: CacheMode::None, no_cross_check: true, ..Plan::default() };
    record::run(&Lane::Canary, plan, Live::default()).map(move |_, run| Ok(assess(prover, &run)))
}
