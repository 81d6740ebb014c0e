type found = { best : (Program_run.t, string) result; was_cut_short : bool }

let ladder : Plan.tuning list =
  let rung ?(fresh_allocation = false) precision slevel unroll recursion_depth : Plan.tuning =
    {
      precision = Some precision;
      slevel = Some slevel;
      unroll = Some unroll;
      recursion_depth = Some recursion_depth;
      fresh_allocation;
    }
  in
  [
    rung 0 0 128 0;
    rung 3 50 256 16 ~fresh_allocation:true;
    rung 0 500 256 16;
    rung 5 200 1024 64;
    rung 8 2000 4096 256 ~fresh_allocation:true;
  ]

(* What finer settings might close. Eva never proves a frame. *)
let left (run : Program_run.t) =
  let is_within_reach (claim : Eva_run.property) =
    let kind = claim.clause.kind in
    not
      (Program_run.is_about_ending kind
       || List.mem kind [ Assigns; Loop_assigns; Complete_behaviors; Disjoint_behaviors; Exits ])
  in
  (List.length run.gaps, List.length run.eva.alarms + List.length (List.filter is_within_reach run.unsettled))

let search (eva : Plan.eva) ~entry =
  let attempt ~seconds tuning = Worker_pool.run_one ~seconds (fun () -> Program_run.analyse tuning ~entry) in
  let before = Process_tree.seconds (Unix.getpid ()) in
  let used () = Process_tree.seconds (Unix.getpid ()) -. before in
  let fail failure = { best = Error (Worker_pool.explain failure); was_cut_short = true } in
  let rungs = if eva.tuning.precision = None && eva.tuning.slevel = None then ladder else [ eva.tuning ] in
  let first = attempt ~seconds:eva.seconds (List.hd rungs) in
  (* A small program gets a quick answer, even where finer settings would run for ever. *)
  let patience = Float.max 10. (20. *. used ()) in
  (* Two finer runs that close nothing more suggest that what is left is real. *)
  let rec climb best ~idle ~was_cut_short = function
    | tuning :: finer when left best <> (0, 0) && idle < 2 -> (
        let seconds = Float.min patience (eva.seconds -. used ()) in
        if seconds < 1. then { best = Ok best; was_cut_short = true }
        else
          match attempt ~seconds tuning with
          | Ok run when left run < left best -> climb run ~idle:0 ~was_cut_short finer
          | Ok _ -> climb best ~idle:(idle + 1) ~was_cut_short finer
          (* Only the clock shows a hang, so the result must say that there was one. *)
          | Error (Aborted Hung as failure) -> fail failure
          | Error _ -> climb best ~idle:(idle + 1) ~was_cut_short:true finer)
    | _ -> { best = Ok best; was_cut_short }
  in
  match first with Error failure -> fail failure | Ok first -> climb first ~idle:0 ~was_cut_short:false (List.tl rungs)
