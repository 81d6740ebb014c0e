open Cil_types
open Logic_const

type access = Read | Write
type claim = access -> term -> predicate option

let is_empty p = p.pred_content = Ptrue
let is_here label = label = BuiltinLabel Here

let mentions_validity =
  Formula.mentions @@ fun p ->
  match p.pred_content with
  | Pvalid _ | Pvalid_read _ -> true
  | Papp ({ l_body = LBnone | LBreads _; l_var_info; _ }, _, _) ->
    not (Logic_env.is_builtin_logic_function l_var_info.lv_name)
  | _ -> false

let rec add_offset value offset typ =
  match (offset, value.term_node) with
  | TNoOffset, _ -> Some value
  | _, TLval lval -> Some (term (TLval (addTermOffsetLval offset lval)) typ)
  | _ -> Option.bind (Compat.cast_operand value) (fun inner -> add_offset inner offset typ)

let with_value variable value =
  Formula.rewrite (fun t ->
      match t.term_node with
      | (TLval (TVar v, TNoOffset) | Tapp ({ l_var_info = v; _ }, _, [])) when v.lv_id = variable.lv_id -> Some value
      | _ -> None)

(* [whole] keeps all that [p] says; otherwise, as [p] is proved apart, only what the claims add. *)
let transform ?(hidden = ignore) claim p =
  let claimed = ref 0 in
  let rec go ~open_ ~whole ~positive p =
    let same = go ~open_ ~whole ~positive and kept = if whole then p else ptrue in
    let entire = go ~open_ ~whole:true ~positive and negated = go ~open_ ~whole:true ~positive:(not positive) in
    let if_claimed build =
      let before = !claimed in
      let built = build () in
      if !claimed > before then built else kept
    in
    let valid access label t =
      match if positive && is_here label then claim access t else None with
      | None -> kept
      | Some extra ->
        incr claimed;
        pand (kept, extra)
    in
    if_claimed @@ fun () ->
    match (p.pred_content, Compat.predicate_conditional p) with
    | _, Some (test, yes, no) -> same (pand (pimplies (test, yes), pimplies (pnot test, no)))
    | Pvalid (label, t), _ -> valid Write label t
    | Pvalid_read (label, t), _ -> valid Read label t
    | Pand (a, b), _ -> pand (same a, same b)
    | Por (a, b), _ -> por (entire a, entire b)
    | Pimplies (a, b), _ ->
      let before = !claimed in
      let premise = negated a in
      pimplies (premise, if !claimed > before then entire b else same b)
    | Pnot a, _ -> pnot (negated a)
    | Piff (a, b), _ -> same (pand (pimplies (a, b), pimplies (b, a)))
    | Pxor (a, b), _ -> same (pand (por (a, b), pnot (pand (a, b))))
    | Pforall (variables, a), _ -> pforall (variables, same a)
    | Pexists (variables, a), _ -> pexists (variables, entire a)
    | Plet (({ l_var_info; l_profile = []; l_body = LBterm value; _ } as info), a), _ ->
      { p with pred_content = Plet (info, same (with_value l_var_info value a)) }
    | Plet (({ l_profile = []; l_body = LBpred value; _ } as info), a), _ ->
      let predicate q =
        match q.pred_content with Papp (it, _, _) when it.l_var_info == info.l_var_info -> value | _ -> q
      in
      same (Cil.visitCilPredicate (Walk.bottom_up ~predicate ()) a)
    | Plet (info, a), _ -> { p with pred_content = Plet (info, same a) }
    | Pat (a, label), _ when is_here label -> same a
    | Papp (info, labels, args), _ when mentions_validity p -> (
        match if List.memq info open_ then None else Formula.unfold_predicate info labels args with
        | Some body -> go ~open_:(info :: open_) ~whole ~positive body
        | None ->
          if positive then hidden (info, args);
          kept)
    | _ -> kept
  in
  go ~open_:[] ~whole:false ~positive:true p

let clauses ?(with_checks = false) kf select =
  let is_relied_on ip = with_checks || ip.ip_content.tp_kind <> Check in
  let of_behavior b =
    let assumes, promises = select b in
    pimplies
      ( assumes (pands (List.map Funcs.statement b.b_assumes)),
        pands (List.map Funcs.statement (List.filter is_relied_on promises)) )
  in
  pands (List.map of_behavior (Funcs.behaviors kf))

let at_arguments stmt =
  let given = Option.fold ~none:[] ~some:(fun kf -> Calls.arguments kf (Calls.args stmt)) (Calls.direct stmt) in
  let label = function BuiltinLabel (Pre | Old) -> here_label | other -> other in
  let rec replace t =
    match t.term_node with
    | TLval (TVar { lv_origin = Some v; _ }, offset) ->
      Option.bind (List.assq_opt v given) (fun e ->
          add_offset (Pointer_terms.of_exp e) (Cil.visitCilTermOffset (rewriter ()) offset) t.term_type)
    | Tat (inner, BuiltinLabel (Pre | Old | Here)) -> Some (Cil.visitCilTerm (rewriter ()) inner)
    | TAddrOf (TVar { lv_origin = Some v; _ }, offset) -> (
        match List.assq_opt v given with
        | Some { enode = Lval lval; _ } ->
          let offset = Cil.visitCilTermOffset (rewriter ()) offset in
          Some { t with term_node = TAddrOf (addTermOffsetLval offset (Logic_utils.lval_to_term_lval lval)) }
        | _ -> None)
    | _ -> None
  and rewriter () = Walk.rewriter ~label ~term:replace () in
  rewriter ()

let for_call stmt t = Cil.visitCilTerm (at_arguments stmt) t
let predicate_for_call stmt p = Cil.visitCilPredicate (at_arguments stmt) p

(* A clause that Eva only checks is still assumed by WP in the callee. *)
let required stmt =
  match Calls.direct stmt with
  | None -> ptrue
  | Some kf -> predicate_for_call stmt (clauses ~with_checks:true kf (fun b -> (Fun.id, b.b_requires)))

let in_formula claim = transform claim
let at_call stmt claim = transform claim (required stmt)

let hidden_at_call stmt =
  let found = ref [] in
  let is_libc info =
    match info.l_body with
    | LBpred { pred_loc = loc; _ } | LBreads ({ it_content = { term_loc = loc; _ }; _ } :: _) -> Place.in_libc loc
    | _ -> Option.fold ~none:false ~some:Funcs.is_libc (Calls.direct stmt)
  in
  let hidden (info, args) = if not (is_libc info) then found := args @ !found in
  ignore (transform ~hidden (fun _ _ -> None) (required stmt));
  !found

let at_entry kf claim =
  let label = function BuiltinLabel Pre -> here_label | other -> other in
  transform claim (Formula.rewrite ~label (fun _ -> None) (clauses kf (fun b -> (Fun.id, b.b_requires))))

let at_return kf claim =
  let on_entry p = if is_empty p then p else pat (p, pre_label) in
  let label = function BuiltinLabel Old -> pre_label | BuiltinLabel Post -> here_label | other -> other in
  let result t =
    match (t.term_node, (Kernel_function.find_return kf).skind) with
    | TLval (TResult _, offset), Return (Some e, _) -> add_offset (Pointer_terms.of_exp e) offset t.term_type
    | _ -> None
  in
  transform claim (Formula.rewrite ~label result (clauses kf (fun b -> (on_entry, Funcs.on_return b))))
