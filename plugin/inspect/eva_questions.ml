open Cil_types
module Results = Eva.Results

let most_callstacks = 12

type point = Marked of Markers.target | At_line of Place.t * string
type question = { point : point; expr : string option; callstack : int option; assignments : bool }

let may_reach ~entry kf =
  let reached = Calls.closure [ entry ] in
  let is_open_call stmt = Option.is_some (Calls.of_stmt stmt) && Calls.targets stmt = [] in
  let taken () =
    Globals.Functions.fold (fun f all -> if (Kernel_function.get_vi f).vaddrof then f :: all else all) []
  in
  List.memq kf reached
  || (List.exists is_open_call (List.concat_map Funcs.statements reached) && List.memq kf (Calls.closure (taken ())))

(* From the entry point inwards, each caller with the line of its call. *)
let chain calls =
  let line = function Kstmt stmt -> Printf.sprintf ":%d" (Compat.line_of_loc (Stmts.loc stmt)) | Kglobal -> "" in
  let rec outwards site = function
    | [] -> []
    | (kf, from) :: rest -> (Funcs.name kf ^ line site) :: outwards from rest
  in
  List.rev (outwards Kglobal calls)

let callstacks stmt =
  let line = function Kstmt stmt -> (Compat.line_of_loc (Stmts.loc stmt), Stmts.id stmt) | Kglobal -> (0, None) in
  let order (calls, _) = List.rev_map (fun (kf, site) -> (line site, Funcs.name kf)) calls in
  List.sort (fun a b -> compare (order a) (order b)) (Eva_compat.eva_callstacks stmt)

(* A variable that the line declares is in scope only after its declaration. *)
let target_at point kf =
  let in_scope text stmts =
    let declared stmt =
      match stmt.skind with Instr (Local_init _) -> List.map (fun next -> (stmt, next)) stmt.succs | _ -> []
    in
    let rec first = function
      | [] -> Refusal.refuse "no statement stands at that line"
      | (stmt, scope) :: others -> (
          match Operands.parse kf scope text with
          | e -> { Markers.kf = Some kf; stmt = Some stmt; exp = Some e; clause = None }
          | exception Refusal.Refused _ when List.length others > 0 -> first others)
    in
    first (List.concat_map (fun stmt -> (stmt, stmt) :: declared stmt) stmts)
  in
  match point with
  | At_line (place, expr) -> in_scope (Macros.expand kf expr) (Markers.statements_at place kf)
  | Marked target -> target

(* The statements of the function that assign one of the variables. *)
let assignments kf expressions =
  let names = List.map Show.exp expressions in
  let describe stmt =
    match Operands.target stmt with
    | Some lval when List.mem (Show.lval lval) names && Results.is_reachable stmt ->
      Some
        (Wire.obj
           (Outline.locate kf stmt
            @ [ ("after", Eva_values.of_expressions (Results.after stmt) [ Operands.of_lval lval ]) ]))
    | _ -> None
  in
  Basics.take 12 (List.filter_map describe (Stmts.all kf))

(* The statement that a target speaks of, and the expressions that matter there. *)
let subject kf (target : Markers.target) =
  let kind = Option.map (fun (clause : Markers.clause) -> clause.fact.kind) target.clause in
  let own = Option.to_list target.exp @ Markers.operands target in
  match (target.stmt, kind) with
  | Some stmt, _ -> (stmt, own)
  | None, Some (Ensures | Assigns) ->
    let return = Kernel_function.find_return kf in
    (return, own @ Operands.of_stmt return)
  | None, _ -> (Kernel_function.find_first_stmt kf, own)

let chosen_callstacks question stmt =
  let all =
    if Results.is_reachable stmt then List.mapi (fun index stack -> (index, stack)) (callstacks stmt) else []
  in
  match question.callstack with
  | None -> (all, Results.before stmt)
  | Some index -> (
      match List.assoc_opt index all with
      | Some ((_, only) as stack) -> ([ (index, stack) ], only)
      | None ->
        Refusal.refuse "`callstack`: there is no call stack %d; Eva has %d here, numbered from 0" index
          (List.length all))

let values question kf =
  let target = target_at question.point kf in
  let stmt, asked = subject kf target in
  (* Before a loop, Eva has only the states that enter it; its first statement has those of every turn. *)
  let stacks, overall =
    chosen_callstacks question
      (match stmt.skind with Loop (_, { bstmts = first :: _; _ }, _, _, _) -> first | _ -> stmt)
  in
  let afterwards states = Results.in_callstacks (Results.callstacks states) (Results.after stmt) in
  let is_created e =
    match (stmt.skind, Operands.target stmt, e.enode) with
    | Instr (Local_init (v, _, _)), _, Lval (Var w, _) -> v == w
    | _, Some (Var v, NoOffset), Lval (Var w, _) -> v == w && Operands.is_temporary v
    | _ -> false
  in
  (* A variable has no value before its declaration has run. *)
  let looks_after = Option.is_some target.exp && List.exists is_created asked in
  let expressions = if looks_after then asked else List.filter (fun e -> not (is_created e)) asked in
  let moment states = if looks_after then afterwards states else states in
  let label e =
    match (target.exp, question.expr, stmt.skind) with
    | Some own, Some text, _ when Show.exp own = Show.exp e -> Basics.one_line text
    | None, _, Return (Some result, _)
      when Show.exp result = Show.exp e && (Option.is_none target.stmt || Show.exp e = "__retres") ->
      "\\result"
    | _ -> Plain_c.exp e
  in
  let shown states = Eva_values.of_expressions ~label (moment states) expressions in
  let of_stack (index, (calls, states)) =
    Wire.obj [ ("index", Wire.int index); ("calls", Wire.list Wire.string (chain calls)); ("values", shown states) ]
  in
  let after () =
    match Option.map Operands.of_lval (Operands.target stmt) with
    | Some written
      when Option.is_none target.clause && (not looks_after)
           && List.exists (fun e -> Show.exp e = Show.exp written) asked ->
      if Results.is_empty (afterwards overall) then `Null
      else Eva_values.of_expressions ~label (afterwards overall) [ written ]
    | _ -> `Null
  in
  let alarms () =
    Wire.list Wire.string (List.concat_map (Eva_values.alarms (moment overall)) (Option.to_list target.exp))
  in
  let reachable = List.length stacks > 0 in
  Wire.obj
    [
      ("statement", Wire.obj (Outline.locate kf stmt));
      ("reachable", Wire.bool reachable);
      ("values", if reachable then shown overall else `List []);
      ("after", if reachable then after () else `Null);
      ("alarms", if reachable then alarms () else `List []);
      ("callstacks", Wire.list of_stack (Basics.take most_callstacks stacks));
      ("callstacks_total", if List.length stacks > most_callstacks then Wire.int (List.length stacks) else `Null);
      ("assignments", if question.assignments then `List (assignments kf expressions) else `Null);
    ]

let callers kf =
  let of_caller (caller, stmts) = List.map (fun stmt -> (caller, stmt)) stmts in
  Call_views.sites (List.concat_map of_caller (Results.callsites kf))

let answer kf question =
  let entered = Kernel_function.is_definition kf && Eva_run.entered kf in
  Wire.obj
    [
      ("entered", Wire.bool entered);
      ("point", match question with Some question when entered -> values (Lazy.force question) kf | _ -> `Null);
      ("callers", callers kf);
    ]
