let watch = { Interpreter.heedless with callees_too = true; libc_too = false; on_start = Pervasive_runs.watch }

let confirm trials kf run =
  Option.to_list (Option.bind (Failing_run.first_breach run) (fun _ -> Failing_run.confirm trials watch kf run))

let concretely trials kf ~fuel ~enough =
  let found = ref [] in
  let on_run run =
    let keep breach =
      if not (List.mem_assoc (Failing_run.identity breach) !found) then
        found := (Failing_run.identity breach, run) :: !found
    in
    Option.iter keep (Failing_run.first_breach run);
    List.length !found >= enough
  in
  Trial_runs.explore trials watch ~fuel ~on_run;
  List.concat_map (fun (_, run) -> confirm trials kf run) (List.rev !found)

let of_choices trials kf choices =
  Option.fold ~none:[] ~some:(confirm trials kf) (Trial_runs.replay trials watch choices)

let has_open_order =
  let is_open stmt =
    let can_fail (e : Cil_types.exp) =
      match e.enode with Const _ | Lval (Var { vglob = false; _ }, NoOffset) -> false | _ -> true
    in
    match Unsequenced.reversed stmt with
    | Some { calls = _ :: _ :: _; _ } -> true
    | Some { early; _ } -> List.exists can_fail early
    | None -> (
        match Calls.of_stmt stmt with Some { result = Some lval; _ } -> Unsequenced.has_open_place lval | _ -> false)
  in
  let has_one = Basics.memoised Kernel_function.get_id (fun kf -> List.exists is_open (Funcs.statements kf)) in
  fun kf -> List.exists has_one (List.filter Funcs.is_user_code (Calls.closure [ kf ]))

let distinct = Basics.unique_by (fun (it : Failing_run.t) -> (it.owner, it.stmt_id, it.alarm, it.text))
