//! The manual's worked examples.

use crate::support::{Project, assert_proved, entry};

/// The page's fenced blocks in this language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// The example is proved. Without the line marked `// needed`, it fails in the words that the page quotes.
fn try_example(page: &str) {
    let (source, quoted) = (blocks(page, "c")[0], blocks(page, "text")[0]);
    let project = Project::new(&[("example.c", source)]);
    let mut arguments = vec!["example.c", "--timeout", "1"];
    if let Some(automaton) = blocks(page, "ya").first() {
        project.write("session.ya", automaton);
        arguments.extend(["--automaton", "session.ya"]);
    }
    let holding = project.check(&arguments);
    assert_proved(&holding);
    assert_eq!(holding["properties"][0]["status"], "proved");
    project.replace("example.c", source.lines().find(|line| line.ends_with("// needed")).unwrap(), "");
    let broken = project.check(&arguments);
    let reason = entry(&broken, "PROPERTY_NOT_PROVED")["reason"].as_str().unwrap();
    assert!(reason.starts_with(quoted.trim().trim_end_matches("...")), "{reason}");
}

#[test]
fn pervasive() {
    try_example(include_str!("../../docs/properties/pervasive.md"));
}

#[test]
fn relational() {
    try_example(include_str!("../../docs/properties/relational.md"));
}

#[test]
fn typestate() {
    try_example(include_str!("../../docs/properties/typestate.md"));
}

#[test]
fn temporal() {
    try_example(include_str!("../../docs/properties/temporal.md"));
}
