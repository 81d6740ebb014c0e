type alarm = Over_budget of float | Hung

type t = {
  pid : int;
  budget : float;
  used_before : float;
  mutable pause : float;
  mutable due : float;  (** by the clock *)
  mutable activity : Process_tree.activity;
  mutable used : float;
  mutable blocked_for : float;  (** the sum of the pauses, so that a time when this process was stopped is not in it *)
}

let hung_after = 10.

(* Looks come closer as the budget runs out, so a child overruns it by as little on an idle machine as on a busy one. *)
let schedule watch =
  watch.pause <- Float.max 0.05 (Float.min 1. ((watch.budget -. watch.used) /. 4.));
  watch.due <- Unix.gettimeofday () +. watch.pause

let start ?(seconds = infinity) pid =
  let used_before = Process_tree.seconds pid in
  let watch =
    { pid; budget = seconds; used_before; pause = 0.; due = 0.; activity = Runnable; used = 0.; blocked_for = 0. }
  in
  schedule watch;
  watch

let pause watch = Float.max 0. (Float.min watch.pause (watch.due -. Unix.gettimeofday ()))

let look watch =
  if pause watch > 0. then None
  else begin
    let used = Process_tree.seconds watch.pid -. watch.used_before and activity = Process_tree.activity watch.pid in
    (* The time also shows the work of threads other than the first. *)
    let has_not_run = activity <> Runnable && activity = watch.activity && used = watch.used in
    watch.blocked_for <- (if has_not_run then watch.blocked_for +. watch.pause else 0.);
    watch.activity <- activity;
    watch.used <- used;
    schedule watch;
    if used > watch.budget then Some (Over_budget watch.budget)
    else if watch.blocked_for >= hung_after then Some Hung
    else None
  end

let explain = function
  | Over_budget seconds -> Printf.sprintf "it did not end within %.0f s of processor time" seconds
  | Hung -> Printf.sprintf "it hung, and was ended after %.0f s in which it did not run" hung_after
