open Cil_types
module Variables = Cil_datatype.Varinfo.Set
module Statements = Cil_datatype.Stmt.Hashtbl

(* The variables that may point to the latest text, and those that may point to a replaced one. *)
type state = { latest : Variables.t; stale : Variables.t }

let others_that_replace = [ "setenv"; "putenv"; "unsetenv"; "clearenv"; "setlocale"; "strerror_l" ]
let returns_pointer kf = Scalars.holds_pointer (Kernel_function.get_return_type kf)
let targets = Pointer_graph.callees
let callees kf = List.concat_map targets (Funcs.statements kf)

(* Whether [goal] holds of one of the starts, or of something that [next] leads to. *)
let reaches ~key ~next goal starts = List.exists goal (Basics.reachable ~key ~next starts)

let rec carries holders e =
  match e.enode with
  | Lval (Var v, _) | AddrOf (Var v, _) | StartOf (Var v, _) -> Variables.mem v holders
  | CastE (_, inner) | UnOp ((Neg | BNot), inner, _) | AddrOf (Mem inner, _) | StartOf (Mem inner, _) ->
    carries holders inner
  | BinOp ((MinusPP | Lt | Gt | Le | Ge | Eq | Ne | LAnd | LOr), _, _, _) -> false
  | BinOp (_, a, b, _) -> carries holders a || carries holders b
  | _ -> false

let address_of e = match e.enode with AddrOf (Var v, _) | StartOf (Var v, _) -> Some v | _ -> None

(* The locals that no pointer reaches, but an argument of libc's such as [&end], or Frama-C's list of arguments. *)
let is_followed kf =
  let aliased stmt =
    let given =
      match Calls.of_stmt stmt with Some call when List.for_all Funcs.is_libc (targets stmt) -> call.args | _ -> []
    in
    List.filter_map (fun e -> if List.memq e given then None else address_of e) (Stmts.evaluated stmt)
  in
  let aliased = Variables.of_list (List.concat_map aliased (Funcs.statements kf)) in
  fun v -> Basics.starts_with ~prefix:"__va_arg" v.vname || not (v.vglob || Variables.mem v aliased)

(* [&end] in a call of [strtol] or its kin is only written. *)
let is_output stmt e =
  match (Calls.of_stmt stmt, List.map Libc_table.contract (Calls.targets stmt), address_of e) with
  | Some { args = _ :: second :: _; _ }, [ Some { parameters = _ :: "end" :: _; _ } ], Some _ -> e == second
  | _ -> false

let suspects source root =
  let is_replacer kf = kf == source || List.mem (Funcs.name kf) others_that_replace in
  let calls = reaches ~key:Kernel_function.get_id in
  let replaces = Basics.memoised (fun s -> s.sid) (fun stmt -> calls ~next:callees is_replacer (targets stmt)) in
  let may_give = calls ~next:(fun kf -> if returns_pointer kf then callees kf else []) (( == ) source) in
  let later stmt =
    match stmt.skind with
    | Return _ ->
      let is_call other = List.memq (Kernel_function.find_englobing_kf stmt) (targets other) in
      List.concat_map (fun s -> s.succs) (List.filter is_call (List.concat_map Funcs.statements (Funcs.user_code ())))
    | _ -> stmt.succs
  in
  let is_replaced_after stmt = reaches ~key:(fun s -> s.sid) ~next:later replaces stmt.succs in
  let summaries = Hashtbl.create 16 in
  (* Whether the function may return the text or keep it, when these parameters point to it; and its suspects. *)
  let rec summary kf given =
    let key = (Kernel_function.get_id kf, List.map (fun v -> v.vid) given) in
    if not (Hashtbl.mem summaries key) then begin
      Hashtbl.replace summaries key (returns_pointer kf, true, []);
      Hashtbl.replace summaries key (analyse kf given)
    end;
    Hashtbl.find summaries key
  and analyse kf given =
    let is_followed = is_followed kf and returns = ref false and keeps = ref false and found = ref [] in
    let keep stmt =
      keeps := true;
      if is_replaced_after stmt then found := stmt :: !found
    in
    let store stmt lval holds state =
      match lval with
      | Var v, NoOffset when is_followed v ->
        let latest = (if holds then Variables.add else Variables.remove) v state.latest in
        { latest; stale = Variables.remove v state.stale }
      | Var v, _ when holds && is_followed v -> { state with latest = Variables.add v state.latest }
      | _ ->
        if holds then keep stmt;
        state
    in
    let call stmt ({ args; result; _ } : Compat.call) state =
      let is_given = List.exists (carries state.latest) args in
      let gives callee =
        match Kernel_function.get_formals callee with
        | formals when Funcs.is_user_code callee && (is_given || may_give [ callee ]) ->
          let gets rank _ = Option.fold ~none:false ~some:(carries state.latest) (List.nth_opt args rank) in
          let returns, keeps, _ = summary callee (List.filteri gets formals) in
          if keeps && is_given then keep stmt;
          returns
        | _ -> callee == source || (is_given && returns_pointer callee && not (Heap_effects.may_allocate callee))
      in
      (* A function with no body may store it through any argument that points to a pointer. *)
      let output state e =
        match (address_of e, Layout.target (Cil.typeOf e)) with
        | _, Some cell when (not (Scalars.holds_pointer cell)) || Layout.is_null e -> state
        | Some v, _ -> store stmt (Cil.var v) true state
        | None, Some _ when not (carries state.latest e) -> store stmt (Mem e, NoOffset) true state
        | None, _ -> state
      in
      let holds = List.mem true (List.map gives (targets stmt)) in
      if is_given && replaces stmt then found := stmt :: !found;
      let is_opaque = is_given && not (List.for_all Funcs.is_user_code (targets stmt)) in
      let state = if is_opaque then List.fold_left output state args else state in
      let state =
        if replaces stmt then { latest = Variables.empty; stale = Variables.union state.latest state.stale }
        else state
      in
      Option.fold ~none:state ~some:(fun lval -> store stmt lval holds state) result
    in
    let after stmt state =
      let uses e = carries state.stale e && not (is_output stmt e) in
      if List.exists uses (Stmts.evaluated stmt) then found := stmt :: !found;
      match (stmt.skind, Calls.of_stmt stmt) with
      | _, Some made -> call stmt made state
      | Instr (Set (lval, e, _)), _ -> store stmt lval (carries state.latest e) state
      | Instr (Local_init (v, AssignInit init, _)), _ ->
        store stmt (Cil.var v) (List.exists (carries state.latest) (Walk.initial_values init)) state
      | Return (Some e, _), _ when carries state.latest e ->
        if returns_pointer kf then returns := true else keep stmt;
        state
      | _ -> state
    in
    let before = Statements.create 16 in
    let rec flow state stmt =
      let known = Statements.find_opt before stmt in
      match known with
      | Some old when Variables.subset state.latest old.latest && Variables.subset state.stale old.stale -> ()
      | _ ->
        let old = Option.value known ~default:state in
        let state =
          { latest = Variables.union old.latest state.latest; stale = Variables.union old.stale state.stale }
        in
        Statements.replace before stmt state;
        List.iter (flow (after stmt state)) stmt.succs
    in
    if not (List.for_all is_followed given) then keeps := true;
    flow { latest = Variables.of_list given; stale = Variables.empty } (Kernel_function.find_first_stmt kf);
    (!returns, !keeps, !found)
  in
  if may_give (callees root) then match summary root [] with _, _, found -> found else []

let findings kf =
  let of_source source =
    let name = Funcs.name source in
    let why = Printf.sprintf "the result of %s may be used after a later call has replaced its text" name in
    let refuse stmt =
      Finding.unsupported ~owner:kf ~why ~instead:"Copy the text before the next call." (Stmts.loc stmt)
        (Stmts.head stmt)
    in
    List.map refuse (Basics.take 1 (List.sort Cil_datatype.Stmt.compare (suspects source kf)))
  in
  let is_source f = Libc_table.says Libc_table.lasts_until_next_call f && Funcs.is_libc f in
  List.concat_map of_source (Globals.Functions.fold (fun f all -> if is_source f then f :: all else all) [])
