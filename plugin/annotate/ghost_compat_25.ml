open Cil_types

let as_ghost typ = Cil.typeAddAttributes [ Attr ("ghost", []) ] typ
let without_ghost typ = Cil.typeRemoveAttributesDeep [ "ghost" ] typ
let single_initializer value = { init = Some (SingleInit value) }
let exp_of_term t = !Db.Properties.Interp.term_to_exp ~result:None t

(* The kernel folds constants, so it is asked about variables of the operands' types. A null pointer must stay a
   constant. *)
let binary ~loc op a b =
  let stand_in e = Cil.evar ~loc (Cil.makeVarinfo false false "operand" (Cil.typeOf e)) in
  let converted like e = Cil.mkCast ~newt:(Cil.typeOf like) e in
  let has_pointer = List.exists (fun e -> Cil.isPointerType (Cil.typeOf e)) [ a; b ] in
  if has_pointer && (op = Eq || op = Ne) then Cil.mkBinOp ~loc op a b
  else
    match (Cil.mkBinOp ~loc op (stand_in a) (stand_in b)).enode with
    | BinOp (op, x, y, typ) -> Cil.new_exp ~loc (BinOp (op, converted x a, converted y b, typ))
    | _ -> Cil.mkBinOp ~loc op a b
