//! `ci/test sarif` validates these same files against SARIF's schema.

use crate::support::Project;
use frama_c_mcp::verdict::Code;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const REASON: &str = "Reviewed <b>twice</b>.";

fn sarif(project: &Project, args: &[&str]) -> Value {
    let log = project.check(&[args, &["--format", "sarif", "--timeout", "1"]].concat());
    assert_eq!(log["version"], "2.1.0");
    log["runs"][0].clone()
}

fn html(project: &Project, args: &[&str]) -> String {
    let output = project.run(&[&["check", "--format", "html", "--timeout", "1"], args].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn results(run: &Value) -> impl Iterator<Item = &Value> {
    run["results"].as_array().unwrap().iter()
}

/// The functions that the page shows with this status.
fn functions_with<'a>(page: &'a str, status: &str) -> BTreeSet<&'a str> {
    let badge = format!("</code></td><td><span class=\"badge {status}\"");
    page.match_indices(&badge).filter_map(|(at, _)| page[..at].rsplit("<code>").next()).collect()
}

/// `trusted.c`, with a justification for each of its entries.
fn justified() -> Project {
    let project = Project::of_fixtures(&["reports/trusted.c"]);
    let entries = project.check(&["trusted.c"])["incomplete"].clone();
    let reasons: Vec<_> =
        entries.as_array().unwrap().iter().map(|e| json!({"id": e["id"], "reason": REASON})).collect();
    project.write("reviewed.json", json!(reasons).to_string());
    project
}

#[test]
fn sarif_has_a_rule_for_each_code_and_a_failure_for_each_entry() {
    let run = sarif(&Project::of_fixtures(&["reports/mixed.c"]), &["mixed.c"]);
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    let ids: Vec<_> = rules.iter().map(|rule| rule["id"].as_str().unwrap()).collect();
    assert_eq!(ids, Code::ALL.iter().map(|code| code.name()).collect::<Vec<_>>());
    assert_eq!(run["properties"]["verdict"], "incomplete");
    for result in results(&run) {
        assert_eq!((&result["kind"], &result["level"]), (&json!("fail"), &json!("error")));
        assert_eq!(rules[result["ruleIndex"].as_u64().unwrap() as usize]["id"], result["ruleId"]);
    }
    let assertion = results(&run).find(|result| result["ruleId"] == "UNPROVED_ASSUMPTION").unwrap();
    let place = json!({"artifactLocation": {"uri": "mixed.c", "uriBaseId": "SRCROOT"}, "region": {"startLine": 5}});
    assert_eq!(assertion["locations"][0]["physicalLocation"], place);
}

#[test]
fn sarif_has_only_open_entries_each_with_a_line_and_a_lasting_fingerprint() {
    let project = justified();
    let run = sarif(&project, &["trusted.c", "--detail", "full", "--justify", "reviewed.json"]);
    assert_eq!((&run["properties"]["verdict"], results(&run).count()), (&json!("proved"), 0));
    assert_eq!(run["properties"]["justified"][0]["justification"], REASON);
    let prints = || -> Vec<Value> {
        let run = sarif(&project, &["trusted.c", "--detail", "full", "--want", "wp"]);
        let line = |result: &Value| result["locations"][0]["physicalLocation"]["region"]["startLine"].as_u64();
        assert!(results(&run).all(|result| line(result) >= Some(1) && result["kind"] == "fail"));
        results(&run).map(|result| result["partialFingerprints"]["primaryLocationLineHash"].clone()).collect()
    };
    let before = prints();
    assert!(before.len() > 2 && before.iter().all(Value::is_string));
    project.write("trusted.c", format!("\n\n{}", project.read("trusted.c")));
    assert_eq!(prints(), before);
}

#[test]
fn what_is_assumed_justified_or_dead_is_not_proved() {
    let project = justified();
    assert_eq!(functions_with(&html(&project, &["trusted.c"]), "proved"), ["honest"].into());
    let page = html(&project, &["trusted.c", "--justify", "reviewed.json"]);
    assert_eq!(functions_with(&page, "proved"), ["honest"].into());
    assert_eq!(functions_with(&page, "assumed"), ["dead", "doubled", "relay"].into());
}

#[test]
fn a_false_lemma_leaves_nothing_proved() {
    let source = "/*@ lemma wrong: \\forall integer x; x * x > 0; */\n/*@ assigns \\nothing; ensures \\result == 0; */\nint zero(void) { return 0; }\n";
    let project = Project::new(&[("a.c", source)]);
    assert_eq!(functions_with(&html(&project, &["a.c"]), "conditional"), ["zero"].into());
    assert_eq!(sarif(&project, &["a.c"])["properties"]["functions"][0]["status"], "conditional");
}

#[test]
fn both_views_report_a_failed_load() {
    let project = Project::new(&[("a b<é>.c", "int fine;\nint f( { /* <i> */\n")]);
    let run = sarif(&project, &["a b<é>.c"]);
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
    assert_eq!(run["results"][0]["ruleId"], "LOAD_FAILED");
    let location = &run["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "a%20b%3C%C3%A9%3E.c");
    let page = html(&project, &["a b<é>.c"]);
    for part in
        ["<title>incomplete: a b&lt;é&gt;.c</title>", "LOAD_FAILED", "int f( { /* &lt;i&gt; */", "<td>Frama-C</td>"]
    {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn the_page_shows_each_status_and_keeps_source_as_text() {
    let page = html(&Project::of_fixtures(&["reports/mixed.c"]), &["mixed.c"]);
    assert!(page.contains("&lt;/pre&gt;&lt;/table&gt;&lt;script&gt;alert(&quot;&amp;lt;&quot;)"));
    assert!(["<script", " src=", "<link", "url(", "http:", "https:"].iter().all(|fetches| !page.contains(fetches)));
    for (function, status) in [("liar", "open"), ("believer", "conditional"), ("honest", "proved")] {
        assert!(
            page.contains(&format!("<code>{function}</code></td><td><span class=\"badge {status}\"")),
            "{function}"
        );
    }
    for (line, status) in [(3, "conditional"), (5, "open"), (12, "proved")] {
        assert!(page.contains(&format!("<tr id=\"f0-{line}\" class=\"{status}\">")), "{line}");
    }
}

#[test]
fn the_page_of_a_proof_shows_its_justifications_and_tools() {
    let page = html(&justified(), &["trusted.c", "--justify", "reviewed.json"]);
    let version = crate::support::toolchain()["frama_c"]["version"].as_str().unwrap();
    for part in ["<title>proved: trusted.c", "Reviewed &lt;b&gt;twice&lt;/b&gt;.", "ASSUMED_CALLEE_CONTRACT", version] {
        assert!(page.contains(part), "{part}");
    }
    assert!(page.contains("<code>relay</code></td><td><span class=\"badge assumed\""));
}
