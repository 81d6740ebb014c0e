open Cil_types

let texts all = Wire.list Wire.string (Basics.unique_by Fun.id all)

let storage = function
  | Mem _, _ -> "pointer"
  | Var v, _ -> if v.vglob then "global" else if v.vformal then "formal" else "local"

let targets stmts = List.filter_map (fun stmt -> Option.map (fun lval -> (stmt, lval)) (Operands.target stmt)) stmts

let globals_written kf =
  Basics.unique_by
    (fun v -> v.vid)
    (List.filter_map (function _, (Var v, _) when v.vglob -> Some v | _ -> None) (targets (Stmts.all kf)))

let frames kf =
  List.filter_map
    (fun b -> match b.b_assigns with Writes froms -> Some froms | WritesAny -> None)
    (Compat.written_spec kf).spec_behavior

let declared_frame kf =
  let is_memory (t, _) = not (Logic_const.is_result t.it_content) in
  if Funcs.has_assigns kf then
    Wire.string
      (Show.locations
         (Basics.unique_by (fun (t, _) -> Show.term t.it_content) (List.filter is_memory (List.concat (frames kf)))))
  else `Null

let site stmt = [ ("place", Wire.loc (Stmts.loc stmt)); ("stmt_id", Wire.option Wire.int (Stmts.id stmt)) ]

let write (stmt, lval) =
  Wire.obj (("target", Wire.string (Plain_c.lval lval)) :: ("storage", Wire.string (storage lval)) :: site stmt)

let calls stmts =
  let of_stmt stmt =
    let call callee assigns =
      Wire.obj (("callee", callee) :: ("text", Wire.string (Plain_c.stmt stmt)) :: ("assigns", assigns) :: site stmt)
    in
    match (Calls.of_stmt stmt, Calls.targets stmt) with
    | None, _ -> []
    | Some _, [] -> [ call `Null `Null ]
    | Some _, callees -> List.map (fun kf -> call (Wire.string (Funcs.name kf)) (declared_frame kf)) callees
  in
  `List (List.concat_map of_stmt stmts)

let names variables = texts (List.map (fun v -> v.vname) variables)

let write_effects kf =
  let all = targets (Stmts.all kf) in
  let visible, own = List.partition (fun (_, lval) -> List.mem (storage lval) [ "global"; "pointer" ]) all in
  let own_variable = function _, (Var v, _) when not (Operands.is_temporary v) -> Some v | _ -> None in
  Wire.obj
    [
      ("function", Wire.string (Funcs.name kf));
      ("assigns", declared_frame kf);
      ("writes", Wire.list write visible);
      ("locals_written", names (List.filter_map own_variable own));
      ("calls", calls (Stmts.all kf));
      ("globals_written_by_callees", names (List.concat_map globals_written (Calls.closure (Calls.callees kf))));
    ]

let loop_effects kf =
  let describe index loop =
    let body = Outline.inside loop in
    let outer = List.concat_map (fun block -> block.blocals) (Kernel_function.find_all_enclosing_blocks loop) in
    let outlives = function _, (Var v, _) -> v.vglob || v.vformal || List.memq v outer | _ -> true in
    (* What is assigned just before leaving the loop is in no later turn. *)
    let is_result = function _, (Var v, _) -> Funcs.is_result v | _ -> false in
    let writes = List.filter (fun target -> outlives target && not (is_result target)) (targets body) in
    Wire.obj
      (Outline.loop kf index loop
       @ [
         ("modified", texts (List.map (fun (_, lval) -> Plain_c.lval lval) writes));
         ("writes", Wire.list write writes);
         ("calls", calls body);
       ])
  in
  `List (List.mapi describe (Stmts.loops kf))
