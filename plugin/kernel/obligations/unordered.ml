open Cil_types

type t = { statements : stmt list; calls : stmt list; values : (stmt * exp) list; rank : stmt -> int }
type operation = { source : C_order.operation; operands : t list; around : (stmt * exp) list }

let is_intermediate v = v.vtemp && not (v.vglob || Funcs.is_result v)

(* The place of a statement is no guide: Frama-C 25 gives a store that of the operand that it read last. *)
let of_function kf =
  let placed = List.filter (fun e -> Place.is_known e.eloc) and ranks = Hashtbl.create 64 in
  let with_exps rank stmt =
    Hashtbl.replace ranks stmt.sid rank;
    (stmt, placed (Stmts.evaluated stmt))
  in
  let all = lazy (List.mapi with_exps (Walk.statements (Walk.body kf))) in
  let operand span =
    let holds e = C_order.holds span e.eloc and all = Lazy.force all in
    let lies_inside stmt = function [] -> C_order.holds span (Stmts.loc stmt) | exps -> List.for_all holds exps in
    let is_call (stmt, exps) =
      match Calls.of_stmt stmt with
      | Some { result; _ } ->
        let target = Walk.evaluated (Walk.all (List.map Walk.address (Option.to_list result))) in
        lies_inside stmt (List.filter (fun e -> not (List.memq e target)) exps)
      | None -> false
    and values (stmt, exps) = List.map (fun e -> (stmt, e)) (List.filter holds exps) in
    let statements = List.map fst (List.filter (fun (stmt, exps) -> lies_inside stmt exps) all) in
    let rank stmt = Hashtbl.find ranks stmt.sid in
    { statements; calls = List.map fst (List.filter is_call all); values = List.concat_map values all; rank }
  in
  let operation (source : C_order.operation) =
    let around (stmt, exps) =
      List.map (fun e -> (stmt, e)) (List.filter (fun e -> C_order.holds e.eloc source.loc) exps)
    and operands = List.map operand source.operands in
    { source; operands; around = (if source.is_access then List.concat_map around (Lazy.force all) else []) }
  in
  List.map operation (C_order.operations kf)

let can_fail e =
  match e.enode with
  | BinOp _ | UnOp (Neg, _, _) | Lval (Mem _, _) | Lval (_, (Index _ | Field _)) ->
    not (Cil.isConstant e || Layout.size (Cil.typeOf e) = None)
  | Lval (Var v, NoOffset) -> not (v.vglob || v.vformal || v.vtemp || v.vdefined)
  | CastE (_, inner) -> Scalars.holds_float (Cil.typeOf inner)
  | _ -> false

let stops ~only_exits operand =
  let is_written = function Label (name, _, is_source) -> is_source || name = "return_label" | _ -> false in
  let leaves stmt = match stmt.skind with Goto (target, _) -> List.exists is_written !target.labels | _ -> false in
  List.filter leaves operand.statements
  @ List.filter (if only_exits then Effects.may_exit else Effects.may_not_return) operand.calls

(* Each statement that may stop one operand, with what each other operand has yet to do then. *)
let interruptions ~only_exits all =
  let rest stop it =
    let is_later stmt = it.rank stmt > it.rank stop in
    let values = List.filter (fun (stmt, _) -> is_later stmt) it.values in
    (stop, { it with statements = List.filter is_later it.statements; calls = List.filter is_later it.calls; values })
  in
  let of_operand one stop = List.map (rest stop) (List.filter (( != ) one) all) in
  List.concat_map (fun one -> List.concat_map (of_operand one) (stops ~only_exits one)) all

let is_store stmt = List.exists (function (Var v, _), _ -> not (is_intermediate v) | _ -> true) (Calls.stores stmt)
let is_inside outer e = List.exists (fun (_, whole) -> List.memq e (Walk.evaluated (Walk.exp whole))) outer

(* The largest expressions that can fail, are sure to be evaluated, and need no value that is yet to come. *)
let independent rest =
  let is_branch stmt = match stmt.skind with If _ | Switch _ | Loop _ -> true | _ -> false in
  let keep kept ((_, e) as value) =
    let is_free = rest.statements == [] || not (List.exists is_intermediate (Walk.variables (Walk.exp e))) in
    if is_free && List.exists can_fail (Walk.evaluated (Walk.exp e)) && not (is_inside kept e) then value :: kept
    else kept
  in
  if List.exists (fun stmt -> is_branch stmt || is_store stmt) rest.statements then []
  else List.rev (List.fold_left keep [] rest.values)

let to_evaluate_early ?(only_exits = false) all =
  let before (stop, rest) = List.map (fun value -> (stop, value)) (independent rest) in
  List.concat_map before (interruptions ~only_exits all)

let may_hide_a_fault all =
  let is_hidden (_, rest) =
    let early = independent rest in
    rest.calls != []
    || List.exists is_store rest.statements
    || List.exists (fun (_, e) -> can_fail e && not (is_inside early e)) rest.values
  in
  List.exists is_hidden (interruptions ~only_exits:true all)
