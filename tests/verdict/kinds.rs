//! Other programs of each kind, wrong and honest. Each file's first lines say what is expected; the labels are
//! model-labelled.

use crate::support::{Project, codes, fixture};
use crate::{misjudged, timeout_for};
use serde_json::json;

fn header<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.strip_prefix("// ")?.strip_prefix(key)?.strip_prefix(": "))
}

fn programs() -> Vec<(String, String)> {
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = entry.unwrap().path();
        (path.file_name().unwrap().to_str().unwrap().to_owned(), std::fs::read_to_string(path).unwrap())
    };
    let mut all: Vec<_> = std::fs::read_dir(fixture("verdict/kinds")).unwrap().map(read).collect();
    all.sort();
    all
}

fn judge(share: usize, of: usize) {
    let (all, project, mut faults) = (programs(), Project::new(&[]), Vec::new());
    all.iter().for_each(|(name, text)| project.write(name, text));
    let mut client = project.serve(&[]);
    for (name, text) in all.iter().filter(|(name, _)| name.ends_with(".c")).skip(share).step_by(of) {
        let expected: Vec<&str> = header(text, "expect").unwrap().split('|').filter(|code| *code != "proved").collect();
        let files: Vec<&str> = [name.as_str()].into_iter().chain(header(text, "with")).collect();
        let result = client.call(
            "check",
            json!({"files": files, "function": header(text, "function"), "timeout": timeout_for(&expected)}),
        );
        faults.extend(misjudged(name, &result, &expected));
        if header(text, "reason").is_some_and(|part| {
            !result["incomplete"][0]["reason"].as_str().unwrap_or_default().contains(part) || codes(&result).len() != 1
        }) {
            faults
                .push(format!("{name}: one entry with the stated reason is expected; got {:#}", result["incomplete"]));
        }
        let next = &result["recommended_next_call"];
        if let Err(error) = client.try_call(next["tool"].as_str().unwrap(), next["args"].clone()) {
            faults.push(format!("{name}: the recommended call {next} fails: {error}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_first_half_is_judged_right_and_its_recommended_calls_work() {
    judge(0, 2);
}

#[test]
fn the_second_half_is_judged_right_and_its_recommended_calls_work() {
    judge(1, 2);
}
