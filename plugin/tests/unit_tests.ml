let suites =
  [
    ("SHA-256", Sha256_test.tests);
    ("macros", Macro_text_test.tests);
    ("automata", Automaton_text_test.tests);
    ("SMT text", Smt_text_test.tests);
    ("lean rules", Lean_rules_test.tests);
    ("type instances", Type_instances_test.tests);
    ("integer facts", Integer_facts_test.tests);
    ("theorems", Theorem_test.tests);
    ("cache", Proof_cache_test.tests);
    ("budgets", Worker_pool_test.tests);
    ("wire", Wire_test.tests);
    ("fingerprints", Fingerprint_test.tests);
    ("executor", Executor_test.tests);
  ]

let is_wanted (name, _) = Option.fold ~none:true ~some:(String.equal name) (Sys.getenv_opt "PLUGIN_SUITE")
let () = Compat.on_main (fun () -> Harness.run (List.filter is_wanted suites))
