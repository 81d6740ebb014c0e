open Cil_types
open Logic_const

let target t = Option.bind (Void_flow.c_type t.term_type) Layout.target

(* The type at which the block is used. *)
let rec cell_type owner pointer =
  match (target pointer, Compat.cast_operand pointer) with
  | Some typ, _ when not (Layout.is_void typ) -> typ
  | _, Some inner when Option.is_some (target inner) -> cell_type owner inner
  | _ -> Option.value (Void_flow.sole_use (Void_flow.of_term owner pointer)) ~default:(Layout.integer IChar)

let arithmetic op a b = term (TBinOp (op, a, b)) Linteger

let valid_cells label first cell ~bytes =
  match Cil.bytesSizeOf cell with
  | exception Cil.SizeOfError _ -> ptrue
  | 0 -> ptrue
  | size ->
    let last = arithmetic MinusA (arithmetic Div bytes (tinteger size)) (tinteger 1) in
    let first = Blocks.as_pointer_to cell first in
    pvalid
      (label, term (TBinOp (PlusPI, first, trange (Some (tinteger 0), Some last))) (make_set_type first.term_type))

let flexible_member typ =
  match Compat.shape typ with
  | Comp { cstruct = true; cfields = Some fields; _ } -> (
      match List.rev_map (fun f -> (f, Compat.shape f.ftype)) fields with
      | (f, Array (cell, length)) :: _ when Option.fold ~none:true ~some:Cil.isZero length -> Some (f, cell)
      | _ -> None)
  | _ -> None

(* WP counts a block in cells, not bytes: a flexible member's cells are not those of further structures. *)
let room label pointer typ ~bytes =
  let pointer = Blocks.as_pointer_to typ pointer in
  match flexible_member typ with
  | None -> valid_cells label pointer typ ~bytes
  | Some (f, cell) ->
    let head = tinteger (Cil.bytesSizeOf typ) and start = fst (Cil.bitsOffset typ (Field (f, NoOffset))) / 8 in
    let first = term (TStartOf (TMem pointer, TField (f, TNoOffset))) (Ctype (Compat.pointer_to cell)) in
    pimplies
      ( prel (Rle, head, bytes),
        pand
          (pvalid (label, pointer), valid_cells label first cell ~bytes:(arithmetic MinusA bytes (tinteger start)))
      )

let rec is_stream pointer =
  match Compat.cast_operand pointer with
  | Some inner -> is_stream inner
  | None -> Option.fold ~none:false ~some:Streams.is_stream (Void_flow.c_type pointer.term_type)

(* Of a [FILE *], this says only that [fclose] may end it. *)
let freeable label pointer =
  let b = Blocks.base pointer in
  pands
    [
      Blocks.is_block b;
      Blocks.is_alive label b;
      (if is_stream pointer then ptrue else Blocks.is_from_malloc b);
      prel (Req, pointer, term (Tbase_addr (label, pointer)) pointer.term_type);
    ]

let rewriter ~heap_changes ~owner =
  let meaning p =
    match p.pred_content with
    | (Pvalid (label, set) | Pvalid_read (label, set) | Pobject_pointer (label, set)) when heap_changes ->
      pand (p, Pointer_sets.every set (Blocks.is_alive label))
    (* Ours have no place, and also speak of cells that no block holds. *)
    | Pinitialized (label, set) when heap_changes && Place.is_known p.pred_loc && not (Place.in_libc p.pred_loc) ->
      pand (p, Pointer_sets.every set (Blocks.is_alive label))
    | Pfreeable (label, pointer) -> freeable label pointer
    | Pallocable (label, pointer) -> pnot (Blocks.is_alive label (Blocks.base pointer))
    | Pfresh (before, after, pointer, bytes) ->
      let b = Blocks.base pointer and bytes = Logic_utils.numeric_coerce Linteger bytes in
      pands
        [
          Blocks.is_born_since before b;
          freeable after pointer;
          prel (Req, Blocks.size b, bytes);
          room after pointer (cell_type owner pointer) ~bytes;
        ]
    | _ -> p
  in
  let length t =
    match t.term_node with
    | Tblock_length (label, pointer) when heap_changes -> Blocks.while_alive label (Blocks.base pointer) t
    | _ -> t
  in
  Walk.bottom_up ~term:length ~predicate:meaning ()
