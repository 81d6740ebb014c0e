type t = {
  mutable turns : int;
  mutable open_turns : int;  (** those on which some executions left *)
  mutable guard : Number.t;
  mutable seen : (Store.t * int) option;  (** a state, and how many inputs had been taken *)
}

let create () = { turns = 0; open_turns = 0; guard = Number.one; seen = None }
let cut = "more turns of a loop, or levels of a recursion"
let is_power n = n land (n - 1) = 0

(* The solver is asked ever more seldom. *)
let bound (run : Run_state.t) count =
  let is_over = count > run.settings.unwinding in
  if (is_over || (count > 2 && is_power (count - 1))) && not (run.settings.is_possible (Run_state.here run)) then
    raise Run_state.Ended;
  if is_over then raise (Datum.Unsupported cut)

let must_end (run : Run_state.t) =
  let is_waived (frame : Run_state.frame) =
    match (Compat.written_spec frame.kf).spec_terminates with
    | Some p -> p.ip_content.tp_statement.pred_content <> Ptrue
    | None -> false
  in
  run.settings.termination && not (List.exists is_waived run.stack)

(* Brent's method: each state is compared with that of the last turn whose number is a power of two. *)
let check_repetition loop (run : Run_state.t) =
  let now = Run_state.store run and taken = Given_inputs.taken run.inputs in
  (match loop.seen with
   | Some (earlier, before) when before = taken && Store.same now earlier ->
     if must_end run then
       Run_state.check run Number.zero ~alarm:Termination (fun () ->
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

(* The earlier call's own variables do not count: the new one cannot tell them, unless an argument differs. *)
let check_return (run : Run_state.t) (earlier : Run_state.frame) args =
  let { Run_state.before; taken; args = earlier_args } = earlier.start in
  let same (a : Datum.t) (b : Datum.t) = match (a, b) with Scalar a, Scalar b -> Datum.same a b | _ -> false in
  let is_own block = Hashtbl.fold (fun _ own found -> found || own == block) earlier.locals false in
  let is_unchanged () =
    List.for_all (fun (block, _, _, _) -> is_own block) (Store.changes ~before (Run_state.store run))
    && List.for_all (fun block -> Number.is_true (Store.is_alive (Run_state.store run) block)) (Store.blocks before)
  in
  if taken = Given_inputs.taken run.inputs && List.equal same args earlier_args && is_unchanged () && must_end run
  then
    Run_state.check run Number.zero ~alarm:Termination (fun () ->
        Printf.sprintf "this recursion never ends: %s is called again with the same arguments, in the same state"
          (Funcs.name earlier.kf))

(* A comparison takes time in proportion to the stack. *)
let deepest_compared = 32

let recursion (run : Run_state.t) kf args =
  let is_it (frame : Run_state.frame) = frame.kf == kf in
  if not (Number.is_true (Run_state.condition run.path.guard)) then
    bound run (List.length (List.filter is_it run.stack))
  else if run.settings.termination && List.compare_length_with run.stack deepest_compared < 0 then
    Option.iter (fun earlier -> check_return run earlier args) (List.find_opt is_it run.stack)
