open Cil_types

type subject = Function of kernel_function | Lemma of string
type report = { subject : subject; result : (Proof_result.t, string) result }
type progress = { name : string; proved : int; total : int }

type job = {
  subject : subject;
  key : string list;
  places : location list;
  cached : Proof_result.t option;
  prove : earlier:Proof_result.goal list -> Solver.settings -> Proof_result.t;
  again : Demotion.t -> Proof_result.goal list -> Solver.settings -> Proof_result.t;
}

type attempt = { of_job : string list; proof : Proof_result.t; is_new : bool }

type t = {
  run : Run.t;
  wp : Plan.wp;
  jobs : (job list, string) result;
  settings : Solver.settings Lazy.t;
  mutable ended : (job * Proof_result.t) list;
}

let name = function Function kf -> Funcs.name kf | Lemma name -> Share.of_lemma name

let with_cached (run : Run.t) wp job =
  let key = (name job.subject :: Run.key_of wp :: run.common_key) @ job.key in
  { job with key; cached = Cached_proofs.find run.cache ~key ~places:job.places }

let hopeless_goals findings =
  let explains (finding : Finding.t) : Clause_kind.t list =
    match finding.kind with
    | Loop_without_variant | Goto_cycle | Recursion_without_decreases -> [ Terminates ]
    | Indirect_call -> [ Terminates; No_exit ]
    | _ -> []
  in
  List.sort_uniq compare (List.concat_map explains findings)

let unless_long_double kf prove ~earlier settings : Proof_result.t =
  if Long_double.is_used_by kf then { goals = []; probes = []; messages = [] } else prove ~earlier settings

let job_of (run : Run.t) options guards kf ~key prove =
  let again = Proofs_again.of_function run.advice options ~shared:run.shared guards kf in
  { subject = Function kf; key; places = Fingerprint.places kf; cached = None; prove; again }

let function_job (run : Run.t) options (kf, findings) =
  let key = "function" :: Proof_keys.of_function run kf and hopeless = hopeless_goals findings in
  let prove =
    unless_long_double kf (fun ~earlier settings ->
        Visible_globals.unlist_all_but [ kf ];
        Proof.of_function run.advice options settings ~shared:run.shared ~hopeless ~earlier kf)
  in
  job_of run options (Own []) kf ~key prove

let leftovers_job (run : Run.t) options (kf, left) =
  let key = "leftovers" :: Run.key_of left :: Proof_keys.of_function run kf in
  let prove ~earlier settings = Alarm_proofs.of_leftovers run.advice options settings ~earlier kf left in
  job_of run options (Left_by_eva left.twins) kf ~key (unless_long_double kf prove)

let lemma_job (run : Run.t) options lemma =
  let clause = Clause.describe lemma in
  let prove ~earlier:_ settings = Proof.of_lemma run.advice options settings lemma in
  let subject = Lemma (Goals.lemma_name lemma) and again = Proofs_again.of_lemma run.advice options lemma in
  { subject; key = [ "lemma"; clause.text ]; places = [ clause.loc ]; cached = None; prove; again }

let count_uncached jobs =
  List.length (List.filter (fun job -> Option.is_none job.cached) (Result.value jobs ~default:[]))

let plan_jobs (run : Run.t) (wp : Plan.wp) job work =
  let jobs =
    (* WP reads the whole program first, and gives up on what it lacks anywhere. *)
    match Goals.configure wp.goals with
    | exception (Log.FeatureRequest _ as lack) -> Error (Worker.explain lack)
    | () ->
      let is_ours subject = Share.proves run.share (name subject) in
      let functions = List.map (job run wp.goals) (List.filter (fun (kf, _) -> is_ours (Function kf)) work) in
      let lemmas = List.map (lemma_job run wp.goals) (Goals.lemmas ()) in
      let lemmas = List.filter (fun (job : job) -> is_ours job.subject) lemmas in
      Ok (List.map (with_cached run wp) (functions @ lemmas))
  in
  let slots = max (min 2 run.workers) (run.workers / max 1 (count_uncached jobs)) in
  let settings = lazy (Solver.settings wp.provers ~slots run.cache) in
  { run; wp; jobs; settings; ended = [] }

let plan run wp ~findings = plan_jobs run wp function_job findings
let plan_leftovers run wp work = plan_jobs run wp leftovers_job work
let lemmas stage = if Result.is_ok stage.jobs then List.map Goals.lemma_name (Goals.lemmas ()) else []
let run stage = stage.run
let uncached stage = count_uncached stage.jobs
let settings stage = Lazy.force stage.settings

let jobs stage ~on_report =
  let fail why kf = on_report ({ subject = Function kf; result = Error why } : report) in
  Result.iter_error (fun why -> List.iter (fail why) (Run.own_functions stage.run)) stage.jobs;
  Result.value stage.jobs ~default:[]

let twins_job { run; wp; jobs; _ } kf twins =
  if twins == [] || Long_double.is_used_by kf || not (wp.goals.rte && Result.is_ok jobs) then None
  else
    let markers = List.map (fun (twin : Eva_guards.twin) -> twin.alarm.marker) twins in
    let key = ("twins" :: markers) @ Proof_keys.of_function run kf in
    let prove ~earlier:_ settings = Alarm_proofs.of_twins run.advice wp.goals settings kf twins in
    Some (with_cached run wp (job_of run wp.goals (Own twins) kf ~key prove))

let again stage job withheld goals =
  let markers = List.map (fun (goal : Proof_result.goal) -> goal.clause.marker) goals in
  let key = "again" :: Run.key_of (withheld, markers) :: job.key and prove ~earlier:_ = job.again withheld goals in
  with_cached stage.run stage.wp { job with key; prove }

let subject (job : job) = job.subject
let result attempt = attempt.proof

let cached job = Option.map (fun proof -> { of_job = job.key; proof; is_new = false }) job.cached
let proof_of job attempt = if attempt.of_job = job.key then attempt.proof else invalid_arg "the proof of another job"

let attempt job ?earlier settings =
  let end_if refuted (goal : Proof_result.goal) =
    match goal.evidence with
    | Tried outcome when outcome.postponed && List.mem goal.id refuted ->
      { goal with evidence = Tried { outcome with status = Unknown; postponed = false } }
    | _ -> goal
  in
  let goals (before, refuted) = List.map (end_if refuted) (proof_of job before).goals in
  { of_job = job.key; proof = job.prove ~earlier:(Option.fold ~none:[] ~some:goals earlier) settings; is_new = true }

let conclude stage job outcome ~on_report =
  let note attempt =
    let proof = proof_of job attempt in
    if not (Proof_result.is_postponed proof) then begin
      stage.ended <- (job, proof) :: stage.ended;
      if attempt.is_new then Cached_proofs.keep stage.run.cache ~key:job.key ~places:job.places proof
    end;
    proof
  in
  on_report ({ subject = job.subject; result = Result.map note outcome } : report)

let ended stage = List.rev stage.ended
