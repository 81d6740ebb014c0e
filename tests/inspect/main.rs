//! `context`, `get_wp_goals` and the classic tools, on a real Frama-C.

#[path = "../support/mod.rs"]
mod support;

mod classic;
mod goals;
mod reading;
mod values;

use serde_json::{Value, json};
use support::{Client, Project};

/// A server that has loaded this fixture.
fn loaded(file: &str) -> (Project, Client) {
    let project = Project::of_fixtures(&[&format!("inspect/{file}")]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": [file]}));
    (project, client)
}

/// One want of a tool.
#[track_caller]
fn ask(client: &mut Client, tool: &str, want: &str, mut arguments: Value) -> Value {
    arguments["want"] = json!([want]);
    client.call(tool, arguments)[want].take()
}

#[track_caller]
fn context(client: &mut Client, want: &str, arguments: Value) -> Value {
    ask(client, "context", want, arguments)
}

/// One member of each item.
#[track_caller]
fn each(items: &Value, key: &str) -> Value {
    items.as_array().unwrap_or_else(|| panic!("not a list: {items}")).iter().map(|item| item[key].clone()).collect()
}

/// The first item whose member has this value.
#[track_caller]
fn having<'a>(items: &'a Value, key: &str, value: &str) -> &'a Value {
    let found = items.as_array().and_then(|items| items.iter().find(|item| item[key] == value));
    found.unwrap_or_else(|| panic!("no {key} is {value:?} in {items}"))
}

#[track_caller]
fn assert_mentions(text: &Value, parts: &[&str]) {
    let text = text.as_str().map_or_else(|| text.to_string(), str::to_owned);
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
