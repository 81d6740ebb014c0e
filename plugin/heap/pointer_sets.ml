open Cil_types
open Logic_const

let is_set t = is_set_type t.term_type

(* [Pointer_terms.each] follows only the sets that ranges make. *)
let one_by_one set claim =
  let is_opaque t =
    match t.term_node with
    | Tunion _ | Tinter _ | Tcomprehension _ | Tempty_set | Tapp _ | Tlet _ | TLval (TVar _, TNoOffset) -> is_set t
    | _ -> false
  in
  if is_set set && List.exists is_opaque (Walk.terms (Walk.term set)) then
    Refusal.refuse "the model of the heap cannot follow the set %s" (Show.term set);
  Pointer_terms.each set (fun pointer -> claim (Blocks.base pointer))

let rec indexes = function
  | TNoOffset -> []
  | TField (_, rest) | TModel (_, rest) -> indexes rest
  | TIndex (index, rest) -> index :: indexes rest

let rec every set claim =
  (* A shift stays in its block, so only whether its range is empty matters. *)
  let shifted pointer shifts =
    let is_plain t = match t.term_node with Trange _ -> true | _ -> not (is_set t) in
    let not_empty t = match t.term_node with Trange (Some low, Some high) -> prel (Rle, low, high) | _ -> ptrue in
    if List.for_all is_plain shifts then pimplies (pands (List.map not_empty shifts), every pointer claim)
    else one_by_one set claim
  in
  match (set.term_node, Compat.cast_operand set) with
  | (TAddrOf (TVar { lv_origin = Some _; _ }, _) | TStartOf (TVar { lv_origin = Some _; _ }, _) | Tempty_set), _ ->
    ptrue
  | (TAddrOf (TMem pointer, offset) | TStartOf (TMem pointer, offset)), _ -> shifted pointer (indexes offset)
  | TBinOp ((PlusPI | MinusPI), pointer, shift), _ -> shifted pointer [ shift ]
  | Tunion parts, _ -> pands (List.map (fun part -> every part claim) parts)
  | Tcomprehension (member, variables, condition), _ ->
    pforall (variables, pimplies (Option.value condition ~default:ptrue, every member claim))
  | _, Some inner when Pointer_terms.is_pointer inner -> every inner claim
  | _ -> one_by_one set claim

let has_base ~place sets base =
  pors (List.map (fun set -> place (pnot (every set (fun b -> prel (Rneq, b, base))))) sets)
