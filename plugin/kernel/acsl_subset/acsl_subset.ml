open Cil_types

let findings ?owner ~near faults =
  let finding (loc, { Acsl_wording.text; construct }) =
    let why, instead = Acsl_wording.explain construct in
    Finding.unsupported ?owner ~why ~instead (Place.first_known [ loc; near ]) text
  in
  List.map finding (Basics.unique_by (fun (loc, fault) -> (Place.of_loc loc, fault)) faults)

(* They guide Eva or WP, or become goals, or are high-level properties. *)
let known_extensions =
  [ "calls"; "unroll"; "unfold"; "slevel"; "widen_hints"; "split"; "dynamic_split"; "merge"; "subdivide" ]
  @ [ "eva_allocate"; "eva_domain_scope"; "array_partition"; "taint"; "taints"; "probe"; "strategy"; "proof" ]
  @ [ "meta"; "relational"; "typestate" ]

let extension e =
  if List.mem e.ext_name known_extensions then []
  else [ (e.ext_loc, { Acsl_wording.text = e.ext_name; construct = Extension e.ext_name }) ]

(* A caller reads a parameter in a postcondition as its argument. The kernel leaves [*&x] to mean its last value. *)
let last_values kf =
  let piece = Walk.all (List.map Walk.predicate (Funcs.postconditions kf)) in
  let is_entry = function BuiltinLabel (Pre | Old) -> true | _ -> false in
  let in_term t = match t.term_node with Tat (it, at) when is_entry at -> Some (Walk.term it) | _ -> None
  and in_formula p = match p.pred_content with Pat (it, at) when is_entry at -> Some (Walk.predicate it) | _ -> None in
  let old = List.filter_map in_term (Walk.terms piece) @ List.filter_map in_formula (Walk.predicates piece) in
  let old = Walk.terms (Walk.all old) in
  let fault t =
    match t.term_node with
    | TLval (TVar { lv_origin = Some v; _ }, _) | TAddrOf (TVar { lv_origin = Some v; _ }, _)
    | TStartOf (TVar { lv_origin = Some v; _ }, _)
      when v.vformal && (v.vaddrof || not (Stable_values.is_set_once kf v)) && not (List.memq t old) ->
      Some (t.term_loc, Acsl_wording.{ text = Show.term t; construct = Last_value })
    | _ -> None
  in
  List.filter_map fault (Walk.terms piece)

let in_contract kf =
  let extensions = List.concat_map (fun b -> b.b_extended) (Funcs.behaviors kf) in
  Acsl_sources.refused (Contract (Funcs.source_name kf))
  @ Acsl_terms.faults ~definition:false (Walk.contract kf)
  @ List.concat_map extension extensions @ last_values kf

(* WP proves a frame under the behaviors that it is given for, and relies on it under all. *)
let partial_frame kf loop =
  let frame a = match a.annot_content with AAssigns (names, Writes _) -> Some names | _ -> None in
  let frames = List.filter_map frame (Annotations.code_annot loop) and spec = Compat.written_spec kf in
  let is_framed name = List.exists (List.mem name) frames in
  if
    frames = [] || List.mem [] frames
    || List.exists (fun b -> b.b_assumes = [] && is_framed b.b_name) spec.spec_behavior
    || List.exists (fun names -> names <> [] && List.for_all is_framed names) spec.spec_complete_behaviors
  then []
  else [ (Stmts.loc loop, Acsl_wording.{ text = frame_for (List.concat frames); construct = Partial_frame }) ]

(* The analyses take a jump back to a loop's own label for one more turn. *)
let restarted loop =
  let is_jump stmt = match stmt.skind with Goto (target, _) -> !target == loop | _ -> false in
  let labels () = Walk.labels (Walk.all (List.map Walk.annotations (Stmts.in_turn loop))) in
  let is_entry = function BuiltinLabel LoopEntry -> true | _ -> false in
  if List.exists is_jump loop.preds && List.exists is_jump (Stmts.reachable [ loop ])
     && List.exists is_entry (labels ())
  then [ (Stmts.loc loop, Acsl_wording.{ text = "LoopEntry"; construct = Restarted_loop }) ]
  else []

let in_annotation (_, a) =
  match a.annot_content with
  | AExtended (_, _, e) -> if e.ext_has_status then [] else extension e
  | _ -> Acsl_terms.faults ~definition:false (Walk.annotation a)

let in_function kf =
  findings ~owner:kf ~near:(Funcs.loc kf)
    (in_contract kf
     @ Acsl_sources.refused (Body (Funcs.source_name kf))
     @ List.concat_map in_annotation (Funcs.code_annotations kf)
     @ List.concat_map (fun loop -> partial_frame kf loop @ restarted loop) (Stmts.loops kf))

let in_global ~used annotation =
  let near = Funcs.annotation_loc annotation in
  let terms ?(piece = Walk.global_annotations [ annotation ]) ~definition () =
    let merged name = (near, { Acsl_wording.text = name; construct = Two_meanings name }) in
    List.map merged (Option.to_list (Shared_logic.ambiguous_name annotation))
    @ Acsl_terms.faults ~definition piece
  in
  match annotation with
  | Dfun_or_pred (info, _) when List.memq info used ->
    let own_name = List.hd (List.rev (String.split_on_char ':' info.l_var_info.lv_name)) in
    findings ~near (Acsl_sources.refused (Definition own_name) @ terms ~definition:true ())
  (* A lemma that holds only as WP reads it is unproved; an axiom is assumed as it is read. *)
  | Dlemma (_, _, _, { tp_kind = Admit; _ }, _, _) -> findings ~near (terms ~definition:true ())
  | Dlemma (_, _, _, { tp_statement; _ }, _, _) ->
    let rec claim p = match p.pred_content with Pforall (_, body) -> claim body | _ -> p in
    findings ~near (terms ~piece:(Walk.predicate (claim tp_statement)) ~definition:false ())
  | Dextended (e, _, _) -> findings ~near (extension e)
  | _ when Acsl_compat.is_imported annotation -> findings ~near [ (near, { text = "import"; construct = Import }) ]
  | _ -> []

let around scope ~used =
  let in_scope = Kernel_function.Set.of_list scope in
  let is_outside kf = not (Kernel_function.Set.mem kf in_scope || Funcs.is_libc kf || Funcs.is_generated kf) in
  let callees = Basics.unique_by Kernel_function.get_id (List.concat_map Calls.callees scope) in
  let in_lemmas = List.filter (fun (loc, _) -> not (Place.in_libc loc)) (Acsl_sources.refused Lemma) in
  List.concat_map (fun kf -> findings ~near:(Funcs.loc kf) (in_contract kf)) (List.filter is_outside callees)
  @ List.concat_map (in_global ~used) (Funcs.user_annotations ())
  @ findings ~near:Compat.unknown_loc in_lemmas
