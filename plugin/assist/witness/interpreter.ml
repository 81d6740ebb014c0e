open Cil_types
open Datum

type broken = Clause of Clause.t * Goals.phase option | Fault of stmt * string
type breach = { owner : kernel_function; broken : broken; values : (string Lazy.t * Datum.t) list }

type watch = {
  callees_too : bool;
  on_breach : breach -> unit;
  on_statement : stmt -> unit;
  on_call : stmt -> kernel_function -> Datum.t list -> unit;
  on_loop_head : stmt -> Acsl_run.env -> unit;
}

let heedless =
  {
    callees_too = false;
    on_breach = ignore;
    on_statement = ignore;
    on_call = (fun _ _ _ -> ());
    on_loop_head = (fun _ _ -> ());
  }

type turn = { entered : Heap_state.t; current : Heap_state.t }

type call = {
  watch : watch;
  kf : kernel_function;
  pre : Acsl_run.env;
  depth : int;
  passed : (int, Heap_state.t) Hashtbl.t;
  turns : (int, turn) Hashtbl.t;
}

let deepest = 64

let once compute =
  let table = Hashtbl.create 16 in
  fun key argument ->
    if not (Hashtbl.mem table key) then Hashtbl.add table key (compute argument);
    Hashtbl.find table key

let behaviors =
  let find = once (fun kf -> (Compat.written_spec kf).spec_behavior) in
  fun kf -> find (Kernel_function.get_id kf) kf

let annotations =
  let find = once (fun stmt -> List.sort (fun a b -> compare a.annot_id b.annot_id) (Annotations.code_annot stmt)) in
  fun stmt -> find stmt.sid stmt

let is_inside =
  let find = once (fun (loop, stmt) -> List.memq stmt (Walk.statements (Walk.stmt loop))) in
  fun ~loop stmt -> find (loop.sid, stmt.sid) (loop, stmt)

let leaving_scope =
  let find = once (fun (a, b) -> List.concat_map (fun b -> b.blocals) (Kernel_function.blocks_closed_by_edge a b)) in
  fun a b -> find (a.sid, b.sid) (a, b)

let statement p = p.ip_content.tp_statement
let assumed b = Logic_const.pands (List.map statement b.b_assumes)
let required b p = if b.b_assumes = [] then statement p else Logic_const.pimplies (assumed b, statement p)

let before (run : C_run.t) frame : Acsl_run.env =
  let here = run.state in
  let label = function BuiltinLabel (Pre | Old) -> here | _ -> raise Unsupported in
  { run; frame; here; label; bound = []; result = None; granting = false; notes = None }

let entry (run : C_run.t) kf =
  let frame = Hashtbl.create 8 in
  let add v =
    let block = Given_inputs.variable run.inputs v in
    Hashtbl.add frame v.vid block;
    run.state <- Heap_state.create run.state block
  in
  List.iter add (Kernel_function.get_formals kf);
  before run frame

let env_at call stmt =
  let here = call.pre.run.state in
  let found table key = match Hashtbl.find_opt table key with Some found -> found | None -> raise Unsupported in
  let turn () =
    found call.turns
      (match stmt.skind with Loop _ -> stmt | _ -> Kernel_function.find_enclosing_loop call.kf stmt).sid
  in
  let label = function
    | BuiltinLabel Post -> here
    | BuiltinLabel LoopEntry -> (turn ()).entered
    | BuiltinLabel LoopCurrent -> (turn ()).current
    | StmtLabel target -> found call.passed !target.sid
    | other -> call.pre.label other
  in
  { call.pre with here; label }

let is_watched call = call.depth = 0 || call.watch.callees_too

let report call ?phase ?(values = []) clause =
  call.watch.on_breach { owner = call.kf; broken = Clause (clause, phase); values }

let fails call ?phase (env : Acsl_run.env) p clause =
  Acsl_run.truth env p = No
  &&
  let notes = ref [] in
  ignore (Acsl_run.truth { env with notes = Some notes } p);
  report call ?phase ~values:(List.rev !notes) (clause ());
  true

let applies call names =
  names = []
  || List.exists (fun b -> List.mem b.b_name names && Acsl_run.truth call.pre (assumed b) = Yes) (behaviors call.kf)

let describe call stmt annotation () = Clause.describe (List.hd (Property.ip_of_code_annot call.kf stmt annotation))

let check_assertions call stmt =
  let is_fatal annotation =
    match annotation.annot_content with
    | AAssert (names, { tp_kind = Admit; tp_statement }) when applies call names ->
      (describe call stmt annotation ()).kind = Admit && Acsl_run.truth (env_at call stmt) tp_statement <> Yes
    | AAssert (names, p) when is_watched call && applies call names ->
      fails call (env_at call stmt) p.tp_statement (describe call stmt annotation) && Alarms.find annotation <> None
    | _ -> false
  in
  if List.mem true (List.map is_fatal (annotations stmt)) then raise Unsupported

(* A frame is broken only by a cell that holds another value, and that none of the states lets it write. *)
let check_frame call ?(is_own = fun _ -> false) ~since envs froms clause =
  let run = call.pre.run in
  let allowed () =
    List.concat_map (fun env -> List.concat_map (fun (t, _) -> Acsl_run.locations env t.it_content) froms) envs
  in
  let touches (p, width) (q, bits) =
    p.block == q.block && Z.lt q.offset (Z.add p.offset (Z.of_int width)) && Z.lt p.offset (Z.add q.offset bits)
  in
  match (allowed (), Heap_state.changes since run.state) with
  | exception (Unsupported | Undefined _ | Z.Overflow) -> ()
  | allowed, changes -> (
      C_run.spend run (List.length changes);
      match List.find_opt (fun cell -> not (is_own (fst cell).block || List.exists (touches cell) allowed)) changes with
      | Some (pointer, _) -> report call ~values:[ (lazy "written", Pointer pointer) ] (clause ())
      | None -> ())

let check_variant call env measure clause ~earlier =
  match (Acsl_run.value { env with here = earlier } measure, Acsl_run.value env measure) with
  | (Int first as a), (Int second as b) ->
    let values = [ (lazy "before the turn", a); (lazy "after the turn", b) ] in
    if Z.sign first < 0 then report call ~phase:Nonnegative ~values (clause ());
    if Z.geq second first then report call ~phase:Decreases ~values (clause ())
  | _ | (exception (Unsupported | Undefined _)) -> ()

let reach_loop call stmt ~again =
  let current = call.pre.run.state and last = if again then Hashtbl.find_opt call.turns stmt.sid else None in
  let entered = Option.fold ~none:current ~some:(fun turn -> turn.entered) last in
  Hashtbl.replace call.turns stmt.sid { entered; current };
  let env = env_at call stmt and phase : Goals.phase = if again then Preserved else Entry in
  let check annotation =
    let clause = describe call stmt annotation in
    match (annotation.annot_content, last) with
    | AInvariant (names, true, p), _ when applies call names -> ignore (fails call ~phase env p.tp_statement clause)
    | AVariant (measure, None), Some last -> check_variant call env measure clause ~earlier:last.current
    | AAssigns (names, Writes froms), Some last when applies call names ->
      check_frame call ~since:entered
        (List.map (fun here -> { env with here }) [ entered; last.current; current ])
        froms clause
    | _ -> ()
  in
  if is_watched call then begin
    List.iter check (annotations stmt);
    call.watch.on_loop_head stmt env
  end

let check_postconditions call stmt result =
  let env = { (env_at call stmt) with result } and kf = call.kf in
  let check b =
    let ensures (kind, p) =
      let clause () = Clause.describe (Property.ip_of_ensures kf Kglobal b (kind, p)) in
      if kind = Normal then ignore (fails call env (statement p) clause)
    and frame () = Clause.describe (Option.get (Property.ip_assigns_of_behavior kf Kglobal ~active:[] b)) in
    let is_own block = Hashtbl.fold (fun _ own found -> found || own == block) env.frame false in
    List.iter ensures b.b_post_cond;
    match b.b_assigns with
    | Writes froms -> check_frame call ~is_own ~since:call.pre.here [ call.pre ] froms frame
    | WritesAny -> ()
  in
  List.iter (fun b -> if Acsl_run.truth call.pre (assumed b) = Yes then check b) (behaviors kf)

let check_requires call stmt callee env =
  let check b p =
    let clause () =
      let own = Clause.describe (Property.ip_of_requires callee Kglobal b p) in
      { own with kind = Call_requires; stmt = Some stmt; callee = Some (Funcs.name callee) }
    in
    ignore (fails call env (required b p) clause)
  in
  List.iter (fun b -> List.iter (check b) b.b_requires) (behaviors callee)

let does_nothing kf =
  let is_idle b = b.b_post_cond = [] && match b.b_assigns with Writes [] -> true | _ -> false in
  Funcs.has_assigns kf && (not (Funcs.never_returns kf)) && List.for_all is_idle (behaviors kf)

let case_of n target =
  let matches = function Case (e, _) -> Option.equal Z.equal (Cil.constFoldToInt e) (Some n) | _ -> false in
  List.exists matches target.labels

let end_life (run : C_run.t) frame id =
  Option.iter (fun block -> run.state <- Heap_state.destroy run.state block) (Hashtbl.find_opt frame id);
  Hashtbl.remove frame id

let activation watch kf pre ~depth = { watch; kf; pre; depth; passed = Hashtbl.create 1; turns = Hashtbl.create 1 }

let rec invoke call stmt ({ result; callee; args } : Compat.call) =
  let { run; frame; _ } : Acsl_run.env = call.pre in
  let target =
    match callee with
    | Direct f -> Globals.Functions.get f
    | Indirect e -> (
        match C_run.value run frame e with Function f -> Globals.Functions.get f | _ -> raise Unsupported)
  in
  let args = List.map (C_run.value run frame) args and formals = Kernel_function.get_formals target in
  if call.depth >= deepest || List.length args <> List.length formals then raise Unsupported;
  let own = Hashtbl.create 8 in
  List.iter2 (fun v -> C_run.store run own (Cil.var v)) formals args;
  let pre = before run own in
  call.watch.on_call stmt target args;
  if is_watched call then check_requires call stmt target pre;
  let returned =
    if Funcs.is_libc target then Libc_run.call run (Funcs.name target) args
    else if Kernel_function.is_definition target then body (activation call.watch target pre ~depth:(call.depth + 1))
    else if does_nothing target then None
    else raise Unsupported
  in
  List.iter (end_life run own) (List.of_seq (Hashtbl.to_seq_keys own));
  match (result, returned) with
  | Some lval, Some datum -> C_run.store run frame lval datum
  | Some _, None -> raise Unsupported
  | None, _ -> ()

and instruction call stmt instr =
  let { run; frame; _ } : Acsl_run.env = call.pre in
  match (instr, Compat.call_of_instr instr) with
  | _, Some found -> invoke call stmt found
  | Set (lval, e, _), _ -> C_run.store run frame lval (C_run.value run frame e)
  | Local_init (v, AssignInit init, _), _ -> C_run.initialise run frame v init
  | (Skip _ | Code_annot _), _ -> ()
  | _ -> raise Unsupported

and step call stmt =
  let value = C_run.value call.pre.run call.pre.frame in
  match (stmt.skind, stmt.succs) with
  | Return (e, _), _ -> Error (Option.map value e)
  | If (test, _, _, _), _ -> Ok ((if is_true (value test) then fst else snd) (Cil.separate_if_succs stmt))
  | Switch (test, _, _, _), _ ->
    let cases, default = Cil.separate_switch_succs stmt in
    Ok (Option.value (List.find_opt (case_of (to_int (value test))) cases) ~default)
  | Instr instr, [ next ] ->
    instruction call stmt instr;
    Ok next
  | (Goto _ | Break _ | Continue _ | Loop _ | Block _ | UnspecifiedSequence _), [ next ] -> Ok next
  | Instr instr, _ ->
    instruction call stmt instr;
    raise Unsupported
  | _ -> raise Unsupported

and body call =
  let run = call.pre.run in
  let rec from ?previous stmt =
    C_run.spend run 1;
    if call.depth = 0 then call.watch.on_statement stmt;
    if stmt.labels <> [] then Hashtbl.replace call.passed stmt.sid run.state;
    let again =
      match stmt.skind with Loop _ -> Option.fold ~none:false ~some:(is_inside ~loop:stmt) previous | _ -> false
    in
    if not again then check_assertions call stmt;
    (match stmt.skind with Loop _ -> reach_loop call stmt ~again | _ -> ());
    match step call stmt with
    | Ok next ->
      List.iter (fun v -> end_life run call.pre.frame v.vid) (leaving_scope stmt next);
      from ~previous:stmt next
    | Error result ->
      if is_watched call then check_postconditions call stmt result;
      result
    | exception Undefined alarm when is_watched call ->
      call.watch.on_breach { owner = call.kf; broken = Fault (stmt, alarm); values = [] };
      raise Unsupported
    | exception Undefined _ -> raise Unsupported
  in
  from (Kernel_function.find_first_stmt call.kf)

let run watch kf pre =
  try ignore (body (activation watch kf pre ~depth:0))
  with Unsupported | Z.Overflow | Cil.SizeOfError _ | Stack_overflow -> ()
