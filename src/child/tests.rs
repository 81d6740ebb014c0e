//! The machine on virtual time, with no process.

use super::frame::{self, Decoder};
use super::machine::Pending;
use super::*;
use serde_json::value::RawValue;
use std::time::Duration;

const LIMITS: Limits =
    Limits { silence: Duration::from_secs(10), load: Duration::from_secs(100), poll: Duration::from_secs(1) };

struct Rig {
    machine: Machine,
    now: Duration,
}

fn request(ticket: Ticket, long: bool) -> Request {
    Request { ticket, name: "r", data: RawValue::NULL.to_owned(), long }
}

fn load(ticket: Ticket, flags: &str, revive: bool) -> Event {
    Event::Load { request: request(ticket, true), flags: flags.into(), revive }
}

fn reply(res: &str, ticket: Ticket) -> Event {
    Event::Received(frame::encode(&format!(r#"{{"res":"{res}","id":"{ticket}"}}"#)))
}

fn describe(action: &Action) -> String {
    match action {
        Action::Spawn => "spawn".into(),
        Action::Kill => "kill".into(),
        Action::Send(bytes) => {
            let text = String::from_utf8_lossy(bytes);
            ["EXEC", "GET", "KILL", "POLL"].into_iter().find(|word| text.contains(word)).unwrap().into()
        }
        Action::Part(ticket, _) => format!("part{ticket}"),
        Action::Answer(ticket, Ok(_)) => format!("ok{ticket}"),
        Action::Answer(ticket, Err(Fault::Refused(_))) => format!("refused{ticket}"),
        Action::Answer(ticket, Err(Fault::Died { .. })) => format!("died{ticket}"),
        Action::Answer(ticket, Err(Fault::CrashLoop { .. })) => format!("loop{ticket}"),
    }
}

impl Rig {
    /// A machine in the named state. The request in flight, if any, has ticket 1.
    fn new(state: &str) -> Self {
        let mut rig = Rig { machine: Machine::new(LIMITS), now: Duration::ZERO };
        let loaded = || vec![load(0, "a", false), reply("SIGNAL", 0), reply("DATA", 0)];
        let then = |more: Vec<Event>| loaded().into_iter().chain(more).collect();
        let events = match state {
            "Dead" => vec![],
            "Spawning" => vec![load(1, "a", false)],
            "Loaded" => loaded(),
            "Running" => then(vec![Event::Request(request(1, false))]),
            "Polling" => then(vec![Event::Request(request(1, true)), reply("SIGNAL", 1)]),
            other => panic!("no state {other}"),
        };
        events.into_iter().for_each(|event| drop(rig.send(event)));
        assert_eq!(rig.state(), state);
        rig
    }

    fn send(&mut self, event: Event) -> String {
        self.machine.handle(event, self.now).iter().map(describe).collect::<Vec<_>>().join(" ")
    }

    fn after(&mut self, seconds: u64) -> String {
        self.now += Duration::from_secs(seconds);
        self.send(Event::Tick)
    }

    fn state(&self) -> String {
        format!("{:?}", self.machine.state()).split(' ').next().unwrap().to_owned()
    }
}

const STATES: [&str; 5] = ["Dead", "Spawning", "Loaded", "Running", "Polling"];

/// For each event, the next state and the actions from each of `STATES`.
#[rustfmt::skip]
const TABLE: [(&str, [&str; 5]); 18] = [
    ("load same flags", ["Spawning spawn EXEC", "Spawning kill died1 spawn EXEC", "Running EXEC", "Spawning kill died1 spawn EXEC", "Spawning kill died1 spawn EXEC"]),
    ("load other flags", ["Spawning spawn EXEC", "Spawning kill died1 spawn EXEC", "Spawning kill spawn EXEC", "Spawning kill died1 spawn EXEC", "Spawning kill died1 spawn EXEC"]),
    ("short request", ["Dead died2", "Spawning", "Running GET", "Running", "Polling GET"]),
    ("long request", ["Dead died2", "Spawning", "Running EXEC", "Running", "Polling"]),
    ("cancel", ["Dead", "Dead kill", "Loaded", "Running KILL", "Polling KILL"]),
    ("DATA", ["Dead", "Loaded ok1", "Loaded", "Loaded ok1", "Loaded ok1"]),
    ("ERROR", ["Dead", "Dead refused1 kill", "Loaded", "Loaded refused1", "Loaded refused1"]),
    ("REJECTED", ["Dead", "Dead refused1 kill", "Loaded", "Loaded refused1", "Loaded refused1"]),
    ("KILLED", ["Dead", "Dead refused1 kill", "Loaded", "Loaded refused1", "Loaded refused1"]),
    ("SIGNAL", ["Dead", "Spawning", "Loaded", "Running", "Polling"]),
    ("stray reply", ["Dead", "Spawning", "Loaded", "Running", "Polling"]),
    ("garbage", ["Dead", "Dead kill died1", "Dead kill", "Dead kill died1", "Dead kill died1"]),
    ("log", ["Dead", "Spawning", "Loaded", "Running", "Polling"]),
    ("lost", ["Dead", "Dead kill died1", "Dead kill", "Dead kill died1", "Dead kill died1"]),
    ("working", ["Dead", "Spawning", "Loaded", "Running", "Polling"]),
    ("poll due", ["Dead", "Spawning", "Loaded", "Running POLL", "Polling POLL"]),
    ("silence", ["Dead", "Dead kill died1", "Loaded", "Dead kill died1", "Dead kill died1"]),
    ("stop", ["Dead", "Dead kill died1", "Dead kill", "Dead kill died1", "Dead kill died1"]),
];

#[test]
fn every_state_meets_every_event() {
    for (event, expected) in TABLE {
        for (state, expected) in STATES.into_iter().zip(expected) {
            let mut rig = Rig::new(state);
            let actions = match event {
                "load same flags" => rig.send(load(2, "a", false)),
                "load other flags" => rig.send(load(2, "b", false)),
                "short request" => rig.send(Event::Request(request(2, false))),
                "long request" => rig.send(Event::Request(request(2, true))),
                "cancel" => rig.send(Event::Cancel(1)),
                "stray reply" => rig.send(reply("DATA", 9)),
                "garbage" => rig.send(Event::Received(b"hello".to_vec())),
                "log" => rig.send(Event::Logged(b"text".to_vec())),
                "lost" => rig.send(Event::Lost("exited".into())),
                "working" => rig.send(Event::Working),
                "poll due" => rig.after(1),
                "silence" => rig.after(10),
                "stop" => rig.send(Event::Stop),
                res => rig.send(reply(res, 1)),
            };
            assert_eq!(format!("{} {actions}", rig.state()).trim(), expected, "{state} on {event}");
        }
    }
}

#[test]
fn a_failed_reload_in_place_is_followed_by_a_respawn() {
    let mut rig = Rig::new("Loaded");
    assert_eq!(rig.send(load(1, "a", false)), "EXEC");
    assert_eq!(rig.send(reply("ERROR", 1)), "refused1 kill");
    assert_eq!(rig.send(load(2, "a", false)), "spawn EXEC");
}

#[test]
fn an_accepted_load_gets_the_longer_deadline_and_no_polls() {
    for state in ["Dead", "Loaded"] {
        let mut rig = Rig::new(state);
        rig.send(load(1, "a", false));
        rig.send(reply("SIGNAL", 1));
        assert_eq!(rig.machine.next_tick(), Some(LIMITS.load));
        assert_eq!(rig.after(99), "");
        assert_eq!(rig.after(1), "kill died1");
    }
}

#[test]
fn cancelling_a_reload_in_place_ends_the_process() {
    let mut rig = Rig::new("Loaded");
    rig.send(load(1, "a", false));
    assert_eq!(rig.send(Event::Cancel(1)), "kill");
}

#[test]
fn respawns_are_bounded_until_the_user_reloads_or_time_passes() {
    let crashed = || {
        let mut rig = Rig::new("Dead");
        for ticket in 0..5 {
            assert_eq!(rig.send(load(ticket, "a", true)), "spawn EXEC");
            rig.send(Event::Lost("exited".into()));
        }
        assert_eq!(rig.send(load(5, "a", true)), "loop5");
        rig
    };
    assert_eq!(crashed().send(load(6, "a", false)), "spawn EXEC");
    let mut later = crashed();
    later.after(30);
    assert_eq!(later.send(load(6, "a", true)), "spawn EXEC");
}

#[test]
fn a_served_request_forgives_earlier_crashes() {
    let mut rig = Rig::new("Dead");
    for round in 0..20 {
        assert_eq!(rig.send(load(3 * round, "a", true)), "spawn EXEC");
        rig.send(reply("DATA", 3 * round));
        rig.send(Event::Request(request(3 * round + 1, false)));
        rig.send(reply("DATA", 3 * round + 1));
        rig.send(Event::Request(request(3 * round + 2, false)));
        rig.send(Event::Lost("exited".into()));
    }
}

#[test]
fn reads_pass_a_job_and_jobs_wait_for_it() {
    let mut rig = Rig::new("Polling");
    assert_eq!(rig.send(Event::Request(request(2, true))), "");
    assert_eq!(rig.send(Event::Request(request(3, false))), "GET");
    assert_eq!(rig.send(reply("DATA", 1)), "ok1");
    assert_eq!(rig.machine.state(), &State::Running { ticket: 3, kind: Pending::Short });
    assert_eq!(rig.send(reply("DATA", 3)), "ok3 EXEC");
}

#[test]
fn a_cancelled_job_sends_nothing_more() {
    let part = || Event::Received(frame::encode(r#"{"res":"SIGNAL","id":"1","data":{}}"#));
    let mut rig = Rig::new("Polling");
    assert_eq!(rig.send(part()), "part1");
    rig.send(Event::Cancel(1));
    assert_eq!(rig.send(part()), "");
    assert_eq!(rig.send(reply("DATA", 1)), "");
    assert_eq!(rig.send(reply("KILLED", 1)), "");
    assert_eq!(rig.state(), "Loaded");
}

#[test]
fn heartbeats_keep_a_job_alive_and_half_a_frame_does_not() {
    let mut rig = Rig::new("Polling");
    for _ in 0..50 {
        assert_eq!(rig.after(9), "POLL");
        rig.send(Event::Received(frame::encode(r#"{"res":"SIGNAL","id":""}"#)));
    }
    rig.after(9);
    rig.send(Event::Received(b"S0ff{".to_vec()));
    assert_eq!(rig.after(1), "kill died1");
}

#[test]
fn a_silent_process_that_works_is_given_longer_but_not_for_ever() {
    let mut rig = Rig::new("Running");
    for _ in 0..4 {
        assert_eq!(rig.after(9), "POLL");
        rig.send(Event::Working);
    }
    assert_eq!(rig.after(4), "kill died1");
}

#[test]
fn an_idle_process_has_no_timer_and_a_dead_one_keeps_its_log() {
    let mut rig = Rig::new("Loaded");
    assert_eq!(rig.machine.next_tick(), None);
    rig.send(Event::Logged(vec![b'x'; 100_000]));
    rig.send(Event::Logged(b"last words".to_vec()));
    rig.send(Event::Lost("exited".into()));
    let State::Dead { log_tail, .. } = rig.machine.state() else { panic!("alive") };
    assert!(log_tail.ends_with("last words") && log_tail.len() < 2000);
}

#[test]
fn frames_take_the_shortest_header_and_bad_lengths_are_refused() {
    assert!(frame::encode(&"x".repeat(0xFFF)).starts_with(b"Sfff"));
    assert!(frame::encode(&"x".repeat(0x1000)).starts_with(b"L0001000"));
    assert_eq!(Decoder::default().feed(b"W000000000000002{}S000"), Ok(vec!["{}".into(), String::new()]));
    for bad in ["S+01x", "Szzz", "Wfffffffffffffff"] {
        assert!(Decoder::default().feed(bad.as_bytes()).is_err(), "{bad}");
    }
}
