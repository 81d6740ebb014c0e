open Cil_types

(* [old] lists the labels that name the old state, and [known] the logic variables and [given] the formals that
   point to no new block. *)
type scope = {
  is_old : bool;
  old : logic_label list;
  known : logic_var list;
  unfolded : logic_info list;
  given : varinfo list;
}

exception Reads_new_cell

let names_old scope = function
  | BuiltinLabel Here -> scope.is_old
  | label -> List.exists (Cil_datatype.Logic_label.equal label) scope.old

let at scope label = { scope with is_old = names_old scope label }

let holds_pointer typ =
  match (typ, Void_flow.c_type typ) with
  | (Linteger | Lreal), _ -> false
  | _, Some typ -> Scalars.holds_pointer typ
  | _, None -> true

let rec may_be_new scope t =
  holds_pointer t.term_type
  &&
  match (t.term_node, Compat.cast_operand t) with
  | Tnull, _ -> false
  | _, Some inner ->
    (not (Void_flow.is_null_term inner)) && (may_be_new scope inner || not (holds_pointer inner.term_type))
  | Tat (inner, label), _ -> may_be_new (at scope label) inner
  | (TBinOp ((PlusPI | MinusPI), p, _) | Tbase_addr (_, p) | TAddrOf (TMem p, _) | TStartOf (TMem p, _)), _ ->
    may_be_new scope p
  | (TAddrOf (TVar { lv_origin = Some _; _ }, _) | TStartOf (TVar { lv_origin = Some _; _ }, _)), _ -> false
  | TLval (TVar { lv_origin = Some v; _ }, _), _ -> not (scope.is_old || List.memq v scope.given)
  | TLval (TVar v, _), _ -> not (List.memq v scope.known)
  | TLval (TMem p, _), _ -> (not scope.is_old) || may_be_new scope p
  | Tapp (_, labels, args), _ -> List.exists (may_be_new scope) args || not (List.for_all (names_old scope) labels)
  | _ -> true

(* The variables that a premise says were valid in the old state. *)
let rec valid_before scope p =
  match p.pred_content with
  | Pand (a, b) -> valid_before scope a @ valid_before scope b
  | Pat (a, label) -> valid_before (at scope label) a
  | Pvalid (label, t) | Pvalid_read (label, t) -> (
      match t.term_node with TLval (TVar v, TNoOffset) when names_old scope label -> [ v ] | _ -> [])
  | _ -> []

let rec visitor scope =
  let skip _ = Cil.SkipChildren in
  object
    inherit Cil.nopCilVisitor

    method! vterm t =
      match t.term_node with
      | Tat (inner, label) -> skip (Cil.visitCilTerm (visitor (at scope label)) inner)
      | TLval (TMem p, _) when scope.is_old && may_be_new scope p -> raise Reads_new_cell
      | Tapp (info, labels, args) ->
        apply scope info labels args;
        DoChildren
      | _ -> DoChildren

    method! vpredicate p =
      match p.pred_content with
      | Pat (inner, label) -> skip (check (at scope label) inner)
      | Pimplies (a, b) | Pand (a, b) ->
        check scope a;
        skip (check { scope with known = valid_before scope a @ scope.known } b)
      | (Pinitialized (label, t) | Pdangling (label, t)) when names_old scope label && may_be_new scope t ->
        raise Reads_new_cell
      | Papp (info, labels, args) ->
        apply scope info labels args;
        DoChildren
      | _ -> DoChildren
  end

and check scope p = ignore (Cil.visitCilPredicate (visitor scope) p)

(* A definition that sees one state alone is harmless, unless that is the old one and an argument may be new. *)
and apply scope info labels args =
  let those test formals actuals = List.filteri (fun rank _ -> test (List.nth actuals rank)) formals in
  let is_old = names_old scope in
  if List.exists is_old labels && (List.exists (may_be_new scope) args || not (List.for_all is_old labels)) then
    let known = those (fun t -> not (may_be_new scope t)) info.l_profile args in
    let old = those is_old info.l_labels labels in
    let inside = { scope with is_old = is_old (List.hd labels); old; known; unfolded = info :: scope.unfolded } in
    (* A recursive use is harmless if it passes what the enclosing one was given. *)
    let repeats =
      List.for_all (fun v -> List.memq v known) (List.filter (fun v -> List.memq v scope.known) info.l_profile)
    in
    match info.l_body with
    | _ when List.memq info scope.unfolded ->
      if not (repeats && List.equal Cil_datatype.Logic_label.equal old scope.old && List.hd scope.unfolded == info)
      then raise Reads_new_cell
    | LBpred p -> check inside p
    | LBterm t -> ignore (Cil.visitCilTerm (visitor inside) t)
    | LBnone | LBreads _ | LBinductive _ -> raise Reads_new_cell

let refusal kf ~old ~given ~why p =
  match check { is_old = false; old; known = []; unfolded = []; given } p with
  | () -> None
  | exception Reads_new_cell ->
    let instead =
      "In an earlier state, follow only parameters, globals and pointers that a premise says were valid then."
    in
    Some (Finding.unsupported ~owner:kf ~why ~instead p.pred_loc (Show.predicate p))

let in_postconditions kf =
  let old = [ Logic_const.old_label; Logic_const.pre_label ] and given = Kernel_function.get_formals kf in
  let why = "this postcondition may read, in the old state, a block that the call allocates" in
  let clauses = List.concat_map (fun b -> b.b_post_cond) (Compat.written_spec kf).spec_behavior in
  if clauses != [] && Heap_effects.may_allocate kf then
    List.filter_map (fun (_, p) -> refusal kf ~old ~given ~why p.ip_content.tp_statement) clauses
  else []

let in_body kf =
  let is_assigned v stmt = List.exists (function (Var w, _), _ -> w == v | _ -> false) (Calls.stores stmt) in
  let is_given v = not (v.vaddrof || List.exists (is_assigned v) (Funcs.statements kf)) in
  let why = "this clause may read, in an earlier state, a block that was allocated since" in
  let earlier_labels p =
    List.filter (function BuiltinLabel Here -> false | _ -> true) (Walk.labels (Walk.predicate p))
  in
  let given = List.filter is_given (Kernel_function.get_formals kf) in
  (* What was there at one label may be new at another, unless the first is [Pre]. *)
  let refusal p =
    List.find_map (fun label -> refusal kf ~old:[ label; Logic_const.pre_label ] ~given ~why p) (earlier_labels p)
  in
  let of_annotation (stmt, annotation) =
    match annotation.annot_content with
    | AInvariant (_, _, p) when (Heap_effects.of_statements (Stmts.in_turn stmt)).allocates -> refusal p.tp_statement
    | AAssert (_, p) when Clause.is_written annotation && Heap_effects.may_allocate kf -> refusal p.tp_statement
    | _ -> None
  in
  List.filter_map of_annotation (Funcs.code_annotations kf)

let findings kf = in_postconditions kf @ in_body kf
