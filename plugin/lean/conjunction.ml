module F = Wp.Lang.F
module Conditions = Wp.Conditions

let rec bare sequence =
  let of_step (step : Conditions.step) =
    match step.condition with
    | State _ -> None
    | Branch (test, a, b) -> Some (Conditions.update_cond step (Branch (test, bare a, bare b)))
    | Either cases -> Some (Conditions.update_cond step (Either (List.map bare cases)))
    | _ -> Some step
  in
  Conditions.sequence (List.filter_map of_step (Conditions.list sequence))

let in_context goal work = Wp.WpContext.on_context (Wp.Wpo.get_context goal) work ()

let without_states goal =
  match Lean_compat.sequent_of goal with
  | Some (steps, claim) -> in_context goal (fun () -> Lean_compat.with_sequent goal (bare steps, claim))
  | None -> goal

let conjuncts p = match F.p_expr p with And ps -> ps | _ -> [ p ]
let facts (step : Conditions.step) = conjuncts (Conditions.pred_cond step.condition)

let set_of steps = List.fold_left (Fun.flip F.Pset.add) F.Pset.empty (List.concat_map facts steps)

let shared = function
  | [] -> F.Pset.empty
  | (first, _) :: others -> List.fold_left (fun common (hypotheses, _) -> F.Pset.inter common hypotheses) first others

let rec factor ~known parts =
  let common = shared parts in
  let claim =
    match parts with
    | [ (_, claim) ] -> claim
    | _ ->
      let half is_first = List.filteri (fun rank _ -> 2 * rank < List.length parts = is_first) parts in
      F.p_all (factor ~known:common) [ half true; half false ]
  in
  (* Qed's own difference of sets leaves the shared elements in. *)
  F.p_hyps (List.filter (fun p -> not (F.Pset.mem p known)) (F.Pset.elements common)) claim

let count = ref 0

let of_goals goals =
  let first = List.hd goals in
  in_context first @@ fun () ->
  let sequents = List.map (fun goal -> Option.get (Lean_compat.sequent_of goal)) goals in
  let part (steps, claim) = (set_of (Conditions.list steps), claim) in
  let parts = List.map part sequents in
  let common = shared parts in
  let is_common step = List.for_all (fun p -> F.Pset.mem p common) (facts step) in
  let steps = List.filter is_common (Conditions.list (bare (fst (List.hd sequents)))) in
  let known = set_of steps in
  incr count;
  (* WP keeps results by this name. *)
  let po_gid = Printf.sprintf "%s_group_%d" first.po_gid !count in
  Lean_compat.with_sequent { first with po_gid } (Conditions.sequence steps, factor ~known parts)
