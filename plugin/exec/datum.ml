open Cil_types
module Offsets = Map.Make (Int)

type scalar = { number : Number.t; targets : (Number.t * region) list; unset : Number.t }
and region = { block : block; bounds : (Number.t * Number.t) option; based_on : int list }
and cell = { size : int; scalar : scalar }

and block = {
  id : int;
  name : string;
  element : typ;
  origin : origin;
  alignment : int;
  background : background;
  mutable length : Number.t;
  mutable writable : bool;
  mutable address : Number.t option;
}

and origin = Static | Literal | Automatic | Allocated of location | Given | Code of varinfo | Opaque | Library
and background = Unset | Fixed of cell Offsets.t Lazy.t | Drawn of (int -> int * cell)

type t = Scalar of scalar | Aggregate of (int * cell) list

exception Unsupported of string

let made = ref 0

let block ~name ~element ?(alignment = 1) origin background ~length =
  incr made;
  { id = !made; name; element; origin; alignment; background; length; writable = true; address = None }

let of_number number = { number; targets = []; unset = Number.zero }
let of_int n = of_number (Number.of_int n)
let null = of_int 0
let start block = { null with targets = [ (Number.one, { block; bounds = None; based_on = [] }) ] }
let shift pointer bytes = { pointer with number = Number.add pointer.number bytes }

let bounded pointer bounds =
  { pointer with targets = List.map (fun (test, region) -> (test, { region with bounds })) pointer.targets }

let has_target pointer = Number.any (List.map fst pointer.targets)
let is_null pointer = Number.both (Number.not_ (has_target pointer)) (Number.equal pointer.number Number.zero)

let points_into pointer block =
  Number.any
    (List.filter_map (fun (test, region) -> if region.block == block then Some test else None) pointer.targets)

let in_one_block a b =
  Number.any (List.map (fun (test, region) -> Number.both test (points_into b region.block)) a.targets)

let same_region a b =
  let same_bounds (first, limit) (first', limit') = Number.same first first' && Number.same limit limit' in
  a.block == b.block && a.based_on = b.based_on && Option.equal same_bounds a.bounds b.bounds

let choose test a b =
  if a == b || Number.is_true test then a
  else if Number.is_false test then b
  else
    let test_in pointer region =
      Option.fold ~none:Number.zero ~some:fst
        (List.find_opt (fun (_, other) -> same_region region other) pointer.targets)
    in
    let only_in_b = List.filter (fun (_, region) -> Number.is_false (test_in a region)) b.targets in
    let merged (_, region) = (Number.choose test (test_in a region) (test_in b region), region) in
    {
      number = Number.choose test a.number b.number;
      targets = List.filter (fun (test, _) -> not (Number.is_false test)) (List.map merged (a.targets @ only_in_b));
      unset = Number.choose test a.unset b.unset;
    }

let same a b =
  let same_target (test, region) (test', region') = Number.same test test' && same_region region region' in
  a == b
  || (Number.same a.number b.number && Number.same a.unset b.unset && List.equal same_target a.targets b.targets)

let to_scalar = function
  | Scalar scalar -> scalar
  | Aggregate _ -> raise (Unsupported "a structure is used as a number")

let place pointer =
  match (pointer.targets, pointer.number) with
  | [ (test, { block; _ }) ], Const offset when Number.is_true test -> Some (block, offset)
  | _ -> None
