let of_twins (advice : Advice.t) (options : Plan.goals) settings kf twins : Proof_result.t =
  Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
  let markers = List.map (fun (twin : Eva_guards.twin) -> twin.alarm.marker) twins and owner = Funcs.name kf in
  let is_twin (goal : Goals.t) = List.mem (Clause.marker ~owner goal.clause) markers in
  let all = Goals.of_function advice.on_goals { options with smoke = false } ~guards:(Own twins) kf in
  let goals = List.filter is_twin all in
  {
    goals = List.map (Proof.report ~owner) (Proof.solve advice settings advice.effort_of_leftover goals);
    probes = [];
    messages = [];
  }

type leftovers = { twins : Eva_guards.twin list; claims : string list; settled : string list; must_return : bool }

(* With none of the guards that Eva stands for: a later goal would assume all that each says. *)
let of_leftovers (advice : Advice.t) (options : Plan.goals) settings ~earlier kf left : Proof_result.t =
  Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
  let options = { options with smoke = false } and owner = Funcs.name kf in
  let is_owed (clause : Clause.t) =
    let marker = Clause.marker ~owner clause in
    List.mem marker left.claims
    || List.exists (fun (twin : Eva_guards.twin) -> twin.alarm.marker = marker) left.twins
    ||
    match clause.kind with
    | Terminates | Decreases | Loop_variant | No_exit | Exit_call | Terminates_waiver -> left.must_return
    | _ -> not (List.mem marker left.settled)
  in
  let all = Goals.of_function advice.on_goals options ~guards:(Left_by_eva left.twins) kf in
  let owed = List.filter (fun (goal : Goals.t) -> is_owed goal.clause) all in
  let proved = Proof.solve advice ~earlier settings advice.effort_of_leftover owed in
  let others = List.filter (fun (clause, _) -> is_owed clause) (Goals.without_goal options kf all) in
  {
    goals = List.map (Proof.report ~owner) proved @ List.map (Proof.goalless ~owner) others;
    probes = [];
    messages = Diagnostics.drain ();
  }
