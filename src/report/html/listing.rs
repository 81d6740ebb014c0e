//! The sources, with each property and problem under its line.

use super::markup::{Html, list, text};
use crate::facts::{ClauseKind, Phase, Place};
use crate::present::Entry;
use crate::report::goal::Goal;
use crate::report::standing::Standing;
use crate::words;
use std::collections::BTreeMap;

pub fn badge(standing: Standing) -> Html {
    text(standing.name())
        .within_with("span", &[("class", &format!("badge {}", standing.name())), ("title", standing.meaning())])
}

pub fn code_badge(entry: &Entry) -> Html {
    let class = if entry.justification.is_some() { "badge assumed" } else { "badge open" };
    text(entry.code.name()).within_with("span", &[("class", class), ("title", entry.code.meaning())])
}

pub fn goal_note((goal, standing): &(Goal, Standing)) -> Html {
    let phase = goal.phase.map(|phase| match phase {
        Phase::Entry => "at entry",
        Phase::Preserved => "preserved",
        Phase::Decreases => "decreases",
        Phase::Nonnegative => "not negative",
        Phase::OnExit => "on exit",
    });
    let facts =
        [phase.map(str::to_owned), goal.alarm_kind.clone(), goal.callee.as_ref().map(|name| format!("of {name}"))];
    let answers = goal.provers.iter().filter(|(_, answer)| goal.is_open() || *answer == "valid");
    let answers = answers.map(|(prover, answer)| format!("{prover}: {answer}"));
    let facts: Vec<String> = facts.into_iter().flatten().chain(answers).collect();
    badge(*standing) + text(&goal.clause).within("code") + text(facts.join(" · ")).within("small")
}

#[derive(Default)]
struct Notes<'a> {
    entries: Vec<&'a Entry>,
    goals: Vec<&'a (Goal, Standing)>,
}

impl Notes<'_> {
    fn worst(&self) -> Option<Standing> {
        let of_entry = |entry: &&Entry| if entry.justification.is_some() { Standing::Assumed } else { Standing::Open };
        self.entries.iter().map(of_entry).chain(self.goals.iter().map(|(_, standing)| *standing)).max()
    }

    /// Guards that hold are many and say little, so they are folded.
    fn render(&self, unfolded: bool) -> Html {
        let is_routine =
            |(goal, standing): &&(Goal, Standing)| goal.kind == ClauseKind::Guard && *standing != Standing::Open;
        let (routine, notable): (Vec<_>, Vec<_>) = self.goals.iter().copied().partition(is_routine);
        let folded = routine.iter().map(|(_, standing)| *standing).max().map(|worst| {
            let summary = (badge(worst) + text(words::count(routine.len(), "runtime-error guard"))).within("summary");
            let attributes: &[_] = if unfolded { &[("open", "")] } else { &[] };
            (summary + list(routine.iter().copied().map(goal_note))).within_with("details", attributes)
        });
        let entries = self.entries.iter().map(|entry| code_badge(entry) + text(&entry.reason));
        list(entries.chain(notable.into_iter().map(goal_note)).chain(folded))
    }
}

/// The files shown, each with its text if that is still what was checked.
pub struct Listings(pub Vec<(String, Option<String>)>);

impl Listings {
    pub fn line(&self, place: &Place) -> Option<(usize, &str)> {
        let index = self.0.iter().position(|(file, _)| *file == place.file)?;
        Some((index, self.0[index].1.as_ref()?.lines().nth(place.line.checked_sub(1)? as usize)?))
    }

    pub fn link(&self, place: Option<&Place>) -> Html {
        let link = |place: &Place| match self.line(place) {
            Some((index, _)) => text(place).within_with("a", &[("href", &format!("#f{index}-{}", place.line))]),
            None => text(place),
        };
        place.map(link).unwrap_or_default()
    }

    pub fn render<'a>(
        &self,
        entries: impl Iterator<Item = &'a Entry>,
        goals: &'a [(Goal, Standing)],
        unfolded: bool,
    ) -> Html {
        let mut notes: BTreeMap<(&str, u32), Notes> = BTreeMap::new();
        let key = |place: &'a Option<Place>| place.as_ref().map_or(("", 0), |place| (place.file.as_str(), place.line));
        entries.for_each(|entry| notes.entry(key(&entry.place)).or_default().entries.push(entry));
        goals.iter().for_each(|goal| notes.entry(key(&goal.0.place)).or_default().goals.push(goal));
        let file = |(index, (name, source)): (usize, &(String, Option<String>))| {
            let line = |(number, code): (u32, &str)| {
                let notes = notes.get(&(name.as_str(), number));
                let standing = notes.and_then(Notes::worst).map_or("plain", Standing::name);
                let content = text(code).within("pre") + notes.map(|notes| notes.render(unfolded)).unwrap_or_default();
                (text(number).within("th") + content.within("td"))
                    .within_with("tr", &[("id", &format!("f{index}-{number}")), ("class", standing)])
            };
            let body = match source {
                Some(source) => (1..).zip(source.lines()).map(line).collect::<Html>().classed("table", "source"),
                None => text("This file cannot be read, or changed after it was checked.").within("p"),
            };
            text(name).within("h3") + body
        };
        self.0.iter().enumerate().map(file).collect()
    }
}
