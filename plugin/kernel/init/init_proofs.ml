(* A guess is a small step from a clause or a write, so it is easy if it is true. *)
let effort = 0.3

let known_verdicts : bool list Proof_cache.table = Proof_cache.table "initialisation"

let key kf (purpose : Initialisation.purpose) =
  let asked =
    match purpose with
    | Verdict -> []
    | Own_lemmas lemmas -> "own" :: List.map Init_lemmas.text lemmas
    | Callers_lemmas lemmas -> "callers'" :: List.map Init_lemmas.text lemmas
    | Enough (root, claims) -> [ Init_lemmas.condition_text (root, claims) ]
  in
  List.map Sha256.of_parts (asked :: List.map Init_lemmas.describe (kf :: Calls.callees kf))

(* The ranks below [count] whose goals are all valid. A worker that fails proves nothing. *)
let attempt (options : Plan.goals) settings kf purpose count =
  let in_worker () =
    let options = { options with smoke = false; properties = [] } in
    let labels = List.init count (fun rank -> Some (Init_lemmas.label (string_of_int rank))) in
    Initialisation.aim_at purpose;
    Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
    let all = Goals.of_function options kf in
    let goals = List.filter (fun (goal : Goals.t) -> List.mem goal.clause.label labels) all in
    let tried (goal : Goals.t) = (Solver.lightest settings goal.vc, effort) in
    let outcomes = List.combine goals (Solver.solve settings (List.map tried goals)) in
    let verdicts =
      List.map (fun ((g : Goals.t), (o : Attempts.outcome)) -> (g.clause.label, o.status = Valid)) outcomes
      @ List.map (fun ((c : Clause.t), is_valid) -> (c.label, is_valid)) (Goals.without_goal options kf all)
    in
    List.map (fun label -> List.mem (label, true) verdicts && not (List.mem (label, false) verdicts)) labels
  in
  Result.value (Worker.compute in_worker) ~default:(List.init count (fun _ -> false))

(* Every caller of a helper asks the same of it. *)
let proved ~shared options settings kf purpose count =
  let key = key kf purpose in
  match Proof_cache.find shared known_verdicts ~key with
  | Some known -> known
  | None ->
    let found = attempt options settings kf purpose count in
    Proof_cache.store shared known_verdicts ~key found;
    found

(* Each may have been proved from the others, so the rest are tried again without one that fails. *)
let rec surviving prove lemmas =
  match lemmas with
  | [] -> []
  | _ ->
    let kept =
      List.filter_map (fun (l, holds) -> if holds then Some l else None) (List.combine lemmas (prove lemmas))
    in
    if List.length kept = List.length lemmas then kept else surviving prove kept

let establish ~shared (options : Plan.goals) settings kf =
  match if options.rte then Initialisation.watched kf else None with
  | None -> ()
  | Some watched ->
    let helpers = Initialisation.helpers kf and studied = ref [] and asked = ref [] in
    let settle f purpose guesses =
      Init_lemmas.establish f
        (surviving (fun ls -> proved ~shared options settings f (purpose ls) (List.length ls)) guesses)
    in
    let rec study_callees f ~watched =
      let calls = List.filter (Init_facts.may_initialise ~watched (Init_calls.flow f)) (Funcs.statements f) in
      List.iter study (List.concat_map Calls.targets calls)
    and study f =
      if List.memq f helpers && not (List.memq f !studied) then (
        studied := f :: !studied;
        let watched = Initialisation.watched_for_callers f in
        study_callees f ~watched;
        settle f (fun ls -> Callers_lemmas ls) (Init_guesses.invariants ~watched f @ Init_guesses.outcomes f))
    in
    let rec answer_demands f ~strict =
      let answer (demand : Init_flow.demand) =
        match demand.cause with
        | Stored callee -> study callee
        | _ -> Option.iter ask (Init_guards.in_callee demand)
      in
      List.iter answer (List.filter (Init_guards.is_open ~strict) (Init_calls.flow f).demands)
    and ask (f, root) =
      if List.memq f helpers && not (List.exists (fun (g, r) -> g == f && Parts.same_root r root) !asked) then (
        asked := (f, root) :: !asked;
        study f;
        answer_demands f ~strict:(Parts.same_root root);
        let is_enough claims = proved ~shared options settings f (Enough (root, claims)) 1 = [ true ] in
        Option.iter (Init_lemmas.establish_enough f root) (List.find_opt is_enough (Init_guesses.conditions f root)))
    in
    study_callees kf ~watched;
    answer_demands kf ~strict:Parts.is_own;
    settle kf (fun ls -> Own_lemmas ls) (Init_guesses.invariants ~watched kf)
