module Conditions = Wp.Conditions

let long_run = 128

(* Those of the locals may end the run. *)
let kept_of_run = 32

let shorten steps =
  let close run kept = (if List.length run > long_run then Basics.take kept_of_run run else run) @ kept in
  let add (run, kept) (step : Conditions.step) =
    match step.condition with Init _ -> (step :: run, kept) | _ -> ([], step :: close run kept)
  in
  let run, kept = List.fold_left add ([], []) steps in
  List.rev (close run kept)

let left_out (goal : Wp.Wpo.t) =
  Option.bind (Compat.sequent_of goal) @@ fun (sequence, claim) ->
  let steps = Conditions.list sequence in
  let fewer = shorten steps in
  (* WP keeps results by this name. *)
  let renamed = { goal with po_gid = goal.po_gid ^ "_no_tables" } in
  let rebuild () = Compat.with_sequent renamed (Conditions.sequence fewer, claim) in
  if List.compare_lengths fewer steps = 0 then None
  else Some (Wp.WpContext.on_context (Wp.Wpo.get_context goal) rebuild ())
