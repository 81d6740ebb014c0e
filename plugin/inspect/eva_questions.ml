open Cil_types
module Results = Eva.Results

let most_callstacks = 12

let compute setup =
  ignore (Verify.prepare setup);
  Eva_run.compute setup ~entry:(Funcs.find (Wire.get_string "entry" setup)) ~library:(Wire.get_bool "library" setup)

let reaches request =
  let kf = Funcs.find (Wire.get_string "function" request) and reached = Calls.closure [ Funcs.find (Wire.get_string "entry" request) ] in
  let is_open_call stmt = Option.is_some (Calls.of_stmt stmt) && Calls.targets stmt = [] in
  let taken () = Globals.Functions.fold (fun f all -> if (Kernel_function.get_vi f).vaddrof then f :: all else all) [] in
  Wire.bool (List.memq kf reached || (List.exists is_open_call (List.concat_map Funcs.statements reached) && List.memq kf (Calls.closure (taken ()))))

(* From the entry point inwards, each caller with the line of its call. *)
let chain calls =
  let line = function Kstmt stmt -> Printf.sprintf ":%d" (Compat.line_of_loc (Stmts.loc stmt)) | Kglobal -> "" in
  let rec outwards site = function [] -> [] | (kf, from) :: rest -> (Funcs.name kf ^ line site) :: outwards from rest in
  List.rev (outwards Kglobal calls)

let callstacks stmt =
  let line = function Kstmt stmt -> (Compat.line_of_loc (Stmts.loc stmt), Stmts.id stmt) | Kglobal -> (0, None) in
  let order (calls, _) = List.rev_map (fun (kf, site) -> (line site, Funcs.name kf)) calls in
  List.sort (fun a b -> compare (order a) (order b)) (Compat.eva_callstacks stmt)

let point request =
  match Wire.find_string "marker" request with
  | None ->
    let kf, stmt = Markers.statement_at request in
    let e = Operands.parse kf stmt (Macros.expand kf (Wire.get_string "expr" request)) in
    ({ Markers.kf = Some kf; stmt = Some stmt; exp = Some e; clause = None } : Markers.target)
  | Some marker -> Markers.resolve ?known:(Wire.find "known" request) marker

(* The statements of the function that assign one of the variables. *)
let assignments kf expressions =
  let names = List.map Show.exp expressions in
  let describe stmt =
    match Operands.target stmt with
    | Some lval when List.mem (Show.lval lval) names && Results.is_reachable stmt ->
      Some (Wire.obj (Outline.locate kf stmt @ [ ("after", Eva_values.of_expressions (Results.after stmt) [ Operands.of_lval lval ]) ]))
    | _ -> None
  in
  Basics.take 12 (List.filter_map describe (Stmts.all kf))

let values request kf =
  let target = point request in
  let kind = Option.map (fun (clause : Markers.clause) -> Wire.get_string "kind" clause.fields) target.clause in
  let at_exit = target.stmt = None && List.mem kind [ Some "ensures"; Some "assigns" ] in
  let stmt = match target.stmt with Some stmt -> stmt | None -> if at_exit then Kernel_function.find_return kf else Kernel_function.find_first_stmt kf in
  (* Before a loop, Eva has only the states that enter it; its first statement has those of every turn. *)
  let state = match stmt.skind with Loop (_, { bstmts = first :: _; _ }, _, _, _) -> first | _ -> stmt in
  let is_unborn e = match (stmt.skind, e.enode) with Instr (Local_init (v, _, _)), Lval (Var w, _) -> v == w | _ -> false in
  let asked = Option.to_list target.exp @ Markers.operands target @ if at_exit then Operands.of_stmt stmt else [] in
  let expressions = List.filter (fun e -> not (is_unborn e)) asked in
  let stacks = if Results.is_reachable state then List.mapi (fun index stack -> (index, stack)) (callstacks state) else [] in
  let stacks, overall =
    match Wire.find_int "callstack" request with
    | None -> (stacks, Results.before state)
    | Some index -> (
      match List.assoc_opt index stacks with
      | Some ((_, only) as stack) -> ([ (index, stack) ], only)
      | None -> Wire.refuse "`callstack`: there is no call stack %d; Eva has %d here, numbered from 0" index (List.length stacks))
  in
  let of_stack (index, (calls, states)) =
    Wire.obj [ ("index", Wire.int index); ("calls", Wire.list Wire.string (chain calls)); ("values", Eva_values.of_expressions states expressions) ]
  in
  let after =
    match Operands.target stmt with
    | Some lval when target.clause = None && (target.exp = None || List.exists is_unborn asked) && stacks <> [] ->
      let states = Results.in_callstacks (Results.callstacks overall) (Results.after stmt) in
      if Results.is_empty states then `Null else Eva_values.of_expressions states [ Operands.of_lval lval ]
    | _ -> `Null
  in
  let if_reached value = if stacks = [] then `List [] else value () in
  let alarms () = Wire.list Wire.string (List.concat_map (Eva_values.alarms overall) (List.filter (fun e -> not (is_unborn e)) (Option.to_list target.exp))) in
  Wire.obj
    [
      ("statement", Wire.obj (Outline.locate kf stmt));
      ("reachable", Wire.bool (stacks <> []));
      ("values", if_reached (fun () -> Eva_values.of_expressions overall expressions));
      ("after", after);
      ("alarms", if_reached alarms);
      ("callstacks", Wire.list of_stack (Basics.take most_callstacks stacks));
      ("callstacks_total", if List.length stacks > most_callstacks then Wire.int (List.length stacks) else `Null);
      ("assignments", if Wire.get_bool "assignments" request then `List (assignments kf expressions) else `Null);
    ]

let callers kf =
  let of_caller (caller, stmts) = List.map (fun stmt -> (caller, stmt)) stmts in
  Call_views.sites (List.concat_map of_caller (Results.callsites kf))

let answer request =
  let kf = Funcs.find (Wire.get_string "function" request) in
  let entered = Kernel_function.is_definition kf && Eva_run.entered kf in
  Wire.obj
    [
      ("entered", Wire.bool entered);
      ("point", if entered && Wire.get_bool "values" request then values request kf else `Null);
      ("callers", callers kf);
    ]

let () =
  Request.register "reaches" Request.Query reaches;
  Request.register "eva_question" (Request.Resident compute) (fun request -> Flat_places.apply (answer request))
