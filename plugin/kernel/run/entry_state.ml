let is_called kf =
  (Kernel_function.get_vi kf).vaddrof
  || List.exists (fun caller -> List.memq kf (Calls.callees caller)) (Funcs.user_code ())

let choose (plan : Plan.t) =
  match plan.lib_entry with
  | Some true -> Kernel.LibEntry.on ()
  | Some false ->
    let uncalled = List.filter (fun name -> not (is_called (Funcs.find name))) plan.functions in
    List.iter Kernel.MainFunction.set (Basics.take 1 uncalled)
  | None -> ()
