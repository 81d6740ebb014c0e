type refusal = { loc : Cil_types.location; text : string; construct : C_wording.construct }
type key = Name of string | Typedef of string | Tag of string | Body of string | Whole_program
type piece = { mentions : key list; refusals : refusal list }

let pieces : (key, piece) Hashtbl.t = Per_load.table ()

let file ~declares ~mentions refusals =
  if mentions <> [] || refusals != [] then List.iter (fun key -> Hashtbl.add pieces key { mentions; refusals }) declares

let of_name loc name construct = file ~declares:[ Name name ] ~mentions:[] [ { loc; text = name; construct } ]

(* A header is read once for each file that includes it. *)
let under keys =
  let all = List.concat_map (fun p -> p.refusals) (List.concat_map (Hashtbl.find_all pieces) keys) in
  Basics.unique_by (fun r -> (Place.of_loc r.loc, r.text, C_wording.explain r.text r.construct)) all

let behind keys =
  let next key = List.concat_map (fun piece -> piece.mentions) (Hashtbl.find_all pieces key) in
  let reached = Basics.reachable ~key:Fun.id ~next keys in
  under (List.filter (function Body _ -> false | _ -> true) reached)

let finding ?owner { loc; text; construct } =
  let { C_wording.why; instead } = C_wording.explain text construct in
  Finding.unsupported ?owner ~subject:text ~why ~instead loc (C_wording.shortened text)

let of_function kf loc text construct =
  let { C_wording.why; instead } = C_wording.explain text construct in
  Finding.unsupported ~owner:kf ~subject:(Fingerprint.own kf) ~why ~instead loc text
