open Wire

(* Receipts hold these settings, and leave out those that are off. *)
let tuning json : Plan.tuning =
  {
    precision = find_int "precision" json;
    slevel = find_int "slevel" json;
    unroll = find_int "unroll" json;
    recursion_depth = find_int "recursion_depth" json;
    fresh_allocation = find "fresh_allocation" as_bool json = Some true;
  }

(* An auditor's machine may be slower than the one that made the receipt. *)
let settings ~patient json : Plan.eva =
  {
    entry = find_string "entry" json;
    tuning = tuning json;
    library_only = get_bool "library_only" json;
    seconds = float (get_int "seconds" json * if patient then 10 else 1);
  }

let property ({ owner; clause; status; _ } : Eva_run.property) =
  let status =
    match status with
    | Valid -> "valid"
    | Invalid -> "invalid"
    | Inconsistent -> "inconsistent"
    | Unknown -> "unknown"
  in
  obj (("function", string owner) :: ("status", string status) :: Encode_clause.fields clause)

let report ({ entry; library; result } : Eva_stage.report) =
  let found = Result.value result ~default:{ reached = []; alarms = []; invalid = []; valid = []; messages = [] } in
  obj
    [
      ("entry", string entry);
      ("library", bool library);
      error result;
      ("reached", strings found.reached);
      ("alarms", list property found.alarms);
      ("invalid", list property found.invalid);
      ("valid", strings found.valid);
      ("messages", Encode_clause.messages found.messages);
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
      ("unsettled", list property unsettled);
      ( "discharged",
        list
          (fun ((it : Eva_run.property), by) ->
             obj (("function", string it.owner) :: ("by", string by) :: Encode_clause.fields it.clause))
          discharged );
      ("gaps", list gap gaps);
      ("unreached", list (fun (name, id) -> `List [ string name; int id ]) unreached);
    ]
