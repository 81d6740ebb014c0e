open Datum
module Ids = Set.Make (Int)

type t = { written : (block * cell Offsets.t) Offsets.t; alive : Ids.t }

let empty = { written = Offsets.empty; alive = Ids.empty }
let create state block = { state with alive = Ids.add block.id state.alive }
let destroy state block = { written = Offsets.remove block.id state.written; alive = Ids.remove block.id state.alive }
let is_alive state block = block.origin = Static || block.origin = Given || Ids.mem block.id state.alive

let is_valid state ~writing { block; offset } ~bits =
  is_alive state block && (block.writable || not writing)
  && Z.sign offset >= 0
  && Z.leq (Z.add offset bits) (Z.of_int block.bits)

let bits_of { width; value } =
  match value with
  | Some (Int n) -> Z.extract n 0 width
  | Some (Float x) when width = 32 -> Z.extract (Z.of_int32 (Int32.bits_of_float x)) 0 32
  | Some (Float x) when width = 64 -> Z.extract (Z.of_int64 (Int64.bits_of_float x)) 0 64
  | Some (Pointer p) when is_null p -> Z.zero
  | Some _ -> raise Unsupported
  | None -> raise (Undefined "initialization")

let rank ~whole ~from ~width = if Libc_compat.is_little_endian () then from else whole - from - width

let slice cell ~from ~width =
  match cell.value with
  | _ when width = cell.width -> cell
  | None -> { width; value = None }
  | Some (Unread source) -> { width; value = Some (Unread (shift source (Z.of_int from))) }
  | Some _ -> { width; value = Some (Int (Z.extract (bits_of cell) (rank ~whole:cell.width ~from ~width) width)) }

let covering contents offset =
  match Offsets.find_last_opt (fun start -> start <= offset) contents with
  | Some (start, cell) when offset < start + cell.width -> Some (start, cell)
  | _ -> None

let next_start contents offset ~limit =
  Option.fold ~none:limit ~some:(fun (start, _) -> min start limit) (Offsets.find_first_opt (( < ) offset) contents)

let contents_of state block = Option.fold ~none:Offsets.empty ~some:snd (Offsets.find_opt block.id state.written)

let unwritten block offset ~limit =
  match block.background with
  | Indeterminate -> (offset, { width = limit - offset; value = None })
  | Drawn _ -> (offset, { width = limit - offset; value = Some (Unread { block; offset = Z.of_int offset }) })
  | Fixed (lazy contents) -> (
      match covering contents offset with
      | Some found -> found
      | None -> (offset, { width = next_start contents offset ~limit - offset; value = Some (Int Z.zero) }))

let cells state { block; offset } ~width =
  let first = Z.to_int offset and contents = contents_of state block in
  let rec from offset =
    if offset >= first + width then []
    else
      let limit = next_start contents offset ~limit:(first + width) in
      let start, cell =
        match covering contents offset with Some found -> found | None -> unwritten block offset ~limit
      in
      let stop = min limit (start + cell.width) in
      let piece = slice cell ~from:(offset - start) ~width:(stop - offset) in
      (offset - first, piece) :: from stop
  in
  from first

let rec drawn (at, cell) =
  match cell.value with
  | Some (Unread ({ block = { background = Drawn draw; _ }; _ } as source)) ->
    let offset = Z.to_int source.offset in
    let start, whole = draw offset in
    let width = min cell.width (start + whole.width - offset) in
    (at, slice whole ~from:(offset - start) ~width)
    :: (if width = cell.width then [] else drawn (at + width, slice cell ~from:width ~width:(cell.width - width)))
  | _ -> [ (at, cell) ]

let read state pointer typ ~width =
  let pieces = cells state pointer ~width in
  let pieces = match Compat.shape typ with Comp _ | Array _ -> pieces | _ -> List.concat_map drawn pieces in
  let number () =
    let add sum (from, cell) = Z.logor sum (Z.shift_left (bits_of cell) (rank ~whole:width ~from ~width:cell.width)) in
    List.fold_left add Z.zero pieces
  in
  match (Compat.shape typ, pieces) with
  | (Comp _ | Array _), _ -> Aggregate pieces
  | Int IBool, _ when Z.gt (number ()) Z.one -> raise (Undefined "bool_value")
  | (Int kind | Enum { ekind = kind; _ }), _ -> Int (wrap kind ~width (number ()))
  | Float _, [ (_, { value = Some (Float _ as value); _ }) ] -> value
  | Float FFloat, _ -> Float (Int32.float_of_bits (Z.to_int32 (Z.signed_extract (number ()) 0 32)))
  | Float FDouble, _ -> Float (Int64.float_of_bits (Z.to_int64 (Z.signed_extract (number ()) 0 64)))
  | Ptr _, [ (_, { value = Some ((Pointer _ | Function _) as value); _ }) ] -> value
  | Ptr _, _ when Z.sign (number ()) = 0 -> Pointer null
  | _ -> raise Unsupported

let split_at contents offset =
  match covering contents offset with
  | Some (start, cell) when start < offset ->
    let head = offset - start in
    Offsets.add start (slice cell ~from:0 ~width:head) contents
    |> Offsets.add offset (slice cell ~from:head ~width:(cell.width - head))
  | _ -> contents

let rec clear contents ~from ~limit =
  match Offsets.find_first_opt (( <= ) from) contents with
  | Some (start, _) when start < limit -> clear (Offsets.remove start contents) ~from ~limit
  | _ -> contents

let write state { block; offset } ~width value =
  let from = Z.to_int offset in
  let limit = from + width in
  let cleared = clear (split_at (split_at (contents_of state block) from) limit) ~from ~limit in
  let pieces = match value with Aggregate pieces -> pieces | _ -> [ (0, { width; value = Some value }) ] in
  let contents = List.fold_left (fun contents (at, cell) -> Offsets.add (from + at) cell contents) cleared pieces in
  { state with written = Offsets.add block.id (block, contents) state.written }

let differs (earlier : cell) (later : cell) =
  match (earlier.value, later.value) with
  | None, other | other, None -> Option.is_some other
  | Some (Pointer p), Some (Pointer q) -> p.block != q.block || not (Z.equal p.offset q.offset)
  | Some (Function f), Some (Function g) -> f != g
  | _ -> not (Z.equal (bits_of earlier) (bits_of later))

let changes before after =
  let of_block (_, (block, contents)) =
    let changed (offset, cell) =
      let pointer = { block; offset = Z.of_int offset } in
      let is_new (from, (old : cell)) = differs old (slice cell ~from ~width:old.width) in
      if List.exists is_new (List.concat_map drawn (cells before pointer ~width:cell.width)) then
        Some (pointer, cell.width)
      else None
    in
    if is_alive before block && contents != contents_of before block then
      List.filter_map changed (List.concat_map drawn (Offsets.bindings contents))
    else []
  in
  List.concat_map of_block (Offsets.bindings after.written)
