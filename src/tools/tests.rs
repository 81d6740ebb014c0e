//! Each tool's schema and its arguments' type agree. The type is known by what it accepts: it reads a name if a value
//! of no possible shape makes it fail.

use super::{Tool, all};
use crate::session::Settings;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;

/// Read by the front end, before the tool starts.
const TAKEN_EARLIER: [&str; 1] = ["drain_timeout_seconds"];

fn tools(classic_tools: bool) -> Vec<Tool> {
    all(&Settings { classic_tools, ..Settings::default() })
}

fn snake_case(word: &str) -> String {
    let spelled = |(at, c): (usize, char)| if at > 0 && c.is_uppercase() { format!("_{c}") } else { c.to_string() };
    word.char_indices().map(spelled).collect::<String>().to_lowercase()
}

/// Every word of the source, so every name that a field or a variant can have.
fn vocabulary(path: &Path) -> BTreeSet<String> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| vocabulary(&entry.unwrap().path())).collect(),
        Err(_) => {
            let text = std::fs::read_to_string(path).unwrap_or_default();
            text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').map(snake_case).collect()
        }
    }
}

/// Values of each type, word and bound that the schema allows.
fn samples(name: &str, schema: &Value) -> Vec<Value> {
    if let Some(words) = schema["enum"].as_array() {
        return words.clone();
    }
    let kinds = schema["type"].as_array().cloned().unwrap_or_else(|| vec![schema["type"].clone()]);
    let of_kind = |kind: &Value| match kind.as_str().unwrap() {
        "string" if schema["items"]["enum"].is_array() => samples(name, &schema["items"]),
        // Its words are in any case, which a schema cannot list.
        "string" if name == "cache" => vec![json!("update")],
        "string" => vec![json!("text")],
        "boolean" => vec![json!(true)],
        "integer" => [&schema["minimum"], &schema["maximum"]].into_iter().filter(|n| n.is_i64()).cloned().collect(),
        "number" => vec![json!(0.5)],
        "array" => samples(name, &schema["items"]).into_iter().map(|item| json!([item])).collect(),
        _ => vec![filled(schema)],
    };
    kinds.iter().flat_map(of_kind).collect()
}

fn filled(schema: &Value) -> Value {
    let fields = schema["properties"].as_object().into_iter().flatten();
    Value::Object(fields.map(|(name, field)| (name.clone(), samples(name, field).remove(0))).collect())
}

/// An object among a tool's arguments, at any depth.
struct Object {
    tool: Tool,
    pointer: String,
    schema: Value,
}

impl Object {
    fn within(tool: Tool, pointer: String, schema: &Value) -> Vec<Self> {
        let Some(fields) = schema["properties"].as_object() else {
            return schema.get("items").map_or(Vec::new(), |items| Self::within(tool, pointer + "/0", items));
        };
        let inner = fields.iter().flat_map(|(name, field)| Self::within(tool, format!("{pointer}/{name}"), field));
        inner.chain([Self { tool, pointer: pointer.clone(), schema: schema.clone() }]).collect()
    }

    fn all(tools: Vec<Tool>) -> Vec<Self> {
        tools.into_iter().flat_map(|tool| Self::within(tool, String::new(), &(tool.schema)().into())).collect()
    }

    fn fields(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.schema["properties"]
            .as_object()
            .unwrap()
            .iter()
            .filter(|(name, _)| !TAKEN_EARLIER.contains(&name.as_str()))
    }

    /// Whether the type takes arguments that have every field, with this one changed or left out.
    fn takes(&self, whole: &Value, name: &str, value: Option<Value>) -> bool {
        let mut arguments = whole.clone();
        let members = arguments.pointer_mut(&self.pointer).unwrap().as_object_mut().unwrap();
        match value {
            Some(value) => members.insert(name.into(), value),
            None => members.remove(name),
        };
        (self.tool.start)(arguments).is_ok()
    }

    fn whole(&self) -> Value {
        filled(&(self.tool.schema)().into())
    }

    fn reads(&self, whole: &Value, name: &str) -> bool {
        !self.takes(whole, name, Some(json!([[[null]]])))
    }

    fn name(&self, field: &str) -> String {
        format!("{}{}/{field}", self.tool.name, self.pointer)
    }
}

#[test]
fn what_a_schema_offers_is_read_with_its_type() {
    let mut faults = Vec::new();
    for object in Object::all([tools(false), tools(true)].concat()) {
        let whole = object.whole();
        for (name, field) in object.fields() {
            let refused = samples(name, field).into_iter().filter(|v| !object.takes(&whole, name, Some(v.clone())));
            faults.extend(refused.map(|value| format!("{} refuses {value}", object.name(name))));
            let is_free_form = field["type"].to_string().contains("object") && field["properties"].is_null();
            if !is_free_form && !object.reads(&whole, name) {
                faults.push(format!("{} is ignored", object.name(name)));
            }
        }
    }
    assert!(faults.is_empty(), "{:?}", &faults[..faults.len().min(20)]);
}

/// The classic tools offer parts of the same types.
#[test]
fn what_a_type_reads_is_in_the_schema() {
    let (words, mut faults) = (vocabulary(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")), Vec::new());
    assert!(words.contains("strict_unsigned") && words.contains("blocked_on_callee"));
    for object in Object::all(tools(false)) {
        let whole = object.whole();
        let unlisted = words.iter().filter(|word| object.schema["properties"].get(word).is_none());
        // An annotation's fields go into a map, and `inject::input` tests its own table.
        let unlisted = unlisted.filter(|_| !object.pointer.starts_with("/annotations/"));
        faults.extend(unlisted.filter(|word| object.reads(&whole, word)).map(|word| object.name(word)));
        for (name, field) in object.fields() {
            let Some(listed) = field["enum"].as_array().or(field["items"]["enum"].as_array()) else { continue };
            let sent = |word: &String| if field["enum"].is_array() { json!(word) } else { json!([word]) };
            let unlisted = words.iter().filter(|word| !listed.contains(&json!(word)));
            let taken: Vec<_> = unlisted.filter(|word| object.takes(&whole, name, Some(sent(word)))).collect();
            let is_any_text = taken.iter().any(|word| *word == "fn");
            faults.extend(taken.iter().filter(|_| !is_any_text).map(|word| format!("{}: {word}", object.name(name))));
        }
    }
    assert!(faults.is_empty(), "{:?}", &faults[..faults.len().min(20)]);
}

/// A schema's root cannot require anything that a call with only `cursor` or `job` lacks, so there the text says it.
#[test]
fn what_a_type_requires_is_said_to_be_required() {
    let mut faults = Vec::new();
    for object in Object::all([tools(false), tools(true)].concat()) {
        let whole = object.whole();
        for (name, field) in object.fields() {
            let is_listed = object.schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
            let is_said = object.tool.description.contains(&format!("`{name}` (required)"))
                || field["description"].as_str().is_some_and(|text| text.starts_with("Required"));
            // In a clause, the object is one spelling of a string, and the type's own refusal says so.
            let is_said = is_said || (name == "acsl" && object.schema["type"].is_array());
            let is_optional = object.takes(&whole, name, None);
            if is_optional == is_listed && (is_optional || !is_said) {
                faults.push(object.name(name));
            }
        }
    }
    assert!(faults.is_empty(), "{:?}", &faults[..faults.len().min(20)]);
}
