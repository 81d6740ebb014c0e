open Cil_types

let () =
  Syntax_compat.on_implicit_conversion Choices.note_conversion;
  Frontc.add_syntactic_transformation (fun file ->
      Libc_bodies.check file;
      let file = Libc_once.apply (Exclusion.apply (Acsl_sources.file file)) in
      C_limits.file file;
      C_survey.file file;
      C_order.file file;
      Private_types.note file;
      Measured_types.note file;
      Inner_pragmas.note file;
      Repeated_declarations.enclose (C_rewrite.file file));
  File.add_code_transformation_before_cleanup
    (File.register_code_transformation_category "ast-utils-subset")
    C_repairs.file

(* Whether a member or an element follows this member, in some type or variable. *)
let rec is_followed field =
  let ends typ = match Compat.shape typ with Comp comp -> comp.ckey = field.fcomp.ckey | _ -> false in
  let is_array_of typ = Layout.is_array typ && ends (Layout.element typ) in
  let in_global = function
    | GCompTag (comp, _) ->
      List.exists (fun f -> is_array_of f.ftype || (ends f.ftype && is_followed f)) (Layout.members comp)
    | GVar (v, _, _) | GVarDecl (v, _) -> is_array_of v.vtype
    | GFun (definition, _) -> List.exists (fun v -> is_array_of v.vtype) definition.slocals
    | _ -> false
  in
  (field.fcomp.cstruct && List.hd (List.rev (Layout.members field.fcomp)) != field)
  || List.exists in_global (Ast.get ()).globals

let refused_member field =
  let refused construct = Some { C_refusals.loc = field.floc; text = field.fname; construct } in
  match (field.fbitfield, Compat.shape field.ftype) with
  (* GCC computes in the width of such a member, and Clang in that of its type. *)
  | Some width, (Int kind | Enum { ekind = kind; _ })
    when width > Cil.bitsSizeOfInt IInt && width < Cil.bitsSizeOfInt kind ->
    refused Wide_bit_field
  | None, Array (_, Some length) when Build_traits.has No_zero_length_arrays && Cil.isZero (Cil.constFold true length)
    ->
    refused Zero_length_member
  | None, Array _ when Layout.size field.ftype = None && is_followed field -> refused Covered_member
  | _ -> None

let in_function kf =
  let members = Basics.unique_by (fun f -> (f.fcomp.ckey, f.fname)) (Walk.fields (Walk.body kf)) in
  let refusals = C_refusals.under [ Body (Funcs.source_name kf) ] @ List.filter_map refused_member members in
  List.map (C_refusals.finding ~owner:kf) (refusals @ Reentered_blocks.refusals kf) @ Long_double.findings kf

(* GCC lets a typedef lower an alignment, and Frama-C only raises it. *)
let lowered_alignment info =
  let asked = Compat.attribute_parameters "aligned" (Compat.type_attributes info.ttype) in
  let is_lower bytes = try bytes < Cil.bytesAlignOf info.ttype with Cil.SizeOfError _ -> false in
  let declaration = function GType (other, loc) when other == info -> Some loc | _ -> None in
  let refusal loc : C_refusals.refusal = { loc; text = info.torig_name; construct = Lowered_alignment } in
  if List.exists (fun bytes -> Option.fold ~none:true ~some:is_lower (Cil.intOfAttrparam bytes)) asked then
    Option.map refusal (List.find_map declaration (Ast.get ()).globals)
  else None

(* The typed program adds what only annotations mention. *)
let in_declarations functions =
  let uses = Uses.of_functions functions in
  let keys : C_refusals.key list =
    C_refusals.Whole_program
    :: List.concat_map (fun kf -> C_refusals.[ Name (Funcs.source_name kf); Body (Funcs.source_name kf) ]) functions
    @ List.map (fun v -> C_refusals.Name v.vorig_name) uses.variables
    @ List.map (fun t -> C_refusals.Typedef t.torig_name) uses.typedefs
    @ List.concat_map
      (fun e -> List.map (fun item -> C_refusals.Name item.eiorig_name) (Basics.take 1 e.eitems))
      uses.enums
    @ List.filter_map (fun c -> if c.corig_name = "" then None else Some (C_refusals.Tag c.corig_name)) uses.comps
  in
  List.map
    (fun refusal -> C_refusals.finding refusal)
    (C_refusals.behind keys
     @ List.filter_map lowered_alignment uses.typedefs
     @ Doubtful_layouts.refusals uses.comps @ Inner_pragmas.refusals functions @ Choices.refusals functions)
  @ if Build_traits.has_usual_floats () then [] else Float_evaluation.findings functions
