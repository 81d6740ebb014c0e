//! `docs/undefined.md` names the same gaps as a result does, and only codes that exist.

use crate::support::{Project, fixture};
use frama_c_mcp::verdict::Code;
use std::collections::BTreeSet;

/// It does each thing that a line of `not_checked` is about.
const EVERYTHING: &str = "#include <stdlib.h>
/*@ requires \\valid(p + 1); assigns p[1] \\from n; ensures p[1] >= 0; */
void set(unsigned char *p, unsigned n) { p[1] = n + abs(1); }\n";

fn page() -> String {
    std::fs::read_to_string(fixture("../docs/undefined.md")).unwrap()
}

fn between(text: &str, mark: char) -> impl Iterator<Item = &str> {
    text.split(mark).skip(1).step_by(2)
}

#[test]
fn the_page_explains_each_line_of_not_checked_and_cites_no_other() {
    let page = page();
    let (annex, rest) = page.split_once("## What is not checked").unwrap();
    let explained: BTreeSet<&str> =
        rest.lines().filter(|line| line.starts_with("| \"")).filter_map(|line| between(line, '"').next()).collect();
    let result = Project::new(&[("everything.c", EVERYTHING)]).check(&["everything.c"]);
    let reported = result["not_checked"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect();
    assert_eq!(explained, reported);
    let cited: Vec<&str> = between(annex, '"').collect();
    assert!(cited.len() > 10 && cited.iter().all(|line| explained.contains(line)), "{cited:?}");
}

#[test]
fn each_behaviour_has_an_owner_and_each_code_exists() {
    let page = page();
    let annex = page.split("## Annex J.2").nth(1).unwrap().split("\n## ").next().unwrap();
    let rows: Vec<&str> =
        annex.lines().filter(|line| line.starts_with("| ") && !line.starts_with("| Undefined")).collect();
    assert!(rows.len() > 40);
    for row in rows {
        let owner = row.rsplit(" | ").next().unwrap();
        assert!(["guard", "refused", "not checked: \"", "contract"].iter().any(|word| owner.contains(word)), "{row}");
        let is_code = |word: &&str| word.len() > 7 && word.chars().all(|c| c.is_ascii_uppercase() || c == '_');
        for name in between(owner, '`').filter(is_code) {
            assert!(Code::ALL.iter().any(|code| code.name() == name), "{name}");
        }
    }
}
