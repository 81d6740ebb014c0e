//! A run of the analyses that leaves a receipt.

use super::{pruning, store};
use crate::facts::Facts;
use crate::failure::{Failure, Kind};
use crate::plan::Plan;
use crate::session::analysis::{Live, Run, gather, judge};
use crate::session::receipt::{Environment, Receipt};
use crate::session::shard_record::ShardRecord;
use crate::session::{Step, change};
use crate::step::{Lane, done};
use std::rc::Rc;

/// Runs the plan, judges it, and keeps its receipt. The caller holds the lane.
pub fn run(lane: &Lane, plan: Plan, live: Live) -> Step<Rc<Run>> {
    keep(lane, gather(lane, plan, live))
}

/// The same, for facts that are gathered in another way.
pub fn keep(lane: &Lane, gathered: Step<(Plan, Facts)>) -> Step<Rc<Run>> {
    let lane = lane.clone();
    gathered.then(move |session, (plan, facts)| {
        let project = session.project(&lane)?;
        let toolchain = session.host.toolchain.clone().ok_or_else(|| Failure::new(Kind::Internal, "no toolchain"))?;
        let judgement = judge(&session.settings.justifications, &project, &plan, &facts);
        let shard = ShardRecord::new(&project, &plan, &facts, &session.settings.justifications);
        let environment = Environment::new(&toolchain, &project);
        let receipt = Rc::new(Receipt::new(environment, &project, &plan, &facts, &judgement, shard));
        let (held, stored) = match lane {
            Lane::Canary => (done(()), Err(Failure::new(Kind::Refused, "the server's own checks are not kept"))),
            _ => (
                change::hold_receipt(Rc::clone(&receipt)).and(pruning::if_due()),
                store::keep_receipt(session, &receipt),
            ),
        };
        Ok(held.and(done(Rc::new(Run { project, plan, facts, judgement, receipt, stored }))))
    })
}
