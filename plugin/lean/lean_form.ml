type choice = { idle_axioms : Sequent.t -> Why3.Decl.prsymbol -> bool; advice : Sequent.t -> Arithmetic.advice }
type chooser = has_own_rules:bool -> Sequent.t -> choice option

let with_arithmetic (choose : chooser) ~has_own_rules task =
  let sequent = Sequent.of_task task in
  match choose ~has_own_rules sequent with
  | None -> task
  | Some { idle_axioms; advice } ->
    let opened = Sequent.introduce sequent in
    let pruned = Sequent.forget (idle_axioms opened) opened in
    Sequent.to_task (Sequent.assume_arithmetic (advice pruned) pruned)

let of_smt text =
  let rewrite commands =
    commands |> Smt_inlining.apply |> Smt_variables.only_named |> Smt_memory_facts.apply |> Smt_shift.as_trigger
  in
  Smt_masks.add_facts (Smt_text.rewrite rewrite text)
