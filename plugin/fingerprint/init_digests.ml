open Cil_types

let describe kf =
  let { Init_summary.writes; _ } = Init_calls.summary kf in
  let written = List.fold_left (Fun.flip Parts.Known.add) Parts.Known.empty writes in
  let rec scalars lval part =
    match Compat.shape (Cil.typeOfLval lval) with
    | Comp ({ cstruct = true; _ } as comp) ->
      let member f = scalars (Cil.addOffsetLval (Field (f, NoOffset)) lval) (Parts.within (Member f) part) in
      List.concat_map member (Parts.members comp)
    | (Int _ | Enum _ | Float _ | Ptr _) when Parts.Known.covers written part -> [ "writes " ^ Show.lval lval ]
    | _ -> []
  in
  let of_pointer (v, _) = scalars (Mem (Cil.evar v), NoOffset) (Parts.within (At 0) (Parts.all_of (Pointee v))) in
  match writes with [] -> [] | _ -> List.concat_map of_pointer (Init_summary.pointers kf)

let digest kf =
  let { Init_summary.reads; reads_loaded; writes; keeps; points_to; result } = Init_calls.summary kf in
  let steps path =
    String.concat "." (List.map (function Parts.Member f -> f.fname | At i -> string_of_int i) path)
  in
  let part { Parts.root; path; exact } = Printf.sprintf "%s:%s:%b" (Parts.root_name root) (steps path) exact in
  let lists =
    reads_loaded
    :: List.map (fun p -> "=" ^ steps p) result
    :: List.map (List.map part) [ reads; writes; keeps; points_to ]
  in
  String.concat ";" (Funcs.name kf :: List.map (fun items -> String.concat "," (List.sort compare items)) lists)
