type settings = { provers : Why3_bridge.prover list; asked : Plan.provers; slots : int; cache : Proof_cache.t }
type status = Valid | Unknown | Timeout | Failed

type outcome = {
  status : status;
  answers : (string * Prover_run.answer) list;
  from_cache : bool;
  effort : float;
  disputed : bool;
  cut_short : bool;
  postponed : bool;
  strategy : string option;
}

let quick = 0.05

let answers : Prover_run.answer Proof_cache.table = Proof_cache.table "answer"

type attempt = {
  prover : Why3_bridge.prover;
  form : Why3_bridge.form;
  seconds : float;
  is_last : bool;
  seed : int;
  disputes : Why3_bridge.prover option;  (** the input is the very text of which this other prover gave a model *)
}

type work = {
  task : Why3_bridge.task Lazy.t;
  inputs : (string * Why3_bridge.form, (string * string * string) option) Hashtbl.t;
  mutable attempts : attempt list;
  mutable answers : (string * Prover_run.answer) list;
  mutable models : attempt list;
  mutable disputed : bool;
  mutable cut_short : bool;
  mutable ran : bool;
  mutable effort : float;
}

let stage settings ?(is_last = false) ?(seed = 0) (form : Why3_bridge.form) seconds =
  let for_each form seconds =
    List.map (fun prover -> { prover; form; seconds; is_last; seed; disputes = None }) settings.provers
  in
  match (settings.asked.plain, form) with
  | false, _ -> for_each form seconds
  | true, Lean -> for_each Full (if is_last && seconds > quick then 2. *. seconds else seconds)
  | true, Full -> []

(* The lean form proves nearly everything; the full one has the axioms that it
   dropped. Each prover's last two attempts share its time. A search that one
   seed loses for ever, another often ends at once, so each stage has its own. *)
let plan settings most =
  let most = Float.min most settings.asked.timeout and stage = stage settings in
  let restart seed =
    List.filter (fun attempt -> Prover_run.has_seed attempt.prover) (stage ~seed Lean (2. *. quick))
  in
  if most <= quick then stage ~is_last:true Lean most
  else
    stage Lean quick
    @ (if most >= 1. then
         stage ~seed:1 Lean (5. *. quick) @ stage Full (5. *. quick) @ List.concat_map restart [ 2; 3; 4 ]
       else [])
    @ stage ~is_last:true ~seed:5 Lean (most /. 2.)
    @ stage ~is_last:true Full (most /. 2.)

(* A prover spends steps on reading, and a long text cost far more to make than a short attempt does. *)
let seconds_per_byte = 5e-6

let limits settings { prover; form; seconds; is_last; seed; _ } ~input : Prover_run.limits =
  let for_length = Float.min settings.asked.timeout (seconds_per_byte *. float (String.length input)) in
  let seconds = if form = Lean && prover == List.hd settings.provers then Float.max seconds for_length else seconds in
  let natural = Prover_run.steps_in ~seconds prover in
  let steps =
    match settings.asked.steps with Some n -> if is_last && seconds > quick then n else min n natural | None -> natural
  in
  let cpu_seconds = int_of_float (Float.ceil seconds) in
  { steps; cpu_seconds = (if settings.asked.patient then 10 * cpu_seconds else cpu_seconds); seed }

(* A model of the lean form may break an axiom that was dropped, so a proof of the full form does not contradict it.
   The prover is then asked about the very text that had the model. *)
let cross_check work proof =
  let others = List.filter (fun model -> model.prover.name <> proof.prover.name) work.models in
  if List.exists (fun model -> model.form = Full) others then work.disputed <- true;
  let again model = { proof with form = model.form; disputes = Some model.prover } in
  if work.disputed || not (Why3_bridge.speaks_smt proof.prover) then [] else List.map again others

(* A short attempt may not even read it. *)
let long_text = 50_000

let has_long_text work (prover : Why3_bridge.prover) =
  match Hashtbl.find_opt work.inputs (prover.name, Why3_bridge.Lean) with
  | Some (Some (text, _, _)) -> String.length text > long_text
  | _ -> false

let record_search settings work attempt (answer : Prover_run.answer) =
  let name = attempt.prover.name and keep test = work.attempts <- List.filter test work.attempts in
  (* A failure must not hide what the same prover answered on the other form. *)
  let hides =
    match (answer, List.assoc_opt name work.answers) with
    | Valid, _ | _, None -> false
    | _, Some Model -> true
    | Failed _, _ -> answer <> Prover_run.hung
    | _ -> false
  in
  if not hides then work.answers <- List.remove_assoc name work.answers @ [ (name, answer) ];
  match answer with
  | Valid -> work.attempts <- cross_check work attempt
  | Model ->
    (* The goal is false unless a dropped axiom matters, which is worth only a short try. *)
    work.models <- attempt :: work.models;
    keep (fun a -> a.form = Full && (attempt.form = Lean || a.prover.name <> name));
    if settings.asked.timeout <= 30. then begin
      let short a = { a with seconds = Float.min a.seconds (Float.max quick (settings.asked.timeout /. 100.)) } in
      work.attempts <- List.map short (Basics.unique_by (fun a -> a.prover.name) work.attempts)
    end
  | Failed _ when answer = Prover_run.hung -> keep (fun a -> a.prover.name <> name)
  | Unknown | Failed _ -> keep (fun a -> a.prover.name <> name || a.form <> attempt.form)
  | Out_of_time when has_long_text work attempt.prover -> keep (fun a -> a.is_last)
  | Out_of_steps | Out_of_time -> ()

let record settings work attempt answer =
  if not (Prover_run.is_repeatable answer) then work.cut_short <- true;
  match attempt.disputes with
  | None -> record_search settings work attempt answer
  | Some _ -> if answer = Valid then work.disputed <- true

let input_for work { prover; form; disputes; _ } =
  let prover = Option.value disputes ~default:prover in
  if not (Hashtbl.mem work.inputs (prover.name, form)) then begin
    let with_digest (text, extension) = (text, extension, Sha256.hex text) in
    Hashtbl.add work.inputs (prover.name, form)
      (Option.map with_digest (Why3_bridge.input prover form (Lazy.force work.task)))
  end;
  Hashtbl.find work.inputs (prover.name, form)

type running = { work : work; attempt : attempt; key : string list; process : Prover_run.t }

type pause = After_first_stage | Before_long_attempts | Never

let pauses_before pause attempt =
  match pause with After_first_stage -> true | Before_long_attempts -> attempt.is_last | Never -> false

(* Takes the goal's next attempts until one needs a prover process. *)
let rec advance settings ~pause work =
  match work.attempts with
  | [] ->
    Hashtbl.reset work.inputs;
    None
  | next :: _ when next.seconds > quick && next.disputes = None && pauses_before pause next ->
    Hashtbl.reset work.inputs;
    None
  | ({ prover; _ } as attempt) :: rest -> (
      work.attempts <- rest;
      work.effort <- (if attempt.is_last && attempt.seconds > quick then 2. *. attempt.seconds else attempt.seconds);
      let settle answer =
        record settings work attempt answer;
        advance settings ~pause work
      in
      match input_for work attempt with
      | exception failure ->
        work.ran <- true;
        settle (Failed (Worker.explain failure))
      | None ->
        work.ran <- true;
        settle Valid
      | Some (input, extension, digest) -> (
          let limits = limits settings attempt ~input in
          let key =
            [
              prover.name;
              prover.version;
              string_of_int limits.steps;
              string_of_int limits.cpu_seconds;
              string_of_int limits.seed;
              digest;
            ]
          in
          match Proof_cache.find settings.cache answers ~key with
          | Some answer -> settle answer
          | None ->
            work.ran <- true;
            if settings.cache.offline then settle (Failed "the answer is not in the cache")
            else Some { work; attempt; key; process = Prover_run.start prover limits ~input ~extension }))

let run settings ?(pause = Never) ?(on_rest = ignore) works =
  let waiting = Queue.of_seq (List.to_seq works) in
  let advance work =
    let next = advance settings ~pause work in
    if Option.is_none next then on_rest work;
    next
  in
  let rec fill running =
    if List.length running >= settings.slots || Queue.is_empty waiting then running
    else fill (Option.to_list (advance (Queue.pop waiting)) @ running)
  in
  let attend ready r =
    match Prover_run.attend r.process ~ready:(List.mem (Prover_run.descriptor r.process) ready) with
    | None -> Some r
    | Some answer ->
      if Prover_run.is_repeatable answer then Proof_cache.store settings.cache answers ~key:r.key answer;
      record settings r.work r.attempt answer;
      advance r.work
  in
  let rec loop running =
    match fill running with
    | [] -> ()
    | running ->
      let ready = Worker.wait_readable (List.map (fun r -> Prover_run.descriptor r.process) running) 1. in
      loop (List.filter_map (attend ready) running)
  in
  loop []

let status_of work =
  let some test = List.exists (fun (_, answer) -> test (answer : Prover_run.answer)) work.answers in
  if work.disputed then Unknown
  else if some (( = ) Prover_run.Valid) then Valid
  else if List.length work.models > 0 then Unknown
  else if some (( = ) Prover_run.hung) then Failed
  else if some (function Out_of_steps | Out_of_time -> true | _ -> false) then Timeout
  else if some (( = ) Prover_run.Unknown) then Unknown
  else Failed

let with_attempts settings attempts task =
  let inputs = Hashtbl.create 2 in
  let task = if settings.asked.plain then task else lazy (Why3_bridge.flattened (Lazy.force task)) in
  { task; inputs; attempts; answers = []; models = []; disputed = false; cut_short = false; ran = false; effort = 0. }

let in_stages settings ~most task = with_attempts settings (plan settings most) task

let once settings forms ~seconds task =
  with_attempts settings (List.concat_map (fun f -> stage settings f seconds) forms) task

let identity settings work =
  match input_for work (List.hd (stage settings Lean quick)) with
  | Some (_, _, digest) -> Some digest
  | None | (exception _) -> None

let outcome ({ answers; effort; disputed; cut_short; _ } as work) : outcome =
  let postponed = List.length work.attempts > 0 and status = status_of work in
  (* A prover that hung might have proved the goal, so that is the reason to give. *)
  let hung = List.filter (fun (_, answer) -> answer = Prover_run.hung) answers in
  let answers = if status = Failed && hung <> [] then hung else answers in
  { status; answers; from_cache = not work.ran; effort; disputed; cut_short; postponed; strategy = None }

let granted ~by : outcome =
  let answers = [ (by, Prover_run.Valid) ] and postponed = false and strategy = None in
  { status = Valid; answers; from_cache = false; effort = 0.; disputed = false; cut_short = false; postponed; strategy }
