//! The results of the protocol's own methods, in the shape that each revision wants.

use super::guidance::{self, PROMPTS};
use super::rpc::{Error, INVALID_PARAMS, METHOD_NOT_FOUND, Revision, UNSUPPORTED_VERSION};
use crate::failure::Failure;
use crate::session::Settings;
use crate::step::{Json, to_json};
use crate::tools::Tool;
use crate::words;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES_KEY: &str = "io.modelcontextprotocol/clientCapabilities";
const ONE_HOUR_MS: u64 = 3_600_000;

#[derive(Serialize, Default)]
struct Empty {}

#[derive(Serialize)]
struct ServerInfo {
    name: &'static str,
    version: &'static str,
}

const SERVER_INFO: ServerInfo = ServerInfo { name: env!("CARGO_PKG_NAME"), version: env!("CARGO_PKG_VERSION") };

#[derive(Serialize, Default)]
struct Capabilities {
    tools: Empty,
    prompts: Empty,
}

#[derive(Serialize)]
struct Meta {
    #[serde(rename = "io.modelcontextprotocol/serverInfo")]
    server_info: ServerInfo,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Stateless {
    result_type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    ttl_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cache_scope: Option<&'static str>,
    #[serde(rename = "_meta")]
    meta: Meta,
}

#[derive(Serialize)]
struct Envelope<T> {
    #[serde(flatten)]
    body: T,
    #[serde(flatten)]
    stateless: Option<Stateless>,
}

fn result(revision: Revision, cacheable: bool, body: impl Serialize) -> Json {
    let stateless = (revision == Revision::STATELESS).then(|| Stateless {
        result_type: "complete",
        ttl_ms: cacheable.then_some(ONE_HOUR_MS),
        cache_scope: cacheable.then_some("private"),
        meta: Meta { server_info: SERVER_INFO },
    });
    to_json(&Envelope { body, stateless })
}

/// The revision that a request speaks: its own, or else that of the handshake.
pub fn revision_of(method: &str, params: &Map<String, Value>, negotiated: Option<Revision>) -> Result<Revision, Error> {
    #[derive(Serialize)]
    struct Versions<'a> {
        supported: [&'static str; 5],
        requested: &'a Value,
    }
    let meta = params.get("_meta").unwrap_or(&Value::Null);
    let missing =
        |key| Error::new(INVALID_PARAMS, format!("`params._meta` lacks {key}; send it, or open with `initialize`"));
    let Some(requested) = meta.get(VERSION_KEY) else {
        return match (method, negotiated) {
            ("server/discover", _) => Err(missing(VERSION_KEY)),
            (_, Some(revision)) => Ok(revision),
            ("tools/list" | "tools/call" | "prompts/list" | "prompts/get", None) => Err(missing(VERSION_KEY)),
            // A ping may come first, and an unknown method is unknown in every revision.
            (_, None) => Ok(Revision::LATEST_WITH_HANDSHAKE),
        };
    };
    let revision = requested.as_str().and_then(Revision::named).ok_or_else(|| Error {
        data: Some(to_json(&Versions { supported: Revision::ALL, requested })),
        ..Error::new(UNSUPPORTED_VERSION, "Unsupported protocol version")
    })?;
    if meta[CAPABILITIES_KEY].is_object() { Ok(revision) } else { Err(missing(CAPABILITIES_KEY)) }
}

pub fn initialize(params: &Map<String, Value>, settings: &Settings) -> (Revision, Json) {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Initialized {
        protocol_version: &'static str,
        capabilities: Capabilities,
        server_info: ServerInfo,
        instructions: &'static str,
    }
    let asked = params.get("protocolVersion").and_then(Value::as_str).and_then(Revision::named);
    let revision = asked.filter(|revision| *revision != Revision::STATELESS).unwrap_or(Revision::LATEST_WITH_HANDSHAKE);
    let instructions = guidance::instructions(settings);
    (
        revision,
        to_json(&Initialized {
            protocol_version: revision.0,
            capabilities: Capabilities::default(),
            server_info: SERVER_INFO,
            instructions,
        }),
    )
}

#[derive(Serialize)]
struct Text<'a> {
    r#type: &'static str,
    text: &'a str,
}

#[derive(Serialize)]
struct PromptArgument {
    name: &'static str,
    description: &'static str,
    required: bool,
}

#[derive(Serialize)]
struct PromptEntry {
    name: &'static str,
    description: &'static str,
    arguments: Vec<PromptArgument>,
}

#[derive(Serialize)]
struct PromptMessage<'a> {
    role: &'static str,
    content: Text<'a>,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Body<'a> {
    Discovered { supported_versions: [&'static str; 5], capabilities: Capabilities, instructions: &'static str },
    Tools { tools: Vec<crate::tools::Published> },
    Prompts { prompts: Vec<PromptEntry> },
    Prompt { description: &'static str, messages: [PromptMessage<'a>; 1] },
}

fn prompt(revision: Revision, params: &Map<String, Value>) -> Result<Json, Error> {
    let name = params.get("name").and_then(Value::as_str).unwrap_or_default();
    let prompt = PROMPTS.iter().find(|prompt| prompt.name == name);
    let prompt =
        prompt.ok_or_else(|| Error::new(INVALID_PARAMS, format!("unknown prompt {:?}", words::clip(name, 80))))?;
    let mut text = prompt.text.to_owned();
    for (argument, description) in prompt.arguments {
        let given = params.get("arguments").and_then(|arguments| arguments[argument].as_str());
        text = text.replace(&format!("{{{argument}}}"), given.unwrap_or(&description.replacen("The", "the", 1)));
    }
    let message = PromptMessage { role: "user", content: Text { r#type: "text", text: &text } };
    Ok(result(revision, false, Body::Prompt { description: prompt.description, messages: [message] }))
}

/// Every method that is answered at once.
pub fn immediate(
    method: &str,
    params: &Map<String, Value>,
    revision: Revision,
    tools: &[Tool],
    settings: &Settings,
) -> Result<Json, Error> {
    let listed = |body| Ok(result(revision, true, body));
    match method {
        "ping" if revision != Revision::STATELESS => Ok(to_json(&Empty {})),
        "server/discover" => listed(Body::Discovered {
            supported_versions: Revision::ALL,
            capabilities: Capabilities::default(),
            instructions: guidance::instructions(settings),
        }),
        "tools/list" => listed(Body::Tools {
            tools: tools.iter().map(|tool| tool.published(revision.has_tool_annotations())).collect(),
        }),
        "prompts/list" => {
            let argument = |&(name, description)| PromptArgument { name, description, required: false };
            let entries = PROMPTS.iter().filter(|_| !settings.classic_tools);
            let entry = |p: &guidance::Prompt| PromptEntry {
                name: p.name,
                description: p.description,
                arguments: p.arguments.iter().map(argument).collect(),
            };
            listed(Body::Prompts { prompts: entries.map(entry).collect() })
        }
        "prompts/get" => prompt(revision, params),
        _ => Err(Error::new(METHOD_NOT_FOUND, format!("unknown method {:?}", words::clip(method, 80)))),
    }
}

pub fn tool_result(revision: Revision, outcome: &Result<Json, Failure>) -> Json {
    #[derive(Serialize)]
    struct Failed<'a> {
        error: &'a Failure,
    }
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Called<'a> {
        content: [Text<'a>; 1],
        #[serde(skip_serializing_if = "Option::is_none")]
        structured_content: Option<&'a RawValue>,
        is_error: bool,
    }
    let payload = outcome.clone().unwrap_or_else(|failure| {
        to_json(&Failed { error: &Failure { message: words::clip(&failure.message, 8000), ..failure } })
    });
    let called = Called {
        content: [Text { r#type: "text", text: payload.get() }],
        structured_content: revision.has_structured_content().then_some(&*payload),
        is_error: outcome.is_err(),
    };
    result(revision, false, called)
}
