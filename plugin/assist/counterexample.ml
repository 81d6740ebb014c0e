type t = (string * (string * string) list) list

let prover (settings : Solver.settings) =
  List.find_opt (fun (p : Why3_bridge.prover) -> p.name = "CVC5" || p.name = "CVC4") settings.attempts.provers

let is_possible settings = Assist_compat.gives_counterexamples && Option.is_some (prover settings)

(* For one goal, in the prover's steps and in processor time. *)
let seconds = 2

(* Makes the goal name each numeric input, so that no pruning removes it and the prover's name for it is known. Gives
   the new task, and for each input that name and the user's. *)
let naming_inputs task =
  let open Why3 in
  let is_trace (attribute : Ident.attribute) = Basics.starts_with ~prefix:"model_trace:" attribute.attr_string in
  let input (decl : Decl.decl) =
    match decl.d_node with
    | Dparam ({ ls_args = []; ls_value = Some ty; _ } as symbol)
      when Ident.Sattr.exists is_trace symbol.ls_name.id_attrs && List.exists (Ty.ty_equal ty) Ty.[ ty_int; ty_real ] ->
      Some symbol
    | _ -> None
  in
  let with_alias position (symbol : Term.lsymbol) =
    (Term.create_lsymbol (Ident.id_fresh (Printf.sprintf "ast_utils_input_%d" position)) [] symbol.ls_value, symbol)
  in
  let inputs = List.mapi with_alias (List.filter_map input (Task.task_decls task)) in
  let value (symbol : Term.lsymbol) = Term.t_app symbol [] symbol.ls_value in
  let assume claim (alias, symbol) = Term.t_implies (Term.t_equ (value alias) (value symbol)) claim in
  let claim = List.fold_left assume (Task.task_goal_fmla task) inputs in
  let declared = List.fold_left Task.add_param_decl (snd (Task.task_separate_goal task)) (List.map fst inputs) in
  let name (symbol : Term.lsymbol) = symbol.ls_name.id_string in
  ( Task.add_prop_decl declared Pgoal (Task.task_goal task) claim,
    List.map (fun (alias, symbol) -> (name alias, name symbol)) inputs )

let rec number : Smt_text.t -> string option = function
  | Atom digits -> Some digits
  | List [ Atom "-"; a ] -> Option.map (( ^ ) "-") (number a)
  | List [ Atom "/"; a; Atom b ] -> Option.map (fun a -> a ^ "/" ^ b) (number a)
  | List _ -> None

(* Why3 would run the prover through a server, which needs a socket and stops it by the clock. *)
let model prover task =
  let task, names = naming_inputs task in
  match if names = [] then None else Why3_bridge.input ~choose:Arithmetic_choices.for_lean_form prover Lean task with
  | None -> []
  | Some (text, extension) ->
    let questions = List.map (fun (alias, _) -> Printf.sprintf "(get-value (%s))" alias) names in
    let input = String.concat "\n" ("(set-option :produce-models true)" :: text :: questions) in
    let steps = Prover_speed.steps_in ~seconds:(float seconds) prover in
    let run = Prover_run.start prover { steps; cpu_seconds = seconds; seed = 0 } ~input ~extension in
    let rec answer () =
      match Prover_run.attend run ~ready:(Worker.wait_readable [ Prover_run.descriptor run ] 1. <> []) with
      | Some answer -> answer
      | None -> answer ()
    in
    let binding line =
      match Smt_text.read line with
      | Some [ List [ List [ Atom alias; value ] ] ] when List.mem_assoc alias names ->
        Option.map (fun value -> (List.assoc alias names, value)) (number value)
      | _ -> None
    in
    match answer () with
    | Model | Unknown -> List.filter_map binding (String.split_on_char '\n' (Prover_run.output run))
    | Valid | Out_of_steps | Out_of_time | Failed _ -> []

let find (options : Plan.goals) settings kf ~ids =
  match prover settings with
  | None -> []
  | Some prover ->
    Model_probes.enable ();
    Wp.Wp_parameters.SmokeTests.off ();
    Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
    let refute (goal : Goals.t) =
      match if List.mem goal.id ids then model prover (Why3_bridge.task_of_goal goal.vc) else [] with
      | [] -> None
      | inputs -> Some (goal.id, inputs)
    in
    List.filter_map refute (Advisor.goals { options with smoke = false } kf)

let search pool options settings kf result ~on_found =
  let refutable (goal : Proof_result.goal) =
    match goal.evidence with Tried _ when goal.clause.kind <> Terminates -> Some goal.id | _ -> None
  in
  let ids = Basics.take 3 (List.filter_map refutable (Proof_result.open_goals result)) in
  if ids <> [] && is_possible settings then
    Worker_pool.add pool ~queue:Later ~seconds:15.
      (fun () -> find options settings kf ~ids)
      ~on_result:(Result.iter on_found)
