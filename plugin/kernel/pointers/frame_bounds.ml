open Cil_types

let may_spill view kf location =
  let rec leaves lval =
    match Logic_utils.remove_term_offset (snd lval) with
    | _, TNoOffset -> false
    | rest, last -> (
        leaves (fst lval, rest)
        ||
        match (last, Pointer_terms.type_of_lval (fst lval, rest)) with
        | TIndex (index, _), Some typ -> not (Pointer_terms.is_inside typ index)
        | _ -> false)
  in
  match location.term_node with
  | TLval ((TMem p, _) as lval) -> leaves lval || List.exists Member_bounds.is_moved_part (Points_to.of_term view kf p)
  | TLval lval -> leaves lval
  | _ -> false

let rec outside_unions = function f :: rest when f.fcomp.cstruct -> f :: outside_unions rest | _ -> []

let of_function ({ kf; _ } as context : Obligation.context) =
  let view = Obligation.whole context in
  let check (piece, own, frame) =
    let named = lazy (List.concat_map (Effects.of_term view kf) frame) in
    let is_unnamed : Effects.region -> bool = function
      | Cells { root = Variable v; _ } when List.memq v own -> false
      | Cells ({ root = Variable _ | Outside _; fields = _ :: _; _ } as cells) ->
        not (Effects.any_meet [ Cells { cells with fields = outside_unions cells.fields } ] (Lazy.force named))
      | _ -> false
    and why = "this writes a member that `assigns` does not name, while a location there may leave its array" in
    let of_stmt stmt =
      let stored = List.concat_map (fun (lval, _) -> Effects.of_lval view kf lval) (Calls.stores stmt) in
      if not (List.exists is_unnamed (stored @ (Effects.of_call view stmt).writes)) then None
      else
        let refusal = Obligation.refused context stmt ~why ~instead:"List the member in `assigns`." in
        Some (Obligation.make Member_bound stmt "the frame names each member that is written" refusal)
    in
    if List.exists (may_spill view kf) frame then List.filter_map of_stmt (Walk.statements piece) else []
  in
  let locals piece = List.concat_map (fun block -> block.blocals) (Witness.blocks_in piece) in
  let of_loop (stmt, annotation) =
    match annotation.annot_content with
    | AAssigns (_, frame) -> Some (Walk.stmt stmt, locals (Walk.stmt stmt), Frame.locations frame)
    | _ -> None
  in
  let own = Kernel_function.(get_formals kf @ get_locals kf) in
  List.concat_map check
    ((Walk.body kf, own, Option.value (Frame.written kf) ~default:[])
     :: List.filter_map of_loop (Funcs.code_annotations kf))
