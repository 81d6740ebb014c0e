//! A result as SARIF 2.1.0.

use super::check::CheckResult;
use super::functions::Function;
use super::remarks;
use super::standing::tool_versions;
use crate::facts::Place;
use crate::paths;
use crate::present::Assumption;
use crate::present::Entry;
use crate::verdict::properties::Property;
use crate::verdict::{Code, Verdict};
use serde::Serialize;
use std::collections::BTreeMap;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ROOT: &str = "SRCROOT";

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    tool: Tool<'a>,
    invocations: [Invocation; 1],
    original_uri_base_ids: BTreeMap<&'static str, ArtifactLocation>,
    artifacts: Vec<Artifact<'a>>,
    results: Vec<Finding>,
    properties: Summary<'a>,
}

#[derive(Serialize)]
struct Tool<'a> {
    driver: Component<'a>,
    extensions: Vec<Component<'a>>,
}

#[derive(Serialize)]
struct Component<'a> {
    name: &'a str,
    version: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rules: Vec<Rule>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    id: Code,
    name: String,
    short_description: Text,
    full_description: Text,
    help: Text,
    default_configuration: Configuration,
}

#[derive(Serialize)]
struct Configuration {
    level: &'static str,
}

#[derive(Serialize)]
struct Text {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Invocation {
    execution_successful: bool,
    tool_execution_notifications: Vec<Notification>,
}

#[derive(Serialize)]
struct Notification {
    level: &'static str,
    message: Text,
}

#[derive(Serialize)]
struct Artifact<'a> {
    location: ArtifactLocation,
    hashes: BTreeMap<&'static str, &'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ArtifactLocation {
    uri: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    uri_base_id: Option<&'static str>,
}

/// SARIF's `result`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Finding {
    rule_id: Code,
    rule_index: usize,
    kind: &'static str,
    level: &'static str,
    message: Text,
    locations: Vec<Location>,
    partial_fingerprints: BTreeMap<&'static str, String>,
    /// Empty, which tells a reader that the result is not suppressed.
    suppressions: [(); 0],
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline_state: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location {
    physical_location: PhysicalLocation,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    logical_locations: Vec<LogicalLocation>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: ArtifactLocation,
    region: Region,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: u32,
}

#[derive(Serialize)]
struct LogicalLocation {
    name: String,
    kind: &'static str,
}

#[derive(Serialize)]
struct Summary<'a> {
    verdict: Verdict,
    level: crate::plan::Level,
    functions: &'a [Function],
    justified: &'a [Entry],
    notes: &'a [Entry],
    assumptions: &'a [Assumption],
    excluded: &'a [String],
    not_checked: &'a [String],
    properties: &'a [Property],
    #[serde(skip_serializing_if = "Option::is_none")]
    receipt_sha256: Option<&'a str>,
}

/// In a SARIF message, `[text](target)` is a link; in C it is a call through an array.
fn text(text: impl AsRef<str>) -> Text {
    Text { text: text.as_ref().replace("](", "] (") }
}

fn artifact_location(file: &str) -> ArtifactLocation {
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    let path: String = file.bytes().map(encode).collect();
    match file.starts_with('/') {
        true => ArtifactLocation { uri: format!("file://{path}"), uri_base_id: None },
        false => ArtifactLocation { uri: path, uri_base_id: Some(ROOT) },
    }
}

/// Code-scanning services drop a result with no location, so one with no place is put on the first file.
fn locations(result: &CheckResult, function: Option<&String>, place: Option<&Place>) -> Vec<Location> {
    let file = place.map(|place| &place.file).or_else(|| result.reload.as_ref()?.files.first());
    let file = file.map_or(".", String::as_str);
    vec![Location {
        physical_location: PhysicalLocation {
            artifact_location: artifact_location(file),
            region: Region { start_line: place.map_or(1, |place| place.line.max(1)) },
        },
        logical_locations: Vec::from_iter(
            function.map(|name| LogicalLocation { name: name.clone(), kind: "function" }),
        ),
    }]
}

fn rule(code: Code) -> Rule {
    let remedy = match code.is_justifiable() {
        true => "Mend it, or have it reviewed and give its id to --justify.",
        false => "No justification lifts it.",
    };
    Rule {
        id: code,
        name: format!("{code:?}"),
        short_description: text(code.meaning()),
        full_description: text(code.meaning()),
        help: text(format!("{} {remedy}", code.meaning())),
        default_configuration: Configuration { level: "error" },
    }
}

fn rule_index(code: Code) -> usize {
    Code::ALL.iter().position(|known| *known == code).expect("ALL holds every code")
}

fn of_entry(result: &CheckResult, entry: &Entry) -> Finding {
    let function = entry.function.as_ref().map(|name| format!("in {name}: ")).unwrap_or_default();
    let notes: String = remarks::of_entry(entry).iter().map(|(title, text)| format!("\n{title}: {text}")).collect();
    // GitHub reads only the first of these.
    let key = Some(entry.key.clone());
    let fingerprints = [
        ("primaryLocationLineHash", &key),
        ("key/v1", &key),
        ("justificationId/v1", &entry.id),
        ("goalId/v1", &entry.goal),
    ];
    Finding {
        rule_id: entry.code,
        rule_index: rule_index(entry.code),
        kind: "fail",
        level: "error",
        message: text(format!("{function}{}{notes}", entry.reason)),
        locations: locations(result, entry.function.as_ref(), entry.place.as_ref()),
        partial_fingerprints: fingerprints
            .into_iter()
            .filter_map(|(name, value)| Some((name, value.clone()?)))
            .collect(),
        suppressions: [],
        baseline_state: result.new.as_ref().map(|_| if result.is_new(entry) { "new" } else { "unchanged" }),
    }
}

fn invocation(result: &CheckResult) -> Invocation {
    let is_breakdown = |entry: &Entry| [Code::LoadFailed, Code::EvaNotRun, Code::WpNotRun].contains(&entry.code);
    let justified = result
        .justified
        .iter()
        .map(|entry| format!("justified: {} ({})", entry.reason, entry.justification.as_deref().unwrap_or_default()));
    let notes = remarks::on_scope(result).into_iter().chain(justified).chain(remarks::inferred(result));
    let warnings = remarks::warnings(result).into_iter().map(|warning| ("warning", warning));
    Invocation {
        execution_successful: !result.incomplete.iter().any(is_breakdown),
        tool_execution_notifications: warnings
            .chain(notes.map(|note| ("note", note)))
            .map(|(level, said)| Notification { level, message: text(said) })
            .collect(),
    }
}

/// Only the entries of `incomplete` are results: GitHub shows any other as an alert too, whatever its `kind`.
pub fn render(result: &CheckResult, frama_c: Option<&str>) -> String {
    let run = result.run.as_deref();
    let rules = Code::ALL.iter().copied().map(rule).collect();
    let component = |(name, version)| Component { name, version, rules: Vec::new() };
    let artifacts = run.iter().flat_map(|run| &run.receipt.subject.sources).map(|source| Artifact {
        location: artifact_location(&source.path),
        hashes: BTreeMap::from([("sha-256", source.sha256.as_str())]),
    });
    let root = format!("{}/", paths::root().to_string_lossy().trim_end_matches('/'));
    let run = Run {
        tool: Tool {
            driver: Component { name: env!("CARGO_PKG_NAME"), version: env!("CARGO_PKG_VERSION"), rules },
            extensions: tool_versions(run, frama_c).into_iter().map(component).collect(),
        },
        invocations: [invocation(result)],
        original_uri_base_ids: BTreeMap::from([(ROOT, artifact_location(&root))]),
        artifacts: artifacts.collect(),
        results: result.problems().iter().map(|entry| of_entry(result, entry)).collect(),
        properties: Summary {
            verdict: result.verdict,
            level: result.level,
            functions: &result.functions,
            justified: &result.justified,
            notes: &result.notes,
            assumptions: &result.assumptions,
            excluded: &result.excluded,
            not_checked: &result.not_checked,
            properties: &result.properties,
            receipt_sha256: run.map(|run| run.receipt.sha256.as_str()),
        },
    };
    let log = Log { schema: SCHEMA, version: "2.1.0", runs: [run] };
    serde_json::to_string_pretty(&log).expect("payload types have string keys") + "\n"
}
