//! JSON-RPC messages, and the protocol's revisions.

use crate::step::{Json, to_json};
use serde::Serialize;
use serde_json::{Map, Value};

pub const PARSE_ERROR: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
pub const METHOD_NOT_FOUND: i32 = -32601;
pub const INVALID_PARAMS: i32 = -32602;
pub const UNSUPPORTED_VERSION: i32 = -32022;

/// A parsed value takes many times the bytes of its text.
const MAX_VALUES: usize = 500_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision(pub &'static str);

impl Revision {
    pub const STATELESS: Self = Self("2026-07-28");
    pub const LATEST_WITH_HANDSHAKE: Self = Self("2025-11-25");
    pub const ALL: [&'static str; 5] = ["2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| *known == name).map(Self)
    }

    pub fn has_batches(self) -> bool {
        self.0 == "2025-03-26"
    }

    pub fn has_tool_annotations(self) -> bool {
        self.0 >= "2025-03-26"
    }

    pub fn has_structured_content(self) -> bool {
        self.0 >= "2025-06-18"
    }
}

#[derive(Debug, Serialize)]
pub struct Error {
    pub code: i32,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Json>,
}

impl Error {
    pub fn new(code: i32, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), data: None }
    }
}

#[derive(Debug)]
pub enum Message {
    Request {
        id: Value,
        method: String,
        params: Map<String, Value>,
    },
    Notification {
        method: String,
        params: Map<String, Value>,
    },
    /// We send no request, so a response is dropped.
    Response,
    Invalid {
        id: Value,
        error: Error,
    },
}

fn count_values(line: &[u8]) -> usize {
    let (mut count, mut in_string, mut escaped) = (0, false, false);
    for &byte in line {
        count += usize::from(!in_string && matches!(byte, b',' | b'[' | b'{'));
        in_string ^= byte == b'"' && !escaped;
        escaped = in_string && byte == b'\\' && !escaped;
    }
    count
}

pub fn parse(line: &[u8]) -> Result<Value, Error> {
    let line = line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line);
    let text = std::str::from_utf8(line)
        .map_err(|error| Error::new(PARSE_ERROR, format!("the message is not UTF-8: {error}")))?;
    if count_values(line) > MAX_VALUES {
        return Err(Error::new(PARSE_ERROR, format!("the message holds more than {MAX_VALUES} values")));
    }
    serde_json::from_str(text)
        .map_err(|error| Error::new(PARSE_ERROR, format!("the message is not JSON, or nests over 128 deep: {error}")))
}

/// Of a message that parses.
pub fn repeated_key(line: &[u8]) -> Option<Error> {
    crate::json::parse::<serde::de::IgnoredAny>(line).err().map(|why| Error::new(INVALID_REQUEST, why))
}

pub fn classify(value: Value) -> Message {
    let invalid = |id: Option<Value>, why: &str| Message::Invalid {
        id: id.unwrap_or_default(),
        error: Error::new(INVALID_REQUEST, why),
    };
    let Value::Object(mut members) = value else { return invalid(None, "a message is a JSON object") };
    let id = members.remove("id");
    if !members.contains_key("method") && (members.contains_key("result") || members.contains_key("error")) {
        return Message::Response;
    }
    if id.as_ref().is_some_and(|id| !id.is_string() && !id.is_number()) {
        return invalid(None, "`id` is a string or a number");
    }
    if members.get("jsonrpc").is_none_or(|version| version != "2.0") {
        return invalid(id, "`jsonrpc` must be \"2.0\"");
    }
    let Some(Value::String(method)) = members.remove("method") else { return invalid(id, "`method` must be a string") };
    match (id, members.remove("params").unwrap_or_default()) {
        (Some(id), Value::Object(params)) => Message::Request { id, method, params },
        (Some(id), Value::Null) => Message::Request { id, method, params: Map::new() },
        (Some(id), Value::Array(_)) => {
            Message::Invalid { id, error: Error::new(INVALID_PARAMS, "`params` must be an object") }
        }
        (Some(id), _) => invalid(Some(id), "`params` must be an object"),
        (None, params) => Message::Notification { method, params: params.as_object().cloned().unwrap_or_default() },
    }
}

pub fn response(id: &Value, outcome: &Result<Json, Error>) -> String {
    match outcome {
        Ok(result) => format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{result}}}"#),
        Err(error) => format!(r#"{{"jsonrpc":"2.0","id":{id},"error":{}}}"#, to_json(error)),
    }
}

/// For a message whose id could not be read. The stateless revision leaves out what the others write as null.
pub fn anonymous_error(error: &Error, revision: Revision) -> String {
    let id = if revision == Revision::STATELESS { "" } else { r#""id":null,"# };
    format!(r#"{{"jsonrpc":"2.0",{id}"error":{}}}"#, to_json(error))
}

pub fn notification(method: &str, params: &impl Serialize) -> String {
    format!(r#"{{"jsonrpc":"2.0","method":"{method}","params":{}}}"#, to_json(params))
}
