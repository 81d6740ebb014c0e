module Table = Cil_datatype.Stmt.Hashtbl

let is_probe_of_code ({ clause; _ } : Goals.t) = List.mem clause.kind [ Smoke_code; Smoke_call ] && clause.callee = None
let place (goal : Goals.t) = if is_probe_of_code goal then goal.clause.stmt else None

(* Each statement that strictly dominates a probe's, with the value that comes with the first such probe. *)
let passed_on_the_way probes =
  let passed = Table.create 64 in
  let rec climb value stmt =
    match Dominators.get_idom stmt with
    | Some before when not (Table.mem passed before) ->
      Table.add passed before value;
      climb value before
    | _ -> ()
  in
  List.iter (fun (goal, value) -> Option.iter (climb value) (place goal)) probes;
  fun goal -> Option.bind (place goal) (Table.find_opt passed)

let is_reached (_, (outcome : Attempts.outcome)) =
  outcome.status = Unknown && List.exists (fun (_, answer) -> answer = Prover_run.Model) outcome.answers

let probe ~solve goals =
  let has_later = passed_on_the_way (List.map (fun goal -> (goal, ())) goals) in
  let earlier, last = List.partition (fun goal -> Option.is_some (has_later goal)) goals in
  let tried = solve last in
  let inherited = passed_on_the_way (List.filter is_reached tried) in
  let settle goal = match inherited goal with Some outcome -> Either.Left (goal, outcome) | None -> Right goal in
  let settled, others = List.partition_map settle earlier in
  let all = tried @ settled @ solve others in
  List.map (fun goal -> (goal, List.assq goal all)) goals
