open Why3.Term

let is_operation term =
  match (Arithmetic.operation term, Integers.application term) with
  | Some _, _ | _, Some (("bit_test" | "bit_testb"), _) -> true
  | _ -> false

let is_bit_operation term =
  match Arithmetic.operation term with
  | Some (Wrap _ | Product _ | Quotient _ | Remainder _) -> false
  | _ -> is_operation term

let is_beyond_linear_facts term =
  match (Arithmetic.operation term, Integers.application term) with
  | Some (And (x, y) | Or (x, y) | Xor (x, y)), _ -> Integers.literal x = None && Integers.literal y = None
  | _, Some (("bit_test" | "bit_testb"), [ _; n ]) -> Integers.literal n = None
  | _ -> false

let advice ~wanted ~bit_by_bit sequent : Arithmetic.advice =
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
  let cuts =
    List.sort_uniq compare (if bit_by_bit then [ width - 1; width ] else 8 :: width :: List.concat_map cut terms)
  in
  let bounds = lazy (Intervals.bounds sequent) in
  let width = if bit_by_bit then Some width else None in
  { wanted; cuts; bounds = (fun term -> Lazy.force bounds term); width }

let assume ~bit_by_bit sequent = Rules.Assume_arithmetic (advice ~wanted:(fun _ -> true) ~bit_by_bit sequent)

let mentions = t_s_any (fun _ -> false)

let is_bit_symbol symbol =
  List.mem symbol.ls_name.id_string [ "land"; "lor"; "lxor"; "lnot"; "lsl"; "lsr"; "bit_test"; "bit_testb" ]

(* WP's axioms on bits are many, and the facts say more. *)
let bit_axioms sequent =
  let is_on_bits (axiom, formula) =
    (not (Goal_shape.is_lemma axiom))
    && mentions is_bit_symbol formula
    && not (mentions Goal_shape.is_users formula)
  in
  let unwanted = Why3.Decl.Spr.of_list (List.map fst (List.filter is_on_bits (Rules.axioms sequent))) in
  fun axiom -> Why3.Decl.Spr.mem axiom unwanted

let without_bit_axioms sequent = Rules.Forget (bit_axioms sequent)

let rec has_bound_bits formula =
  match formula.t_node with
  | Tquant _ | Tlet _ | Tcase _ | Teps _ -> mentions is_bit_symbol formula
  | _ -> t_any has_bound_bits formula

let users_logic_has_bits (sequent : Sequent.t) =
  let of_declaration (decl : Why3.Decl.decl) =
    match decl.d_node with
    | Dlogic all -> List.map (fun (_, definition) -> Why3.Decl.ls_defn_axiom definition) all
    | Dprop (_, _, formula) -> [ formula ]
    | _ -> []
  in
  let formulas = List.concat_map of_declaration (Why3.Task.task_decls sequent.context) in
  List.exists (fun f -> mentions Goal_shape.is_users f && mentions is_bit_symbol f) formulas


let for_lean_form ~has_own_rules (sequent : Sequent.t) : Lean_form.choice option =
  let wanted term =
    match Arithmetic.operation term with
    | Some (And _ | Or _ | Xor _ | Not _) -> true
    | Some (Shift_left _ | Shift_right _ | Wrap _ | Product _ | Quotient _ | Remainder _) -> not has_own_rules
    | None -> false
  in
  let idle_axioms sequent =
    if List.exists has_bound_bits (Goal_shape.formulas sequent) || users_logic_has_bits sequent then fun _ -> false
    else bit_axioms sequent
  in
  let lacks_rules () = (not has_own_rules) && List.exists wanted (Goal_shape.subterms sequent.claim) in
  if mentions is_bit_symbol sequent.claim || lacks_rules () then
    Some { idle_axioms; advice = advice ~wanted ~bit_by_bit:false }
  else None
