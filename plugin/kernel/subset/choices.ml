open Cil_types

let converted = Hashtbl.create 256
let note e = Hashtbl.replace converted e.eid ()
let forget () = Hashtbl.reset converted
let as_written e = match e.enode with CastE (_, inner) when Hashtbl.mem converted inner.eid -> inner | _ -> e

let is_number e = match Compat.shape (Cil.typeOf e) with Int _ | Enum _ | Float _ -> true | _ -> false

let changes ~common ~target arm =
  let is_small = Option.fold ~none:false ~some:(fun n -> Z.(leq zero n && lt n (of_int 65536))) in
  match (Compat.shape (Cil.typeOf arm), Compat.shape common) with
  | Float _, _ -> false
  | _ when is_small (Cil.constFoldToInt arm) || Layout.same common target -> false
  | (Int own | Enum { ekind = own; _ }), Int kind ->
    Cil.isSigned own && (not (Cil.isSigned kind))
    && (Scalars.holds_float target || Layout.size target > Layout.size common)
  | _ -> true

let repair definition =
  (* The assignments of both arms have the place of the choice. *)
  let arms = Hashtbl.create 16 and key lval loc = (Compat.offset_of_loc loc, Show.lval lval) in
  let arm stmt =
    match stmt.skind with
    | Instr (Set (lval, e, loc)) when is_number (as_written e) -> Some (stmt, lval, as_written e, loc)
    | _ -> None
  in
  let all = List.filter_map arm (Walk.statements (Walk.all (List.map Walk.stmt definition.sbody.bstmts))) in
  List.iter (fun (_, lval, e, loc) -> Hashtbl.add arms (key lval loc) (Cil.typeOf e)) all;
  let convert (stmt, lval, e, loc) =
    let types = Hashtbl.find_all arms (key lval loc) and target = Cil.typeOfLval lval in
    let common = List.fold_left Cil.arithmeticConversion (Cil.typeOf e) types in
    if List.length types > 1 && changes ~common ~target e then
      stmt.skind <- Instr (Set (lval, Cil.mkCast ~newt:target (Cil.mkCast ~newt:common e), loc))
  in
  List.iter convert all
