open Cil_types

type choice = Number of Z.t | Fraction of float | Null | Into of string * int

module Paths = Map.Make (String)

type slot = { path : string; suffix : string; owner : Datum.block; offset : int; typ : typ; width : int }

type t = {
  preset : choice Paths.t;
  choose : slot -> arrays:string list -> choice;
  mutable chosen : choice Paths.t;
  mutable used : slot list;
  mutable read : slot list;
  mutable arrays : (string * Datum.block) list;
}

let create ~preset ~choose = { preset; choose; chosen = Paths.empty; used = []; read = []; arrays = [] }
let choices inputs = inputs.chosen
let slots inputs = List.rev_map (fun slot -> (slot, Paths.find slot.path inputs.chosen)) inputs.used
let array inputs name = List.assoc name inputs.arrays
let largest = 8 * 65536

let grow ~writing ({ block; offset } : Datum.pointer) ~bits =
  let stop = Z.add offset bits in
  if block.origin = Given && Z.sign offset >= 0 && Z.leq stop (Z.of_int largest) then begin
    let size = max 8 (Cil.bitsSizeOf block.element) in
    block.bits <- max block.bits ((Z.to_int stop + size - 1) / size * size);
    block.writable <- block.writable || writing
  end

(* The scalar that covers an offset: its start, type, width and path. Padding has none. A union is its widest member. *)
let rec scalar_at typ ~width offset =
  let inside ~start step typ ~width =
    Option.map
      (fun (at, typ, width, path) -> (start + at, typ, width, step ^ path))
      (scalar_at typ ~width (offset - start))
  in
  match Compat.shape typ with
  | Array (element, _) ->
    let width = Cil.bitsSizeOf element in
    inside ~start:(offset / width * width) (Printf.sprintf "[%d]" (offset / width)) element ~width
  | Comp info ->
    let members =
      List.map (fun field -> (field, Cil.fieldBitsOffset field)) (Option.value info.cfields ~default:[])
    in
    let widest = List.stable_sort (fun (_, (_, a)) (_, (_, b)) -> compare b a) members in
    let covers (_, (start, width)) = start <= offset && offset < start + width in
    Option.bind
      (List.find_opt covers (if info.cstruct then members else Basics.take 1 widest))
      (fun (field, (start, width)) -> inside ~start ("." ^ field.fname) field.ftype ~width)
  | _ -> Some (0, typ, width, "")

let pointee slot =
  match Compat.shape slot.typ with
  | Ptr target -> (
      match Compat.shape target with
      | Fun _ -> None
      | Void | Opaque | Comp { cfields = None; _ } -> Some Compat.char_type
      | _ -> Some target)
  | _ -> None

let is_alike a b =
  match (Compat.shape a, Compat.shape b) with
  | Int a, Int b -> a = b
  | Float a, Float b -> a = b
  | Comp a, Comp b -> a.ckey = b.ckey
  | _ -> Show.typ a = Show.typ b

let set inputs slot choice = inputs.chosen <- Paths.add slot.path choice inputs.chosen

let choose_again inputs slot =
  let fits (name, (block : Datum.block)) =
    if Option.fold ~none:false ~some:(is_alike block.element) (pointee slot) then Some name else None
  in
  set inputs slot (inputs.choose slot ~arrays:(List.filter_map fits inputs.arrays))

let rec drawn inputs ~name ~element origin ~bits =
  let slots = Hashtbl.create 8 and whole = if origin = Datum.Given then Cil.bitsSizeOf element else bits in
  let rec block = lazy (Datum.block ~name ~element origin (Drawn draw) ~bits)
  and slot_at offset =
    let index, first =
      if origin = Given then (Printf.sprintf "[%d]" (offset / whole), offset / whole * whole) else ("", 0)
    in
    let slot (start, typ, width, path) =
      {
        path = name ^ index ^ path;
        suffix = index ^ path;
        owner = Lazy.force block;
        offset = first + start;
        typ;
        width;
      }
    in
    Option.map slot (scalar_at element ~width:whole (offset - first))
  and draw offset =
    if not (Hashtbl.mem slots offset) then Hashtbl.add slots offset (slot_at offset);
    match Hashtbl.find slots offset with
    | Some slot -> (slot.offset, { width = slot.width; value = Some (value_of inputs slot) })
    | None -> (offset, { width = (if offset mod 8 = 0 then 8 else 1); value = None })
  in
  Lazy.force block

and value_of inputs slot : Datum.t =
  let preset = Paths.find_opt slot.path inputs.preset in
  if not (Paths.mem slot.path inputs.chosen) then begin
    (match preset with Some choice -> set inputs slot choice | None -> choose_again inputs slot);
    inputs.used <- slot :: inputs.used
  end;
  if Option.is_none preset then inputs.read <- slot :: inputs.read;
  match (Paths.find slot.path inputs.chosen, pointee slot) with
  | Number n, _ -> Int n
  | Fraction x, _ -> Float x
  | Null, _ -> Pointer Datum.null
  | Into _, None -> raise Datum.Unsupported
  | Into (name, index), Some element ->
    if not (List.mem_assoc name inputs.arrays) then
      inputs.arrays <- (name, drawn inputs ~name ~element Given ~bits:0) :: inputs.arrays;
    let start = Datum.start (array inputs name) and bits = Z.of_int (index * Cil.bitsSizeOf element) in
    grow ~writing:false start ~bits;
    Pointer (Datum.shift start bits)

let variable inputs v =
  drawn inputs ~name:v.vname ~element:v.vtype (if v.vglob then Static else Automatic) ~bits:(Cil.bitsSizeOf v.vtype)

let reading inputs compute =
  inputs.read <- [];
  let result = compute () in
  (result, inputs.read)
