//! Validates a tool's arguments against its published schema.

use crate::failure::{Failure, Kind, Result};
use crate::words;
use serde_json::Value;

fn allows(schema: &Value, kind: &str) -> bool {
    schema["type"] == kind || schema["type"].as_array().is_some_and(|kinds| kinds.iter().any(|one| one == kind))
}

/// Real clients send arrays, objects, numbers and booleans as JSON strings.
fn decode(value: &mut Value, schema: &Value) {
    let Some(decoded) = value.as_str().and_then(|text| crate::json::parse::<Value>(text.as_bytes()).ok()) else {
        return;
    };
    let fits = match decoded {
        Value::Array(_) => allows(schema, "array"),
        Value::Object(_) => allows(schema, "object"),
        Value::Number(_) => allows(schema, "number") || allows(schema, "integer"),
        Value::Bool(_) => allows(schema, "boolean"),
        Value::Null => !allows(schema, "string"),
        Value::String(_) => false,
    };
    if fits {
        *value = decoded;
    }
}

/// Decodes strings, drops nulls, and refuses unknown keys.
fn normalise(value: &mut Value, schema: &Value, path: &str) -> Result<()> {
    decode(value, schema);
    if let Some(whole) = value
        .as_f64()
        .filter(|number| value.is_f64() && allows(schema, "integer") && number.fract() == 0.0 && number.abs() < 1e15)
    {
        *value = (whole as i64).into();
    }
    match (value, schema["properties"].as_object()) {
        (Value::Array(items), _) => items
            .iter_mut()
            .enumerate()
            .try_for_each(|(index, item)| normalise(item, &schema["items"], &format!("{path}[{index}]"))),
        (Value::Object(members), Some(known)) => {
            let prefix = if path.is_empty() { String::new() } else { format!("{path}.") };
            for (key, member) in members.iter_mut() {
                let Some(inner) = known.get(key) else {
                    let nearest = words::nearest(key, known.keys().map(String::as_str)).unwrap_or_default();
                    let all = known.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
                    let message =
                        format!("unknown argument `{prefix}{}`; the nearest is `{nearest}`", words::clip(key, 80));
                    return Err(Failure::argument(message).hint(format!("Valid here: {all}.")));
                };
                normalise(member, inner, &format!("{prefix}{key}"))?;
            }
            members.retain(|_, member| !member.is_null());
            Ok(())
        }
        _ => Ok(()),
    }
}

/// `/annotations/1/kind` as `annotations[1].kind`.
fn readable(pointer: &str) -> String {
    let step = |part: &str| if part.parse::<usize>().is_ok() { format!("[{part}]") } else { format!(".{part}") };
    pointer.split('/').skip(1).map(step).collect::<String>().trim_start_matches('.').to_owned()
}

pub struct Validator {
    schema: Value,
    compiled: jsonschema::Validator,
}

impl Validator {
    pub fn new(schema: Value) -> Result<Self> {
        let compiled = jsonschema::draft7::new(&schema)
            .map_err(|error| Failure::new(Kind::Internal, format!("a tool's schema is invalid: {error}")))?;
        Ok(Self { schema, compiled })
    }

    pub fn accept(&self, mut arguments: Value) -> Result<Value> {
        if arguments.is_null() {
            arguments = Value::Object(Default::default());
        }
        normalise(&mut arguments, &self.schema, "")?;
        if let Err(error) = self.compiled.validate(&arguments) {
            let path = Some(readable(error.instance_path().as_str()))
                .filter(|path| !path.is_empty())
                .unwrap_or("arguments".into());
            let expected = self
                .schema
                .pointer(error.schema_path().as_str())
                .filter(|_| error.schema_path().as_str().ends_with("/enum"));
            let given = words::clip(&error.instance().to_string(), 120);
            let said = match expected {
                Some(words) => format!("{given} is not one of {words}"),
                None => error.masked_with(given).to_string(),
            };
            return Err(Failure::argument(format!("`{path}`: {}", words::clip(&said, 600))));
        }
        Ok(arguments)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::schema::*;
    use serde_json::json;

    fn accept(arguments: Value) -> Result<Value> {
        let item = object().field("line", integer(1)).field("kind", one_of(&["a", "b", "c", "d", "e"]));
        Validator::new(object().field("items", list(item)).field("name", string()).field("on", boolean()).into())?
            .accept(arguments)
    }

    #[test]
    fn strings_are_decoded_where_the_schema_wants_another_type() {
        let sent = json!({"items": "[{\"line\": \"3\", \"kind\": null}]", "name": "12", "on": "true"});
        assert_eq!(accept(sent).unwrap(), json!({"items": [{"line": 3}], "name": "12", "on": true}));
    }

    #[test]
    fn errors_name_the_argument_at_any_depth() {
        assert_eq!(
            accept(json!({"items": [{}, {"lnie": 1}]})).unwrap_err().message,
            "unknown argument `items[1].lnie`; the nearest is `line`"
        );
        assert_eq!(
            accept(json!({"items": [{"kind": "z"}]})).unwrap_err().message,
            r#"`items[0].kind`: "z" is not one of ["a","b","c","d","e"]"#
        );
        assert!(accept(json!({"items": [{"line": 0}]})).unwrap_err().message.starts_with("`items[0].line`"));
        assert!(accept(json!([])).is_err());
    }
}
