open Cil_types

let loc = Compat.unknown_loc
let of_lval lval = Cil.new_exp ~loc (Lval lval)
let is_temporary v = v.vtemp || Funcs.is_result v

let target stmt =
  match (stmt.skind, Calls.of_stmt stmt) with
  | _, Some call -> call.result
  | Instr (Set (lval, _, _)), _ -> Some lval
  | Instr (Local_init (v, _, _)), _ -> Some (Cil.var v)
  | _ -> None

let of_stmt stmt =
  let written = List.map of_lval (Option.to_list (target stmt)) in
  match (stmt.skind, Calls.of_stmt stmt) with
  | _, Some { callee = Indirect pointer; args; _ } -> (pointer :: args) @ written
  | _, Some { args; _ } -> args @ written
  | Instr (Set (_, e, _)), _ -> e :: written
  | Instr (Local_init (_, AssignInit init, _)), _ -> Walk.initial_values init @ written
  | (If (e, _, _, _) | Switch (e, _, _, _) | Return (Some e, _)), _ -> [ e ]
  | Loop _, _ -> Option.to_list (Stmt_heads.loop_condition stmt)
  | _ -> []

let reads expressions =
  let is_read e =
    match (e.enode, Compat.shape (Cil.typeOf e)) with Lval _, Fun _ -> false | Lval _, _ -> true | _ -> false
  in
  Basics.unique_by Show.exp
    (List.filter is_read (Walk.evaluated ~innermost_first:true (Walk.all (List.map Walk.exp expressions))))

(* The kernel's own translation keeps ACSL's types, on which Eva's operators fail. *)
let rec exp t =
  match (t.term_node, Compat.cast_operand t, t.term_type) with
  | TLval lv, _, _ -> of_lval (lval lv)
  | TConst (LEnum _), _, _ -> Cil.mkCast ~newt:Compat.int_type (Ghost_compat.exp_of_term t)
  | TAddrOf lv, _, _ -> Cil.mkAddrOf ~loc (lval lv)
  | TStartOf lv, _, _ -> Cil.mkAddrOrStartOf ~loc (lval lv)
  | TBinOp (op, a, b), _, _ -> Ghost_compat.binary ~loc op (exp a) (exp b)
  | TUnOp (LNot, a), _, _ -> Cil.new_exp ~loc (UnOp (LNot, exp a, Compat.int_type))
  | TUnOp (op, a), _, _ ->
    let a = exp a in
    let typ = Cil.typeOf (Ghost_compat.binary ~loc Mult a (Cil.one ~loc)) in
    Cil.new_exp ~loc (UnOp (op, Cil.mkCast ~newt:typ a, typ))
  | _, Some inner, Ctype typ -> Cil.mkCast ~newt:typ (exp inner)
  | _, Some inner, _ -> exp inner
  | _ -> Ghost_compat.exp_of_term t

and lval (host, path) =
  let rec offset = function
    | TNoOffset -> NoOffset
    | TField (field, rest) -> Field (field, offset rest)
    | TIndex (index, rest) -> Index (exp index, offset rest)
    | TModel _ -> raise Not_found
  in
  match host with
  | TVar { lv_origin = Some v; _ } -> (Var v, offset path)
  | TMem address -> (Mem (exp address), offset path)
  | _ -> raise Not_found

let in_logic visit =
  let found = ref [] in
  let term t =
    match t.term_node with
    | (TLval _ | TAddrOf _) when not (Logic_const.is_set_type t.term_type) -> (
        match exp t with
        | e ->
          found := e :: !found;
          Some t
        | exception _ -> None)
    | _ -> None
  in
  visit (Walk.rewriter ~term ());
  reads (List.rev !found)

let of_property (property : Property.t) =
  in_logic @@ fun visitor ->
  let term t = ignore (Cil.visitCilTerm visitor t) in
  match property with
  | IPPredicate { ip_pred; _ } -> ignore (Cil.visitCilIdPredicate visitor ip_pred)
  | IPCodeAnnot { ica_ca; _ } -> ignore (Cil.visitCilCodeAnnotation visitor ica_ca)
  | IPAssigns { ias_froms; _ } -> List.iter (fun (t, _) -> term t.it_content) ias_froms
  | IPDecrease { id_variant = t, _; _ } -> term t
  | _ -> ()

let of_predicate_text kf stmt text =
  match Annotation_text.predicate kf stmt text with
  | p -> in_logic (fun visitor -> ignore (Cil.visitCilPredicate visitor p))
  | exception Refusal.Refused _ -> []

let parse kf stmt text =
  let t = try Annotation_text.term kf stmt text with Refusal.Refused why -> Refusal.refuse "`expr`: %s" why in
  try exp t
  with _ ->
    Refusal.refuse "`expr`: %s is not a C expression that Eva can evaluate; use variables, cells, casts and operators"
      text
