open Cil_types

type choice = Number of Z.t | Fraction of float | Null | Into of string * int | Address of global
and global = { variable : int; offset : int; size : int; text : string }

module Paths = Map.Make (String)

type source =
  | Memory of { owner : Datum.block; offset : int; suffix : string }
  | Call of { callee : kernel_function; site : location }
  | Allocation of location
  | Volatile of { text : string; site : location; is_settable : bool }
  | Other of string

type slot = { path : string; source : source; typ : typ; least : Z.t; most : Z.t }

type t = {
  symbolic : bool;
  preset : choice Paths.t;
  choose : slot -> arrays:string list -> choice;
  unknowns : (string, Number.t) Hashtbl.t;
  mutable chosen : choice Paths.t;
  mutable used : slot list;
  mutable read : slot list;
  mutable arrays : (string * Datum.block) list;
  mutable sequence : (Number.t * string) list;  (** the environment's inputs with their guards, the last first *)
  mutable taken : int;
  mutable covers_all : bool;
  mutable global : int -> Datum.block;
}

let create ?(symbolic = false) ~preset choose =
  let unknowns = Hashtbl.create 16 and chosen = Paths.empty in
  {
    symbolic;
    preset;
    choose;
    unknowns;
    chosen;
    used = [];
    read = [];
    arrays = [];
    sequence = [];
    taken = 0;
    covers_all = true;
    global = (fun _ -> raise (Datum.Unsupported "a pointer to a global"));
  }

let find_globals_with inputs find = inputs.global <- find
let is_symbolic inputs = inputs.symbolic
let has_null inputs = Paths.exists (fun _ choice -> choice = Null) inputs.chosen
let taken inputs = inputs.taken
let covers_all inputs = inputs.covers_all
let choices inputs = inputs.chosen
let slots inputs = List.rev_map (fun slot -> (slot, Paths.find slot.path inputs.chosen)) inputs.used
let array inputs name = List.assoc name inputs.arrays
let set inputs slot choice = inputs.chosen <- Paths.add slot.path choice inputs.chosen
let element_size (block : Datum.block) = max 1 (Object_type.size block.element)

let grow inputs (block : Datum.block) ~writing ~limit =
  let size = element_size block in
  let most = Z.of_int (if inputs.symbolic then max size (min (40 * size) 1024) else 1 lsl 17) in
  let fits = Number.both (Number.less block.length limit) (Number.at_most limit (Number.of_z most)) in
  let elements =
    Number.quot
      (Number.add (Number.narrow ~low:Z.zero ~high:most limit) (Number.of_int (size - 1)))
      (Number.of_int size)
  in
  if not (Number.is_false fits) then
    block.length <- Number.choose fits (Number.mul elements (Number.of_int size)) block.length;
  block.writable <- block.writable || writing

let pointee typ =
  match Compat.shape (Object_type.target typ) with
  | Fun _ -> None
  | Void | Opaque | Comp { cfields = None; _ } -> Some Compat.char_type
  | _ -> Some (Object_type.target typ)

let is_alike a b =
  match (Compat.shape a, Compat.shape b) with
  | Int a, Int b -> a = b
  | Float a, Float b -> a = b
  | Comp a, Comp b -> a.ckey = b.ckey
  | _ -> Show.typ a = Show.typ b

let points_to pointer typ = Option.fold ~none:false ~some:(is_alike typ) (pointee pointer)

let choose_again inputs slot =
  let fits (name, (block : Datum.block)) = if points_to slot.typ block.element then Some name else None in
  let arrays = if Object_type.of_typ slot.typ = Pointer then List.filter_map fits inputs.arrays else [] in
  set inputs slot (inputs.choose slot ~arrays)

type part = { suffix : string; start : int; typ : typ; bits : (int * int) option }

(* The scalar that covers a byte, or the bit-fields that share it. Padding has none. A union is its widest member. *)
let rec parts_at typ offset =
  let inside step start typ =
    List.map
      (fun part -> { part with suffix = step ^ part.suffix; start = start + part.start })
      (parts_at typ (offset - start))
  in
  match Compat.shape typ with
  | Array (element, _) ->
    let size = max 1 (Object_type.size element) in
    inside (Printf.sprintf "[%d]" (offset / size)) (offset / size * size) element
  | Comp info ->
    let width field = Option.value field.fbitfield ~default:(snd (Cil.fieldBitsOffset field))
    and fields = Option.value info.cfields ~default:[] in
    let widest = Basics.take 1 (List.stable_sort (fun a b -> compare (width b) (width a)) fields) in
    let of_field field =
      let first = fst (Cil.fieldBitsOffset field)
      and width = width field
      and start, bits = Object_type.member field in
      if first >= 8 * (offset + 1) || first + width <= 8 * offset || field.fname = Cil.missingFieldName then []
      else if bits = None then inside ("." ^ field.fname) start field.ftype
      else [ { suffix = "." ^ field.fname; start; typ = field.ftype; bits } ]
    in
    List.concat_map of_field (if info.cstruct then fields else widest)
  | _ -> [ { suffix = ""; start = 0; typ; bits = None } ]

let rec has_union typ =
  match Compat.shape typ with
  | Array (element, _) -> has_union element
  | Comp { cstruct; cfields; _ } ->
    (not cstruct) || List.exists (fun field -> has_union field.ftype) (Option.value cfields ~default:[])
  | _ -> false

let rec drawn ?source inputs ~name ~element origin ~length =
  let size = max 1 (Object_type.size element) and known = Hashtbl.create 8 in
  let alignment = try Compat.alignment element with Cil.SizeOfError _ -> 1 in
  let rec block = lazy (Datum.block ~name ~element ~alignment origin (Drawn draw) ~length)
  and slots_at offset =
    let first = if origin = Datum.Given then offset / size * size else 0 in
    let index = if origin = Given then Printf.sprintf "[%d]" (offset / size) else "" in
    let slot { suffix; start; typ; bits } =
      let least, most = Object_type.range ?width:(Option.map snd bits) typ
      and suffix = index ^ suffix
      and start = first + start in
      ( {
        path = name ^ suffix;
        source = Option.value source ~default:(Memory { owner = Lazy.force block; offset = start; suffix });
        typ;
        least;
        most;
      },
        start,
        bits )
    in
    List.map slot (parts_at element (offset - first))
  and draw offset : int * Datum.cell =
    if not (Hashtbl.mem known offset) then Hashtbl.add known offset (slots_at offset);
    match Hashtbl.find known offset with
    | [] ->
      (* The caller's padding counts as written, and a witness leaves it zero. *)
      inputs.covers_all <- false;
      (offset, { size = 1; scalar = Datum.null })
    | [ (slot, start, None) ] ->
      (* A _Bool may be the member that stands for a union. *)
      if Z.equal slot.most Z.one && has_union element then inputs.covers_all <- false;
      (start, { size = Object_type.size slot.typ; scalar = value_of inputs slot })
    | fields ->
      let width (_, start, bits) =
        let first, width = Option.get bits and before = 8 * (offset - start) in
        min (first + width) (before + 8) - max first before
      in
      (* The bits of no field are left zero. *)
      if List.fold_left (fun sum field -> sum + width field) 0 fields < 8 then inputs.covers_all <- false;
      let add byte (slot, start, bits) =
        let first, width = Option.get bits and before = 8 * (offset - start) in
        let lowest = if Object_type.is_little_endian () then first - before else before + 8 - first - width in
        let value = Number.wrap ~signed:false ~bits:width (value_of inputs slot).number in
        let move = if lowest >= 0 then Number.shift_left else Number.shift_right in
        Number.add byte (Number.wrap ~signed:false ~bits:8 (move value (Number.of_int (abs lowest))))
      in
      (offset, { size = 1; scalar = Datum.of_number (List.fold_left add Number.zero fields) })
  in
  Lazy.force block

and settle inputs slot =
  (match Paths.find_opt slot.path inputs.preset with
   | Some (Number n) when Object_type.is_integer slot.typ ->
     set inputs slot (Number (Z.max slot.least (Z.min slot.most n)))
   | Some ((Fraction _ | Null | Into _ | Address _) as choice) when not (Object_type.is_integer slot.typ) ->
     set inputs slot choice
   | _ when inputs.symbolic && Object_type.is_integer slot.typ ->
     Hashtbl.add inputs.unknowns slot.path (Number.input ~low:slot.least ~high:slot.most);
     set inputs slot (Number slot.least)
   | _ -> choose_again inputs slot);
  if not (Hashtbl.mem inputs.unknowns slot.path) then inputs.covers_all <- false;
  inputs.used <- slot :: inputs.used

and value_of inputs slot : Datum.scalar =
  if not (Paths.mem slot.path inputs.chosen) then settle inputs slot;
  if not (Paths.mem slot.path inputs.preset) then inputs.read <- slot :: inputs.read;
  match (Paths.find slot.path inputs.chosen, Object_type.of_typ slot.typ) with
  | Number n, _ ->
    Datum.of_number (Option.value (Hashtbl.find_opt inputs.unknowns slot.path) ~default:(Number.of_z n))
  | Fraction x, Floating size -> Datum.of_number (Floats.to_bits ~size x)
  | (Null | Fraction _), _ -> Datum.null
  | Address { variable; offset; size; _ }, _ ->
    let first = Number.of_int offset and limit = Number.of_int (offset + size) in
    Datum.bounded (Datum.shift (Datum.start (inputs.global variable)) first) (Some (first, limit))
  | Into (name, index), _ -> (
      match pointee slot.typ with
      | None -> raise (Datum.Unsupported "a function pointer is an input")
      | Some element ->
        if not (List.mem_assoc name inputs.arrays) then begin
          let block = drawn inputs ~name ~element Given ~length:Number.zero in
          block.writable <- false;
          inputs.arrays <- (name, block) :: inputs.arrays
        end;
        let limit = Number.of_int (index * Object_type.size element) in
        grow inputs (array inputs name) ~writing:false ~limit;
        Datum.shift (Datum.start (array inputs name)) limit)

let variable inputs v =
  let length = Number.of_int (Object_type.size v.vtype) in
  drawn inputs ~name:v.vname ~element:v.vtype (if v.vglob then Static else Automatic) ~length

let unwritten inputs v =
  let source = Other (Printf.sprintf "the unwritten `%s`" v.vorig_name)
  and name = Printf.sprintf "%s'%d" v.vname v.vid in
  let length = Number.of_int (Object_type.size v.vtype) and element = v.vtype in
  let { Datum.background; _ } = drawn ~source inputs ~name ~element Automatic ~length in
  Datum.block ~name:v.vorig_name ~element ~alignment:(Compat.alignment element) Automatic background ~length

let rank n = "#" ^ string_of_int n

let next inputs ~guard ?range source typ =
  let least, most = Option.value range ~default:(Object_type.range typ) in
  if inputs.taken >= 8192 then raise (Datum.Unsupported "more than 8192 inputs");
  inputs.taken <- inputs.taken + 1;
  inputs.sequence <- (guard, rank inputs.taken) :: inputs.sequence;
  value_of inputs { path = rank inputs.taken; source; typ; least; most }

let of_model inputs value =
  let concrete path choice =
    Option.fold ~none:choice ~some:(fun n -> Number (value n)) (Hashtbl.find_opt inputs.unknowns path)
  in
  let ranked, named = Paths.partition (fun path _ -> path.[0] = '#') (Paths.mapi concrete inputs.chosen) in
  let add (choices, n) (guard, path) =
    if Z.sign (value guard) = 0 then (choices, n) else (Paths.add (rank n) (Paths.find path ranked) choices, n + 1)
  in
  fst (List.fold_left add (named, 1) (List.rev inputs.sequence))

let reading inputs compute =
  inputs.read <- [];
  let result = compute () in
  (result, inputs.read)

let plainest (slot : slot) ~arrays:_ : choice =
  match Compat.shape slot.typ with
  | Ptr _ -> Into (slot.path, 0)
  | Float _ -> Fraction 0.
  | Enum { eitems = first :: _; _ } -> Number (Option.get (Cil.constFoldToInt first.eival))
  | _ -> Number Z.zero
