open Cil_types

let number n =
  if Z.equal n (Z.of_int64 Int64.min_int) then "-9223372036854775807 - 1"
  else Z.to_string n ^ if Z.fits_int64 n then "" else "u"

let shifted name index = if index = 0 then name else Printf.sprintf "%s + %d" name index
let fraction x = Printf.sprintf (if float_of_string (Printf.sprintf "%g" x) = x then "%g" else "%.17g") x

let value : Datum.t -> string option = function
  | Int n -> Some (Z.to_string n)
  | Float x -> Some (fraction x)
  | Real x -> Some (Q.to_string x)
  | Function f -> Some f.vname
  | Pointer p when Datum.is_null p -> Some "NULL"
  | Pointer { block; _ } when block == Datum.null.block -> None
  | Pointer { block; offset } -> (
      let along name element =
        let index = Z.fdiv offset (Z.of_int (max 8 (Cil.bitsSizeOf element))) in
        Some (if Z.sign index = 0 then name else Printf.sprintf "%s + %s" name (Z.to_string index))
      in
      match (block.origin, Compat.shape block.element) with
      | (Given | Allocated), _ -> along block.name block.element
      | _, Array (element, _) -> along block.name element
      | _ -> along ("&" ^ block.name) block.element)
  | Aggregate _ | Unread _ -> None

let is_plain ((slot : Given_inputs.slot), _) =
  String.index slot.suffix ']' = String.length slot.suffix - 1 && slot.suffix.[0] = '['

let assignments kf inputs =
  let slots = Given_inputs.slots inputs and named = Hashtbl.create 4 and later = ref [] in
  let rec text ~path : Given_inputs.choice -> string option = function
    | Number n -> Some (number n)
    | Fraction x -> Some (fraction x)
    | Null -> Some "NULL"
    | Into (name, index) when Hashtbl.mem named name ->
      let first, at = Hashtbl.find named name in
      later :=
        (path, if index >= at then shifted first (index - at) else Printf.sprintf "%s - %d" first (at - index))
        :: !later;
      None
    | Into (name, index) ->
      Hashtbl.add named name (path, index);
      Some (literal ~path ~index (Given_inputs.array inputs name))
  and literal ~path ~index block =
    let length = block.bits / Cil.bitsSizeOf block.element in
    let own =
      List.filter (fun ((slot : Given_inputs.slot), _) -> slot.owner == block && slot.offset < block.bits) slots
      |> List.sort (fun ((a : Given_inputs.slot), _) (b, _) -> compare a.offset b.offset)
    in
    let is_dense = List.for_all is_plain own && List.length own = length in
    let base = if index = 0 then path else Printf.sprintf "(%s - %d)" path index and waiting = List.length !later in
    let member ((slot : Given_inputs.slot), choice) =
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
  let rank ((slot : Given_inputs.slot), _) =
    let rec among k = function [] -> k | v :: rest -> if v.vname = slot.owner.name then k else among (k + 1) rest in
    (among 0 (Kernel_function.get_formals kf), slot.owner.name, slot.offset)
  in
  let first =
    List.filter (fun ((slot : Given_inputs.slot), _) -> slot.owner.origin <> Given) slots
    |> List.sort (fun a b -> compare (rank a) (rank b))
    |> List.filter_map (fun ((slot : Given_inputs.slot), choice) ->
        Option.map (fun text -> (slot.path, text)) (text ~path:slot.path choice))
  in
  first @ List.rev !later
