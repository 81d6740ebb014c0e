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

let doubts functions =
  let of_function kf =
    let given = List.filter (fun v -> Layout.is_aggregate v.vtype) (Kernel_function.get_formals kf) in
    List.concat_map (fun v -> Effects.of_lval Bytewise kf (Cil.var v)) given
    @ List.concat_map (copied kf) (List.filter Eva.Results.is_reachable (Funcs.statements kf))
  in
  let copies = lazy (List.concat_map of_function functions) in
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
      | IPPredicate { ip_kind = PKEnsures _; ip_pred; _ } -> Some (Kernel_function.find_return kf, ip_pred.ip_content.tp_statement)
      | _ -> None
    in
    let is_copy t =
      let meets region = List.exists (Effects.may_overlap region) (Lazy.force copies) in
      List.exists meets (Effects.around (Points_to.of_term Bytewise kf t))
    in
    match claimed with
    | Some (stmt, p) when Eva.Results.is_reachable stmt && (not (Eva_run.holds property)) && List.exists is_copy (cells ~opened:[] p) ->
      Some (kf, Obligation.make Initialisation stmt (Show.predicate p ^ ", and not by a copy of what was never written") Unstated)
    | _ -> None
  in
  List.concat_map (fun kf -> List.filter_map (doubt kf) (Clause.of_function kf @ Eva_run.call_preconditions kf)) functions
