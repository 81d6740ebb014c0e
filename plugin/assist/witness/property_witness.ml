open Cil_types

let key name loc = Printf.sprintf "%s@%d" name (Compat.line_of_loc loc)

let of_relation kf ~fuel =
  let is_claim (clause : Clause.t) = clause.kind = Relation in
  let clause =
    Clause.fact ~owner:(Funcs.name kf) (List.find is_claim (List.map Clause.describe (Clause.of_function kf)))
  in
  let evidence = Proof_result.No_goal { is_valid = false; from_cache = false } in
  let goal : Proof_result.goal =
    { id = ""; clause; phase = None; evidence; needs_separation_of = []; model_limit = None }
  in
  List.map
    (fun (_, found) -> { found with Failing_input.replay = None; trace = [] })
    (Failing_input.search
       (Trial_runs.create kf (Trial_runs.usual ~from_start:false))
       Interpreter.heedless kf [ goal ] ~models:[] ~fuel)

let contradictions ({ name; loc; plan; _ } : High_level.property) ~fuel =
  let failure witness : Failing_run.t =
    {
      entry = name;
      owner = name;
      place = Place.of_loc loc;
      stmt_id = None;
      alarm = None;
      clause = None;
      text = name;
      message = Printf.sprintf "the relation %s is false" name;
      witness;
      is_allowed = true;
      is_relation = true;
    }
  in
  match plan with Ok { subject = Relation build; _ } -> List.map failure (of_relation (build ()) ~fuel) | _ -> []

(* Only objects whose whole life the run sees are followed. *)
let of_machine (machine : Machine.t) kf ~from_start ~fuel =
  let histories = Hashtbl.create 8 and refused = ref None and found = ref [] in
  let step stmt callee identity =
    let state, calls = Option.value (Hashtbl.find_opt histories identity) ~default:(0, []) in
    let calls = (Printf.sprintf "line %d" (Compat.line_of_loc (Stmts.loc stmt)), Funcs.name callee) :: calls in
    match List.filter (fun (edge : Machine.edge) -> edge.source = state) (Machine.edges_of machine callee) with
    | [ edge ] -> Hashtbl.replace histories identity (edge.target, calls)
    | edges ->
      if edges = [] then refused := Some (Stmts.loc stmt, List.rev (("state", machine.states.(state)) :: calls));
      raise Run_state.Ended
  in
  let on_call stmt callee args =
    let is_followed (block : Datum.block) =
      match block.origin with Automatic | Allocated _ -> true | _ -> from_start
    in
    let follow formal (argument : Datum.t) =
      match (argument, List.memq formal (Machine.object_formals machine callee)) with
      | Scalar pointer, true ->
        Option.iter
          (fun (block, offset) -> if is_followed block then step stmt callee (block.id, offset))
          (Datum.place pointer)
      | _ -> ()
    in
    let formals = Kernel_function.get_formals callee in
    if List.compare_lengths formals args = 0 then List.iter2 follow formals args
  in
  let on_run ({ inputs; _ } : Run_state.t) =
    let witness (loc, values) : _ * Failing_input.t =
      (loc, { inputs = Input_text.all kf inputs; values; trace = []; remark = None; also_breaks = []; replay = None })
    in
    found := List.map witness (Option.to_list !refused);
    Hashtbl.reset histories;
    !found <> []
  in
  let trials = Trial_runs.create kf (Trial_runs.usual ~from_start) in
  Trial_runs.explore trials { Interpreter.heedless with on_call } ~fuel ~on_run;
  !found

let search ({ name; loc; plan; _ } : High_level.property) ~fuel =
  match plan with
  | Ok { subject = Relation build; _ } -> List.map (fun found -> (key name loc, found)) (of_relation (build ()) ~fuel)
  | Ok { subject = Machine (machine, entry); _ } ->
    let starts = match entry with Some kf -> [ kf ] | None -> Basics.take 16 (Funcs.user_code ()) in
    let search kf = of_machine machine kf ~from_start:(Funcs.name kf = "main") ~fuel:(fuel / 8) in
    List.map (fun ((loc : location), found) -> (key name loc, found)) (List.concat_map search starts)
  | _ -> []
