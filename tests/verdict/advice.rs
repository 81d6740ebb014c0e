//! What an entry tells its reader, and the codes that depend on how `check` is called.

use crate::support::{Project, assert_proved, codes, entry, fixture, generation};
use frama_c_mcp::verdict::Code;
use serde_json::json;

#[test]
fn the_manual_lists_every_code_and_says_which_can_be_justified() {
    let page = std::fs::read_to_string(fixture("../docs/codes.md")).unwrap();
    let row = |line: &str| {
        let cells: Vec<&str> = line.strip_prefix("| `")?.split('|').map(str::trim).collect();
        Some((cells[0].trim_end_matches('`').to_owned(), cells[1] == "yes", cells[2].len() > 10 && cells[3].len() > 5))
    };
    let expected: Vec<_> = Code::ALL.iter().map(|code| (code.name().to_owned(), code.is_justifiable(), true)).collect();
    assert_eq!(page.lines().filter_map(row).collect::<Vec<_>>(), expected);
}

#[test]
fn the_list_of_tools_fits_its_budget() {
    let listed = Project::new(&[]).serve(&[]).request("tools/list", json!({})).to_string();
    assert!((8_000..=18_000).contains(&listed.len()), "{} bytes", listed.len());
}

#[test]
fn the_man_page_is_the_one_that_the_flag_table_gives() {
    let written = std::fs::read_to_string(fixture("../man/frama-c-mcp.1")).unwrap();
    assert!(written == frama_c_mcp::cli::help::man_page(), "run `frama-c-mcp man > man/frama-c-mcp.1`");
}

#[test]
fn what_the_caller_leaves_out_keeps_a_right_program_from_proved() {
    let project = Project::of_fixtures(&["corpus/ok-max.c"]);
    let mut client = project.serve(&[]);
    let only_wp = client.call("check", json!({"files": ["ok-max.c"], "want": ["wp"]}));
    assert_eq!(
        (codes(&only_wp), &only_wp["eva"], &only_wp["eva_alarms"]),
        (vec!["EVA_NOT_REQUESTED"], &json!(null), &json!(null))
    );
    let only_eva = client.call("check", json!({"want": "eva"}));
    assert_eq!((codes(&only_eva), &only_eva["wp"]), (vec!["WP_NOT_REQUESTED"], &json!(null)));
    let unguarded = client.call("check", json!({"rte": false}));
    assert_eq!(codes(&unguarded), ["RTE_DISABLED"]);
    assert_proved(&client.call("check", unguarded["recommended_next_call"]["args"].clone()));
}

#[test]
fn unsigned_wrapping_is_checked_only_when_asked_and_libc_is_listed() {
    let project = Project::of_fixtures(&["verdict/kinds/unsigned-wraps.c", "corpus/ok-string.c"]);
    let lenient = project.check(&["unsigned-wraps.c"]);
    assert!(lenient["not_checked"].to_string().contains("unsigned wrap-around"));
    let strict = project.check(&["unsigned-wraps.c", "--strict-unsigned", "--timeout", "0.5"]);
    assert_eq!(entry(&strict, "ALARM_NOT_VALID")["alarm_kind"], "unsigned_overflow");
    assert!(!strict["not_checked"].to_string().contains("unsigned wrap-around"));
    let assumed = project.check(&["ok-string.c"])["assumptions"].clone();
    assert!(assumed.as_array().unwrap().contains(&json!({"kind": "libc_contract", "name": "strlen"})), "{assumed}");
    assert!(assumed.to_string().contains("libc_axioms"), "{assumed}");
}

#[test]
fn a_loop_with_no_frame_is_named_and_a_timeout_is_not_called_wrong() {
    let source = "/*@ requires 0 <= n < 9; assigns \\nothing; ensures \\result == n; */\nint f(int n) {\n  int i = 0;\n  \
                  //@ loop invariant i >= 0; loop variant n - i;\n  while (i < n) i++;\n  return i;\n}\n";
    let hard = "/*@ lemma cubes: \\forall integer a, b, c; a > 0 && b > 0 && c > 0 ==> a * a * a + b * b * b != c * c * c; */\nvoid g(void) {}\n\
                /*@ check lemma again: \\forall integer a, b; a > 0 && b > 0 ==> a * a * a * a * a != 2 * b * b * b * b * b; */";
    let project = Project::new(&[("a.c", source), ("hard.c", hard)]);
    let result = project.check(&["a.c", "--timeout", "0.5", "--no-explain"]);
    assert!(result["incomplete"].to_string().contains("The loop at line 5 has no `loop assigns`"), "{result}");
    assert_eq!(result["recommended_next_call"]["tool"], "propose_annotations");
    let result = project.check(&["hard.c", "--timeout", "0.5"]);
    let reason = entry(&result, "PROVER_TIMEOUT")["reason"].as_str().unwrap();
    assert!(reason.contains("not proved") && !reason.contains("wrong") && !reason.contains("false"), "{reason}");
}

#[test]
fn a_failure_that_eva_shows_safe_from_main_says_so() {
    let project = Project::new(&[(
        "a.c",
        "/*@ assigns \\nothing; */\nint half(int d) { return 10 / d; }\nint main(void) { return half(2); }\n",
    )]);
    let result = project.check(&["a.c", "--timeout", "0.5"]);
    let open = entry(&result, "GOAL_NOT_VALID");
    assert!(open["reason"].as_str().unwrap().contains("Eva shows it safe from main"), "{open}");
    assert_eq!((&open["file"], &open["line"], &open["clause"]), (&json!("a.c"), &json!(2), &json!("d != 0")));
}

#[test]
fn a_counterexample_refutes_the_goal_where_frama_c_gives_one() {
    let result = Project::of_fixtures(&["corpus/wrong-post.c"]).check(&["wrong-post.c"]);
    let found = &entry(&result, "GOAL_NOT_VALID")["counterexample"];
    if generation() == 25 {
        assert!(found.is_null());
    } else {
        let value = |name: &str| found[name].as_str().unwrap_or_else(|| panic!("{result}")).parse::<i64>().unwrap();
        assert_ne!(value("a"), value("b"));
    }
}
