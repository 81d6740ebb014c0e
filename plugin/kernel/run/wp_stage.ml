open Cil_types

type subject = Function of kernel_function | Lemma of string
type report = { subject : subject; result : (Proof_result.t, string) result }
type progress = { name : string; proved : int; total : int }

type job = {
  subject : subject;
  key : string list;
  places : location list;
  prove : earlier:Proof_result.goal list -> Solver.settings -> Proof_result.t;
  again : Demotion.t -> Proof_result.goal list -> Solver.settings -> Proof_result.t;
}

type ended = {
  subject : subject;
  result : Proof_result.t;
  retry : Demotion.t -> Proof_result.goal list -> on_report:(report -> unit) -> unit;
}

type refuter = kernel_function -> Proof_result.goal list -> string list

type t = {
  run : Run.t;
  wp : Plan.wp;
  jobs : ((job * Proof_result.t option) list, string) result;  (** each with what the cache holds for it *)
  settings : Solver.settings Lazy.t;
  guards : (string, unit) Hashtbl.t;  (** the markers of the goals so far *)
  mutable finished : (job * Proof_result.t) list;
  mutable refute : refuter option Lazy.t;
}

let name = function Function kf -> Funcs.name kf | Lemma name -> Share.of_lemma name
let proofs = Proof_cache.placed "wp" ~relocate:Proof_result.relocate

let with_cached (run : Run.t) wp (job : job) =
  let job = { job with key = (Run.key_of wp :: run.common_key) @ job.key } in
  (job, Proof_cache.find_placed run.cache proofs ~key:job.key ~places:job.places)

let hopeless_goals findings =
  let explains (finding : Finding.t) : Clause_kind.t list =
    match finding.kind with
    | Loop_without_variant | Goto_cycle | Recursion_without_decreases -> [ Terminates ]
    | Indirect_call -> [ Terminates; No_exit ]
    | _ -> []
  in
  List.sort_uniq compare (List.concat_map explains findings)

let context (run : Run.t) kf =
  List.map Funcs.name (Scope.group_of run.scope kf)
  @ string_of_bool (Kernel.LibEntry.get ())
    :: Kernel.MainFunction.get ()
    :: List.map (fun v -> v.vname) (Aliasing.exposed_globals kf)
  @ Pointer_casts.describe kf @ Unions.describe kf @ Obligations.describe (run.obligations kf)
  @ List.map Init_calls.digest (Calls.callees kf)
  @ List.map run.fingerprint (Initialisation.helpers kf)

let unless_long_double kf prove ~earlier settings : Proof_result.t =
  if Long_double.is_used_by kf then { goals = []; probes = []; messages = [] } else prove ~earlier settings

let job_of (run : Run.t) options guards kf ~key prove =
  let again = Proof.of_function_again options ~shared:run.shared guards kf in
  { subject = Function kf; key; places = Fingerprint.places kf; prove; again }

let function_job (run : Run.t) options (kf, findings) =
  let context = context run kf and hopeless = hopeless_goals findings in
  let prove =
    unless_long_double kf (fun ~earlier settings ->
        Sight.unlist_all_but [ kf ];
        Proof.of_function options settings ~shared:run.shared ~hopeless ~earlier kf)
  in
  job_of run options (Own []) kf ~key:("function" :: run.fingerprint kf :: context) prove

let leftovers_job (run : Run.t) options (kf, left) =
  let key = "leftovers" :: run.fingerprint kf :: Run.key_of left :: context run kf in
  let prove = unless_long_double kf (fun ~earlier settings -> Proof.of_leftovers options settings ~earlier kf left) in
  job_of run options (Left_by_eva left.twins) kf ~key prove

let lemma_job options lemma =
  let clause = Clause.describe lemma and prove ~earlier:_ settings = Proof.of_lemma options settings lemma in
  let subject = Lemma (Goals.lemma_name lemma) and again = Proof.of_lemma_again options lemma in
  { subject; key = [ "lemma"; clause.text ]; places = [ clause.loc ]; prove; again }

let uncached jobs =
  List.length (List.filter (fun (_, cached) -> Option.is_none cached) (Result.value jobs ~default:[]))

let plan_jobs (run : Run.t) (wp : Plan.wp) job work =
  let jobs =
    (* WP reads the whole program first, and gives up on what it lacks anywhere. *)
    match Goals.configure wp.goals with
    | exception (Log.FeatureRequest _ as lack) -> Error (Worker.explain lack)
    | () ->
      let is_ours subject = Share.proves run.share (name subject) in
      let functions = List.map (job run wp.goals) (List.filter (fun (kf, _) -> is_ours (Function kf)) work) in
      let lemmas = List.map (lemma_job wp.goals) (Goals.lemmas ()) in
      let lemmas = List.filter (fun (job : job) -> is_ours job.subject) lemmas in
      Ok (List.map (with_cached run wp) (functions @ lemmas))
  in
  let slots = max (min 2 run.workers) (run.workers / max 1 (uncached jobs)) in
  let settings = lazy (Solver.settings wp.provers ~slots run.cache) in
  { run; wp; jobs; settings; guards = Hashtbl.create 64; finished = []; refute = lazy None }

let plan run wp ~findings = plan_jobs run wp function_job findings
let plan_leftovers run wp work = plan_jobs run wp leftovers_job work

let lemmas stage = if Result.is_ok stage.jobs then List.map Goals.lemma_name (Goals.lemmas ()) else []
let has_work stage = uncached stage.jobs > 0
let settings stage = Lazy.force stage.settings

(* At most once a second. *)
let pacing subject ~on_progress =
  let last = ref (Unix.gettimeofday ()) in
  fun ~proved ~total ->
    if Unix.gettimeofday () > !last +. 1. then begin
      last := Unix.gettimeofday ();
      on_progress { name = name subject; proved; total }
    end

let conclude stage (job : job) result ~on_report =
  let note result = if not (Proof_result.is_postponed result) then stage.finished <- (job, result) :: stage.finished in
  Result.iter note result;
  on_report ({ subject = job.subject; result } : report)

(* A goal that is shown false stays open, and is spared its long attempts. *)
let sift stage (job : job) (result : Proof_result.t) go_on =
  let end_if refuted (goal : Proof_result.goal) =
    match goal.evidence with
    | Tried outcome when outcome.postponed && List.mem goal.id refuted ->
      { goal with evidence = Tried { outcome with status = Unknown; postponed = false } }
    | _ -> goal
  in
  match (Lazy.force stage.refute, job.subject) with
  | Some refute, Function kf ->
    Worker_pool.add stage.run.pool ~queue:Later
      (fun () -> refute kf (Proof_result.open_goals result))
      ~on_result:(fun refuted -> go_on (List.map (end_if (Result.value refuted ~default:[])) result.goals))
  | _ -> go_on result.goals

(* The jobs share a worker. *)
let rec launch stage ~on_progress ~on_report ~hurried ?earlier jobs =
  let settings = settings stage in
  let attempt (job : job) =
    job.prove ~earlier:(Option.value earlier ~default:[])
      { settings with postpones = hurried; progress = pacing job.subject ~on_progress }
  in
  let keep ({ key; places; _ } as job) (result : Proof_result.t) =
    if Proof_result.is_postponed result then
      sift stage job result (fun earlier -> launch stage ~on_progress ~on_report ~hurried:false ~earlier [ job ])
    else if Proof_result.is_settled result then Proof_cache.store_placed stage.run.cache proofs ~key ~places result
  in
  let finish job result =
    Result.iter (keep job) result;
    conclude stage job result ~on_report
  in
  let on_result = function
    | Ok results -> List.iter2 (fun job result -> finish job (Ok result)) jobs results
    | Error _ when List.length jobs > 1 ->
      List.iter (fun job -> launch stage ~on_progress ~on_report ~hurried [ job ]) jobs
    | Error why -> List.iter (fun job -> finish job (Error why)) jobs
  in
  let queue : Worker_pool.queue = if Option.is_some earlier then Later else Main in
  Worker_pool.add stage.run.pool ~queue (fun () -> List.map attempt jobs) ~on_result

(* A lemma changes nothing in its worker, and most of its cost is to translate the logic that all of them use. *)
let lemmas_in_a_worker = 12

let queue stage ?(on_progress = ignore) ?(hurried = false) ~on_report jobs =
  let answer ((job : job), cached) =
    let report result = conclude stage job (Ok (Proof_result.from_cache result)) ~on_report in
    Option.iter report cached;
    if Option.is_none cached then Some job else None
  in
  let is_lemma (job : job) = match job.subject with Lemma _ -> hurried | Function _ -> false in
  let lemmas, others = List.partition is_lemma (List.filter_map answer jobs) in
  List.iter (launch stage ~on_progress ~on_report ~hurried)
    (Basics.chunks 1 others @ Basics.chunks lemmas_in_a_worker lemmas)

let long_function = 50

(* A function that is much of the work would end alone. The others keep their order, which gives early results. *)
let with_long_first ~workers jobs =
  let size ((job : job), cached) =
    match (job.subject, cached) with Function kf, None -> List.length (Funcs.statements kf) | _ -> 0
  in
  let total = List.fold_left (fun sum job -> sum + size job) 0 jobs in
  match List.stable_sort (fun a b -> compare (size b) (size a)) jobs with
  | longest :: _ when workers > 1 && size longest > max long_function (total / (2 * workers)) ->
    longest :: List.filter (( != ) longest) jobs
  | _ -> jobs

let start ?(refute = lazy None) stage ~on_progress ~on_report =
  stage.refute <- refute;
  let note (goal : Proof_result.goal) = Hashtbl.replace stage.guards goal.clause.marker () in
  let on_report (report : report) =
    Result.iter (fun (result : Proof_result.t) -> List.iter note result.goals) report.result;
    if Share.has stage.run.share (name report.subject) then on_report report
  in
  match stage.jobs with
  | Ok jobs ->
    (* With a worker for each, none waits for another. *)
    let hurried = uncached stage.jobs > stage.run.workers || (has_work stage && Option.is_some (Lazy.force refute)) in
    queue stage ~on_progress ~hurried ~on_report (with_long_first ~workers:stage.run.workers jobs)
  | Error why ->
    List.iter (fun kf -> on_report { subject = Function kf; result = Error why }) (Run.own_functions stage.run)

let start_twins stage alarms ~on_report =
  let start kf =
    let orphan ({ owner; clause; twin; _ } : Eva_run.property) : Guards.twin option =
      if owner = Funcs.name kf && not (Hashtbl.mem stage.guards clause.marker) then
        Some { alarm = clause; predicate = twin }
      else None
    in
    let marker (twin : Guards.twin) = twin.alarm.marker in
    match Basics.unique_by marker (List.filter_map orphan alarms) with
    | [] -> ()
    | _ when Long_double.is_used_by kf -> ()
    | twins ->
      let key = "twins" :: stage.run.fingerprint kf :: List.map marker twins @ context stage.run kf in
      let prove ~earlier:_ settings = Proof.of_twins stage.wp.goals settings kf twins in
      let job = job_of stage.run stage.wp.goals (Own twins) kf ~key prove in
      queue stage ~on_report [ with_cached stage.run stage.wp job ]
  in
  if stage.wp.goals.rte && Result.is_ok stage.jobs then List.iter start (Run.own_functions stage.run)

let ended stage =
  let retry (job : job) withheld goals ~on_report =
    let markers = List.map (fun (goal : Proof_result.goal) -> goal.clause.marker) goals in
    let key = "again" :: Run.key_of (withheld, markers) :: job.key and prove ~earlier:_ = job.again withheld goals in
    queue stage ~on_report [ with_cached stage.run stage.wp { job with key; prove } ]
  in
  List.rev_map (fun ((job : job), result) -> { subject = job.subject; result; retry = retry job }) stage.finished
