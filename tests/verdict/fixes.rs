//! Deletes each loop clause of the honest corpus. One entry must say so, and its fix must restore the proof.

use crate::mutation::honest_programs;
use crate::support::{Project, is_long_run};
use serde_json::json;

fn without_one_clause(source: &str) -> Vec<String> {
    let starts =
        ["loop invariant ", "loop assigns ", "loop variant "].iter().flat_map(|word| source.match_indices(word));
    let without = |(start, word): (usize, &str)| {
        let binders = usize::from(source[start + word.len()..].starts_with("\\forall"));
        let (length, _) = source[start..].match_indices(';').nth(binders).unwrap();
        format!("{}{}", &source[..start], &source[start + length + 1..])
    };
    starts.map(without).collect()
}

#[test]
fn a_deleted_loop_clause_is_one_entry_whose_fix_restores_the_proof() {
    let (project, mut missed, mut restored) = (Project::new(&[]), 0, 0);
    let all = honest_programs().into_iter().flat_map(|(_, _, source)| without_one_clause(&source));
    let mut client = project.serve(&[]);
    for (number, source) in all.step_by(if is_long_run() { 1 } else { 3 }).enumerate() {
        let file = format!("program{number}.c");
        project.write(&file, &source);
        let result = client.call("check", json!({"files": [file], "timeout": 1}));
        let entries = result["incomplete"].as_array().unwrap();
        let [entry] = entries.as_slice() else {
            // The clause was not needed.
            assert_eq!(result["verdict"], "proved", "{entries:#?}\n{source}");
            continue;
        };
        assert_ne!(entry["cause"], "wrong", "{entry:#}");
        let next = &result["recommended_next_call"];
        if entry["fix"].is_null() {
            println!("no fix for:\n{source}");
            missed += 1;
            continue;
        }
        assert_eq!((&entry["cause"], &next["tool"]), (&json!("missing_annotation"), &json!("inject_all_annotations")));
        client.call("inject_all_annotations", next["args"].clone());
        let again = client.call("check", json!({}));
        assert_eq!(again["verdict"], "proved", "{entry:#}\n{:#}", again["incomplete"]);
        restored += 1;
    }
    println!("{restored} of {} deletions are restored by their fix", restored + missed);
    assert!(restored >= 5 && restored * 3 >= missed * 7, "{restored} restored, {missed} not");
}
