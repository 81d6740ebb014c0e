let few_statements = 300

(* To study many callees costs many times the proof itself, so it is done only for a read that their contracts leave in
   doubt. The user's own clauses then rest on those contracts. *)
let worth_studying bench kf ~helpers ~watched =
  let is_short functions = Batches.count_statements functions <= few_statements in
  if is_short helpers then Some watched
  else
    match Init_focus.watched_for_reads kf with
    | Some _ when is_short [ kf ] && Init_proofs.reads_hold bench kf -> None
    | watched -> watched

let most_statements = 1000

(* The nearest helpers, as far as they fit. *)
let affordable kf helpers =
  let rec widen kept callers =
    let is_new f = List.memq f helpers && not (List.memq f kept) in
    let next = List.filter is_new (Basics.unique_by Kernel_function.get_id (List.concat_map Calls.callees callers)) in
    let fits = List.length kept = 0 || Batches.count_statements (next @ kept) <= most_statements in
    if List.length next > 0 && fits then widen (next @ kept) next else kept
  in
  widen [] [ kf ]

let study bench kf watched =
  let helpers = affordable kf (Init_focus.helpers kf) and studied = ref [] and asked = ref [] in
  let rec study_callees f ~watched =
    List.iter study (List.concat_map Calls.targets (Init_focus.initialising_calls ~watched f))
  and study f =
    if List.memq f helpers && not (List.memq f !studied) then (
      studied := f :: !studied;
      let watched = Init_focus.watched_for_callers f in
      let guesses = Init_guesses.invariants ~watched f @ Init_guesses.outcomes f in
      if List.length guesses > 0 then study_callees f ~watched;
      Init_proofs.try_lemmas bench f guesses)
  in
  let rec answer_demands f ~strict =
    let answer (demand : Init_flow.demand) =
      match demand.cause with Stored callee -> study callee | _ -> Option.iter ask (Init_guards.in_callee demand)
    in
    List.iter answer (List.filter (Init_guards.is_open ~strict) (Init_calls.flow f).demands)
  and ask (f, root) =
    if List.memq f helpers && not (List.exists (fun (g, r) -> g == f && Parts.same_root r root) !asked) then (
      asked := (f, root) :: !asked;
      study_callees f ~watched:(Init_focus.watched_for_callers f);
      study f;
      answer_demands f ~strict:(Parts.same_root root);
      Init_proofs.try_conditions bench f root (Init_guesses.conditions f root))
  in
  let study_for watched =
    study_callees kf ~watched;
    answer_demands kf ~strict:Parts.is_own
  in
  Option.iter study_for (worth_studying bench kf ~helpers ~watched);
  Init_proofs.try_lemmas bench kf (Init_guesses.invariants ~watched kf)

let run bench kf = Option.iter (fun watched -> study (Lazy.force bench) kf watched) (Init_focus.watched kf)
