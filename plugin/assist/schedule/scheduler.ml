type goal = { given : Theorem.goal; is_bounded : bool; most : float; mutable result : Attempt_queue.result option }

let formula goal = Theorem.formula goal.given
let is_open goal = Option.is_none goal.result
let is_lemma goal = match (formula goal).po_idx with Axiomatic _ -> true | Function _ -> false
let by_qed proof : Attempt_queue.result = (Attempts.granted ~by:"Qed", Some proof)

let without (module Pass : Parameter_sig.Bool) work () =
  let was_on = Pass.get () in
  Pass.off ();
  Fun.protect ~finally:(fun () -> Pass.set was_on) work

(* Pruning simplifies the goal twice more for each branch, and grounding rewrites it for each fact. Only a goal that
   may get long attempts repays them. *)
let reduce_briefly goal =
  let open Wp.Wp_parameters in
  without (module Prune) (without (module Ground) (fun () -> Theorem.by_qed goal)) ()

let prove_groups (settings : Attempts.settings) ~settle goals =
  let first = { settings with provers = Basics.take 1 settings.provers } in
  let try_group group =
    let seconds = Float.min settings.asked.timeout (Tunables.group_seconds ~size:(List.length group)) in
    let prove all =
      let ((outcome, _) as result) =
        match reduce_briefly all with
        | Some proof -> by_qed proof
        | None ->
          let work = Attempt_queue.once first [ Lean ] ~seconds (Theorem.task all) in
          Attempt_queue.run first [ work ];
          Attempt_queue.result work
      in
      if outcome.status = Valid then List.iter (fun goal -> settle goal result) group
    in
    Option.iter prove (Theorem.together (List.map (fun goal -> goal.given) group))
  in
  let round size =
    let groups = Batches.chunks size (List.filter is_open goals) in
    List.iter try_group (List.filter (fun group -> List.length group > 2) groups)
  in
  if List.length goals >= Tunables.goals_for_groups && not settings.asked.plain then
    List.iter round (List.filteri (fun rank size -> rank = 0 || List.length goals > 2 * size) Tunables.group_sizes)

let solve_as_given (settings : Attempts.schedule) goals =
  let prepare (given, most) = { given; is_bounded = most < infinity; most; result = None } in
  let goals = List.map prepare goals and attempts = settings.attempts and proved = ref 0 in
  let total = List.length goals in
  let count () =
    incr proved;
    settings.progress ~proved:!proved ~total
  in
  let settle goal result =
    goal.result <- Some result;
    count ()
  in
  let on_rest work = if (Attempt_queue.outcome work).status = Valid then count () in
  let is_evident goal = Wp.Wpo.is_trivial (formula goal) in
  let joins goal = not (goal.is_bounded || is_evident goal || settings.recorded (formula goal) <> None) in
  prove_groups attempts ~settle (List.filter joins goals);
  let start goal =
    let bare = Theorem.without_states goal.given in
    match (if goal.is_bounded then reduce_briefly else Theorem.by_qed) bare with
    | Some proof ->
      settle goal (by_qed proof);
      None
    | None ->
      let task = Theorem.task bare in
      let work = Attempt_queue.in_stages attempts ~most:goal.most task in
      if not goal.is_bounded then
        Option.iter (settle goal)
          (Strategy_search.replay attempts ~recorded:(settings.recorded (formula goal)) work task);
      if is_open goal then Some (goal, task, work) else None
  in
  let works = List.filter_map start (List.filter is_open goals) in
  let those test = List.filter_map (fun (goal, _, work) -> if test goal then Some work else None) works in
  Attempt_queue.run attempts ~on_rest (those (fun goal -> goal.is_bounded));
  let is_hard (goal, _, work) =
    let outcome = Attempt_queue.outcome work in
    is_open goal && not (goal.is_bounded || outcome.status = Valid || outcome.disputed || attempts.cache.offline)
  in
  (* Few lemmas that outlast the first stage yield to a longer one. *)
  let try_early ((goal, task, work) as tried) =
    Attempt_queue.run attempts ~pause:After_first_stage [ work ];
    if is_hard tried then Option.iter (settle goal) (Strategy_search.search ~first:true attempts work task)
  in
  List.iter try_early (List.filter (fun (goal, _, _) -> is_lemma goal && not goal.is_bounded) works);
  Attempt_queue.run attempts ~on_rest ~pause:Before_long_attempts
    (those (fun goal -> is_open goal && not goal.is_bounded));
  let hard = List.filter is_hard works in
  if not settings.postpones then begin
    let search (goal, task, work) =
      Option.iter (settle goal) (Strategy_search.search ~first:false attempts work task)
    in
    List.iter search hard;
    let is_left (goal, _, work) = is_open goal && (Attempt_queue.outcome work).postponed in
    Attempt_queue.run attempts ~on_rest (List.map (fun (_, _, work) -> work) (List.filter is_left works))
  end;
  let conclude ((goal, task, work) as tried) =
    let outcome, proof = Attempt_queue.result work in
    let may_gain () = settings.postpones && List.memq tried hard && Strategy_search.applies attempts work task in
    if is_open goal then goal.result <- Some ({ outcome with postponed = outcome.postponed || may_gain () }, proof)
  in
  List.iter conclude works;
  List.map (fun goal -> Option.get goal.result) goals

let solve (settings : Attempts.schedule) goals =
  let may_lighten goal most =
    most = infinity && settings.recorded (Theorem.formula goal) = None && not settings.attempts.asked.plain
  in
  let lighten (goal, most) = if may_lighten goal most then Theorem.lighter goal else None in
  let lights = List.map lighten goals in
  if List.for_all Option.is_none lights then solve_as_given settings goals
  else
    let lightened = List.map2 (fun (goal, most) light -> (Option.value light ~default:goal, most)) goals lights in
    let first = solve_as_given { settings with postpones = true } lightened in
    let proved = List.length (List.filter (fun ((outcome : Attempts.outcome), _) -> outcome.status = Valid) first) in
    let try_whole goal () =
      settings.progress ~proved ~total:(List.length goals);
      List.hd (solve_as_given { settings with progress = (fun ~proved:_ ~total:_ -> ()) } [ goal ])
    in
    let describe (goal, light) first : Second_tries.goal =
      { first; was_light = Option.is_some light; try_whole = try_whole goal }
    in
    Second_tries.conclude ~postpones:settings.postpones (List.map2 describe (List.combine goals lights) first)
