let entry name =
  let kf = Funcs.find (Option.value name ~default:"main") in
  if not (Funcs.is_user_code kf) then Refusal.refuse "the entry point %s has no body" (Funcs.name kf);
  kf

let runs = Placed_cache.table "program" ~relocate:Program_run.relocate

let cached_or (run : Run.t) eva ~search =
  let code = Funcs.user_code () in
  let key = (Run.key_of eva :: run.common_key) @ List.map run.fingerprint code
  and places = List.concat_map Fingerprint.places code in
  match Placed_cache.find run.cache runs ~key ~places with
  | Some found -> Ok found
  | None ->
    let result, may_keep = search () in
    if may_keep then Result.iter (Placed_cache.store run.cache runs ~key ~places) result;
    result

let follow (run : Run.t) (eva : Plan.eva) =
  let entry = entry eva.entry in
  let search () =
    (* The runs of Eva inherit what the alias analysis has solved. *)
    List.iter (fun kf -> if Funcs.is_user_code kf then ignore (run.obligations kf)) (Pointer_graph.reached_from entry);
    let found = Eva_tuning.search eva ~entry in
    (found.best, not found.was_cut_short)
  in
  let result = cached_or run eva ~search in
  let reached = match result with Ok program -> program.eva.reached | Error _ -> [] in
  ({ run with scope = Scope.only (Funcs.name entry :: reached) run.scope }, (Funcs.name entry, result))

let matters (program : Program_run.t) (finding : Finding.t) =
  match (finding.kind, finding.detail) with
  | Callee_outside_scope, _ | Indirect_call, _ -> false
  | (Bodiless_callee | Bodiless_callee_without_frame | Input_function | Libc_contract), Some name ->
    List.mem name program.called
  | _ -> true

let leftovers (scope : Scope.t) (program : Program_run.t) =
  let of_function kf : Alarm_proofs.leftovers =
    let own = List.filter (fun (property : Eva_run.property) -> property.owner = Funcs.name kf) in
    let twin (alarm : Eva_run.property) : Eva_guards.twin = { alarm = alarm.clause; predicate = alarm.twin } in
    let must_return = Kernel_function.Set.mem kf scope.must_return in
    let is_owed (claim : Eva_run.property) = must_return || not (Program_run.is_about_ending claim.clause.kind) in
    let marker (claim : Eva_run.property) = claim.clause.marker in
    {
      twins =
        List.map twin
          (Basics.unique_by marker
             (own program.eva.alarms
              @ List.filter (fun (it : Eva_run.property) -> it.twin <> None) (own program.unsettled)));
      claims = List.map marker (List.filter is_owed (own program.unsettled));
      settled = List.map marker (own (List.map fst program.discharged));
      must_return;
    }
  in
  let all = List.map (fun kf -> (kf, of_function kf)) scope.functions in
  (* Eva does not read [allocates] and [frees]. *)
  let says_what_it_frees kf =
    let is_clause property = (Clause.describe property).kind = Allocation in
    Heap_effects.changes_heap (Heap_effects.of_function kf) && List.exists is_clause (Clause.of_function kf)
  in
  let has_work (kf, (left : Alarm_proofs.leftovers)) =
    left.twins <> [] || left.claims <> [] || left.must_return || says_what_it_frees kf
  in
  let needed = Kernel_function.Set.of_list (Calls.closure (List.map fst (List.filter has_work all))) in
  List.filter (fun (kf, _) -> Kernel_function.Set.mem kf needed) all
