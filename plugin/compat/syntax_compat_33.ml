open Cabs

(* The kernel matches enumerations, bit-fields and qualified pointers otherwise than GCC does. *)
let is_floating_choice = function
  | None, _ -> true
  | Some (specifier, JUSTBASE), _ ->
    List.exists (function SpecType (Tfloat | Tdouble) -> true | _ -> false) specifier
  | Some _, _ -> false

let expression e =
  match e.expr_node with
  | TYPE_ALIGNOF _ -> None
  | GENERIC (_, choices) ->
    if List.for_all is_floating_choice choices then None else Some "_Generic with a type that is not floating"
  | EXPR_ALIGNOF _ -> Some "the alignment of an expression"
  | _ -> Some "this expression"

let constant = function CONST_BOOL _ -> None | _ -> Some "this constant"
let statement s = match s.stmt_node with NOP _ -> None | _ -> Some "this statement"

let type_specifier = function
  | Tint128 -> Some "__int128"
  | Tfloat32 -> Some "_Float32"
  | Tfloat64 -> Some "_Float64"
  | _ -> Some "this type"

let specifier = function SpecAlignas _ -> None | _ -> Some "this specifier"
let operands e = match e.expr_node with GENERIC (_, choices) -> List.map snd choices | _ -> []
let statement_attributes s = match s.stmt_node with NOP (attribute, _) -> Option.to_list attribute | _ -> []

let with_narrow_long_double () =
  let target = Frama_c_kernel.Machine.get_machdep () in
  (Obj.repr target, Obj.repr { target with sizeof_longdouble = target.sizeof_double })

let has_alignas (field : Cil_types.fieldinfo) = Option.is_some field.falignas

let on_implicit_conversion note = Cil.typeForInsertedCast := fun e _ typ -> note (Current_loc.get ()) e typ; typ
