type phase = Entry | Preserved | Decreases | Nonnegative | On_exit

let phase_name = function
  | Entry -> "entry"
  | Preserved -> "preserved"
  | Decreases -> "decreases"
  | Nonnegative -> "nonnegative"
  | On_exit -> "on_exit"

(* WP also warns of the casts that it follows. *)
let model_limit vc =
  let follows_casts = not (Basics.contains ~part:"nocast" (Wp.WpContext.MODEL.id (Wp.Wpo.get_model vc))) in
  let signs = (if follows_casts then [] else [ "incompatible pointers" ]) @ [ "implemented"; "supported" ] in
  let is_limit (w : Wp.Warning.t) = List.exists (fun part -> Basics.contains ~part w.reason) signs in
  Option.map (fun (w : Wp.Warning.t) -> Basics.one_line w.reason) (List.find_opt is_limit (Wp.Wpo.warnings vc))

let phase vc =
  let label = Wp.WpPropId.label_of_prop_id vc.Wp.Wpo.po_pid in
  let phases =
    [
      ("Establishment", Entry);
      ("Preservation", Preserved);
      ("Decreasing", Decreases);
      ("Positive", Nonnegative);
      ("Exit", On_exit);
    ]
  in
  List.find_map (fun (prefix, phase) -> if Basics.starts_with ~prefix label then Some phase else None) phases

let is_named (options : Plan.goals) (clause : Clause.t) =
  let kind = Clause_kind.name clause.kind and alarm = Option.map Alarm_kind.name clause.alarm in
  let matches name = clause.label = Some name || alarm = Some name || name = "@" ^ kind || name = kind in
  let excluded, included = List.partition (Basics.starts_with ~prefix:"-") options.properties in
  (included = [] || List.exists matches included)
  && not (List.exists (fun name -> matches (String.sub name 1 (String.length name - 1))) excluded)
