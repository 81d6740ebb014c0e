open Cil_types

let choices = Per_load.table ()

(* The arms of choices that are moved as pointers, and those in which a [void *] got a type (C17 6.5.15p6). *)
let moved = Per_load.cell []
let mistyped = Per_load.cell []

let note_moved e =
  match (C_discards.value e).expr_node with
  | QUESTION (_, a, b) -> moved := a.expr_loc :: b.expr_loc :: !moved
  | _ -> ()

let is_small = Option.fold ~none:false ~some:(fun n -> Z.(leq zero n && lt n (of_int 128)))
let note_choice loc values = Hashtbl.add choices (Compat.offset_of_loc loc) (loc, (List.exists is_small values, ref []))
let is_number typ = match Compat.shape typ with Int _ | Enum _ | Float _ -> true | _ -> false

let note_conversion loc arm target =
  let holds span = Compat.file_of_loc span = Compat.file_of_loc arm.eloc && C_order.holds span arm.eloc in
  if Layout.is_void_pointer (Cil.typeOf arm) && not (Layout.is_null arm || Layout.is_void_pointer target) then
    mistyped := List.filter holds !moved @ !mistyped;
  let add (_, arms) = if is_number target && is_number (Cil.typeOf arm) then arms := (arm, target) :: !arms in
  Option.iter add (List.assq_opt loc (Hashtbl.find_all choices (Compat.offset_of_loc loc)))

let changes ~target a b =
  let common = Cil.arithmeticConversion a b and is_signed t = Option.map Cil.isSigned (Scalars.integer_kind t) in
  match (Scalars.holds_float a, Scalars.holds_float common, Scalars.holds_float target) with
  | true, _, _ -> false
  | _ when Layout.same common target -> false
  | false, true, to_float -> Layout.size a >= Layout.size common || not (to_float || Layout.same a target)
  | false, false, to_float ->
    is_signed a = Some true && is_signed common = Some false && (to_float || Layout.size target > Layout.size common)

let is_changed (has_small, converted) =
  let arms = List.map (fun (e, _) -> (Cil.typeOf e, is_small (Cil.constFoldToInt e))) converted in
  Fun.flip List.exists converted @@ fun (_, target) ->
  (* An arm that has the target's type is not converted. *)
  let arms = if List.length arms = 2 then arms else (target, has_small && not (List.exists snd arms)) :: arms in
  List.exists (fun (a, is_small) -> (not is_small) && List.exists (fun (b, _) -> changes ~target a b) arms) arms

let refusals functions =
  let changed (loc, (has_small, converted)) =
    let once = Basics.unique_by (fun (e, _) -> Compat.offset_of_loc e.eloc) !converted in
    if is_changed (has_small, once) then Some (loc, C_wording.Assigned_choice) else None
  and refusal (loc, construct) : C_refusals.refusal option =
    if List.exists (fun kf -> Funcs.encloses kf loc) functions then Some { loc; text = "?:"; construct } else None
  in
  List.filter_map refusal
    (List.filter_map changed (List.of_seq (Hashtbl.to_seq_values choices))
     @ List.map (fun loc -> (loc, C_wording.Named "the type of a choice with a `void *`")) !mistyped)
