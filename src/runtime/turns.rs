//! Which calls may use a lane now. Calls take their turns in the order of their arrival.

use super::CallId;
use crate::step::{Access, Lane};

#[derive(Debug)]
struct Turn {
    call: CallId,
    lane: Lane,
    access: Access,
    granted: bool,
}

impl Turn {
    fn excludes(&self, other: &Turn) -> bool {
        use Access::{Analyse, Read};
        self.call != other.call
            && self.lane == other.lane
            && !matches!((self.access, other.access), (Read, Read | Analyse) | (Analyse, Read))
    }
}

#[derive(Debug, Default)]
pub struct Turns(Vec<Turn>);

impl Turns {
    /// A call that is on the lane already keeps its place, whichever way its access changes.
    pub fn ask(&mut self, call: CallId, lane: Lane, access: Access) {
        match self.0.iter_mut().find(|turn| turn.call == call && turn.lane == lane) {
            Some(turn) => (turn.access, turn.granted) = (access, false),
            None => {
                self.leave(call);
                self.0.push(Turn { call, lane, access, granted: false });
            }
        }
    }

    pub fn leave(&mut self, call: CallId) {
        self.0.retain(|turn| turn.call != call);
    }

    fn blockers(&self, index: usize) -> impl Iterator<Item = &Turn> {
        let ahead = move |(position, other): &(usize, &Turn)| *position < index || other.granted;
        self.0
            .iter()
            .enumerate()
            .filter(ahead)
            .map(|(_, other)| other)
            .filter(move |other| other.excludes(&self.0[index]))
    }

    /// The calls whose turn has come.
    pub fn grant(&mut self) -> Vec<CallId> {
        let mut granted = Vec::new();
        for index in 0..self.0.len() {
            if !self.0[index].granted && self.blockers(index).next().is_none() {
                self.0[index].granted = true;
                granted.push(self.0[index].call);
            }
        }
        granted
    }

    /// The running calls that a reload waits for.
    pub fn blocking_a_reload(&self) -> Vec<CallId> {
        let waiting: Vec<&Turn> = self.0.iter().filter(|turn| !turn.granted && turn.access == Access::Reload).collect();
        let blocks = |turn: &&Turn| turn.granted && waiting.iter().any(|reload| reload.excludes(turn));
        self.0.iter().filter(blocks).map(|turn| turn.call).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Access::*;

    fn queue(accesses: &[Access]) -> Turns {
        let mut turns = Turns::default();
        (0..).zip(accesses).for_each(|(call, &access)| turns.ask(call, Lane::Main, access));
        turns
    }

    #[test]
    fn reads_pass_analyses_but_not_changes() {
        assert_eq!(queue(&[Analyse, Analyse, Read, Change, Read]).grant(), [0, 2]);
    }

    #[test]
    fn no_call_sees_a_reload_half_done() {
        let mut turns = queue(&[Reload, Read, Reload]);
        assert_eq!(turns.grant(), [0]);
        turns.ask(0, Lane::Main, Analyse);
        assert_eq!(turns.grant(), [0, 1]);
        assert_eq!(turns.blocking_a_reload(), [0, 1]);
        turns.leave(0);
        assert!(turns.grant().is_empty());
        turns.leave(1);
        assert_eq!(turns.grant(), [2]);
    }

    #[test]
    fn a_call_that_asks_for_more_waits_for_later_readers() {
        let mut turns = queue(&[Analyse, Read]);
        turns.grant();
        turns.ask(0, Lane::Main, Reload);
        assert!(turns.grant().is_empty());
        turns.leave(1);
        assert_eq!(turns.grant(), [0]);
    }

    #[test]
    fn lanes_are_independent() {
        let mut turns = queue(&[Reload]);
        turns.ask(1, Lane::Sandbox("a".into()), Reload);
        assert_eq!(turns.grant(), [0, 1]);
    }
}
