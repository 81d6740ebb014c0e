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
  List.map snd (Failing_input.search (Trial_runs.create kf ~from_start:false) kf [ goal ] ~models:[] ~fuel)

(* Only objects whose whole life the run sees are followed. *)
let of_machine (machine : Machine.t) kf ~from_start ~fuel =
  let histories = Hashtbl.create 8 and refused = ref None and found = ref [] in
  let step stmt callee (pointer : Datum.pointer) =
    let identity = (pointer.block.id, pointer.offset) in
    let state, calls = Option.value (Hashtbl.find_opt histories identity) ~default:(0, []) in
    let calls = (Printf.sprintf "line %d" (Compat.line_of_loc (Stmts.loc stmt)), Funcs.name callee) :: calls in
    match List.filter (fun (edge : Machine.edge) -> edge.source = state) (Machine.edges_of machine callee) with
    | [ edge ] -> Hashtbl.replace histories identity (edge.target, calls)
    | edges ->
      if edges = [] then refused := Some (Stmts.loc stmt, List.rev (("state", machine.states.(state)) :: calls));
      raise Datum.Unsupported
  in
  let on_call stmt callee args =
    let follow formal = function
      | Datum.Pointer ({ block = { origin; _ }; _ } as pointer)
        when List.memq formal (Machine.object_formals machine callee)
          && (origin = Automatic || origin = Allocated || (from_start && not (Datum.is_null pointer))) ->
        step stmt callee pointer
      | _ -> ()
    in
    List.iter2 follow (Kernel_function.get_formals callee) args
  in
  let on_run inputs =
    let witness (loc, values) : _ * Failing_input.t =
      (loc, { inputs = Input_text.assignments kf inputs; values; remark = None; also_breaks = [] })
    in
    found := List.map witness (Option.to_list !refused);
    Hashtbl.reset histories;
    !found <> [] || Given_inputs.slots inputs = []
  in
  Trial_runs.explore (Trial_runs.create kf ~from_start) { Interpreter.heedless with on_call } ~fuel ~on_run;
  !found

let search ({ name; loc; plan; _ } : High_level.property) ~fuel =
  match plan with
  | Ok { subject = Relation build; _ } -> List.map (fun found -> (key name loc, found)) (of_relation (build ()) ~fuel)
  | Ok { subject = Machine (machine, entry); _ } ->
    let starts = match entry with Some kf -> [ kf ] | None -> Basics.take 16 (Funcs.user_code ()) in
    let search kf = of_machine machine kf ~from_start:(Funcs.name kf = "main") ~fuel:(fuel / 8) in
    List.map (fun ((loc : location), found) -> (key name loc, found)) (List.concat_map search starts)
  | _ -> []
