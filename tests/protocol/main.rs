//! The server as clients and users meet it: the protocol, arguments, loading and the command line.

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod calls;
mod command_line;
mod loading;
mod revisions;

use serde_json::Value;

const RIGHT: &str = "/*@ assigns \\nothing; ensures \\result >= a && \\result >= b; */\nint max(int a, int b) { return a > b ? a : b; }\n";
const WRONG: &str = "/*@ assigns \\nothing; */\nint twice(int x) { return x + x; }\n";

/// The `name` of each item, or the items themselves if they are strings.
fn names(list: &Value) -> Vec<&str> {
    let items = list.as_array().unwrap_or_else(|| panic!("not a list: {list}"));
    items.iter().map(|item| item.as_str().or(item["name"].as_str()).unwrap()).collect()
}

/// The server's Frama-C processes. It also adopts workers while they die, and those have a session of their own.
fn children(client: &support::Client) -> Vec<String> {
    let id = client.child.id();
    let listed = std::fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap();
    let read = |pid: &str, file: &str| std::fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap_or_default();
    let session = |pid: &str| Some(read(pid, "stat").rsplit_once(')')?.1.split_whitespace().nth(3)?.to_owned());
    let is_frama_c =
        |pid: &&str| read(pid, "cmdline").contains("-load-module") && session(pid) == session(&id.to_string());
    listed.split_whitespace().filter(is_frama_c).map(str::to_owned).collect()
}
