open Why3.Term

type t = { name : string; rules : (Sequent.t -> Sequent.rule) list }

let always (rule : Sequent.rule) _ = rule
let introduce = always Introduce
let unfold = always (Unfold Goal_shape.is_users)
let opening = [ introduce; unfold; introduce ]
let without_lemmas = always (Forget Goal_shape.is_lemma)

let recall_definitions sequent : Sequent.rule =
  let definitions = Goal_shape.recursive_definitions sequent in
  Recall (fun axiom -> List.exists (fun (d : Goal_shape.definition) -> Why3.Decl.pr_equal d.axiom axiom) definitions)

let unroll = [ recall_definitions; Instances.of_definitions; unfold; introduce ]
let instantiate = [ Instances.at_indices; introduce ]
let split = always Split

let is_opaque_operation term =
  match (Arithmetic.operation term, Integers.application term) with
  | Some _, _ | _, Some (("bit_test" | "bit_testb"), _) -> true
  | _ -> false

let is_bit_operation term =
  match Arithmetic.operation term with
  | Some (Wrap _ | Product _ | Quotient _ | Remainder _) -> false
  | _ -> is_opaque_operation term

let assume_arithmetic ~bit_by_bit sequent : Sequent.rule =
  let terms = Arithmetic.ground_terms (Goal_shape.formulas sequent) in
  let small n = if Z.sign n > 0 && Z.leq n (Z.of_int 64) then [ Z.to_int n ] else [] in
  let cut term =
    match (Arithmetic.operation term, Integers.application term) with
    | Some (Shift_left (_, n) | Shift_right (_, n)), _ -> Option.fold ~none:[] ~some:small (Integers.literal n)
    | Some (Wrap { signed; bits; _ }), _ -> [ (if signed then bits - 1 else bits) ]
    | Some (And (x, y) | Or (x, y)), _ | _, Some ("infix *", [ x; y ]) ->
      let edges n = if Z.sign n = 0 then [] else small (Z.of_int (Z.trailing_zeros n)) in
      List.concat_map edges (List.filter_map Integers.literal [ x; y ])
    | _ -> []
  in
  let is_wide term =
    match (Integers.application term, Integers.literal term) with
    | _, Some n -> Z.numbits n > 33
    | Some (name, _), _ -> Filename.check_suffix name "int64"
    | None, None -> false
  in
  let width = if List.exists is_wide terms then 64 else 32 in
  let cuts = List.sort_uniq compare (if bit_by_bit then [ width - 1; width ] else 8 :: width :: List.concat_map cut terms) in
  Assume_arithmetic { cuts; bounds = Intervals.bounds sequent; width = (if bit_by_bit then Some width else None) }

(* WP's axioms on bits are many, and the facts say more. *)
let without_bit_axioms sequent : Sequent.rule =
  let is_on_bits (axiom, formula) =
    (not (Goal_shape.is_lemma axiom))
    && List.exists is_bit_operation (Goal_shape.subterms formula)
    && not (t_s_any (fun _ -> false) Goal_shape.is_users formula)
  in
  let unwanted = Why3.Decl.Spr.of_list (List.map fst (List.filter is_on_bits (Sequent.axioms sequent))) in
  Forget (fun axiom -> Why3.Decl.Spr.mem axiom unwanted)

let by_arithmetic terms =
  let rules ~bit_by_bit = opening @ [ split ] @ instantiate @ [ without_bit_axioms; assume_arithmetic ~bit_by_bit ] in
  let if_any test strategy = if List.exists test terms then [ strategy ] else [] in
  if_any is_opaque_operation { name = "arithmetic"; rules = rules ~bit_by_bit:false }
  @ if_any is_bit_operation { name = "bits"; rules = rules ~bit_by_bit:true }

(* The variables are new at each opening, so the induction is found again there by its name. *)
let by_induction ~blind ~prefix ~suffix opened =
  let strategy (way : Inductions.t) =
    let found = ref way in
    let step rank sequent =
      if rank = 0 then found := List.find (fun (other : Inductions.t) -> other.name = way.name) (Inductions.for_goal ~blind sequent);
      List.nth !found.rules rank
    in
    let closing = [ introduce; unfold; split ] @ unroll @ instantiate in
    { name = way.name ^ suffix; rules = prefix @ List.mapi (fun rank _ -> step rank) way.rules @ closing }
  in
  List.map strategy (Basics.take 4 (Inductions.for_goal ~blind opened))

let for_goal ~plain ~has_model sequent =
  let opened = List.hd (Sequent.follow opening sequent) in
  let terms = List.concat_map Goal_shape.subterms (Goal_shape.formulas opened) in
  let has_lemmas = List.exists (fun (axiom, _) -> Goal_shape.is_lemma axiom) (Sequent.axioms opened) in
  let is_quantified = List.exists (fun t -> match t.t_node with Tquant _ -> true | _ -> false) terms in
  let is_small = List.length opened.hypotheses <= 16 in
  let uses_logic = List.exists (t_s_any (fun _ -> false) Goal_shape.is_users) (Goal_shape.formulas opened) in
  let blind = is_small && (is_quantified || uses_logic) in
  let direct = opening @ [ split ] @ unroll @ instantiate in
  let when_ test strategies = if test then strategies else [] in
  let alone =
    when_ (is_quantified || uses_logic || has_lemmas) [ { name = "instances"; rules = without_lemmas :: direct } ]
    @ by_induction ~blind ~prefix:(without_lemmas :: opening) ~suffix:"" opened
  and with_lemmas =
    when_ has_lemmas
      ({ name = "instances, with lemmas"; rules = direct }
       :: { name = "split"; rules = [ introduce; split ] }
       :: by_induction ~blind ~prefix:opening ~suffix:", with lemmas" opened)
  and deeper = when_ is_quantified [ { name = "instances of instances"; rules = direct @ instantiate } ] in
  let rec mingle a b = match a with [] -> b | first :: rest -> first :: mingle b rest in
  let logical = when_ (not has_model) (mingle alone with_lemmas @ deeper) in
  let arithmetic = when_ (not plain) (by_arithmetic terms) in
  if List.exists is_bit_operation terms || not (is_quantified || uses_logic) then arithmetic @ logical else logical @ arithmetic
