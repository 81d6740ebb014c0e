type t = { plan : Plan.t; run : Run.t; mutable failures : Explanation.failure list; mutable refuted : string list }

let create plan run = { plan; run; failures = []; refuted = [] }

let note ({ plan; run; _ } as state) stage (proof : Wp_stage.report) ~on_found =
  match (plan.wp, proof) with
  | Some wp, { subject = Function kf; result = Ok result }
    when plan.counterexamples && not (plan.from_entry || Proof_result.is_postponed result) ->
    let failure : Explanation.failure = { kf; result; models = [] } in
    state.failures <- failure :: state.failures;
    Counterexample.search run.pool wp.goals (Wp_stage.settings stage) kf result ~on_found:(fun found ->
        failure.models <- List.map snd found;
        on_found found)
  | _ -> ()

let note_property state name =
  Result.iter (fun (found : Outcome.report) -> if found.failures <> [] then state.refuted <- name :: state.refuted)

let start state stage properties ~findings ~on_found =
  let { plan; run; failures; refuted } = state in
  if plan.counterexamples then begin
    on_found (Explanation.Names (Users_names.of_functions run.scope.functions));
    Explanation.of_properties run properties failures ~refuted ~on_found;
    Option.iter (fun stage -> Explanation.start plan run (Wp_stage.settings stage) failures ~findings ~on_found) stage
  end
