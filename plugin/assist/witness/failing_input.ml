type t = {
  inputs : (string * string) list;
  values : (string * string) list;
  trace : Run_trace.step list;
  remark : string option;
  also_breaks : string list;
  replay : Replay_source.t option;
}

let prepare (options : Plan.goals) kf = if options.rte then Guards.add kf

let goals_of goals ({ owner; stmt; broken; _ } : Run_state.breach) =
  let is_broken : Proof_result.goal -> bool =
    match broken with
    | Clause (clause, phase) ->
      let marker = Clause.marker ~owner:(Funcs.name owner) clause in
      fun goal -> goal.clause.marker = marker && (goal.phase = phase || goal.phase = None)
    | Fault alarm ->
      let is_there (goal : Proof_result.goal) =
        goal.clause.alarm = Some alarm
        && goal.clause.stmt_id = Stmts.id stmt
        && Basics.starts_with ~prefix:(Funcs.name owner ^ ":") goal.clause.marker
      in
      (* Of several, it is not known which failed. *)
      if List.length (List.filter is_there goals) = 1 then is_there else fun _ -> false
  in
  List.filter_map (fun (goal : Proof_result.goal) -> if is_broken goal then Some goal.id else None) goals

let of_model model =
  let add choices (name, text) =
    match Z.of_string text with n -> Given_inputs.Paths.add name n choices | exception Invalid_argument _ -> choices
  in
  List.fold_left add Given_inputs.Paths.empty model

let remark kf (goal : Proof_result.goal) =
  let is_bool typ = match Compat.shape typ with Int IBool -> true | _ -> false in
  let converted (stmt : Cil_types.stmt) =
    match stmt.skind with
    | Instr (Set ((Var { vname = "__retres"; _ }, NoOffset), e, _)) | Return (Some e, _) -> (
        match (Cil.stripCasts e).enode with
        | BinOp (Ne, value, zero, _) when Cil.isZero zero && not (is_bool (Cil.typeOf value)) -> Some (Show.exp value)
        | _ -> None)
    | _ -> None
  in
  let is_compared =
    List.exists (fun part -> Basics.contains ~part goal.clause.text) [ "\\result == "; "== \\result" ]
  in
  if not (is_compared && is_bool (Kernel_function.get_return_type kf)) then None
  else
    List.find_map converted (Funcs.statements kf)
    |> Option.map (Printf.sprintf "`return %s` is converted to bool, so the result is only 0 or 1.")

let search ?solver trials watch kf goals ~models ~fuel =
  let found = Hashtbl.create 4 and replay = Trial_runs.replay trials watch in
  let broken (run : Run_state.t) =
    let of_breach breach = List.map (fun id -> (id, breach)) (goals_of goals breach) in
    Basics.unique_by fst (List.concat_map of_breach (List.rev run.breaches))
  in
  (* A run that goes on to break the contract, or to a runtime error, shows more than one that breaks an invariant. *)
  let is_plain_to_see id =
    List.exists
      (fun (goal : Proof_result.goal) -> goal.id = id && goal.phase = None && goal.clause.kind <> Loop_assigns)
      goals
  in
  let shows_much run = List.exists (fun (id, _) -> is_plain_to_see id) (broken run) in
  let on_run run =
    let keep (id, _) =
      match Hashtbl.find_opt found id with
      | Some earlier when shows_much earlier || not (shows_much run) -> ()
      | _ -> Hashtbl.replace found id run
    in
    List.iter keep (broken run);
    Hashtbl.length found = List.length goals
  in
  let try_choices choices = Option.iter (fun run -> ignore (on_run run)) (replay choices) in
  let try_model model =
    let numbers = of_model model in
    let fit (slot : Given_inputs.slot) =
      Option.map
        (fun c -> (slot.path, c))
        (Option.bind (Given_inputs.Paths.find_opt slot.path numbers) (Input_draws.fitting slot))
    in
    let preset = List.filter_map fit (Trial_runs.parameters trials) in
    try_choices (Given_inputs.Paths.of_seq (List.to_seq preset))
  in
  List.iter try_model models;
  Trial_runs.explore trials watch ~fuel ~on_run;
  let solve prover =
    let is_wanted breach = List.exists (fun id -> not (Hashtbl.mem found id)) (goals_of goals breach) in
    match Trial_runs.all_at_once trials watch prover Exhaustion.glance ~is_wanted with
    | Fails choices -> try_choices choices
    | Complete | Partial _ -> ()
  in
  if Hashtbl.length found < List.length goals then Option.iter solve solver;
  let confirm (goal : Proof_result.goal) first =
    let is_as_good run = List.mem_assoc goal.id (broken run) && (shows_much run || not (shows_much first)) in
    let test choices = Option.bind (replay choices) (fun run -> if is_as_good run then Some run else None) in
    let describe (run : Run_state.t) =
      let breach : Run_state.breach = List.assoc goal.id (broken run) and inputs = Input_text.all kf run.inputs in
      let also_breaks = List.filter (( <> ) goal.id) (List.map fst (broken run)) in
      ( goal.id,
        {
          inputs;
          values = Run_trace.news ~inputs breach.values;
          trace = Run_trace.of_breach run breach;
          remark = remark breach.owner goal;
          also_breaks;
          replay = Some (Replay_source.of_run kf run);
        } )
    in
    Option.map describe (test (Given_inputs.choices (Trial_runs.shrink trials first ~test).inputs))
  in
  List.filter_map
    (fun (goal : Proof_result.goal) -> Option.bind (Hashtbl.find_opt found goal.id) (confirm goal))
    goals
