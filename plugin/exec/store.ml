open Datum
module Blocks = Map.Make (Int)

(* No two cells overlap. *)
type content = { block : block; cells : cell Offsets.t; alive : Number.t }
type t = { contents : content Blocks.t; latest : int; address : block -> Number.t }

let empty ~address = { contents = Blocks.empty; latest = 0; address }
let is_created block = match block.origin with Automatic | Allocated _ | Library | Opaque -> true | _ -> false
let untouched block = { block; cells = Offsets.empty; alive = Number.of_bool (not (is_created block)) }

let content store block =
  match Blocks.find_opt block.id store.contents with Some found -> found | None -> untouched block

let set store content =
  { store with contents = Blocks.add content.block.id content store.contents; latest = content.block.id }

let create store block =
  { (set store { block; cells = Offsets.empty; alive = Number.one }) with latest = store.latest }

let is_alive store block = (content store block).alive
let blocks store = List.map (fun (_, content) -> content.block) (Blocks.bindings store.contents)

let destroy store ?(only = Number.one) block =
  let before = content store block in
  let alive = Number.both before.alive (Number.not_ only) in
  if Number.is_false alive then { store with contents = Blocks.remove block.id store.contents }
  else set store { before with alive }

let as_number store pointer =
  let base rest (test, (region : region)) = Number.choose test (store.address region.block) rest in
  Number.add pointer.number (List.fold_left base Number.zero pointer.targets)

let byte_of store cell index =
  if cell.size = 1 then cell
  else
    let position = if Object_type.is_little_endian () then index else cell.size - 1 - index in
    let part bits = Number.wrap ~signed:false ~bits:8 (Number.shift_right bits (Number.of_int (8 * position))) in
    let scalar = { number = part (as_number store cell.scalar); targets = []; unset = part cell.scalar.unset } in
    { size = 1; scalar }

let covering cells offset =
  match Offsets.find_last_opt (fun start -> start <= offset) cells with
  | Some (start, cell) when offset < start + cell.size -> Some (start, cell)
  | _ -> None

let has_start_in cells first limit =
  match Offsets.find_first_opt (fun start -> start >= first) cells with
  | Some (start, _) -> start < limit
  | None -> false

let overlaps cells offset size = Option.is_some (covering cells offset) || has_start_in cells offset (offset + size)

let unset size =
  { size; scalar = { null with unset = Number.of_z (Z.pred (Z.shift_left Z.one (8 * size))) } }

let zeros size = { size; scalar = null }

(* What lay at the offset before any write. Where that is the same for many bytes, [size] of them are one cell. *)
let background (block : block) offset ~size =
  match block.background with
  | Unset -> (offset, unset size)
  | Drawn draw -> draw offset
  | Fixed (lazy cells) -> (
      match covering cells offset with
      | Some found -> found
      | None -> (offset, zeros (if has_start_in cells offset (offset + size) then 1 else size)))

(* The longest cell that starts at the offset and has at most [size] bytes. *)
let piece store { block; cells; _ } offset ~size =
  match covering cells offset with
  | Some (start, cell) -> if start = offset && cell.size <= size then cell else byte_of store cell (offset - start)
  | None ->
    let start, cell = background block offset ~size:(if size > 8 || overlaps cells offset size then 1 else size) in
    if start = offset && cell.size <= size && not (overlaps cells offset cell.size) then cell
    else byte_of store cell (offset - start)

let cells_of store content first ~size =
  let rec from offset found =
    if offset >= size then List.rev found
    else
      let cell = piece store content (first + offset) ~size:(size - offset) in
      from (offset + cell.size) ((offset, cell) :: found)
  in
  from 0 []

let read_in store content offset ~size =
  match Offsets.find_opt offset content.cells with
  | Some cell when cell.size = size -> cell
  | _ -> (
      match cells_of store content offset ~size with
      | [ (_, cell) ] -> cell
      | parts ->
        let join get =
          let add sum (at, cell) =
            let position = if Object_type.is_little_endian () then at else size - at - cell.size in
            let bits = Number.wrap ~signed:false ~bits:(8 * cell.size) (get cell.scalar) in
            Number.add sum (Number.shift_left bits (Number.of_int (8 * position)))
          in
          List.fold_left add Number.zero parts
        in
        { size; scalar = { number = join (as_number store); targets = []; unset = join (fun it -> it.unset) } })

let read store block = read_in store (content store block)
let cells store block = cells_of store (content store block)
let written store block = Offsets.bindings (content store block).cells

(* What stays of a cell that is overwritten in part becomes single bytes. *)
let put store cells offset cell =
  let limit = offset + cell.size in
  let rec clear cells =
    match Offsets.find_last_opt (fun start -> start < limit) cells with
    | Some (start, old) when start + old.size > offset ->
      let keep cells index =
        if start + index < offset || start + index >= limit then
          Offsets.add (start + index) (byte_of store old index) cells
        else cells
      in
      clear (List.fold_left keep (Offsets.remove start cells) (List.init old.size Fun.id))
    | _ -> cells
  in
  match Offsets.find_opt offset cells with
  | Some old when old.size = cell.size -> Offsets.add offset cell cells
  | _ -> Offsets.add offset cell (clear cells)

let write store block offset cell =
  let before = content store block in
  set store { before with cells = put store before.cells offset cell }

(* The cells of either content that the other does not share. *)
let differing a b =
  let own cells others =
    let add start cell found =
      match Offsets.find_opt start others with
      | Some other when other == cell -> found
      | _ -> (start, cell.size) :: found
    in
    Offsets.fold add cells []
  in
  if a.cells == b.cells then []
  else List.sort_uniq compare (List.rev_append (own a.cells b.cells) (own b.cells a.cells))

let merge test a b =
  let merge_contents x y =
    let merge_cell cells (start, size) =
      let first = read_in a x start ~size and second = read_in b y start ~size in
      put a cells start { size; scalar = choose test first.scalar second.scalar }
    in
    let cells =
      if Number.is_false x.alive then y.cells
      else if Number.is_false y.alive then x.cells
      else List.fold_left merge_cell x.cells (differing x y)
    in
    { x with cells; alive = Number.choose test x.alive y.alive }
  in
  let merge_block _ x y =
    match (x, y) with
    | Some x, Some y -> Some (if x == y then x else merge_contents x y)
    | Some x, None -> Some (merge_contents x (untouched x.block))
    | None, Some y -> Some (merge_contents (untouched y.block) y)
    | None, None -> None
  in
  if a.contents == b.contents then a else { a with contents = Blocks.merge merge_block a.contents b.contents }

let same a b =
  let same_cell x y = x.size = y.size && Datum.same x.scalar y.scalar in
  let same_content x y = x == y || (Number.same x.alive y.alive && Offsets.equal same_cell x.cells y.cells) in
  (* What was written last is most often a loop's counter. *)
  Option.equal same_content (Blocks.find_opt a.latest a.contents) (Blocks.find_opt a.latest b.contents)
  && Blocks.equal same_content a.contents b.contents

let changes ~before store =
  let of_block _ now found =
    let earlier = content before now.block in
    let change (start, size) =
      let was = (read_in before earlier start ~size).scalar and is = (read_in store now start ~size).scalar in
      let bits scalar = Number.wrap ~signed:false ~bits:(8 * size) scalar.number in
      let same_target =
        Number.either (in_one_block was is) (Number.not_ (Number.either (has_target was) (has_target is)))
      in
      let is_same = Number.all [ Number.equal (bits was) (bits is); same_target; Number.equal was.unset is.unset ] in
      (now.block, start, size, Number.all [ earlier.alive; now.alive; Number.not_ is_same ])
    in
    if Number.is_false earlier.alive then found
    else List.rev_append (List.rev_map change (differing earlier now)) found
  in
  List.filter (fun (_, _, _, differs) -> not (Number.is_false differs)) (Blocks.fold of_block store.contents [])
