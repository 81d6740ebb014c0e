open Cil_types

let guesses : (string * Place.t option, ikind) Hashtbl.t = Per_load.table ()
let unfolded = Per_load.cell []
let written item = List.assq_opt item !unfolded

let guessed_kind = function
  | Some n when not (C_names.fits_int n) -> if Cil.fitsInInt IUInt n then IUInt else IULongLong
  | _ -> IInt

let typed_use value =
  C_syntax.cast
    (match guessed_kind value with IInt -> [ Tint ] | IUInt -> [ Tunsigned ] | _ -> [ Tunsigned; Tlong; Tlong ])

let spelt_out meaning items =
  let spell (base, distance) (name, (e : Cabs.expression), loc) =
    let value = match meaning name with C_names.Enumerator value -> value | Void_type | Other -> None in
    let like = { e with expr_loc = loc } in
    let step = C_syntax.number ~like (string_of_int distance) in
    Hashtbl.add guesses (name, Place.of_loc loc) (guessed_kind value);
    match (e.expr_node, base) with
    | NOTHING, None -> ((base, distance + 1), (name, step, loc))
    | NOTHING, Some from ->
      ((base, distance + 1), (name, C_syntax.(make ~like (BINARY (ADD, make ~like (VARIABLE from), step))), loc))
    | _ -> ((Some name, 1), (name, e, loc))
  in
  snd (List.fold_left_map spell (None, 0) items)

let is_like a b = Cil.isSigned a = Cil.isSigned b && Cil.bytesSizeOfInt a = Cil.bytesSizeOfInt b

(* A wrong guess also spoils the enumerators after it, which may count on from it. *)
let retype enum =
  let values = List.map (fun item -> Cil.constFoldToInt item.eival) enum.eitems in
  let retype_one spoilt item value =
    let kind = match value with Some n when C_names.fits_int n -> IInt | _ -> enum.ekind in
    let guessed = Hashtbl.find_all guesses (item.eiorig_name, Place.of_loc item.eiloc) in
    let is_right = Option.is_some value && List.for_all (is_like kind) guessed in
    let refusal : C_refusals.refusal = { loc = item.eiloc; text = item.eiorig_name; construct = Large_enumerator } in
    let spoilt = if is_right then spoilt else [ refusal ] in
    C_refusals.file ~declares:[ Name item.eiorig_name ] ~mentions:[] spoilt;
    (match item.eival.enode with Const _ -> () | _ -> unfolded := (item, item.eival) :: !unfolded);
    Option.iter (fun n -> item.eival <- Cil.kinteger64 ~loc:item.eiloc ~kind n) value;
    spoilt
  in
  ignore (List.fold_left2 retype_one [] enum.eitems values)

let uncast e =
  match e.enode with
  | CastE (typ, ({ enode = Const (CEnum item); _ } as inner)) when Cil_datatype.Typ.equal typ (Cil.typeOf item.eival)
    ->
    inner
  | _ -> e
