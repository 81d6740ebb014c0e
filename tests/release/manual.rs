//! The names that a release's manual shows. Only they are recorded.

use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;

/// Shown, and since removed on purpose. `CHANGELOG.md` gives the upgrade step of each.
const WITHDRAWN: &[&str] = &["replaces"];

pub struct Manual(BTreeSet<String>);

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).filter(|name| !name.is_empty())
}

/// The text of Markdown's code spans and code blocks. A fence is an odd number of backquotes, as a span's is.
fn code(page: &str) -> String {
    page.split('`').skip(1).step_by(2).collect::<Vec<_>>().join(" ")
}

impl Manual {
    /// The README, the man page and the pages of `docs`, but for those that describe the product's own sources.
    pub fn of(sources: &Path) -> Self {
        let read = |page: &Path| std::fs::read_to_string(sources.join(page)).unwrap();
        let is_for_users = |page: &Path| {
            page.extension().is_some_and(|kind| kind == "md")
                && !["architecture.md", "testing.md", "trusted-base.md"].iter().any(|other| page.ends_with(other))
        };
        let pages = ["docs", "docs/properties"].iter().flat_map(|folder| sources.join(folder).read_dir().unwrap());
        let pages = pages.map(|entry| entry.unwrap().path()).filter(|page| is_for_users(page));
        let mut texts: Vec<String> = pages.chain(["README.md".into()]).map(|page| code(&read(&page))).collect();
        let man = read(Path::new("man/frama-c-mcp.1")).replace("\\-", "-");
        texts.extend(man.lines().filter(|line| line.starts_with(".B")).map(String::from));
        Self::of_text(&texts.join(" "))
    }

    fn of_text(text: &str) -> Self {
        Self(names(text).filter(|name| !WITHDRAWN.contains(name)).map(String::from).collect())
    }

    pub fn shows_all_of(&self, text: &str) -> bool {
        names(text).all(|name| self.0.contains(name))
    }

    /// Leaves out the arguments and values that are not shown, and the descriptions.
    pub fn trim_schema(&self, schema: &mut Value) {
        let Some(keywords) = schema.as_object_mut() else { return };
        keywords.retain(|keyword, _| keyword != "description");
        if let Some(Value::Array(values)) = keywords.get_mut("enum") {
            values.retain(|value| self.shows_all_of(&value.to_string()));
        }
        if let Some(Value::Object(arguments)) = keywords.get_mut("properties") {
            arguments.retain(|name, _| self.shows_all_of(name));
            arguments.values_mut().for_each(|argument| self.trim_schema(argument));
        }
        keywords.get_mut("items").into_iter().for_each(|items| self.trim_schema(items));
    }
}

#[test]
fn only_names_in_code_are_shown() {
    let manual = Manual::of_text(&code("Prose has `a.b[]` and `replaces`.\n```json\n{\"c\": 1}\n```\nThen `--d-e`."));
    assert!(manual.shows_all_of("$.a.b[].c --d-e"));
    assert!(["$.a.Prose", "Then", "d", "$.a.replaces"].iter().all(|name| !manual.shows_all_of(name)));
}
