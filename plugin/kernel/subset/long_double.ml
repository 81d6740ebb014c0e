open Cil_types

let holds_one = Scalars.holds (function Float FLongDouble -> true | _ -> false)

let is_used_by kf =
  let piece = Uses.with_logic kf in
  Cil.bitsSizeOf (Compat.float_type FLongDouble) > 64
  && (List.exists (fun e -> holds_one (Cil.typeOf e)) (Walk.expressions piece)
      || List.exists (fun lval -> holds_one (Cil.typeOfLval lval)) (Walk.lvalues piece)
      || List.exists (fun t -> match t.term_type with Ctype typ -> holds_one typ | _ -> false) (Walk.terms piece))

let findings kf =
  if not (is_used_by kf) then []
  else [ C_refusals.of_function kf (Funcs.loc kf) (Show.prototype (Kernel_function.get_vi kf)) (Long_double kf) ]

(* The survey only asks whether a cast is between numbers, but looks up the widths of both. The kernel has no setter
   for a width, so the one field of the target's description that differs is overwritten for that time. *)
let overlooked survey =
  let target, narrow = Syntax_compat.with_narrow_long_double () in
  let original = Obj.dup target in
  let copy source =
    for i = 0 to Obj.size target - 1 do
      if Obj.field target i != Obj.field source i then Obj.set_field target i (Obj.field source i)
    done
  in
  copy narrow;
  Fun.protect ~finally:(fun () -> copy original) survey
