//! The recorded copy, and the binary to compare with it.

use crate::manual::Manual;
use crate::support::{Client, Project, fixture};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::process::Command;
use std::sync::Mutex;

const RECORD: &str = "release/release-2.json";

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

/// What release 2 gave. While recording, `seen` gives the part of this binary's answers that its manual shows.
pub fn recorded(part: &str, seen: impl FnOnce(&Manual) -> Value) -> Value {
    static ALONE: Mutex<()> = Mutex::new(());
    let _alone = ALONE.lock().unwrap();
    let mut all: BTreeMap<String, BTreeMap<String, Value>> =
        serde_json::from_slice(&std::fs::read(fixture(RECORD)).unwrap()).unwrap();
    if release_to_record().is_some() {
        let sources = std::env::var_os("FRAMA_C_MCP_MANUAL").expect("FRAMA_C_MCP_MANUAL names the release's sources");
        all.insert(part.into(), serde_json::from_value(seen(&Manual::of(sources.as_ref()))).unwrap());
        let lines = |members: Vec<String>| format!("{{\n{}\n}}", members.join(",\n"));
        let of_part = |part: &BTreeMap<_, _>| lines(part.iter().map(|(k, v)| format!("{}: {v}", json!(k))).collect());
        let text = lines(all.iter().map(|(name, part)| format!("{}: {}", json!(name), of_part(part))).collect());
        std::fs::write(fixture(RECORD), text + "\n").unwrap();
    }
    json!(all[part])
}

/// For each probe, the facts that it showed, each with the names in it. A later release may show more.
#[derive(Default)]
pub struct Observations(BTreeMap<String, BTreeMap<String, String>>);

/// Keys whose values are words of the interface. Any probe may show a word: which program gets it is not a name.
const WORDS: &[&str] = &["verdict", "level", "schema", "cause", "status", "kind", "origin", "from"];

impl Observations {
    /// A fact that is recorded only if the manual shows these names.
    pub fn note(&mut self, probe: &str, fact: String, names: &str) {
        self.0.entry(probe.into()).or_default().insert(fact, names.into());
    }

    /// Each key at any depth, with its type.
    pub fn note_keys(&mut self, probe: &str, value: &Value) {
        self.note_below(probe, "$", value);
    }

    fn note_below(&mut self, probe: &str, path: &str, value: &Value) {
        // Names of provers and files are data.
        let is_fixed = |key: &str| key.starts_with(char::is_lowercase) && !key.contains('.');
        let kind = match value {
            // A recommended call has the arguments of whichever tool it names, and those are pinned with that tool.
            Value::Object(_) if path.ends_with(".args") => "object",
            Value::Object(members) => {
                for (key, member) in members {
                    // The manual may show such a key and not the one around it.
                    if is_fixed(key) && key.contains('_') {
                        self.note("words", format!("key {key}"), key);
                    }
                    self.note_below(probe, &format!("{path}.{}", if is_fixed(key) { key } else { "*" }), member);
                }
                "object"
            }
            Value::Array(items) => {
                items.iter().for_each(|item| self.note_below(probe, &format!("{path}[]"), item));
                "array"
            }
            Value::String(word) => {
                if let Some((_, key)) = path.rsplit_once('.').filter(|(_, key)| WORDS.contains(key)) {
                    self.note("words", format!("{key} {word}"), &format!("{path} {word}"));
                }
                "string"
            }
            Value::Number(_) => "number",
            Value::Bool(_) => "boolean",
            Value::Null => "",
        };
        self.note(probe, path.into(), path);
        self.note(probe, format!("{path} {kind}").trim_end().into(), path);
    }

    fn shown_by(&self, manual: &Manual) -> Value {
        let of_probe = |facts: &BTreeMap<String, String>| {
            let shown: Vec<&String> =
                facts.iter().filter(|(_, names)| manual.shows_all_of(names)).map(|(fact, _)| fact).collect();
            let is_implied = |fact: &str| shown.iter().any(|other| other.starts_with(&format!("{fact} ")));
            json!(shown.iter().filter(|fact| !is_implied(fact)).collect::<Vec<_>>())
        };
        self.0.iter().map(|(probe, facts)| (probe.clone(), of_probe(facts))).collect()
    }

    #[track_caller]
    pub fn assert_nothing_is_lost(&self, part: &str) {
        let old: BTreeMap<String, Vec<String>> =
            serde_json::from_value(recorded(part, |manual| self.shown_by(manual))).unwrap();
        let is_lost = |probe: &str, fact: &str| self.0.get(probe).is_none_or(|facts| !facts.contains_key(fact));
        let all = old.iter().flat_map(|(probe, facts)| facts.iter().map(move |fact| (probe, fact)));
        let lost: Vec<_> =
            all.filter(|(probe, fact)| is_lost(probe, fact)).map(|(probe, fact)| format!("{probe}: {fact}")).collect();
        assert!(lost.is_empty(), "release 2 gave these, and this binary does not:\n{}", lost.join("\n"));
        assert!(old.keys().eq(self.0.keys()), "the probes are not those that were recorded");
    }
}
