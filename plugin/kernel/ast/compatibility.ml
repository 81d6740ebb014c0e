open Cil_types

(* Those of an array are its elements' (C17 6.7.3p10). *)
let rec has_qualifier name typ =
  Compat.has_attribute name (Compat.type_attributes typ)
  || match Compat.shape typ with Array (cell, _) -> has_qualifier name cell | _ -> false

(* Pairs of structures that agree, or are taken to while their members are compared. *)
let agreeing = Per_load.table ()

let rec with_qualifiers a b =
  List.for_all (fun name -> has_qualifier name a = has_qualifier name b) [ "const"; "volatile" ] && same_shape a b

and same_shape a b =
  let pairwise test these those = List.compare_lengths these those <> 0 || List.for_all2 test these those in
  match (Compat.shape a, Compat.shape b) with
  | (Int a | Enum { ekind = a; _ }), (Int b | Enum { ekind = b; _ }) -> a = b
  | Float a, Float b -> a = b
  | Ptr a, Ptr b -> with_qualifiers a b
  | Array (a, _), Array (b, _) -> same_shape a b
  | Fun (a, these), Fun (b, those) -> same_shape a b && pairwise same_shape these those
  | Comp { ckey = a; cfields = Some these; _ }, Comp { ckey = b; cfields = Some those; _ } ->
    Hashtbl.mem agreeing (a, b)
    ||
    (Hashtbl.add agreeing (a, b) ();
     pairwise (fun f g -> f.forig_name = g.forig_name && with_qualifiers f.ftype g.ftype) these those)
  | Comp _, Comp _ | Void, Void | Opaque, Opaque -> true
  | _ -> false

let forget () = Hashtbl.reset agreeing

let holds a b =
  let answer = with_qualifiers a b in
  if not answer then forget ();
  answer
