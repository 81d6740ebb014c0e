//! A tool as `tools/list` shows it.

use super::{Impact, Tool, schema};
use serde::Serialize;
use serde_json::Value;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Hints {
    read_only_hint: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    destructive_hint: Option<bool>,
    open_world_hint: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Published {
    name: &'static str,
    description: &'static str,
    input_schema: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    annotations: Option<Hints>,
}

/// Some clients fail on a list of types, so only the first is shown. The others are still accepted.
fn without_unions(mut schema: Value) -> Value {
    if let Some(members) = schema.as_object_mut() {
        for (key, member) in members {
            *member = match member.take() {
                Value::Array(mut kinds) if key == "type" => kinds.swap_remove(0),
                other => without_unions(other),
            };
        }
    }
    schema
}

impl Tool {
    /// With the arguments that all tools share; the server's instructions explain those once.
    pub fn input_schema(&self) -> Value {
        let mut own = (self.schema)().field("project", schema::string()).field("cursor", schema::string());
        if self.long {
            own = own.field("wait_seconds", schema::number(0)).field("job", schema::string());
        }
        own.into()
    }

    pub fn published(&self, with_annotations: bool) -> Published {
        let hints = Hints {
            read_only_hint: self.impact == Impact::ReadOnly,
            destructive_hint: (self.impact != Impact::ReadOnly).then_some(self.impact != Impact::Session),
            open_world_hint: self.impact == Impact::Executes,
        };
        Published {
            name: self.name,
            description: self.description,
            input_schema: without_unions(self.input_schema()),
            annotations: with_annotations.then_some(hints),
        }
    }
}
