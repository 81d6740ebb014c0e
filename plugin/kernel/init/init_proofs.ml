open Cil_types

type bench = {
  shared : Proof_cache.t;
  options : Plan.goals;
  advice : Instrumentation.advice;
  is_valid : Wp.Wpo.t -> bool;
  owner : kernel_function;
  helpers : kernel_function list;
}

let bench ~shared ~helpers advice scheduler ~seconds (options : Plan.goals) settings owner =
  let options = { options with smoke = false; properties = [] } and settings = Solver.quietly settings in
  let solve vc = Solver.solve scheduler settings [ (Solver.lightest settings vc, seconds) ] in
  let is_valid vc = (List.hd (solve vc)).status = Valid in
  { shared; options; advice; is_valid; owner; helpers }

(* For each rank below [count], whether its goals are all valid. A worker that fails proves nothing. *)
let attempt { options; advice; is_valid; _ } kf purpose count =
  let in_worker () =
    Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
    let goals = Goals.of_function advice options ~purpose ~named:Init_lemmas.on_trial kf in
    let goalless = Goals.without_goal options kf goals in
    let is_valid (goal : Goals.t) = is_valid goal.vc in
    let holds rank =
      let is_its (clause : Clause.t) = clause.label = Some (Init_lemmas.label rank) in
      let own = List.filter (fun (goal : Goals.t) -> is_its goal.clause) goals
      and others = List.filter (fun (clause, _) -> is_its clause) goalless in
      List.length own + List.length others > 0 && List.for_all snd others && List.for_all is_valid own
    in
    List.init count holds
  in
  Result.value (Worker.compute in_worker) ~default:(List.init count (fun _ -> false))

let reads_hold bench kf = attempt bench kf Own_reads 1 = [ true ]
let known_verdicts : bool list Proof_cache.table = Proof_cache.table "initialisation"

(* Every caller of a helper asks the same of it. The owner's fingerprint covers the bodies of its helpers alone. *)
let proved bench kf purpose ~asked count =
  if kf != bench.owner && not (List.memq kf bench.helpers) then invalid_arg "a lemma on a function that is no helper";
  let key = List.map Sha256.of_parts (asked :: List.map Init_lemmas.describe (kf :: Calls.callees kf)) in
  match Proof_cache.find bench.shared known_verdicts ~key with
  | Some known -> known
  | None ->
    let found = attempt bench kf purpose count in
    Proof_cache.store bench.shared known_verdicts ~key found;
    found

(* Each may have been proved from the others, so the rest are tried again without one that fails. *)
let rec try_lemmas bench kf lemmas =
  let for_callers = kf != bench.owner and count = List.length lemmas in
  let asked = string_of_bool for_callers :: List.map Init_lemmas.text lemmas in
  let holds = if count = 0 then [] else proved bench kf (Lemmas { for_callers; lemmas }) ~asked count in
  if List.for_all Fun.id holds then Init_lemmas.establish kf lemmas
  else try_lemmas bench kf (List.filteri (fun rank _ -> List.nth holds rank) lemmas)

let try_conditions bench kf root conditions =
  let is_enough claims =
    proved bench kf (Enough (root, claims)) ~asked:[ Init_lemmas.condition_text (root, claims) ] 1 = [ true ]
  in
  Option.iter (Init_lemmas.establish_enough kf root) (List.find_opt is_enough conditions)
