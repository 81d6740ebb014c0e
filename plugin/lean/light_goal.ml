module Conditions = Wp.Conditions
module F = Wp.Lang.F

let without_tables steps =
  let close run kept =
    (if List.length run > Tunables.cells_of_large_table then Basics.take Tunables.cells_kept_of_table run else run)
    @ kept
  in
  let add (run, kept) (step : Conditions.step) =
    match step.condition with Init _ -> (step :: run, kept) | _ -> ([], step :: close run kept)
  in
  let run, kept = List.fold_left add ([], []) steps in
  List.rev (close run kept)

let is_about_initialisation p =
  F.Vars.exists (fun v -> Basics.starts_with ~prefix:"Init" (F.Var.basename v)) (F.varsp p)

let is_about_constants p = match F.repr (F.e_prop p) with Fun (f, _) -> Wp.Lang.Fun.debug f = "cinits" | _ -> false

(* Each rule gives a formula that follows from the old one. *)
let rec weaken ~is_spare ~dropped p =
  match F.p_expr p with
  | _ when not (is_about_initialisation p) -> p
  | And parts -> F.p_all (weaken ~is_spare ~dropped) parts
  | Imply (premises, claim) -> F.p_hyps premises (weaken ~is_spare ~dropped claim)
  | _ when is_spare p ->
    incr dropped;
    F.p_true
  | _ -> p

let rec weaken_steps weaken steps =
  let inside sequence = Conditions.sequence (weaken_steps weaken (Conditions.list sequence)) in
  let of_step (step : Conditions.step) =
    let becomes condition = Some (Conditions.update_cond step condition) in
    match step.condition with
    | State _ -> None
    | Type p -> becomes (Type (weaken p))
    | Have p -> becomes (Have (weaken p))
    | Core p -> becomes (Core (weaken p))
    | Init p -> becomes (Init (weaken p))
    | Branch (test, a, b) -> becomes (Branch (test, inside a, inside b))
    | Either cases -> becomes (Either (List.map inside cases))
    | _ -> Some step
  in
  List.filter_map of_step steps

let of_goal (goal : Wp.Wpo.t) =
  Option.bind (Lean_compat.sequent_of goal) @@ fun (sequence, claim) ->
  let lighten () =
    let all = Conditions.list sequence and dropped = ref 0 in
    let kept = without_tables all in
    let is_spare = if is_about_initialisation claim then is_about_constants else Fun.const true in
    let weaker = weaken_steps (weaken ~is_spare ~dropped) kept in
    (* WP keeps results by this name. *)
    let renamed = { goal with po_gid = goal.po_gid ^ "_light" } in
    if List.compare_lengths kept all = 0 && !dropped < Tunables.many_initialisation_facts then None
    else Some (Lean_compat.with_sequent renamed (Conditions.sequence weaker, claim))
  in
  Wp.WpContext.on_context (Wp.Wpo.get_context goal) lighten ()
