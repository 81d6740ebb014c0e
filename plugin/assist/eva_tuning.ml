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

let attempt ~seconds tuning ~entry =
  let pool = Worker_pool.create ~width:1 and outcome = ref (Error "Eva gave no result") in
  Worker_pool.add pool ~seconds (fun () -> Program_run.analyse tuning ~entry) ~on_result:(( := ) outcome);
  Worker_pool.run pool;
  !outcome

let search (eva : Plan.eva) ~entry =
  let started = Unix.gettimeofday () in
  let rungs = if eva.tuning.precision = None && eva.tuning.slevel = None then ladder else [ eva.tuning ] in
  let first = attempt ~seconds:eva.seconds (List.hd rungs) ~entry in
  (* A small program gets a quick answer, even where finer settings would run for ever. *)
  let patience = Float.max 10. (20. *. (Unix.gettimeofday () -. started)) in
  (* Two finer runs that close nothing more suggest that what is left is real. *)
  let rec climb best ~idle ~was_cut_short = function
    | tuning :: finer when left best <> (0, 0) && idle < 2 -> (
        let seconds = Float.min patience (started +. eva.seconds -. Unix.gettimeofday ()) in
        match if seconds < 1. then Error "no time is left" else attempt ~seconds tuning ~entry with
        | Ok run when left run < left best -> climb run ~idle:0 ~was_cut_short finer
        | Ok _ -> climb best ~idle:(idle + 1) ~was_cut_short finer
        | Error _ -> climb best ~idle:(idle + 1) ~was_cut_short:true finer)
    | _ -> { best = Ok best; was_cut_short }
  in
  match first with
  | Error _ -> { best = first; was_cut_short = true }
  | Ok first -> climb first ~idle:0 ~was_cut_short:false (List.tl rungs)
