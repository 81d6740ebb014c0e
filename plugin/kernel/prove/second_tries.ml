type goal = { outcome : Attempts.outcome; was_light : bool; try_whole : unit -> Attempts.outcome }

(* A whole goal takes seconds to reach a prover, and its function has failed by then anyway. *)
let most_failures = 3

let conclude ~hurried goals =
  let conclude failures { outcome; was_light; try_whole } =
    if outcome.status = Valid || outcome.disputed || not (was_light || outcome.postponed) then (failures, outcome)
    else if hurried then (failures, { outcome with postponed = true })
    else if was_light && failures >= most_failures then
      (* A model of a light goal says nothing. *)
      (failures, { outcome with status = Timeout; answers = []; postponed = false })
    else
      let outcome = try_whole () in
      (failures + Bool.to_int (outcome.status <> Valid), outcome)
  in
  snd (List.fold_left_map conclude 0 goals)
