open Cil_types

let number n =
  if Z.equal n (Z.of_int64 Int64.min_int) then "-9223372036854775807 - 1"
  else Z.to_string n ^ if Z.fits_int64 n then "" else "u"

let shifted name index = if index = 0 then name else Printf.sprintf "%s + %d" name index

type cell = { path : string; owner : Datum.block; offset : int; suffix : string }

let cell_of ((slot : Given_inputs.slot), choice) =
  match slot.source with
  | Memory { owner; offset; suffix } -> Some ({ path = slot.path; owner; offset; suffix }, choice)
  | _ -> None

let is_plain (slot, _) = String.index slot.suffix ']' = String.length slot.suffix - 1 && slot.suffix.[0] = '['

let assignments kf inputs =
  let slots = List.filter_map cell_of (Given_inputs.slots inputs) and named = Hashtbl.create 4 and later = ref [] in
  let rec text ~path : Given_inputs.choice -> string option = function
    | Number n -> Some (number n)
    | Fraction x -> Some (Value_text.fraction x)
    | Null -> Some "NULL"
    | Address { text; _ } -> Some text
    | Into (name, index) when Hashtbl.mem named name ->
      let first, at = Hashtbl.find named name in
      later :=
        (path, if index >= at then shifted first (index - at) else Printf.sprintf "%s - %d" first (at - index))
        :: !later;
      None
    | Into (name, index) ->
      Hashtbl.add named name (path, index);
      Some (literal ~path ~index (Given_inputs.array inputs name))
  and literal ~path ~index (block : Datum.block) =
    let bytes = Z.to_int (Number.low block.length) in
    let length = bytes / max 1 (Object_type.size block.element) in
    let own =
      List.filter (fun (slot, _) -> slot.owner == block && slot.offset < bytes) slots
      |> List.sort (fun (a, _) (b, _) -> compare a.offset b.offset)
    in
    let is_dense = List.for_all is_plain own && List.length own = length in
    (* What a long initialiser leaves out is zero. *)
    let is_dense =
      is_dense && (length <= 16 || List.exists (fun (_, choice) -> choice <> Given_inputs.Number Z.zero) own)
    in
    let own =
      if is_dense || List.length own <= 16 then own
      else List.filter (fun (_, choice) -> choice <> Given_inputs.Number Z.zero) own
    in
    let base = if index = 0 then path else Printf.sprintf "(%s - %d)" path index and waiting = List.length !later in
    let member (slot, choice) =
      Option.map
        (fun text -> if is_dense then text else slot.suffix ^ " = " ^ text)
        (text ~path:(base ^ slot.suffix) choice)
    in
    let members = List.filter_map member own and element = Show.typ block.element in
    let is_constant = (not block.writable) && length > 0 && List.length !later = waiting in
    let element = if is_constant && not (Compat.is_const block.element) then element ^ " const" else element in
    let members = if members = [] then "0" else String.concat ", " members in
    (* An empty array is the end of one. *)
    shifted (Printf.sprintf "(%s[%d]){%s}" element (max 1 length) members) (if length = 0 then 1 else index)
  in
  let rank (slot, _) =
    let rec among k = function [] -> k | v :: rest -> if v.vname = slot.owner.name then k else among (k + 1) rest in
    (among 0 (Kernel_function.get_formals kf), slot.owner.name, slot.offset)
  in
  let first =
    List.filter (fun (slot, _) -> slot.owner.origin <> Given) slots
    |> List.sort (fun a b -> compare (rank a) (rank b))
    |> List.filter_map (fun (slot, choice) ->
        Option.map (fun text -> (slot.path, text)) (text ~path:slot.path choice))
  in
  first @ List.rev !later

let constant : Given_inputs.choice -> string = function
  | Number n -> number n
  | Fraction x -> Value_text.fraction x
  | Null | Into _ | Address _ -> "0"

(* What one place gave several times in a row is one list. *)
let events inputs =
  let allocations = Basics.counter () in
  let of_slot ((slot : Given_inputs.slot), (choice : Given_inputs.choice)) =
    let at what site = Printf.sprintf "%s at line %d" what (Compat.line_of_loc site) in
    match slot.source with
    | Memory _ -> None
    | Call { callee; site } -> Some (at (Libc_run.name callee) site, constant choice)
    | Volatile { text; site; _ } -> Some (at text site, constant choice)
    | Other what -> Some (what, constant choice)
    | Allocation site ->
      let name = at (Printf.sprintf "allocation %d" (allocations (at "" site))) site in
      if choice = Number Z.zero then None else Some (name, "NULL")
  in
  let add groups (name, text) =
    match groups with
    | (last, texts) :: rest when last = name -> (name, text :: texts) :: rest
    | _ -> (name, [ text ]) :: groups
  and joined = function
    | name, [ text ] -> (name, text)
    | name, texts -> (name, "{" ^ String.concat ", " (List.rev texts) ^ "}")
  in
  List.rev_map joined (List.fold_left add [] (List.filter_map of_slot (Given_inputs.slots inputs)))

let all kf inputs = assignments kf inputs @ events inputs
