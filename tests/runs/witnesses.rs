//! `wrong` comes with a run that really fails.

use crate::support::Project;
use crate::{PROGRAM, SAFETY, check};
use serde_json::{Value, json};

fn causes(result: &Value) -> Vec<&str> {
    result["incomplete"].as_array().unwrap().iter().map(|entry| entry["cause"].as_str().unwrap()).collect()
}

#[test]
fn a_witness_has_the_inputs_in_order_and_the_calls_that_lead_to_the_fault() {
    let source = "int nondet_int(void);
        static int share(int total, int parts) { return total / parts; }
        int main(void) {
          int a = nondet_int();
          if (a != 4242) return 0;
          return share(a, nondet_int() != 17);
        }";
    let witness = &check(source, PROGRAM)["incomplete"][0]["witness"];
    let inputs =
        json!([{"name": "nondet_int at line 4", "value": "4242"}, {"name": "nondet_int at line 6", "value": "17"}]);
    assert_eq!(witness["inputs"], inputs);
    let steps: Vec<_> =
        witness["trace"].as_array().unwrap().iter().map(|it| json!([it["function"], it["line"]])).collect();
    assert_eq!(steps, [json!(["main", 6]), json!(["share", 2])]);
    assert!(witness["values"].as_array().unwrap().contains(&json!({"name": "parts", "value": "0"})));
}

#[test]
fn a_missing_precondition_is_one_entry_and_hides_no_bug() {
    let source = "struct fixed { int mant, unit; };
        int convert(const struct fixed *x, int unit) {
          if (x->unit <= 0 || unit < 0) return 0;
          if (x->unit <= unit) return x->mant;
          return x->mant / (x->unit / unit);
        }";
    let result = check(source, SAFETY);
    assert_eq!(causes(&result), ["wrong", "missing_annotation"], "{result:#}");
    assert_eq!(result["incomplete"][0]["alarm_kind"], "division_by_zero");
    assert!(result["incomplete"][1]["hint"].as_str().unwrap().contains("convert has no precondition"));
}

#[test]
fn a_helper_is_wrong_only_on_a_run_from_a_function_that_other_files_can_call() {
    let source = "static int share(int parts) { return 100 / parts; }
        int api(int parts) { return parts > 0 ? share(parts) : 0; }";
    assert!(!causes(&check(source, SAFETY)).contains(&"wrong"));
    let result = check(&source.replace("parts > 0", "parts >= 0"), SAFETY);
    assert_eq!(causes(&result), ["wrong"]);
    assert!(result["incomplete"][0]["hint"].as_str().unwrap().contains("when api is called"), "{result:#}");
}

#[test]
fn a_replay_replaces_only_a_replay() {
    let project = Project::new(&[("a.c", "int share(int parts) { return 100 / parts; }\n")]);
    let arguments = ["check", "a.c", "--timeout", "0.1", "--write-replay", "replays"];
    assert!(project.run(&arguments).status.success() && project.run(&arguments).status.success());
    let file = std::fs::read_dir(project.path("replays")).unwrap().next().unwrap().unwrap().path();
    std::fs::write(&file, "int mine;\n").unwrap();
    assert!(!project.run(&arguments).status.success());
    assert_eq!(std::fs::read_to_string(file).unwrap(), "int mine;\n");
}

#[test]
fn a_missing_precondition_is_proposed_where_no_proof_finds_one() {
    let source = "void copy(void *to, unsigned long room, const char *from) {
          char *next = to, *end = next + room;
          while (next < end && *from) *next++ = *from++;
        }";
    let result = check(source, SAFETY);
    assert_eq!(causes(&result), ["missing_annotation"], "{result:#}");
    assert!(
        result["incomplete"][0]["hint"].as_str().unwrap().contains(r"\valid((char *)to + (0 .. room - 1))"),
        "{result:#}"
    );
}

#[test]
fn a_limit_of_the_analyses_hides_no_bug() {
    let source = "int first(void) { int t[2] = {0}, *p = t; return (*p)++ + t[0]++; }";
    let result = check(source, SAFETY);
    let found = &result["incomplete"][0];
    assert_eq!((&found["cause"], &found["function"]), (&"wrong".into(), &"first".into()), "{result:#}");
    assert!(!found["witness"]["trace"].as_array().unwrap().is_empty());
}
