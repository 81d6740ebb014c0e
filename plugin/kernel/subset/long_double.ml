open Cil_types

let is_wide typ = match Compat.shape typ with Float FLongDouble -> Cil.bitsSizeOf typ > 64 | _ -> false

let rec holds_one typ =
  match Compat.shape typ with
  | Array (cell, _) -> holds_one cell
  | Comp comp -> List.exists (fun field -> holds_one field.ftype) (Option.value comp.cfields ~default:[])
  | _ -> is_wide typ

let is_used_by kf =
  let found = ref false in
  let note typ = if holds_one typ then found := true in
  Uses.with_logic kf
    (object
      inherit Cil.nopCilVisitor

      method! vexpr e =
        note (Cil.typeOf e);
        Cil.DoChildren

      method! vlval lval =
        note (Cil.typeOfLval lval);
        Cil.DoChildren

      method! vterm t =
        (match t.term_type with Ctype typ -> note typ | _ -> ());
        Cil.DoChildren
    end);
  !found

let findings kf =
  if is_used_by kf then
    let why = Printf.sprintf "long double is not modelled, so WP proves nothing about %s" (Funcs.name kf) in
    [
      Finding.unsupported ~owner:kf ~subject:(Fingerprint.own kf) ~why ~instead:"Use double." (Funcs.loc kf)
        (Show.prototype (Kernel_function.get_vi kf));
    ]
  else []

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
