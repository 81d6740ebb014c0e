open Cil_types

let fields comp = List.map (fun f -> f.ftype) (Option.value comp.cfields ~default:[])

(* Types that WP's typed model, or C, lets name the same cell share a key. *)
let rec key typ =
  match Compat.shape typ with
  | Int kind -> "int" ^ string_of_int (Cil.bitsSizeOfInt kind)
  | Enum e -> "int" ^ string_of_int (Cil.bitsSizeOfInt e.ekind)
  | Float _ -> "float"
  | Ptr _ -> "pointer"
  | Array (cell, _) -> key cell
  | Comp comp -> "comp" ^ string_of_int comp.ckey
  | Void | Fun _ | Opaque -> "none"

let rec parts typ =
  key typ
  ::
  (match Compat.shape typ with
   | Array (cell, _) -> parts cell
   | Comp comp -> List.concat_map parts (fields comp)
   | _ -> [])

(* The types that the function, its annotations and the contracts and logic it
   uses access through a pointer. *)
let pointed_types kf =
  let found = Hashtbl.create 8 in
  let note pointer =
    match Compat.shape pointer with Ptr target -> Hashtbl.replace found (key target) () | _ -> ()
  in
  let rec note_logic = function
    | Ctype typ -> note typ
    | Ltype (_, arguments) -> List.iter note_logic arguments
    | _ -> ()
  in
  let in_term t =
    match t.term_node with
    | TLval (TMem address, _) -> note_logic address.term_type
    | Tapp (_, _ :: _, args) -> List.iter (fun a -> note_logic a.term_type) args
    | _ -> ()
  in
  let everything = Uses.with_logic kf in
  List.iter (function Mem address, _ -> note (Cil.typeOf address) | Var _, _ -> ()) (Walk.lvalues everything);
  List.iter in_term (Walk.terms everything);
  found

let exposed_globals kf =
  let reachable v =
    (v.vstorage <> Static || v.vaddrof) && not (v.vghost || Compat.is_const v.vtype || Place.in_libc v.vdecl)
  in
  let out_of_memory v = match Wp.RefUsage.get ~kf v with ByAddr | NoAccess -> false | _ -> true in
  match List.filter (fun v -> reachable v && out_of_memory v) (Uses.of_functions [ kf ]).variables with
  | [] -> []
  | candidates ->
    let pointed = pointed_types kf in
    List.filter (fun v -> List.exists (Hashtbl.mem pointed) (parts v.vtype)) candidates

let keep_in_memory globals =
  Wp.Wp_parameters.InHeap.set (Datatype.String.Set.of_list (List.map (fun v -> v.vname) globals))
