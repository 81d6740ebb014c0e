open Cil_types

(* Its name cannot be written in ACSL. *)
let identity =
  lazy
    (Wp.LogicBuiltins.hack "same address" List.hd;
     Cil_const.make_logic_info "same address")

let leads_to_aggregate t =
  (not (Logic_const.is_set_type t.term_type)) && Layout.is_aggregate (Pointer_terms.pointee t)

(* [is_shifted]: the code itself shifts such an address, and may pass it to any formal. *)
let with_hidden_path ~is_shifted t =
  let hidden t = { t with term_node = Tapp (Lazy.force identity, [], [ t ]) } in
  match t.term_node with
  | TBinOp (((PlusPI | MinusPI) as op), start, by) when leads_to_aggregate start -> (
      match start.term_node with TStartOf _ -> t | _ -> { t with term_node = TBinOp (op, hidden start, by) })
  | TLval (TVar { lv_origin = Some { vformal = true; _ }; _ }, TNoOffset)
    when is_shifted && Pointer_terms.is_pointer t ->
    hidden t
  | _ -> t

let has_separation piece =
  List.exists (fun p -> match p.pred_content with Pseparated _ -> true | _ -> false) (Walk.predicates piece)

let rewriter ~is_shifted =
  let in_term = Cil.visitCilTerm (Walk.bottom_up ~term:(with_hidden_path ~is_shifted) ()) in
  let predicate p =
    match p.pred_content with
    | Pseparated all ->
      let restated = List.map in_term all in
      if List.for_all2 ( == ) all restated then p else { p with pred_content = Pseparated restated }
    | Plet (({ l_body = LBterm t; _ } as info), body) when in_term t != t && has_separation (Walk.predicate body) ->
      { p with pred_content = Plet ({ info with l_body = LBterm (in_term t) }, body) }
    | _ -> p
  in
  Walk.bottom_up ~predicate ()

(* The address of an array's cell keeps its path in step. *)
let is_whole t =
  match t.term_node with
  | TAddrOf (TVar _, offset) -> (
      leads_to_aggregate t && match Logic_const.lastTermOffset offset with TIndex _ -> false | _ -> true)
  | _ -> false

let shifts_whole e =
  match e.enode with
  | BinOp ((PlusPI | MinusPI), start, _, _) -> is_whole (Pointer_terms.of_exp (Cil.stripCasts start))
  | _ -> false

(* WP takes a variable that it keeps out of memory to be apart from every pointer. This gives the addresses. *)
let keep_addressed piece =
  let address e = match e.enode with AddrOf _ | StartOf _ -> Some (Pointer_terms.of_exp e) | _ -> None in
  let variable t = match t.term_node with TAddrOf (TVar v, _) | TStartOf (TVar v, _) -> v.lv_origin | _ -> None in
  let addresses = List.filter_map address (Walk.evaluated piece) @ Walk.terms piece in
  if has_separation piece then Aliasing.keep_in_memory (List.filter_map variable addresses);
  addresses

let changes visitor piece = List.exists (fun p -> Cil.visitCilPredicate visitor p != p) (Walk.predicates piece)

(* Inclusion in a frame goes by paths too. The callee's frame gains each location again, with its path hidden. *)
let widen_frame callee =
  let hide t = Cil.visitCilTerm (Walk.bottom_up ~term:(with_hidden_path ~is_shifted:false) ()) t in
  let of_entry ({ location; behavior; _ } : Frame.entry) =
    let hidden = hide location and behavior = behavior.b_name in
    if hidden != location then
      Annotations.add_assigns ~keep_empty:true Clause.emitter callee ~behavior
        (Writes [ (Logic_const.new_identified_term hidden, FromAny) ])
  in
  List.iter of_entry (Frame.entries callee)

let lemmas () = Walk.global_annotations (Funcs.user_annotations ())

let restate kf =
  let everything = Uses.with_logic kf in
  (* A lemma holds only with the variables in memory that its proof had there. *)
  ignore (keep_addressed (lemmas ()));
  if List.exists is_whole (keep_addressed everything) then begin
    let visitor = rewriter ~is_shifted:(List.exists shifts_whole (Walk.evaluated everything)) in
    List.iter widen_frame (List.filter (( != ) kf) (Calls.callees kf));
    if has_separation everything && changes visitor everything then begin
      List.iter (Restatement.definition visitor) (Uses.of_functions [ kf ]).logic;
      List.iter (Restatement.contract visitor) (Basics.unique_by Kernel_function.get_id (kf :: Calls.callees kf));
      Restatement.body visitor kf
    end
  end

let restate_lemmas () =
  let everything = lemmas () and visitor = rewriter ~is_shifted:false in
  if List.exists is_whole (keep_addressed everything) && changes visitor everything then begin
    List.iter (Restatement.definition visitor) (Uses.of_annotations (Funcs.user_annotations ())).logic;
    Restatement.facts visitor
  end
