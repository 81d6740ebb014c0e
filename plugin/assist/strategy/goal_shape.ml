open Why3.Term

let formulas (sequent : Sequent.t) = sequent.claim :: sequent.hypotheses
let is_integer term = Option.equal Why3.Ty.ty_equal term.t_ty (Some Why3.Ty.ty_int)
let variables terms = List.fold_left t_freevars Mvs.empty terms
let integer_variables terms = List.filter (fun v -> is_integer (t_var v)) (Mvs.keys (variables terms))

let subterms term =
  let rec gather found term = t_fold gather (term :: found) term in
  List.rev (gather [] term)

let closed_terms sequent =
  let free = variables (formulas sequent) and seen = Hterm.create 64 in
  let is_new term =
    match term.t_node with
    | Tapp _ when (not (Hterm.mem seen term)) && Mvs.set_submap (t_vars term) free ->
      Hterm.add seen term ();
      true
    | _ -> false
  in
  List.filter is_new (List.concat_map subterms (formulas sequent))

let is_users symbol = List.exists (fun prefix -> Basics.starts_with ~prefix symbol.ls_name.id_string) [ "L_"; "P_" ]
let is_lemma (axiom : Why3.Decl.prsymbol) = Basics.starts_with ~prefix:"Q_" axiom.pr_name.id_string

type definition = { axiom : Why3.Decl.prsymbol; symbol : lsymbol; parameters : vsymbol list; body : term }

let applications symbol terms =
  List.filter_map (fun t -> match t.t_node with Tapp (f, args) when ls_equal f symbol -> Some args | _ -> None) terms

let is_definition (axiom : Why3.Decl.prsymbol) =
  let name = axiom.pr_name.id_string in
  Filename.check_suffix name "_def" && List.exists (fun prefix -> Basics.starts_with ~prefix name) [ "L_"; "P_" ]

let rec equation formula =
  match formula.t_node with
  | Tquant (Tforall, bound) ->
    let _, _, body = t_open_quant bound in
    equation body
  | Tbinop (Tiff, { t_node = Tapp (symbol, args); _ }, body) | Tapp (_, [ { t_node = Tapp (symbol, args); _ }; body ])
    when is_users symbol && t_s_any (fun _ -> false) (ls_equal symbol) body ->
    let parameters = List.filter_map (fun t -> match t.t_node with Tvar v -> Some v | _ -> None) args in
    if List.length parameters = List.length args then Some (symbol, parameters, body) else None
  | _ -> None

let is_equation formula = Option.is_some (equation formula)

let recursive_definitions sequent =
  let used = List.concat_map subterms (formulas sequent) in
  let definition (axiom, formula) =
    match if is_definition axiom then equation formula else None with
    | Some (symbol, parameters, body) when List.length (applications symbol used) > 0 ->
      (* WP names each term that a body repeats, and [n - 1] often is one. *)
      Some { axiom; symbol; parameters; body = Rules.without_lets body }
    | _ -> None
  in
  List.filter_map definition (Rules.axioms sequent)
