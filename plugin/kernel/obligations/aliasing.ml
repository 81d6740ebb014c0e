open Cil_types

let rec is_ghost typ =
  Compat.has_attribute "ghost" (Compat.type_attributes typ)
  || match Compat.shape typ with Array (cell, _) -> is_ghost cell | _ -> false

(* The types behind every pointer that the function, its annotations and the contracts and logic that it uses compute,
   whether or not they are seen to access it: the library reads and writes through [void *]. *)
let pointed_types kf =
  let found = Hashtbl.create 8 in
  let note cell = Hashtbl.replace found (is_ghost cell, Layout.kind cell) () in
  let rec note_logic = function
    | Ctype typ -> Option.iter note (Layout.target typ)
    | Ltype (_, arguments) -> List.iter note_logic arguments
    | _ -> ()
  in
  let in_term t =
    match t.term_node with
    | TLval (TMem address, _) -> List.iter note_logic [ address.term_type; t.term_type ]
    | TLval _ -> note_logic t.term_type
    | Tapp (_, _ :: _, args) -> List.iter (fun a -> note_logic a.term_type) args
    | _ -> ()
  in
  let in_exp e =
    match e.enode with
    | Lval _ when Layout.is_pointer (Cil.typeOf e) ->
      List.iter note (Option.to_list (Layout.target (Cil.typeOf e)) @ Option.to_list (Model_extensions.pointee e))
    | _ -> ()
  in
  let everything = Uses.with_logic kf in
  List.iter
    (function Mem address, _ -> note_logic (Ctype (Cil.typeOf address)) | Var _, _ -> ())
    (Walk.lvalues everything);
  List.iter in_exp (Walk.evaluated everything);
  List.iter in_term (Walk.terms everything);
  found

(* The variables that the function's code and formulas name. Whoever calls libc must list errno in a frame. *)
let named_by kf =
  let annotation (_, a) = match a.annot_content with AAssert (_, p) | AInvariant (_, _, p) -> Some p | _ -> None in
  let formulas = Funcs.predicates (Compat.written_spec kf) @ List.filter_map annotation (Funcs.code_annotations kf) in
  let variable t = match t.term_node with TLval (TVar v, _) -> v.lv_origin | _ -> None in
  (if Kernel_function.is_definition kf then Walk.variables (Walk.body kf) else [])
  @ List.filter_map variable (Walk.terms (Walk.all (List.map (fun p -> Walk.predicate p.tp_statement) formulas)))

(* A constant never changes, so to read it through a pointer tells WP less than is true, and nothing false. *)
let exposed_globals kf =
  let named = lazy (named_by kf) in
  let reachable v =
    (v.vstorage <> Static || v.vaddrof)
    && (not (Compat.is_const v.vtype || Funcs.is_generated_variable v))
    && (v.vaddrof || (not (Place.in_libc v.vdecl)) || List.memq v (Lazy.force named))
  in
  let out_of_memory v = match Wp.RefUsage.get ~kf v with ByAddr | NoAccess -> false | _ -> true in
  match List.filter (fun v -> reachable v && out_of_memory v) (Uses.of_functions [ kf ]).variables with
  | [] -> []
  | candidates ->
    let pointed = pointed_types kf in
    List.filter
      (fun v -> List.exists (fun part -> Hashtbl.mem pointed (v.vghost, part)) (Layout.kinds_in v.vtype))
      candidates

let keep_in_memory globals = List.iter (fun v -> Wp.Wp_parameters.InHeap.add v.vname) globals
