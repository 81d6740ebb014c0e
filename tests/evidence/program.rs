use crate::support::{Client, Project, assert_proved};
use serde_json::{Value, json};

const FILES: [(&str, &str); 4] = [
    ("calc.h", "int clamp(int x);\nint total(int n);\nint even(int n);\nint odd(int n);\n"),
    (
        "base.c",
        "#include \"calc.h\"\nint clamp(int x) { return x < 0 ? 0 : x > 99 ? 99 : x; }\nint even(int n) { return n == 0 ? 1 : odd(n - 1); }\nint odd(int n) { return n == 0 ? 0 : even(n - 1); }\n",
    ),
    (
        "sum.c",
        "#include \"calc.h\"\nint total(int n) {\n  int s = 0, m = clamp(n);\n  for (int i = 0; i < m; i++) s += 2;\n  return s;\n}\n",
    ),
    ("main.c", "#include \"calc.h\"\nint main(void) { int t = total(3); return even(t); }\n"),
];

/// What an agent would write when it is sent to a sandbox.
fn annotations(function: &str) -> Value {
    let contract = |ensures: &str| {
        vec![json!({"kind": "assigns", "acsl": "\\nothing"}), json!({"kind": "ensures", "acsl": ensures})]
    };
    let parity = vec![json!({"kind": "requires", "acsl": "n >= 0"}), json!({"kind": "decreases", "acsl": "n"})];
    json!(match function {
        "clamp" => contract("\\result == \\max(0, \\min(x, 99))"),
        "even" => [parity, contract("\\result == 1 - n % 2")].concat(),
        "odd" => [parity, contract("\\result == n % 2")].concat(),
        "total" => {
            let counting = json!({"kind": "loop", "invariants": ["0 <= i <= m", "s == 2 * i"], "assigns": "i, s", "variant": "m - i"});
            [contract("\\result == 2 * \\max(0, \\min(n, 99))"), vec![counting]].concat()
        }
        _ => contract("\\result == 1"),
    })
}

/// Follows `next_action` until `stop` says so or the program is done; gives the functions concluded, and the last step.
fn walk(client: &mut Client, stop: impl Fn(&str, &Value) -> bool) -> (Vec<String>, Value) {
    let mut concluded = Vec::new();
    for _ in 0..60 {
        let step = client.call("verify_program_step", json!({}));
        let (tool, args) = (step["next_action"]["tool"].as_str().unwrap_or_default(), &step["next_action"]["args"]);
        if step["done"] == true || stop(tool, args) {
            return (concluded, step);
        }
        let result = client.call(tool, args.clone());
        let name = args["function"].as_str().unwrap_or_default();
        match tool {
            "store_function_conclusion" => {
                concluded.push(result["conclusion"]["function"].as_str().unwrap().to_owned())
            }
            "propose_annotations" => {
                let (id, function) = name.split_once(':').unwrap();
                for member in if ["even", "odd"].contains(&function) { vec!["even", "odd"] } else { vec![function] } {
                    let injected = client.call(
                        "inject_all_annotations",
                        json!({"function": format!("{id}:{member}"), "annotations": annotations(member)}),
                    );
                    assert_eq!(injected["status"], "success", "{injected}");
                }
            }
            "get_wp_goals" | "context" | "list" => panic!("stuck: {step:#}"),
            _ => {}
        }
    }
    panic!("the walk does not end");
}

#[test]
fn an_unannotated_program_is_walked_to_done_under_the_lock_and_across_a_restart() {
    let project = Project::new(&FILES);
    let mut client = project.serve(&[]);
    client.refused("verify_program_step", json!({}), "no project");
    client.call("reload_project", json!({"files": ["main.c", "sum.c", "base.c"]}));
    let (mut order, _) = walk(&mut client, |tool, args| {
        tool == "patch_source" && args["sandbox_name"].as_str().unwrap().ends_with("total")
    });
    for (tool, args) in [("reload_project", json!({})), ("run_wp", json!({})), ("check", json!({"files": ["sum.c"]}))] {
        assert!(client.refused(tool, args, "locked")["hint"].as_str().unwrap().contains("lock_project: false"));
    }
    assert_proved(&client.call("check", json!({"function": "clamp"})));
    drop(client);
    let mut client = project.serve(&[]);
    let (rest, last) = walk(&mut client, |_, _| false);
    order.extend(rest);
    let place = |name: &str| order.iter().position(|done| done == name).unwrap();
    assert!(
        order.len() == 5
            && place("clamp") < place("total")
            && place("main") == 4
            && place("even").abs_diff(place("odd")) == 1,
        "{order:?}"
    );
    assert_eq!(
        (&last["progress"], &last["next_action"]),
        (&json!({"total": 5, "verified": 5, "stale": 0, "remaining": 0}), &json!(null))
    );
    assert_proved(&project.check(&["main.c", "sum.c", "base.c", "--require-complete"]));
    project.replace("base.c", "x > 99 ? 99", "x > 98 ? 99");
    let edited = client.call("verify_program_step", json!({"lock_project": false}));
    assert_eq!(
        (&edited["done"], &edited["frontier"], &edited["progress"]["stale"]),
        (&json!(false), &json!(["clamp"]), &json!(3))
    );
    client.call("reload_project", json!({}));
    assert_eq!(walk(&mut client, |_, _| false).0, ["clamp"]);
}

#[test]
fn a_step_keeps_to_its_budget_and_passes_over_busy_and_failed_functions() {
    let leaves: String = (0..300)
        .map(|n| format!("void leaf_function_{n}(void) {{}}\nvoid caller_{n}(void) {{ leaf_function_{n}(); }}\n"))
        .collect();
    let project = Project::new(&[("many.c", &leaves)]);
    let mut client = project.serve(&[]);
    client.call("reload_project", json!({"files": ["many.c"]}));
    client.call("store_function_conclusion", json!({"function": "leaf_function_0", "status": "failed"}));
    let step = client.call("verify_program_step", json!({"in_progress": ["leaf_function_1"]}));
    assert_eq!(step["next_action"]["args"]["function"], "leaf_function_2");
    assert!(step.to_string().len() <= step["payload_budget"]["max_bytes"].as_u64().unwrap() as usize);
    let whole = |key: &str| {
        step[key].as_array().unwrap().len() as u64 + step["payload_budget"]["dropped"][key].as_u64().unwrap()
    };
    assert_eq!((whole("frontier"), whole("blocked_functions")), (299, 301));
}
