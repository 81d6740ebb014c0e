open Why3.Term

type t = { name : string; rules : (Sequent.t -> Rules.t) list }

let always (rule : Rules.t) _ = rule
let introduce = always Introduce
let unfold = always (Unfold Goal_shape.is_users)
let opening = [ always Inline_lets; introduce; unfold; introduce ]
let without_lemmas = always (Forget Goal_shape.is_lemma)

(* A lemma on one application, such as its bounds, cannot feed itself. Those that relate several can, for ever. *)
let is_bound (axiom, formula) =
  let is_application term = match term.t_node with Tapp (symbol, _) -> Goal_shape.is_users symbol | _ -> false in
  let rec applications found term = t_fold applications (if is_application term then term :: found else found) term in
  Goal_shape.is_lemma axiom
  && match applications [] formula with first :: rest -> List.for_all (t_equal first) rest | [] -> false

let only_bounds sequent : Rules.t =
  let bounds = List.map fst (List.filter is_bound (Rules.axioms sequent)) in
  Forget (fun axiom -> Goal_shape.is_lemma axiom && not (List.exists (Why3.Decl.pr_equal axiom) bounds))

let recall_definitions sequent : Rules.t =
  let definitions = Goal_shape.recursive_definitions sequent in
  Recall (fun axiom -> List.exists (fun (d : Goal_shape.definition) -> Why3.Decl.pr_equal d.axiom axiom) definitions)

let discard_definitions =
  always (Discard (fun formula -> match formula.t_node with Tquant _ -> Goal_shape.is_equation formula | _ -> false))

let unroll = [ recall_definitions; Instances.of_definitions; introduce; discard_definitions; unfold; introduce ]

(* A prover unrolls a definition for ever. *)
let without_definitions = always (Forget Goal_shape.is_definition)
let instantiate = [ Instances.at_indices; introduce ]
let split = always Split

let by_arithmetic ~is_small ~has_model terms =
  let rules ~bit_by_bit =
    (if is_small then opening @ (split :: instantiate) else [ introduce; unfold ])
    @ [ Arithmetic_choices.without_bit_axioms; Arithmetic_choices.assume ~bit_by_bit ]
  in
  let if_any test strategy = if List.exists test terms then [ strategy ] else [] in
  let is_blastable =
    if has_model then Arithmetic_choices.is_beyond_linear_facts else Arithmetic_choices.is_bit_operation
  in
  let gains term = (not has_model) && Arithmetic_choices.is_operation term in
  if_any gains { name = "arithmetic"; rules = rules ~bit_by_bit:false }
  @ if_any is_blastable { name = "bits"; rules = rules ~bit_by_bit:true }

(* The size that a term has once its lets are inlined. *)
let rec size sizes term =
  match term.t_node with
  | Tvar v -> Mvs.find_def 1. v sizes
  | Tlet (value, bound) ->
    let variable, body = t_open_bound bound in
    size (Mvs.add variable (size sizes value) sizes) body
  | _ -> t_fold (fun sum part -> sum +. size sizes part) 1. term

(* The variables are new at each opening, so the induction is found again there by its name. *)
let by_induction ~blind ~prefix ~suffix opened =
  let strategy (way : Inductions.t) =
    let found = ref way in
    let step rank sequent =
      let is_it (other : Inductions.t) = other.name = way.name in
      if rank = 0 then found := List.find is_it (Inductions.for_goal ~blind sequent);
      List.nth !found.rules rank
    in
    let closing = [ introduce; unfold; split ] @ unroll @ (without_definitions :: instantiate) in
    { name = way.name ^ suffix; rules = prefix @ List.mapi (fun rank _ -> step rank) way.rules @ closing }
  in
  List.map strategy (Basics.take 4 (Inductions.for_goal ~blind opened))

let for_goal ~plain ~has_model (sequent : Sequent.t) =
  let has_definitions = t_s_any (fun _ -> false) Goal_shape.is_users sequent.claim in
  let is_small = size Mvs.empty sequent.claim < 20_000. in
  let opened = List.hd (Rules.follow (if is_small then opening else [ introduce; unfold ]) sequent) in
  let terms = List.concat_map Goal_shape.subterms (Goal_shape.formulas opened) in
  let has_lemmas = List.exists (fun (axiom, _) -> Goal_shape.is_lemma axiom) (Rules.axioms opened) in
  let is_quantified = List.exists (fun t -> match t.t_node with Tquant _ -> true | _ -> false) terms in
  let uses_logic = List.exists (t_s_any (fun _ -> false) Goal_shape.is_users) (Goal_shape.formulas opened) in
  let is_short = List.length opened.hypotheses <= 16 in
  let blind = is_short && (is_quantified || uses_logic) in
  let direct = opening @ [ split ] @ unroll @ instantiate in
  let when_ test strategies = if test then strategies else [] in
  let instances =
    when_ (is_quantified || uses_logic || has_lemmas)
      [ { name = "instances"; rules = (without_lemmas :: direct) @ [ without_definitions ] } ]
  and inductions = by_induction ~blind ~prefix:(without_lemmas :: opening) ~suffix:"" opened
  and with_lemmas = when_ has_lemmas [ { name = "instances, with lemmas"; rules = direct } ]
  and inductions_with_lemmas = when_ has_lemmas (by_induction ~blind ~prefix:opening ~suffix:", with lemmas" opened)
  and others =
    when_ has_lemmas [ { name = "split"; rules = [ introduce; split ] } ]
    @ when_ is_quantified [ { name = "instances of instances"; rules = direct @ instantiate } ]
  in
  let rec mingle a b = match a with [] -> b | first :: rest -> first :: mingle b rest in
  let with_bounds =
    when_ (List.exists is_bound (Rules.axioms opened))
      (Basics.take 2 (by_induction ~blind ~prefix:(only_bounds :: opening) ~suffix:", with bounds" opened))
  in
  let by_induction =
    match mingle inductions inductions_with_lemmas with
    | first :: second :: rest -> first :: second :: mingle with_bounds rest
    | few -> few
  and by_instances = instances @ with_lemmas @ others in
  let induction_first = is_short && List.length (Inductions.for_goal ~blind:false opened) > 0 in
  let ordered = if induction_first then mingle by_induction by_instances else mingle by_instances by_induction in
  let logical = when_ (is_small && not has_model) ordered in
  let arithmetic =
    when_ (not plain) (by_arithmetic ~is_small ~has_model:(has_model && not (is_quantified || has_definitions)) terms)
  in
  let has_bits = List.exists Arithmetic_choices.is_bit_operation terms in
  if has_bits || not (is_quantified || uses_logic) then arithmetic @ logical else logical @ arithmetic
