type report = { entry : string; library : bool; result : (Eva_run.t, string) result }

let results = Placed_cache.table "eva" ~relocate:Eva_run.relocate

let has_unknown_call kf =
  List.exists (fun s -> Option.is_some (Calls.of_stmt s) && Calls.targets s = []) (Funcs.statements kf)

type job = {
  code : Cil_types.kernel_function list;
  analyse : unit -> Eva_run.t;
  finish : (Eva_run.t, string) result -> unit;
}

(* None if the cache has answered. *)
let job_from (run : Run.t) (eva : Plan.eva) ~library ~on_report entry =
  let code = List.filter Funcs.is_user_code (Calls.closure [ entry ]) in
  let code = if List.exists has_unknown_call code then Funcs.user_code () else code in
  let key =
    (Run.key_of eva :: Funcs.name entry :: string_of_bool library :: run.common_key) @ List.map run.fingerprint code
  in
  let places = List.concat_map Fingerprint.places code in
  let report result = on_report { entry = Funcs.name entry; library; result } in
  match Placed_cache.find run.cache results ~key ~places with
  | Some result ->
    report (Ok result);
    None
  | None ->
    let analyse () =
      Eva_scope.hide_all_but code;
      Eva_run.compute eva.tuning ~entry ~library;
      Eva_run.report ~library
    and finish result =
      Result.iter (Placed_cache.store run.cache results ~key ~places) result;
      report result
    in
    Some { code; analyse; finish }

let start_alone pool (eva : Plan.eva) job =
  Worker_pool.add pool ~queue:Eva ~seconds:eva.seconds job.analyse ~on_result:job.finish

(* Each still has a fork and a time limit of its own. *)
let start_together pool eva jobs =
  let analyse_each () =
    Eva_scope.remove_all_but (List.concat_map (fun job -> job.code) jobs);
    let inner = Worker_pool.create ~width:1 and results = Queue.create () in
    List.iter (fun job -> start_alone inner eva { job with finish = Fun.flip Queue.add results }) jobs;
    Worker_pool.run inner;
    List.of_seq (Queue.to_seq results)
  in
  Worker_pool.add pool ~queue:Eva analyse_each ~on_result:(function
      | Ok results -> List.iter2 (fun job -> job.finish) jobs results
      | Error _ -> List.iter (start_alone pool eva) jobs)

let start (run : Run.t) (eva : Plan.eva) ~on_report =
  let program =
    match eva.entry with
    | Some name -> Some (Funcs.find name)
    | None -> if eva.library_only then None else Funcs.find_opt "main"
  in
  let prepare ~library ~on_end entry =
    let on_report report =
      on_report report;
      on_end (report.entry :: (match report.result with Ok result -> result.reached | Error _ -> []))
    in
    job_from run eva ~library:(library || not (Option.equal ( == ) program (Some entry))) ~on_report entry
  in
  let launch = function [ job ] -> start_alone run.pool eva job | jobs -> start_together run.pool eva jobs in
  Eva_schedule.start run eva { program; has_unknown_call; prepare; code = (fun job -> job.code); launch }

let start_twins stage alarms ~on_report =
  let guarded = Hashtbl.create 64 in
  let note (goal : Proof_result.goal) = Hashtbl.replace guarded goal.clause.marker () in
  List.iter (fun (_, (result : Proof_result.t)) -> List.iter note result.goals) (Wp_stage.ended stage);
  let start kf =
    let orphan ({ owner; clause; twin; _ } : Eva_run.property) : Eva_guards.twin option =
      if owner = Funcs.name kf && not (Hashtbl.mem guarded clause.marker) then Some { alarm = clause; predicate = twin }
      else None
    in
    let twins = Basics.unique_by (fun (twin : Eva_guards.twin) -> twin.alarm.marker) (List.filter_map orphan alarms) in
    Option.iter (Proof_queue.add stage ~on_report) (Wp_stage.twins_job stage kf twins)
  in
  List.iter start (Run.own_functions (Wp_stage.run stage))
