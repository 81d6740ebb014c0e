open Cil_types

let copied kf stmt =
  let is_copy (lval, _) = Layout.is_aggregate (Cil.typeOfLval lval) in
  let copies callee = Funcs.is_libc callee && List.mem (Funcs.name callee) [ "memcpy"; "memmove" ] in
  let moves callee = Allocator.of_function callee = Some Realloc in
  let of_lval (lval, _) = Effects.of_lval Bytewise kf lval and callees = Calls.targets stmt in
  let block (lval, _) = Effects.around (Points_to.of_term Bytewise kf (Pointer_terms.of_lval lval)) in
  List.concat_map of_lval (List.filter is_copy (Calls.stores stmt))
  @ (if List.exists copies callees then (Effects.of_call Bytewise stmt).writes else [])
  @ if List.exists moves callees then List.concat_map block (Calls.stores stmt) else []

let may_be_unwritten stmt pointer =
  let request = Eva.Results.before stmt in
  let in_object ((base : Base.t), _) =
    match base with
    | Var (v, _) | Allocated (v, _, _) -> not (Eva.Results.is_initialized (Eva.Results.eval_lval (Cil.var v) request))
    | _ -> false
  in
  Option.fold ~none:true ~some:(List.exists in_object) (Eva_members.places request pointer)

(* Each predicate of libc on strings is defined, and none of those on plain ranges is. *)
let is_about_strings : Property.t -> bool = function
  | IPPropertyInstance { ii_ip = IPPredicate { ip_pred; _ }; _ } ->
    let is_defined p = match p.pred_content with Papp _ -> Footprint.mentions_validity p | _ -> false in
    List.exists is_defined (Walk.predicates (Walk.predicate ip_pred.ip_content.tp_statement))
  | _ -> false

let doubts functions =
  let of_function kf =
    let given = List.filter (fun v -> Layout.is_aggregate v.vtype) (Kernel_function.get_formals kf) in
    List.concat_map (fun v -> Effects.of_lval Bytewise kf (Cil.var v)) given
    @ List.concat_map (copied kf) (List.filter Eva.Results.is_reachable (Funcs.statements kf))
  in
  let copies = lazy (List.concat_map of_function functions) in
  let is_copy kf t = Effects.any_meet (Effects.around (Points_to.of_term Bytewise kf t)) (Lazy.force copies) in
  (* The library reads the padding too, and Eva has dropped the executions in which that is unwritten. *)
  let reads_padding kf (property : Property.t) t =
    (match property with
     | IPPropertyInstance { ii_ip = IPPredicate { ip_kf; _ }; _ } -> not (Funcs.is_user_code ip_kf)
     | _ -> false)
    && List.exists (fun (it : Points_to.target) -> Eva_meaning.has_padding it.cell) (Points_to.of_term Bytewise kf t)
  in
  let rec cells ~opened p =
    let inside p =
      match p.pred_content with
      | Pinitialized (_, t) -> [ t ]
      | Papp (info, labels, args) when not (List.memq info opened || Place.in_libc p.pred_loc) ->
        Option.fold ~none:[] ~some:(cells ~opened:(info :: opened)) (Formula.unfold_predicate info labels args)
      | _ -> []
    in
    List.concat_map inside (Walk.predicates (Walk.predicate p))
  in
  let doubt kf (property : Property.t) =
    let claimed =
      match property with
      | IPCodeAnnot { ica_stmt; ica_ca = { annot_content = AAssert (_, p) | AInvariant (_, _, p); _ }; _ } ->
        Some (ica_stmt, p.tp_statement)
      | IPPropertyInstance { ii_stmt; ii_ip = IPPredicate { ip_pred; _ }; _ } ->
        Some (ii_stmt, Footprint.predicate_for_call ii_stmt ip_pred.ip_content.tp_statement)
      | IPPredicate { ip_kind = PKEnsures _; ip_pred; _ } ->
        Some (Kernel_function.find_return kf, ip_pred.ip_content.tp_statement)
      | _ -> None
    in
    match claimed with
    | Some (stmt, p)
      when Eva.Results.is_reachable stmt
        && (not (Eva_run.holds property))
        && List.exists (fun t -> is_copy kf t || reads_padding kf property t) (cells ~opened:[] p) ->
      Some
        ( kf,
          Obligation.make Initialisation stmt
            (Show.predicate p ^ ", with no padding and no copy of what was never written")
            Unstated )
    | _ -> None
  in
  let of_strings kf (stmt, callee) =
    let args = Calls.args stmt in
    let of_argument (formal, e) =
      let is_read =
        Option.fold ~none:false
          ~some:(fun cell -> Init_contract.reads callee (formal, cell))
          (Layout.target formal.vtype)
      in
      if is_read && Layout.size (Pointer_terms.pointee (Pointer_terms.of_exp e)) = Some 1 && may_be_unwritten stmt e
      then
        let here claim = Footprint.predicate_for_call stmt (Init_claim.predicate claim) in
        let evidence : Obligation.evidence =
          match Init_contract.extent callee formal with
          | Some claims when not (is_copy kf (Pointer_terms.of_exp e)) ->
            Formula (Logic_const.pands (List.map here claims))
          | _ -> Unstated
        in
        Some
          ( kf,
            Obligation.make Initialisation stmt
              (Printf.sprintf "initialised: what %s() reads of %s" (Kernel_function.get_vi callee).vorig_name
                 (Show.exp (Init_flow.uncast e)))
              evidence )
      else None
    in
    let instances = List.map snd (Statuses_by_call.all_call_preconditions_at ~warn_missing:false callee stmt) in
    if Funcs.is_libc callee && List.exists (fun it -> is_about_strings it && not (Eva_run.holds it)) instances then
      List.filter_map of_argument (Calls.arguments callee args)
    else []
  in
  let in_function kf =
    List.filter_map (doubt kf) (Clause.of_function kf @ Eva_run.call_preconditions kf)
    @ List.concat_map (of_strings kf) (Eva_run.calls kf)
  in
  List.concat_map in_function functions
