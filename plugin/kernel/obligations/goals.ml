open Cil_types
module Parameters = Wp.Wp_parameters

type t = { id : string; clause : Clause.t; phase : Goal_wording.phase option; vc : Wp.Wpo.t }

let configure (options : Plan.goals) =
  Shift_rules.install ();
  Model_extensions.configure_wp ();
  Parameters.StatusAll.on ();
  (* It compares whole maps in a goal's hypotheses, and only the cells of the array elsewhere. *)
  Parameters.ExtEqual.off ();
  Parameters.SmokeTests.set options.smoke;
  (* WP starts [main] from the initial values of the globals, which is wrong for a [main] that is also called. *)
  if Option.fold ~none:false ~some:Entry_state.is_called (Funcs.find_opt "main") then Kernel.LibEntry.on ();
  Logic_definitions.read_at_every_label ();
  if not options.trust_invented_frames then List.iter Outcomes.distrust_invented_frames (Funcs.user_code ());
  Wp.LogicUsage.compute ();
  Long_double.overlooked Wp.RefUsage.compute

let probes : Clause_kind.t list = [ Returns; Premise; Few_results; Unknown_call ]
let is_probe goal = Wp.Wpo.is_smoke_test goal.vc || List.mem goal.clause.kind probes

let smoke_clause vc (clause : Clause.t) =
  (* The model of the heap adds an assumption of its own, which always holds. *)
  let is_written property = Place.is_known (Property.location property) in
  match
    (clause.stmt, List.map Clause.describe (List.filter is_written (Wp.WpPropId.doomed_if_valid vc.Wp.Wpo.po_pid)))
  with
  | Some stmt, _ ->
    let kind : Clause_kind.t = if Basics.contains ~part:"dead_call" clause.text then Smoke_call else Smoke_code in
    let assumed = List.find_opt (fun kf -> not (Funcs.is_user_code kf)) (Calls.targets stmt) in
    { clause with kind; text = Stmts.head stmt; loc = Stmts.loc stmt; callee = Option.map Funcs.name assumed }
  | None, (first :: _ as doomed) ->
    {
      first with
      kind = Smoke_precondition;
      label = None;
      text = String.concat "; " (List.map (fun (c : Clause.t) -> c.text) doomed);
    }
  | None, [] -> { clause with kind = Smoke_precondition }

(* Whether a call that never returns, or that is a failure, is reached has a goal of its own; an arm
   of a generated dispatch is not the user's code. *)
let is_meaningless_smoke (clause : Clause.t) =
  match clause.stmt with
  | Some stmt when clause.kind = Smoke_code || clause.kind = Smoke_call ->
    let ends_path kf = Funcs.never_returns kf || Input_functions.role kf = Some Failure in
    Stmts.is_alias stmt || List.exists ends_path (Calls.targets stmt)
  | _ -> false

(* A run with a filter never passes. *)
let is_selected (options : Plan.goals) clause = options.properties = [] || Goal_wording.is_named options clause

let name ~owner options vcs =
  let describe vc =
    let clause = Clause.describe (Wp.Wpo.get_property vc) and phase = Goal_wording.phase vc in
    { id = ""; clause = (if Wp.Wpo.is_smoke_test vc then smoke_clause vc clause else clause); phase; vc }
  in
  (* A function's own precondition is an assumption, even that of [main]. *)
  let wanted goal =
    goal.clause.kind <> Requires && goal.clause.kind <> Admit && is_selected options goal.clause
    && not (is_meaningless_smoke goal.clause)
  in
  let order goal =
    ( Compat.line_of_loc goal.clause.loc,
      Clause.marker ~owner goal.clause,
      Option.map Goal_wording.phase_name goal.phase,
      Wp.WpPropId.parts_of_id goal.vc.po_pid )
  in
  let rank = Basics.counter () in
  let identify goal =
    let phase = Option.map Goal_wording.phase_name goal.phase in
    let base = String.concat ":" (Clause.marker ~owner goal.clause :: Option.to_list phase) in
    match rank base with 1 -> { goal with id = base } | n -> { goal with id = Printf.sprintf "%s:%d" base n }
  in
  Bag.elements vcs |> List.map describe |> List.filter wanted
  |> List.map (fun goal -> (order goal, goal))
  |> List.stable_sort (fun (a, _) (b, _) -> compare a b)
  |> List.map (fun (_, goal) -> identify goal)

(* [Wp.VC] hides that its goals are [Wp.Wpo]'s; the table of goals has them. *)
let generated generate =
  ignore (generate ());
  let goals = ref Bag.empty in
  Wp.Wpo.iter_on_goals (fun goal -> goals := Bag.append !goals goal);
  !goals

let is_branch stmt = match stmt.skind with If _ | Switch _ -> true | _ -> false

let of_function (advice : Instrumentation.advice) (options : Plan.goals) ?(guards = Instrumentation.Own [])
    ?(withheld = Demotion.nothing) ?(purpose = Initialisation.Verdict) ?named kf =
  Instrumentation.apply advice options guards purpose kf;
  Demotion.of_function withheld kf;
  if Funcs.is_generated kf || not options.smoke then Parameters.SmokeTests.off ();
  let model = Model_extensions.wp_model kf options.model in
  (* Pruning simplifies the whole goal again for each branch. *)
  Parameters.Prune.set (List.length (List.filter is_branch (Funcs.statements kf)) <= 12);
  let prop = Option.to_list named in
  let translate () = Literal_compat.with_true_bytes (fun () -> Wp.VC.generate_kf ~model ~prop kf) in
  let generate () = Visible_globals.only (advice.globals kf) kf translate in
  name ~owner:(Funcs.name kf) options (generated generate)

let of_lemma (options : Plan.goals) lemma =
  Model_extensions.for_lemmas ();
  Separation.restate_lemmas ();
  Wp.Wpo.clear ();
  name ~owner:"" options (generated (fun () -> Wp.VC.generate_ip ~model:options.model lemma))

let lemmas () =
  let to_prove = function
    | Dlemma (_, _, _, { tp_kind = Assert | Check; _ }, _, _) as lemma ->
      Property.ip_of_global_annotation_single lemma
    | _ -> None
  in
  List.filter_map to_prove (Funcs.user_annotations ())

let lemma_name lemma = Option.get (Clause.describe lemma).label

let needs_proof (clause : Clause.t) =
  let others : Clause_kind.t list = [ Requires; Assumes; Behavior; From; Allocation; Admit; Unique_result ] in
  not (List.mem clause.kind (probes @ others))

(* A statement contract is a finding; WP marks unreachable code with an assertion of its own. *)
let is_accounted_for (property : Property.t) =
  match property with
  | IPCodeAnnot { ica_ca; ica_stmt; _ } ->
    Emitter.get_name (Annotations.emitter_of_code_annot ica_ca ica_stmt) = "Unreachable Annotations"
  | IPPredicate { ip_kinstr = Kstmt _; _ }
  | IPAssigns { ias_kinstr = Kstmt _; ias_bhv = Id_contract _; _ }
  | IPExtended { ie_loc = ELStmt _; _ } ->
    true
  | _ -> false

let without_goal options kf goals =
  let covered = Property.Hashtbl.create 64 in
  Wp.Wpo.iter_on_goals (fun goal -> Property.Hashtbl.replace covered (Wp.Wpo.get_property goal) ());
  let markers = List.map (fun goal -> Clause.marker ~owner:"" goal.clause) goals in
  let judge property =
    let clause = Clause.describe property in
    let has_goal = Property.Hashtbl.mem covered property || List.mem (Clause.marker ~owner:"" clause) markers in
    if
      has_goal || is_accounted_for property
      || not (Property.has_status property && needs_proof clause && is_selected options clause)
    then None
    else Some (clause, match Property_status.get property with Best (True, _) -> true | _ -> false)
  in
  List.filter_map judge (Clause.of_function kf)

(* WP cannot show that a literal ends with a null character. *)
let holds_by_construction goal =
  match Wp.Wpo.get_property goal.vc with
  | IPPropertyInstance { ii_stmt; ii_ip = IPPredicate { ip_kf; ip_pred; _ }; _ } -> (
      match (ip_pred.ip_content.tp_statement.pred_content, Calls.of_stmt ii_stmt) with
      | Papp ({ l_var_info; l_body = LBpred body; _ }, _, [ pointer ]), Some call
        when l_var_info.lv_name = "valid_read_string" && Place.in_libc body.pred_loc -> (
          match (Formula.bare pointer).term_node with
          | TLval (TVar { lv_origin = Some v; _ }, TNoOffset) ->
            let is_literal i formal =
              formal == v && Option.fold ~none:false ~some:Compat.is_string_literal (List.nth_opt call.args i)
            in
            List.mem true (List.mapi is_literal (Kernel_function.get_formals ip_kf))
          | _ -> false)
      | _ -> false)
  | _ -> false
