open Cabs

type step = Member of string | Cells of Z.t * Z.t | Unknown

let rec path value designator =
  let cells low high =
    match (value low, value high) with
    | Some low, Some high when C_names.fits_int high -> Cells (low, high)
    | _ -> Unknown
  in
  match designator with
  | NEXT_INIT -> []
  | INFIELD_INIT (name, rest) -> Member name :: path value rest
  | ATINDEX_INIT (index, rest) -> cells index index :: path value rest
  | ATINDEXRANGE_INIT (low, high) -> [ cells low high ]

let rec may_overlap a b =
  match (a, b) with
  | Member f :: a, Member g :: b -> f = g && may_overlap a b
  | Cells (low, high) :: a, Cells (first, last) :: b -> Z.leq low last && Z.leq first high && may_overlap a b
  | _ :: a, _ :: b -> may_overlap a b
  | [], _ | _, [] -> true

(* Braces with no designator fill the next cell. Anywhere else, only types tell what is filled next. *)
let paths value parts =
  let locate (next, found) (designator, init) =
    let own =
      match (path value designator, next, init) with
      | [], Some cell, COMPOUND_INIT _ -> [ Cells (cell, cell) ]
      | own, _, _ -> own
    in
    let next = match (own, init) with [ Cells (_, last) ], COMPOUND_INIT _ -> Some (Z.succ last) | _ -> None in
    (next, (own, init) :: found)
  in
  List.rev (snd (List.fold_left locate (Some Z.zero, []) parts))

let fills_several = function
  | SINGLE_INIT e -> (
      match (C_syntax.bare e).expr_node with
      | CONSTANT (CONST_STRING _ | CONST_WSTRING _) | CAST (_, COMPOUND_INIT _) -> true
      | _ -> false)
  | COMPOUND_INIT _ | NO_INIT -> true

let has_effect init = List.exists C_syntax.has_effect (C_syntax.initial_values init)
let has_literal init = List.exists (C_syntax.exists C_syntax.is_literal) (C_syntax.initial_values init)
let is_designated = function NEXT_INIT, _ -> false | _ -> true

let is_range =
  List.exists (function Cells (low, high) -> not (Z.equal low high) | Unknown -> true | Member _ -> false)

(* The usual long table, in which no two parts need be compared. *)
let have_cells_apart parts =
  let cells = List.filter_map (function Cells (low, high) :: _, _ -> Some (low, high) | _ -> None) parts in
  let rec are_apart = function
    | (_, high) :: ((low, _) :: _ as rest) -> Z.lt high low && are_apart rest
    | _ -> true
  in
  List.compare_lengths cells parts = 0 && are_apart (List.sort (fun (a, _) (b, _) -> Z.compare a b) cells)

(* Frama-C keeps what a later initialiser of the same part should clear, and the effects of the earlier one. *)
let overrides parts =
  let rec is_spoilt acting plain = function
    | [] -> false
    | (later, init) :: rest ->
      let overlaps = List.exists (fun earlier -> may_overlap earlier later) in
      overlaps acting
      || (fills_several init && overlaps plain)
      || if has_effect init then is_spoilt (later :: acting) plain rest else is_spoilt acting (later :: plain) rest
  in
  List.exists (fun (path, init) -> is_range path && (has_effect init || has_literal init)) parts
  || ((not (have_cells_apart parts)) && is_spoilt [] [] parts)

let in_list ~value parts : C_wording.construct option =
  if List.exists is_designated parts && overrides (paths value parts) then Some Overriding_initialiser else None

(* What Frama-C evaluates in statements of its own sees another variable of that name. *)
let misreads_itself name init =
  let is_self = C_syntax.is_variable name in
  List.exists C_syntax.(exists (fun e -> needs_statement e && exists is_self e)) (C_syntax.initial_values init)
