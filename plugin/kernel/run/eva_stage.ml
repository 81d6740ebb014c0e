type report = { entry : string; library : bool; result : (Eva_run.t, string) result }

let results = Proof_cache.placed "eva" ~relocate:Eva_run.relocate

let has_unknown_call kf =
  List.exists (fun s -> Option.is_some (Calls.of_stmt s) && Calls.targets s = []) (Funcs.statements kf)

(* Whether a run from the function may say anything of this shard's, or of the runs that do. *)
let concerns (run : Run.t) =
  if Share.names run.share = None then fun _ -> true
  else
    let found = Kernel_function.Hashtbl.create 64 in
    let matters kf =
      Share.has run.share (Funcs.name kf) || has_unknown_call kf
      || List.exists (Kernel_function.Hashtbl.mem found) (Calls.callees kf)
    in
    let note group =
      if List.exists matters group then List.iter (fun kf -> Kernel_function.Hashtbl.add found kf ()) group
    in
    List.iter note (Calls.groups (Funcs.user_code ()));
    Kernel_function.Hashtbl.mem found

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
  match Proof_cache.find_placed run.cache results ~key ~places with
  | Some result ->
    report (Ok result);
    None
  | None ->
    let analyse () =
      Eva_sight.hide_all_but code;
      Eva_run.compute eva.tuning ~entry ~library;
      Eva_run.report ~library
    and finish result =
      Result.iter (Proof_cache.store_placed run.cache results ~key ~places) result;
      report result
    in
    Some { code; analyse; finish }

let start_alone pool (eva : Plan.eva) job =
  Worker_pool.add pool ~queue:Eva ~seconds:eva.seconds job.analyse ~on_result:job.finish

(* Each still has a fork and a time limit of its own. *)
let start_together pool eva jobs =
  let analyse_each () =
    Eva_sight.remove_all_but (List.concat_map (fun job -> job.code) jobs);
    let inner = Worker_pool.create ~width:1 and results = Queue.create () in
    List.iter (fun job -> start_alone inner eva { job with finish = Fun.flip Queue.add results }) jobs;
    Worker_pool.run inner;
    List.of_seq (Queue.to_seq results)
  in
  Worker_pool.add pool ~queue:Eva analyse_each ~on_result:(function
      | Ok results -> List.iter2 (fun job -> job.finish) jobs results
      | Error _ -> List.iter (start_alone pool eva) jobs)

let short_run = 200
let runs_together = 25

let start_jobs pool eva jobs =
  let short, long = List.partition (fun job -> Funcs.count_statements job.code <= short_run) jobs in
  if List.length short < 2 * runs_together then List.iter (start_alone pool eva) jobs
  else begin
    List.iter (start_alone pool eva) long;
    List.iter (start_together pool eva) (Basics.chunks runs_together short)
  end

let small_program = 1000

(* A few functions of a large program are not worth a run of all of it: WP proves their guards for every caller. *)
let program_entry (scope : Scope.t) (eva : Plan.eva) =
  let reaches_scope kf =
    let reached = Calls.closure [ kf ] in
    Funcs.is_user_code kf
    && List.exists (fun f -> List.memq f scope.functions) reached
    && Funcs.count_statements reached <= max small_program (4 * Funcs.count_statements (Calls.closure scope.functions))
  in
  match eva.entry with
  | Some name -> Some (Funcs.find name)
  | None when eva.library_only -> None
  | None -> Option.bind (Funcs.find_opt "main") (fun main -> if reaches_scope main then Some main else None)

let uncalled groups =
  let called_from_outside group =
    List.filter (fun callee -> not (List.memq callee group)) (List.concat_map Calls.callees group)
  in
  let called = Kernel_function.Set.of_list (List.concat_map called_from_outside groups) in
  List.filter (fun group -> not (List.exists (fun kf -> Kernel_function.Set.mem kf called) group)) groups

let start (run : Run.t) eva ~on_report =
  let settled = Hashtbl.create 64 and concerns = concerns run in
  let in_scope = Kernel_function.Set.of_list run.scope.functions in
  let is_left kf =
    Kernel_function.Set.mem kf in_scope && concerns kf
    && not (Hashtbl.mem settled (Funcs.name kf) || Funcs.is_generated kf)
  in
  let rec wave ~library entries =
    let waiting = ref (List.length entries) in
    let on_report report =
      on_report report;
      let reached = match report.result with Ok result -> result.reached | Error _ -> [] in
      List.iter (fun name -> Hashtbl.replace settled name ()) (report.entry :: reached);
      decr waiting;
      if !waiting = 0 then next_wave ()
    in
    start_jobs run.pool eva (List.filter_map (job_from run eva ~library ~on_report) entries)
  and next_wave () =
    let groups = List.filter (( <> ) []) (List.map (List.filter is_left) run.scope.groups) in
    wave ~library:true (List.map List.hd (uncalled groups))
  in
  match program_entry run.scope eva with
  | Some entry when concerns entry || Share.has_the_rest run.share -> wave ~library:false [ entry ]
  | _ -> next_wave ()
