open Wire

let failure (failure : Outcome.failure) =
  obj
    [
      ("function", string failure.owner);
      ("place", place failure.place);
      ("what", string failure.what);
      ("reason", string failure.reason);
    ]

let goal ({ decision; counted } : Instance.t) =
  match decision with
  | Goal { site; marker; stmt } ->
    let unused, callees = Instance.behind site stmt in
    Some
      (obj
         [
           ("function", function_name site.owner);
           ("place", loc site.loc);
           ("what", string site.what);
           ("marker", string marker);
           ("unused", option (fun (first, last) -> list int [ first; last ]) unused);
           ("callees", list function_name callees);
           ("auxiliary", bool (not counted));
         ])
  | Holds | Fault _ -> None

let fault ({ decision; _ } : Instance.t) =
  match decision with Fault (site, reason) -> Some (failure (Outcome.failure (site, reason))) | Holds | Goal _ -> None

let declared (property : High_level.property) =
  let plan =
    Result.value property.plan
      ~default:{ instances = []; assumed_in = []; analysis = Nothing_more; subject = Unrunnable }
  in
  let kind =
    match property.kind with
    | Pervasive -> "pervasive"
    | Relational -> "relational"
    | Typestate -> "typestate"
    | Temporal -> "temporal"
  in
  let analysis =
    match plan.analysis with
    | Nothing_more -> [ ("has_analysis", bool false) ]
    | Assumed text -> [ ("has_analysis", bool false); ("axiom", string text) ]
    | Skipped reason -> [ ("has_analysis", bool false); ("skipped", string reason) ]
    | By_wp _ -> [ ("has_analysis", bool true) ]
    | By_eva (entry, _) -> [ ("has_analysis", bool true); ("entry", function_name entry) ]
  in
  obj
    ([
      ("name", string property.name);
      ("kind", string kind);
      ("place", loc property.loc);
      error property.plan;
      ("assumed_in", list function_name plan.assumed_in);
      ("instances", int (List.length (List.filter (fun (instance : Instance.t) -> instance.counted) plan.instances)));
      ("goals", `List (List.filter_map goal plan.instances));
      ("faults", `List (List.filter_map fault plan.instances));
    ]
      @ analysis)

let outcome ~name result =
  let found = Result.value result ~default:(Outcome.report Outcome.empty) in
  obj
    [
      ("name", string name);
      error result;
      ("instances", int found.instances);
      ("failures", list failure found.failures);
      ("vacuous", text found.vacuous);
      ("unchecked", text found.unchecked);
      ("note", text found.note);
      ("bodies", strings found.bodies);
      ("contracts", strings found.contracts);
    ]
