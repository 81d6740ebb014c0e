type refuter = Cil_types.kernel_function -> Proof_result.goal list -> string list

type t = {
  stage : Wp_stage.t;
  refute : refuter option Lazy.t;
  on_progress : Wp_stage.progress -> unit;
  on_report : Wp_stage.report -> unit;
}

let pool { stage; _ } = (Wp_stage.run stage).pool

(* At most once a second. *)
let pacing { on_progress; _ } job =
  let last = ref (Unix.gettimeofday ()) in
  fun ~proved ~total ->
    if Unix.gettimeofday () > !last +. 1. then begin
      last := Unix.gettimeofday ();
      on_progress { name = Wp_stage.name (Wp_stage.subject job); proved; total }
    end

(* A goal that is shown false stays open, and is spared its long attempts. *)
let find_refuted queue job attempt go_on =
  match (Lazy.force queue.refute, Wp_stage.subject job) with
  | Some refute, Function kf ->
    Worker_pool.add (pool queue) ~queue:Later
      (fun () -> refute kf (Proof_result.open_goals (Wp_stage.result attempt)))
      ~on_result:(fun refuted -> go_on (Result.value refuted ~default:[]))
  | _ -> go_on []

(* The jobs share a worker. *)
let rec launch queue ~postpones ?earlier jobs =
  let settings = Wp_stage.settings queue.stage in
  let attempt job = Wp_stage.attempt job ?earlier { settings with postpones; progress = pacing queue job } in
  let go_on job attempt =
    if Proof_result.is_postponed (Wp_stage.result attempt) then
      find_refuted queue job attempt (fun refuted ->
          launch queue ~postpones:false ~earlier:(attempt, refuted) [ job ])
  in
  let finish job outcome =
    Result.iter (go_on job) outcome;
    Wp_stage.conclude queue.stage job outcome ~on_report:queue.on_report
  in
  let on_result = function
    | Ok attempts -> List.iter2 (fun job attempt -> finish job (Ok attempt)) jobs attempts
    | Error _ when List.length jobs > 1 -> List.iter (fun job -> launch queue ~postpones [ job ]) jobs
    | Error why -> List.iter (fun job -> finish job (Error why)) jobs
  in
  Worker_pool.add (pool queue)
    ~queue:(if Option.is_some earlier then Later else Main)
    (fun () -> List.map attempt jobs)
    ~on_result

(* A lemma changes nothing in its worker, and most of its cost is to translate the logic that all of them use. *)
let add_all queue ~postpones jobs =
  let is_left job =
    let cached = Wp_stage.cached job in
    Option.iter (fun attempt -> Wp_stage.conclude queue.stage job (Ok attempt) ~on_report:queue.on_report) cached;
    Option.is_none cached
  in
  let is_lemma job = match Wp_stage.subject job with Lemma _ -> postpones | Function _ -> false in
  let lemmas, others = List.partition is_lemma (List.filter is_left jobs) in
  List.iter (launch queue ~postpones) (Batches.chunks 1 others @ Batches.chunks Tunables.lemmas_in_a_worker lemmas)

(* A function that is much of the work would end alone. The others keep their order, which gives early results. *)
let with_long_first ~workers jobs =
  let size job =
    match (Wp_stage.subject job, Wp_stage.cached job) with
    | Function kf, None -> List.length (Funcs.statements kf)
    | _ -> 0
  in
  let total = List.fold_left (fun sum job -> sum + size job) 0 jobs in
  match List.stable_sort (fun a b -> compare (size b) (size a)) jobs with
  | longest :: _ when workers > 1 && size longest > max Tunables.long_function (total / (2 * workers)) ->
    longest :: List.filter (( != ) longest) jobs
  | _ -> jobs

let start stage ~refute ~on_progress ~on_report =
  let { Run.workers; share; _ } = Wp_stage.run stage and uncached = Wp_stage.uncached stage in
  let on_report (report : Wp_stage.report) =
    if Share.has share (Wp_stage.name report.subject) then on_report report
  in
  (* With a worker for each, none waits for another. *)
  let postpones = uncached > workers || (uncached > 0 && Option.is_some (Lazy.force refute)) in
  add_all
    { stage; refute; on_progress; on_report }
    ~postpones
    (with_long_first ~workers (Wp_stage.jobs stage ~on_report))

let add stage job ~on_report =
  add_all { stage; refute = lazy None; on_progress = ignore; on_report } ~postpones:false [ job ]
