open Cil_types

let is_real typ = match Logic_const.unroll_ltdef typ with Lreal -> true | _ -> false

let convert_results () =
  let convert info =
    match (info.l_type, info.l_body) with
    | Some result, LBterm body when is_real result && not (is_real body.term_type) ->
      info.l_body <- LBterm (Logic_utils.numeric_coerce Lreal body)
    | _ -> ()
  in
  List.iter convert (Funcs.user_definitions ())

let read_at_every_label () =
  let in_state state (_, labels, _, p) =
    let label it = if List.exists (Cil_datatype.Logic_label.equal it) labels then state else it in
    Logic_const.pat (Formula.rewrite ~label (fun _ -> None) p, state)
  in
  let complete info =
    match info.l_body with
    | LBinductive ((name, labels, types, p) :: others as cases) when List.length info.l_labels > 1 ->
      let reads = Logic_const.pands (List.concat_map (fun state -> List.map (in_state state) cases) labels) in
      let premise = { p with pred_content = Por (reads, Logic_const.ptrue) } in
      info.l_body <- LBinductive ((name, labels, types, { p with pred_content = Pimplies (premise, p) }) :: others)
    | _ -> ()
  in
  List.iter complete (Funcs.user_definitions ())
