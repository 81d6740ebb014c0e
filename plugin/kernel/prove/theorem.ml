(* Compared by address: each goal and each part has its own. *)
type statement = { implies : Wp.Wpo.t list; mutable has_model : bool }
type t = { proved : statement; by_strategy : bool }
type goal = { formula : Wp.Wpo.t; statement : statement }

let statement implies = { implies; has_model = false }
let goal formula = { formula; statement = statement [ formula ] }
let formula goal = goal.formula
let proves proof vc = List.memq vc proof.proved.implies
let by_strategy proof = proof.by_strategy
let direct proved = { proved; by_strategy = false }
let has_model goal = goal.statement.has_model

(* The conjunction has the first goal's axioms, and a lemma's goal has other axioms than the next one's. *)
let together goals =
  let formulas = List.map formula goals in
  let is_beside (first : Wp.Wpo.t) (other : Wp.Wpo.t) =
    match (first.po_idx, other.po_idx) with
    | Function (f, _), Function (g, _) -> f == g && Wp.WpContext.MODEL.equal first.po_model other.po_model
    | _ -> false
  in
  match formulas with
  | first :: _ when List.for_all (is_beside first) formulas ->
    let implies = List.concat_map (fun goal -> goal.statement.implies) goals in
    Some { formula = Conjunction.of_goals formulas; statement = statement implies }
  | _ -> None

let lighter goal =
  Option.map
    (fun formula -> { formula; statement = statement goal.statement.implies })
    (Light_goal.of_goal goal.formula)

let without_states goal = { goal with formula = Conjunction.without_states goal.formula }
let by_qed goal = if Wp.Wpo.reduce goal.formula then Some (direct goal.statement) else None

type task = { why3 : Why3_bridge.task Lazy.t; states : statement }

let task goal = { why3 = lazy (Why3_bridge.task_of_goal goal.formula); states = goal.statement }
let sequent task = Sequent.of_task (Lazy.force task.why3)

let split rules task =
  let part sequent = { why3 = lazy (Sequent.to_task sequent); states = statement [] } in
  let parts = List.map part (Rules.follow rules (sequent task)) in
  let covers proofs =
    List.equal ( == ) (List.map (fun it -> it.proved) proofs) (List.map (fun it -> it.states) parts)
  in
  (parts, fun proofs -> if covers proofs then Some { proved = task.states; by_strategy = true } else None)

let introduced ~only_if task =
  let introduce why3 =
    if only_if (Why3.Task.task_goal_fmla why3) then Sequent.to_task (Sequent.introduce (Sequent.of_task why3))
    else why3
  in
  { task with why3 = lazy (introduce (Lazy.force task.why3)) }

type input = { text : string; extension : string; digest : string; reader : Why3_bridge.prover; subject : statement }

let input ~choose reader form task =
  match Why3_bridge.input ~choose reader form (Lazy.force task.why3) with
  | None -> Either.Left (direct task.states)
  | Some (text, extension) -> Right { text; extension; digest = Sha256.hex text; reader; subject = task.states }

let length input = String.length input.text
let digest input = input.digest

type reply = Prover_run.answer * t option

let reply (prover : Why3_bridge.prover) input (answer : Prover_run.answer) =
  let is_reader = prover.name = input.reader.name in
  if is_reader && answer = Model then input.subject.has_model <- true;
  (answer, if is_reader && answer = Valid then Some (direct input.subject) else None)

let answers : Prover_run.answer Proof_cache.table = Proof_cache.table "answer"

let key (prover : Why3_bridge.prover) ({ steps; cpu_seconds; seed } : Prover_run.limits) input =
  (prover.name :: prover.version :: List.map string_of_int [ steps; cpu_seconds; seed ]) @ [ input.digest ]

let cached cache prover limits input =
  Option.map (reply prover input) (Proof_cache.find cache answers ~key:(key prover limits input))

type run = { process : Prover_run.t; conclude : Prover_run.answer -> reply }

let start cache prover limits input =
  let conclude answer =
    if Prover_run.is_repeatable answer then Proof_cache.store cache answers ~key:(key prover limits input) answer;
    reply prover input answer
  in
  { process = Prover_run.start prover limits ~input:input.text ~extension:input.extension; conclude }

let descriptor run = Prover_run.descriptor run.process
let attend run ~ready = Option.map run.conclude (Prover_run.attend run.process ~ready)
