open Cil_types

let name = Kernel_function.get_name
let source_name kf = (Kernel_function.get_vi kf).vorig_name
let loc kf = match kf.fundec with Definition (_, loc) -> loc | Declaration (_, v, _, _) -> v.vdecl
let is_user_code kf = Kernel_function.is_definition kf && not (Place.in_libc (loc kf))

let is_exposed kf =
  let v = Kernel_function.get_vi kf in
  (v.vstorage <> Static || v.vaddrof) && not v.vghost

let user_code () =
  let defined = function
    | GFun (definition, loc) when not (Place.in_libc loc) -> Some (Globals.Functions.get definition.svar)
    | _ -> None
  in
  List.filter_map defined (Ast.get ()).globals

let find_opt wanted = try Some (Globals.Functions.find_by_name wanted) with Not_found -> None

let find wanted =
  match find_opt wanted with Some kf -> kf | None -> Unknown_names.no_function wanted (List.map name (user_code ()))

let statement clause = clause.ip_content.tp_statement
let behaviors kf = (Compat.written_spec kf).spec_behavior
let on_return b = List.filter_map (fun (kind, p) -> if kind = Normal then Some p else None) b.b_post_cond
let postconditions kf = List.concat_map (fun b -> List.map (fun (_, p) -> statement p) b.b_post_cond) (behaviors kf)

let predicates spec =
  let of_behavior b = b.b_assumes @ b.b_requires @ List.map snd b.b_post_cond in
  List.map (fun p -> p.ip_content) (List.concat_map of_behavior spec.spec_behavior)

let clause_locs spec =
  let assigned b =
    match b.b_assigns with Writes froms -> List.map (fun (t, _) -> t.it_content.term_loc) froms | WritesAny -> []
  in
  List.map (fun p -> p.tp_statement.pred_loc) (predicates spec) @ List.concat_map assigned spec.spec_behavior

let is_libc kf =
  let v = Kernel_function.get_vi kf in
  let locs = List.filter Place.is_known (clause_locs (Compat.written_spec kf)) in
  let from_libc = Place.in_libc v.vdecl || List.exists Place.in_libc locs || not (Place.is_known v.vdecl) in
  (* The contract of a variadic call is generated at the place of the call. *)
  let specialised =
    (Place.in_libc v.vdecl && v.vname <> v.vorig_name)
    || (Place.in_libc v.vdecl && Compat.has_attribute "fc_stdlib_generated" v.vattr)
  in
  (not (is_user_code kf)) && from_libc && (specialised || List.for_all Place.in_libc locs)

let generated = ref Kernel_function.Set.empty
let mark_generated kf = generated := Kernel_function.Set.add kf !generated
let is_generated kf = Kernel_function.Set.mem kf !generated
let generated_variables = ref []
let mark_generated_variable v = generated_variables := v :: !generated_variables
let is_generated_variable v = List.memq v !generated_variables

let is_declared_noreturn kf =
  let v = Kernel_function.get_vi kf in
  List.exists (Compat.has_attribute "noreturn") [ v.vattr; Compat.type_attributes v.vtype ]

let never_returns kf =
  let promises_false (kind, p) =
    kind = Normal && p.ip_content.tp_kind <> Check && p.ip_content.tp_statement.pred_content = Pfalse
  in
  let always b = b.b_assumes = [] && List.exists promises_false b.b_post_cond in
  is_declared_noreturn kf || List.exists always (Compat.written_spec kf).spec_behavior

let statements kf = if Kernel_function.is_definition kf then (Kernel_function.get_definition kf).sallstmts else []

(* Of its head, statements and locals. *)
let lines_in file kf =
  let locals = if Kernel_function.is_definition kf then Kernel_function.get_locals kf else [] in
  let places = (loc kf :: List.map Stmts.loc (statements kf)) @ List.map (fun v -> v.vdecl) locals in
  List.map Compat.line_of_loc (List.filter (fun it -> Place.is_known it && Compat.file_of_loc it = file) places)

let last_line kf = List.fold_left max 0 (lines_in (Compat.file_of_loc (loc kf)) kf)

let has_assigns kf =
  let spec = Compat.written_spec kf in
  let assigns b = b.b_assigns <> WritesAny in
  let named wanted = List.exists (fun b -> b.b_name = wanted && assigns b) spec.spec_behavior in
  List.exists (fun b -> b.b_assumes = [] && assigns b) spec.spec_behavior
  || List.exists (List.for_all named) spec.spec_complete_behaviors

let code_annotations kf =
  let by_age a b = compare a.annot_id b.annot_id in
  let of_stmt stmt = List.map (fun a -> (stmt, a)) (List.sort by_age (Annotations.code_annot stmt)) in
  List.concat_map of_stmt (statements kf)

let annotation_loc = Cil_datatype.Global_annotation.loc

let user_annotations () =
  let rec opened annotation = annotation :: List.concat_map opened (Compat.nested_annotations annotation) in
  let of_global = function GAnnot (annotation, _) -> opened annotation | _ -> [] in
  List.filter (fun a -> not (Place.in_libc (annotation_loc a))) (List.concat_map of_global (Ast.get ()).globals)

let user_definitions () = List.filter_map (function Dfun_or_pred (it, _) -> Some it | _ -> None) (user_annotations ())

(* A part of a body may come from another file, by [#include] or [#line]. *)
let encloses kf place =
  let line = Compat.line_of_loc place and lines = lines_in (Compat.file_of_loc place) kf in
  if Compat.file_of_loc (loc kf) <> Compat.file_of_loc place then lines <> []
  else List.exists (( >= ) line) lines && List.exists (( <= ) line) lines

let preconditions ?(only_assumed = false) kf =
  let required b p =
    if b.b_assumes = [] then statement p
    else Logic_const.pimplies (Logic_const.pands (List.map statement b.b_assumes), statement p)
  in
  let counts p = not (only_assumed && p.ip_content.tp_kind = Check) in
  List.concat_map (fun b -> List.map (required b) (List.filter counts b.b_requires)) (behaviors kf)

let is_result v = v.vname = "__retres"

let untyped_formals = function
  | "memcpy" | "memmove" -> [ "dest"; "src" ]
  | "memset" | "fread" -> [ "dest" ]
  | "memcmp" -> [ "s1"; "s2" ]
  | "memchr" | "fwrite" -> [ "src" ]
  | _ -> []
