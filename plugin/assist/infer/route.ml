open Sym

type region = { loc : loc; sort : sort }

let family region =
  let blank = function Index _ -> Index (int 0, None) | field -> field in
  { region with loc = { region.loc with path = List.map blank region.loc.path } }

let is_range = function Range _ -> true | _ -> false
let is_one_cell region = not (List.exists is_range (indices region.loc))

let contains region cell =
  let within index i = match index with Range (low, high) -> between low i high | _ -> eq i index in
  conj (List.map2 within (indices region.loc) cell)

let any_cell region =
  let cell = List.map (fun i -> if is_range i then Bound (fresh ()) else i) (indices region.loc) in
  let variables = List.filter_map (function Bound k -> Some k | _ -> None) cell in
  (variables, contains region cell, with_indices region.loc cell)

module Families = Map.Make (struct
    type t = region

    let compare = compare
  end)

type memory = (loc -> t) Families.t
type route = { memory : memory; guards : t list; facts : t list }

let start facts = { memory = Families.empty; guards = []; facts }
let reader memory key = Option.value (Families.find_opt key memory) ~default:(fun loc -> Read (pre, loc, key.sort))
let read route loc sort = reader route.memory (family { loc; sort }) loc

(* Without this, each join would double the work of a read. *)
let remembering values =
  let known = ref [] in
  fun loc ->
    match List.assoc_opt loc !known with
    | Some value -> value
    | None ->
      let value = values loc in
      known := (loc, value) :: !known;
      value

let set route region values = { route with memory = Families.add (family region) (remembering values) route.memory }
let write_family route region values = set route region (fun loc -> values (indices loc))

let write route loc sort value =
  set route { loc; sort } (fun other ->
      match contains { loc; sort } (indices other) with
      | Bool true -> value
      | is_it -> ite is_it value (read route other sort))

let map_values f route =
  { route with memory = Families.map (fun values -> remembering (fun loc -> f (values loc))) route.memory }

let assume route facts = { route with facts = List.rev_append (List.filter (( <> ) (Bool true)) facts) route.facts }

let branch route guard =
  if guard = Bool true then route else { route with guards = guard :: route.guards; facts = guard :: route.facts }

let added items ~since = List.rev (List.filter (fun item -> not (List.memq item since)) items)

let merge_two a b =
  let shared xs ys = List.filter (fun x -> List.memq x ys) xs in
  let guards = shared a.guards b.guards and facts = shared a.facts b.facts in
  let condition route = conj (added route.guards ~since:guards) in
  let own route = List.map (implies (condition route)) (added route.facts ~since:(route.guards @ facts)) in
  let either = disj [ condition a; condition b ] in
  let either = if Oracle.proves facts either then Bool true else either in
  let choose key _ _ =
    let x = reader a.memory key and y = reader b.memory key in
    Some (if x == y then x else remembering (fun loc -> ite (condition a) (x loc) (y loc)))
  in
  assume (branch { memory = Families.merge choose a.memory b.memory; guards; facts } either) (own a @ own b)

let rec merge = function
  | [] -> start [ Bool false ]
  | [ route ] -> route
  | route :: rest -> merge_two route (merge rest)

let evaluate version route =
  map_reads (fun v loc sort -> if v = version then read route loc sort else Read (v, loc, sort))
