open Cil_types
open Datum
module Places = Flow_graph.Places

type watch = {
  callees_too : bool;
  libc_too : bool;
  on_start : Run_state.t -> unit;
  on_statement : Run_state.t -> stmt -> unit;
  on_call : stmt -> kernel_function -> Datum.t list -> unit;
  on_loop_head : stmt -> Term_run.env -> unit;
}

let heedless =
  {
    callees_too = false;
    libc_too = true;
    on_start = ignore;
    on_statement = (fun _ _ -> ());
    on_call = (fun _ _ _ -> ());
    on_loop_head = (fun _ _ -> ());
  }

(* A statement is compiled when a run first reaches it. *)
type node = { stmt : stmt; step : (call -> outcome) Lazy.t }
and edge = { flow : Flow_graph.edge; node : node Lazy.t; declare : unit C_run.compiled list }
and outcome = Next of edge | Fork of (Number.t * edge) list | Returned of Datum.t option

and call = {
  watch : watch;
  run : Run_state.t;
  frame : Run_state.frame;
  checks : Annotation_checks.t;
  depth : int;
  graph : Flow_graph.t;
  mutable waiting : (edge * Run_state.path) Places.t;
  mutable loops : (stmt * Loop_watch.t) list;
  accesses : Unsequenced.log;
}

let deepest = 2000
let is_watched call = call.depth = 0 || call.watch.callees_too

let end_lives run (frame : Run_state.frame) variables =
  let destroy store v = Option.fold ~none:store ~some:(Store.destroy store) (Hashtbl.find_opt frame.locals v.vid) in
  if variables != [] then Run_state.set_store run (List.fold_left destroy (Run_state.store run) variables)

(* A path that joins others inside a block shares their objects. *)
let cross call { flow; declare; _ } =
  let enter v declare =
    let is_held block =
      Places.exists
        (fun _ (_, (path : Run_state.path)) -> not (Number.is_false (Store.is_alive path.store block)))
        call.waiting
    in
    match if Places.is_empty call.waiting then None else Hashtbl.find_opt call.frame.locals v.vid with
    | Some block when is_held block ->
      if not call.graph.has_plain_loops then
        Run_state.note_gap call.run "the life of a local around a goto that leads backwards";
      Run_state.set_store call.run (Store.create (Run_state.store call.run) block)
    | _ -> declare call.run call.frame
  in
  end_lives call.run call.frame flow.leaves;
  List.iter2 enter flow.enters declare

let wait call edge =
  let path = call.run.path in
  let join = function Some (_, other) -> Some (edge, Run_state.merge other path) | None -> Some (edge, path) in
  call.waiting <- Places.update edge.flow.place join call.waiting

let arrive call stmt ~again =
  let run = call.run and is_loop = match stmt.skind with Loop _ -> true | _ -> false in
  Run_state.spend run 1;
  call.frame.at <- stmt;
  if is_watched call then call.watch.on_statement run stmt;
  if again then begin
    if not (List.mem_assq stmt call.loops) then call.loops <- (stmt, Loop_watch.create ()) :: call.loops;
    Loop_watch.turn (List.assq stmt call.loops) run
  end
  else if is_loop then call.loops <- List.remove_assq stmt call.loops;
  if stmt.labels != [] then Annotation_checks.pass call.checks stmt;
  if not (again && is_loop) then Annotation_checks.assertions call.checks ~only_admitted:(not (is_watched call)) stmt;
  if is_loop && is_watched call then begin
    if not (call.graph.has_plain_loops || Places.is_empty call.waiting || Funcs.code_annotations call.frame.kf == [])
    then Run_state.note_gap run "the annotations of a loop, around a goto that leads backwards";
    Annotation_checks.loop_head call.checks ~again stmt;
    if call.watch.on_loop_head != heedless.on_loop_head then
      call.watch.on_loop_head stmt (Annotation_checks.env_at call.checks stmt)
  end

let finish call stmt result =
  end_lives call.run call.frame (call.graph.locals_at stmt @ Kernel_function.get_formals call.frame.kf);
  if is_watched call then Annotation_checks.postconditions call.checks stmt result;
  if call.depth > 0 then Declared_promises.at_return call.run call.frame result;
  let check_escape (test, { block; _ }) =
    if block.origin = Automatic && Hashtbl.fold (fun _ own found -> found || own == block) call.frame.locals false
    then
      Run_state.check call.run (Number.not_ test) ~alarm:Dangling (fun () ->
          Printf.sprintf "%s returns the address of its local `%s`" (Funcs.name call.frame.kf) block.name)
  in
  (match result with Some (Scalar pointer) -> List.iter check_escape pointer.targets | _ -> ());
  if call.depth = 0 && call.run.settings.leaks then Leaks.report call.run;
  result

(* Follows one path until it must wait for another. The return is the last place, so all paths have met there. *)
let rec follow call edge =
  let { stmt; step } = Lazy.force edge.node in
  arrive call stmt ~again:edge.flow.is_back;
  match Lazy.force step call with
  | Returned result -> Some (finish call stmt result)
  | Next edge when Places.is_empty call.waiting ->
    cross call edge;
    follow call edge
  | Next edge ->
    cross call edge;
    wait call edge;
    None
  | Fork cases ->
    let path = call.run.path in
    let take (test, edge) =
      let go () =
        cross call edge;
        wait call edge
      in
      ignore (Run_state.attempt call.run (Run_state.assuming path test) go)
    in
    List.iter take cases;
    None

let rec drain call =
  match Places.min_binding_opt call.waiting with
  | None -> raise Run_state.Ended
  | Some (place, (edge, path)) -> (
      call.waiting <- Places.remove place call.waiting;
      match Run_state.attempt call.run path (fun () -> follow call edge) with
      | Some (_, Some result) -> result
      | _ -> drain call)

let fork cases =
  match List.filter (fun (test, _) -> not (Number.is_false test)) cases with
  | [ (_, edge) ] -> Next (Lazy.force edge)
  | open_cases -> Fork (List.map (fun (test, edge) -> (test, Lazy.force edge)) open_cases)

let merge_results test a b =
  match (a, b) with
  | Some (Scalar a), Some (Scalar b) -> Some (Scalar (choose test a b))
  | None, None -> None
  | _ -> raise (Unsupported "a structure from one of several functions")

let is_restrict v = Compat.has_attribute "restrict" (Compat.type_attributes v.vtype)

let parameters =
  let of_formal v = (v, C_run.declare v, C_run.define v) in
  Basics.memoised Kernel_function.get_id (fun kf -> List.map of_formal (Kernel_function.get_formals kf))

let enter call stmt kf args =
  let frame = Run_state.frame call.run kf ~at:stmt args and run = call.run in
  let pass (v, declare, define) value =
    declare run frame;
    match value with
    | Scalar pointer when is_restrict v && Kernel_function.is_definition kf ->
      let log, pointer = Restrict_log.add frame.restricts ~name:v.vorig_name pointer in
      frame.restricts <- log;
      define run frame (Scalar pointer)
    | _ -> define run frame value
  in
  Declared_promises.at_call run kf args;
  List.iter2 pass (parameters kf) args;
  let checks = Annotation_checks.start (Acsl_run.now run frame) in
  if is_watched call then Annotation_checks.preconditions checks ~call:stmt;
  (frame, checks)

let is_libc = Basics.memoised Kernel_function.get_id Funcs.is_libc
let is_user_code = Basics.memoised Kernel_function.get_id Funcs.is_user_code
let compiled = Hashtbl.create 16

let rec edges kf =
  let graph = Flow_graph.of_function kf and nodes = Hashtbl.create 64 in
  let rec node stmt =
    if not (Hashtbl.mem nodes stmt.sid) then Hashtbl.add nodes stmt.sid { stmt; step = lazy (step stmt) };
    Hashtbl.find nodes stmt.sid
  and step stmt =
    let step = compile stmt ~towards:(fun target -> lazy (edge (graph.edge stmt target))) in
    match Unsequenced.before kf stmt with
    | None -> step
    | Some check ->
      fun call ->
        check call.run call.frame call.accesses;
        step call
  and edge (flow : Flow_graph.edge) =
    { flow; node = lazy (node flow.target); declare = List.map C_run.declare flow.enters }
  in
  (graph, edge graph.entry)

and compile stmt ~towards : call -> outcome =
  let onward call =
    match stmt.succs with
    | [ next ] ->
      let next = towards next in
      fun _ -> Next (Lazy.force next)
    | _ -> fun _ -> raise (Unsupported ("what follows " ^ call))
  in
  let after (work : call -> unit) =
    let onward = onward "a call that should not return" in
    fun call ->
      work call;
      onward call
  and plainly (work : _ C_run.compiled) call = work call.run call.frame in
  match (stmt.skind, Calls.of_stmt stmt) with
  | _, Some found -> after (invoke stmt found)
  | Return (e, _), _ ->
    let value = Option.map C_run.value e in
    fun call -> Returned (Option.map (fun value -> plainly value call) value)
  | If (test, _, _, _), _ ->
    let test = C_run.truth test and yes, no = Cil.separate_if_succs stmt in
    let yes = towards yes and no = towards no in
    fun call ->
      let test = plainly test call in
      fork [ (test, yes); (Number.not_ test, no) ]
  | Switch (test, _, _, _), _ ->
    let cases, default = Cil.separate_switch_succs stmt and value = C_run.scalar test in
    let of_label = function Case (e, _) -> Some (C_run.scalar (Cil.mkCast ~newt:(Cil.typeOf test) e)) | _ -> None in
    let cases = List.map (fun target -> (List.filter_map of_label target.labels, towards target)) cases
    and default = towards default in
    fun call ->
      let value = (plainly value call).number in
      let matches labels =
        Number.any (List.map (fun label -> Number.equal value (plainly label call).number) labels)
      in
      let cases = List.map (fun (labels, edge) -> (matches labels, edge)) cases in
      fork ((Number.not_ (Number.any (List.map fst cases)), default) :: cases)
  | Instr (Set (lval, e, _)), _ -> after (plainly (C_run.set lval e))
  | Instr (Local_init (v, AssignInit init, _)), _ -> after (plainly (C_run.initialise v init))
  | UnspecifiedSequence _, _ ->
    let onward = onward "a jump" and other = lazy (Option.map (in_order ~towards) (Unsequenced.reversed stmt)) in
    fun call ->
      if call.run.settings.reverses_operands then Option.value (Lazy.force other) ~default:onward call
      else onward call
  | (Instr (Skip _ | Code_annot _) | Goto _ | Break _ | Continue _ | Loop _ | Block _), _ -> onward "a jump"
  | _ -> fun _ -> raise (Unsupported "inline assembly")

and in_order ~towards ({ early; calls; next } : Unsequenced.order) =
  let early = List.map C_run.value early and next = towards next in
  let calls = List.map (fun stmt -> (stmt, invoke stmt (Option.get (Calls.of_stmt stmt)))) calls in
  fun call ->
    List.iter (fun value -> ignore (value call.run call.frame)) early;
    List.iter
      (fun (stmt, invoke) ->
         call.frame.at <- stmt;
         invoke call)
      calls;
    Next (Lazy.force next)

and invoke stmt ({ result; callee; args } : Compat.call) =
  let mismatch =
    match callee with
    | Direct f -> Format_arguments.mismatch ~site:(Stmts.loc stmt) (Globals.Functions.get f) args
    | Indirect _ -> None
  and args = List.map C_run.value args in
  let keep =
    match (stmt.skind, result) with
    | Instr (Local_init (v, _, _)), _ -> Some (C_run.define v, v.vtype)
    | _ -> Option.map (fun lval -> (C_run.assign lval, Cil.typeOfLval lval)) result
  in
  let call_of call args kf =
    match (keep, activate call stmt kf args ~wanted:(Option.is_some keep)) with
    | Some (_, typ), Some (Scalar value) ->
      let from = Object_type.of_typ (Kernel_function.get_return_type kf)
      and text = lazy ("the result of " ^ Funcs.name kf) in
      Some (Scalar (Operations.convert call.run ~text ~from (Object_type.converted ~from typ) value))
    | Some _, None -> raise (Unsupported ("the result of " ^ Funcs.name kf))
    | _, returned -> if Option.is_some keep then returned else None
  in
  let dispatch =
    match callee with
    | Direct f ->
      let kf = Globals.Functions.get f in
      fun call args -> call_of call args kf
    | Indirect e ->
      let pointer = C_run.scalar e in
      fun call args ->
        let pointer = pointer call.run call.frame in
        let of_target (test, { block; _ }) =
          match block.origin with
          | Code f when Calls.fits e (Globals.Functions.get f) ->
            Some
              ( Number.both test (Number.equal pointer.number Number.zero),
                fun () -> call_of call args (Globals.Functions.get f) )
          | _ -> None
        in
        let cases = List.filter_map of_target pointer.targets in
        Run_state.check call.run
          (Number.any (List.map fst cases))
          ~alarm:Function_pointer
          (fun () ->
             Printf.sprintf "`%s` is called, and %s" (Code_text.exp e)
               (if Number.is_true (is_null pointer) then "is null" else "is no function of its type"));
        Run_state.branch call.run cases ~merge:merge_results
  in
  let is_place_open = Option.fold ~none:false ~some:Unsequenced.has_open_place result in
  fun call ->
    Option.iter (fun why -> Run_state.check call.run Number.zero ~alarm:(Other "format") (fun () -> why)) mismatch;
    let store = lazy (Option.map (fun (keep, _) -> keep call.run call.frame) keep) in
    if is_place_open && call.run.settings.reverses_operands then ignore (Lazy.force store);
    match dispatch call (List.map (fun value -> value call.run call.frame) args) with
    | Some value -> Option.iter (fun store -> store value) (Lazy.force store)
    | None -> ()

and activate call stmt kf args ~wanted =
  let run = call.run and site = Stmts.loc stmt in
  let scalars () = List.filter_map (function Scalar scalar -> Some scalar | Aggregate _ -> None) args in
  call.watch.on_call stmt kf args;
  if is_libc kf && is_watched call && call.watch.libc_too && List.compare_lengths args (parameters kf) = 0 then begin
    let frame, _ = enter call stmt kf args in
    end_lives run frame (Kernel_function.get_formals kf)
  end;
  let modelled =
    if is_user_code kf then None
    else if is_libc kf then Libc_run.call run ~site ~wanted kf (scalars ())
    else Libc_run.by_name run ~site ~wanted kf (scalars ())
  in
  match modelled with
  | Some result -> Some result
  | None when is_libc kf -> raise (Unsupported ("a call of " ^ Libc_run.name kf))
  | None ->
    if call.depth >= deepest then raise (Unsupported "calls that nest too deeply");
    if List.compare_lengths args (parameters kf) <> 0 then raise (Unsupported ("the arguments of " ^ Funcs.name kf));
    let frame, checks = enter call stmt kf args in
    if Kernel_function.is_definition kf then begin
      Loop_watch.recursion run kf args;
      body call.watch run frame checks ~depth:(call.depth + 1)
    end
    else if run.settings.is_sealed then raise (Unsupported ("a call of " ^ Funcs.name kf ^ ", which has no body"))
    else
      let result = Contract_run.call (Acsl_run.now run frame) ~site in
      end_lives run frame (Kernel_function.get_formals kf);
      result

and body watch (run : Run_state.t) frame checks ~depth =
  let id = Kernel_function.get_id frame.kf and stack = run.stack in
  if not (Hashtbl.mem compiled id) then Hashtbl.add compiled id (edges frame.kf);
  let graph, entry = Hashtbl.find compiled id in
  let accesses = Unsequenced.create () in
  let call = { watch; run; frame; checks; depth; graph; waiting = Places.empty; loops = []; accesses } in
  run.stack <- frame :: stack;
  if is_watched call then Annotation_checks.behaviors_cover checks;
  cross call entry;
  wait call entry;
  let result = drain call in
  run.stack <- stack;
  result

let entry (run : Run_state.t) kf =
  let frame = Run_state.frame run kf ~at:(Kernel_function.find_first_stmt kf) [] in
  let global id = Option.get (Globals.Vars.fold (fun v _ found -> if v.vid = id then Some v else found) None) in
  Given_inputs.find_globals_with run.inputs (fun id -> C_run.variable (global id) run frame);
  Stream_state.open_standard run;
  let add v =
    let block = Given_inputs.variable run.inputs v in
    Hashtbl.add frame.locals v.vid block;
    Run_state.set_store run (Store.create (Run_state.store run) block)
  in
  List.iter add (Kernel_function.get_formals kf);
  Acsl_run.now run frame

(* The first reading gives the arrays their least sizes, and the second is the check. *)
let assume (pre : Term_run.env) preconditions =
  let all env = List.map (Acsl_run.truth env) preconditions in
  ignore (all { pre with granting = Number.one });
  let assume ({ yes; no } : Acsl_run.truth) =
    Run_state.require pre.run (Number.either yes no) "a precondition that a run cannot evaluate";
    Run_state.assume pre.run yes
  in
  List.iter assume (all pre)

let run watch (pre : Term_run.env) =
  let run = pre.run and checks = Annotation_checks.start pre in
  let give_up why =
    run.gaps <- (Number.one, why) :: run.gaps;
    None
  in
  watch.on_start run;
  match Run_state.attempt run run.path (fun () -> body watch run pre.frame checks ~depth:0) with
  | found -> Option.map snd found
  | exception Run_state.Out_of_fuel -> give_up Run_state.no_steps_left
  | exception (Z.Overflow | Cil.SizeOfError _ | Stack_overflow) -> give_up "a size that is too large"
