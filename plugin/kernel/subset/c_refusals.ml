type refusal = { loc : Cil_types.location; text : string; what : string; instead : string }
type key = Name of string | Typedef of string | Tag of string | Body of string
type piece = { id : int; mentions : key list; refusals : refusal list }

let pieces : (key, piece) Hashtbl.t = Hashtbl.create 256
let count = ref 0
let forget () = Hashtbl.reset pieces

let file ~declares ~mentions refusals =
  incr count;
  let piece = { id = !count; mentions; refusals } in
  if mentions <> [] || List.length refusals > 0 then List.iter (fun key -> Hashtbl.add pieces key piece) declares

(* A header is read once for each file that includes it. *)
let distinct = Basics.unique_by (fun r -> (Place.of_loc r.loc, r.text, r.what))
let under keys = distinct (List.concat_map (fun p -> p.refusals) (List.concat_map (Hashtbl.find_all pieces) keys))

let behind keys =
  let seen_keys = Hashtbl.create 64 and seen_pieces = Hashtbl.create 64 and found = ref [] in
  let is_new seen item =
    (not (Hashtbl.mem seen item))
    &&
    (Hashtbl.add seen item ();
     true)
  in
  let rec follow key =
    let enter piece =
      if is_new seen_pieces piece.id then (
        (match key with Body _ -> () | Name _ | Typedef _ | Tag _ -> found := List.rev_append piece.refusals !found);
        List.iter follow piece.mentions)
    in
    if is_new seen_keys key then List.iter enter (Hashtbl.find_all pieces key)
  in
  List.iter follow keys;
  distinct (List.rev !found)

let finding ?owner { loc; text; what; instead } =
  let short = if String.length text > 120 then String.sub text 0 117 ^ "..." else text in
  Finding.unsupported ?owner ~subject:text ~why:(what ^ " is not modelled") ~instead loc short
