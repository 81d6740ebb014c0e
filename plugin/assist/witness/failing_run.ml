open Cil_types

type step = { owner : string; place : Place.t option; text : string; values : (string * string) list }

type t = {
  entry : string;
  owner : string;
  place : Place.t option;
  stmt_id : int option;
  alarm : string option;
  clause : Clause.fact option;
  text : string;
  message : string;
  witness : Failing_input.t;
  trace : step list;
}

let first_breach (run : Run_state.t) = List.nth_opt (List.rev run.breaches) 0

let identity (breach : Run_state.breach) =
  (breach.stmt.sid, match breach.broken with Fault alarm -> alarm | Clause (clause, _) -> clause.text)

let most_steps = 8

(* The scalars that the statement names, read on a copy of the run. *)
let values_at (run : Run_state.t) store (frame : Run_state.frame) =
  let is_named ((host, _) as lval) =
    let is_temporary v = v.vtemp || Basics.starts_with ~prefix:"__" v.vname in
    (not (List.exists is_temporary (Walk.variables (Walk.exp (Cil.dummy_exp (Lval lval))))))
    &&
    match (host, Compat.shape (Cil.typeOfLval lval)) with _, (Int _ | Enum _ | Float _ | Ptr _) -> true | _ -> false
  in
  let value lval =
    let apart =
      {
        run with
        settings = { run.settings with is_sealed = true; is_elastic = false };
        fuel = 1000;
        restricts = Restrict_log.empty;
      }
    in
    let read () = Acsl_numbers.of_datum (Cil.typeOfLval lval) (C_run.value (Cil.dummy_exp (Lval lval)) apart frame) in
    match Run_state.attempt apart { run.path with store } read with
    | Some (_, value) -> Option.map (fun text -> (Code_text.lval lval, text)) (Value_text.of_term value)
    | None | (exception (Run_state.Out_of_fuel | Z.Overflow)) -> None
  in
  let addresses = match frame.at.skind with Instr (Set (lval, _, _)) -> [ Walk.address lval ] | _ -> [] in
  let read = Walk.all (addresses @ List.map Walk.exp (Stmts.evaluated frame.at)) in
  let lvalues =
    List.filter_map (fun e -> match e.enode with Lval lval -> Some lval | _ -> None) (Walk.evaluated read)
  in
  Failing_input.news ~inputs:[] (List.filter_map value (List.filter is_named lvalues))

let describe kf (run : Run_state.t) (breach : Run_state.breach) =
  let inputs = Input_text.all kf run.inputs
  and replay = Replay_source.of_run kf run
  and owner = Funcs.name breach.owner in
  let step (frame : Run_state.frame) =
    let values = values_at run breach.store frame in
    { owner = Funcs.name frame.kf; place = Place.of_loc (Stmts.loc frame.at); text = Stmts.head frame.at; values }
  in
  let trace = List.rev_map step (Basics.take most_steps breach.calls) in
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
      { inputs; values = Failing_input.news ~inputs values; remark = None; also_breaks = []; replay = Some replay };
    trace;
  }

let confirm trials watch kf run =
  let fault run = Option.map identity (first_breach run) in
  let test choices =
    Option.bind (Trial_runs.replay trials watch choices) (fun again ->
        if fault again = fault run then Some again else None)
  in
  let describe again = Option.map (describe kf again) (first_breach again) in
  Option.bind (test (Given_inputs.choices (Trial_runs.shrink trials run ~test).inputs)) describe
