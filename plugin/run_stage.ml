type t = { plan : Plan.t; brief : Run_search.t Worker.t option; thorough : Run_search.t Worker.t option }

let start (plan : Plan.t) entries =
  let guessed, written = List.partition (fun (entry : Entry.t) -> entry.is_inferred) entries in
  let of_requires (entry : Entry.t) =
    match entry.content with In_contract ({ kind = Requires; _ }, _) -> Some entry.owner | _ -> None
  in
  let inferred = List.filter_map of_requires guessed in
  let is_first = Option.fold ~none:true ~some:(fun (index, _) -> index = 1) plan.shard in
  let spawn wanted work =
    if wanted then
      Some
        (Worker.spawn (fun () ->
             Injection.apply_all written;
             work ()))
    else None
  in
  let from_entry = plan.from_entry && plan.eva <> None in
  let when_asked () =
    ignore (Worker.next_request ());
    Run_search.thoroughly plan
  in
  {
    plan;
    brief =
      spawn
        (plan.cross_check && (from_entry || (is_first && plan.wp <> None)))
        (fun () -> Run_search.briefly plan ~inferred);
    thorough = spawn from_entry when_asked;
  }

let finish { plan; brief; thorough } ~is_open ~known =
  let is_open = is_open || plan.strict_leaks in
  let first = Option.map Worker.await brief in
  let is_settled = match first with Some (Ok found) -> Run_search.is_settled plan found | _ -> false in
  let go_on worker =
    if is_open && not is_settled then begin
      (* If it has died, the wait says why. *)
      (try Worker.send worker "go on" with Unix.Unix_error _ -> ());
      Some (Worker.await worker)
    end
    else begin
      Worker.kill worker;
      first
    end
  in
  let vetted (found : Run_search.t) =
    {
      found with
      exhausted =
        Option.bind found.exhausted (fun called -> if is_open && List.for_all known called then Some called else None);
    }
  in
  Option.map (Result.map vetted) (Option.fold ~none:first ~some:go_on thorough)
