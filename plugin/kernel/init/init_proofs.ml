(* A guess is a small step from a clause or a write, so it is easy if it is true. *)
let effort = 0.3

let known_verdicts : bool list Proof_cache.table = Proof_cache.table "initialisation"

let key kf (purpose : Initialisation.purpose) =
  let asked =
    match purpose with
    | Verdict | Own_reads -> []
    | Own_lemmas lemmas -> "own" :: List.map Init_lemmas.text lemmas
    | Callers_lemmas lemmas -> "callers'" :: List.map Init_lemmas.text lemmas
    | Enough (root, claims) -> [ Init_lemmas.condition_text (root, claims) ]
  in
  List.map Sha256.of_parts (asked :: List.map Init_lemmas.describe (kf :: Calls.callees kf))

(* The ranks below [count] whose goals are all valid. A worker that fails proves nothing. *)
let attempt options settings kf purpose count =
  let in_worker () =
    Initialisation.aim_at purpose;
    Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
    let goals = Goals.of_function options ~named:Init_lemmas.on_trial kf in
    let goalless = Goals.without_goal options kf goals in
    let is_valid (goal : Goals.t) =
      (List.hd (Solver.solve settings [ (Solver.lightest settings goal.vc, effort) ])).status = Valid
    in
    let holds rank =
      let is_its (clause : Clause.t) = clause.label = Some (Init_lemmas.label (string_of_int rank)) in
      let own = List.filter (fun (goal : Goals.t) -> is_its goal.clause) goals
      and others = List.filter (fun (clause, _) -> is_its clause) goalless in
      List.length own + List.length others > 0 && List.for_all snd others && List.for_all is_valid own
    in
    List.init count holds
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

let few_statements = 300

(* To study many callees costs many times the proof itself, so it is done only for a read that their contracts leave in
   doubt. The user's own clauses then rest on those contracts. *)
let worth_studying options settings kf ~helpers ~watched =
  let is_short functions = Funcs.count_statements functions <= few_statements in
  if is_short helpers then Some watched
  else
    match Initialisation.watched_for_reads kf with
    | Some _ when is_short [ kf ] && attempt options settings kf Own_reads 1 = [ true ] -> None
    | watched -> watched

let most_statements = 1000

(* The nearest helpers, as far as they fit. *)
let affordable kf helpers =
  let rec widen kept callers =
    let is_new f = List.memq f helpers && not (List.memq f kept) in
    let next = List.filter is_new (Basics.unique_by Kernel_function.get_id (List.concat_map Calls.callees callers)) in
    let fits = List.length kept = 0 || Funcs.count_statements (next @ kept) <= most_statements in
    if List.length next > 0 && fits then widen (next @ kept) next else kept
  in
  widen [] [ kf ]

let establish ~shared (options : Plan.goals) settings kf =
  match if options.rte then Initialisation.watched kf else None with
  | None -> ()
  | Some watched ->
    let options = { options with smoke = false; properties = [] } and settings = Solver.quietly settings in
    let helpers = affordable kf (Initialisation.helpers kf) and studied = ref [] and asked = ref [] in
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
        let guesses = Init_guesses.invariants ~watched f @ Init_guesses.outcomes f in
        if List.length guesses > 0 then study_callees f ~watched;
        settle f (fun ls -> Callers_lemmas ls) guesses)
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
        study_callees f ~watched:(Initialisation.watched_for_callers f);
        study f;
        answer_demands f ~strict:(Parts.same_root root);
        let is_enough claims = proved ~shared options settings f (Enough (root, claims)) 1 = [ true ] in
        Option.iter (Init_lemmas.establish_enough f root) (List.find_opt is_enough (Init_guesses.conditions f root)))
    in
    let study_for watched =
      study_callees kf ~watched;
      answer_demands kf ~strict:Parts.is_own
    in
    Option.iter study_for (worth_studying options settings kf ~helpers ~watched);
    settle kf (fun ls -> Own_lemmas ls) (Init_guesses.invariants ~watched kf)
