//! Seeded properties of the frame codec, the line reader and the state machine.

use crate::random::{Random, setting};
use frama_c_mcp::child::frame::{self, Decoder};
use frama_c_mcp::child::{Action, Event, Limits, Machine, Request, State, Ticket};
use frama_c_mcp::mcp::lines::{Line, LineReader};
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::BTreeSet;
use std::time::Duration;

fn rounds() -> u64 {
    setting("FAULTS_ROUNDS", 300)
}

#[test]
fn frames_survive_any_splitting() {
    let mut random = Random::seeded();
    for _ in 0..rounds() {
        let body = |random: &mut Random| {
            let length = *random.pick(&[0, 1, 40, 0xFFE, 0xFFF, 0x1000]);
            random.pick(&["S", "é", "0", "\n"]).repeat(length)
        };
        let bodies: Vec<String> = (0..random.below(5)).map(|_| body(&mut random)).collect();
        let (wire, mut decoder) =
            (bodies.iter().flat_map(|body| frame::encode(body)).collect::<Vec<u8>>(), Decoder::default());
        let decoded: Vec<String> =
            random.pieces(&wire).into_iter().flat_map(|piece| decoder.feed(piece).unwrap()).collect();
        assert_eq!(decoded, bodies);
    }
}

#[test]
fn lines_are_those_of_the_whole_input_however_it_arrives() {
    let mut random = Random::seeded();
    for _ in 0..rounds() {
        let input: Vec<u8> = (0..random.below(300)).map(|_| *random.pick(b"abcde \r\n\0\xFF")).collect();
        let limit = random.below(20);
        let model = |line: &[u8]| match line.len() > limit {
            true => Some(Line::TooLong),
            false => (!line.trim_ascii().is_empty()).then(|| Line::Whole(line.to_vec())),
        };
        let mut reader = LineReader::new(limit);
        let mut lines: Vec<Line> = random.pieces(&input).into_iter().flat_map(|piece| reader.feed(piece)).collect();
        lines.extend(reader.finish());
        assert_eq!(lines, input.split(|&byte| byte == b'\n').filter_map(model).collect::<Vec<_>>());
    }
}

/// The machine, beside what its actions have done to the world.
struct World {
    machine: Machine,
    now: Duration,
    has_process: bool,
    /// Sent to the present process.
    sent: Vec<Ticket>,
    owed: BTreeSet<Ticket>,
}

impl World {
    fn apply(&mut self, event: Event) {
        for action in self.machine.handle(event, self.now) {
            match action {
                Action::Spawn => assert!(!std::mem::replace(&mut self.has_process, true), "two processes"),
                Action::Kill => {
                    assert!(std::mem::take(&mut self.has_process), "nothing to kill");
                    self.sent.clear();
                }
                Action::Send(bytes) => {
                    assert!(self.has_process);
                    let command: Value = serde_json::from_str(&Decoder::default().feed(&bytes).unwrap()[0]).unwrap();
                    if command.get("request").is_some() {
                        let ticket = command["id"].as_str().unwrap().parse().unwrap();
                        assert!(self.owed.contains(&ticket) && !self.sent.contains(&ticket));
                        self.sent.push(ticket);
                    }
                }
                Action::Part(ticket, _) => assert!(self.owed.contains(&ticket)),
                Action::Answer(ticket, result) => {
                    assert!(self.owed.remove(&ticket), "{ticket} was answered or cancelled before");
                    assert!(result.is_err() || self.sent.contains(&ticket), "{ticket} has another process's result");
                }
            }
        }
        assert_eq!(self.has_process, self.machine.is_alive());
        let is_at_rest = matches!(self.machine.state(), State::Loaded | State::Dead { .. });
        assert_eq!(self.machine.next_tick().is_none(), is_at_rest);
        assert!(!is_at_rest || self.owed.is_empty(), "{:?} wait for nothing", self.owed);
    }

    fn event(&mut self, random: &mut Random, fresh: Ticket) -> Event {
        let recent = fresh.saturating_sub(random.below(12) as u64);
        let sent = self.sent.iter().rev().nth(random.below(2)).copied().unwrap_or(recent);
        let mut request = |long| {
            self.owed.insert(fresh);
            Request { ticket: fresh, name: "r", data: RawValue::NULL.to_owned(), long }
        };
        let reply = |res, id| Event::Received(frame::encode(&format!(r#"{{"res":"{res}","id":"{id}","data":1}}"#)));
        match random.below(40) {
            0..3 => {
                Event::Load { request: request(true), flags: random.below(2).to_string(), revive: random.one_in(2) }
            }
            3..12 => Event::Request(request(random.one_in(2))),
            12..15 => (self.owed.remove(&recent), Event::Cancel(recent)).1,
            15..24 => reply("DATA", sent),
            24..30 => reply("SIGNAL", sent),
            30..33 => reply(*random.pick(&["DATA", "ERROR", "KILLED", "REJECTED"]), recent),
            33 => Event::Received(random.pick(&[&b"S0"[..], b"?"]).to_vec()),
            34 => Event::Lost("exited".into()),
            35 => Event::Stop,
            36 => Event::Working,
            _ => (self.now += Duration::from_secs(random.below(8) as u64), Event::Tick).1,
        }
    }
}

#[test]
fn every_request_is_answered_once_unless_cancelled_whatever_the_child_does() {
    let mut random = Random::seeded();
    let limits =
        Limits { silence: Duration::from_secs(10), load: Duration::from_secs(100), poll: Duration::from_secs(1) };
    for _ in 0..rounds() {
        let mut world = World {
            machine: Machine::new(limits),
            now: Duration::ZERO,
            has_process: false,
            sent: vec![],
            owed: BTreeSet::new(),
        };
        for ticket in 0..200 {
            let event = world.event(&mut random, ticket);
            world.apply(event);
        }
        for _ in 0..200 {
            world.now = world.machine.next_tick().unwrap_or_default().max(world.now);
            world.apply(Event::Tick);
        }
        assert!(world.owed.is_empty() && world.machine.next_tick().is_none());
    }
}
