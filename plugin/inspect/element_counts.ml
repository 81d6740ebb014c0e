open Cil_types
module F = Wp.Lang.F

let all items = if List.mem None items then None else Some (List.filter_map Fun.id items)

let rec scalars typ =
  match Compat.shape typ with
  | Int _ | Float _ | Ptr _ | Enum _ -> Some Z.one
  | Array (element, Some length) ->
    Option.map (List.fold_left Z.mul Z.one) (all [ scalars element; Cil.constFoldToInt length ])
  | Comp info -> of_members info
  | _ -> None

and of_members = function
  | { cstruct = true; cfields = Some fields; _ } ->
    Option.map (List.fold_left Z.add Z.zero) (all (List.map (fun field -> scalars field.ftype) fields))
  | _ -> None

let of_element name =
  let of_global = function GCompTag (info, _) when Wp.Lang.comp_id info = name -> of_members info | _ -> None in
  if Str.string_match (Str.regexp {|\([su]int[0-9]+\|float[0-9]+\|bool\|PTR\)$|}) name 0 then Some Z.one
  else List.find_map of_global (Ast.get ()).globals

let rec divide term size =
  let is_multiple n = Z.sign size > 0 && Z.sign (Z.rem n size) = 0 in
  match F.repr term with
  | _ when Z.equal size Z.one -> Some term
  | Kint n when is_multiple n -> Some (F.e_zint (Z.div n size))
  | Times (n, factor) when is_multiple n -> Some (F.e_times (Z.div n size) factor)
  | Add parts ->
    let quotients = List.filter_map (fun part -> divide part size) parts in
    if List.compare_lengths quotients parts = 0 then Some (F.e_sum quotients) else None
  | _ -> None

let of_scalars ~shift length =
  Option.bind (of_element (Str.string_after shift (String.length "shift_"))) (divide length)
