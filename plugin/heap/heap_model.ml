open Cil_types

let choose_contracts kf =
  if Heap_effects.changes_heap (Heap_effects.of_function kf) then Allocator_contracts.specialise kf

(* A freed pointer has no value: it may compare equal to a later block's, which the model would deny. *)
let guard_comparisons kf stmt =
  let guard operand =
    let pointer = Cil.stripCasts operand in
    if Layout.is_pointer (Cil.typeOf pointer) then begin
      let b = Blocks.base (Logic_utils.expr_to_term pointer) in
      let is_freed = Logic_const.pand (Blocks.is_block b, Blocks.dies_since Logic_const.pre_label b) in
      let text = Show.exp pointer ^ " is not freed" in
      Clause.assert_as ~kind:Guard ~text ~alarm:Dangling Assert kf stmt (Logic_const.pnot is_freed)
    end
  in
  let of_exp e =
    match e.enode with
    | BinOp ((Eq | Ne), a, b, _) when not (Layout.is_null a || Layout.is_null b) -> List.iter guard [ a; b ]
    | _ -> ()
  in
  List.iter of_exp (Stmts.evaluated stmt)

(* A lemma about a definition that the function does not use may still join it to one that it does. *)
let restate_logic ~heap_changes used =
  let rec opened annotation = annotation :: List.concat_map opened (Compat.nested_annotations annotation) in
  let of_global = function GAnnot (annotation, _) -> opened annotation | _ -> [] in
  let defined = function Dfun_or_pred (info, _) -> Some info | _ -> None in
  let all = List.filter_map defined (List.concat_map of_global (Ast.get ()).globals) in
  let rewriter = Liveness.rewriter ~heap_changes ~owner:None in
  List.iter (Restatement.definition rewriter) (Basics.unique_by (fun info -> info.l_var_info.lv_id) (used @ all));
  Restatement.facts rewriter

let restated_for_lemmas = lazy (restate_logic ~heap_changes:false [])
let for_lemmas () = Lazy.force restated_for_lemmas

let apply kf =
  let effects = Heap_effects.of_function kf in
  let heap_changes = Heap_effects.changes_heap effects in
  let callees = List.filter (( != ) kf) (Calls.callees kf) and rewriter = Liveness.rewriter ~heap_changes in
  if effects.frees then List.iter (guard_comparisons kf) (Funcs.statements kf);
  Heap_frames.add_own kf;
  List.iter (Heap_frames.add_callee ~caller:kf) callees;
  restate_logic ~heap_changes (Uses.of_functions [ kf ]).logic;
  List.iter (fun f -> Restatement.contract (rewriter ~owner:(Some f)) f) (kf :: callees);
  Restatement.body (rewriter ~owner:(Some kf)) kf;
  Heap_frames.assume_bounded kf

(* WP gives a local one address, so a pointer to it seems valid again when its block is entered again. *)
let not_dangling kf lval =
  let definition = Kernel_function.get_definition kf and p = "(" ^ Show.lval lval ^ ")" in
  let is_inner v = (v.vaddrof || Layout.is_array v.vtype) && not (List.memq v definition.sbody.blocals) in
  let in_block = Printf.sprintf "%s == \\null || \\freeable(\\base_addr%s)" p p in
  if not (Layout.is_pointer (Cil.typeOfLval lval)) then None
  else if List.exists is_inner definition.slocals then Some in_block
  else Some (Printf.sprintf "%s || \\valid_read(\\base_addr%s)" in_block p)
