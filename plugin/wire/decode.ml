open Wire

let wp ~strategies json : Plan.wp =
  let goals : Plan.goals =
    {
      model = get_string "model" json;
      rte = get_bool "rte" json;
      smoke = get_bool "smoke" json;
      trust_invented_frames = get_bool "trust_invented_frames" json;
      properties = get_strings "properties" json;
    }
  in
  let provers : Plan.provers =
    {
      names = get_strings "provers" json;
      timeout = float (get_int "timeout_ms" json) /. 1000.;
      steps = find_int "steps" json;
      (* Receipts hold these settings, and leave these out when they are off. *)
      patient = find "patient" as_bool json = Some true;
      plain = find "plain" as_bool json = Some true;
      strategies;
    }
  in
  { goals; provers }

(* Receipts hold these too, and leave out those that are off. *)
let tuning json : Plan.tuning =
  {
    precision = find_int "precision" json;
    slevel = find_int "slevel" json;
    unroll = find_int "unroll" json;
    recursion_depth = find_int "recursion_depth" json;
    fresh_allocation = find "fresh_allocation" as_bool json = Some true;
  }

(* An auditor's machine may be slower than the one that made the receipt. *)
let eva ~patient json : Plan.eva =
  {
    entry = find_string "entry" json;
    tuning = tuning json;
    library_only = get_bool "library_only" json;
    seconds = float (get_int "seconds" json * if patient then 10 else 1);
  }

let automaton json : Plan.automaton =
  { file = get_string "file" json; text = Automaton_text.normalise (get_string "text" json) }

let plan json : Plan.t =
  let strategy json = (get_string "goal" json, get_string "name" json) in
  let strategies = get "strategies" (as_list strategy) json in
  let wp = find "wp" (wp ~strategies) json in
  let patient = Option.fold ~none:false ~some:(fun (wp : Plan.wp) -> wp.provers.patient) wp in
  {
    shard = find "shard" (fun json -> (get_int "index" json, get_int "count" json)) json;
    gate = (match get_string "gating" json with "on" -> Gate | "for_merge" -> For_merge | _ -> No_gate);
    from_entry = get_string "level" json = "program";
    functions = get_strings "functions" json;
    with_callees = get_bool "with_callees" json;
    wp;
    eva = find "eva" (eva ~patient) json;
    runs =
      find "runs"
        (fun json : Plan.runs -> { start = find_string "entry" json; solvers = get_strings "provers" json })
        json;
    strict_unsigned = get_bool "strict_unsigned" json;
    counterexamples = get_bool "counterexamples" json;
    cross_check = not (get_bool "no_cross_check" json);
    strict_leaks = get_bool "strict_leaks" json;
    termination = get_string "level" json = "full";
    automaton = find "automaton" automaton json;
    lib_entry = find "lib_entry" as_bool json;
  }

let cache json : Proof_cache.t =
  {
    dir = get_string "dir" json;
    read = get_bool "read" json;
    write = get_bool "write" json;
    offline = get_bool "offline" json;
    environment = get_string "environment" json;
  }

let anchor json : Entry.anchor =
  {
    stmt_id = find_int "stmt_id" json;
    line = find_int "line" json;
    loop = find_int "loop" json;
    loops = find_int "loops" json;
    key = find_string "key" json;
  }

let variable ?(name = "name") ?(typ = "type") json : Entry.variable =
  { name = get_string name json; typ = get_string typ json }

let unnamed kind acsl : Entry.clause = { kind; acsl; name = None }
let unnamed_clauses json = List.map (fun (key, kind) -> unnamed kind (get_string key json))

let ghost_step json : Entry.ghost_step =
  let name = get_string "name" json and value () = get_string "expr" json in
  match get_string "op" json with
  | "decl" -> Declare (variable json, value ())
  | "set" -> Assign { target = name; value = value () }
  | "else_set" -> Assign_in_else { target = name; value = value () }
  | "call" -> Call_ghost { callee = name; arguments = Option.value (find_string "expr" json) ~default:"" }
  | "label" -> Put_label name
  | other -> Refusal.refuse "no ghost statement is a '%s'" other

let ghost_loop json : Entry.ghost_loop =
  {
    counter = variable json;
    init = get_string "init" json;
    stop = get_string "stop" json;
    step = get_string "step" json;
    clauses =
      unnamed_clauses json [ ("invariant", Loop_invariant); ("assigns", Loop_assigns); ("variant", Loop_variant) ];
    assertion = Option.map (unnamed Assert) (find_string "assert" json);
  }

let lemma_function json : Entry.lemma_function =
  {
    name = get_string "name" json;
    parameter = variable ~name:"param" ~typ:"param_type" json;
    contract =
      unnamed_clauses json
        [ ("requires", Requires); ("decreases", Decreases); ("assigns", Assigns); ("ensures", Ensures) ];
  }

let content json : Entry.content =
  (* With no anchor, a loop's clause goes to the function's only loop. *)
  let anchor = Option.value (find "anchor" anchor json) ~default:(anchor (obj []))
  and word = get_string "kind" json in
  let clause kind : Entry.clause = { kind; acsl = get_string "acsl" json; name = find_string "user_label" json } in
  match (word, Clause_kind.of_name word) with
  | _, ((Requires | Ensures | Assigns | Terminates | Exits | Decreases) as kind) ->
    In_contract (clause kind, find_string "behavior" json)
  | _, ((Assert | Loop_invariant | Loop_assigns | Loop_variant) as kind) -> At_stmt (anchor, clause kind)
  | _, ((Complete_behaviors | Disjoint_behaviors) as kind) -> Coverage (kind, get_strings "behaviors" json)
  | _, Behavior -> New_behavior { name = get_string "name" json; assumes = get_strings "assumes" json }
  | "global", _ -> Logic (get_string "acsl" json)
  | "ghost_global", _ -> Ghost_global (variable json, find_string "expr" json)
  | "ghost_formal", _ -> Ghost_formal (variable json, get_string "where" json)
  | "ghost_stmt", _ -> Ghost_stmt (anchor, ghost_step json)
  | "ghost_loop", _ -> Ghost_loop (anchor, ghost_loop json)
  | "ghost_lemma_function", _ -> Ghost_lemma_function (lemma_function json)
  | _ -> Refusal.refuse "no annotation is a '%s'" word

let entries =
  as_list (fun json : Entry.t ->
      {
        label = get_string "label" json;
        owner = get_string "function" json;
        content = content json;
        is_inferred = find "inferred" as_bool json = Some true;
      })

let machine json : Target_machine.t =
  let layout : Machine_compat.layout =
    {
      char_is_unsigned = get_bool "char_is_unsigned" json;
      little_endian = get_bool "little_endian" json;
      size_t = get_string "size_t" json;
      ptrdiff_t = get_string "ptrdiff_t" json;
      wchar_t = get_string "wchar_t" json;
      sizeof_long_double = get_int "sizeof_long_double" json;
      alignof_long_double = get_int "alignof_long_double" json;
      alignof_64_bits = get_int "alignof_64_bits" json;
      alignof_largest = get_int "alignof_largest" json;
    }
  in
  let headers = get "headers" (as_list (fun json -> (get_string "name" json, get_string "text" json))) json in
  let short_enums = get_bool "short_enums" json and wraps = find "wraps" as_bool json = Some true in
  let strict_aliasing = get_bool "strict_aliasing" json in
  { layout; short_enums; wraps; strict_aliasing; headers; wrapper = get_string "wrapper" json }

let load json : Load.request =
  let source json : Load.source = { file = get_string "file" json; flags = get_strings "flags" json } in
  let machdep = get_string "machdep" json and machine = find "machine" machine json in
  let range json : Valid_ranges.range =
    { low = Z.of_string (get_string "low" json); high = Z.of_string (get_string "high" json) }
  in
  let valid_ranges = Option.value (find "valid_ranges" (as_list range) json) ~default:[] in
  let excluded = Option.value (find "excluded" (as_list as_string) json) ~default:[] in
  {
    machdep;
    machine;
    valid_ranges;
    excluded;
    dir = get_string "dir" json;
    sources = get "units" (as_list source) json;
  }

let inference json : Proposal.question =
  {
    entries = get_strings "entries" json;
    whole_program = get_bool "whole_program" json;
    entry_frames = get_bool "entry_frames" json;
    draft_contract = get_bool "draft_contract" json;
    lib_entry = find "lib_entry" as_bool json;
  }

let clause json : Clause.fact =
  {
    marker = get_string "marker" json;
    kind = Clause_kind.of_name (get_string "kind" json);
    text = get_string "text" json;
    label = find_string "label" json;
    place = Option.map (fun file : Place.t -> { file; line = get_int "line" json }) (find_string "file" json);
    stmt_id = find_int "stmt_id" json;
    behavior = find_string "behavior" json;
    callee = find_string "callee" json;
    alarm = find_string "alarm_kind" json;
  }
