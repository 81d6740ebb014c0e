open Cil_types

type t = {
  entry : string;
  owner : string;
  place : Place.t option;
  stmt_id : int option;
  alarm : Alarm_kind.t option;
  clause : Clause.fact option;
  text : string;
  message : string;
  witness : Failing_input.t;
  is_allowed : bool;
  is_relation : bool;
}

let first_breach (run : Run_state.t) = List.nth_opt (List.rev run.breaches) 0

let identity (breach : Run_state.breach) =
  (breach.stmt.sid, match breach.broken with Fault alarm -> Alarm_kind.name alarm | Clause (clause, _) -> clause.text)

let other_order =
  "C leaves the order of the operands open, and the run fails in another than the written one. Split the expression."

let describe kf (run : Run_state.t) (breach : Run_state.breach) =
  let inputs = Input_text.all kf run.inputs
  and replay = Replay_source.of_run kf run
  and owner = Funcs.name breach.owner in
  let trace = Run_trace.of_breach run breach in
  let last = List.hd (List.rev trace) in
  let alarm, clause, values =
    match breach.broken with
    | Fault alarm -> (Some alarm, None, last.values)
    | Clause (clause, _) -> (None, Some (Clause.fact ~owner clause), breach.values)
  in
  {
    entry = Funcs.name kf;
    owner;
    place =
      (match clause with
       | Some { place = Some _ as place; kind; _ } when kind <> Call_requires -> place
       | _ -> last.place);
    stmt_id = Stmts.id breach.stmt;
    alarm;
    clause;
    text = Option.fold ~none:last.text ~some:(fun (clause : Clause.fact) -> clause.text) clause;
    message = breach.message;
    witness =
      {
        inputs;
        values = Run_trace.news ~inputs values;
        trace;
        remark = (if run.settings.reverses_operands then Some other_order else None);
        also_breaks = [];
        replay = Some replay;
      };
    is_allowed = true;
    is_relation = false;
  }

let confirm trials watch kf run =
  let fault run = Option.map identity (first_breach run) in
  let test choices =
    Option.bind (Trial_runs.replay trials watch choices) (fun again ->
        if fault again = fault run then Some again else None)
  in
  let describe again = Option.map (describe kf again) (first_breach again) in
  Option.bind (test (Given_inputs.choices (Trial_runs.shrink trials run ~test).inputs)) describe
