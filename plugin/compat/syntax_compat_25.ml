open Cabs

let expression e =
  match e.expr_node with
  | TYPE_ALIGNOF _ -> None
  | EXPR_ALIGNOF _ -> Some "the alignment of an expression"
  | _ -> Some "this expression"

let constant _ = Some "this constant"
let statement s = match s.stmt_node with NOP _ | SEQUENCE _ -> None | _ -> Some "this statement"
let type_specifier _ = Some "this type"
let specifier _ = Some "this specifier"
let operands _ = []
let statement_attributes _ = []

let with_narrow_long_double () =
  let target = Cil.theMachine.theMachine in
  (Obj.repr target, Obj.repr { target with sizeof_longdouble = target.sizeof_double })

let has_alignas _ = false
let on_implicit_conversion note = Cabs2cil.typeForInsertedCast := fun e _ typ -> note (Cil.CurrentLoc.get ()) e typ; typ
