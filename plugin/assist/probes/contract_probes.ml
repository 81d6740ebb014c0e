open Cil_types
open Probes

let postconditions b =
  List.filter_map (fun (kind, p) -> if kind = Normal then Some p.ip_content.tp_statement else None) b.b_post_cond

(* For each implication that the predicate asserts, the claim that its premises
   never hold together. A named predicate is judged on all arguments, as it is
   honest to use one in a case where it says little. *)
let rec refutations ~unfolded p =
  let inside = refutations ~unfolded in
  match p.pred_content with
  | Pand (a, b) -> inside a @ inside b
  | Pforall (bound, body) -> List.map (fun r -> Logic_const.pforall (bound, r)) (inside body)
  | Plet (info, body) -> List.map (fun r -> Logic_const.plet info r) (inside body)
  | Pimplies (premise, conclusion) -> (
      match inside conclusion with
      | [] -> [ Logic_const.pnot premise ]
      | deeper -> List.map (fun r -> Logic_const.pimplies (premise, r)) deeper)
  | Papp (info, labels, _) when info.l_tparams = [] && not (List.memq info unfolded) -> (
      let fresh = List.map (fun v -> Cil_const.make_logic_var_quant v.lv_name v.lv_type) info.l_profile in
      match Formula.unfold_predicate info labels (List.map Logic_const.tvar fresh) with
      | Some body when not (Place.in_libc body.pred_loc) ->
        List.map (fun r -> Logic_const.pforall (fresh, r)) (refutations ~unfolded:(info :: unfolded) body)
      | _ -> [])
  | _ -> []

let premises b =
  let of_postcondition p =
    let text = "ensures " ^ Show.predicate p in
    List.map
      (fun claim -> { behavior = b.b_name; kind = Premise; text; loc = p.pred_loc; claim })
      (refutations ~unfolded:[] p)
  in
  List.concat_map of_postcondition (postconditions b)

let few = 8

let constants post =
  let found = ref [ Z.zero; Z.one ] and seen = ref [] in
  let rec scan p = Formula.iter p ~predicate ~term
  and term t = Option.iter (fun n -> found := n :: Z.neg n :: !found) (Formula.constant t)
  and predicate p =
    match p.pred_content with
    | Papp (({ l_body = LBpred body; _ } as info), _, _) when not (List.memq info !seen) ->
      seen := info :: !seen;
      scan body
    | _ -> ()
  in
  scan post;
  List.sort_uniq Z.compare !found

(* The result is one of the contract's constants, or lies in a short range that starts at one. *)
let is_few constants value post =
  let number n = Logic_const.tint n in
  let value = Logic_utils.numeric_coerce Linteger value in
  let always claim = Logic_const.pimplies (post, claim) in
  let equal n = Logic_const.prel (Req, value, number n) in
  let range low =
    Logic_const.pand
      (Logic_const.prel (Rle, number low, value), Logic_const.prel (Rlt, value, number (Z.add low (Z.of_int few))))
  in
  let starts =
    List.concat_map
      (fun n -> [ n; Z.succ n ])
      (Basics.take 16 (List.sort (fun a b -> Z.compare (Z.abs a) (Z.abs b)) constants))
  in
  always (Logic_const.pors (List.map equal constants))
  :: List.map (fun low -> always (range low)) (List.sort_uniq Z.compare starts)

(* [\result == e] settles the matter without a prover. *)
let defines_result p =
  let is_result t = match (Formula.bare t).term_node with TLval (TResult _, TNoOffset) -> true | _ -> false in
  let free_of_result t = not (Formula.mentions_result (Logic_const.prel (Req, t, t))) in
  let plain t = is_result t && match Compat.cast_operand t with None -> true | Some _ -> t.term_type = Linteger in
  match p.pred_content with
  | Prel (Req, a, b) -> (plain a && free_of_result b) || (plain b && free_of_result a)
  | _ -> false

let of_result kf behaviors =
  let typ = Kernel_function.get_return_type kf in
  let about_result = List.filter Formula.mentions_result (List.concat_map postconditions behaviors) in
  let unconditional = List.concat_map postconditions (List.filter (fun b -> b.b_assumes = []) behaviors) in
  match (Compat.shape typ, about_result) with
  | (Int _ | Enum _), first :: _
    when not (List.exists defines_result (List.concat_map Formula.conjuncts unconditional)) ->
    let of_behavior b =
      let assumed = Logic_const.pands (List.map (fun p -> p.ip_content.tp_statement) b.b_assumes) in
      let promised = Logic_const.pands (List.filter Formula.mentions_result (postconditions b)) in
      if b.b_assumes = [] then promised else Logic_const.pimplies (Logic_const.pold assumed, promised)
    in
    let post = Logic_const.pands (List.map of_behavior behaviors) in
    let other = Cil_const.make_logic_var_quant "other_result" (Ctype typ) in
    let value = Logic_const.tvar other in
    let post_of_other =
      Formula.rewrite (fun t -> match t.term_node with TLval (TResult _, TNoOffset) -> Some value | _ -> None) post
    in
    let text = String.concat "; " (List.map (fun p -> "ensures " ^ Show.predicate p) about_result) in
    let probe kind claim = { behavior = Cil.default_behavior_name; kind; text; loc = first.pred_loc; claim } in
    let for_any claim = Logic_const.pforall ([ other ], claim) in
    let integer = Logic_utils.numeric_coerce Linteger in
    let same = Logic_const.prel (Req, integer value, integer (Logic_const.tresult typ)) in
    [
      probe Few_results (Logic_const.pors (List.map for_any (is_few (constants post) value post_of_other)));
      probe Unique_result (Logic_const.pimplies (post, for_any (Logic_const.pimplies (post_of_other, same))));
    ]
  | _ -> []

let of_function kf =
  let behaviors = (Compat.written_spec kf).spec_behavior in
  List.concat_map premises behaviors @ of_result kf behaviors
