open Attempts

type attempt = {
  prover : Why3_bridge.prover;
  form : Why3_bridge.form;
  seconds : float;
  is_last : bool;
  seed : int;
  disputes : Why3_bridge.prover option;  (** the input is the very text of which this other prover gave a model *)
}

type work = {
  task : Theorem.task;
  inputs : (string * Why3_bridge.form, (Theorem.t, Theorem.input) Either.t) Hashtbl.t;
  mutable proof : Theorem.t option;
  mutable attempts : attempt list;
  mutable answers : (string * Prover_run.answer) list;
  mutable models : attempt list;
  mutable disputed : bool;
  mutable cut_short : bool;
  mutable ran : bool;
  mutable effort : float;
}

let quick = Tunables.first_stage_seconds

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
    List.filter (fun attempt -> Prover_run.has_seed attempt.prover) (stage ~seed Lean Tunables.restart_seconds)
  in
  if most <= quick then stage ~is_last:true Lean most
  else
    stage Lean quick
    @ (if most >= Tunables.timeout_for_middle_stages then
         stage ~seed:1 Lean Tunables.middle_stage_seconds
         @ stage Full Tunables.middle_stage_seconds
         @ List.concat_map restart Tunables.restart_seeds
       else [])
    @ stage ~is_last:true ~seed:5 Lean (most /. 2.)
    @ stage ~is_last:true Full (most /. 2.)

let limits settings { prover; form; seconds; is_last; seed; _ } ~input : Prover_run.limits =
  let for_length = Float.min settings.asked.timeout (Tunables.seconds_per_byte *. float (Theorem.length input)) in
  let seconds = if form = Lean && prover == List.hd settings.provers then Float.max seconds for_length else seconds in
  let natural = Prover_speed.steps_in ~seconds prover in
  let steps =
    match settings.asked.steps with
    | Some n -> if is_last && seconds > quick then n else min n natural
    | None -> natural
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

let has_long_text work (prover : Why3_bridge.prover) =
  match Hashtbl.find_opt work.inputs (prover.name, Why3_bridge.Lean) with
  | Some (Right input) -> Theorem.length input > Tunables.long_text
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
    if settings.asked.timeout <= Tunables.timeout_for_long_tries_after_model then begin
      let short a =
        {
          a with
          seconds =
            Float.min a.seconds (Float.max quick (settings.asked.timeout /. Tunables.timeout_divisor_after_model));
        }
      in
      work.attempts <- List.map short (Basics.unique_by (fun a -> a.prover.name) work.attempts)
    end
  | Failed _ when answer = Prover_run.hung -> keep (fun a -> a.prover.name <> name)
  | Unknown | Failed _ -> keep (fun a -> a.prover.name <> name || a.form <> attempt.form)
  | Out_of_time when has_long_text work attempt.prover -> keep (fun a -> a.is_last)
  | Out_of_steps | Out_of_time -> ()

let record settings work attempt (answer, proof) =
  if Option.is_none work.proof then work.proof <- proof;
  if not (Prover_run.is_repeatable answer) then work.cut_short <- true;
  match attempt.disputes with
  | None -> record_search settings work attempt answer
  | Some _ -> if answer = Valid then work.disputed <- true

let input_for work { prover; form; disputes; _ } =
  let prover = Option.value disputes ~default:prover in
  if not (Hashtbl.mem work.inputs (prover.name, form)) then
    Hashtbl.add work.inputs (prover.name, form)
      (Theorem.input ~choose:Arithmetic_choices.for_lean_form prover form work.task);
  Hashtbl.find work.inputs (prover.name, form)

type running = { work : work; attempt : attempt; process : Theorem.run }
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
      let settle reply =
        record settings work attempt reply;
        advance settings ~pause work
      in
      match input_for work attempt with
      | exception failure ->
        work.ran <- true;
        settle (Failed (Worker.explain failure), None)
      | Left proof ->
        work.ran <- true;
        settle (Valid, Some proof)
      | Right input -> (
          let limits = limits settings attempt ~input in
          match Theorem.cached settings.cache prover limits input with
          | Some reply -> settle reply
          | None ->
            work.ran <- true;
            if settings.cache.offline then settle (Failed "the answer is not in the cache", None)
            else Some { work; attempt; process = Theorem.start settings.cache prover limits input }))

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
    match Theorem.attend r.process ~ready:(List.mem (Theorem.descriptor r.process) ready) with
    | None -> Some r
    | Some reply ->
      record settings r.work r.attempt reply;
      advance r.work
  in
  let rec loop running =
    match fill running with
    | [] -> ()
    | running ->
      let ready = Worker.wait_readable (List.map (fun r -> Theorem.descriptor r.process) running) 1. in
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

let rec has_lets count (claim : Why3.Term.term) =
  match claim.t_node with
  | _ when count = 0 -> true
  | Tlet (_, bound) -> has_lets (count - 1) (snd (Why3.Term.t_open_bound bound))
  | Tquant (Tforall, bound) ->
    let _, _, body = Why3.Term.t_open_quant bound in
    has_lets count body
  | _ -> false

let with_attempts settings attempts task =
  let inputs = Hashtbl.create 2 in
  let task =
    if settings.asked.plain then task else Theorem.introduced ~only_if:(has_lets Tunables.most_nested_lets) task
  in
  {
    task;
    inputs;
    proof = None;
    attempts;
    answers = [];
    models = [];
    disputed = false;
    cut_short = false;
    ran = false;
    effort = 0.;
  }

let in_stages settings ~most task = with_attempts settings (plan settings most) task

let once settings forms ~seconds task =
  with_attempts settings (List.concat_map (fun f -> stage settings f seconds) forms) task

let identity settings work =
  match input_for work (List.hd (stage settings Lean quick)) with
  | Right input -> Some (Theorem.digest input)
  | Left _ | (exception _) -> None

let outcome ({ answers; effort; disputed; cut_short; _ } as work) : outcome =
  let postponed = List.length work.attempts > 0 and status = status_of work in
  (* A prover that hung might have proved the goal, so that is the reason to give. *)
  let hung = List.filter (fun (_, answer) -> answer = Prover_run.hung) answers in
  let answers = if status = Failed && hung <> [] then hung else answers in
  { status; answers; from_cache = not work.ran; effort; disputed; cut_short; postponed; strategy = None }

type result = outcome * Theorem.t option

let result work = (outcome work, work.proof)
