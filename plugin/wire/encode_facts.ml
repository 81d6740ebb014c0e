open Wire

let text = option string
let error result = ("error", match result with Ok _ -> `Null | Error why -> string why)

let clause_fields (clause : Clause.fact) =
  [
    ("marker", string clause.marker);
    ("kind", string (Clause_kind.name clause.kind));
    ("text", string clause.text);
    ("label", text clause.label);
    ("place", place clause.place);
    ("stmt_id", option int clause.stmt_id);
    ("behavior", text clause.behavior);
    ("callee", text clause.callee);
    ("alarm", text clause.alarm);
  ]

let clause fact = obj (clause_fields fact)

let messages =
  list @@ fun (message : Diagnostics.message) ->
  obj
    [
      ("severity", string (match message.severity with Error -> "error" | Warning -> "warning"));
      ("plugin", string message.plugin);
      ("category", text message.category);
      ("text", string message.text);
      ("place", place message.place);
      ("libc", bool message.in_libc);
    ]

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
    ((("id", string goal.id) :: clause_fields goal.clause)
     @ [
       ("phase", text (Option.map Goals.phase_name goal.phase));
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
  let subject =
    match subject with Function kf -> ("function", string (Funcs.name kf)) | Lemma name -> ("lemma", string name)
  in
  obj
    [
      subject;
      error result;
      ("postponed", bool (Proof_result.is_postponed found));
      ("goals", list goal found.goals);
      ("by_rule", list (fun (clause, rule) -> obj (("rule", string rule) :: clause_fields clause)) by_rule);
      ("probes", list goal found.probes);
      ("messages", messages found.messages);
    ]

let eva_property ({ owner; clause; status; _ } : Eva_run.property) =
  let status =
    match status with
    | Valid -> "valid"
    | Invalid -> "invalid"
    | Inconsistent -> "inconsistent"
    | Unknown -> "unknown"
  in
  obj (("function", string owner) :: ("status", string status) :: clause_fields clause)

let eva ({ entry; library; result } : Eva_stage.report) =
  let found = Result.value result ~default:{ reached = []; alarms = []; invalid = []; valid = []; messages = [] } in
  obj
    [
      ("entry", string entry);
      ("library", bool library);
      error result;
      ("reached", strings found.reached);
      ("alarms", list eva_property found.alarms);
      ("invalid", list eva_property found.invalid);
      ("valid", strings found.valid);
      ("messages", messages found.messages);
    ]

let program ({ tuning; unsettled; discharged; gaps; unreached; _ } : Program_run.t) =
  let gap (gap : Program_run.gap) =
    obj
      [
        ("function", string gap.owner);
        ("place", place gap.place);
        ("why", string gap.why);
        ("instead", string gap.instead);
      ]
  in
  let tuning =
    obj
      [
        ("precision", option int tuning.precision);
        ("slevel", option int tuning.slevel);
        ("unroll", option int tuning.unroll);
        ("recursion_depth", option int tuning.recursion_depth);
        ("fresh_allocation", bool tuning.fresh_allocation);
      ]
  in
  obj
    [
      ("tuning", tuning);
      ("unsettled", list eva_property unsettled);
      ( "discharged",
        list
          (fun ((it : Eva_run.property), by) ->
             obj (("function", string it.owner) :: ("by", string by) :: clause_fields it.clause))
          discharged );
      ("gaps", list gap gaps);
      ("unreached", list (fun (name, id) -> `List [ string name; int id ]) unreached);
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
      ("function", text (Option.map Funcs.name finding.owner));
      ("place", loc (Place.first_known (finding.loc :: List.map Funcs.loc (Option.to_list finding.owner))));
      ("text", string finding.text);
      ("detail", text finding.detail);
      ("instead", match finding.kind with Unsupported { instead } -> string instead | _ -> `Null);
      ("basis", text basis);
      ("subject", text (Option.map Sha256.hex finding.subject));
    ]

let loop (loop : Scope.loop) =
  obj
    [
      ("place", place loop.place);
      ("stmt_id", option int loop.stmt_id);
      ("has_assigns", bool loop.has_assigns);
      ("has_invariant", bool loop.has_invariant);
    ]

let description (f : Scope.description) =
  obj
    [
      ("name", string f.name);
      ("place", place f.place);
      ("generated", bool f.is_generated);
      ("must_return", bool f.must_return);
      ("callees", strings f.callees);
      ("libc_callees", strings f.libc_callees);
      ("frameless_callees", strings f.frameless_callees);
      ("recursive_group", strings f.recursive_group);
      ("loops", list loop f.loops);
      ("reinterprets_memory", bool f.reinterprets_memory);
      ("follows_links", bool f.follows_links);
      ("fingerprint", string f.fingerprint);
      ("basis", obj [ ("own", string f.basis.own); ("deep", string f.basis.deep) ]);
      ("is_exposed", bool f.is_exposed);
    ]

let use : Scope.use -> Wire.t = function
  | Pointer_arithmetic -> string "pointer_arithmetic"
  | Outside_pointers -> string "outside_pointers"
  | Libc -> string "libc"
  | Unsigned_arithmetic -> string "unsigned_arithmetic"
  | Narrowing -> string "narrowing"

let scope (scope : Passes.scope) =
  obj
    [
      ("functions", list description scope.functions);
      ("lemmas", strings scope.lemmas);
      ("declarations", string scope.declarations);
      ("findings", list finding scope.findings);
      ("uses", list use scope.uses);
      ("messages", messages scope.messages);
      ("properties", list Encode_properties.declared scope.properties);
    ]

let part (part : Passes.part) =
  let members encode = List.map (fun (name, value) -> (name, encode value)) in
  obj
    [
      (match part with
       | Scope found -> ("scope", scope found)
       | Proof (report, by_rule) -> ("proof", proof ~by_rule report)
       | Share names -> ("share", strings names)
       | Progress { name; proved; total } ->
         ("progress", obj [ ("name", string name); ("proved", int proved); ("total", int total) ])
       | Twins report -> ("twins", proof report)
       | Slices found -> ("slices", Encode_gate.slices found)
       | Reopened report -> ("reopened", proof report)
       | Failing_calls found -> ("failing_calls", Encode_gate.failing_calls found)
       | Runs found -> ("runs", Encode_runs.search found)
       | Eva report -> ("eva", eva report)
       | Program run -> ("program", program run)
       | Property (name, outcome) -> ("property", Encode_properties.outcome ~name outcome)
       | Explanation found -> Encode_explanation.part found
       | Counterexamples found -> ("counterexamples", obj (members (fun inputs -> obj (members string inputs)) found)));
    ]
