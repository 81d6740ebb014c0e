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
    eva = find "eva" (Eva_wire.settings ~patient) json;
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

let annotations json =
  match find "annotations" Fun.id json with None | Some (`List []) -> [] | Some given -> Annotation_wire.entries given
