type t = { reason : string; last_token : Place.t option; preprocessor_errors : string }

(* A syntax error is reported where its phrase began, which may be in another file or in none. *)
let last_token = ref Compat.unknown_loc

let () =
  Log.add_listener ~plugin:"kernel" (fun event ->
      if Basics.starts_with ~prefix:"syntax error" (Compat.event_text event) then
        try last_token := Errorloc.currentLoc () with _ -> ())

let of_exception failure =
  let reason, loc =
    match failure with
    | Rejection.Rejected { loc; why } ->
      (* Warnings about earlier units would be taken for the cause. *)
      ignore (Diagnostics.drain ());
      (why, loc)
    | _ -> (Worker.explain failure, !last_token)
  in
  { reason; last_token = Place.of_loc loc; preprocessor_errors = Preprocessed.errors () }
