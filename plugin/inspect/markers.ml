open Cil_types

let make kf kind parts = Printf.sprintf "%s:%s:%s" (Funcs.name kf) kind (Sha256.short 10 (String.concat "\n" parts))
let of_stmt kf stmt = make kf "stmt" [ Stmts.key stmt ]
let of_exp kf stmt e = make kf "expr" [ Stmts.key stmt; Show.exp e ]
let of_function kf = Funcs.name kf ^ ":function:entry"
let of_variable v = ":variable:" ^ v.vname

type word = { text : string; rank : int; is_under_cursor : bool }
type clause = { fact : Clause.fact; property : Property.t option }
type target = { kf : kernel_function option; stmt : stmt option; exp : exp option; clause : clause option }

let fact ~owner property = Clause.fact ~owner (Clause.describe property)
let is_clause property = not (List.mem (Clause.describe property).kind [ Behavior; From; Allocation ])
let written kf = List.filter is_clause (Clause.of_function kf)

let lemmas () =
  List.filter_map
    (function Dlemma _ as lemma -> Property.ip_of_global_annotation_single lemma | _ -> None)
    (Funcs.user_annotations ())

let with_calls kf =
  let preconditions (stmt, callee) =
    List.map snd (Statuses_by_call.all_call_preconditions_at ~warn_missing:false callee stmt)
  in
  written kf @ List.concat_map preconditions (Calls.sites kf)

let obligations kf =
  let generate () =
    if Kernel_function.is_definition kf then begin
      Calls.make_direct ~guess:Likely_targets.of_pointer kf;
      Init_calls.forget ();
      if Funcs.is_user_code kf then Initialisation.guard kf;
      Guards.add kf;
      Obligations.install kf (Obligations.of_function { kf; is_bytewise = false });
      Outcomes.require_return kf;
      List.iter Statuses_by_call.setup_all_preconditions_proxies (Calls.callees kf)
    end;
    List.map (fact ~owner:(Funcs.name kf)) (with_calls kf)
  in
  Refusal.unless_error (Worker.compute generate)

let expressions stmt = Operands.reads (Operands.of_stmt stmt)

let find_clause ?known kf marker =
  let owner = Option.fold ~none:"" ~some:Funcs.name kf and is_it (fact : Clause.fact) = fact.marker = marker in
  let generated fact = { fact; property = None } in
  let properties = match kf with Some kf -> written kf | None -> lemmas () in
  match (List.find_opt (fun p -> is_it (fact ~owner p)) properties, known, kf) with
  | Some p, _, _ -> Some { fact = fact ~owner p; property = Some p }
  | None, Some known, _ -> Some (generated known)
  | None, None, Some kf -> Option.map generated (List.find_opt is_it (obligations kf))
  | None, None, None -> None

let resolve ?known text =
  let unknown () =
    Refusal.refuse
      "the marker '%s' names nothing in the loaded sources; take one from check, get_wp_goals or context's marker_at"
      text
  in
  let found = function Some target -> target | None -> unknown () in
  match String.split_on_char ':' text with
  | owner :: kind :: digest :: _ -> (
      let marker = String.concat ":" [ owner; kind; digest ]
      and kf = if owner = "" then None else Some (found (Funcs.find_opt owner)) in
      let nothing = { kf; stmt = None; exp = None; clause = None } in
      match (kf, kind) with
      | None, "variable" ->
        let v = Globals.Vars.fold (fun v _ other -> if v.vname = digest then Some v else other) None in
        { nothing with exp = Some (Operands.of_lval (Cil.var (found v))) }
      | Some _, "function" -> nothing
      | Some kf, "stmt" ->
        { nothing with stmt = Some (found (List.find_opt (fun stmt -> of_stmt kf stmt = marker) (Stmts.all kf))) }
      | Some kf, "expr" ->
        let within stmt =
          Option.map (fun e -> (stmt, e)) (List.find_opt (fun e -> of_exp kf stmt e = marker) (expressions stmt))
        in
        let stmt, e = found (List.find_map within (Stmts.all kf)) in
        { nothing with stmt = Some stmt; exp = Some e }
      | _ ->
        let clause = found (find_clause ?known kf marker) in
        let stmt = Option.bind kf (fun kf -> Option.bind clause.fact.stmt_id (Stmts.find kf)) in
        { nothing with stmt; clause = Some clause })
  | _ -> unknown ()

let operands target =
  let of_clause =
    match (target.clause, target.kf, target.stmt) with
    | Some { property = Some p; _ }, _, _ -> Operands.of_property p
    | Some { fact = { kind = Guard; text; _ }; _ }, Some kf, Some stmt -> Operands.of_predicate_text kf stmt text
    | _ -> []
  in
  match (target.exp, target.stmt, target.kf) with
  | Some e, _, _ -> Operands.reads [ e ]
  | None, _, _ when List.length of_clause > 0 -> of_clause
  | None, Some stmt, _ -> expressions stmt
  | None, None, Some kf -> List.map (fun v -> Operands.of_lval (Cil.var v)) (Kernel_function.get_formals kf)
  | None, None, None -> []

let real path = try Unix.realpath path with Unix.Unix_error _ -> path

let file_test path =
  let wanted = real path and known = Hashtbl.create 8 in
  fun loc ->
    let file = Compat.file_of_loc loc in
    if not (Hashtbl.mem known file) then Hashtbl.add known file (real file = wanted);
    Hashtbl.find known file

let is_code stmt =
  match stmt.skind with Block _ | UnspecifiedSequence _ | Instr (Skip _ | Code_annot _) -> false | _ -> true

let line_of stmt = Compat.line_of_loc (Stmts.loc stmt)

let statements_at ({ file; line } : Place.t) kf =
  let in_file = file_test file in
  let later =
    List.filter (fun stmt -> is_code stmt && in_file (Stmts.loc stmt) && line_of stmt >= line) (Stmts.all kf)
  in
  let nearest = List.fold_left (fun least stmt -> min least (line_of stmt)) max_int later in
  let is_loop stmt = match stmt.skind with Loop _ -> true | _ -> false in
  match List.partition is_loop (List.filter (fun stmt -> line_of stmt = nearest) later) with
  | [], [] -> [ Kernel_function.find_return kf ]
  | loops, others -> loops @ others

(* The name that ends an lvalue in the source: its last field, or its variable. *)
let rec last_name (host, offset) =
  let rec field last = function
    | NoOffset -> last
    | Field (f, rest) -> field (Some f.forig_name) rest
    | Index (_, rest) -> field last rest
  in
  match (field None offset, host) with
  | Some name, _ -> Some name
  | None, Var v -> Some v.vorig_name
  | None, Mem { enode = BinOp (_, { enode = Lval array | StartOf array; _ }, _, _); _ } -> last_name array
  | None, Mem _ -> None

let at_place ({ file; line } : Place.t) word =
  let in_file = file_test file in
  let is_here loc = Compat.line_of_loc loc = line && in_file loc in
  let item ?kf ?stmt kind marker text =
    ( marker,
      Wire.obj
        [
          ("marker", Wire.string marker);
          ("marker_kind", Wire.string kind);
          ("function", Wire.option (fun kf -> Wire.string (Funcs.name kf)) kf);
          ("stmt_id", Wire.option Wire.int (Option.bind stmt Stmts.id));
          ("text", Wire.string text);
        ] )
  in
  let functions = Globals.Functions.fold (fun kf all -> if Place.in_libc (Funcs.loc kf) then all else kf :: all) [] in
  let own kf =
    List.filter_map
      (fun stmt -> if is_code stmt && is_here (Stmts.loc stmt) then Some (kf, stmt) else None)
      (Stmts.all kf)
  in
  let statements = List.concat_map own functions in
  let is_written e = match e.enode with Lval (Var v, _) -> not (Operands.is_temporary v) | _ -> true in
  let cells =
    List.concat_map
      (fun (kf, stmt) -> List.map (fun e -> (kf, stmt, e)) (List.filter is_written (expressions stmt)))
      statements
  in
  let statement (kf, stmt) = item ~kf ~stmt "statement" (of_stmt kf stmt) (Plain_c.stmt stmt) in
  let expression (kf, stmt, e) = item ~kf ~stmt "expression" (of_exp kf stmt e) (Plain_c.exp e) in
  let property kf p =
    let clause = Clause.describe p and owner = Option.fold ~none:"" ~some:Funcs.name kf in
    if is_here clause.loc then Some (item ?kf ?stmt:clause.stmt "property" (Clause.marker ~owner clause) clause.text)
    else None
  in
  let properties =
    List.concat_map (fun kf -> List.filter_map (property (Some kf)) (written kf)) functions
    @ List.filter_map (property None) (lemmas ())
  in
  let heads = List.filter (fun kf -> is_here (Funcs.loc kf) || is_here (Kernel_function.get_vi kf).vdecl) functions in
  let head kf = item ~kf "function" (of_function kf) (Show.prototype (Kernel_function.get_vi kf)) in
  let globals = Globals.Vars.fold (fun v _ all -> if is_here v.vdecl then v :: all else all) [] in
  let global v = item "variable" (of_variable v) v.vname in
  let pointed { text = word; rank; is_under_cursor } =
    let named =
      List.filter (fun (_, _, e) -> match e.enode with Lval lval -> last_name lval = Some word | _ -> false) cells
    in
    let outermost = Basics.unique_by (fun (_, stmt, _) -> stmt.sid) (List.rev named) |> List.rev in
    let calls (_, stmt) = List.exists (fun callee -> Funcs.name callee = word) (Calls.targets stmt) in
    let chosen = List.nth_opt outermost (max 0 (min rank (List.length outermost - 1))) in
    let as_asked (kf, stmt, e) = if is_under_cursor then expression (kf, stmt, e) else statement (kf, stmt) in
    List.map head (List.filter (fun kf -> Funcs.name kf = word) heads)
    @ List.map global (List.filter (fun v -> v.vorig_name = word) globals)
    @ List.map statement (List.filter calls statements)
    @ List.map as_asked (Option.to_list chosen)
  in
  let all =
    List.map statement statements @ properties @ List.map head heads @ List.map global globals
    @ List.map expression cells
  in
  match Basics.unique_by fst (Option.fold ~none:[] ~some:pointed word @ all) with
  | (_, best) :: others -> Json_objects.extend best [ ("others", Wire.list snd (Basics.take 20 others)) ]
  | [] -> Refusal.refuse "no statement, clause, function or global variable starts at line %d of that file" line
