open Cil_types

let findings ({ kf; _ } as context : Obligation.context) =
  let has_finding = Basics.memoised Kernel_function.get_id (fun kf -> Pointer_casts.findings kf != []) in
  let named = lazy (Unions.named kf) in
  let fault_of (target : Points_to.target) misfit =
    let is_reported () = Option.fold ~none:false ~some:(fun by -> has_finding by || has_finding kf) target.cast_by in
    (* [Unions] has looked at the addresses that statements take, and not at those of initialisers and contracts. *)
    let is_initial = target.is_indirect && match target.part with Some { site = None; _ } -> true | _ -> false in
    let rivals f = List.map (fun other -> (f, other)) (Unions.rivals (Lazy.force named) f) in
    match if is_initial then List.concat_map rivals target.unions else [] with
    | _ when Option.is_some misfit && not (is_reported ()) -> misfit
    | (f, other) :: _ ->
      let detail = Printf.sprintf "members %s and %s of union %s overlap" f.fname other.fname f.fcomp.corig_name in
      Some (Finding.Union_overlap, detail)
    | [] -> None
  in
  Pointer_casts.findings kf @ Byte_views.findings kf @ Unions.findings kf @ Object_types.misfits context ~fault_of

let reinterprets_memory kf = Pointer_casts.findings kf != [] || Unions.named kf != []
