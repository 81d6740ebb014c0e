type settings = {
  attempts : Attempts.settings;
  hurried : bool;
  recorded : Wp.Wpo.t -> string option;
  progress : proved:int -> total:int -> unit;
}

let settings (asked : Plan.provers) ~slots cache =
  let attempts : Attempts.settings = { provers = List.map Why3_bridge.prover asked.names; asked; slots; cache } in
  { attempts; hurried = false; recorded = (fun _ -> None); progress = (fun ~proved:_ ~total:_ -> ()) }

let quietly settings = { settings with progress = (fun ~proved:_ ~total:_ -> ()) }

type goal = { vc : Wp.Wpo.t; is_bounded : bool; most : float; mutable proof : Attempts.outcome option }

let is_open goal = Option.is_none goal.proof
let is_lemma goal = match goal.vc.po_idx with Axiomatic _ -> true | Function _ -> false
let task_of vc = lazy (Why3_bridge.task_of_goal vc)

let without (module Pass : Parameter_sig.Bool) work () =
  let was_on = Pass.get () in
  Pass.off ();
  Fun.protect ~finally:(fun () -> Pass.set was_on) work

(* Pruning simplifies the goal twice more for each branch, and grounding rewrites it for each fact. Only a goal that
   may get long attempts repays them. *)
let reduce_briefly vc =
  let open Wp.Wp_parameters in
  without (module Prune) (without (module Ground) (fun () -> Wp.Wpo.reduce vc)) ()

(* Each goal costs a prover's start, and WP simplifies it with all the code before it. *)
let many_goals = 6
let group_sizes = [ 48; 6 ]

let prove_groups (settings : Attempts.settings) ~settle goals =
  let first = { settings with provers = Basics.take 1 settings.provers } in
  let try_group group =
    let seconds = Float.min settings.asked.timeout (Attempts.quick *. float (1 + (List.length group / 8))) in
    let vc = Conjunction.of_goals (List.map (fun goal -> goal.vc) group) in
    let outcome =
      if reduce_briefly vc then Attempts.granted ~by:"Qed"
      else
        let work = Attempts.once first [ Lean ] ~seconds (task_of vc) in
        Attempts.run first [ work ];
        Attempts.outcome work
    in
    if outcome.status = Valid then List.iter (fun goal -> settle goal outcome) group
  in
  let round size =
    let groups = Basics.chunks size (List.filter is_open goals) in
    List.iter try_group (List.filter (fun group -> List.length group > 2) groups)
  in
  if List.length goals >= many_goals && not settings.asked.plain then
    List.iter round (List.filteri (fun rank size -> rank = 0 || List.length goals > 2 * size) group_sizes)

let solve_as_given settings goals =
  let prepare (vc, most) = { vc; is_bounded = most < infinity; most; proof = None } in
  let goals = List.map prepare goals and attempts = settings.attempts and proved = ref 0 in
  let total = List.length goals in
  let count () =
    incr proved;
    settings.progress ~proved:!proved ~total
  in
  let settle goal outcome =
    goal.proof <- Some outcome;
    count ()
  in
  let on_rest work = if (Attempts.outcome work).status = Valid then count () in
  let is_evident goal = Wp.Wpo.is_trivial goal.vc in
  let joins goal = not (goal.is_bounded || is_evident goal || settings.recorded goal.vc <> None) in
  prove_groups attempts ~settle (List.filter joins goals);
  let start goal =
    let vc = Conjunction.without_states goal.vc in
    if (if goal.is_bounded then reduce_briefly else Wp.Wpo.reduce) vc then (
      settle goal (Attempts.granted ~by:"Qed");
      None)
    else
      let task = task_of vc in
      let work = Attempts.in_stages attempts ~most:goal.most task in
      if not goal.is_bounded then
        Option.iter (settle goal) (Strategy_search.replay attempts ~recorded:(settings.recorded goal.vc) work task);
      if is_open goal then Some (goal, task, work) else None
  in
  let works = List.filter_map start (List.filter is_open goals) in
  let those test = List.filter_map (fun (goal, _, work) -> if test goal then Some work else None) works in
  Attempts.run attempts ~on_rest (those (fun goal -> goal.is_bounded));
  let is_hard (goal, _, work) =
    let outcome = Attempts.outcome work in
    is_open goal && not (goal.is_bounded || outcome.status = Valid || outcome.disputed || attempts.cache.offline)
  in
  (* Few lemmas that outlast the first stage yield to a longer one. *)
  let try_early ((goal, task, work) as tried) =
    Attempts.run attempts ~pause:After_first_stage [ work ];
    if is_hard tried then Option.iter (settle goal) (Strategy_search.search ~first:true attempts work task)
  in
  List.iter try_early (List.filter (fun (goal, _, _) -> is_lemma goal && not goal.is_bounded) works);
  Attempts.run attempts ~on_rest ~pause:Before_long_attempts (those (fun goal -> is_open goal && not goal.is_bounded));
  let hard = List.filter is_hard works in
  if not settings.hurried then begin
    let search (goal, task, work) =
      Option.iter (settle goal) (Strategy_search.search ~first:false attempts work task)
    in
    List.iter search hard;
    let is_left (goal, _, work) = is_open goal && (Attempts.outcome work).postponed in
    Attempts.run attempts ~on_rest (List.map (fun (_, _, work) -> work) (List.filter is_left works))
  end;
  let conclude ((goal, task, work) as tried) =
    let outcome = Attempts.outcome work in
    let may_gain () = settings.hurried && List.memq tried hard && Strategy_search.applies attempts work task in
    if is_open goal then goal.proof <- Some { outcome with postponed = outcome.postponed || may_gain () }
  in
  List.iter conclude works;
  List.map (fun goal -> Option.get goal.proof) goals

let light settings vc = if settings.attempts.asked.plain then None else Light_goal.of_goal vc
let lightest settings vc = Option.value (light settings vc) ~default:vc

let solve settings goals =
  let lighten (vc, most) = if most = infinity && settings.recorded vc = None then light settings vc else None in
  let lights = List.map lighten goals in
  if List.for_all Option.is_none lights then solve_as_given settings goals
  else
    let lightened = List.map2 (fun (vc, most) light -> (Option.value light ~default:vc, most)) goals lights in
    let first = solve_as_given { settings with hurried = true } lightened in
    let proved = List.length (List.filter (fun (outcome : Attempts.outcome) -> outcome.status = Valid) first) in
    let try_whole goal () =
      settings.progress ~proved ~total:(List.length goals);
      List.hd (solve_as_given (quietly settings) [ goal ])
    in
    let describe (goal, light) outcome : Second_tries.goal =
      { outcome; was_light = Option.is_some light; try_whole = try_whole goal }
    in
    Second_tries.conclude ~hurried:settings.hurried (List.map2 describe (List.combine goals lights) first)
