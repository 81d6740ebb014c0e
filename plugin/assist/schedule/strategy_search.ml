let winners : string Proof_cache.table = Proof_cache.table "strategy"

(* A strategy that is at fault proves nothing. *)
let unless_faulty ~default compute =
  try compute () with Stack_overflow | Not_found | Failure _ | Invalid_argument _ -> default

let candidates (settings : Attempts.settings) ~has_model task =
  unless_faulty ~default:[] (fun () ->
      Strategies.for_goal ~plain:settings.asked.plain ~has_model (Theorem.sequent task))

let has_model work = List.exists (fun (_, answer) -> answer = Prover_run.Model) (Attempt_queue.outcome work).answers
let applies settings work task = List.length (candidates settings ~has_model:(has_model work) task) > 0

(* Its parts, each with the result that no longer attempt would change, and what joins their proofs. *)
type trial = {
  name : string;
  split : ((Theorem.task * Attempt_queue.result option ref) list * (Theorem.t list -> Theorem.t option)) Lazy.t;
}

let trial task ({ name; rules } : Strategies.t) =
  let split () =
    let parts, join = Theorem.split rules task in
    (List.map (fun part -> (part, ref None)) parts, join)
  in
  { name; split = lazy (unless_faulty ~default:([], Fun.const None) split) }

let attempt settings ~forms ~seconds { name; split } : Attempt_queue.result option =
  let holds (task, (result : Attempt_queue.result option ref)) =
    if Option.is_none !result then begin
      let work = Attempt_queue.once settings forms ~seconds task in
      Attempt_queue.run settings [ work ];
      if (Attempt_queue.outcome work).status = Valid || has_model work then result := Some (Attempt_queue.result work)
    end;
    match !result with Some ({ status = Valid; _ }, _) -> true | _ -> false
  in
  match Lazy.force split with
  | (_ :: _ as parts), join when List.for_all holds parts ->
    let outcomes, proofs = List.split (List.map (fun (_, result) -> Option.get !result) parts) in
    let from_cache = List.for_all (fun (outcome : Attempts.outcome) -> outcome.from_cache) outcomes in
    Some ({ (List.hd outcomes) with from_cache; strategy = Some name }, join (List.filter_map Fun.id proofs))
  | _ -> None

let first_win ?rounds:(count = 2) (settings : Attempts.settings) trials =
  let round ({ with_full_form; seconds; strategies } : Tunables.round) =
    let forms : Why3_bridge.form list = if with_full_form then [ Full; Lean ] else [ Lean ] in
    List.find_map (attempt settings ~forms ~seconds) (Basics.take strategies trials)
  in
  List.find_map round (Basics.take count (Tunables.strategy_rounds ~timeout:settings.asked.timeout))

let replay (settings : Attempts.settings) ~recorded work task =
  let cached key = Proof_cache.find settings.cache winners ~key:[ key ] in
  let name =
    if recorded = None && settings.cache.read then Option.bind (Attempt_queue.identity settings work) cached
    else recorded
  in
  Option.bind name @@ fun name ->
  let is_named (strategy : Strategies.t) = strategy.name = name in
  first_win settings (List.map (trial task) (List.filter is_named (candidates settings ~has_model:false task)))

let search ~first (settings : Attempts.settings) work task =
  let trials = List.map (trial task) (candidates settings ~has_model:(has_model work) task) in
  let won =
    if first then first_win ~rounds:1 settings (Basics.take Tunables.early_strategies trials)
    else first_win settings trials
  in
  (match won with
   | Some ({ strategy = Some name; _ }, _) ->
     Option.iter
       (fun key -> Proof_cache.store settings.cache winners ~key:[ key ] name)
       (Attempt_queue.identity settings work)
   | _ -> ());
  won
