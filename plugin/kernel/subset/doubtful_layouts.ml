open Cil_types

let fields = Layout.members

(* Under [#pragma pack(n)], which gives each member an alignment, Frama-C raises that of the whole to n. *)
let is_overaligned comp =
  let alignment all = List.filter_map Compat.integer_parameter (Compat.attribute_parameters "aligned" all) in
  let members = List.map (fun field -> alignment field.fattr) (fields comp) in
  members <> [] && List.for_all (fun member -> member <> [] && member < alignment comp.cattr) members

let is_doubtful comp =
  let is_adjusted attributes =
    List.exists (fun name -> Compat.has_attribute name attributes) [ "packed"; "aligned" ]
  in
  let unnamed, named = List.partition (fun field -> field.fname = Cil.missingFieldName) (fields comp) in
  let alignment = List.fold_left (fun most field -> max most (Cil.bytesAlignOf field.ftype)) 1 in
  is_overaligned comp || List.length (Compat.attribute_parameters "aligned" comp.cattr) > 1
  || List.exists (fun field -> field.fbitfield <> None || Syntax_compat.has_alignas field) (fields comp)
     && (is_adjusted comp.cattr
         || List.exists (fun field -> is_adjusted field.fattr) (fields comp)
         || alignment unnamed > alignment named)

let rec held typ =
  match Compat.shape typ with
  | Comp comp -> comp :: List.concat_map (fun field -> held field.ftype) (fields comp)
  | Array (cell, _) -> held cell
  | Void | Int _ | Enum _ | Float _ | Ptr _ | Fun _ | Opaque -> []

let holds_one typ = List.exists is_doubtful (held typ)
let is_in_a_function loc = List.exists (fun kf -> Funcs.encloses kf loc) (Funcs.user_code ())

let refusal comp : C_refusals.refusal option =
  let names global =
    let holds typ loc = List.memq comp (held typ) && not (is_in_a_function loc) in
    match global with
    | GCompTag (outer, loc) -> outer.corig_name <> "" && holds (Machine_compat.of_composite outer) loc
    | GType (info, loc) -> holds info.ttype loc
    | _ -> false
  in
  if (not (is_doubtful comp)) || List.exists names (Ast.get ()).globals then None
  else Some { loc = (List.hd (fields comp)).floc; text = C_wording.members (fields comp); construct = Local_bit_fields }

(* Where nothing is aligned, GCC lets a bit-field straddle two units of its type, and Frama-C does not. *)
let unaligned comp : C_refusals.refusal option =
  match List.find_opt (fun field -> field.fbitfield <> None) (fields comp) with
  | Some { floc; forig_name; _ } when Cil.bytesAlignOf Compat.int_type = 1 ->
    Some { loc = floc; text = forig_name; construct = Avr_bit_field }
  | _ -> None

let refusals comps = List.filter_map refusal comps @ List.filter_map unaligned comps
