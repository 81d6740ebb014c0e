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
  | TLval (host, TNoOffset), _ when is_small host -> Option.map (Z.min exact) of_type
  | Tat (a, _), _ -> bound a
  | _ when Option.is_some of_type -> of_type
  | (TUnOp (Neg, a) | TBinOp ((Div | Mod), a, _)), _ | _, Some a -> bound a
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

(* A variable whose address is not taken gets its values on entry and from the function's own instructions. *)
let stays_small kf v =
  let small = Cvalue.V.inject_ival (Ival.inject_range (Some (Z.neg exact)) (Some exact)) in
  let holds point = Cvalue.V.is_included Eva.Results.(as_cvalue (eval_var v point)) small in
  let keeps stmt =
    match stmt.skind with Instr _ when Eva.Results.is_reachable stmt -> holds (Eva.Results.after stmt) | _ -> true
  in
  List.memq v (Kernel_function.get_formals kf @ Kernel_function.get_locals kf)
  && (not v.vaddrof)
  && ((not v.vformal) || holds (Eva.Results.at_start_of kf))
  && List.for_all keeps (Funcs.statements kf)

let may_round kf =
  let contract = Walk.contract
  and alarm (_, a) = if Option.is_some (Alarms.find a) then Walk.annotation a else ignore in
  let on_entry b = List.map (fun p -> Walk.predicate p.ip_content.tp_statement) (b.b_requires @ b.b_assumes) in
  let counts t =
    let is_in pieces = List.memq t (Walk.terms (Walk.all pieces)) in
    let is_small = function
      | TVar { lv_origin = Some v; _ } -> stays_small kf v
      | TResult _ -> (
          match (Kernel_function.find_return kf).skind with
          | Return (Some { enode = Lval (Var v, NoOffset); _ }, _) -> is_in [ contract kf ] && stays_small kf v
          | _ -> false)
      | TVar _ | TMem _ -> false
    in
    (* Eva writes its alarms, and does not evaluate them. A callee that it entered is asked about by itself. *)
    let is_followed f = f != kf && Funcs.is_user_code f && Eva_members.is_entered f in
    let callees = List.filter is_followed (Calls.callees kf) in
    (not (is_in (List.map alarm (Funcs.code_annotations kf) @ List.map contract callees)))
    (* The values on entry are those that Eva's reading of the preconditions left. *)
    && (is_in (List.concat_map on_entry (Compat.written_spec kf).spec_behavior) || is_rounded ~is_small t)
  in
  List.exists counts (List.filter (is_rounded ~is_small:(Fun.const false)) (Walk.terms (Uses.with_logic kf)))
