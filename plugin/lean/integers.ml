open Why3.Term

type t = { plus : lsymbol; times : lsymbol; at_most : lsymbol; less : lsymbol }

let of_task task =
  let symbols (decl : Why3.Decl.decl) =
    match decl.d_node with Dparam symbol -> [ symbol ] | Dlogic all -> List.map fst all | _ -> []
  in
  let on_integers symbol = List.equal Why3.Ty.ty_equal symbol.ls_args [ Why3.Ty.ty_int; Why3.Ty.ty_int ] in
  let all = List.filter on_integers (List.concat_map symbols (Why3.Task.task_decls task)) in
  let find name = List.find (fun symbol -> symbol.ls_name.id_string = "infix " ^ name) all in
  { plus = find "+"; times = find "*"; at_most = find "<="; less = find "<" }

let constant n = t_int_const (Why3.BigInt.of_string (Z.to_string n))
let of_int n = constant (Z.of_int n)
let add integers a b = t_app_infer integers.plus [ a; b ]
let multiply integers a b = t_app_infer integers.times [ a; b ]
let le integers a b = ps_app integers.at_most [ a; b ]
let lt integers a b = ps_app integers.less [ a; b ]
let application term = match term.t_node with Tapp (symbol, args) -> Some (symbol.ls_name.id_string, args) | _ -> None

let rec literal term =
  match (term.t_node, application term) with
  | Tconst (ConstInt n), _ when Option.equal Why3.Ty.ty_equal term.t_ty (Some Why3.Ty.ty_int) ->
    Some (Z.of_string (Why3.BigInt.to_string n.il_int))
  | _, Some ("prefix -", [ operand ]) -> Option.map Z.neg (literal operand)
  | _ -> None

let truncates term =
  match term.t_node with
  | Tapp (symbol, _) -> (
      match Why3.Theory.restore_path symbol.ls_name with
      | _, theory, _ -> theory = "ComputerDivision"
      | exception Not_found -> false)
  | _ -> false
