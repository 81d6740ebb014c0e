//! Every way in which a step changes the session. Each is handed one part of it.

use super::analysis::Run;
use super::receipt::Receipt;
use super::{Session, Step, Workspace, with_session};
use crate::step::Lane;
use crate::toolchain::Host;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

const RECEIPTS_IN_MEMORY: usize = 8;

type Workspaces = BTreeMap<Lane, Workspace>;
type Receipts = VecDeque<Rc<Receipt>>;

macro_rules! parts {
    ($($field:ident: $part:ty),*) => {
        $(impl AsMut<$part> for Session {
            fn as_mut(&mut self) -> &mut $part {
                &mut self.$field
            }
        })*
    };
}

parts!(host: Host, workspaces: Workspaces, locked: bool, receipts: Receipts);

/// Edits the lane's workspace, which must exist.
pub fn workspace(lane: &Lane, edit: impl FnOnce(&mut Workspace) + 'static) -> Step<()> {
    let lane = lane.clone();
    with_session(move |session| {
        session.workspace(&lane)?;
        Ok(Step::change(move |all: &mut Workspaces| drop(all.entry(lane).and_modify(edit))))
    })
}

/// Gives the lane a workspace, made from the one that it had, if any.
pub fn replace_workspace(lane: &Lane, make: impl FnOnce(Option<Workspace>) -> Workspace + 'static) -> Step<()> {
    let lane = lane.clone();
    Step::change(move |all: &mut Workspaces| {
        let workspace = make(all.remove(&lane));
        all.insert(lane, workspace);
    })
}

/// Gives whether the lane had one.
pub fn remove_workspace(lane: &Lane) -> Step<bool> {
    let lane = lane.clone();
    Step::change(move |all: &mut Workspaces| all.remove(&lane).is_some())
}

/// Makes the run the one that `get_wp_goals` and `context` answer from.
pub fn remember(lane: &Lane, run: &Rc<Run>) -> Step<()> {
    let run = Rc::clone(run);
    workspace(lane, move |workspace| {
        if run.plan.wp.is_some() {
            workspace.wp_run = Some(Rc::clone(&run));
        }
        if run.plan.eva.is_some() {
            workspace.eva_run = Some(run);
        }
    })
}

pub fn set_lock(to: bool) -> Step<()> {
    Step::change(move |locked: &mut bool| *locked = to)
}

pub fn hold_receipt(receipt: Rc<Receipt>) -> Step<()> {
    Step::change(move |receipts: &mut Receipts| {
        receipts.push_front(receipt);
        receipts.truncate(RECEIPTS_IN_MEMORY);
    })
}
