type budget = { unwinding : int; fuel : int; seconds : float }
type outcome = Complete | Fails of Given_inputs.choice Given_inputs.Paths.t | Partial of string

let glance = { unwinding = 8; fuel = 50_000; seconds = 0.5 }
let undecided = "a question that the solver did not decide"

let most_effort = 600_000

(* One question for all the cases; the model says which it meets. *)
let some prover ~seconds cases =
  match Bit_vectors.solve prover ~seconds (Number.any (List.map fst cases)) with
  | Impossible -> Ok None
  | Undecided -> Error ()
  | Possible value -> (
      match List.find_opt (fun (condition, _) -> Z.sign (value condition) <> 0) cases with
      | Some (_, case) -> Ok (Some (value, case))
      | None -> Error ())

let follow prover { unwinding; fuel; seconds } (settings : Run_state.settings) watch ~preconditions ~is_wanted ~start
  =
  (* These questions only prune. Each may hold every term so far, and one that is left open costs its whole limit. *)
  let effort = ref 0 and first_term = Number.count () in
  let is_possible condition =
    !effort > most_effort
    ||
    let answer = Bit_vectors.solve prover ~seconds:(seconds /. 4.) condition in
    effort := !effort + Number.count () - first_term + if answer == Undecided then most_effort / 3 else 0;
    answer != Impossible
  in
  let (pre : Term_run.env) = start { settings with unwinding; is_possible } ~fuel in
  let run = pre.run and some cases = some prover ~seconds cases in
  let is_started =
    try Option.is_some (Run_state.attempt run run.path (fun () -> Interpreter.assume pre preconditions))
    with Run_state.Out_of_fuel -> false
  in
  let is_met () = match some [ (run.viable, ()) ] with Ok (Some _) -> true | _ -> false in
  if not (is_started && is_met ()) then Partial "its precondition"
  else begin
    ignore (Interpreter.run watch pre);
    let breaches =
      List.rev_map (fun (breach : Run_state.breach) -> (breach.condition, ())) (List.filter is_wanted run.breaches)
    in
    (* An early fault has a small condition, which a solver may decide where it cannot decide all. *)
    let rec earliest count =
      if count < 4 then Error ()
      else
        match some (Basics.take count breaches) with
        | Error () -> earliest (count / 4)
        | Ok None -> Error ()
        | found -> found
    in
    let cuts, others = List.partition (fun (_, why) -> why = Loop_watch.cut) run.gaps in
    match match some breaches with Error () -> earliest (List.length breaches / 4) | decided -> decided with
    | Ok (Some (value, ())) -> Fails (Given_inputs.of_model run.inputs value)
    | Error () -> Partial undecided
    | Ok None -> (
        match match some cuts with Ok None -> some others | found -> found with
        | Ok (Some (_, why)) -> Partial why
        | Error () -> Partial (if cuts == [] then undecided else Loop_watch.cut)
        | Ok None ->
          if Given_inputs.covers_all run.inputs then Complete
          else Partial "other pointers or floating-point numbers as inputs")
  end
