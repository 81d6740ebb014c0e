open Why3.Term
open Sequent
module Decl = Why3.Decl

let axioms sequent =
  let axiom (decl : Decl.decl) = match decl.d_node with Dprop (Paxiom, name, f) -> Some (name, f) | _ -> None in
  List.filter_map axiom (Why3.Task.task_decls sequent.context)

let constructors sequent symbol =
  match Why3.Ident.Mid.find_opt symbol.ls_name (Why3.Task.task_known sequent.context) with
  | Some { d_node = Dind (Ind, [ (_, cases) ]); _ } -> Some (List.map snd cases)
  | _ -> None

type t =
  | Introduce
  | Inline_lets
  | Split
  | Cases of term
  | Unfold of (lsymbol -> bool)
  | Recall of (Decl.prsymbol -> bool)
  | Forget of (Decl.prsymbol -> bool)
  | Discard of (term -> bool)
  | Instantiate of (vsymbol list -> term -> term list list)
  | Induct of { variables : vsymbol list; measure : term }
  | Induct_on_proof of term
  | Assume_arithmetic of Arithmetic.advice

let map change sequent = { sequent with hypotheses = List.map change sequent.hypotheses; claim = change sequent.claim }

let rec without_lets term =
  match term.t_node with
  | Tlet (value, bound) ->
    let variable, body = t_open_bound bound in
    without_lets (t_subst_single variable value body)
  | _ -> t_map without_lets term

let rec split sequent =
  let parts claims = List.concat_map (fun claim -> split (introduce { sequent with claim })) claims in
  match sequent.claim.t_node with
  | Tbinop (Tand, a, b) -> parts [ a; t_implies a b ]
  | Tbinop (Tiff, a, b) -> parts [ t_implies a b; t_implies b a ]
  | Tif (test, a, b) -> parts [ t_implies test a; t_implies (t_not test) b ]
  | _ -> [ sequent ]

let substitute variables values = t_subst (Mvs.of_list (List.combine variables values))
let is_monomorphic symbol = Why3.Ty.Stv.is_empty (ls_ty_freevars symbol)

let unfold wanted sequent =
  let rec expand ~inside term =
    let term = t_map (expand ~inside) term in
    match term.t_node with
    | Tapp (symbol, args) when wanted symbol && is_monomorphic symbol && not (Sls.mem symbol inside) -> (
        match Decl.find_logic_definition (Why3.Task.task_known sequent.context) symbol with
        | Some definition ->
          let parameters, body = Decl.open_ls_defn definition in
          substitute parameters args (expand ~inside:(Sls.add symbol inside) (without_lets body))
        | None -> term)
    | _ -> term
  in
  map (expand ~inside:Sls.empty) sequent

(* A universal formula implies its instances, and an existential one follows from them: each step is an equivalence. *)
let rec instantiate choose ~positive formula =
  match formula.t_node with
  | Tquant (quantifier, bound) ->
    let variables, _, body = t_open_quant bound in
    let instances =
      List.map (fun values -> substitute variables values body)
        (if positive = (quantifier = Tforall) then choose variables body else [])
    in
    List.fold_left (if quantifier = Tforall then t_and else t_or) formula instances
  | (Tbinop _ | Tnot _ | Tif _) when has_quantifier formula ->
    t_map_sign (fun positive -> instantiate choose ~positive) positive formula
  | _ -> formula

let renamed variables = List.map (fun v -> create_vsymbol (Why3.Ident.id_clone v.vs_name) v.vs_ty) variables

let induct variables measure sequent =
  let integers = Integers.of_task sequent.context and others = renamed variables in
  let for_others = substitute variables (List.map t_var others) in
  let depends formula = List.exists (fun v -> t_v_occurs v formula > 0) variables in
  let goal = implication (List.filter depends sequent.hypotheses) sequent.claim and less = for_others measure in
  let is_less = t_and (Integers.le integers (Integers.of_int 0) less) (Integers.lt integers less measure) in
  assume (t_forall_close others [] (t_implies is_less (for_others goal))) sequent

(* The predicate is the least that its constructors close. So is its conjunction with "the goal holds here". *)
let induct_on_proof hypothesis sequent =
  match hypothesis.t_node with
  | Tapp (symbol, args) when List.exists (t_equal hypothesis) sequent.hypotheses && is_monomorphic symbol ->
    let goal = implication (List.filter (fun h -> not (t_equal h hypothesis)) sequent.hypotheses) sequent.claim in
    let variables = free (t_and hypothesis goal) in
    let holds_at values =
      let others = renamed variables in
      let for_others = substitute variables (List.map t_var others) in
      let equations = List.map2 (fun value arg -> t_equ (for_others arg) value) values args in
      t_forall_close others [] (implication equations (for_others goal))
    in
    let rec strengthen f =
      match f.t_node with
      | Tapp (other, values) when ls_equal other symbol -> t_and f (holds_at values)
      | _ -> t_map strengthen f
    in
    let case constructor = { sequent with hypotheses = []; claim = strengthen constructor } in
    List.map case (match constructors sequent symbol with Some all -> all | None -> invalid_arg "not inductive")
  | _ -> invalid_arg "not a hypothesis"

let apply sequent = function
  | Introduce -> [ introduce sequent ]
  | Inline_lets -> [ map without_lets sequent ]
  | Split -> split sequent
  | Cases test -> [ assume test sequent; assume (t_not test) sequent ]
  | Unfold wanted -> [ unfold wanted sequent ]
  | Recall wanted ->
    let recalled =
      List.filter (fun (name, f) -> wanted name && Why3.Ty.Stv.is_empty (t_ty_freevars Why3.Ty.Stv.empty f))
        (axioms sequent)
    in
    [ { sequent with hypotheses = List.map (fun (_, f) -> without_lets f) recalled @ sequent.hypotheses } ]
  | Forget unwanted -> [ forget unwanted sequent ]
  | Discard unwanted -> [ { sequent with hypotheses = List.filter (Fun.negate unwanted) sequent.hypotheses } ]
  | Instantiate choose ->
    let hypotheses = List.map (instantiate choose ~positive:true) sequent.hypotheses in
    [ { sequent with hypotheses; claim = instantiate choose ~positive:false sequent.claim } ]
  | Induct { variables; measure } -> [ induct variables measure sequent ]
  | Induct_on_proof hypothesis -> induct_on_proof hypothesis sequent
  | Assume_arithmetic advice -> [ assume_arithmetic advice sequent ]

let follow choices sequent =
  List.fold_left (fun parts choose -> List.concat_map (fun part -> apply part (choose part)) parts) [ sequent ] choices
