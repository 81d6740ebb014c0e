type worker = Run_result.t Worker.t
type t = { plan : Plan.t; brief : (Run_result.t, string) result Lazy.t option; thorough : worker option }

let entry_of (plan : Plan.t) =
  let of_eva = Option.bind plan.eva (fun eva -> eva.entry) in
  Program_stage.entry (Option.fold ~none:of_eva ~some:(fun (runs : Plan.runs) -> runs.start) plan.runs)

let thoroughly (plan : Plan.t) =
  let of_wp = Option.fold ~none:[] ~some:(fun (wp : Plan.wp) -> wp.provers.names) plan.wp in
  let solver =
    Bit_vectors.solver (Option.fold ~none:of_wp ~some:(fun (runs : Plan.runs) -> runs.solvers) plan.runs)
  in
  if plan.from_entry then Program_search.thoroughly plan (entry_of plan) ~solver
  else Function_search.thoroughly plan ~solver

let spawn (plan : Plan.t) entries work =
  Worker.spawn (fun () ->
      Injection.apply_all (List.filter (fun (entry : Entry.t) -> not entry.is_inferred) entries);
      let may_allocate = (not plan.from_entry) || Allocators.are_named () in
      { (work ()) with Run_result.may_allocate })

let alone plan entries =
  if plan.Plan.from_entry then ignore (entry_of plan);
  Worker.await (spawn plan entries (fun () -> thoroughly plan))

let start (plan : Plan.t) entries =
  let of_requires (entry : Entry.t) =
    match entry.content with
    | In_contract ({ kind = Requires; _ }, _) when entry.is_inferred -> Some entry.owner
    | _ -> None
  in
  let is_first = Option.fold ~none:true ~some:(fun (index, _) -> index = 1) plan.shard in
  let spawn wanted work = if wanted then Some (spawn plan entries work) else None in
  let briefly () =
    if plan.from_entry then Program_search.briefly plan (entry_of plan)
    else Function_search.cross_check plan ~inferred:(List.filter_map of_requires entries)
  and when_asked () =
    ignore (Worker.next_request ());
    thoroughly plan
  in
  let from_entry = plan.from_entry && plan.eva <> None in
  {
    plan;
    brief =
      Option.map
        (fun worker -> lazy (Worker.await worker))
        (spawn (plan.cross_check && (from_entry || (is_first && plan.wp <> None))) briefly);
    thorough = spawn from_entry when_asked;
  }

let refuter { plan; brief; _ } =
  match (plan.wp, Option.map Lazy.force (if plan.shard = None then brief else None)) with
  | Some wp, Some (Ok { failures = _ :: _; _ }) ->
    let entry = if plan.from_entry && plan.eva <> None then Some (entry_of plan) else None in
    Some (Witness_search.refuted ?entry wp.goals)
  | _ -> None

(* What either search found stands, and so does the error of one that did not end. *)
let join plan brief thorough : (Run_result.t, string) result =
  match (brief, thorough) with
  | None, only -> only
  | Some (Error _), (Error _ as error) -> error
  | Some (Ok found), Error why | Some (Error why), Ok found -> Ok { found with Run_result.error = Some why }
  | Some (Ok first), Ok second ->
    let failures = Failure_search.distinct (second.failures @ first.failures) in
    let fails = List.exists (fun (it : Failing_run.t) -> Exhaustive_run.blocks plan it.alarm) failures in
    let preconditions = second.preconditions @ first.preconditions in
    Ok { second with failures; preconditions; exhausted = (if fails then None else second.exhausted) }

let finish { plan; brief; thorough } ~is_open ~known =
  let is_open = is_open || plan.strict_leaks in
  let first = Option.map Lazy.force brief in
  let is_settled = match first with Some (Ok found) -> Program_search.is_settled plan found | _ -> false in
  let go_on worker =
    if is_open && not is_settled then begin
      (* If it has died, the wait says why. *)
      (try Worker.send worker "go on" with Unix.Unix_error _ -> ());
      Some (join plan first (Worker.await worker))
    end
    else begin
      Worker.kill worker;
      first
    end
  in
  let vetted (found : Run_result.t) =
    let counts proof =
      if is_open && List.for_all known (Funcs.name (entry_of plan) :: Exhaustive_run.called proof) then Some proof
      else None
    in
    { found with exhausted = Option.bind found.exhausted counts }
  in
  Option.map (Result.map vetted) (Option.fold ~none:first ~some:go_on thorough)
