open Cil_types

let exact = Z.shift_left Z.one 53

let integer_kind t =
  match Logic_const.unroll_ltdef t.term_type with
  | Ctype typ -> ( match Compat.shape typ with Int kind | Enum { ekind = kind; _ } -> Some kind | _ -> None)
  | _ -> None

(* A bound on the absolute value of an integer. *)
let rec magnitude ~is_small t =
  let bound = magnitude ~is_small in
  let both combine a b = Option.bind (bound a) (fun a -> Option.map (combine a) (bound b)) in
  let of_type = Option.map (fun kind -> Z.shift_left Z.one (Cil.bitsSizeOfInt kind)) (integer_kind t) in
  match (t.term_node, Compat.cast_operand t) with
  | TConst (Integer (n, _)), _ -> Some (Z.abs n)
  | Tat ({ term_node = TLval (TVar { lv_origin = Some v; _ }, TNoOffset); _ }, BuiltinLabel (Old | Pre)), _
    when is_small v ->
    Option.map (Z.min exact) of_type
  | _ when Option.is_some of_type -> of_type
  | (Tat (a, _) | TUnOp (Neg, a) | TBinOp ((Div | Mod), a, _)), _ | _, Some a -> bound a
  | TBinOp ((PlusA | MinusA), a, b), _ -> both Z.add a b
  | TBinOp (Mult, a, b), _ -> both Z.mul a b
  | _ -> None

let is_rounded ~is_small t =
  let is_double =
    match t.term_type with
    | Ctype typ -> ( match Compat.shape typ with Float FDouble -> true | _ -> false)
    | _ -> false
  in
  match Compat.cast_operand t with
  | Some { term_node = TConst (Integer (n, _)); _ } when Z.numbits n - Z.trailing_zeros n <= 53 -> false
  | Some operand when Acsl_terms.is_real t && not (is_double || Acsl_terms.is_real operand) ->
    Option.fold ~none:true ~some:(fun most -> Z.gt most exact) (magnitude ~is_small operand)
  | _ -> false

let may_round ~is_small kf =
  let on_entry b = List.map (fun p -> Walk.predicate p.ip_content.tp_statement) (b.b_requires @ b.b_assumes) in
  let preconditions = Walk.terms (Walk.all (List.concat_map on_entry (Compat.written_spec kf).spec_behavior)) in
  (* Eva writes its alarms, and does not evaluate them. *)
  let alarm (_, a) visitor = if Option.is_some (Alarms.find a) then ignore (Cil.visitCilCodeAnnotation visitor a) in
  let in_alarms = lazy (Walk.terms (Walk.all (List.map alarm (Funcs.code_annotations kf)))) in
  let counts t =
    (* The values on entry are those that Eva's reading of the preconditions left. *)
    let is_small v =
      List.memq v (Kernel_function.get_formals kf) && (not (List.memq t preconditions)) && is_small v
    in
    is_rounded ~is_small t && not (List.memq t (Lazy.force in_alarms))
  in
  List.exists counts (Walk.terms (Uses.with_logic kf))
