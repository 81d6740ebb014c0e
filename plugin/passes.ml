type scope = {
  functions : Scope.description list;
  lemmas : string list;
  findings : (Finding.t * string option) list;
  uses : Unchecked_uses.t list;
  features : Features.t list;
  declarations : string;
  properties : High_level.property list;
  messages : Diagnostics.message list;
}

type part =
  | Scope of scope
  | Proof of Wp_stage.report * (Clause.fact * string) list
  | Share of string list
  | Progress of Wp_stage.progress
  | Twins of Wp_stage.report
  | Slices of Slices.t list
  | Reopened of Wp_stage.report
  | Failing_calls of Failing_calls.t list
  | Runs of (Run_result.t, string) result
  | Eva of Eva_stage.report
  | Program of Program_run.t
  | Property of string * (Outcome.report, string) result
  | Explanation of Explanation.t
  | Counterexamples of Counterexample.t

let prepare (plan : Plan.t) =
  if plan.strict_unsigned then Kernel.UnsignedOverflow.on ();
  (* Under -fwrapv only our own guard sees that a division overflows, and Eva does not. *)
  if not (Option.fold ~none:false ~some:(fun (wp : Plan.wp) -> wp.goals.rte) plan.wp) then Kernel.SignedOverflow.on ();
  Input_contracts.install ();
  let properties = High_level.expand plan in
  Entry_state.choose plan;
  Folds.restate_all ();
  (* From an entry point, Eva finds the targets. *)
  let guess = if plan.from_entry then None else Some Likely_targets.of_pointer in
  List.iter (Calls.make_direct ?guess) (Funcs.user_code ());
  Model_extensions.refresh ();
  (* Eva follows bytes itself, and a property may speak of their addresses. *)
  if (not plan.from_entry) && List.length properties = 0 then begin
    List.iter Model_extensions.copy_byte_views (Funcs.user_code ());
    Model_extensions.refresh ()
  end;
  properties

let refuse_faults (plan : Plan.t) =
  Option.iter (fun (eva : Plan.eva) -> Option.iter (fun name -> ignore (Funcs.find name)) eva.entry) plan.eva;
  match (plan.eva, plan.wp) with
  | Some _, Some wp when not wp.goals.trust_invented_frames ->
    Refusal.refuse "Eva needs the frames that the kernel invents"
  | _ -> ()

let report_program ~report (entry, result) =
  report (Eva { entry; library = false; result = Result.map (fun (program : Program_run.t) -> program.eva) result });
  Result.iter (fun program -> report (Program program)) result

let leaves_something = function
  | Proof ({ result; _ }, _) | Twins { result; _ } ->
    Result.fold
      ~error:(fun _ -> true)
      ~ok:(fun it -> Proof_result.open_goals it <> [] && not (Proof_result.is_postponed it))
      result
  | Eva { result = Error _; _ } -> true
  | Program { gaps; eva; unsettled; _ } ->
    List.exists (fun (claim : Eva_run.property) -> claim.clause.kind = Guard) unsettled
    || gaps <> [] || eva.invalid <> [] || eva.messages <> []
    || List.exists (fun (alarm : Eva_run.property) -> alarm.twin = None || alarm.status = Invalid) eva.alarms
  | _ -> false

let analyse (plan : Plan.t) annotations ~workers cache ~report =
  let executor = Run_stage.start plan annotations and is_open = ref false in
  let report part =
    is_open := !is_open || leaves_something part;
    report part
  in
  (* 1. Rewrite the program. *)
  Injection.apply_all annotations;
  let properties = prepare plan in
  let run = Run.start Advisor.advice plan ~workers cache in
  refuse_faults plan;
  if (plan.from_entry || plan.gate <> No_gate) && plan.wp <> None then Why3_bridge.require_warm ();
  (* At the level [program], Eva comes first, and the scope is what it reaches. *)
  let run, followed =
    match plan.eva with
    | Some eva when plan.from_entry -> (fun (run, found) -> (run, Some found)) (Program_stage.follow run eva)
    | _ -> (run, None)
  in
  let program = Option.bind followed (fun (_, result) -> Result.to_option result) in
  (* 2. Read what its text shows. *)
  let own_findings =
    List.map
      (fun kf -> (kf, Scope.function_findings run.scope kf (run.obligations kf) @ Weak_contract.findings kf))
      run.scope.functions
  in
  let basis = Basis.of_functions run.scope.functions and declarations = Basis.of_declarations () in
  let fingerprint = Fingerprint.normal ~theory:run.theory ~helpers:run.advice.helpers in
  let functions = List.map (Scope.describe run.scope ~fingerprint ~basis) run.scope.functions in
  let findings = List.concat_map snd own_findings @ Scope.shared_findings run.scope in
  let findings = Option.fold ~none:findings ~some:(fun p -> List.filter (Program_stage.matters p) findings) program in
  let findings = List.map (fun finding -> (finding, Basis.of_finding finding)) findings in
  let slices = if plan.gate = No_gate then None else Some (Gate_stage.slices run ~entry:(Option.map fst followed)) in
  (* 3. Find what is left to prove. *)
  let wp =
    match (followed, Option.map (Program_stage.leftovers run.scope) program) with
    | None, _ -> Option.map (Wp_stage.plan run ~findings:own_findings) plan.wp
    | Some _, (None | Some []) when Goals.lemmas () = [] -> None
    | Some _, work -> Option.map (fun wp -> Wp_stage.plan_leftovers run wp (Option.value work ~default:[])) plan.wp
  in
  if List.exists High_level.needs_provers properties || Option.fold ~none:0 ~some:Wp_stage.uncached wp > 0 then
    Why3_bridge.require_warm ();
  let lemmas = Option.fold ~none:[] ~some:Wp_stage.lemmas wp in
  report
    (Scope
       {
         functions;
         lemmas;
         findings;
         uses = Unchecked_uses.of_scope run.scope;
         features = Features.used_by run.scope.functions;
         declarations;
         properties;
         messages = Diagnostics.drain ();
       });
  Option.iter (fun names -> report (Share names)) (Share.names run.share);
  Option.iter (fun found -> report (Slices found)) slices;
  (* 4. Run the properties' own analyses, Eva and WP. *)
  let alarms = ref [] and explanations = Explanation_stage.create plan run in
  let on_outcome name outcome =
    Explanation_stage.note_property explanations name outcome;
    report (Property (name, outcome))
  and on_eva (eva : Eva_stage.report) =
    report (Eva eva);
    Result.iter (fun (result : Eva_run.t) -> alarms := result.alarms @ !alarms) eva.result
  and start_wp stage =
    let on_report (proof : Wp_stage.report) =
      report (Proof (proof, Rule_discharges.of_subject plan run proof.subject));
      Explanation_stage.note explanations stage proof ~on_found:(fun found -> report (Counterexamples found))
    in
    Proof_queue.start stage
      ~refute:(lazy (Run_stage.refuter executor))
      ~on_progress:(fun it -> report (Progress it))
      ~on_report
  in
  if Share.has_the_rest run.share then List.iter (High_level.start plan run ~on_outcome) properties;
  (match followed with
   | Some followed -> report_program ~report followed
   | None -> Option.iter (Eva_stage.start run ~on_report:on_eva) plan.eva);
  Option.iter start_wp wp;
  Worker_pool.run run.pool;
  (* 5. Give WP the alarms that had no guard. *)
  let on_report (twins : Wp_stage.report) = if Result.is_ok twins.result then report (Twins twins) in
  Option.iter (fun stage -> Eva_stage.start_twins stage !alarms ~on_report) wp;
  Worker_pool.run run.pool;
  (* 6. In a gate, find what the open goals hid. *)
  (match (plan.wp, wp) with
   | Some asked, Some stage when plan.gate <> No_gate ->
     Gate_stage.finish asked stage
       ~on_calls:(fun it -> report (Failing_calls it))
       ~on_reopened:(fun it -> report (Reopened it))
   | _ -> ());
  (* 7. Hear what the runs of the program showed. *)
  let known name =
    Option.fold ~none:false
      ~some:(fun (it : Program_run.t) -> it.runs_suffice && List.mem name (it.eva.reached @ it.called))
      program
  in
  Option.iter (fun found -> report (Runs found)) (Run_stage.finish executor ~is_open:!is_open ~known);
  (* 8. Say why proofs failed. *)
  Explanation_stage.start explanations wp properties ~findings:own_findings ~on_found:(fun it ->
      report (Explanation it));
  Worker_pool.run run.pool

let verify (plan : Plan.t) annotations ~workers cache ~report =
  if plan.runs = None then analyse plan annotations ~workers cache ~report
  else begin
    List.iter (fun name -> ignore (Funcs.find name)) plan.functions;
    Why3_bridge.require_warm ();
    report (Runs (Run_stage.alone plan annotations))
  end
