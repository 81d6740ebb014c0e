//! The recorded copy, and the binary to compare with it.

use crate::support::{Client, Project, fixture};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;
use std::sync::Mutex;

const RECORD: &str = "release/release-1.json";

fn release_to_record() -> Option<std::ffi::OsString> {
    std::env::var_os("FRAMA_C_MCP_RECORD")
}

pub fn project() -> Project {
    let project = Project::new(&[]);
    for entry in std::fs::read_dir(fixture("release/project")).unwrap().map(Result::unwrap) {
        project.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    project
}

pub fn command(project: &Project, args: &[&str]) -> Command {
    release_to_record().map_or_else(|| project.command(args), |binary| project.command_of(binary, args))
}

pub fn serve(project: &Project, flags: &[&str]) -> Client {
    let mut client = Client::spawn(command(project, flags));
    client.initialize("2025-11-25");
    client
}

/// What release 1 gave, where the binary under test gives `seen`.
pub fn recorded(part: &str, seen: &Value) -> Value {
    static ALONE: Mutex<()> = Mutex::new(());
    let _alone = ALONE.lock().unwrap();
    let mut all: BTreeMap<String, BTreeMap<String, Value>> =
        serde_json::from_slice(&std::fs::read(fixture(RECORD)).unwrap()).unwrap();
    if release_to_record().is_some() {
        all.insert(part.into(), serde_json::from_value(seen.clone()).unwrap());
        let lines = |members: Vec<String>| format!("{{\n{}\n}}", members.join(",\n"));
        let of_part = |part: &BTreeMap<_, _>| lines(part.iter().map(|(k, v)| format!("{}: {v}", json!(k))).collect());
        let text = lines(all.iter().map(|(name, part)| format!("{}: {}", json!(name), of_part(part))).collect());
        std::fs::write(fixture(RECORD), text + "\n").unwrap();
    }
    json!(all[part])
}

/// For each probe, the facts that it showed. A later release may show more.
#[derive(Default)]
pub struct Observations(BTreeMap<String, BTreeSet<String>>);

fn shape(path: &str, value: &Value, facts: &mut BTreeSet<String>) {
    // Names of provers and files are data.
    let is_fixed = |key: &str| key.starts_with(char::is_lowercase) && !key.contains('.');
    let kind = match value {
        Value::Object(members) => {
            let key_of = |key| if is_fixed(key) { key } else { "*" };
            members.iter().for_each(|(key, member)| shape(&format!("{path}.{}", key_of(key)), member, facts));
            "object"
        }
        Value::Array(items) => {
            items.iter().for_each(|item| shape(&format!("{path}[]"), item, facts));
            "array"
        }
        Value::String(_) => "string",
        Value::Number(_) => "number",
        Value::Bool(_) => "boolean",
        Value::Null => "",
    };
    facts.extend([path.to_owned(), format!("{path} {kind}").trim_end().to_owned()]);
}

impl Observations {
    pub fn note(&mut self, probe: &str, fact: String) {
        self.0.entry(probe.into()).or_default().insert(fact);
    }

    /// Each key at any depth, with its type.
    pub fn note_keys(&mut self, probe: &str, value: &Value) {
        shape("$", value, self.0.entry(probe.into()).or_default());
    }

    #[track_caller]
    pub fn assert_nothing_is_lost(&self, part: &str) {
        let is_implied = |fact: &str, all: &BTreeSet<String>| {
            all.iter().any(|other| other.strip_prefix(fact).is_some_and(|rest| rest.starts_with(' ')))
        };
        let brief = |all: &BTreeSet<String>| all.iter().filter(|fact| !is_implied(fact, all)).cloned().collect();
        let seen: BTreeMap<_, Vec<String>> = self.0.iter().map(|(probe, facts)| (probe, brief(facts))).collect();
        let old: BTreeMap<String, Vec<String>> = serde_json::from_value(recorded(part, &json!(seen))).unwrap();
        assert!(old.keys().eq(self.0.keys()), "the probes are not those that were recorded");
        let lost = old.iter().flat_map(|(probe, facts)| {
            // A recommended call has the arguments of whichever tool it names, and those are pinned with that tool.
            let is_lost = |fact: &&String| !self.0[probe].contains(*fact) && !fact.contains("next_call.args.");
            facts.iter().filter(is_lost).map(move |fact| format!("{probe}: {fact}"))
        });
        let lost: Vec<_> = lost.collect();
        assert!(lost.is_empty(), "release 1 gave these, and this binary does not:\n{}", lost.join("\n"));
    }
}
