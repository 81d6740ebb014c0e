open Wire

let question json : Proposal.question =
  {
    entries = get_strings "entries" json;
    whole_program = get_bool "whole_program" json;
    entry_frames = get_bool "entry_frames" json;
    draft_contract = get_bool "draft_contract" json;
    lib_entry = find "lib_entry" as_bool json;
  }

let proposal items =
  let encode (kf, (item : Proposal.item)) =
    let members loop more = obj (("function", function_name kf) :: ("loop", option int loop) :: more) in
    match item with
    | Clause { kind; acsl; loop } ->
      Either.Left (members loop [ ("kind", string (Clause_kind.name kind)); ("acsl", string acsl) ])
    | Gap { what; reason; loop } -> Either.Right (members loop [ ("what", string what); ("reason", string reason) ])
  in
  let clauses, gaps = List.partition_map encode items in
  obj [ ("clauses", `List clauses); ("gaps", `List gaps) ]

let saved ~loaded ({ checked; clauses } : Snapshot.t) =
  let clause ({ tag; owner; described } : Runtime_clauses.tagged) =
    obj
      [
        ("tag", option string tag);
        ("kind", string (Clause_kind.name described.kind));
        ("function", option function_name owner);
        ("place", loc described.loc);
        ("label", option string described.label);
        ("text", string described.text);
      ]
  in
  Json_objects.extend loaded [ ("checked", list function_name checked); ("clauses", list clause clauses) ]

let infer request = proposal (Proposal.infer (question request))

let snapshot ~load request =
  let injected = get "injected" Annotation_wire.entries request in
  Snapshot.configure_variadics injected;
  let loaded = load request in
  saved ~loaded (Snapshot.save injected ~output:(get_string "output" request))
