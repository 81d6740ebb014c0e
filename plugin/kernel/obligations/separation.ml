open Cil_types

(* Its name cannot be written in ACSL. *)
let identity =
  lazy
    (Wp.LogicBuiltins.hack "same address" List.hd;
     Cil_const.make_logic_info "same address")

let leads_to_aggregate t =
  (not (Logic_const.is_set_type t.term_type)) && Layout.is_aggregate (Pointer_terms.pointee t)

(* [is_shifted]: the code itself shifts such an address, and may pass it to any formal. *)
let rewriter ~is_shifted =
  let hidden t = { t with term_node = Tapp (Lazy.force identity, [], [ t ]) } in
  let in_term t =
    match t.term_node with
    | TBinOp (((PlusPI | MinusPI) as op), start, by) when leads_to_aggregate start -> (
        match start.term_node with TStartOf _ -> t | _ -> { t with term_node = TBinOp (op, hidden start, by) })
    | TLval (TVar { lv_origin = Some { vformal = true; _ }; _ }, TNoOffset)
      when is_shifted && Pointer_terms.is_pointer t ->
      hidden t
    | _ -> t
  in
  let predicate p =
    match p.pred_content with
    | Pseparated all ->
      let restated = List.map (Cil.visitCilTerm (Walk.bottom_up ~term:in_term ())) all in
      if List.for_all2 ( == ) all restated then p else { p with pred_content = Pseparated restated }
    | _ -> p
  in
  Walk.bottom_up ~predicate ()

(* The address of an array's cell keeps its path in step. *)
let is_whole t =
  match t.term_node with
  | TAddrOf (TVar _, offset) -> (
      leads_to_aggregate t && match Logic_const.lastTermOffset offset with TIndex _ -> false | _ -> true)
  | _ -> false

(* WP would take a variable that it keeps out of memory to be apart from the hidden pointer. *)
let keep_in_memory addresses =
  let variable t = match t.term_node with TAddrOf (TVar v, _) -> v.lv_origin | _ -> None in
  Aliasing.keep_in_memory (List.filter_map variable addresses)

let separations piece =
  List.filter (fun p -> match p.pred_content with Pseparated _ -> true | _ -> false) (Walk.predicates piece)

let restate kf =
  let everything = Uses.with_logic kf in
  let code = Walk.evaluated everything
  and address e = match e.enode with AddrOf _ -> Some (Pointer_terms.of_exp e) | _ -> None in
  let shifted e =
    match e.enode with BinOp ((PlusPI | MinusPI), start, _, _) -> address (Cil.stripCasts start) | _ -> None
  in
  let visitor = rewriter ~is_shifted:(List.exists is_whole (List.filter_map shifted code)) in
  match List.filter is_whole (List.filter_map address code @ Walk.terms everything) with
  | _ :: _ as addresses when List.exists (fun p -> Cil.visitCilPredicate visitor p != p) (separations everything) ->
    keep_in_memory addresses;
    List.iter (Restatement.definition visitor) (Uses.of_functions [ kf ]).logic;
    List.iter (Restatement.contract visitor) (Basics.unique_by Kernel_function.get_id (kf :: Calls.callees kf));
    Restatement.body visitor kf
  | _ -> ()

let restate_lemmas () =
  let everything = Walk.global_annotations (Funcs.user_annotations ()) and visitor = rewriter ~is_shifted:false in
  match List.filter is_whole (Walk.terms everything) with
  | _ :: _ as addresses when List.exists (fun p -> Cil.visitCilPredicate visitor p != p) (separations everything) ->
    keep_in_memory addresses;
    List.iter (Restatement.definition visitor) (Uses.of_annotations (Funcs.user_annotations ())).logic;
    Restatement.facts visitor
  | _ -> ()
