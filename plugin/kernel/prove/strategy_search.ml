let winners : string Proof_cache.table = Proof_cache.table "strategy"

(* A strategy that is at fault proves nothing. *)
let or_nothing compute = try compute () with Stack_overflow | Not_found | Failure _ | Invalid_argument _ -> []

let candidates (settings : Attempts.settings) ~has_model task =
  or_nothing (fun () ->
      Strategies.for_goal ~plain:settings.asked.plain ~has_model (Sequent.of_task (Lazy.force task)))

let has_model work = List.exists (fun (_, answer) -> answer = Prover_run.Model) (Attempts.outcome work).answers
let applies settings work task = List.length (candidates settings ~has_model:(has_model work) task) > 0

(* Its parts, each with the outcome that no longer attempt would change. *)
type trial = { name : string; parts : (Why3_bridge.task Lazy.t * Attempts.outcome option ref) list Lazy.t }

let trial task ({ name; rules } : Strategies.t) =
  let parts () = Sequent.follow rules (Sequent.of_task (Lazy.force task)) in
  { name; parts = lazy (List.map (fun part -> (lazy (Sequent.to_task part), ref None)) (or_nothing parts)) }

let attempt settings ~forms ~seconds { name; parts } =
  let holds (task, proof) =
    if Option.is_none !proof then begin
      let work = Attempts.once settings forms ~seconds task in
      Attempts.run settings [ work ];
      let outcome = Attempts.outcome work in
      if outcome.status = Valid || has_model work then proof := Some outcome
    end;
    match !proof with Some { status = Valid; _ } -> true | _ -> false
  in
  match Lazy.force parts with
  | _ :: _ as parts when List.for_all holds parts ->
    let proofs = List.map (fun (_, proof) -> Option.get !proof) parts in
    let from_cache = List.for_all (fun (proof : Attempts.outcome) -> proof.from_cache) proofs in
    Some { (List.hd proofs) with from_cache; strategy = Some name }
  | _ -> None

(* The forms and seconds of each round, and how many strategies it tries. *)
let rounds (settings : Attempts.settings) : (Why3_bridge.form list * float * int) list =
  let timeout = settings.asked.timeout in
  [ ([ Lean ], Float.min 0.1 timeout, min 12 (truncate (20. *. timeout +. 0.5)));
    ([ Full; Lean ], timeout /. 10., if timeout < 1. then 0 else 4) ]

let first_win ?rounds:(count = 2) settings trials =
  let round (forms, seconds, most) = List.find_map (attempt settings ~forms ~seconds) (Basics.take most trials) in
  List.find_map round (Basics.take count (rounds settings))

let replay (settings : Attempts.settings) ~recorded work task =
  let cached key = Proof_cache.find settings.cache winners ~key:[ key ] in
  let name =
    if recorded = None && settings.cache.read then Option.bind (Attempts.identity settings work) cached else recorded
  in
  Option.bind name @@ fun name ->
  let is_named (strategy : Strategies.t) = strategy.name = name in
  first_win settings (List.map (trial task) (List.filter is_named (candidates settings ~has_model:false task)))

let search ~first (settings : Attempts.settings) work task =
  let trials = List.map (trial task) (candidates settings ~has_model:(has_model work) task) in
  let won = if first then first_win ~rounds:1 settings (Basics.take 3 trials) else first_win settings trials in
  (match won with
   | Some { strategy = Some name; _ } ->
     Option.iter (fun key -> Proof_cache.store settings.cache winners ~key:[ key ] name)
       (Attempts.identity settings work)
   | _ -> ());
  won
