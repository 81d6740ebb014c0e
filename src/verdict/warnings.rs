//! Frama-C's own admissions of a skipped or unsound treatment.

use super::{Case, Code, Entry};
use crate::facts::Message;
use crate::words;

const ADMISSIONS: [&str; 17] = [
    "unsound",
    "not enough arguments",
    "skip",
    "ignor",
    "not yet",
    "not supported",
    "unsupported",
    "not implemented",
    "unimplemented",
    "dropping duplicate",
    "may be incorrect",
    "might be incorrect",
    "incorrect results",
    "cannot handle",
    "degenerat",
    "undeclared function",
    "incompatible",
];

/// Warnings that say nothing of the proofs, or only what the verdict works out for itself.
const NOISE: [&str; 16] = [
    "for recursive calls",
    "\\from ...' clause",
    "missing rte guards",
    "skipped rte guards",
    "-wp-rte can annotate",
    "memory model hypotheses",
    "no goal generated",
    "is not represented exactly",
    "non-finite",
    "neither code nor",
    "no code nor",
    "missing terminates",
    "function pointer",
    "unknown attribute",
    "guaranteed rte",
    "cannot evaluate acsl",
];

/// An admission that concerns one of these is left to that code, when the code was raised.
const COVERED: [(&str, Code); 8] = [
    ("cast with incompatible", Code::TypePunning),
    ("union", Code::TypePunning),
    ("statement spec", Code::AnnotationIgnored),
    ("invariant", Code::AnnotationIgnored),
    ("asm", Code::InlineAsm),
    ("assembly", Code::InlineAsm),
    ("'calls'", Code::IndirectCall),
    ("decreases", Code::TerminationNotProved),
];

/// Not worth a reader's attention.
pub fn is_noise(message: &Message) -> bool {
    let text = words::one_line(&message.text).to_lowercase();
    message.libc || NOISE.iter().any(|part| text.contains(part))
}

fn is_harmless(message: &Message, text: &str) -> bool {
    // What Eva cannot evaluate it leaves unknown, and recursion is WP's to prove. WP fails the goals behind a
    // cast or an allocation that it cannot follow, and the plug-in finds the unions that overlap.
    let by_eva = message.plugin == "eva" && (text.contains("recurs") || !text.contains("unsound"));
    let by_wp = message.plugin == "wp"
        && ["cast with incompatible", "union field", "not yet implemented", "allocation, init"]
            .iter()
            .any(|part| text.contains(part));
    is_noise(message) || by_eva || by_wp
}

/// A variadic call whose argument differs from its format by more than a sign. Frama-C casts it; the compiler does not.
fn is_format_mismatch(text: &str) -> bool {
    let unsigned = |name: &str| name.trim_end_matches('.').replace("unsigned ", "").replace("signed ", "");
    let types = text.split_once("will be cast from ").and_then(|(_, types)| types.split_once(" to "));
    types.is_some_and(|(from, to)| unsigned(from) != unsigned(to) && !from.starts_with("enum"))
}

/// What the message admits, if anything, without the places in it: those would make an id lapse when lines move.
pub fn admission(message: &Message) -> Option<String> {
    let (said, lower) = (words::one_line(&message.text), words::one_line(&message.text).to_lowercase());
    let is_admission = ADMISSIONS.iter().any(|part| lower.contains(part)) || is_format_mismatch(&lower);
    let admits = is_admission && !is_harmless(message, &lower);
    admits.then(|| said.split(' ').filter(|word| !word.contains(".c:") && !word.contains(".h:")).collect())
}

pub(super) fn entries(case: &Case, raised: &[Entry]) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for message in case.question.load_messages.iter().chain(case.facts.messages()) {
        let (said, lower) = (words::one_line(&message.text), words::one_line(&message.text).to_lowercase());
        let is_covered =
            COVERED.iter().any(|(part, code)| lower.contains(part) && raised.iter().any(|entry| entry.code == *code));
        if let Some(stable) = admission(message).filter(|_| !is_covered && case.concerns(message.place.as_ref())) {
            let entry =
                Entry::new(Code::UnsoundWarning, format!("{} warns: {}", message.plugin, words::clip(&said, 400)))
                    .at(None, message.place.as_ref())
                    .identified_by(&[&stable])
                    .hint("Avoid the construct, or justify this id.");
            if entries.iter().all(|known| (&known.id, &known.place) != (&entry.id, &entry.place)) {
                entries.push(entry);
            }
        }
    }
    entries
}
