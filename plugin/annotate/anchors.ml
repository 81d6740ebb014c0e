open Cil_types

type side = Before | Before_loop | Loop_end | Function_end
type position = { side : side; place : Place.t option; rank : int; on_line : int }

let line stmt = Compat.line_of_loc (Stmts.loc stmt)
let is_loop stmt = match stmt.skind with Loop _ -> true | _ -> false
let is_wrapper stmt = match stmt.skind with Block _ | UnspecifiedSequence _ -> true | _ -> false

let lines stmts =
  String.concat ", " (List.map string_of_int (Basics.take 30 (List.sort_uniq compare (List.map line stmts))))

(* The body of an [if] or a loop that has braces of its own starts on the line of its head. *)
let first_on_line kf wanted =
  let on_line = List.filter (fun stmt -> line stmt = wanted) (Stmts.all kf) in
  let is_annotation stmt = match stmt.skind with Instr (Skip _) -> true | _ -> false in
  let is_plain stmt = match stmt.skind with Block _ -> false | _ -> not (is_annotation stmt) in
  match List.find_opt is_plain on_line with Some _ as found -> found | None -> List.find_opt is_annotation on_line

let resolve kf ~want_loop (anchor : Entry.anchor) =
  let name = Funcs.name kf and loops = Stmts.loops kf in
  let missing what =
    if want_loop then
      Refusal.refuse "%s has no loop %s; %s" name what
        (if loops = [] then "it has no loop at all" else "its loops are at lines " ^ lines loops)
    else Refusal.refuse "%s has no statement %s; its statements start at lines %s" name what (lines (Stmts.all kf))
  in
  let found what = function Some stmt when is_loop stmt || not want_loop -> stmt | _ -> missing what in
  let nth_loop n = if n >= 1 then List.nth_opt loops (n - 1) else None in
  match (anchor.key, anchor.stmt_id, anchor.line, anchor.loop) with
  | Some key, _, _, rank -> (
      match (List.find_opt (fun stmt -> Stmts.key stmt = key) (Stmts.all kf), Option.bind rank nth_loop) with
      | Some stmt, _ -> stmt
      | None, Some loop when anchor.loops = Some (List.length loops) -> loop
      | _ -> Refusal.refuse "its statement, `%s`, is no longer in %s" (String.sub key 0 (String.rindex key '#')) name)
  | None, Some id, _, _ -> found (Printf.sprintf "with stmt_id %d" id) (Stmts.find kf id)
  | None, _, Some wanted, _ ->
    found (Printf.sprintf "at line %d" wanted)
      (if want_loop then List.find_opt (fun l -> line l = wanted) loops else first_on_line kf wanted)
  | None, _, _, Some n -> found (Printf.sprintf "number %d" n) (nth_loop n)
  | None, None, None, None -> (
      match loops with [ only ] when want_loop -> only | _ -> missing "that is named: give stmt_id, line or loop")

let lasting kf stmt : Entry.anchor =
  let loops = Stmts.loops kf in
  let rank =
    List.find_map
      (fun (i, loop) -> if loop == stmt then Some (i + 1) else None)
      (List.mapi (fun i loop -> (i, loop)) loops)
  in
  {
    stmt_id = None;
    line = None;
    loop = rank;
    loops = Option.map (fun _ -> List.length loops) rank;
    key = Some (Stmts.key stmt);
  }

(* The starts of the statements that the user wrote, from the untyped AST: one
   of them may have become several. *)
let source_starts kf =
  let starts = ref [] and loc = Funcs.loc kf in
  let visitor =
    object
      inherit Cabsvisit.nopCabsVisitor

      method! vstmt stmt =
        (match stmt.stmt_node with
         | BLOCK _ | NOP _ | LABEL _ | CASE _ | CASERANGE _ | DEFAULT _ | CODE_ANNOT _ | CODE_SPEC _ -> ()
         | _ -> if not stmt.stmt_ghost then starts := Cabshelper.get_statementloc stmt :: !starts);
        Cil.DoChildren
    end
  in
  let is_it (_, definition) =
    match definition with
    | Cabs.FUNDEF (_, (_, (name, _, _, _)), _, start, _) ->
      name = (Kernel_function.get_vi kf).vorig_name && Compat.file_of_loc start = Compat.file_of_loc loc
    | _ -> false
  in
  let definition = List.find_opt is_it (List.concat_map snd (Ast.UntypedFiles.get ())) in
  Option.iter (fun (_, d) -> ignore (Cabsvisit.visitCabsDefinition visitor d)) definition;
  List.sort_uniq (fun a b -> compare (Compat.offset_of_loc a) (Compat.offset_of_loc b)) !starts

let position kf stmt =
  let starts = source_starts kf in
  let owner s =
    List.find_opt (fun start -> Compat.offset_of_loc start <= Compat.offset_of_loc (Stmts.loc s)) (List.rev starts)
  in
  let same_owner a b = Option.map Compat.offset_of_loc (owner a) = Option.map Compat.offset_of_loc (owner b) in
  let at side start =
    let on_line = List.filter (fun other -> Compat.line_of_loc other = Compat.line_of_loc start) starts in
    let rank =
      List.length (List.filter (fun other -> Compat.offset_of_loc other < Compat.offset_of_loc start) on_line)
    in
    Some { side; place = Place.of_loc start; rank; on_line = List.length on_line }
  in
  let is_real s = not (is_wrapper s || s.ghost || match s.skind with Instr (Skip _) -> true | _ -> false) in
  let earlier = List.filter (fun s -> is_real s && Stmts.id s < Stmts.id stmt) (Stmts.all kf) in
  let follows_body = match List.rev earlier with last :: _ -> not (same_owner last stmt) | [] -> false in
  match (owner stmt, stmt.skind) with
  | _, Return (None, _)
    when not (List.exists (fun start -> Compat.offset_of_loc start = Compat.offset_of_loc (Stmts.loc stmt)) starts) ->
    Some { side = Function_end; place = None; rank = 0; on_line = 0 }
  | None, _ -> None
  | Some start, _ -> (
      match List.filter (same_owner stmt) earlier with
      | _ when stmt.ghost -> None
      | [] -> at Before start
      | _ when is_loop stmt -> at Before_loop start
      | parts when List.exists is_loop parts && follows_body -> at Loop_end start
      | _ -> None)

let move_labels kf ~from first =
  first.labels <- first.labels @ from.labels;
  from.labels <- [];
  let retarget stmt =
    match stmt.skind with
    | Goto (target, _) when !target == from -> target := first
    | Switch (value, body, cases, loc) ->
      stmt.skind <- Switch (value, body, List.map (fun c -> if c == from then first else c) cases, loc)
    | _ -> ()
  in
  List.iter retarget (Funcs.statements kf)

let insert_before kf stmt ?(locals = []) stmts =
  let holds s =
    match s.skind with
    | UnspecifiedSequence parts -> List.exists (fun (part, _, _, _, _) -> part == stmt) parts
    | _ -> false
  in
  let stmt = Option.value (List.find_opt holds (Funcs.statements kf)) ~default:stmt in
  let block = Kernel_function.find_enclosing_block stmt in
  if not (List.memq stmt block.bstmts) then
    Refusal.refuse "this statement is part of an expression; name the one that holds it";
  move_labels kf ~from:stmt (List.hd stmts);
  block.bstmts <- List.concat_map (fun s -> if s == stmt then stmts @ [ s ] else [ s ]) block.bstmts;
  let scope = List.find (fun b -> b.bscoping) (Kernel_function.find_all_enclosing_blocks stmt) in
  scope.blocals <- scope.blocals @ locals;
  Stmts.rebuild_cfg kf
