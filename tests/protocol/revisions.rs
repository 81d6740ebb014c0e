//! The five revisions, and the ways in which input arrives and ends.

use crate::support::{Client, Project};
use crate::{RIGHT, names};
use serde_json::{Value, json};
use std::process::Stdio;

const WITH_HANDSHAKE: [&str; 4] = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];

fn meta(version: &str) -> Value {
    json!({"io.modelcontextprotocol/protocolVersion": version, "io.modelcontextprotocol/clientCapabilities": {}})
}

fn ping(id: u64) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "method": "ping"})
}

#[test]
fn each_handshake_revision_gets_its_own_features() {
    let project = Project::new(&[]);
    for revision in WITH_HANDSHAKE {
        let mut client = Client::spawn(project.command(&[]));
        assert_eq!(client.request("ping", json!({}))["result"], json!({}));
        let opened = client.initialize(revision);
        assert_eq!(opened["protocolVersion"], revision);
        assert!(opened["capabilities"]["tools"].is_object() && opened["instructions"].is_string());
        let listed = client.request("tools/list", json!({}));
        assert_eq!(listed["result"]["tools"][0].get("annotations").is_some(), revision >= "2025-03-26");
        assert!(listed["result"].get("resultType").is_none());
        let called = client.request("tools/call", json!({"name": "list", "arguments": {"kind": "files"}}));
        assert_eq!(called["result"]["isError"], true);
        assert_eq!(called["result"].get("structuredContent").is_some(), revision >= "2025-06-18");
        client.send(&json!([ping(101), ping(102)]));
        let reply = client.receive().unwrap();
        match revision {
            "2025-03-26" => assert_eq!((&reply[0]["id"], &reply[1]["id"]), (&json!(101), &json!(102))),
            _ => assert_eq!(reply["error"]["code"], -32600),
        }
    }
}

#[test]
fn an_unknown_revision_is_offered_the_latest_with_a_handshake() {
    let project = Project::new(&[]);
    for asked in ["1999-01-01", "2026-07-28"] {
        assert_eq!(Client::spawn(project.command(&[])).initialize(asked)["protocolVersion"], "2025-11-25");
    }
}

#[test]
fn stateless_and_handshake_requests_share_a_process_after_a_failed_probe() {
    let project = Project::new(&[]);
    let mut client = Client::spawn(project.command(&[]));
    let probe = client.request("server/discover", json!({"_meta": meta("2030-01-01")}));
    assert_eq!((&probe["error"]["code"], &probe["error"]["data"]["requested"]), (&json!(-32022), &json!("2030-01-01")));
    assert_eq!(names(&probe["error"]["data"]["supported"]).len(), 5);
    assert_eq!(client.request("tools/list", json!({}))["error"]["code"], -32602);
    assert_eq!(client.request("nothing/here", json!({}))["error"]["code"], -32601);
    let half = json!({"_meta": {"io.modelcontextprotocol/protocolVersion": "2026-07-28"}});
    assert_eq!(client.request("tools/list", half)["error"]["code"], -32602);
    client.initialize("2025-06-18");
    for method in ["server/discover", "tools/list", "prompts/list"] {
        let result = &client.request(method, json!({"_meta": meta("2026-07-28")}))["result"];
        assert_eq!(result["resultType"], "complete", "{method}");
        assert!(result["ttlMs"].is_u64() && result["cacheScope"].is_string());
        assert_eq!(result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"], "frama-c-mcp");
    }
    let called = client.request("tools/call", json!({"name": "list", "_meta": meta("2026-07-28")}));
    assert_eq!(called["result"]["resultType"], "complete");
    assert_eq!(client.request("ping", json!({"_meta": meta("2026-07-28")}))["error"]["code"], -32601);
    let older = client.request("tools/list", json!({"_meta": {"progressToken": 1}}));
    assert!(older["result"]["tools"].is_array() && older["result"].get("resultType").is_none());
}

#[test]
fn a_batch_is_answered_once_with_its_slow_calls_and_without_its_notifications() {
    let project = Project::new(&[("a.c", RIGHT)]);
    let mut client = Client::spawn(project.command(&[]));
    client.initialize("2025-03-26");
    let notification = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
    let params = json!({"name": "reload_project", "arguments": {"files": ["a.c"]}});
    client.send(&json!([notification]));
    client.send(
        &json!([{"jsonrpc": "2.0", "id": "slow", "method": "tools/call", "params": params}, notification, 7, ping(9)]),
    );
    let reply = client.receive().unwrap();
    let ids: Vec<&Value> = reply.as_array().unwrap().iter().map(|response| &response["id"]).collect();
    assert_eq!(ids, [&Value::Null, &json!(9), &json!("slow")]);
    assert_eq!(reply[2]["result"]["isError"], false);
    for refused in [json!([]), (0..1000).map(ping).collect()] {
        client.send(&refused);
        assert_eq!(client.receive().unwrap()["error"]["code"], -32600);
    }
}

fn assert_plain(schema: &Value, path: &str) {
    assert!(schema.get("type").is_some(), "{path} has no type");
    for keyword in ["$ref", "oneOf", "anyOf", "allOf", "if"] {
        assert!(schema.get(keyword).is_none(), "{path} has {keyword}");
    }
    if schema["type"] == "array" || schema.get("items").is_some() {
        assert_plain(&schema["items"], &format!("{path}[]"));
    }
    for (name, inner) in schema["properties"].as_object().into_iter().flatten() {
        assert_eq!(schema["additionalProperties"], false, "{path}");
        assert_plain(inner, &format!("{path}.{name}"));
    }
}

#[test]
fn the_tool_list_is_small_and_plain_and_every_tool_is_strict() {
    let project = Project::new(&[]);
    for flags in [&[][..], &["--tools", "classic"]] {
        let mut client = project.serve(flags);
        let listed = client.request("tools/list", json!({}));
        assert!(listed.to_string().len() <= 18_000, "{} bytes", listed.to_string().len());
        for tool in listed["result"]["tools"].as_array().unwrap() {
            let name = tool["name"].as_str().unwrap();
            assert_eq!(tool["inputSchema"]["type"], "object");
            assert_plain(&tool["inputSchema"], name);
            client.refused(name, json!({"projcet": "p"}), "the nearest is `project`");
        }
    }
}

#[test]
fn a_probe_leaves_no_trace() {
    let (project, home) = (Project::new(&[]), tempfile::tempdir().unwrap());
    let mut command = project.command(&[]);
    command.env_clear().env("HOME", home.path()).env("TMPDIR", home.path());
    let mut client = Client::spawn(command);
    client.initialize("2025-11-25");
    client.request("tools/list", json!({}));
    assert!(crate::children(&client).is_empty());
    assert_eq!(std::fs::read_dir(home.path()).unwrap().chain(std::fs::read_dir(project.path("")).unwrap()).count(), 0);
}

#[test]
fn a_file_of_requests_is_answered_to_its_end_and_no_input_is_no_error() {
    let call = |id: u64, name: &str, arguments: Value| {
        json!({"jsonrpc": "2.0", "id": id, "method": "tools/call",
            "params": {"name": name, "arguments": arguments, "_meta": meta("2026-07-28")}})
    };
    let (load, list) =
        (call(1, "reload_project", json!({"files": ["a.c"]})), call(2, "list", json!({"kind": "functions"})));
    let project = Project::new(&[("a.c", RIGHT), ("requests", &format!("\u{FEFF}{load}\r\n\r\n{list}"))]);
    let output = project.command(&[]).stdin(std::fs::File::open(project.path("requests")).unwrap()).output().unwrap();
    let replies: Vec<Value> = serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect();
    assert_eq!((output.status.code(), replies.len()), (Some(0), 2));
    assert_eq!(names(&replies[1]["result"]["structuredContent"]["functions"]), ["max"]);
    let silent = project.command(&[]).stdin(Stdio::null()).output().unwrap();
    assert_eq!((silent.status.code(), silent.stdout.len()), (Some(0), 0));
}

#[test]
fn malformed_lines_get_the_proper_error_and_the_server_goes_on() {
    let project = Project::new(&[]);
    let mut client = project.serve(&[]);
    let cases: [(Vec<u8>, i32); 12] = [
        (b"{\"jsonrpc\":".into(), -32700),
        (b"{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"\xFF\"}".into(), -32700),
        (b"\0\0\0".into(), -32700),
        (["[".repeat(200), "]".repeat(200)].concat().into(), -32700),
        (format!("[{}0]", "0,".repeat(600_000)).into(), -32700),
        (vec![b'x'; (16 << 20) + 1], -32600),
        (b"42".into(), -32600),
        (br#"{"id":1,"method":"ping"}"#.into(), -32600),
        (br#"{"jsonrpc":"2.0","id":{},"method":"ping"}"#.into(), -32600),
        (br#"{"jsonrpc":"2.0","id":1,"method":7}"#.into(), -32600),
        (br#"{"jsonrpc":"2.0","id":1,"method":"resources/list"}"#.into(), -32601),
        (br#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"chek"}}"#.into(), -32602),
    ];
    for (line, code) in cases {
        client.send_bytes(&[&line, &b"\n"[..]].concat());
        let reply = client.receive().unwrap();
        assert_eq!(reply["error"]["code"], code, "{reply}");
    }
    client.send(&json!({"jsonrpc": "2.0", "id": 5, "result": {}}));
    client.send(&json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 999}}));
    assert_eq!(client.request("ping", json!({}))["result"], json!({}));
    assert!(client.backlog.is_empty());
}

#[test]
fn an_unreadable_message_is_answered_as_the_revision_in_use_wants() {
    let project = Project::new(&[]);
    let mut client = project.serve(&[]);
    client.send_bytes(b"{\n");
    assert_eq!(client.receive().unwrap().get("id"), Some(&Value::Null));
    let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
    let listed = client.request("tools/list", json!({"_meta": meta}));
    assert!(!listed.to_string().contains(r#""type":["#), "a schema has a union type");
    client.send_bytes(b"{\n");
    let error = client.receive().unwrap();
    assert_eq!((error.get("id"), &error["error"]["code"]), (None, &json!(-32700)));
}
