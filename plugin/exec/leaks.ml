open Datum


let is_allocated block = match block.origin with Allocated _ -> true | _ -> false

let report (run : Run_state.t) =
  let store = Run_state.store run and reached = Hashtbl.create 16 in
  let heap = List.filter is_allocated (Store.blocks store) in
  let is_reached block =
    (* One whose address became a number may be found again. *)
    if (not (is_allocated block)) || Option.is_some block.address then Number.one
    else Option.value (Hashtbl.find_opt reached block.id) ~default:Number.zero
  in
  let rec visit ~links from block =
    let from = Number.both from (Store.is_alive store block) in
    let follow (test, { block = target; _ }) =
      let test = Number.both from test in
      if not (Number.is_false test || Number.is_true (is_reached target) || List.memq target links) then begin
        Run_state.spend run 1;
        Hashtbl.replace reached target.id (Number.either (is_reached target) test);
        visit ~links:(if Number.is_true test then links else target :: links) test target
      end
    in
    List.iter (fun (_, cell) -> List.iter follow cell.scalar.targets) (Store.written store block)
  in
  let check block =
    let is_lost = Number.both (Store.is_alive store block) (Number.not_ (is_reached block)) in
    Run_state.report run is_lost (Fault Leak) (fun () ->
        Access.describe_block block ^ " is never freed, and no pointer leads to it")
  in
  if heap != [] then begin
    List.iter (visit ~links:[] Number.one)
      (List.filter (fun block -> Number.is_true (is_reached block)) (Store.blocks store));
    List.iter check heap
  end;
  run.breaches <- Option.to_list run.stray @ run.breaches
