//! Frama-C's warnings. One that is not known to be harmless blocks.

use super::known_warnings::{COVERED, HARMLESS, NOISE, Sign};
use super::{Case, Code, Item, Subject};
use crate::facts::Message;
use crate::words;
use std::collections::BTreeSet;

fn lower(message: &Message) -> String {
    words::one_line(&message.text).to_lowercase()
}

pub(super) fn shows(message: &Message, signs: &[Sign]) -> bool {
    let text = lower(message);
    let below = |key| message.category.as_deref().and_then(|own| own.strip_prefix(key));
    signs.iter().any(|sign| match *sign {
        Sign::Key(key) => below(key).is_some_and(|rest| rest.is_empty() || rest.starts_with(':')),
        Sign::Text(part) => text.contains(part),
    })
}

fn is_listed(message: &Message, lists: &[(&str, &[Sign])]) -> bool {
    lists.iter().any(|(plugin, signs)| *plugin == message.plugin && shows(message, signs))
}

/// Not worth a reader's attention.
pub fn is_noise(message: &Message) -> bool {
    message.libc || is_listed(message, &NOISE)
}

/// Frama-C casts an argument of a variadic call to the type that it expects.
const CAST: &str = "will be cast from ";

/// The plug-in's own check of a format's arguments.
const MISMATCH: &str = "where the format asks for";

/// A cast that changes a sign, or is of an enum. The plug-in checks the size.
fn is_change_of_sign(text: &str) -> bool {
    let unsigned = |name: &str| {
        let name = name.trim_end_matches('.');
        // A typedef is shown as `name (type)`.
        let unrolled = name.strip_suffix(')').and_then(|name| name.split_once(" (")).map_or(name, |(_, own)| own);
        unrolled.replace("unsigned ", "").replace("signed ", "")
    };
    let types = text.split_once(CAST).and_then(|(_, types)| types.split_once(" to "));
    types.is_some_and(|(from, to)| unsigned(from) == unsigned(to) || from.starts_with("enum"))
}

/// No proof of WP rests on Eva, which leaves unknown what it cannot evaluate. Recursion is WP's to prove.
fn is_unsound_eva(message: &Message) -> bool {
    let text = lower(message);
    text.contains("unsound") && !text.contains("recurs") && !is_noise(message)
}

pub(super) fn blocks(message: &Message) -> bool {
    match message.plugin.as_str() {
        "eva" => is_unsound_eva(message),
        // The server's own doubts about a build are findings too.
        "compile_commands" => false,
        _ => !(is_noise(message) || is_listed(message, &HARMLESS) || is_change_of_sign(&lower(message))),
    }
}

/// What the message admits, if anything, without the places in it: those would make an id lapse when lines move.
pub fn admission(message: &Message) -> Option<String> {
    let said = words::one_line(&message.text);
    blocks(message).then(|| said.split(' ').filter(|word| !word.contains(".c:") && !word.contains(".h:")).collect())
}

pub(super) fn items(case: &Case, raised: &[Item]) -> Vec<Item> {
    let is_raised = |code: Code| raised.iter().any(|entry| entry.code == code);
    let is_said_twice = |message: &Message| {
        let is_cast = |other: &Message| other.place == message.place && lower(other).contains(CAST) && blocks(other);
        lower(message).contains(MISMATCH) && case.question.load_messages.iter().any(is_cast)
    };
    let is_covered = |message: &Message| {
        COVERED.iter().any(|(sign, code)| shows(message, &[*sign]) && is_raised(*code)) || is_said_twice(message)
    };
    let of_scope = case.question.load_messages.iter().chain(&case.scope.messages);
    let of_wp = case.facts.proofs.iter().flat_map(|proof| &proof.messages);
    let of_eva = case.facts.eva.iter().flat_map(|run| &run.messages).filter(|message| is_unsound_eva(message));
    let (mut seen, mut items) = (BTreeSet::new(), Vec::new());
    for message in of_scope.chain(of_wp).chain(of_eva) {
        let Some(admitted) = admission(message) else { continue };
        let place = message.place.as_ref();
        if !is_covered(message) && case.concerns(place) && seen.insert((admitted.clone(), place)) {
            let item = Item::of(Code::UnsoundWarning, Subject::Warning(message.clone()));
            items.push(item.at(None, place).identified_by(&[&admitted]));
        }
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::facts::Severity;

    fn warning(plugin: &str, key: Option<&str>, text: &str) -> Message {
        let (plugin, category, text) = (plugin.into(), key.map(String::from), text.into());
        Message { severity: Severity::Warning, plugin, category, text, place: None, libc: false }
    }

    #[test]
    fn an_unknown_warning_blocks() {
        assert!(blocks(&warning("kernel", None, "something new")));
        assert!(blocks(&warning("wp", Some("new-key"), "something new")));
        assert!(blocks(&warning("other", Some("c11"), "missing assigns clause")));
        assert!(!blocks(&warning("wp", None, "Missing assigns\n clause")));
    }

    #[test]
    fn a_format_may_differ_from_its_argument_by_a_sign() {
        let cast = |types| warning("variadic", Some("typing"), &format!("The argument will be cast from {types}."));
        assert!(!blocks(&cast("kind_t (unsigned int) to int")));
        assert!(blocks(&cast("size_t (unsigned long) to int")));
    }

    #[test]
    fn a_key_stands_for_those_below_it() {
        assert!(!blocks(&warning("kernel", Some("c11"), "ignored")));
        assert!(!blocks(&warning("kernel", Some("c11:more"), "ignored")));
        assert!(blocks(&warning("kernel", Some("c110"), "ignored")));
    }
}
