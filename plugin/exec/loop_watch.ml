type t = {
  mutable turns : int;
  mutable open_turns : int;  (** those on which some executions left *)
  mutable guard : Number.t;
  mutable seen : (Store.t * int) option;  (** a state, and how many inputs had been taken *)
}

let create () = { turns = 0; open_turns = 0; guard = Number.one; seen = None }
let cut = "more turns of a loop, or levels of a recursion"
let alarm = "termination"
let is_power n = n land (n - 1) = 0

(* The solver is asked ever more seldom. *)
let bound (run : Run_state.t) count =
  let is_over = count > run.settings.unwinding in
  if (is_over || (count > 2 && is_power (count - 1))) && not (run.settings.is_possible (Run_state.here run)) then
    raise Run_state.Ended;
  if is_over then raise (Datum.Unsupported cut)

(* Brent's method: each state is compared with that of the last turn whose number is a power of two. *)
let check_repetition loop (run : Run_state.t) =
  let now = Run_state.store run and taken = Given_inputs.taken run.inputs in
  (match loop.seen with
   | Some (earlier, before) when before = taken && Store.same now earlier ->
     if run.settings.termination then
       Run_state.check run Number.zero ~alarm (fun () ->
           Printf.sprintf "this loop never ends: after %d turns it is in a state that it was in before" loop.turns);
     raise (Datum.Unsupported "a loop that never ends")
   | _ -> ());
  if is_power loop.turns then loop.seen <- Some (now, taken)

let turn loop (run : Run_state.t) =
  let guard = Run_state.condition run.path.guard in
  loop.turns <- loop.turns + 1;
  if Number.same guard loop.guard then check_repetition loop run
  else begin
    loop.guard <- guard;
    loop.seen <- None;
    loop.open_turns <- loop.open_turns + 1;
    bound run loop.open_turns
  end

let recursion (run : Run_state.t) kf =
  if not (Number.is_true (Run_state.condition run.path.guard)) then
    bound run (List.length (List.filter (fun (frame : Run_state.frame) -> frame.kf == kf) run.stack))
