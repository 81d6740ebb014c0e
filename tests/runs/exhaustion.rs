//! What a run of every execution proves, and what a search that was cut says.

use crate::support::{Project, codes, entry};
use crate::{PROGRAM, check};

const LIST: &str = include_str!("../verdict/kinds/runs/program-list.c");

#[test]
fn its_receipt_names_the_executor_and_passes_an_audit() {
    let project = Project::new(&[("a.c", LIST)]);
    let result = project.check(&["a.c", "--level", "program", "--timeout", "0.3", "--receipt", "receipt.json"]);
    assert_eq!((&result["verdict"], &result["exhaustive"]), (&"safe_from_entry".into(), &true.into()));
    assert!(project.read("receipt.json").contains(r#""prover":"Exhaustive""#));
    let audit = project.run(&["audit", "receipt.json"]);
    assert!(audit.status.success(), "{audit:?}");
}

#[test]
fn a_search_that_was_cut_says_how_far_it_went() {
    let result = check(include_str!("../verdict/kinds/runs/cut-search.c"), PROGRAM);
    assert_eq!(result.get("exhaustive"), None);
    assert!(result["incomplete"][0]["explored"].as_str().unwrap().contains("turns of each loop"), "{result:#}");
    assert_eq!(result["assumptions"][0], serde_json::json!({"kind": "input_function", "name": "nondet_unsigned"}));
}

#[test]
fn a_leak_is_a_note_and_blocks_when_asked() {
    let (strict, leaky) = ([PROGRAM, &["--strict-leaks"]].concat(), LIST.replace("  clear(l);\n", ""));
    let result = check(&leaky, PROGRAM);
    assert_eq!(result["verdict"], "safe_from_entry");
    assert!(result["notes"].to_string().contains("is never freed"), "{result:#}");
    assert_eq!(entry(&check(&leaky, &strict), "MEMORY_LEAK")["cause"], "wrong");
    assert_eq!(check(LIST, &strict)["verdict"], "safe_from_entry");

    let endless =
        "#include <stdlib.h>\nint nondet_int(void);\nint main(void) { while (nondet_int()) free(malloc(1)); }";
    assert_eq!(codes(&check(endless, &strict)), ["MEMORY_LEAK"]);
}

#[test]
fn any_function_that_may_allocate_keeps_a_leak_open() {
    let strict = [PROGRAM, &["--strict-leaks"]].concat();
    let endless = |turn: &str| {
        format!(
            "#include <stdlib.h>\nint nondet_int(void);\nvoid *(*get)(size_t);\nint main(void) {{ while (nondet_int()) {{ {turn} }} }}"
        )
    };
    assert_eq!(check(&endless("abs(1);"), &strict)["verdict"], "safe_from_entry");
    for turn in ["void *p; posix_memalign(&p, 8, 8);", "get = malloc; free(get(1));"] {
        assert!(codes(&check(&endless(turn), &strict)).contains(&"MEMORY_LEAK"), "{turn}");
    }
}
