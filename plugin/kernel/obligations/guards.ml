open Cil_types

let emitter = Emitter.create "ast-utils guards" [ Emitter.Alarm; Emitter.Code_annot ] ~correctness:[] ~tuning:[]

(* The least integer modulo -1 traps as their quotient does, and Frama-C 25 has no guard for it.
   Where signed overflow wraps, the quotient still traps and has none either. *)
let guard_remainders kf stmt =
  let is_guarded quotient annotation =
    match Alarms.find annotation with
    | Some (Alarms.Overflow (_, e, _, _)) -> Show.exp e = Show.exp quotient
    | _ -> false
  in
  let may_be n e = Option.fold ~none:true ~some:(Z.equal n) (Cil.constFoldToInt e) in
  let guard e =
    match (e.enode, Compat.shape (Cil.typeOf e)) with
    | BinOp (((Mod | Div) as op), a, b, typ), Int kind
      when Cil.isSigned kind && (op = Mod || not (Kernel.SignedOverflow.get ())) ->
      let quotient = Cil.new_exp ~loc:e.eloc (BinOp (Div, a, b, typ))
      and most = Cil.max_signed_number (Cil.bitsSizeOfInt kind) in
      if
        may_be Z.minus_one b
        && may_be (Z.lognot most) a
        && not (List.exists (is_guarded quotient) (Annotations.code_annot stmt))
      then ignore (Alarms.register emitter ~kf (Kstmt stmt) (Alarms.Overflow (Signed, quotient, most, Upper_bound)))
    | _ -> ()
  in
  List.iter guard (Stmts.evaluated stmt)

(* Frama-C guards a float's conversion only where the integer type is spelled out: not [uint8_t], nor an enumeration. *)
let guard_conversions kf stmt =
  let guard operand kind typ =
    let least, most = Scalars.limits kind ~width:(Cil.bitsSizeOfBitfield typ) in
    let register (limit, side) = Alarms.register emitter ~kf (Kstmt stmt) (Float_to_int (operand, limit, side)) in
    ignore (List.map register [ (most, Alarms.Upper_bound); (least, Lower_bound) ])
  in
  let of_cast e =
    match e.enode with
    | CastE (typ, operand) -> (
        match (Compat.shape (Cil.typeOf operand), Compat.shape typ) with
        | Float _, Enum { ekind; _ } -> guard operand ekind typ
        | Float _, Int kind when kind <> IBool && Option.is_some (Compat.typedef_of typ) -> guard operand kind typ
        | _ -> ())
    | _ -> ()
  in
  List.iter of_cast (Stmts.evaluated stmt)

(* Frama-C guards no subscript in an address. Only the last may be one past its array (C17 6.5.6p8). In a whole
   variable, the validity of the later access says as much. *)
let inner_subscripts e =
  let rec along lval =
    match Cil.removeOffsetLval lval with
    | _, NoOffset -> []
    | (Var _, NoOffset), _ -> []
    | array, Index (i, _) when Option.is_some (Layout.size (Cil.typeOfLval array)) -> (
        match Compat.shape (Cil.typeOfLval array) with
        | Array (_, Some length) -> (
            match (Cil.constFoldToInt i, Cil.constFoldToInt length) with
            | Some i, Some length when Z.sign i >= 0 && Z.lt i length -> along array
            | _ -> along array @ [ (i, length) ])
        | _ -> along array)
    | outer, _ -> along outer
  in
  match e.enode with StartOf lval -> along lval | AddrOf lval -> along (fst (Cil.removeOffsetLval lval)) | _ -> []

let guard_subscript kf stmt (i, length) =
  let register bound = ignore (Alarms.register emitter ~kf (Kstmt stmt) (Index_out_of_bound (i, bound))) in
  List.iter register [ None; Some length ]

(* Nor does it guard a subscript of an array with no length. *)
let guard_flexible kf stmt =
  let rec along lval =
    match Cil.removeOffsetLval lval with
    | _, NoOffset -> ()
    | array, Index (i, _) when Layout.size (Cil.typeOfLval array) = None ->
      if Option.fold ~none:true ~some:(Z.gt Z.zero) (Cil.constFoldToInt i) then
        ignore (Alarms.register emitter ~kf (Kstmt stmt) (Index_out_of_bound (i, None)));
      along array
    | outer, _ -> along outer
  in
  List.iter along (Stmts.loaded stmt @ List.map fst (Calls.stores stmt))

let guard_addresses kf stmt =
  List.iter (guard_subscript kf stmt) (List.concat_map inner_subscripts (Stmts.evaluated stmt))

(* An initialiser is constant, so its subscripts need no prover. *)
let findings functions =
  let is_shifted_part e =
    let start = Layout.origin e in
    start != Cil.stripCasts e
    && match start.enode with AddrOf (_, offset) | StartOf (_, offset) -> offset != NoOffset | _ -> false
  in
  let may_leave e =
    match e.enode with
    | (AddrOf (Mem inner, _) | StartOf (Mem inner, _)) when is_shifted_part inner -> true
    | _ -> inner_subscripts e != []
  in
  let refusal e =
    Finding.unsupported ~why:"this address may be taken through a cell that lies outside its array"
      ~instead:"Write it with subscripts that are inside their arrays." e.eloc (Show.exp e)
  in
  let initialisers = Walk.all (List.map Uses.initialiser (Uses.of_functions functions).variables) in
  List.map refusal (List.filter may_leave (Walk.evaluated initialisers))

(* In Frama-C 25, no analysis can evaluate a guard that quotes a string literal. Its subscript is bounded instead. *)
let bound_literals kf stmt =
  let subscript : Alarms.alarm -> _ = function
    | Memory_access ((Mem e, NoOffset), For_reading) | Uninitialized (Mem e, NoOffset) -> (
        let start, i =
          match e.enode with BinOp (PlusPI, start, i, _) -> (start, i) | _ -> (e, Cil.zero ~loc:e.eloc)
        in
        match (start.enode, Compat.literal_text start) with
        | Const _, Some text -> Some (i, Cil.integer ~loc:e.eloc (String.length text + 1))
        | _ -> None)
    | _ -> None
  in
  let quoting (annotation, by) = Option.map (fun it -> (by, it)) (Option.bind (Alarms.find annotation) subscript) in
  let replace (by, bound) =
    Alarms.remove ~filter:(fun alarm -> Option.is_some (subscript alarm)) ~kinstr:(Kstmt stmt) by;
    guard_subscript kf stmt bound
  in
  List.iter replace (List.filter_map quoting (Annotations.code_annot_emitter stmt))

let add_with flags kf =
  RteGen.Visit.annotate ~flags kf;
  List.iter
    (fun guard -> List.iter (guard kf) (Funcs.statements kf))
    [ guard_remainders; guard_conversions; guard_flexible; guard_addresses; bound_literals ]

let add kf = add_with (Compat.guard_flags ()) kf
