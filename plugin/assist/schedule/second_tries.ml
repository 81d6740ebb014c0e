type goal = { first : Attempt_queue.result; was_light : bool; try_whole : unit -> Attempt_queue.result }

let conclude ~postpones goals =
  let conclude failures { first = (outcome, _) as first; was_light; try_whole } : int * Attempt_queue.result =
    if outcome.status = Valid || outcome.disputed || not (was_light || outcome.postponed) then (failures, first)
    else if postpones then (failures, ({ outcome with postponed = true }, None))
    else if was_light && failures >= Tunables.most_failures_of_whole_goals then
      (* A model of a light goal says nothing. *)
      (failures, ({ outcome with status = Timeout; answers = []; postponed = false }, None))
    else
      let second = try_whole () in
      (failures + Bool.to_int ((fst second).status <> Valid), second)
  in
  snd (List.fold_left_map conclude 0 goals)
