open Why3.Term
module Decl = Why3.Decl

type t = { context : Why3.Task.task; hypotheses : term list; claim : term }

let of_task task =
  { context = snd (Why3.Task.task_separate_goal task); hypotheses = []; claim = Why3.Task.task_goal_fmla task }
let implication hypotheses claim = List.fold_right t_implies hypotheses claim
let free formula = Mvs.keys (t_vars formula)

let to_task { context; hypotheses; claim } =
  let formula = implication hypotheses claim and name = Decl.create_prsymbol (Why3.Ident.id_fresh "wp_goal") in
  Why3.Task.add_prop_decl context Pgoal name (t_forall_close (free formula) [] formula)

let rec has_quantifier formula =
  match formula.t_node with Tquant _ -> true | Tbinop _ | Tnot _ | Tif _ -> t_any has_quantifier formula | _ -> false

(* A quantifier that asks for one value, and lies under no other, gives way to its variables. Why3 makes them fresh
   each time that it is opened. *)
let rec with_witnesses ~positive formula =
  match formula.t_node with
  | Tquant (quantifier, bound) when positive = (quantifier = Texists) ->
    let _, _, body = t_open_quant bound in
    with_witnesses ~positive body
  | (Tbinop _ | Tnot _ | Tif _) when has_quantifier formula ->
    t_map_sign (fun positive -> with_witnesses ~positive) positive formula
  | _ -> formula

let rec conjuncts formula =
  match formula.t_node with Tbinop (Tand, a, b) -> conjuncts a @ conjuncts b | _ -> [ formula ]

let assume formula sequent = { sequent with hypotheses = sequent.hypotheses @ conjuncts formula }

let rec introduce sequent =
  match sequent.claim.t_node with
  | Tquant (Tforall, bound) ->
    let _, _, claim = t_open_quant bound in
    introduce { sequent with claim }
  | Tbinop (Timplies, premise, claim) -> introduce (assume premise { sequent with claim })
  | Tlet (value, bound) ->
    let variable, claim = t_open_bound bound in
    introduce (assume (t_equ (t_var variable) value) { sequent with claim })
  | Tnot premise -> introduce (assume premise { sequent with claim = t_false })
  | _ ->
    let opened = List.concat_map (fun h -> conjuncts (with_witnesses ~positive:true h)) sequent.hypotheses in
    { sequent with hypotheses = opened }

let forget unwanted sequent =
  let add task (tdecl : Why3.Theory.tdecl) =
    match tdecl.td_node with
    | Decl { d_node = Dprop (Paxiom, name, _); _ } when unwanted name -> task
    | _ -> Task_building.add task tdecl
  in
  { sequent with context = List.fold_left add None (Why3.Task.task_tdecls sequent.context) }

let assume_arithmetic advice sequent =
  let facts = Arithmetic.facts (Integers.of_task sequent.context) advice (sequent.claim :: sequent.hypotheses) in
  { sequent with hypotheses = facts @ sequent.hypotheses }
