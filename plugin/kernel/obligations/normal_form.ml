open Cil_types

let fresh = Stmts.fresh

(* A variable in a block of its own, so that no frame need list it. *)
let with_variable kf ~like typ statements =
  let scope = Cil.mkBlock [] in
  let v =
    Cil.makeLocalVar (Kernel_function.get_definition kf) ~scope ~temp:true "__operand"
      (Cil.typeDeepDropAllAttributes typ)
  in
  (* This goes by name, so the name is one that no program may use. *)
  Wp.Wp_parameters.ByValue.add v.vname;
  scope.bstmts <- statements v;
  fresh ~like (Block scope)

(* Frama-C makes the calls of an expression first. One that does not return would then hide a fault of the other
   operands, so those are also evaluated before it. *)
let evaluate_early kf added =
  let copy (first, (later, e)) =
    let set v =
      let stmt = fresh ~like:later (Instr (Set (Cil.var v, Cil.copy_exp e, Stmts.loc later))) in
      added := stmt :: !added;
      [ stmt ]
    in
    (first, with_variable kf ~like:later (Cil.typeOf e) set)
  in
  let early = List.concat_map (fun it -> Unordered.(to_evaluate_early it.operands)) (Unordered.of_function kf) in
  let copies = List.map copy (Basics.unique_by (fun (first, (_, e)) -> (first.sid, Show.exp e)) early) in
  let around stmt =
    match List.filter_map (fun (at, block) -> if at == stmt then Some block else None) copies with
    | _ :: _ as blocks when stmt.labels != [] ->
      (* A jump must reach the copies too, so the statement moves behind them. *)
      let moved = fresh ~like:stmt stmt.skind in
      added := moved :: !added;
      stmt.skind <- Block (Cil.mkBlockNonScoping (blocks @ [ moved ]));
      [ stmt ]
    | blocks -> blocks @ [ stmt ]
  in
  if copies != [] then Stmts.surround kf around

(* The store of [*p = f()] is guarded before the statement, and the call may free what [p] points to. *)
let store_late kf added =
  let may_free stmt =
    let effects = Heap_effects.of_statements [ stmt ] in
    effects.frees || not effects.is_complete
  in
  let is_one stmt =
    match Calls.of_stmt stmt with Some { result = Some (Mem _, _); _ } -> may_free stmt | _ -> false
  in
  let around stmt =
    match stmt.skind with
    | Instr (Call (Some lval, callee, args, loc)) when is_one stmt ->
      let split v =
        let store = fresh ~like:stmt (Instr (Set (lval, Cil.evar ~loc v, loc))) in
        stmt.skind <- Instr (Call (Some (Cil.var v), callee, args, loc));
        added := store :: !added;
        [ stmt; store ]
      in
      [ with_variable kf ~like:stmt (Cil.typeOfLval lval) split ]
    | _ -> [ stmt ]
  in
  if List.exists is_one (Funcs.statements kf) then Stmts.surround kf around

let apply kf =
  let added = ref [] in
  evaluate_early kf added;
  store_late kf added;
  if !added != [] then Points_to.forget ();
  !added
