open Cil_types
open Logic_const

(* No double has more significant digits. *)
let in_full value = Printf.sprintf "%.767e" value

let is_finite t =
  let takes_it info = List.for_all (fun v -> Logic_utils.is_same_type v.lv_type t.term_type) info.l_profile in
  match List.find_opt takes_it (Logic_env.find_all_logic_functions "\\is_finite") with
  | Some info -> papp (info, [], [ t ])
  | None -> pfalse

let float_operand t =
  let bare = Formula.bare t in
  let shape = match bare.term_type with Ctype typ -> Compat.shape typ | _ -> Opaque in
  match shape with Float kind -> Some { bare with term_type = Ctype (Compat.float_type kind) } | _ -> None

let relation = function
  | Lt -> Some Rlt
  | Gt -> Some Rgt
  | Le -> Some Rle
  | Ge -> Some Rge
  | Eq -> Some Req
  | Ne -> Some Rneq
  | _ -> None

(* A comparison becomes an unknown, which is that of the reals where the operands are finite. *)
let as_in_c guard =
  let unknowns = ref [] in
  let are_floats a b = List.exists (fun t -> Option.is_some (float_operand t)) [ a; b ] in
  let unknown visitor relation a b =
    let a = Cil.visitCilTerm visitor a and b = Cil.visitCilTerm visitor b in
    let variable = Cil_const.make_logic_var_quant "holds" Linteger in
    let agrees = piff (prel (Rneq, tvar variable, tinteger 0), prel (relation, a, b)) in
    let finite = pands (List.map is_finite (List.filter_map float_operand [ a; b ])) in
    unknowns := (variable, pimplies (finite, agrees)) :: !unknowns;
    tvar variable
  in
  let in_term =
    object (self)
      inherit Cil.nopCilVisitor

      method! vterm t =
        match t.term_node with
        | TConst (LReal real) ->
          Cil.ChangeTo { t with term_node = TConst (LReal { real with r_literal = in_full real.r_nearest }) }
        | TBinOp (op, a, b) when relation op <> None && are_floats a b ->
          let holds = unknown (self :> Cil.cilVisitor) (Option.get (relation op)) a b in
          Cil.ChangeTo { t with term_node = TBinOp (Ne, holds, tinteger 0) }
        | _ -> Cil.DoChildren

      (* In one generation, the test of a conditional term is a predicate. *)
      method! vpredicate p =
        match p.pred_content with
        | Prel (relation, a, b) when are_floats a b ->
          Cil.ChangeTo (prel (Rneq, unknown (self :> Cil.cilVisitor) relation a b, tinteger 0))
        | _ -> Cil.DoChildren
    end
  in
  let body = Formula.rewrite (fun t -> Some (Cil.visitCilTerm in_term t)) guard in
  match List.split !unknowns with
  | [], _ -> body
  | variables, facts -> { (pforall (variables, pimplies (pands facts, body))) with pred_name = guard.pred_name }

let restate kf =
  let is_guard stmt annotation =
    List.exists (fun p -> (Clause.describe p).kind = Guard) (Property.ip_of_code_annot kf stmt annotation)
  in
  let visitor =
    object
      inherit Cil.nopCilVisitor
      method! vpredicate guard = Cil.ChangeTo (as_in_c guard)
    end
  in
  if List.exists (fun e -> Scalars.holds_float (Cil.typeOf e)) (Walk.evaluated (Walk.body kf)) then
    Restatement.body ~only:is_guard visitor kf
