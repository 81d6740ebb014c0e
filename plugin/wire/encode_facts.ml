open Wire

let answer : Prover_run.answer -> string = function
  | Valid -> "valid"
  | Model -> "sat"
  | Unknown -> "unknown"
  | Out_of_steps -> "stepout"
  | Out_of_time -> "timeout"
  | Failed why -> "failed: " ^ why

let status : Attempts.status -> string = function
  | Valid -> "valid"
  | Unknown -> "unknown"
  | Timeout -> "timeout"
  | Failed -> "failed"

let goal (goal : Proof_result.goal) =
  let status, provers, from_cache, goalless =
    match goal.evidence with
    | Tried outcome ->
      ( status outcome.status,
        List.map (fun (name, said) -> (name, string (answer said))) outcome.answers,
        outcome.from_cache,
        false )
    | No_goal { is_valid = true; from_cache } -> (status Valid, [ ("CFG", string "valid") ], from_cache, true)
    | No_goal { is_valid = false; from_cache } ->
      (status Unknown, [ ("CFG", string "WP made no goal for it") ], from_cache, true)
  in
  obj
    ((("id", string goal.id) :: Encode_clause.fields goal.clause)
     @ [
       ("phase", text (Option.map Goal_wording.phase_name goal.phase));
       ("status", string status);
       ("provers", obj provers);
       ("from_cache", bool from_cache);
       ("goalless", bool goalless);
       ("disputed", bool (match goal.evidence with Tried outcome -> outcome.disputed | No_goal _ -> false));
       ("strategy", text (match goal.evidence with Tried outcome -> outcome.strategy | No_goal _ -> None));
       ("model_limit", text goal.model_limit);
       ("needs_separation_of", strings goal.needs_separation_of);
     ])

let proof ?(by_rule = []) ({ subject; result } : Wp_stage.report) =
  let found = Result.value result ~default:{ goals = []; probes = []; messages = [] } in
  let subject, contradicted =
    match subject with
    | Function kf -> (("function", function_name kf), Dead_calls.contradicted kf found.probes)
    | Lemma name -> (("lemma", string name), [])
  in
  obj
    [
      subject;
      error result;
      ("postponed", bool (Proof_result.is_postponed found));
      ("goals", list goal found.goals);
      ("by_rule", list (fun (clause, rule) -> obj (("rule", string rule) :: Encode_clause.fields clause)) by_rule);
      ("probes", list goal found.probes);
      ("contradicted_calls", strings contradicted);
      ("messages", Encode_clause.messages found.messages);
    ]

let finding_kind : Finding.kind -> string = function
  | Admitted -> "admitted"
  | Axiom -> "axiom"
  | Ignored_annotation -> "ignored_annotation"
  | Unchecked_dependencies -> "unchecked_dependencies"
  | Ignored_attribute -> "ignored_attribute"
  | Unbounded_write -> "unbounded_write"
  | Callback -> "callback"
  | Callee_outside_scope -> "callee_outside_scope"
  | Bodiless_callee -> "bodiless_callee"
  | Bodiless_callee_without_frame -> "bodiless_callee_without_frame"
  | Input_function -> "input_function"
  | Libc_contract -> "libc_contract"
  | Libc_unchecked -> "libc_unchecked"
  | Libc_axioms -> "libc_axioms"
  | Locale -> "locale"
  | Logic_undefined -> "logic_undefined"
  | Logic_not_well_founded -> "logic_not_well_founded"
  | Loop_without_variant -> "loop_without_variant"
  | Goto_cycle -> "goto_cycle"
  | Recursion_without_decreases -> "recursion_without_decreases"
  | Unreachable_code -> "unreachable_code"
  | Pointer_cast -> "pointer_cast"
  | Union_overlap -> "union_overlap"
  | Bytes_forgotten -> "bytes_forgotten"
  | Inline_asm -> "inline_asm"
  | Indirect_call -> "indirect_call"
  | Unsequenced -> "unsequenced"
  | Unconstrained_assigns -> "unconstrained_assigns"
  | Exists_over_implication -> "exists_over_implication"
  | Tautology -> "tautology"
  | Separated_alone -> "separated_alone"
  | Unsupported _ -> "unsupported"

let finding ((finding : Finding.t), basis) =
  obj
    [
      ("kind", string (finding_kind finding.kind));
      ("function", option function_name finding.owner);
      ("place", loc (Place.first_known (finding.loc :: List.map Funcs.loc (Option.to_list finding.owner))));
      ("text", string finding.text);
      ("detail", text finding.detail);
      ("instead", match finding.kind with Unsupported { instead } -> string instead | _ -> `Null);
      ("basis", text basis);
      ("subject", text (Option.map Sha256.hex finding.subject));
    ]

let description ({ kf; _ } as f : Scope.description) =
  let of_libc, others = List.partition Funcs.is_libc (Calls.callees kf) in
  obj
    [
      ("name", function_name kf);
      ("place", loc (Funcs.loc kf));
      ("generated", bool (Funcs.is_generated kf));
      ("must_return", bool f.must_return);
      ("callees", list function_name others);
      ("libc_callees", list function_name of_libc);
      ("frameless_callees", Encode_explanation.frameless others);
      ("recursive_group", strings f.recursive_group);
      ("loops", list Encode_explanation.loop (Stmts.loops kf));
      ("reinterprets_memory", bool f.reinterprets_memory);
      ("follows_links", bool f.follows_links);
      ("fingerprint", string f.fingerprint);
      ("basis", obj [ ("own", string f.basis.own); ("deep", string f.basis.deep) ]);
      ("is_exposed", bool (Funcs.is_exposed kf));
    ]

let feature (it : Features.t) = string (match it with Casts -> "casts" | Libc -> "libc" | Heap -> "heap")

let scope (scope : Passes.scope) =
  obj
    [
      ("functions", list description scope.functions);
      ("lemmas", strings scope.lemmas);
      ("declarations", string scope.declarations);
      ("findings", list finding scope.findings);
      ("uses", list Encode_explanation.use scope.uses);
      ("features", list feature scope.features);
      ("messages", Encode_clause.messages scope.messages);
      ("properties", list Encode_properties.declared scope.properties);
    ]

let part (part : Passes.part) =
  obj
    [
      (match part with
       | Scope found -> ("scope", scope found)
       | Proof (report, by_rule) -> ("proof", proof ~by_rule report)
       | Share names -> ("share", strings names)
       | Progress found -> ("progress", Encode_explanation.progress found)
       | Twins report -> ("twins", proof report)
       | Slices found -> ("slices", Encode_gate.slices found)
       | Reopened report -> ("reopened", proof report)
       | Failing_calls found -> ("failing_calls", Encode_gate.failing_calls found)
       | Runs found -> ("runs", Encode_runs.search found)
       | Eva report -> ("eva", Eva_wire.report report)
       | Program run -> ("program", Eva_wire.program run)
       | Property (name, outcome) -> ("property", Encode_properties.outcome ~name outcome)
       | Explanation found -> Encode_explanation.part found
       | Counterexamples found -> ("counterexamples", Encode_explanation.counterexamples found));
    ]
